//! Forced squares and posed puzzles as text.

use std::fmt;

use super::board::{board, lettered};
use crate::{Forced, Puzzle, Square, Used};

const LABELS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

impl fmt::Display for Forced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (always, sometimes) = (self.squares(Used::Always), self.squares(Used::Sometimes));
        if self.board().graph().is_some() {
            let names = |squares: &[Square]| board(self.board(), squares).map_err(|_| fmt::Error);
            return write!(f, "@ {}? {}", names(&always)?, names(&sometimes)?);
        }
        let marks = always.iter().map(|&at| (at, '@')).chain(sometimes.iter().map(|&at| (at, '?')));
        f.write_str(&lettered(self.board(), marks).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = self.problem.board();
        if !self.has_new_regions {
            return f.write_str(&board(own, &[]).map_err(|_| fmt::Error)?);
        }
        let (regions, (_, cols)) =
            (&own.rules().regions, own.listed_sides().map_err(|_| fmt::Error)?);
        let has_letters = regions.iter().all(|&region| (region as usize) < LABELS.len());
        for row in regions.chunks(cols.max(1)) {
            let line = match has_letters {
                true => row.iter().map(|&region| char::from(LABELS[region as usize])).collect(),
                false => {
                    Vec::from_iter(row.iter().map(|region| (region + 1).to_string())).join(" ")
                }
            };
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
