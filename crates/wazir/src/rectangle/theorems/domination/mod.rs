//! The fewest kings, rooks, bishops and wazirs that guard a plain board, and a bound for queens.

mod proofs;
mod wazirs;

use num_bigint::BigUint;
use num_integer::Integer;

pub(super) use proofs::proof;

use crate::model::Lists;
use crate::optimum::DominationTheorem::{self, Bishops, Kings, KingsRound, Queens, Rooks, Wazirs};
use crate::optimum::{Argument, Classic, GroupKind, Groups, Reason, Surface};
use crate::{Board, Budget, Cell, Domination, Error, Problem, Result, Shape, Size, Square};

/// The theorem for guarding the whole board without its marks, whose bound holds for the stricter variants too.
pub(super) fn find(problem: &Problem) -> Option<DominationTheorem> {
    let (board, Size { rows, cols }) = (problem.board(), problem.board().size());
    let theorem = match Classic::of(problem.piece())? {
        Classic::Rook => Rooks,
        Classic::King => Kings,
        Classic::Queen => Queens,
        Classic::Bishop if rows == cols => Bishops,
        Classic::Wazir if *rows.min(cols) >= wazirs::LEAST_SIDE.into() => Wazirs,
        Classic::Bishop | Classic::Wazir | Classic::Ferz | Classic::Knight => return None,
    };
    match board.shape() {
        Shape::Plane => Some(theorem),
        Shape::Cylinder | Shape::Torus if theorem == Kings && *rows.min(cols) >= 3u8.into() => {
            Surface::of(board.shape()).map(KingsRound)
        }
        Shape::Cylinder | Shape::Torus => (theorem == Rooks).then_some(theorem),
        Shape::Moebius | Shape::Klein => None,
    }
}

/// Whether the theorem has a placement that does what `variant` asks.
pub(super) fn is_reached(theorem: DominationTheorem, variant: &Domination) -> bool {
    match theorem {
        Kings | Rooks | Bishops => !variant.total,
        Wazirs | KingsRound(_) => !variant.total && !variant.independent,
        Queens => false,
    }
}

pub(super) fn value(theorem: DominationTheorem, Size { rows, cols }: &Size) -> BigUint {
    match theorem {
        KingsRound(Surface::Torus) => {
            (rows * third_up(cols)).max(cols * third_up(rows)).div_ceil(&3u8.into())
        }
        Kings | KingsRound(_) => third_up(rows) * third_up(cols),
        Rooks | Bishops => rows.min(cols).clone(),
        Wazirs => (rows + 2u8) * (cols + 2u8) / 5u8 - 4u8,
        Queens => rows.min(cols).clone().min((rows + cols + 1u8) / 4u8),
    }
}

fn third_up(side: &BigUint) -> BigUint {
    (side + 2u8) / 3u8
}

/// The bound where holes and walls need no guard. A piece on each of them would guard the whole board.
pub(super) fn bound(theorem: DominationTheorem, board: &Board) -> BigUint {
    let (plain, is_gap) =
        (value(theorem, board.size()), |cell: &Cell| matches!(cell, Cell::Hole | Cell::Wall));
    let (Some((rows, cols)), Rooks, false) = (board.size().sides(), theorem, board.is_plain())
    else {
        return plain.clone()
            - plain.min(board.marks().iter().filter(|cell| is_gap(cell)).count().into());
    };
    // The rows and the columns that k rooks leave empty must cross at holes alone.
    let (mut in_row, mut in_col) = (vec![0; rows as usize], vec![0; cols as usize]);
    for (cell, _) in board.marks().iter().enumerate().filter(|at| is_gap(at.1)) {
        in_row[cell / cols as usize] += 1;
        in_col[cell % cols as usize] += 1;
    }
    let has = |lines: &[u32], count: u32, holes: u32| {
        lines.iter().filter(|&&own| own >= holes).count() >= count as usize
    };
    let may_do = |&k: &u32| has(&in_row, rows - k, cols - k) && has(&in_col, cols - k, rows - k);
    (0..rows.min(cols)).rev().take_while(may_do).last().map_or(plain, Into::into)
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
        // Any three rows in a row get a third as many kings as there are columns, evenly spaced.
        KingsRound(Surface::Torus) => {
            let kings = u128::try_from(value(theorem, problem.board().size())).unwrap_or(1);
            let at = move |king: u128, side: u32, turns: u32| {
                (king * u128::from(side) * u128::from(turns) / kings % u128::from(side)) as u32 + 1
            };
            Box::new(
                (0..kings).map(move |king| {
                    Square::new(at(king, rows, 1), at(king, cols, rows.div_ceil(3)))
                }),
            )
        }
        Kings | KingsRound(_) => Box::new(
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
