//! Small boards, solved once each. A board holds no more pieces than the blocks that it is cut
//! into, and needs no more guards.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::plane::{Plane, QUOTA};
use crate::{Board, Budget, Cell, Error, Optimum, Problem, Result, solve};

/// Rows and columns.
pub(crate) type Sides = (u32, u32);

/// The squares of all the blocks that one search may solve.
const MOST_SQUARES: u64 = 12_000_000;

/// A rectangle, less a rectangle at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Block {
    pub sides: Sides,
    pub notch: Sides,
}

impl Block {
    pub fn whole(sides: Sides) -> Self {
        Self { sides, notch: (0, 0) }
    }

    /// A notch without squares is no notch.
    pub fn notched(sides: Sides, notch: Sides) -> Self {
        if notch.0 == 0 || notch.1 == 0 { Self::whole(sides) } else { Self { sides, notch } }
    }

    pub fn is_empty(self) -> bool {
        self.sides.0 == 0 || self.sides.1 == 0
    }

    /// Its rows and columns from 0, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Sides> {
        let Self { sides, notch } = self;
        let first = move |row| if row < notch.0 { notch.1 } else { 0 };
        (0..sides.0).flat_map(move |row| (first(row)..sides.1).map(move |col| (row, col)))
    }

    /// With holes for the notch.
    pub(super) fn board(self) -> Board {
        let (rows, cols) = (self.sides.0 as usize, self.sides.1 as usize);
        let mut cells = vec![Cell::Hole; rows * cols];
        self.squares()
            .for_each(|(row, col)| cells[row as usize * cols + col as usize] = Cell::Free);
        Board::from_cells(rows, cols, cells)
    }
}

impl Plane {
    /// The final answer on one block, from the moves alone.
    pub fn solve(&self, block: Block, budget: &Budget) -> Result<Optimum> {
        let problem = Problem::new(block.board(), self.piece.clone());
        let optimum = solve::by_engine(&problem, &self.question, None, QUOTA, budget)?;
        budget.check()?;
        let (rows, cols) = self.turn(block.sides);
        match optimum.is_proved() {
            true => Ok(optimum),
            false => Err(Error::limit(format!("a block of {rows}x{cols} is too hard to solve"))),
        }
    }
}

/// The answers that a search has needed so far.
pub(super) struct Blocks<'a> {
    pub plane: &'a Plane,
    pub budget: &'a Budget,
    answers: BTreeMap<Block, Option<u64>>,
    /// The squares of the blocks that may still be solved.
    room: u64,
}

impl<'a> Blocks<'a> {
    pub fn new(plane: &'a Plane, budget: &'a Budget) -> Self {
        Self { plane, budget, answers: BTreeMap::new(), room: MOST_SQUARES }
    }

    /// Gives up once its blocks have so many `squares` in all, if that is sooner.
    pub fn within(self, squares: u64) -> Self {
        Self { room: self.room.min(squares), ..self }
    }

    /// `None` if no placement guards the block.
    pub fn answer(&mut self, block: Block) -> Result<Option<u64>> {
        if block.is_empty() {
            return Ok(Some(0));
        } else if let Some(&known) = self.answers.get(&block) {
            return Ok(known);
        }
        let room = self.room.checked_sub(u64::from(block.sides.0) * u64::from(block.sides.1));
        self.room = room.ok_or_else(|| Error::limit("the blocks grow too large"))?;
        let answer = self.plane.solve(block, self.budget)?.value().and_then(ToPrimitive::to_u64);
        self.answers.insert(block, answer);
        Ok(answer)
    }
}
