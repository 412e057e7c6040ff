use rand::Rng as _;

use super::*;
use crate::geometry::Reach;
use crate::testing::seeded;
use crate::{Board, Cell, Problem, Square, max};

fn holed(rng: &mut Rng, (rows, cols): (u32, u32), piece: &str) -> Problem {
    let (mut board, share) = (Board::new(rows.into(), cols.into()), rng.random_range(0.0..0.3));
    for (row, col) in (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col))) {
        if rng.random_bool(share) {
            board.set(Square::new(row, col), Cell::Hole).unwrap();
        }
    }
    Problem::new(board, piece.parse().unwrap())
}

/// A board that is one band is solved exactly, and a taller one is bounded from both sides.
#[test]
fn the_bands_enclose_the_optimum() {
    let (mut rng, budget, mut met) = (seeded(1), &Budget::default().with_threads(1), 0);
    for round in 0..120 {
        let height = rng.random_range(5..=9);
        // The last are tall enough for more bands than there are lanes.
        let sides = match round {
            ..100 => (rng.random_range(1..=14), rng.random_range(1..=14)),
            _ => (rng.random_range(1..=4), rng.random_range(130..=150)),
        };
        let problem = holed(&mut rng, sides, ["K", "WflF", "WfrF"][round % 3]);
        let grid = problem.board().grid(budget).unwrap();
        let reach = Reach::pairs(problem.piece());
        let model = grid.conflicts(&reach, &grid.free_squares(), budget).unwrap();
        let most = usize::try_from(max(&problem, budget).unwrap().value().unwrap()).unwrap();
        let mut attempts = Seams::new(&grid, &reach.steps).unwrap().attempts(&model);
        attempts.done = round / 3 % 2;
        let is_one_band = attempts.views[attempts.done].rows <= height;
        let mut known = Known { best: Vec::new(), bound: usize::MAX };
        attempts.attempt((height, 20, 10), &model, &mut known, budget).unwrap();
        let Known { best, bound } = known;
        assert!(
            best.iter().all(|&v| model.around(v).iter().all(|u| !best.contains(u))),
            "{problem:?}"
        );
        assert!(best.len() <= most && most <= bound, "{problem:?}");
        assert!(!is_one_band || (best.len(), bound) == (most, most), "{problem:?}");
        met += usize::from(!is_one_band && best.len() == bound);
    }
    assert!(met > 25, "{met}");
}

#[test]
fn the_tallest_band_keeps_its_sums_within_their_bits() {
    let band = Band::new(16, [true; 3]);
    let mut weights = vec![[band::UNIT; LANES]; 16 * 5];
    weights[0][0] = band::CLOSED;
    let (total, words) = band.heaviest(&weights, &mut Vec::new());
    assert_eq!(total, 16 * 24 * i64::from(band::UNIT));
    assert_eq!(words[0][0], 0xAAAA);
}
