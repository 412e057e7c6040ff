//! The induction as a person would write it: how a board grows, a table of the cases, and why the
//! bound is reached.

use super::Half;
use super::block::{Block, Sides};
use super::case::{Case, Growth, Role};
use super::induction::Induction;
use super::plane::Plane;
use crate::explain::words::{self, listed};
use crate::optimum::Reason;
use crate::{Budget, Question, Result};

pub(super) fn paragraphs(halves: &[Half], budget: &Budget) -> Result<Vec<String>> {
    let plane = &halves[0].plane;
    let mut paragraphs = vec![principle(plane)];
    for Half { plane, narrow, main } in halves {
        paragraphs.push(growth(plane, main, halves.len() == 1, budget)?);
        paragraphs.push(table(plane, &[main], budget)?);
        if !narrow.is_empty() {
            let (rows, _) = plane.turn(("rows", "columns"));
            paragraphs.push(format!("A board with fewer {rows} grows by straight bands alone."));
            paragraphs.push(table(plane, &Vec::from_iter(narrow), budget)?);
        }
        // On m×n, a board that is shorter than it is wide belongs to the other half.
        let narrow = narrow
            .iter()
            .flat_map(Induction::small_boards)
            .filter(|board| board.sides.0 <= board.sides.1);
        let small =
            Vec::from_iter(narrow.chain(main.small_boards()).map(|board| name(plane, board)));
        if !small.is_empty() {
            paragraphs.push(format!("That leaves {}, which a search settles.", listed(&small)));
        }
    }
    paragraphs.push(reached(halves));
    Ok(paragraphs)
}

fn principle(plane: &Plane) -> String {
    let (one, many) = (plane.given.noun(false), plane.given.noun(true));
    match plane.question {
        Question::Max if plane.has_dominoes => format!(
            "Call two squares {} a domino. A domino holds one {one} at most, and so does a single \
             square, so cut each board into those.",
            words::apart(&plane.given)
        ),
        Question::Max => {
            format!("A board holds no more {many} than the blocks that it is cut into.")
        }
        Question::Dominate(_) => format!(
            "A board needs no more {many} than the blocks that it is cut into, since each block \
             can guard itself."
        ),
    }
}

/// How a board of `main` is made from the one before.
fn growth(plane: &Plane, main: &Induction, is_symmetric: bool, budget: &Budget) -> Result<String> {
    let (p, (rows, cols)) = (main.period, plane.turn(("rows", "columns")));
    if main.growth == Growth::Strip {
        return Ok(format!("Start from a first board, and add k bands of {p} {cols}."));
    }
    let filler = Block::whole((p, p));
    let border = format!(
        "add k borders, {p} wide, below and to the right. Each border is one corner and some blocks \
         of {}",
        described(plane, filler, budget)?
    );
    Ok(match (main.growth, is_symmetric) {
        (Growth::Wide, _) => format!(
            "{} no more {rows} than {cols}. Start from a first board, and {border}. Then add j \
             straight bands of {p} {cols}, each one edge and k more of those blocks.",
            if is_symmetric { "Turn the board so that it has" } else { "Take a board with" }
        ),
        (Growth::Square | Growth::Strip, _) => format!("Start from a first board, and {border}."),
    })
}

/// A row for each case of the `inductions`, which all grow in one way.
fn table(plane: &Plane, inductions: &[&Induction], budget: &Budget) -> Result<String> {
    let growth = inductions[0].growth;
    let roles = || growth.roles().iter().copied().filter(|&role| role != Role::Filler);
    let headings =
        ["size"].into_iter().chain(roles().map(|role| role_name(role, growth))).chain(["total"]);
    let mut rows = vec![Vec::from_iter(headings.map(String::from))];
    for case in inductions.iter().flat_map(|induction| &induction.cases) {
        let mut row = vec![size(plane, case)];
        for role in roles() {
            row.push(described(plane, case.block(role), budget)?);
        }
        rows.push(row.into_iter().chain([total(case)]).collect());
    }
    Ok(words::table(&rows))
}

pub(super) fn role_name(role: Role, growth: Growth) -> &'static str {
    match role {
        Role::Base => "first board",
        Role::Corner => "corner",
        Role::Edge if growth == Growth::Strip => "band",
        Role::Edge => "edge",
        Role::Filler => "square block",
    }
}

/// "n = 2k + 1", or "3 x (4k + 2)".
fn size(plane: &Plane, case: &Case) -> String {
    let (p, (rows, cols)) = (case.period.into(), (case.base.0.into(), case.base.1.into()));
    let (rows, cols) = plane.turn(match case.growth {
        Growth::Square => return format!("n = {}", polynomial(&[(p, "k"), (cols, "")])),
        Growth::Strip => (polynomial(&[(rows, "")]), polynomial(&[(p, "k"), (cols, "")])),
        Growth::Wide => {
            (polynomial(&[(p, "k"), (rows, "")]), polynomial(&[(p, "k"), (p, "j"), (cols, "")]))
        }
    });
    format!("{rows} by {cols}")
}

/// The sum over the blocks.
fn total(case: &Case) -> String {
    let answer =
        |role| case.answers.iter().find(|term| term.0 == role).map_or(0, |term| term.1.into());
    let [base, corner, edge, filler] =
        [Role::Base, Role::Corner, Role::Edge, Role::Filler].map(answer);
    match case.growth {
        Growth::Strip => polynomial(&[(edge, "k"), (base, "")]),
        Growth::Square => polynomial(&[(filler, "k^2"), (corner - filler, "k"), (base, "")]),
        Growth::Wide => polynomial(&[
            (filler, "k^2"),
            (filler, "kj"),
            (corner - filler, "k"),
            (edge, "j"),
            (base, ""),
        ]),
    }
}

fn polynomial(terms: &[(i128, &str)]) -> String {
    let terms = terms.iter().filter(|term| term.0 != 0).map(|&(factor, letters)| match factor {
        1 if !letters.is_empty() => letters.into(),
        _ => format!("{factor}{letters}"),
    });
    let text = Vec::from_iter(terms).join(" + ").replace("+ -", "- ");
    if text.is_empty() { "0".into() } else { text }
}

/// "3x3 less 1x1 (4 dominoes)".
fn described(plane: &Plane, block: Block, budget: &Budget) -> Result<String> {
    if block.is_empty() {
        return Ok("none".into());
    }
    let content = match dominoes(plane, block, budget)? {
        Some((pairs, singles)) => {
            words::present(&[(pairs, "domino", "dominoes"), (singles, "single", "singles")])
                .join(", ")
        }
        None => words::pieces(plane.solve(block, budget)?, &plane.given),
    };
    Ok(format!("{} ({content})", name(plane, block)))
}

/// The dominoes and the single squares that bound a block, if such do.
fn dominoes(plane: &Plane, block: Block, budget: &Budget) -> Result<Option<(usize, usize)>> {
    if !plane.has_dominoes {
        return Ok(None);
    }
    let optimum = plane.solve(block, budget)?;
    Ok(match optimum.evidence.argument(optimum.problem(), false, budget)?.reason {
        Reason::Dominoes { pairs, singles } => Some((pairs, singles)),
        _ => None,
    })
}

fn name(plane: &Plane, block: Block) -> String {
    words::block(plane.turn(block.sides), plane.turn(block.notch))
}

/// Why the totals are the answer.
fn reached(halves: &[Half]) -> String {
    let plane = &halves[0].plane;
    let inductions = || halves.iter().flat_map(|half| half.narrow.iter().chain([&half.main]));
    let is_checkered = |case: &Case| {
        let board = Block::whole(case.pattern.sides((1, 1)));
        let colour =
            |parity| board.squares().filter(move |(row, col): &Sides| (row + col) % 2 == parity);
        case.period.is_multiple_of(2)
            && (0..2).any(|parity| colour(parity).eq(case.pattern.squares((1, 1))))
    };
    let bands = match halves[0].main.growth {
        Growth::Strip => format!("a band of {}", plane.turn(("rows", "columns")).1),
        Growth::Square | Growth::Wide => "a band of rows and a band of columns".into(),
    };
    let pattern = format!(
        "in which {bands} may be repeated. A move reaches only so far, so a few copies show that \
         it works with any number"
    );
    match plane.question {
        Question::Max if inductions().flat_map(|induction| &induction.cases).all(is_checkered) => {
            "So no more fit. And so many do: colour the board as a checkerboard and fill the \
             commoner colour, since every attack lands on the other."
                .into()
        }
        Question::Max => format!(
            "So no more fit. And so many do: each case has a placement of its total, {pattern}."
        ),
        Question::Dominate(_) => format!(
            "So that many are enough. And no fewer will do: each case has as many marked squares, \
             of which no {} guards two. They form a pattern {pattern}.",
            plane.given.noun(false)
        ),
    }
}
