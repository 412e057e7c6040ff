//! Sampling where two families of lines cross nearly everywhere: draw lines, and start again at a gap.

use rand::seq::SliceRandom;

use super::source::{Rng, Visit};
use crate::count::methods::crossings::Crossings;
use crate::model::Rule;
use crate::query::Region;
use crate::{Budget, Result};

/// A draw may meet so many gaps on average, and then about one in 20,000 meets none.
const MOST_GAPS_MET: usize = 10;

/// Says whether it applies.
pub(super) fn sample(
    region: &Region,
    rng: &mut Rng,
    visit: Visit,
    budget: &Budget,
) -> Result<bool> {
    let board =
        region.model.has_only(&[Rule::Lines]).then(|| Crossings::of(&region.model)).flatten();
    let (Some(board), Some(pieces)) = (board, region.task.only) else { return Ok(false) };
    let (mut rows, mut cols) = (Vec::from_iter(0..board.rows.len()), Vec::from_iter(0..board.cols));

    let gaps =
        board.gaps().filter(|&gaps| gaps * pieces <= MOST_GAPS_MET * rows.len() * cols.len());
    // Where every line is half full, some placement fills the shorter side, so the draws end.
    let mut filled = vec![0; cols.len()];
    board.rows.iter().flatten().for_each(|crossing| filled[crossing.0] += 1);
    let is_dense = board.rows.iter().all(|row| 2 * row.len() >= cols.len())
        && filled.iter().all(|count| 2 * count >= rows.len());
    if gaps.is_none() || !is_dense {
        return Ok(false);
    }
    while pieces <= rows.len().min(cols.len()) {
        budget.check()?;
        let drawn =
            rows.partial_shuffle(rng, pieces).0.iter().zip(&*cols.partial_shuffle(rng, pieces).0);
        let chosen: Option<Vec<u32>> = drawn.map(|(&row, &col)| board.vertex(row, col)).collect();
        if chosen.is_some_and(|chosen| !visit(&chosen)) {
            break;
        }
    }
    Ok(true)
}
