//! The simplest way to write a quasi-polynomial: with floors and factors, or else case by case.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::condition::Condition;
use super::expression::{Expression, Rounding};
use super::language::Language;
use crate::algebra::{Letter, Polynomial, Quasi};

/// A condition, and the value under it.
pub(super) type Case = (Condition, Option<Expression>);

/// Cases that exclude each other and leave nothing out. The last has the longest condition.
pub(super) fn cases(quasi: &Quasi) -> Vec<Case> {
    if let Some(expression) = in_one(quasi) {
        return vec![(Condition::ALWAYS, Some(expression))];
    }
    let condition_length = |(condition, _): &Case| condition.written(Language::Python).len();
    let [apart, joined] = [false, true].map(|rounds| {
        let mut cases = grouped(quasi, rounds);
        cases.sort_by_cached_key(condition_length);
        cases
    });
    // A floor must save more than a few letters to be worth reading.
    let length = |cases: &[Case]| -> usize {
        let values = cases.iter().filter_map(|(_, value)| value.as_ref()).map(length);
        values.chain(cases.iter().rev().skip(1).map(condition_length)).sum()
    };
    if 4 * length(&joined) < 3 * length(&apart) { joined } else { apart }
}

fn length(expression: &Expression) -> usize {
    expression.written(Language::Text).len()
}

/// One case for each polynomial; or if it `rounds`, for each set that one floor can stand for.
fn grouped(quasi: &Quasi, rounds: bool) -> Vec<Case> {
    let mut classes: BTreeMap<_, Vec<[u64; 2]>> = BTreeMap::new();
    for (residues, class) in quasi.classes() {
        classes.entry(class.map(|class| (split(class), class))).or_default().push(residues);
    }
    let mut groups: Vec<(Vec<&Polynomial>, Vec<[u64; 2]>)> = Vec::new();
    for (class, residues) in classes {
        let class = class.map(|(_, class)| class);
        match (groups.last_mut(), class) {
            (Some((members, all)), Some(class))
                if rounds
                    && members.first().is_some_and(|first| rounded(&[first, class]).is_some()) =>
            {
                members.push(class);
                all.extend(residues);
            }
            _ => groups.push((Vec::from_iter(class), residues)),
        }
    }
    groups.sort_by_key(|(_, residues)| residues.iter().min().copied());
    let case = |(members, residues): (Vec<&Polynomial>, Vec<_>)| {
        let value = if let [one] = members[..] { Some(polynomial(one)) } else { rounded(&members) };
        (Condition::among(&residues, quasi.periods()), value)
    };
    groups.into_iter().map(case).collect()
}

/// One expression for all classes, if there is one.
fn in_one(quasi: &Quasi) -> Option<Expression> {
    let classes: Vec<&Polynomial> =
        quasi.classes().map(|(_, class)| class).collect::<Option<_>>()?;
    if let [one] = classes[..] {
        return Some(polynomial(one));
    }
    let multiple = (1..=8).find_map(|times| {
        let part = Quasi::new(quasi.periods(), |at| Some(quasi.class(at)?.scaled(1, times)));
        let floor = rounded(&Vec::from_iter(part.classes().filter_map(|(_, class)| class)))?;
        is_whole(&part).then(|| Expression::number(times.into()).times(floor))
    });
    multiple.into_iter().chain(with_factor(quasi)).min_by_key(length)
}

fn is_whole(quasi: &Quasi) -> bool {
    let [rows, cols] = quasi.periods().map(|period| period * (quasi.degree() as u64 + 1));
    (0..rows).all(|m| (0..cols).all(|n| quasi.at(&[m.into(), n.into()]).is_some()))
}

/// As floor((letter + shift) / divisor), times an expression for the rest.
fn with_factor(quasi: &Quasi) -> Option<Expression> {
    let factors = Letter::BOTH.into_iter().flat_map(|letter| {
        let period = quasi.periods()[letter as usize] as i64;
        let divisors = (1..=period).filter(move |divisor| period % divisor == 0);
        divisors.flat_map(move |divisor| {
            (-divisor - 1..2 * divisor + 2).map(move |shift| (letter, divisor, shift))
        })
    });
    let mut quotients = factors.filter_map(|(letter, divisor, shift)| {
        let quotient = |(residues, class): ([u64; 2], Option<&Polynomial>)| {
            let lost = (residues[letter as usize] as i64 + shift).rem_euclid(divisor);
            Some(class?.divided(letter, 1, shift - lost)?.scaled(divisor as u64, 1))
        };
        let mut rest = quasi.classes().map(quotient).collect::<Option<Vec<_>>>()?.into_iter();
        let factor = match shift {
            1.. if shift == divisor - 1 => {
                linear(letter, 1, 0).over(divisor.into(), Rounding::Ceiling)
            }
            _ => linear(letter, 1, shift).over(divisor.into(), Rounding::Floor),
        };
        Some((factor, Quasi::new(quasi.periods(), |_| rest.next())))
    });
    let (factor, rest) = quotients.next()?;
    Some(factor.times(in_one(&rest)?))
}

/// The part N/D that varies, and the s for which a polynomial with whole values is (N + s)/D.
fn split(class: &Polynomial) -> (Polynomial, BigInt) {
    let varying = class.terms().filter(|(powers, _)| *powers != [0, 0]);
    let varying = Polynomial::new(varying, class.denominator().clone());
    let shift = class.constant() * varying.denominator() / class.denominator();
    (varying, shift)
}

/// One floor or ceiling for polynomials with whole values, if they differ by less than 1.
fn rounded(classes: &[&Polynomial]) -> Option<Expression> {
    let (varying, first) = split(classes.first()?);
    let (mut least, mut most) = (first.clone(), first);
    let divisor = varying.denominator();
    for class in classes {
        let (own, shift) = split(class);
        (least, most) = (least.min(shift.clone()), most.max(shift));
        if own != varying || &most - &least >= *divisor {
            return None;
        }
    }
    let slack: BigInt = divisor - 1;
    let floor = (BigInt::zero().clamp(most.clone(), &least + &slack), Rounding::Floor);
    let ceiling = (BigInt::zero().clamp(most - slack, least), Rounding::Ceiling);
    let (shift, rounding) = if ceiling.0.is_zero() && !floor.0.is_zero() { ceiling } else { floor };
    let dividend = Polynomial::new(varying.terms().chain([([0, 0], shift)]), BigInt::one());
    Some(polynomial(&dividend).over(divisor.clone(), rounding))
}

fn linear(letter: Letter, scale: i64, shift: i64) -> Expression {
    let term = Expression::monomial(scale.into(), [(letter.name(), 1)]);
    Expression::sum([term, Expression::number(shift.into())])
}

/// Multiplied out, or with its small linear factors apart, whichever is shorter.
fn polynomial(whole: &Polynomial) -> Expression {
    let expanded = |terms: &mut dyn Iterator<Item = ([u32; 2], BigInt)>| {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by_key(|&([i, j], _)| std::cmp::Reverse((i + j, i)));
        Expression::sum(
            terms.into_iter().map(|([i, j], c)| Expression::monomial(c, [("m", i), ("n", j)])),
        )
    };
    let (mut rest, mut factors) = (whole.clone(), Expression::number(BigInt::one()));
    for letter in Letter::BOTH {
        let shifts = (0..=24).flat_map(|shift| [-shift, shift]);
        let candidates = (1..=6).flat_map(|scale| shifts.clone().map(move |shift| (scale, shift)));
        for (scale, shift) in candidates.filter(|(scale, shift): &(i64, i64)| scale.gcd(shift) == 1)
        {
            while rest.degree(letter) > 0
                && let Some(quotient) = rest.divided(letter, scale, shift)
            {
                (rest, factors) = (quotient, factors.times(linear(letter, scale, shift)));
            }
        }
    }
    let content =
        rest.terms().fold(BigInt::zero(), |common, (_, c)| common.gcd(&c)).max(BigInt::one());
    let is_negative = rest.terms().next_back().is_some_and(|(_, c)| c.is_negative());
    let content = if is_negative { -content } else { content };
    let primitive = expanded(&mut rest.terms().map(|(powers, c)| (powers, c / &content)));
    let factored = Expression::number(content).times(factors).times(primitive);
    let is_linear = whole.terms().all(|([i, j], _)| i + j <= 1);
    let forms = [(!is_linear).then_some(factored), Some(expanded(&mut whole.terms()))];
    let forms = forms
        .into_iter()
        .flatten()
        .map(|form| form.over(whole.denominator().clone(), Rounding::Exact));
    forms.min_by_key(length).unwrap_or_else(|| Expression::number(BigInt::ZERO))
}
