//! The rule `residues`: Monsky's count modulo n, which can rule out n−1 queens on the n×n torus.

use crate::board::Board;
use crate::error::{Result, ensure};
use crate::statement::{Cells, Move, Shape};

/// Succeeds only if the board holds `bound` pieces at most.
pub(super) fn refute(bound: u64, board: &Board) -> Result<()> {
    let statement = &board.statement;
    // A square cylinder has the lines of the torus.
    let is_joined = matches!(statement.shape, Shape::Torus | Shape::Cylinder);
    let is_square = matches!(statement.cells, Cells::Squares) && statement.rows == statement.cols;
    ensure!(
        is_joined && is_square && statement.marks.iter().all(|&mark| mark == b'.'),
        "`residues` needs a square torus or cylinder without marks"
    );
    for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
        ensure!(
            board.two_way.contains(&Move { down, right, steps: None }),
            "the piece does not ride along {down},{right}"
        );
    }
    let n = u128::from(statement.rows);
    ensure!(u128::from(bound) + 2 == n, "`residues` gives two less than the side, not {bound}");

    // Shift n−1 pieces so that their rows, and their columns, are 1 to n−1.
    let (sum, squares) = (n * (n - 1) / 2, (n - 1) * n * (2 * n - 1) / 6);
    // Adding up r − c and r + c shows which value of each is missing, modulo n.
    let missing = [sum % n, (n - sum % n) % n];
    // A number modulo an even n fixes its square modulo 2n.
    let modulus = if n % 2 == 0 { 2 * n } else { n };
    let by_rows_and_columns = 4 * squares;
    let by_diagonals: u128 = missing.iter().map(|value| squares - value * value).sum();
    ensure!(
        by_rows_and_columns % modulus != by_diagonals % modulus,
        "the sums modulo {modulus} leave room for {} pieces",
        n - 1
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{Limits, Meter};
    use crate::statement::{Question, Statement};

    /// The most pieces on the squares from `from` on, of which those in `blocked` are attacked.
    fn most(conflicts: &[u128], from: usize, blocked: u128) -> u64 {
        let free = (from..conflicts.len()).filter(|square| blocked >> square & 1 == 0);
        let with = |square: usize| 1 + most(conflicts, square + 1, blocked | conflicts[square]);
        free.map(with).max().unwrap_or(0)
    }

    #[test]
    fn residues_are_accepted_for_queens_exactly_where_two_rows_stay_empty() {
        let limits = Limits::default();
        let meter = Meter::new(&limits);
        let queen = [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(down, right)| Move {
            down,
            right,
            steps: None,
        });
        let shapes = [Shape::Torus, Shape::Cylinder, Shape::Plane];
        for (side, shape) in (1..=10).flat_map(|side| shapes.map(|shape| (side, shape))) {
            // Queens first, and then problems that are not quite theirs.
            for change in 0..if side < 7 { 8 } else { 1 } {
                let (mut moves, sides) = (queen.to_vec(), (side, side + u32::from(change == 5)));
                match change {
                    1..=4 => _ = moves.remove(change - 1),
                    6 => moves[2].steps = Some(1),
                    _ => {}
                }
                let mut statement =
                    Statement::plain(Question::Max, sides, shape, moves, &meter).unwrap();
                statement.marks[0] = if change == 7 { b'#' } else { b'.' };
                let board = Board::new(statement, &meter).unwrap();
                let accepted = (0..12).filter(|&bound| refute(bound, &board).is_ok());
                let mut expected = None;
                if change == 0 && shape != Shape::Plane {
                    let mask = |square| board.conflicts(square).fold(0, |all, s| all | 1 << s);
                    let most = most(&Vec::from_iter(board.squares().map(mask)), 0, 0);
                    expected = (most + 2 <= side.into()).then_some(most);
                }
                assert!(accepted.eq(expected), "{:?}", board.statement);
            }
        }
    }
}
