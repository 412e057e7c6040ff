//! Counting by the frontier sweep: its order, its price, and its second opinion.

mod units;

use std::sync::Arc;

use num_bigint::BigUint;

use super::plan::{Job, Setting};
use super::query::Task;
use super::{Method, search};
use crate::sweep::{Counts, Forecast, Keep, Model, Ring, WIDEST, tally, width_in};
use crate::{Budget, Error, Result};

/// The primes just below 2^62, as their distances from it.
const PRIMES: [u64; 10] = [57, 87, 117, 143, 153, 167, 171, 195, 203, 273];

/// A sweep that is ready to run.
struct Sweep {
    model: Model,
    setting: Setting,
    ring: Ring,
    /// The size of every placement, where the model fixes it and the ring keeps only the total.
    pieces: Option<usize>,
    /// The words in a state.
    key: usize,
}

impl Sweep {
    fn backwards(&self, budget: &Budget) -> Result<Model> {
        self.model.reordered(&Vec::from_iter((0..self.model.len() as u32).rev()), budget)
    }
}

/// The model in the best order that is worth looking for, and its forecast.
pub(super) fn arrange(
    model: &Model,
    setting: &Setting,
    pieces: usize,
    budget: &Budget,
) -> Result<(Model, Forecast)> {
    let embedding = setting.frame.folded(setting.fold);
    let cost = |forecast: &Forecast| (forecast.width > WIDEST, forecast.total);
    let mut best = (model.clone(), Forecast::new(model, pieces, 1 << 9, budget)?);
    // An unfolded model of one kind is in the first order already.
    let is_by_rows = model.quotas.is_empty() && model.vertices.iter().all(|v| v.weight == 1);
    for order in model.orders(&embedding, budget).skip(is_by_rows.into()) {
        if best.1.total < 100.0 * model.len() as f64 && best.1.width <= 64 {
            break;
        }
        let order = order?;
        let (width, known) = (width_in(model, &order), best.1.width);
        if width <= WIDEST.min(known + known / 2 + 2) {
            let ordered = model.reordered(&order, budget)?;
            let forecast = Forecast::new(&ordered, pieces, 1 << 9, budget)?;
            // Forecasts are rough, and the earlier orders are the steadier.
            if cost(&Forecast { total: 1.2 * forecast.total, ..forecast }) < cost(&best.1) {
                best = (ordered, forecast);
            }
        }
    }
    if best.1.total > 1e7 && best.1.width <= WIDEST {
        let cap = (best.1.total / 1e4).min(3e4);
        best.1 = Forecast::new(&best.0, pieces, cap as usize, budget)?;
    }
    Ok(best)
}

/// About the words in the value of one state, at the end of the sweep.
pub(super) fn words(model: &Model, ring: &Ring) -> f64 {
    let vertices = model.len() as f64;
    let degree = model.edges.total() as f64 / vertices.max(1.0);
    let on_lines: usize = model.lines.iter().map(|line| line.len().pow(2)).sum();
    let degree = degree + on_lines as f64 / vertices.max(1.0);
    // The share of the vertices that a random placement takes, as in a regular tree.
    let density = (libm::log(degree + 2.0) / (degree + 1.0)).min(1.0);
    let pieces = (1.5 * density * model.weight() as f64).min(model.weight() as f64);
    let pieces = pieces.min(ring.limit() as f64);
    let bits = (vertices * (1.7 * density).min(1.0)).min(pieces * libm::log2(vertices + 1.0));
    let has_word_modulus = ring.modulus.as_ref().is_some_and(|modulus| modulus.bits() < 64);
    let limbs = |bits: f64| if has_word_modulus { 1.0 } else { ((bits + 32.0) / 64.0).ceil() };
    match ring.keep {
        Keep::Total => limbs(bits),
        Keep::UpTo(_) => (pieces + 1.0) * limbs(bits),
        Keep::Most | Keep::Fewest => 1.0 + limbs(bits / 2.0),
    }
}

pub(super) fn offer(model: &Model, setting: &Setting, task: &Task, budget: &Budget) -> Result<Job> {
    let has_lines = model.lines.len() > 0 && model.weight() == model.len();
    let Some(pieces) = task.only.filter(|_| has_lines && model.len() < 1 << 12) else {
        return priced(model, setting, &task.ring, None, budget);
    };
    let cliques = search::cliques(model, setting, budget)?;
    if cliques.len() != pieces {
        return priced(model, setting, &task.ring, None, budget);
    }
    // Each clique must hold a piece, as each row must for n rooks. That prunes, and fixes the size.
    let targets = model.targets.iter().chain(cliques.iter()).map(|list| list.iter().copied());
    let tight = model.clone().with_targets(targets.collect());
    let tight = tight.reordered(&Vec::from_iter(0..model.len() as u32), budget)?;
    priced(&tight, setting, &task.ring, Some(pieces), budget)
}

/// The seconds to take one state through one step, given the words of its key and its value.
fn state_seconds(key: usize, value: f64) -> f64 {
    1e-9 * (4.0 + 4.0 * key as f64 + 1.5 * value)
}

fn priced(
    model: &Model,
    setting: &Setting,
    wanted: &Ring,
    pieces: Option<usize>,
    budget: &Budget,
) -> Result<Job> {
    let ring = Ring { keep: pieces.map_or(wanted.keep, |_| Keep::Total), ..wanted.clone() };
    let (model, forecast) = arrange(model, setting, ring.limit(), budget)?;
    let (key, value) = (forecast.width.div_ceil(64).next_power_of_two(), words(&model, &ring));
    let seconds = forecast.total * state_seconds(key, value) + 3e-7 * model.len() as f64;
    let bytes = 2.0 * 8.0 * forecast.peak * (key as f64 + value) + 4.0 * model.bytes() as f64;
    let bytes = if forecast.width > WIDEST { f64::INFINITY } else { bytes };
    let sweep = Arc::new(Sweep { model, setting: setting.clone(), ring, pieces, key });
    let (own, wanted) = (Arc::clone(&sweep), wanted.clone());
    let job = Job::new(Method::Sweep, seconds, bytes, move |attempt| {
        let budget = attempt.budget;
        let counts = match attempt.again {
            false => tally(&own.model, &own.ring, budget)?,
            true => with_other_arithmetic(&own.backwards(budget)?, &own.ring, budget)?,
        };
        Ok(pieces.into_iter().fold(counts, |all, pieces| wanted.single(pieces, all.term(0))))
    });
    Ok(job.with_cut(move |cutting| units::cut(&sweep, cutting)))
}

/// Counts that were exact are found modulo primes, until one more changes nothing. Longer ones
/// than the primes reach, and those under a modulus, are summed as before and checked by a prime.
fn with_other_arithmetic(model: &Model, ring: &Ring, budget: &Budget) -> Result<Counts> {
    let modulo = |modulus: &BigUint| Ring { keep: ring.keep, modulus: Some(modulus.clone()) };
    let primes = PRIMES.map(|below| BigUint::from((1u64 << 62) - below));
    let is_word = ring.modulus.as_ref().is_some_and(|modulus| modulus.bits() < 64);
    if is_word || model.len() >= 61 * (PRIMES.len() - 1) {
        // Under a modulus, one sweep modulo a multiple of it does the work in other numbers.
        let spare = ring.modulus.as_ref().filter(|m| m.bits() < 61).map(|m| m * 3u32);
        let counts = tally(model, &Ring { keep: ring.keep, modulus: spare.clone() }, budget)?;
        if spare.is_none() {
            let check = modulo(&primes[0]);
            if tally(model, &check, budget)? != reduced(counts.clone(), &check) {
                return Err(Error::fault("a sweep disagrees with its remainder"));
            }
        }
        return Ok(reduced(counts, ring));
    }
    let mut counts = tally(model, &modulo(&primes[0]), budget)?;
    let mut product = primes[0].clone();
    for prime in &primes[1..] {
        let residues = tally(model, &modulo(prime), budget)?;
        let inverse =
            product.modinv(prime).ok_or_else(|| Error::fault("two moduli share a factor"))?;
        let before = counts.clone();
        for (term, residue) in counts.terms.iter_mut().zip(residues.terms) {
            *term += (residue + prime - &*term % prime) * &inverse % prime * &product;
        }
        if counts == before {
            break;
        }
        product *= prime;
    }
    Ok(reduced(counts, ring))
}

fn reduced(counts: Counts, ring: &Ring) -> Counts {
    Counts { terms: counts.terms.into_iter().map(|term| ring.reduce(term)).collect(), ..counts }
}
