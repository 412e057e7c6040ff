//! A dense count as units: its remainders modulo primes.

use num_bigint::BigUint;
use num_traits::One;

use super::cost::{Cost, Extent};
use super::digits::Digits;
use super::route::Wanted;
use super::rows::Stack;
use super::sweep::{Snapshot, Sweep};
use crate::job::{Journal, Round, lift};
use crate::query::Region;
use crate::sweep::{Counts, Keep};
use crate::{Budget, ErrorKind, Result};

/// The primes reach this many bits past the bound on the answer. A wrong remainder then lands
/// above the bound, and is caught, but for one time in 2 to this power.
const SPARE_BITS: u64 = 20;

/// Longer answers would run out of primes.
const LONGEST_ANSWER: u64 = 1 << 22;

/// The passes of a unit that takes fewer seconds are over before a thread would wake.
pub(super) const WORTH_THREADS: f64 = 2e-3;

#[derive(Clone)]
pub(super) struct Remainders {
    pub stack: Stack,
    pub wanted: Wanted,
    /// The user's modulus, if digits can be kept under it. It is then the one unit.
    modulus: Option<Digits>,
    /// The way to find all remainders at once, from the number itself.
    pub exact: Digits,
    /// The numbers wanted are at most 2 to this power.
    bits: u64,
    /// The cost of one unit, and that of the exact numbers.
    pub each: Cost,
    pub whole: Cost,
}

impl Remainders {
    /// The number of all placements is at most 2 to the power `total_bits`.
    pub fn new(stack: Stack, Region { model, task, .. }: &Region, total_bits: u64) -> Option<Self> {
        let wanted = match (task.ring.keep, task.only) {
            (Keep::Total, _) => Wanted::Total,
            (Keep::UpTo(_), Some(size)) => Wanted::Only(size),
            (Keep::UpTo(size), None) => Wanted::UpTo(size),
            (Keep::Most | Keep::Fewest, _) => return None,
        };
        let extent = Extent::new(&stack)?;
        // Remainders don't tell where a row of counts ends.
        let modulus = task.ring.modulus.as_ref().filter(|_| wanted != Wanted::UpTo(usize::MAX));
        let modulus = modulus.and_then(|modulus| Digits::modulo(extent.growth, modulus));
        let exact = Digits::exact(extent.growth)?;
        let unit = modulus.or_else(|| Digits::primes(extent.growth).next())?;
        let few = wanted.limit().filter(|&pieces| pieces <= 4096.min(model.len() / 2));
        let bits = few.map_or(total_bits, |pieces| {
            total_bits.min(num_integer::binomial(BigUint::from(model.len()), pieces.into()).bits())
        });
        let [each, whole] = [unit, exact].map(|d| extent.cost(&stack, wanted, d, total_bits));
        let has_primes = modulus.is_some() || bits < LONGEST_ANSWER;
        has_primes.then_some(Self { stack, wanted, modulus, exact, bits, each, whole })
    }

    /// The cheaper of the exact numbers, where they fit, and a run for each modulus.
    pub fn cost(&self, memory: u64) -> Cost {
        let primes = (self.bits + SPARE_BITS).div_ceil(self.exact.bits.into());
        let runs = if self.modulus.is_some() { 1 } else { primes as usize };
        let by_units = Cost { seconds: runs as f64 * self.each.seconds, ..self.each };
        if self.is_exact_better(runs, memory) { self.whole } else { by_units }
    }

    fn is_exact_better(&self, units: usize, memory: u64) -> bool {
        self.whole.bytes <= memory as f64 && self.whole.seconds < units as f64 * self.each.seconds
    }

    /// The round of a job of so many `seconds`. Counted `again`, it has other primes.
    pub fn into_round(self, again: bool, seconds: f64) -> Round<'static> {
        let mut all = Vec::from_iter(self.modulus);
        let mut product: BigUint = all.iter().map(modulus).product();
        let mut primes = Digits::primes(self.exact.growth).skip(again.into()).step_by(2);
        while self.modulus.is_none() && product.bits() <= self.bits + SPARE_BITS {
            let Some(prime) = primes.next() else { break };
            product *= modulus(&prime);
            all.push(prime);
        }
        let scheme = format!("dense-1/{}/{}", all.len(), modulus(&all[0]));
        let ceiling = self.modulus.is_none().then(|| BigUint::one() << self.bits);
        let (effort, modulus) =
            (all.len() as f64 * self.each.seconds / seconds, Some(product.clone()));
        let round = Round::new(scheme, all.len(), move |units, journal, budget| {
            let alone = (self.each.seconds < WORTH_THREADS).then(|| budget.clone().with_threads(1));
            let units = Vec::from_iter(units.iter().map(|&unit| (unit, all[unit])));
            self.run(&units, &product, !again, journal, alone.as_ref().unwrap_or(budget))
        });
        Round { modulus, ceiling, effort, ..round }
    }

    /// Counts some units, which come with their digits. `product` is that of all moduli.
    fn run(
        &self,
        units: &[(usize, Digits)],
        product: &BigUint,
        may_be_exact: bool,
        journal: &dyn Journal,
        budget: &Budget,
    ) -> Result<()> {
        let Some(&(first, first_digits)) = units.first() else { return Ok(()) };
        let finish = |&(unit, digits): &(usize, Digits), numbers: &[BigUint]| {
            let (own, size) =
                (modulus(&digits), if let Wanted::Only(size) = self.wanted { size } else { 0 });
            let lift = lift(&own, product)?;
            let terms = numbers.iter().map(|number| number % &own * &lift).collect();
            journal.finish(unit, Counts { size: size.into(), terms })
        };
        // Half a pass can't be saved, so where there is a checkpoint a stop waits for its end.
        let whole = if journal.keeps_state() { budget.without_deadline() } else { budget.clone() };
        let pause = |unit: usize| {
            move |snapshot: &Snapshot| {
                let going = budget.check();
                journal.offer_state(unit, going.is_err(), &mut |out| snapshot.write(out)).and(going)
            }
        };

        let mut sweep = Sweep::new(&self.stack, self.wanted);
        let saved = journal.saved_state(first);
        let saved =
            saved.map(|mut state| sweep.resume(&mut state, &[self.exact, first_digits], budget));
        if let Some(None) = saved {
            journal.reject_state();
        }
        let mut saved = saved.flatten();
        let exact = match &saved {
            Some(_) => saved.take_if(|snapshot| snapshot.digits.modulus.is_none()),
            None => (may_be_exact && self.is_exact_better(units.len(), budget.memory()))
                .then(|| sweep.start(self.exact)),
        };
        if let Some(snapshot) = exact {
            match sweep.finish(snapshot, &pause(first), &whole) {
                Ok(numbers) => return units.iter().try_for_each(|unit| finish(unit, &numbers)),
                // The numbers were longer than expected, and the primes need less memory.
                Err(error) if error.kind() == ErrorKind::Limit => budget.check()?,
                Err(error) => return Err(error),
            }
            sweep = Sweep::new(&self.stack, self.wanted);
        }
        for (index, unit) in units.iter().enumerate() {
            let snapshot = saved.take().unwrap_or_else(|| sweep.start(unit.1));
            finish(
                unit,
                &sweep.finish(snapshot, &pause(unit.0), &whole.nth_stage(index, units.len()))?,
            )?;
        }
        Ok(())
    }
}

fn modulus(digits: &Digits) -> BigUint {
    digits.modulus.unwrap_or(1).into()
}
