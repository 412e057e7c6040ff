//! Who attacks whom on a strip, which is the same in every column.

use crate::board::Board;
use crate::error::{Error, Result, wrong};
use crate::family::{FamilyStatement, Side};
use crate::limits::Meter;
use crate::statement::{Move, Statement};

/// The most rows of a strip, and the most columns that a move with an end may span on it.
const LARGEST_SPAN: u32 = 1 << 12;

pub(super) struct Strip<'a> {
    pub statement: &'a FamilyStatement,
    pub meter: &'a Meter<'a>,
    pub width: u32,
    /// Whether its two ends are joined.
    pub is_ring: bool,
    /// The rides that go on as far as the strip does, with `right` along the strip.
    pub endless: Vec<Move>,
    /// The most columns that any other move spans.
    pub reach: u32,
    /// For each row, the squares that those other moves attack: a row, and so many columns on.
    pub attacks: Vec<Vec<(u32, i32)>>,
}

impl<'a> Strip<'a> {
    pub fn new(statement: &'a FamilyStatement, meter: &'a Meter<'a>) -> Result<Self> {
        let (rows_join, cols_join) = statement.shape.joins();
        let (width, is_tube, is_ring) = match (statement.rows, statement.cols) {
            (Side::Fixed(width), _) => (width, rows_join, cols_join),
            (_, Side::Fixed(width)) => (width, cols_join, rows_join),
            _ => return Err(wrong!("this kind of proof needs a board with one fixed side")),
        };
        let (endless, attacks) = (Vec::new(), Vec::new());
        let mut strip = Self { statement, meter, width, is_ring, endless, reach: 0, attacks };
        let (mut bounded, mut reach) = (Vec::new(), 0);
        for &m in statement.moves.iter().filter(|_| width > 0) {
            let (down, right) = strip.turned((m.down, m.right));
            let to_edge = (width - 1).checked_div(down.unsigned_abs());
            match m.steps.into_iter().chain(to_edge.filter(|_| !is_tube)).min() {
                None if right != 0 => strip.endless.push(Move { down, right, steps: None }),
                steps => {
                    reach =
                        reach.max(u64::from(steps.unwrap_or(0)) * u64::from(right.unsigned_abs()));
                    bounded.push(m);
                }
            }
        }
        if reach.max(width.into()) > LARGEST_SPAN.into() {
            return Err(Error::limit(format!(
                "a strip's width and reach may be {LARGEST_SPAN} at most"
            )));
        }
        strip.reach = reach as u32;
        strip.attacks = strip.attacks_from_the_middle(bounded)?;
        Ok(strip)
    }

    /// Reads them off a board that is too long for a move from its middle to pass an end.
    fn attacks_from_the_middle(&self, moves: Vec<Move>) -> Result<Vec<Vec<(u32, i32)>>> {
        let (length, mut total) = (2 * self.reach + 1, 0);
        let board = self.board_with(length, moves)?;
        let from_row = |row| {
            board.poll()?;
            let from = self.square((row, self.reach), length);
            let others = board.guarded_by(from).filter(|&to| to != from);
            let places = others.map(|to| self.place(to, length));
            let mut attacks =
                Vec::from_iter(places.map(|(row, col)| (row, col as i32 - self.reach as i32)));
            attacks.sort_unstable();
            attacks.dedup();
            total += size_of_val(&attacks[..]) as u64;
            self.meter.require_memory(total).map(|()| attacks)
        };
        (0..self.width).map(from_row).collect()
    }

    /// Swaps a pair between the board's order and the strip's.
    fn turned<T>(&self, (first, second): (T, T)) -> (T, T) {
        if self.statement.rows == Side::N { (second, first) } else { (first, second) }
    }

    pub fn board(&self, length: u32) -> Result<Board<'a>> {
        self.board_with(length, self.statement.moves.clone())
    }

    fn board_with(&self, length: u32, moves: Vec<Move>) -> Result<Board<'a>> {
        let FamilyStatement { question, shape, .. } = *self.statement;
        let sides = self.turned((self.width, length));
        self.meter.spend(u64::from(self.width) * u64::from(length))?;
        Board::new(Statement::plain(question, sides, shape, moves, self.meter)?, self.meter)
    }

    /// The square of [`Self::board`] in a row and a column of the strip, which count from 0.
    pub fn square(&self, place: (u32, u32), length: u32) -> u32 {
        let ((row, col), (_, cols)) = (self.turned(place), self.turned((self.width, length)));
        row * cols + col
    }

    /// The inverse of [`Self::square`].
    pub fn place(&self, square: u32, length: u32) -> (u32, u32) {
        let (_, cols) = self.turned((self.width, length));
        self.turned((square / cols, square % cols))
    }
}
