//! The halves of a torus whose side n is odd.
//!
//! A shift puts the queen of row 0 on column 0, which divides the work by n. The maps
//! (x, y) → (ax, ±ay) keep that queen and all lines. The top takes the rows that are squares modulo
//! n, so each map keeps the halves or swaps them, and for a prime the work falls by 2(n−1) more.
//! Every diagonal holds a queen, so a top fits only the bottoms that claim exactly the others.

use num_integer::Integer;

use super::layout::{Join, Layout, Permutation, columns_where, grid};

/// Pólya (1918): n queens fit on the n×n torus exactly when neither 2 nor 3 divides n.
pub fn has_placements(side: usize) -> bool {
    side.gcd(&6) == 1
}

/// The `second` route cuts between neighbouring rows, which leaves only the multipliers ±1.
pub fn layout(side: usize, second: bool) -> Layout {
    // Column 0 is taken, so the others are numbered from 0.
    let columns = side - 1;
    let prime = (2..=side).find(|&p| side.is_multiple_of(p)).unwrap_or(side);
    let is_top = |&row: &usize| {
        let unit = if row.is_multiple_of(prime) { row / prime } else { row };
        if second { 2 * row < side } else { (1..prime).any(|x| x * x % prime == unit % prime) }
    };
    let (top, bottom): (Vec<usize>, Vec<usize>) = (1..side).partition(is_top);

    let mut group = Vec::new();
    for a in (1..side).filter(|a| a.gcd(&side) == 1) {
        let kept = top.iter().filter(|&&row| top.contains(&(a * row % side))).count();
        if kept == top.len() || (kept == 0 && top.len() == bottom.len()) {
            group.extend([a, side - a].map(|b| Permutation {
                images: (1..side).map(|y| b * y % side - 1).collect(),
                swaps_halves: kept == 0,
            }));
        }
    }

    let claim =
        |row: usize, y: usize| 1u64 << ((row + y) % side) | 1 << (side + (side + row - y) % side);
    let clear_of = |taken: u64, row| columns_where(columns, |c| claim(row, c + 1) & taken == 0);
    let all = (1 << columns) - 1;
    Layout {
        side,
        halves: [top, bottom],
        columns,
        open: (0..side).map(|row| clear_of(claim(0, 0), row)).collect(),
        attacks: grid(side, columns, |row, c| {
            (0..side).map(|other| (all ^ clear_of(claim(row, c + 1), other)) | 1 << c).collect()
        }),
        claims: grid(side, columns, |row, c| claim(row, c + 1)),
        group,
        factor: side as u64,
        join: Join::Complement(((1 << (2 * side)) - 1) ^ claim(0, 0)),
    }
}
