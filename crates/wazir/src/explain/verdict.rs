//! What a check has found, in words.

use std::fmt;

use super::words;
use crate::{Attempt, Question, Settled};

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, pieces) = (words::board(self.problem.board()), self.problem.piece().noun(true));
        let answer = self.answer.map_or("none".into(), |answer| answer.to_string());
        let Question::Dominate(variant) = &self.question else {
            return write!(f, "The most {pieces} that fit on {board} is {answer}.");
        };
        let (guarded, terms) = words::guarding(board, variant);
        let terms = if terms.is_empty() { String::new() } else { format!("{terms},") };
        match self.answer {
            Some(_) => write!(f, "The fewest {pieces} that guard {guarded}{terms} is {answer}."),
            None => write!(f, "Of all placements of {pieces}{terms} none guards {guarded}."),
        }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { placed, completed, best } = self;
        let problem = best.problem();
        let verb = if *placed == 1 { "is" } else { "are" };
        writeln!(f, "{} {verb} placed, with no conflict.", words::pieces(placed, problem.piece()))?;
        write!(f, "The most that fit on {} is {best}", words::board(problem.board()))?;
        match completed.value() {
            _ if best.value() == Some(&(*placed).into()) => {
                f.write_str(", so this attempt is as good as any.")
            }
            Some(value) if *value == (*placed).into() => {
                f.write_str("; no more can be added to this attempt.")
            }
            _ => write!(f, "; this attempt can be completed to {completed}."),
        }
    }
}
