//! A sequence is a quasi-polynomial exactly when the poles of its generating function are roots of
//! unity. This goes both ways between the two forms.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Rational, Regularity};

/// With a longer period, the recurrence is the simpler form.
const LONGEST_PERIOD: usize = 2520;

fn times_binomial(polynomial: &mut Vec<BigInt>, power: usize) {
    polynomial.resize(polynomial.len() + power, BigInt::zero());
    for index in (power..polynomial.len()).rev() {
        let earlier = polynomial[index - power].clone();
        polynomial[index] -= earlier;
    }
}

/// The quotient by the cyclotomic polynomial of `order`, if nothing remains.
///
/// That polynomial is the product of (1 − x^(order/d))^μ(d) over the divisors d.
fn over_cyclotomic(polynomial: &[BigInt], order: usize) -> Option<Vec<BigInt>> {
    let (mut above, mut below, mut rest) = (vec![order], Vec::new(), order);
    for prime in 2..=order {
        if rest.is_multiple_of(prime) {
            let less = |powers: &[usize]| Vec::from_iter(powers.iter().map(|power| power / prime));
            let (more_below, more_above) = (less(&above), less(&below));
            above.extend(more_above);
            below.extend(more_below);
            while rest.is_multiple_of(prime) {
                rest /= prime;
            }
        }
    }
    let degree = above.iter().sum::<usize>() - below.iter().sum::<usize>();
    let mut quotient = (degree < polynomial.len()).then(|| polynomial.to_vec())?;
    below.into_iter().for_each(|power| times_binomial(&mut quotient, power));
    for power in above {
        for index in power..quotient.len() {
            let earlier = quotient[index - power].clone();
            quotient[index] += earlier;
        }
        let length = quotient.len().checked_sub(power)?;
        if !quotient.drain(length..).all(|c| c.is_zero()) {
            return None;
        }
    }
    Some(quotient)
}

impl Rational {
    /// How the terms are a quasi-polynomial, if they are one of a modest period.
    pub fn regularity(&self) -> Option<Regularity> {
        let mut rest = self.denominator().to_vec();
        if rest.iter().zip(rest.iter().rev()).any(|(a, b)| a.abs() != b.abs()) {
            return None;
        }
        let (mut period, mut degree) = (1, 0);
        for order in 1..=LONGEST_PERIOD {
            let mut times = 0;
            while let Some(quotient) = over_cyclotomic(&rest, order) {
                (rest, period, degree) = (quotient, order.lcm(&period), degree.max(times));
                times += 1;
            }
            if period > LONGEST_PERIOD {
                break;
            }
            if rest.len() == 1 {
                let start = (self.numerator().len() + 1).saturating_sub(self.denominator().len());
                return Some(Regularity { start: start as u64, period: period as u64, degree });
            }
        }
        None
    }

    /// The generating function, in lowest terms, of a sequence that is so regular.
    pub fn of_quasi_polynomial(regularity: Regularity, term: impl FnMut(u64) -> BigInt) -> Self {
        let (period, times) = (regularity.period as usize, regularity.degree + 1);
        let length = regularity.start as usize + period * times;
        let (mut numerator, mut denominator) =
            ((0..length as u64).map(term).collect(), vec![BigInt::one()]);
        for _ in 0..times {
            times_binomial(&mut numerator, period);
            times_binomial(&mut denominator, period);
        }
        numerator.truncate(length);
        if numerator.iter().all(Zero::is_zero) {
            return Self::finite(numerator);
        }
        for order in (1..=period).filter(|&order| period.is_multiple_of(order)) {
            while let Some(both) =
                over_cyclotomic(&numerator, order).zip(over_cyclotomic(&denominator, order))
            {
                (numerator, denominator) = both;
            }
        }
        Self::new(numerator, denominator)
    }
}
