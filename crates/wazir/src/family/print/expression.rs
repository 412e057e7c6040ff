//! Arithmetic expressions, and how each language spells them.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::language::Language;

/// What is done with a quotient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rounding {
    /// Nothing: it is a whole number. Such a quotient is never inside another expression.
    Exact,
    Floor,
    Ceiling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expression {
    Symbol(String),
    Sum(Vec<Expression>),
    /// A number, times some powers.
    Product(BigInt, Vec<(Expression, u32)>),
    Quotient(Box<Expression>, BigInt, Rounding),
}

use Expression::{Product, Quotient, Sum, Symbol};

impl Expression {
    pub fn number(number: BigInt) -> Self {
        Product(number, Vec::new())
    }

    /// `coefficient` times the powers of some symbols.
    pub fn monomial<'a>(
        coefficient: BigInt,
        powers: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> Self {
        let powers = powers.into_iter().filter(|&(_, power)| power > 0);
        Product(coefficient, powers.map(|(name, power)| (Symbol(name.into()), power)).collect())
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let is_zero = |term: &Self| matches!(term, Product(number, _) if number.is_zero());
        let mut terms: Vec<Self> = terms.into_iter().filter(|term| !is_zero(term)).collect();
        match terms.len() {
            0 | 1 => terms.pop().unwrap_or_else(|| Self::number(BigInt::ZERO)),
            _ => Sum(terms),
        }
    }

    pub fn over(self, divisor: BigInt, rounding: Rounding) -> Self {
        if divisor.is_one() { self } else { Quotient(Box::new(self), divisor, rounding) }
    }

    /// The product, with equal factors as a power and exact divisions last.
    pub fn times(self, other: Self) -> Self {
        let (mut number, mut divisor) = (BigInt::one(), BigInt::one());
        let mut powers: Vec<(Self, u32)> = Vec::new();
        for mut factor in [self, other] {
            if let Quotient(dividend, by, Rounding::Exact) = factor {
                (factor, divisor) = (*dividend, divisor * by);
            }
            let (coefficient, more) = match factor {
                Product(coefficient, more) => (coefficient, more),
                factor => (BigInt::one(), vec![(factor, 1)]),
            };
            number *= coefficient;
            for (base, power) in more {
                match powers.iter_mut().find(|(known, _)| *known == base) {
                    Some((_, known)) => *known += power,
                    None => powers.push((base, power)),
                }
            }
        }
        powers.sort_by_key(|(base, _)| !matches!(base, Symbol(_)));
        let product = match &powers[..] {
            [(base, 1)] if number.is_one() => base.clone(),
            _ => Product(number, powers),
        };
        product.over(divisor, Rounding::Exact)
    }

    pub fn written(&self, language: Language) -> String {
        self.spelled(language, false)
    }

    /// Inside brackets, a short sum has no spaces.
    fn spelled(&self, language: Language, is_inner: bool) -> String {
        match self {
            Symbol(name) => name.clone(),
            Sum(terms) => {
                let is_tight = is_inner && terms.len() <= 3 && language != Language::Python;
                let space = if is_tight { "" } else { " " };
                let mut terms = terms.iter().map(|term| term.written(language));
                let first = terms.next().unwrap_or_default();
                terms.fold(first, |sum, term| match term.strip_prefix('-') {
                    Some(term) => sum + space + "-" + space + term,
                    None => sum + space + "+" + space + &term,
                })
            }
            Product(number, powers) => {
                let shown =
                    (!number.abs().is_one() || powers.is_empty()).then(|| number.abs().to_string());
                let factors = powers
                    .iter()
                    .map(|(base, power)| language.power(base.factor(language), *power));
                let product =
                    shown.into_iter().chain(factors).reduce(|a, b| language.product(a, &b));
                format!(
                    "{}{}",
                    if number.is_negative() { "-" } else { "" },
                    product.unwrap_or_default()
                )
            }
            Quotient(dividend, divisor, rounding) => {
                let dividend = match **dividend {
                    Sum(_) if language != Language::Latex => dividend.factor(language),
                    _ => dividend.written(language),
                };
                language.quotient(&dividend, divisor, *rounding)
            }
        }
    }

    /// In brackets, if a product or a power would need them.
    pub fn factor(&self, language: Language) -> String {
        match self {
            Sum(_) => format!("({})", self.spelled(language, true)),
            Quotient(..) if language == Language::Python => format!("({})", self.written(language)),
            _ => self.written(language),
        }
    }
}

impl Language {
    fn power(self, base: String, power: u32) -> String {
        match self {
            _ if power == 1 => base,
            Self::Python | Self::Sympy => format!("{base}**{power}"),
            Self::Latex => format!("{base}^{{{power}}}"),
            _ => format!("{base}^{power}"),
        }
    }

    fn product(self, left: String, right: &str) -> String {
        // People leave out the sign, except beside the name of a function or after an exponent.
        let is_named = |factor: &str| factor.contains("floor") || factor.contains("ceil");
        let has_exponent = left.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('^');
        let sign = match self {
            Self::Text if !is_named(&left) && !is_named(right) && !has_exponent => "",
            Self::Latex => " ",
            Self::Python => " * ",
            _ => "*",
        };
        left + sign + right
    }

    fn quotient(self, above: &str, below: &BigInt, rounding: Rounding) -> String {
        let fraction = match self {
            Self::Python if rounding == Rounding::Ceiling => {
                return format!("-(-({above}) // {below})");
            }
            Self::Python => return format!("{above} // {below}"),
            Self::Latex => format!("\\frac{{{above}}}{{{below}}}"),
            _ => format!("{above}/{below}"),
        };
        match (rounding, self) {
            (Rounding::Exact, _) => fraction,
            (Rounding::Floor, Self::Latex) => format!("\\left\\lfloor {fraction} \\right\\rfloor"),
            (Rounding::Floor, Self::Mathematica) => format!("Floor[{fraction}]"),
            (Rounding::Floor, _) => format!("floor({fraction})"),
            (Rounding::Ceiling, Self::Latex) => format!("\\left\\lceil {fraction} \\right\\rceil"),
            (Rounding::Ceiling, Self::Mathematica) => format!("Ceiling[{fraction}]"),
            (Rounding::Ceiling, Self::Oeis | Self::Sympy) => format!("ceiling({fraction})"),
            (Rounding::Ceiling, _) => format!("ceil({fraction})"),
        }
    }
}
