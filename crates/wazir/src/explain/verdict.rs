//! What a check has found, in words.

use std::fmt;

use super::words;
use crate::{Attempt, Settled};

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, piece) = (words::board(self.problem.board()), self.problem.piece());
        if let (None, Some(variant)) = (self.answer, self.question.domination()) {
            let ((guarded, terms), pieces) = (words::guarding(board, variant), piece.noun(true));
            let comma = if terms.is_empty() { "" } else { "," };
            return write!(f, "Of all placements of {pieces}{terms}{comma} none guards {guarded}.");
        }
        match self.answer {
            Some(answer) => {
                write!(f, "{} is {answer}.", words::asked(&self.problem, &self.question, board))
            }
            None => write!(f, "No placement of {} fits on {board}.", piece.noun(true)),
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
