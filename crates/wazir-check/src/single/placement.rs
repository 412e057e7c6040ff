//! The placement that a certificate lists.

use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::reader::Reader;

/// Pieces on open squares and, where conflicts matter, out of conflict.
pub(crate) struct Placement {
    pub occupied: Vec<bool>,
    /// Its pieces other than the board's placed ones.
    pub new: Vec<u32>,
    pub count: u64,
}

impl Placement {
    pub fn empty(board: &Board) -> Self {
        Self { occupied: vec![false; board.open.len()], new: vec![], count: 0 }
    }

    /// Reads the `pieces` lines.
    pub fn read(reader: &mut Reader, board: &Board) -> Result<Self> {
        let mut placement = Self::empty(board);
        while let Some(words) = reader.accept("pieces")? {
            for word in words {
                placement.add(board.square(word)?, board)?;
            }
        }
        Ok(placement)
    }

    pub fn add(&mut self, square: u32, board: &Board) -> Result<()> {
        board.poll()?;
        ensure!(!self.occupied[square as usize], "square {} is listed twice", board.name(square));
        if board.mark(square) != b'@' {
            board.require_open(square)?;
            self.new.push(square);
        }
        if board.forbids_conflicts()
            && let Some(other) = board.conflicts(square).find(|&s| self.occupied[s as usize])
        {
            return Err(wrong!(
                "the pieces on {} and {} conflict",
                board.name(other),
                board.name(square)
            ));
        }
        self.occupied[square as usize] = true;
        self.count += 1;
        Ok(())
    }

    /// It must hold the placed pieces, and `claimed` pieces in all.
    pub fn confirm(&self, claimed: u64, board: &Board) -> Result<()> {
        for square in board.squares().filter(|&square| board.mark(square) == b'@') {
            ensure!(
                self.occupied[square as usize],
                "the placement lacks the placed piece on {}",
                board.name(square)
            );
        }
        ensure!(
            claimed == self.count,
            "the claim is {claimed}, but the placement has {} pieces",
            self.count
        );
        Ok(())
    }
}
