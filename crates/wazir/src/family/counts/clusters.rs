//! A few pieces, where the form of the count is a theorem and single boards give its coefficients.
//!
//! The count of k pieces is a polynomial in the numbers of places for clusters of up to k. A cluster
//! of leapers that spans h rows and w columns fits (m − h)·(n − w) places, once m ≥ h and n ≥ w. So
//! past the widest cluster the count is a polynomial, of degree k in each side. These widen it:
//!
//! | With | Because | The form |
//! | --- | --- | --- |
//! | Joined edges | No cycle of k leaps goes round a longer side | Starts one leap later |
//! | Rides along rows or columns | They bind a coordinate only modulo their stride | Has the strides as periods |
//! | Diagonal rides, for two pieces | The pairs number Σ (m − j)·(n − j) | Depends on which side is shorter |
//! | An outline | A cluster fits in a smaller outline of the same kind | Starts twice as late |
//! | A box | All this holds along each side | Has the degree k for each side that grows |
//! | Classes under symmetry | A cluster may lie across an axis | Has twice the period, and starts later |

use std::collections::BTreeMap;

use num_integer::Integer;

use super::{Offer, PLANNING, few_pieces, single};
use crate::algebra::Regularity;
use crate::count::{Method, Query};
use crate::family::{Base, Formula, Sizes};
use crate::{Budget, Progress, Result, Shape};

/// No count is in reach past this many pieces, or with such a period.
const LARGEST: u64 = 1 << 12;

pub(super) fn offer(sizes: &Sizes, query: &Query, budget: &Budget) -> Result<Option<Offer>> {
    let sizes = &sizes.flat();
    let own = if sizes.letters() == 2 { Base::Rectangle.into() } else { sizes.clone() };
    let Some(regularity) = regularity(&own, query) else { return Ok(None) };
    let end = regularity.end();
    let (longest, boards) = match own.letters() {
        1 => (end, end as f64),
        _ => (2 * end - regularity.start, 2.0 * (end as f64).powi(2)),
    };
    let largest = query.resized(own.size(end, longest)).estimate(budget)?;
    let (fitting, bytes) = regularity.price(own.letters());
    let seconds = fitting + boards * (largest.seconds() * budget.threads() as f64 + PLANNING);
    let (sizes, query) = (sizes.clone(), query.clone());
    let prove = Box::new(move |_, budget: &Budget| {
        let (mut known, quiet) = (BTreeMap::new(), budget.clone().with_progress(|_| ()));
        let is_symmetric = own.letters() == 2 && transposes(&query);
        let value = |m: u64, n: u64| {
            let at = if is_symmetric { [m.min(n), m.max(n)] } else { [m, n] };
            if !known.contains_key(&at) {
                budget.report(Progress::Share((known.len() as f64 / boards).min(1.0)));
                known.insert(at, single(&query, own.size(m, n), &quiet)?);
            }
            Ok(known.get(&at).cloned())
        };
        let formula = Formula::quasi_polynomial(own.letters(), regularity, value, budget)?;
        if own == sizes { Ok(formula) } else { sizes.substitute(&formula, budget) }
    });
    Ok(Some(Offer { method: Method::Clusters, seconds, bytes: bytes.max(largest.bytes()), prove }))
}

/// Whether exchanging the rows and the columns of a square board leaves the question as it is.
fn transposes(query: &Query) -> bool {
    query.board.is_rectangular() && query.turns().iter().any(|symmetry| symmetry.transposes)
}

fn regularity(sizes: &Sizes, query: &Query) -> Option<Regularity> {
    if sizes.sides.iter().any(|side| side.at(1) == 0) {
        return Some(Regularity::CONSTANT);
    }
    let pieces = few_pieces(query).filter(|&pieces| pieces <= LARGEST)?;
    let (board, is_plane) = (&query.board, query.board.shape() == Shape::Plane);
    // Round a narrow twisted board a cluster may meet its own mirror image.
    if query.has_unusual_classes() || board.shape().is_twisted() && sizes.base() != Base::Square {
        return None;
    }
    let has_rides = board.is_rectangular() && board.outline().is_none();
    let (mut reach, mut period, mut has_diagonals) = (0, 1, false);
    for m in query.kinds().into_iter().flat_map(|piece| piece.moves()).filter(|_| pieces > 1) {
        let [down, right] = [m.down, m.right].map(|by| u64::from(by.unsigned_abs()));
        let longest = board.lattice().components(*m).into_iter().map(i32::unsigned_abs).max()?;
        match m.steps {
            Some(steps) => reach = reach.max(u64::from(longest) * u64::from(steps)),
            None if !has_rides => return None,
            None if down.min(right) == 0 || down == right && pieces == 2 && is_plane => {
                period = Some(period.lcm(&down.max(right))).filter(|&period| period <= LARGEST)?;
                has_diagonals |= down == right;
            }
            None => return None,
        }
    }
    // Square boards would have more symmetries than their neighbours.
    if query.distinct && sizes.letters() == 2 && transposes(query) {
        return None;
    }
    let leaps = match query.distinct {
        true => 2 * (pieces + 1),
        false => pieces.saturating_sub(is_plane.into()),
    };
    let leaps = leaps * (1 + u64::from(board.outline().is_some()));
    let mut start = leaps.checked_mul(reach).filter(|&start| start < u32::MAX.into())? + 1;
    if query.distinct || has_diagonals {
        // Past both offsets, the same side stays the longer.
        start = sizes.sides.iter().fold(start + 1, |start, side| start.max(side.offset + 1));
    }
    let is_doubled = sizes.letters() == 1 && sizes.sides.iter().all(|side| side.scale > 0);
    let growing = if board.form().is_cube() { board.form().dimensions() } else { 2 };
    let degree = pieces as usize * if is_doubled || has_diagonals { growing } else { 1 };
    Some(Regularity { start, period: period * (1 + u64::from(query.distinct)), degree })
}
