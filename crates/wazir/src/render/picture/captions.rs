//! The words under a picture. Each layer has its own, so that a worksheet gives nothing away.

use super::Layers;
use crate::count::Query;
use crate::explain::words::{self, counted};
use crate::family::FamilyOptimum;
use crate::family::optimum::Illustration;
use crate::optimum::{GroupKind, Groups};
use crate::{Board, Cell, Forced, Numbering, Optimum, Piece, Problem, Puzzle, Question, Used};

const LONGEST_TITLE: usize = 300;
const LONGEST_FORMULA: usize = 80;
const LONGEST_NOUN: usize = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct Captions {
    /// Stands in for the answer while the pieces are hidden.
    task: String,
    answer: String,
    reason: String,
    /// The reason in full, a paragraph each.
    argument: Vec<String>,
}

impl Captions {
    /// The sentences to print.
    pub fn shown(&self, layers: Layers) -> impl Iterator<Item = &str> {
        let first = if layers.pieces { &self.answer } else { &self.task };
        [first.as_str(), if layers.proof { &self.reason } else { "" }]
            .into_iter()
            .filter(|text| !text.is_empty())
    }

    pub fn description(&self, layers: Layers) -> String {
        let argued = layers.proof && layers.pieces && !self.argument.is_empty();
        let mut paragraphs = Vec::from_iter(self.shown(layers));
        if argued {
            paragraphs.truncate(1);
            paragraphs.extend(self.argument.iter().map(String::as_str));
        }
        paragraphs.join("\n")
    }

    pub fn of_board(board: &Board, piece: Option<&Piece>, new: usize) -> Self {
        let task = capital(&format!("{}.", named(board)));
        let answer = match new + board.count(Cell::Placed) {
            0 => task.clone(),
            count => format!("{} on {}.", pieces(count, piece), named(&board.without_placed())),
        };
        Self { task, answer, ..Self::default() }
    }

    pub fn of_sheet(query: &Query, count: usize) -> Self {
        let kinds = Vec::from_iter(query.kinds().into_iter().map(|piece| noun(Some(piece), true)));
        let (placements, board) = (counted(count, "placement", "placements"), named(query.board()));
        let answer = format!("{placements} of {} on {board}.", words::listed(&kinds));
        Self { task: capital(&format!("{board}.")), answer, ..Self::default() }
    }

    pub fn of_forced(forced: &Forced) -> Self {
        let [always, sometimes] =
            [Used::Always, Used::Sometimes].map(|used| forced.squares(used).len());
        let (board, always) = (named(forced.board()), counted(always, "square", "squares"));
        let others = if sometimes == 0 {
            "none uses any other".into()
        } else {
            format!("only some use {sometimes} more")
        };
        let answer = format!("On {board}, all the placements use {always}, and {others}.");
        Self { task: format!("Which squares are forced on {board}?"), answer, ..Self::default() }
    }

    pub fn of_puzzle(Puzzle { problem, solution, query, .. }: &Puzzle) -> Self {
        let (board, all) = (named(problem.board()), pieces(solution.len(), Some(problem.piece())));
        let terms = match (&query.domination, query.maximal) {
            (Some(variant), _) => {
                let (guarded, terms) = words::guarding("it".into(), variant);
                format!(", so that they guard {guarded}{terms}")
            }
            (None, true) => ", with no two in conflict and no room for another".into(),
            (None, false) => ", with no two in conflict".into(),
        };
        let in_all = if problem.board().count(Cell::Placed) > 0 { " in all" } else { "" };
        let task = format!("Put {all}{in_all} on {board}{terms}. There is one way.");
        Self {
            task,
            answer: format!("The only way to put {all} on {board}{terms}."),
            ..Self::default()
        }
    }

    pub fn of_numbering(numbering: &Numbering) -> Self {
        let board = named(&numbering.size().clone().into());
        Self {
            task: format!("Number {board} in reading order: first one colour, then the other."),
            answer: format!("The checkerboard numbering of {board}."),
            ..Self::default()
        }
    }

    pub fn of_attempt(
        problem: &Problem,
        question: &Question,
        count: usize,
        in_conflict: usize,
        unguarded: usize,
    ) -> Self {
        let (piece, board) = (Some(problem.piece()), problem.board().without_placed());
        let task = task(&board, problem.piece(), question);
        if count == 0 {
            return Self { answer: task.clone(), task, ..Self::default() };
        }
        let conflict = match in_conflict {
            0 => "No two pieces conflict.".into(),
            count => format!("{count} pieces are in conflict."),
        };
        let guard = match unguarded {
            0 => "No square lacks a guard.".into(),
            count => format!("{} a guard.", counted(count, "square lacks", "squares lack")),
        };
        let reason = match question {
            Question::Max => conflict,
            Question::Dominate(variant) if variant.independent => format!("{conflict} {guard}"),
            Question::Dominate(_) => guard,
        };
        let answer = format!("{} on {}.", pieces(count, piece), named(&board));
        Self { task, answer, reason, argument: Vec::new() }
    }

    pub fn of_family(optimum: &FamilyOptimum, shown: &Illustration, argument: Vec<String>) -> Self {
        let (board, piece, question) =
            (shown.problem.board(), shown.problem.piece(), optimum.question());
        let (subject, formula) =
            (optimum.claim.family().subject(question), optimum.base_formula.to_string());
        let shown_here =
            format!("{} on {}.", pieces(shown.pieces.len(), Some(piece)), named(board));
        let answer = match formula.lines().count() == 1 && formula.len() <= LONGEST_FORMULA {
            true => format!("{subject} is {formula}. Here: {shown_here}"),
            false => shown_here,
        };
        Self { task: task(board, piece, question), answer, reason: shown.reason.clone(), argument }
    }

    /// For a picture of so many `new` pieces, and perhaps of `groups`.
    pub fn of_optimum(
        optimum: &Optimum,
        new: usize,
        groups: Option<&Groups>,
        argument: Vec<String>,
    ) -> Self {
        let (problem, question) = (optimum.problem(), optimum.question());
        let (board, piece) = (named(problem.board()), Some(problem.piece()));
        let (guarded, terms) = guarding(problem.board(), question);
        if problem.has_rules() {
            let asked = words::asked(problem, question, board);
            let answer = match optimum.bounds() {
                Some((value, _)) if optimum.is_proved() => format!("{asked} is {value}."),
                Some((lower, upper)) => {
                    format!("{asked} is from {lower} to {upper}. No more is proved.")
                }
                None => "No placement obeys the rules.".into(),
            };
            return Self {
                task: format!("Find t{}.", &asked[1..]),
                answer,
                reason: String::new(),
                argument,
            };
        }
        let mut answer = match (optimum.pieces(), question) {
            (Some(count), Question::Max) => {
                format!("{} on {board}, with no two in conflict.", pieces(count, piece))
            }
            (Some(count), Question::Dominate(_)) => {
                format!("{} guarding {guarded}{terms}.", pieces(count, piece))
            }
            (None, _) if optimum.is_proved() => {
                format!("No placement of {} guards {guarded}{terms}.", noun(piece, true))
            }
            (None, _) => format!("No placement that guards {guarded}{terms} was found in time."),
        };
        let is_max = question.seeks_most();
        let best = if is_max { "No more fit" } else { "No fewer will do" };
        let reason = match (groups, optimum.bounds()) {
            // This belongs to the answer, so that no choice of layers hides it.
            (_, Some((lower, upper))) if !optimum.is_proved() => {
                answer += &match optimum.pieces() {
                    Some(_) => format!(" Not proved best: the optimum is from {lower} to {upper}."),
                    None => format!(" It would take {lower} or more."),
                };
                String::new()
            }
            (Some(groups), _) if is_max => {
                format!("{best}: {}", cover(groups, new, problem.board()))
            }
            (Some(groups), _) => match groups.witnesses.len() {
                1 => format!("{best}: the marked square needs a new guard."),
                count => format!("{best}: no piece guards two of the {count} marked squares."),
            },
            (None, Some(_)) if new == 0 => {
                format!(
                    "{best}: no square {} a new piece.",
                    if is_max { "is open to" } else { "needs" }
                )
            }
            (None, Some(_)) => format!("{best}. The proof ({}) is not drawn.", optimum.method()),
            (None, None) => "The proof is not drawn.".into(),
        };
        Self { task: task(problem.board(), problem.piece(), question), answer, reason, argument }
    }
}

fn task(board: &Board, piece: &Piece, question: &Question) -> String {
    let (many, (guarded, terms)) = (noun(Some(piece), true), guarding(board, question));
    match question {
        Question::Max => format!("How many {many} fit on {guarded}, with no two in conflict?"),
        Question::Dominate(_) => format!("How few {many} can guard {guarded}{terms}?"),
    }
}

/// What is to be guarded, and on what terms.
fn guarding(board: &Board, question: &Question) -> (String, &'static str) {
    match question {
        Question::Max => (named(board), ""),
        Question::Dominate(variant) => words::guarding(named(board), variant),
    }
}

/// How the groups bound a maximum.
fn cover(groups: &Groups, new: usize, board: &Board) -> String {
    let (one, many) = groups.kind.names();
    let is_single =
        |group: &&[u32]| groups.kind == GroupKind::Dominoes && group.first() == group.last();
    let singles = groups.squares.iter().filter(is_single).count();
    let counts =
        [(groups.squares.len() - singles, one, many), (singles, "single square", "single squares")];
    let all = words::listed(&words::present(&counts));
    let held = match new / groups.squares.len() {
        1 => "one piece".into(),
        count => format!("{count} pieces"),
    };
    let covered = if board.is_plain() { "the board" } else { "the open squares" };
    let placed = match board.count(Cell::Placed) {
        0 => String::new(),
        count => format!(", beside the {count} placed"),
    };
    match groups.squares.len() {
        1 => format!("{all} covers {covered}, and holds {held} at most{placed}."),
        _ => format!("{all} cover {covered}, and each holds {held} at most{placed}."),
    }
}

/// "knight", or just "piece" for one without a short name.
pub(super) fn noun(piece: Option<&Piece>, plural: bool) -> String {
    let noun = piece.map(|piece| piece.noun(plural)).filter(|noun| noun.len() <= LONGEST_NOUN);
    noun.unwrap_or_else(|| if plural { "pieces" } else { "piece" }.into())
}

fn pieces(count: impl std::fmt::Display, piece: Option<&Piece>) -> String {
    counted(count, &noun(piece, false), &noun(piece, true))
}

/// "the 5×5 torus with 2 holes".
fn named(board: &Board) -> String {
    let label = board.label();
    words::board(board).replacen(&label, &label.replace('x', "×"), 1)
}

fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// A user's title on one line, with what can't be printed spelled out.
pub(super) fn title(text: &str) -> String {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let mut title = String::new();
    for c in text.chars().take(LONGEST_TITLE) {
        match c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            true => title += &format!("[U+{:04X}]", u32::from(c)),
            false => title.push(c),
        }
    }
    title + if text.chars().nth(LONGEST_TITLE).is_some() { "…" } else { "" }
}
