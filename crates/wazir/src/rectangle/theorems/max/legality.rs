//! Checks a constructed placement against the rules, in time that follows its number of pieces.

use num_integer::Integer;

use crate::optimum::Surface;
use crate::optimum::{Classic, MaxTheorem};
use crate::{Budget, Error, Problem, Result, Square};

/// Fails unless the sorted `squares` are distinct, on the board and out of conflict. A leaper's
/// conflicts are not looked for on a board that is too large to list.
pub(super) fn confirm(
    theorem: &MaxTheorem,
    problem: &Problem,
    squares: &[Square],
    budget: &Budget,
) -> Result<()> {
    let sides = problem.board().size().sides().unwrap_or_default();
    let on_board = |s: &Square| (1..=sides.0).contains(&s.row) && (1..=sides.1).contains(&s.col);
    let is_legal = squares.is_sorted_by(|a, b| a < b)
        && squares.iter().all(on_board)
        && match theorem.piece {
            Classic::Rook | Classic::Bishop | Classic::Queen => {
                share_no_line(theorem, sides, squares)
            }
            Classic::Wazir | Classic::Ferz | Classic::King | Classic::Knight => {
                leaps_miss(problem, squares, budget)
            }
        };
    if is_legal { Ok(()) } else { Err(Error::fault("the constructed placement is not legal")) }
}

fn leaps_miss(problem: &Problem, squares: &[Square], budget: &Budget) -> bool {
    let Ok(grid) = problem.board().grid(&budget.less(size_of_val(squares) as u64)) else {
        return true;
    };
    let mut occupied = vec![false; grid.area()];
    squares.iter().for_each(|&square| occupied[grid.index(square)] = true);
    grid.find_conflict(problem.piece(), &occupied).is_none()
}

fn share_no_line(theorem: &MaxTheorem, (rows, cols): (u32, u32), squares: &[Square]) -> bool {
    // Diagonals whose numbers differ by a multiple of this are one line.
    let period = match theorem.shape {
        Surface::Plane => None,
        Surface::Cylinder => Some(i64::from(cols)),
        Surface::Torus => Some(i64::from(rows.gcd(&cols))),
    };
    let diagonal = |number: i64| period.map_or(number, |period| number.rem_euclid(period));
    let differ = |line: &dyn Fn(i64, i64) -> i64| {
        all_differ(squares.iter().map(|s| line(s.row.into(), s.col.into())))
    };
    (theorem.piece == Classic::Bishop || differ(&|row, _| row) && differ(&|_, col| col))
        && (theorem.piece == Classic::Rook
            || differ(&|row, col| diagonal(row + col)) && differ(&|row, col| diagonal(row - col)))
}

/// Takes a bit for each number between the least and the greatest.
fn all_differ(mut numbers: impl Iterator<Item = i64> + Clone) -> bool {
    let Some((least, greatest)) = numbers.clone().min().zip(numbers.clone().max()) else {
        return true;
    };
    let mut seen = vec![0u64; (greatest - least) as usize / 64 + 1];
    numbers.all(|number| {
        let index = (number - least) as usize;
        seen[index / 64] ^= 1 << (index % 64);
        seen[index / 64] >> (index % 64) & 1 == 1
    })
}
