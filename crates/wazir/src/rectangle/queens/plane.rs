//! The halves of a plane board, for a queen with any further moves that have its symmetries.
//!
//! A long diagonal holds one queen at most, and the reflection in the other long diagonal takes
//! that queen to the far end. So the bottom keeps off both, but for the centre, and a top counts
//! twice for each that it uses. The mirror halves the splits again.

use std::collections::BTreeSet;

use super::layout::{COLUMN_BITS, Crossing, Join, Layout, Permutation, columns_where, grid};
use crate::Move;

/// For each number of rows apart, the numbers of columns apart at which a piece attacks and a
/// queen would not.
pub type Extras = Vec<u32>;

/// `None` unless the squares that `moves` reach have all the symmetries of the board.
pub fn extras(moves: &[Move], side: usize) -> Option<Extras> {
    let mut reached = BTreeSet::new();
    for m in moves {
        let steps = 1..=i64::from(m.steps.unwrap_or(u32::MAX));
        let squares = steps.map(|step| (step * i64::from(m.down), step * i64::from(m.right)));
        reached
            .extend(squares.take_while(|(down, right)| down.abs().max(right.abs()) < side as i64));
    }
    let mut extras = vec![0; side];
    for &(down, right) in &reached {
        if !reached.contains(&(down, -right)) || !reached.contains(&(right, down)) {
            return None;
        }
        extras[down.unsigned_abs() as usize] |= 1 << right.abs();
    }
    Some(extras)
}

/// `None` if the further moves reach too far for a claim to hold. The `second` route makes no use
/// of the long diagonals, and turns an even board upside down instead.
pub fn layout(extras: &Extras, second: bool) -> Option<Layout> {
    let side = extras.len();
    let (cut, last) = (side / 2, side - 1);
    let halves: [Vec<usize>; 2] = [(0..cut).rev().collect(), (cut..side).collect()];
    let long_diagonals = |row, column| [row == column, row + column == last];
    let is_open =
        |row, column| second || 2 * row <= last || long_diagonals(row, column) == [false, false];
    let is_extra = |apart: usize, a: usize, b: usize| {
        extras.get(apart).is_some_and(|extras| extras >> a.abs_diff(b) & 1 == 1)
    };

    let diagonals_of = |row, column| [row + column, 2 * side + last + row - column];
    let mut lengths = vec![[0, 0]; 4 * side];
    for (row, column) in (0..side * side).map(|square| (square / side, square % side)) {
        for diagonal in diagonals_of(row, column) {
            lengths[diagonal][usize::from(row >= cut)] += usize::from(is_open(row, column));
        }
    }
    let pairs = |&diagonal: &usize| lengths[diagonal][0] * lengths[diagonal][1];
    let mut crossing: Vec<usize> = (0..4 * side).filter(|d| pairs(d) > 0).collect();
    crossing.sort_by_key(pairs);

    let reach = extras.iter().rposition(|&extras| extras != 0).unwrap_or(0);
    let [top_reach, bottom_reach] = halves.each_ref().map(|rows| rows.len().min(reach));
    let leaps = grid(top_reach, bottom_reach, |i, j| {
        (0..side).map(|a| columns_where(side, |b| is_extra(i + j + 1, a, b))).collect()
    });
    let bits = Crossing { diagonals: crossing.len(), leaps };
    // Up to 2(n−1) diagonals and two bits of weight; the same test serves both routes.
    if 2 * side + COLUMN_BITS * bottom_reach > 64 {
        return None;
    }
    let claims = grid(side, side, |row, column| {
        let crossed = |diagonal| crossing.iter().position(|&d| d == diagonal);
        let crossed = diagonals_of(row, column).into_iter().filter_map(crossed);
        let doubles = |&i: &usize| !second && row < cut && long_diagonals(row, column)[i];
        let doubling = (0..2).filter(doubles).map(|i| bits.diagonals + i);
        let depth = if row < cut { cut - 1 - row } else { row - cut };
        let place = if depth < reach { (column as u64) << bits.column_shift(depth) } else { 0 };
        crossed.chain(doubling).fold(place, |claim, bit| claim | 1 << bit)
    });

    let attacks = grid(side, side, |row, a| {
        let on = |apart| move |b| a == b || a.abs_diff(b) == apart || is_extra(apart, a, b);
        (0..side).map(|other| columns_where(side, on(row.abs_diff(other)))).collect()
    });
    let swaps: &[bool] = if second && side.is_multiple_of(2) { &[false, true] } else { &[false] };
    let mirrors = |&swaps_halves: &bool| {
        [(0..side).collect(), (0..side).rev().collect()]
            .map(|images| Permutation { images, swaps_halves })
    };
    Some(Layout {
        side,
        halves,
        columns: side,
        open: (0..side).map(|row| columns_where(side, |column| is_open(row, column))).collect(),
        attacks,
        claims,
        group: swaps.iter().flat_map(mirrors).collect(),
        factor: 1,
        join: Join::Disjoint(bits),
    })
}

/// A board without symmetries, which has these `open` columns in its rows. The `second` route turns it
/// upside down. Where it has fewer rows than columns, further rows take the unused columns in order.
pub fn marked(extras: &Extras, open: &[u32], second: bool) -> Option<Layout> {
    let (mut layout, side, rows) = (layout(extras, true)?, extras.len(), open.len());
    layout.group.truncate(1);
    layout.open[..rows].copy_from_slice(open);
    if second {
        layout.open[..rows].reverse();
    }
    for spare in rows..side {
        layout.claims[spare].fill(0);
        for (a, other) in (0..side).flat_map(|a| (0..side).map(move |other| (a, other))) {
            layout.attacks[other][a][spare] = 1 << a;
            layout.attacks[spare][a][other] = 1 << a;
        }
        for (a, earlier) in (0..side).flat_map(|a| (rows..spare).map(move |earlier| (a, earlier))) {
            layout.attacks[earlier][a][spare] = columns_where(side, |b| b <= a);
            layout.attacks[spare][a][earlier] = columns_where(side, |b| b >= a);
        }
    }
    // Those rows can be held in order only within one half.
    (rows >= side / 2).then_some(layout)
}
