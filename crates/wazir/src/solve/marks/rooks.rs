//! Rooks, on a board that keeps only some of its lines without marks.
//!
//! Those lines all cross at free squares. So a cover by lines has all such rows or all such columns,
//! and so have the lines of any rooks that guard the board. While each gap keeps more lines than the
//! marks could use, one more row and one more column therefore add exactly one rook. Once there are far
//! more rows than columns, more rows add nothing.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::Marked;
use super::known::Known;
use super::searches::QUOTA;
use crate::geometry::Shrunk;
use crate::optimum::MarksBound;
use crate::{Board, Cell, Result, Square, solve};

/// From this side on, the engines heed the theorem's bound.
const SHORTEST: usize = 13;

pub(super) fn improve(marked: &Marked, known: &mut Known) -> Result<()> {
    let (variant, has_walls) = (marked.question.domination(), marked.count(Cell::Wall) > 0);
    if variant.is_some_and(|variant| variant.total || has_walls) {
        return Ok(());
    }
    let Some(shrunk) = shrunk(marked.problem.board(), marked.marks.len(), has_walls) else {
        return Ok(());
    };
    let small = marked.problem.on(shrunk.board.clone());
    let small = solve::optimum(&small, marked.question, QUOTA, marked.budget);
    let small = small.map_err(Shrunk::reworded)?;
    let Some(((lower, upper), pieces)) = small.bounds().zip(small.pieces()) else { return Ok(()) };
    let [rows, cols] =
        shrunk.gaps.each_ref().map(|gaps| gaps.iter().map(|gap| &gap.removed).sum::<BigUint>());
    let (more, squares) = ((&rows).min(&cols), small.placement(marked.budget)?);
    known.add_bound(if variant.is_some() { lower } else { upper } + more, MarksBound::Lines);
    // A line that is left without a rook must be guarded from all that cross it.
    let fills = |axis: usize| {
        (0..shrunk.sides[axis]).all(|line| squares.iter().any(|at| at.lines()[axis] == line))
    };
    if variant.is_none() || rows == cols || fills(usize::from(rows > cols)) {
        known.add_placement(pieces + more, Box::new(move |_| Ok(restored(&shrunk, &squares))));
    }
    Ok(())
}

/// Its sides differ as those of `board` do, or else by so much that the difference is of no account.
fn shrunk(board: &Board, marks: usize, has_walls: bool) -> Option<Shrunk> {
    let (lengths, enough) = (board.gap_lengths(), BigUint::from(SHORTEST.max(2 * marks + 1)));
    let mut kept = lengths.clone().map(|gaps| match has_walls {
        true => gaps.into_iter().map(|length| length.min(enough.clone())).collect(),
        // Without walls, the lines of all gaps are alike.
        false => vec![BigUint::ZERO; gaps.len()],
    });
    let add = |kept: &mut [BigUint], axis: usize, mut wanted: BigUint| {
        for (kept, length) in kept.iter_mut().zip(&lengths[axis]) {
            let more = (length - &*kept).min(wanted.clone());
            (*kept, wanted) = (&*kept + &more, wanted - more);
        }
    };
    (0..2).filter(|_| !has_walls).for_each(|axis| add(&mut kept[axis], axis, enough.clone()));
    let excess = |gaps: &[Vec<BigUint>; 2]| {
        let [rows, cols] = gaps.each_ref().map(|gaps| gaps.iter().sum::<BigUint>() + gaps.len());
        BigInt::from(rows) - BigInt::from(cols)
    };
    let (real, now, far) = (excess(&lengths), excess(&kept), BigInt::from(4 * marks + 2));
    let near = real.clone().clamp(-&far, far);
    let wanted = now.clone().clamp((&near).min(&real).clone(), near.max(real));
    let axis = usize::from(wanted < now);
    add(&mut kept[axis], axis, (wanted - now).into_parts().1);
    Shrunk::new(board, kept)
}

/// The `squares` on the large board, and a rook on each pair of a row and a column that were removed.
fn restored(shrunk: &Shrunk, squares: &[Square]) -> Vec<Square> {
    let removed = |axis: usize| {
        shrunk.gaps[axis].iter().map(|gap| (gap.lines.end, gap.removed.to_u32().unwrap_or(0)))
    };
    let moved = |axis: usize, line: u32| {
        line + removed(axis).filter(|gap| gap.0 <= line).map(|gap| gap.1).sum::<u32>()
    };
    let new_lines = |axis: usize| {
        let ranges = removed(axis).scan(0, |before, (end, lines)| {
            *before += lines;
            Some(end + *before - lines..end + *before)
        });
        ranges.flatten()
    };
    let old = squares.iter().map(|at| [0, 1].map(|axis| moved(axis, at.lines()[axis])));
    old.chain(new_lines(0).zip(new_lines(1)).map(Into::into)).map(Square::on_lines).collect()
}
