//! The count on every board of a family, by the cheapest method that proves it.

mod batch;
mod clusters;
mod refusal;
mod riders;
mod strip;

pub(crate) use batch::Batch;
use num_traits::ToPrimitive;

use super::question::question;
use super::{Formula, Sizes};
use crate::count::{Method, Pieces, Query};
use crate::query::Force;
use crate::{Budget, Error, ErrorKind, Result, Size};

/// A proof that is forecast to take more core-seconds is refused, unless the time limit is longer.
const PATIENCE: f64 = 600.0;
/// The seconds of planning the count of one board.
const PLANNING: f64 = 1e-4;

/// What a method would spend on a family.
struct Offer {
    method: Method,
    seconds: f64,
    bytes: f64,
    prove: Proving,
}

/// Takes the seconds that may be spent, since some methods learn their cost only on the way.
type Proving = Box<dyn FnOnce(f64, &Budget) -> Result<Formula>>;

/// `None` if the method does not apply, and a limit's error if it could but for some cause.
type Ask = fn(&Sizes, &Query, &Budget) -> Result<Option<Offer>>;

const METHODS: [Ask; 3] = [strip::offer, clusters::offer, riders::offer];

/// The number of placements that `query` means, on every board of these sizes. The query's own
/// board gives only its form.
///
/// Where no proof is in reach it fails with [`ErrorKind::Limit`], and says what is.
///
/// ```
/// use wazir::count::{Pieces, Query};
/// use wazir::{Board, Budget, Problem, family};
///
/// let queens = Query::new(Problem::new(Board::new(0, 0), "queen".parse()?));
/// let pairs = queens.with_pieces(Pieces::Exactly(2u32.into()));
/// let formula = family::count(&"n".parse()?, &pairs, &Budget::default())?;
/// assert_eq!(formula.to_string(), "n(n-1)(n-2)(3n-1)/6");
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn count(sizes: &Sizes, query: &Query, budget: &Budget) -> Result<Formula> {
    let query = question(sizes, query)?;
    let patience = budget.seconds_left().map_or(PATIENCE, |left| left.max(PATIENCE));
    match prove(sizes, &query, patience, budget) {
        Err(cause) if cause.kind() == ErrorKind::Limit && budget.check().is_ok() => {
            Err(refusal::of(&cause, sizes, &query, budget))
        }
        outcome => outcome.map(|(formula, _)| formula),
    }
}

pub(super) fn prove(
    sizes: &Sizes,
    query: &Query,
    patience: f64,
    budget: &Budget,
) -> Result<(Formula, Method)> {
    let (offers, mut cause) = offers(sizes, query, patience, budget)?;
    for Offer { method, prove, .. } in offers {
        match prove(patience, budget) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                cause = budget.check().map(|()| error)?
            }
            outcome => return outcome.map(|formula| (formula, method)),
        }
    }
    Err(cause)
}

/// The offers within the limits, the cheapest first, and why there are no more.
fn offers(
    sizes: &Sizes,
    query: &Query,
    patience: f64,
    budget: &Budget,
) -> Result<(Vec<Offer>, Error)> {
    let (mut offers, mut cause) = (Vec::new(), refusal::without_method(sizes, query));
    for ask in METHODS {
        match ask(sizes, query, budget) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                cause = budget.check().map(|()| error)?
            }
            offer => offers.extend(offer?),
        }
    }
    offers.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    offers.retain(|offer| {
        let verdict = refusal::admit(offer.seconds, offer.bytes, patience, budget);
        verdict.map_err(|error| cause = error).is_ok()
    });
    offers.reverse();
    Ok((offers, cause))
}

/// The number of pieces, if it is given and all that is asked is that no two conflict.
fn few_pieces(query: &Query) -> Option<u64> {
    match (&query.force, &query.pieces) {
        (Force::Army(army), _) => army.size().to_u64(),
        (_, Pieces::Exactly(pieces)) if query.plain_piece().is_some() => pieces.to_u64(),
        _ => None,
    }
}

/// The count on one board.
pub(super) fn single(query: &Query, size: Size, budget: &Budget) -> Result<num_bigint::BigInt> {
    Ok(query.resized(size).count(budget)?.values()[0].clone().into())
}
