//! The induction on the length of a strip.

use super::words::{counted, listed, pieces};
use crate::optimum::{StripArgument, StripBound};
use crate::{Optimum, Piece, Question};

/// With a longer period, the first lengths are not listed.
const LONGEST_LIST: usize = 8;

/// The words that change with the way the strip stands, and with the question.
struct Words<'a> {
    argument: &'a StripArgument,
    piece: &'a Piece,
    question: &'a Question,
    /// What lies along the strip, and what lies across it.
    row: &'static str,
    column: &'static str,
}

pub(crate) fn of_family(
    argument: &StripArgument,
    piece: &Piece,
    question: &Question,
) -> Vec<String> {
    if argument.width == 0 {
        return vec!["These boards have no squares, so they take no piece.".into()];
    }
    let words = Words::new(argument, piece, question);
    let mut paragraphs = vec![words.bound()];
    paragraphs.extend(words.placements());
    paragraphs.extend(match argument.start {
        1 => None,
        2 => Some("That leaves n = 1, which is settled by itself.".into()),
        3 => Some("That leaves n = 1 and 2, which are settled one by one.".into()),
        start => Some(format!("That leaves n = 1 to {}, which are settled one by one.", start - 1)),
    });
    paragraphs
}

pub(super) fn of_board(argument: &StripArgument, optimum: &Optimum) -> Vec<String> {
    let (problem, words) =
        (optimum.problem(), Words::new(argument, optimum.problem().piece(), optimum.question()));
    let size = problem.board().size();
    let (family, length) = match argument.is_upright {
        true => (format!("nx{}", size.cols), &size.rows),
        false => (format!("{}xn", size.rows), &size.cols),
    };
    let mut paragraphs =
        vec![format!("This is the case n = {length} of the boards {family}."), words.bound()];
    paragraphs.extend(words.placements());
    paragraphs
}

/// What the picture of a placement shows.
pub(crate) fn of_block(is_upright: bool, span: u32, gain: u64, piece: &Piece) -> String {
    let block = across(span, if is_upright { "row" } else { "column" });
    let added = if gain == 0 { "no piece".into() } else { pieces(gain, piece) };
    format!("The block of {block} may be repeated at will, and each copy adds {added}.")
}

fn across(count: u32, name: &str) -> String {
    counted(count, name, &format!("{name}s"))
}

impl<'a> Words<'a> {
    fn new(argument: &'a StripArgument, piece: &'a Piece, question: &'a Question) -> Self {
        let (row, column) = if argument.is_upright { ("column", "row") } else { ("row", "column") };
        Self { argument, piece, question, row, column }
    }

    fn bound(&self) -> String {
        let Self { row, column, piece, .. } = *self;
        let (width, one) = (self.argument.width, piece.noun(false));
        match self.argument.bound {
            StripBound::Sweep { start, period, gain, parts, states, .. } => {
                format!("{} {}", self.states(parts, states), self.recurrence(start, period, gain))
            }
            StripBound::Lines { step } => format!(
                "The {one} rides along the strip. Its lines from the first {} cover the board, and \
                 each holds one piece. So there is room for {} at most, however long the strip is.",
                if step == 1 { column.into() } else { across(step, column) },
                pieces(u64::from(step) * u64::from(width), piece)
            ),
            StripBound::EmptyRow { .. } if width == 1 => format!(
                "The strip needs a piece. Where occupied squares must be attacked too, that {one} \
                 needs another."
            ),
            StripBound::EmptyRow { in_a_row } => format!(
                "With fewer than {}, some {row} is empty. One piece guards at most {} of a \
                 {row} that it is not on, so together they guard at most {} of the empty {row}. A \
                 longer strip therefore needs {width}.",
                pieces(width, piece),
                across(in_a_row, "square"),
                across(in_a_row * (width - 1), "square")
            ),
            StripBound::Contradiction => format!(
                "A board with a square needs one {one} at least. Another must attack it, and then the two \
                 conflict. So no such board has a placement."
            ),
        }
    }

    fn states(&self, parts: usize, states: u64) -> String {
        let facts = match self.question {
            Question::Max => "which of the next squares are ruled out",
            Question::Dominate(variant) if variant.independent => {
                "which of the nearby squares have a guard, and which are ruled out"
            }
            Question::Dominate(_) => "which of the nearby squares have a guard",
        };
        let apart = match parts {
            1 => String::new(),
            _ => format!(
                " The strip falls into {parts} parts that have no effect on each other, so take each by itself and add."
            ),
        };
        let ring = if self.argument.is_ring {
            " Round the ring, a placement must end in the state in which it began."
        } else {
            ""
        };
        format!(
            "Decide the squares one by one, {column} after {column}. All that the decided ones mean \
             for the rest is a state: {facts}.{apart} There {} in all.{ring}",
            if states == 1 { "is 1 state".into() } else { format!("are {states} states") },
            column = self.column
        )
    }

    fn recurrence(&self, start: u32, period: u32, gain: u64) -> String {
        let (best, sign, bound) = match self.question {
            Question::Max => ("most pieces that fit on", "<=", "at most"),
            Question::Dominate(_) => ("fewest pieces that finish", ">=", "at least"),
        };
        let (column, later) = (self.column, start + period);
        let table = format!("Let W(n) list, for each state, the {best} n more {column}s.");
        if self.argument.patterns.iter().all(Option::is_none) {
            return format!(
                "{table} Working it out shows that no strip from n = {} to {later} has a \
                 placement, and that a state with no way through {start} {column}s has none through \
                 {later}. Each W is made from the one before in the same way, so by induction no \
                 longer strip has a placement.",
                self.argument.start
            );
        }
        format!(
            "{table} Working it out shows that W({later}) {sign} W({start}) + {gain} in every state. \
             Each W is made from the one before by the same sums and comparisons, so by induction \
             W(n+{period}) {sign} W(n) + {gain} for every n >= {start}. So from there on, lengthening \
             the strip by {} adds {bound} {}.",
            across(period, column),
            pieces(gain, self.piece)
        )
    }

    /// `None` where no long strip has a placement.
    fn placements(&self) -> Option<String> {
        let StripArgument { start, gain, ref patterns, .. } = *self.argument;
        let cases =
            (start..).zip(patterns).filter_map(|(length, pattern)| Some((length, (*pattern)?)));
        let (cases, period) = (Vec::from_iter(cases), patterns.len() as u32);
        let mut spans = Vec::from_iter(cases.iter().map(|(_, (_, span))| *span));
        spans.sort_unstable();
        spans.dedup();
        let (longest, shorter) = spans.split_last()?;
        let block = String::from_iter(shorter.iter().map(|span| format!("{span} or ")))
            + &across(*longest, self.column);
        let first = match cases[..] {
            [(length, (count, _))] => {
                format!("For n = {length} there is a placement of {count}, which has")
            }
            _ if cases.len() > LONGEST_LIST => {
                format!(
                    "For n = {start} to {} there are placements that meet it, and each has",
                    start + period - 1
                )
            }
            _ => {
                let lengths = Vec::from_iter(cases.iter().map(|case| case.0.to_string()));
                let counts = Vec::from_iter(cases.iter().map(|(_, (count, _))| count.to_string()));
                format!(
                    "For n = {} there are placements of {}, and each has",
                    listed(&lengths),
                    listed(&counts)
                )
            }
        };
        let why = match self.argument.bound {
            StripBound::Sweep { .. } => "the state after it is the state before it",
            StripBound::Lines { .. } | StripBound::EmptyRow { .. } | StripBound::Contradiction => {
                "it is empty, and its copies bring no two pieces into each other's reach"
            }
        };
        let every = if period == 1 { self.column.into() } else { across(period, self.column) };
        let added = match gain {
            0 => "no piece".into(),
            _ => format!("{} for every {every}", pieces(gain, self.piece)),
        };
        let others = if cases.len() < patterns.len() {
            " The lengths in between have no placement."
        } else {
            ""
        };
        Some(format!(
            "The bound is reached. {first} a block of {block} that may be repeated, since {why}. \
             Copies of it add {added}, which gives the answer for each n >= {start}.{others}"
        ))
    }
}
