//! How the problem that a certificate settles differs from the parts that the user gave.

use wazir::family::FamilySettled;
use wazir::{Board, Cell, Form, Per, Problem, Question, Settled, Size, Square};

use super::args::{Args, Expected};
use crate::failure::Result;
use crate::input::Setting;

/// The board that the size or the files give, with the targets of its file.
type Given = Option<(Board, Vec<Square>)>;

pub fn of_board(
    settled: &Settled,
    args: &Args,
    setting: &mut Setting,
    expected: Option<&Expected>,
    given: Given,
) -> Result<Option<String>> {
    let proved = settled.problem.board();
    if let Some(Expected::Family(sizes)) = expected {
        return Ok(Some(format!("its board is {}, not every {sizes}", proved.label())));
    }
    of_problem(&settled.problem, &settled.question, args, setting, (given, expected.is_some()))
}

/// A family's certificate is also about each of its boards, and each family among them.
pub fn of_family(
    settled: &FamilySettled,
    args: &Args,
    setting: &mut Setting,
    expected: Option<&Expected>,
    given: Given,
) -> Result<Option<String>> {
    let proved = settled.family.sizes();
    if let Some(Expected::Family(sizes)) = expected
        && !settled.covers(sizes)
    {
        return Ok(Some(format!("its boards are {proved}, not {sizes}")));
    }
    let size = given.as_ref().map(|(board, _)| board.size());
    match size {
        Some(size) if settled.arguments_for(size).is_none() => {
            return Ok(Some(format!("its boards are {proved}, not {size}")));
        }
        None if args.problem.has_marks()
            || args.problem.rules.has_limits()
            || !args.variant.target.is_empty() =>
        {
            return Ok(Some("its boards are plain".into()));
        }
        _ => {}
    }
    let problem = settled.family.problem(size.cloned().unwrap_or(Size::new(0, 0)));
    of_problem(&problem, &settled.question, args, setting, (given, expected.is_some()))
}

fn of_problem(
    problem: &Problem,
    question: &Question,
    args: &Args,
    setting: &mut Setting,
    (given, has_size): (Given, bool),
) -> Result<Option<String>> {
    let (flags, board, piece) = (&args.problem, problem.board(), problem.piece());
    let own = Problem::new(board.clone(), setting.piece.clone());
    // A size or a board file states a whole board: plain and plane unless flags say more.
    let board_given = has_size || flags.has_marks();
    let is_stated = given.is_some() || board_given || flags.form() != Form::default();
    let (bare, targets) = match given {
        Some(given) => given,
        None if board.graph().is_some() => {
            (board.graph().cloned().map_or(board.clone(), Board::from), Vec::new())
        }
        None if is_stated => (flags.form().board(&board.sides())?, Vec::new()),
        None => (board.form().board(&board.sides())?, Vec::new()),
    };
    if bare.sides() != board.sides() && kind(&bare) == kind(board) {
        return Ok(Some(format!("its board is {}, not {}", board.label(), bare.label())));
    } else if flags.piece.is_some() && piece != own.piece() {
        let [proved, given] = [piece, own.piece()].map(|piece| piece.noun(true));
        return Ok(Some(format!("it is about {proved}, not {given}")));
    } else if kind(&bare) != kind(board) {
        return Ok(Some(format!("its board is a {}, not a {}", kind(board), kind(&bare))));
    } else if bare.graph() != board.graph() {
        return Ok(Some("its graph has other edges or names".into()));
    }
    let case = setting.case_on(bare, targets)?;
    if board_given && let Some(found) = first_difference(board, case.problem.board()) {
        return Ok(Some(found));
    }
    if let Some(found) = other_rules(problem, case.problem.board(), args, board_given)? {
        return Ok(Some(found));
    }
    let flag = args
        .variant
        .given()
        .or(args.dominating.then_some("--dominating"))
        .or(flags.targets.as_ref().map(|_| "--targets"));
    Ok(match (flag, question) {
        (None, _) => None,

        (Some(_), Question::Dominate(variant)) => (*variant != case.domination(&args.variant)?)
            .then(|| "it is about another variant of domination".into()),
        (Some(flag), _) => Some(format!("it is about a maximum, and {flag} is about domination")),
    })
}

/// A board that is given is given whole, with all its rules and its armies.
fn other_rules(
    problem: &Problem,
    given: &Board,
    args: &Args,
    is_whole: bool,
) -> Result<Option<String>> {
    let proved = problem.board();
    for (per, name) in [(Per::Row, "row"), (Per::Column, "column"), (Per::Region, "region")] {
        if proved.quota(per) != given.quota(per) && (is_whole || given.quota(per).is_some()) {
            let [proved, given] = [proved, given]
                .map(|board| board.quota(per).map_or("none".into(), |quota| quota.to_string()));
            return Ok(Some(format!("its quota for each {name} is {proved}, not {given}")));
        }
    }
    let army = args.armies.army.as_deref().map(str::parse).transpose()?;
    let own = army.map(|army| Problem::of_army(given.clone(), army));
    let is_stated = is_whole
        || own.is_some()
        || args.armies.peaceable.is_some()
        || args.problem.piece.is_some();
    let is_other = problem.army() != own.as_ref().and_then(Problem::army)
        || problem.colours() != args.armies.peaceable;
    Ok((is_stated && is_other).then(|| "it is about other armies".into()))
}

/// "torus", "plane of hexagons" or "graph".
fn kind(board: &Board) -> String {
    let form = board.form();
    let shape = format!("{:?}", form.shape()).to_lowercase();
    let cells = if form.is_hexagonal() { " of hexagons" } else { "" };
    match (form.outline(), form.dimensions()) {
        _ if board.graph().is_some() => "graph".into(),
        (Some(outline), _) => format!("{} outline{cells}", outline.name()),
        (None, 2) => shape + cells,
        (None, dimensions) => format!("{shape} box of {dimensions} dimensions"),
    }
}

fn first_difference(proved: &Board, given: &Board) -> Option<String> {
    if proved.definitions() != given.definitions() {
        let [proved, given] = [proved, given].map(|board| match board.definitions().join(" ") {
            none if none.is_empty() => "none".into(),
            all => all,
        });
        return Some(format!("the fixed pieces that it defines are {proved}, not {given}"));
    }
    let side = |side| u32::try_from(side).ok().filter(|_| proved != given);
    let (rows, cols) = (side(&proved.size().rows)?, side(&proved.size().cols)?);
    let mut squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Square::new(row, col)));
    let state = |board: &Board, at| {
        (
            board.get(at),
            [board.clue(at).map(u64::from), board.weight(at), board.region(at).map(u64::from)],
        )
    };
    let square = squares.find(|&square| state(proved, square) != state(given, square))?;
    let [proved_state, given_state] = [proved, given].map(|board| {
        let (cell, numbers) = state(board, square);
        let named = ["clue", "weight", "region"].into_iter().zip(numbers);
        let named = named.filter_map(|(name, number)| Some(format!(" with {name} {}", number?)));
        format!("'{}'{}", cell.map_or('?', Cell::mark), String::from_iter(named))
    });
    Some(format!("its square {} is {proved_state}, not {given_state}", proved.name(square)))
}
