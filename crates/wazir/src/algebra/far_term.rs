//! One far term of a recurrence, by halving its index (Bostan and Mori, 2021).
//!
//! Multiplying P(x)/Q(x) by Q(−x) above and below leaves a denominator in x², so the even or the
//! odd half of the numerator gives the even or the odd terms.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::product::{longest, product};
use super::{Rational, Regularity};
use crate::{Budget, Progress, Result};

impl Rational {
    /// a(`index`), or its remainder by `modulus`.
    pub fn term(
        &self,
        index: &BigUint,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<BigInt> {
        self.pausing_term(index, modulus, |_, _| Ok(()), budget)
    }

    /// The same, but between the halvings `pause` is shown an index and a quotient with that term.
    pub fn pausing_term(
        &self,
        index: &BigUint,
        modulus: Option<&BigUint>,
        pause: impl Fn(&BigUint, &[Vec<BigInt>; 2]) -> Result<()>,
        budget: &Budget,
    ) -> Result<BigInt> {
        let modulus = modulus.map(|modulus| BigInt::from(modulus.clone()));
        if let Some(regularity) = self.regularity() {
            return self.regular_term(regularity, index, modulus.as_ref(), budget);
        }
        let reduced = |all: Vec<BigInt>| match &modulus {
            Some(modulus) => all.iter().map(|c| c.mod_floor(modulus)).collect(),
            None => all,
        };
        let mut quotient = [self.numerator(), self.denominator()].map(|all| reduced(all.to_vec()));
        let mut rest = index.clone();
        while !rest.is_zero() {
            budget.report(Progress::Share(1.0 - rest.bits() as f64 / index.bits() as f64));
            let ([numerator, denominator], left) =
                (&quotient, rest.to_usize().unwrap_or(usize::MAX));
            if modulus.is_none() {
                // Past the size of a binomial coefficient, a coefficient shows a root's growth.
                let order = denominator.len() as u64;
                let growth = longest(denominator).saturating_sub(order) / order;
                budget
                    .require((left as u64).saturating_mul(growth), || "the exact answer".into())?;
            }
            let signs = [1, -1].into_iter().cycle();
            let mirrored: Vec<BigInt> = denominator.iter().zip(signs).map(|(c, s)| c * s).collect();
            // Coefficients past what is left of the index can't matter.
            let half = |of: &[BigInt], first: usize| {
                let end = left.saturating_add(1).min(of.len() + mirrored.len() - 1);
                product(of, &mirrored, (first..end).step_by(2), budget).map(reduced)
            };
            let halves = half(numerator, rest.is_odd().into())
                .and_then(|above| Ok([above, half(denominator, 0)?]));
            let halved = halves.map(|halves| (quotient, rest) = (halves, &rest >> 1));
            pause(&rest, &quotient).and(halved)?;
        }
        let [numerator, _] = quotient;
        Ok(numerator.into_iter().next().unwrap_or_default())
    }

    /// By Newton's differences of the first terms in the class of `index`.
    fn regular_term(
        &self,
        Regularity { start, period, degree }: Regularity,
        index: &BigUint,
        modulus: Option<&BigInt>,
        budget: &Budget,
    ) -> Result<BigInt> {
        let start = index.to_u64().map_or(start, |index| index.min(start));
        let (mut steps, residue) = BigInt::from(index - start).div_rem(&period.into());
        if let Some(modulus) = modulus {
            // No binomial coefficient up to the degree has a longer period.
            steps %= (1..=degree).fold(modulus.clone(), |product, i| product * i);
        }
        budget.require((steps.bits() / 2).saturating_mul(degree as u64), || {
            "the exact answer".into()
        })?;
        let terms = self.terms().map(|term| budget.check().map(|()| term));
        let class =
            terms.skip(start as usize + residue.to_usize().unwrap_or(0)).step_by(period as usize);
        let mut differences = class.take(degree + 1).collect::<Result<Vec<_>>>()?;
        let (mut sum, mut binomial) = (BigInt::zero(), BigInt::from(1));
        for order in 0..=degree {
            budget.check()?;
            sum += &binomial * &differences[0];
            binomial = binomial * (&steps - order) / (order + 1);
            differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        }
        Ok(modulus.iter().fold(sum, |sum, modulus| sum.mod_floor(modulus)))
    }
}
