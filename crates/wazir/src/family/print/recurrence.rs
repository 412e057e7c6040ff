//! A linear recurrence and its generating function, for people and as programs.

use num_bigint::BigInt;

use super::expression::Expression;
use super::language::{Language, listed};
use crate::algebra::Rational;

/// The c₁, c₂, … of a(n) = c₁·a(n−1) + c₂·a(n−2) + …
pub(super) fn signature(series: &Rational) -> impl Iterator<Item = BigInt> {
    series.denominator()[1..].iter().map(|c| -c)
}

/// The right side of the recurrence.
pub(super) fn rule(series: &Rational, language: Language) -> String {
    let term =
        |(c, back): (BigInt, usize)| Expression::monomial(c, [(&*format!("a(n-{back})"), 1)]);
    Expression::sum(signature(series).zip(1..).map(term)).written(language)
}

/// The terms that the recurrence does not give.
pub(super) fn first_terms(series: &Rational) -> String {
    let indices = match series.length() {
        length @ ..=3 => listed((0..length).map(|n| format!("a({n})"))),
        length => format!("a(0), ..., a({})", length - 1),
    };
    format!("{indices} = {}", listed(series.terms().take(series.length())))
}

pub(super) fn generating_function(series: &Rational, language: Language) -> String {
    let [above, below] = [series.numerator(), series.denominator()].map(|coefficients| {
        let term = |(c, power): (&BigInt, u32)| Expression::monomial(c.clone(), [("x", power)]);
        Expression::sum(coefficients.iter().zip(0..).map(term))
    });
    match language {
        _ if series.denominator().len() == 1 => above.written(language),
        Language::Latex => {
            format!("\\frac{{{}}}{{{}}}", above.written(language), below.written(language))
        }
        _ => format!("{}/{}", above.factor(language), below.factor(language)),
    }
}

pub(super) fn python(series: &Rational) -> String {
    let (numerator, denominator) = (listed(series.numerator()), listed(series.denominator()));
    format!(
        "\
NUMERATOR = [{numerator}]
DENOMINATOR = [{denominator}]


def a(n: int) -> int:
    \"\"\"The coefficient of x**n in the quotient, by halving n (Bostan and Mori).\"\"\"
    p, q = NUMERATOR, DENOMINATOR
    while n:
        mirror = [-c if i % 2 else c for i, c in enumerate(q)]
        p, q = half_product(p, mirror, n % 2, n), half_product(q, mirror, 0, n)
        n //= 2
    return p[0] if p else 0


def half_product(p: list[int], q: list[int], first: int, last: int) -> list[int]:
    \"\"\"Every second coefficient of p * q, from x**first up to x**last.\"\"\"
    return [
        sum(p[i] * q[k - i] for i in range(max(0, k + 1 - len(q)), min(len(p), k + 1)))
        for k in range(first, min(last + 1, len(p) + len(q) - 1), 2)
    ]"
    )
}

pub(super) fn pari(series: &Rational) -> String {
    let (numerator, denominator) = (listed(series.numerator()), listed(series.denominator()));
    format!("a(n) = polcoef(Polrev([{numerator}]) / Ser([{denominator}], 'x, n + 1), n);")
}

pub(super) fn mathematica(series: &Rational) -> String {
    let quotient = generating_function(series, Language::Mathematica);
    format!("a[n_] := SeriesCoefficient[{quotient}, {{x, 0, n}}]")
}
