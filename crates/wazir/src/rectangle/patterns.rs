//! The thinnest periodic placements of a leaper on the endless plane, as starts for large boards.
//!
//! A pattern repeats every `width` columns, and every `height` rows with a `twist` to the side.
//! Its period has at most 64 squares, so the search for its few pieces runs on one word.

use rand::Rng as _;

use crate::geometry::{Rectangle, Tiling};
use crate::model::Model;
use crate::optimise::Rng;
use crate::{Domination, Piece};

const LEAST_AREA: usize = 400;
const MOST_PIECES: usize = 3;
/// A piece with more moves would need a longer period to waste little.
const MOST_MOVES: usize = 40;

pub(crate) struct Patterns {
    /// All of one density.
    all: Vec<(Period, u64)>,
    board: Rectangle,
}

#[derive(Clone, Copy)]
struct Period {
    height: i64,
    width: i64,
    twist: i64,
}

impl Period {
    /// The bit of the square in the period that stands for this one.
    fn bit(self, row: i64, col: i64) -> u64 {
        let col = (col - row.div_euclid(self.height) * self.twist).rem_euclid(self.width);
        1 << (row.rem_euclid(self.height) * self.width + col)
    }

    /// `count` pieces or fewer that guard the whole period.
    fn fill(self, piece: &Piece, variant: &Domination, count: usize) -> Option<u64> {
        let squares = (0..self.height).flat_map(|row| (0..self.width).map(move |col| (row, col)));
        let attacks = squares.map(|(row, col)| {
            let bits = piece
                .moves()
                .iter()
                .map(|m| self.bit(row + i64::from(m.down), col + i64::from(m.right)));
            bits.fold(0, |all, bit| all | bit)
        });
        let attacks: Vec<u64> = attacks.collect();
        let waiting = u64::MAX >> (64 - attacks.len());
        extend(&attacks, variant, (0, 0), waiting, count)
    }
}

fn extend(
    attacks: &[u64],
    variant: &Domination,
    (pieces, attacked): (u64, u64),
    waiting: u64,
    room: usize,
) -> Option<u64> {
    if variant.independent && pieces & attacked != 0 {
        return None;
    } else if waiting == 0 || room == 0 {
        return (waiting == 0).then_some(pieces);
    }
    // All squares are alike, so the first piece may stand on any.
    let choices = if pieces == 0 { 1 } else { attacks.len() };
    (0..choices).find_map(|square| {
        let guarded = attacks[square] | u64::from(!variant.total) << square;
        (pieces == 0 || guarded >> waiting.trailing_zeros() & 1 == 1).then_some(())?;
        let placed = (pieces | 1 << square, attacked | attacks[square]);
        extend(attacks, variant, placed, waiting & !guarded, room - 1)
    })
}

impl Patterns {
    /// `None` for a rider, for a board that is all edge, or where only some squares are targets.
    pub fn new(piece: &Piece, variant: &Domination, board: Rectangle) -> Option<Self> {
        let reach = piece.moves().len() + 1;
        if piece.rides()
            || reach > MOST_MOVES
            || !variant.targets.is_empty()
            || board.rows * board.cols < LEAST_AREA
        {
            return None;
        }
        let densities = (1..=MOST_PIECES)
            .flat_map(|count| (count..=(count * reach).min(64)).map(move |area| (count, area)));
        let mut densities: Vec<_> = densities.collect();
        densities.sort_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
        densities.chunk_by(|a, b| a.0 * b.1 == b.0 * a.1).find_map(|equal| {
            let all = equal.iter().flat_map(|&(count, area)| {
                let area = area as i64;
                let widths = (1..=area).filter(move |width| area % width == 0);
                let periods = widths.flat_map(move |width| {
                    (0..width).map(move |twist| Period { height: area / width, width, twist })
                });
                periods
                    .filter_map(move |period| Some((period, period.fill(piece, variant, count)?)))
            });
            Some(Self { all: all.collect(), board }).filter(|patterns| !patterns.all.is_empty())
        })
    }

    /// The vertices that lie on a random pattern, at a random shift.
    pub fn draw(&self, model: &Model, rng: &mut Rng) -> Vec<u32> {
        let (period, pieces) = self.all[rng.random_range(0..self.all.len())];
        let (down, right) = (rng.random_range(0..64), rng.random_range(0..64));
        let holds = |&v: &u32| {
            let (row, col) = self.board.point(model.square(v) as usize);
            period.bit(row as i64 + down, col as i64 + right) & pieces != 0
        };
        (0..model.len() as u32).filter(holds).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use crate::{Board, Budget};

    #[test]
    fn patterns_guard_the_inside_of_a_large_board_thinly() {
        let (mut rng, board, budget) = (seeded(10), Board::new(60, 60), Budget::default());
        for (name, independent, one_in) in
            [("W", true, 5), ("K", false, 9), ("N", false, 8), ("fF", false, 3)]
        {
            let (piece, grid) = (name.parse().unwrap(), board.grid(&budget).unwrap());
            let variant = Domination { independent, ..Domination::default() };
            let model = grid.covering(&piece, &variant, &budget).unwrap();
            let pieces =
                Patterns::new(&piece, &variant, grid.tiling).unwrap().draw(&model, &mut rng);
            assert!(pieces.len().abs_diff(3600 / one_in) <= 30, "{name}: {}", pieces.len());
            for target in (2..58).flat_map(|row| (2..58).map(move |col| 60 * row + col)) {
                assert!(model.targets[target].iter().any(|v| pieces.binary_search(v).is_ok()));
            }
        }
    }
}
