//! A sweep in units: its slices where it has some, each exact or by several moduli.
//!
//! A sweep in single words is somewhat quicker and smaller than one in long numbers, so moduli pay
//! where there is about a part for each. Their product passes a proved bound on the count by a
//! whole modulus, and a wrong remainder then gives a sum above that bound.

use std::borrow::Cow;
use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::cost::{state_seconds, words};
use crate::count::methods::cliques::cliques;
use crate::job::{Cut, Cutting, Journal, Round, Work, lift};
use crate::model::{Embedding, Model};
use crate::sweep::{Counts, Keep, Ring, Saving, Slice, lasting_slots, tally_unit};
use crate::{Budget, Result};

/// A second count that would need more moduli is exact, and checked by one.
const MOST_FOR_CHECKING: usize = 10;
/// Larger models are not sliced, and are bounded without a cover by cliques.
const MOST_COVERED: usize = 1 << 12;
/// With fewer lasting slots, slices would be too uneven.
const FEWEST_LASTING: u32 = 6;
const MOST_SLICES: u64 = 1 << 16;

/// A sweep that is ready to run.
pub(super) struct Sweep {
    pub model: Model,
    pub embedding: Arc<dyn Embedding + Send>,
    pub ring: Ring,
    /// The size of every placement, where the model fixes it and the ring keeps only the total.
    pub pieces: usize,
    /// The words in a state.
    pub key: usize,
}

/// The moduli of a sweep's units.
struct Moduli {
    /// Pairwise coprime, with a ceiling; or one alone, of a sweep that needs no recombining.
    each: Vec<Option<BigUint>>,
    ceiling: Option<BigUint>,
    /// As in a [`Round`].
    effort: f64,
    room: f64,
}

impl Work for Sweep {
    /// There is a unit for each modulus and slice. A second count sweeps backwards.
    fn cut(&self, &Cutting { again, parts, budget, .. }: &Cutting) -> Result<Cut<'_>> {
        let backwards = Vec::from_iter((0..self.model.len() as u32).rev().filter(|_| again));
        let reversed = again.then(|| self.model.reordered(&backwards, budget)).transpose()?;
        let model = reversed.map_or(Cow::Borrowed(&self.model), Cow::Owned);
        let lasting = (parts > 1 && model.len() <= MOST_COVERED).then(|| lasting_slots(&model));
        let lasting = lasting.flatten().filter(|&(slots, _)| slots >= FEWEST_LASTING);
        let slices =
            lasting.map_or(1, |(slots, _)| parts.min(MOST_SLICES).min(1 << (slots / 2).min(32)));
        let Moduli { each, ceiling, effort, room } = self.moduli(parts / slices, again, budget)?;
        let product = ceiling.as_ref().map(|_| each.iter().flatten().product::<BigUint>());

        let mut scheme = String::from("sweep 1");
        scheme.extend(again.then_some(", backwards"));
        scheme.extend(product.as_ref().map(|_| ", by moduli"));
        scheme.extend(lasting.map(|(_, digest)| format!(", by slices, {digest:016x}")));
        let (slices, modulus) = (slices as usize, product.clone());
        let round = Round::new(scheme, each.len() * slices, move |units, journal, budget| {
            for (done, &unit) in units.iter().enumerate() {
                let ring = Ring { keep: self.ring.keep, modulus: each[unit / slices].clone() };
                let slice = lasting.map(|_| Slice { index: unit % slices, slices });
                let stage = budget.nth_stage(done, units.len());
                let Counts { size, mut terms } =
                    count(&model, &ring, slice, unit, journal, &stage)?;
                if let (Some(own), Some(product)) = (&ring.modulus, &product) {
                    let lift = lift(own, product)?;
                    terms.iter_mut().for_each(|term| *term *= &lift);
                }
                journal.finish(unit, Counts { size: size + self.pieces, terms })?;
            }
            Ok(())
        });
        // Slices are uneven.
        let room = room * (2.0 / slices as f64).min(1.0);
        Ok(Cut::Round(Round { modulus, ceiling, effort, room, ..round }))
    }
}

fn count(
    model: &Model,
    ring: &Ring,
    slice: Option<Slice>,
    unit: usize,
    journal: &dyn Journal,
    budget: &Budget,
) -> Result<Counts> {
    let saving = Saving {
        saved: journal.saved_state(unit),
        reject: &|| journal.reject_state(),
        offer: &|stopping, write| journal.offer_state(unit, stopping, write),
    };
    tally_unit(model, ring, slice, journal.keeps_state().then_some(saving), budget)
}

/// Odd numbers between 2^61 and 2^62 with no common factors. A second count has others.
fn coprime_words(wanted: usize, again: bool) -> Vec<Option<BigUint>> {
    let (mut found, mut next) = (Vec::<u64>::new(), if again { 3 << 60 } else { 1 << 62 } - 1);
    while found.len() < wanted {
        if found.iter().all(|known| known.gcd(&next) == 1) {
            found.push(next);
        }
        next -= 2;
    }
    found.into_iter().map(|modulus| Some(modulus.into())).collect()
}

impl Sweep {
    /// No count is above this: a placement takes one vertex or none from each clique.
    fn bound(&self, budget: &Budget) -> Result<BigUint> {
        let vertices = self.model.len();
        let by_cliques = if vertices > MOST_COVERED {
            BigUint::one() << vertices
        } else {
            let cliques = cliques(&self.model, &*self.embedding, budget)?;
            cliques.iter().map(|clique| BigUint::from(clique.len() + 1)).product()
        };
        let Keep::UpTo(pieces @ ..MOST_COVERED) = self.ring.keep else { return Ok(by_cliques) };
        let (mut sets, mut all) = (BigUint::one(), BigUint::one());
        for taken in 0..pieces.min(vertices) {
            sets = sets * (vertices - taken) / (taken + 1);
            all += &sets;
        }
        Ok(all.min(by_cliques))
    }

    /// Takes several moduli where they are quicker for each of `parts`, or serve a second count.
    fn moduli(&self, parts: u64, again: bool, budget: &Budget) -> Result<Moduli> {
        let one = |modulus| Moduli { each: vec![modulus], ceiling: None, effort: 1.0, room: 1.0 };
        if let Some(word) = self.ring.modulus.as_ref().filter(|modulus| modulus.bits() < 64) {
            // One sweep modulo a multiple of it does the work in other numbers.
            return Ok(one(Some(word * if again && word.bits() < 61 { 3u32 } else { 1 })));
        } else if parts <= 1 && !again {
            return Ok(one(None));
        }
        let bits = self.bound(budget)?.bits();
        let (ceiling, needed) = (Some(BigUint::one() << bits), bits.div_ceil(61) as usize + 1);
        let [short, long] = [Some(BigUint::one()), None]
            .map(|modulus| words(&self.model, &Ring { modulus, ..self.ring.clone() }));
        let time = state_seconds(self.key, short) / state_seconds(self.key, long);
        let is_quicker = (needed as u64).div_ceil(parts) as f64 * time < 0.9;
        Ok(if is_quicker || again && needed <= MOST_FOR_CHECKING {
            let room = (self.key as f64 + short) / (self.key as f64 + long);
            Moduli {
                each: coprime_words(needed, again),
                ceiling,
                effort: needed as f64 * time,
                room,
            }
        } else if again {
            let each = [vec![Some(BigUint::one() << (bits + 64))], coprime_words(1, true)].concat();
            Moduli { each, ceiling, effort: 1.0 + time, room: 1.0 }
        } else {
            one(None)
        })
    }
}
