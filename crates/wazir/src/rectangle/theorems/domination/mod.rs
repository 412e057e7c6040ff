//! The fewest kings, rooks, bishops and wazirs that guard a plain board, and a bound for queens.

mod proofs;
mod wazirs;

use num_bigint::BigUint;

pub(super) use proofs::proof;

use crate::model::Lists;
use crate::optimum::DominationTheorem::{self, Bishops, Kings, Queens, Rooks, Wazirs};
use crate::optimum::{Argument, Classic, GroupKind, Groups, Reason};
use crate::{Budget, Domination, Error, Problem, Result, Shape, Size, Square};

/// The theorem for guarding the whole board, whose bound holds for the stricter variants too.
pub(super) fn find(problem: &Problem) -> Option<DominationTheorem> {
    let (board, Size { rows, cols }) = (problem.board(), problem.board().size());
    let theorem = match Classic::of(problem.piece()).filter(|_| board.is_plain())? {
        Classic::Rook => Rooks,
        Classic::King => Kings,
        Classic::Queen => Queens,
        Classic::Bishop if rows == cols => Bishops,
        Classic::Wazir if *rows.min(cols) >= wazirs::LEAST_SIDE.into() => Wazirs,
        Classic::Bishop | Classic::Wazir | Classic::Ferz | Classic::Knight => return None,
    };
    match board.shape() {
        Shape::Plane => Some(theorem),
        Shape::Cylinder | Shape::Torus => (theorem == Rooks).then_some(theorem),
        Shape::Moebius | Shape::Klein => None,
    }
}

/// Whether the theorem has a placement that does what `variant` asks.
pub(super) fn is_reached(theorem: DominationTheorem, variant: &Domination) -> bool {
    match theorem {
        Kings | Rooks | Bishops => !variant.total,
        Wazirs => !variant.total && !variant.independent,
        Queens => false,
    }
}

pub(super) fn value(theorem: DominationTheorem, Size { rows, cols }: &Size) -> BigUint {
    match theorem {
        Kings => ((rows + 2u8) / 3u8) * ((cols + 2u8) / 3u8),
        Rooks | Bishops => rows.min(cols).clone(),
        Wazirs => (rows + 2u8) * (cols + 2u8) / 5u8 - 4u8,
        Queens => rows.min(cols).clone().min((rows + cols + 1u8) / 4u8),
    }
}

/// The first of each three rows or columns, from 0.
fn thirds(side: u32) -> impl Iterator<Item = u32> + Clone {
    (0..side).step_by(3)
}

pub(super) fn construct(
    theorem: DominationTheorem,
    problem: &Problem,
    budget: &Budget,
) -> Result<Vec<Square>> {
    let (rows, cols) = problem.board().size().sides().unwrap_or_default();
    let middles = |side: u32| thirds(side).map(move |first| first.saturating_add(2).min(side));
    let squares: Box<dyn Iterator<Item = Square>> = match theorem {
        Kings => Box::new(
            middles(rows).flat_map(|row| middles(cols).map(move |col| Square::new(row, col))),
        ),
        Rooks => Box::new((1..=rows.min(cols)).map(|line| Square::new(line, line))),
        Bishops => Box::new((1..=rows).map(|row| Square::new(row, cols.div_ceil(2)))),
        Wazirs => Box::new(wazirs::construct(rows, cols, budget)?),
        Queens => return Err(Error::fault("the bound for queens has no placement")),
    };
    super::listed(squares, budget)
}

/// On a board with these `sides`, the kings' blocks are drawn.
pub(super) fn argument(theorem: DominationTheorem, sides: Option<(usize, usize)>) -> Argument {
    let groups = sides.filter(|_| theorem == Kings).map(|(rows, cols)| {
        let (rows, cols) = (rows as u32, cols as u32);
        let three = |first: u32, side: u32| first..side.min(first + 3);
        let block = |top, left| {
            three(top, rows).flat_map(move |row| three(left, cols).map(move |col| row * cols + col))
        };
        let blocks = thirds(rows).flat_map(|top| thirds(cols).map(move |left| block(top, left)));
        let squares = Lists::from_iter(blocks);
        let witnesses = squares.iter().map(|block| block[0]).collect();
        Groups { kind: GroupKind::Blocks, squares, witnesses }
    });
    Argument { reason: Reason::DominationTheorem(theorem), groups }
}
