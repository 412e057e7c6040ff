//! The domino proof, made general: `by blocks`.
//!
//! Cutting a board into [blocks](block) bounds its answer from one side, and a [pattern] that
//! stretches to it bounds it from the other. An [induction] shows that the two meet.

mod block;
mod induction;
mod pattern;
#[cfg(test)]
mod tests;

use block::{Blocks, Sides};
use induction::{Boards, Induction};

use super::statement::{FamilyStatement, Side};
use super::verdict::{FamilyVerdict, Half};
use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::limits::Meter;
use crate::reader::Reader;
use crate::statement::{Move, Question, Shape, Statement};

/// Reads from the first block to the last pattern.
pub(super) fn check(reader: &mut Reader, statement: FamilyStatement) -> Result<FamilyVerdict> {
    let plane = Plane::new(&statement, reader.meter)?;
    let (plane, boards) = match (statement.rows, statement.cols) {
        (Side::M, _) => {
            let low = check_half(reader, &plane)?;
            let turned = plane.transposed();
            if turned.relevant_moves() == plane.relevant_moves() {
                return Ok(FamilyVerdict::of_halves(statement, [low.clone(), low]));
            }
            reader.require("transposed")?.finish()?;
            return Ok(FamilyVerdict::of_halves(statement, [low, check_half(reader, &turned)?]));
        }
        (Side::Fixed(rows), _) => (plane, Boards::Strips(rows)),
        (Side::N, Side::Fixed(cols)) => {
            reader.require("transposed")?.finish()?;
            (plane.transposed(), Boards::Strips(cols))
        }
        (Side::N, Side::M | Side::N) => (plane, Boards::Squares),
    };
    let blocks = Blocks::read(reader, &plane)?;
    let induction = Induction::read(reader, boards, &blocks, &plane)?;
    let rows = |n| if let Boards::Strips(width) = boards { width } else { n };
    FamilyVerdict::new(statement, induction.regular(), plane.meter, |n| {
        induction.answer((rows(n), n), &blocks)
    })
}

/// The boards with no more rows than columns: an induction for each narrow width from 1, and one
/// for all the others.
fn check_half(reader: &mut Reader, plane: &Plane) -> Result<Half> {
    let blocks = Blocks::read(reader, plane)?;
    let mut narrow = Vec::new();
    while let Some(mut words) = reader.accept("width")? {
        let due = narrow.len() as u32 + 1;
        ensure!(words.number::<u32>()? == due, "width {due} must come next");
        words.finish()?;
        narrow.push(Induction::read(reader, Boards::Strips(due), &blocks, plane)?);
    }
    let mut words = reader.require("widths")?;
    let least: u32 = words.labelled("from")?;
    words.finish()?;
    ensure!(least.max(1) as usize == narrow.len() + 1, "the widths above do not end below {least}");
    let wide = Induction::read(reader, Boards::Wide(least), &blocks, plane)?;

    let strip = |width: u32| narrow.get((width as usize).checked_sub(1)?);
    let regular = |width| strip(width).map_or((0, 1), Induction::regular);
    Half::new(wide.regular(), regular, plane.meter, |rows, cols| match strip(rows) {
        None if rows == 0 => Ok(Some(0)),
        induction => induction.unwrap_or(&wide).answer((rows, cols), &blocks),
    })
}

/// The question and the piece, on flat boards of any size.
struct Plane<'a> {
    question: Question,
    moves: Vec<Move>,
    /// How many rows or columns apart the squares of one conflict, or of one piece's guard, can be.
    span: u64,
    meter: &'a Meter<'a>,
}

impl<'a> Plane<'a> {
    fn new(statement: &FamilyStatement, meter: &'a Meter<'a>) -> Result<Self> {
        let FamilyStatement { question, shape, ref moves, .. } = *statement;
        ensure!(shape.joins() == (false, false), "blocks prove nothing where edges are joined");
        let mut reach = 0;
        for m in moves {
            let steps =
                m.steps.ok_or_else(|| wrong!("blocks prove nothing of a rider with no cap"))?;
            let step = m.down.unsigned_abs().max(m.right.unsigned_abs());
            reach = reach.max(u64::from(steps) * u64::from(step));
        }
        let span = match question {
            Question::Max => reach,
            Question::Dominate { independent, .. } => {
                ensure!(!independent, "the guards of two blocks may conflict, so blocks won't do");
                2 * reach
            }
        };
        Ok(Self { question, moves: moves.clone(), span, meter })
    }

    /// A rectangle with holes in a rectangle at its top left.
    fn board(&self, sides: Sides, notch: Sides) -> Result<Board<'a>> {
        let mut statement =
            Statement::plain(self.question, sides, Shape::Plane, self.moves.clone(), self.meter)?;
        self.meter.spend(statement.marks.len() as u64)?;
        for row in 0..notch.0 as usize {
            statement.marks[row * sides.1 as usize..][..notch.1 as usize].fill(b'x');
        }
        Board::new(statement, self.meter)
    }

    /// With rows and columns swapped.
    fn transposed(&self) -> Self {
        let moves = self.moves.iter().map(|&m| Move { down: m.right, right: m.down, ..m });
        Self { moves: moves.collect(), ..*self }
    }

    /// Pieces for which these are equal have the same answers. Conflicts go both ways.
    fn relevant_moves(&self) -> Vec<Move> {
        let backward =
            self.moves.iter().filter(|_| !self.question.has_targets()).map(|m| m.reversed());
        let mut moves = Vec::from_iter(self.moves.iter().copied().chain(backward));
        moves.sort_unstable();
        moves.dedup();
        moves
    }
}
