//! The conditions under which the cases of a formula apply, and how each language spells them.

use std::collections::{BTreeMap, BTreeSet};

use super::language::{Language, listed};
use crate::algebra::Letter;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// The letter's remainder by the modulus is one of these.
    Residue(Letter, u64, Vec<u64>),
    Is(Letter, u64),
    /// The letter is no more than the other.
    Shorter(Letter),
    /// The letter is more than the other.
    Longer(Letter),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

use Condition::{All, Any, Is, Longer, Residue, Shorter};

impl Condition {
    pub const ALWAYS: Self = All(Vec::new());

    pub fn and(self, other: Self) -> Self {
        let parts = |condition| if let All(parts) = condition { parts } else { vec![condition] };
        let mut parts = [parts(self), parts(other)].concat();
        if parts.len() == 1 { parts.remove(0) } else { All(parts) }
    }

    /// That m and n have one of these pairs of residues.
    pub fn among(pairs: &[[u64; 2]], periods: [u64; 2]) -> Self {
        let mut by_m: BTreeMap<u64, BTreeSet<u64>> = BTreeMap::new();
        pairs.iter().for_each(|&[m, n]| _ = by_m.entry(m).or_default().insert(n));
        let mut alike: BTreeMap<BTreeSet<u64>, BTreeSet<u64>> = BTreeMap::new();
        by_m.into_iter().for_each(|(m, ns)| _ = alike.entry(ns).or_default().insert(m));
        let product = |(ns, ms)| {
            Self::residue(Letter::M, periods[0], ms).and(Self::residue(Letter::N, periods[1], ns))
        };
        let mut products: Vec<Self> = alike.into_iter().map(product).collect();
        if products.len() == 1 { products.remove(0) } else { Any(products) }
    }

    /// With the least modulus that will do.
    fn residue(letter: Letter, period: u64, residues: BTreeSet<u64>) -> Self {
        let repeats =
            |&shift: &u64| residues.iter().all(|r| residues.contains(&((r + shift) % period)));
        match (1..period).find(repeats).unwrap_or(period) {
            1 => Self::ALWAYS,
            modulus => Residue(letter, modulus, residues.range(..modulus).copied().collect()),
        }
    }

    pub fn written(&self, language: Language) -> String {
        use Language::{Latex, Oeis, Sympy, Text};
        let compared =
            |letter: &Letter, sign| format!("{} {sign} {}", letter.name(), letter.other().name());
        match (self, language) {
            (Residue(letter, modulus, residues), _) => {
                language.residue(letter.name(), *modulus, residues)
            }
            (Is(letter, value), Text | Oeis | Latex) => format!("{} = {value}", letter.name()),
            (Is(letter, value), Sympy) => format!("Eq({}, {value})", letter.name()),
            (Is(letter, value), _) => format!("{} == {value}", letter.name()),
            (Shorter(letter), Latex) => compared(letter, "\\le"),
            (Shorter(letter), _) => compared(letter, "<="),
            (Longer(letter), _) => compared(letter, ">"),
            (All(parts), Sympy) => {
                format!("And({})", listed(parts.iter().map(|p| p.written(language))))
            }
            (Any(parts), Sympy) => {
                format!("Or({})", listed(parts.iter().map(|p| p.written(language))))
            }
            (All(parts), _) => language.joined(parts, "and", "&&"),
            (Any(parts), _) => language.joined(parts, "or", "||"),
        }
    }
}

impl Language {
    fn joined(self, parts: &[Condition], word: &str, sign: &str) -> String {
        let bracketed = parts.iter().map(|part| match part {
            All(_) | Any(_) => format!("({})", part.written(self)),
            _ => part.written(self),
        });
        bracketed.collect::<Vec<_>>().join(&match self {
            Self::Pari | Self::Mathematica => format!(" {sign} "),
            Self::Latex => format!(" \\text{{ {word} }} "),
            _ => format!(" {word} "),
        })
    }

    fn residue(self, letter: &str, modulus: u64, residues: &[u64]) -> String {
        let (list, parity) = (listed(residues), if residues == [0] { "even" } else { "odd" });
        match (self, residues.len()) {
            (Self::Text | Self::Oeis, _) if modulus == 2 => format!("{letter} is {parity}"),
            (Self::Latex, _) if modulus == 2 => format!("{letter} \\text{{ is {parity}}}"),
            (Self::Text, _) => format!("{letter} = {list} (mod {modulus})"),
            (Self::Oeis, _) => format!("{letter} == {list} (mod {modulus})"),
            (Self::Latex, _) => format!("{letter} \\equiv {list} \\pmod{{{modulus}}}"),
            (Self::Python | Self::Pari, 1) => format!("{letter} % {modulus} == {list}"),
            (Self::Python, _) => format!("{letter} % {modulus} in ({list})"),
            (Self::Pari, _) => format!("setsearch([{list}], {letter} % {modulus})"),
            (Self::Mathematica, 1) => format!("Mod[{letter}, {modulus}] == {list}"),
            (Self::Mathematica, _) => format!("MemberQ[{{{list}}}, Mod[{letter}, {modulus}]]"),
            (Self::Sympy, _) => {
                let each = residues.iter().map(|r| format!("Eq(Mod({letter}, {modulus}), {r})"));
                format!("Or({})", listed(each))
            }
        }
    }
}
