//! Quasi-polynomials, and finding one from the values of a function that is known to be one.

use num_bigint::BigInt;
use num_integer::{Integer, IterBinomial};
use num_traits::{One, ToPrimitive, Zero};

use super::{Letter, Polynomial};
use crate::{Budget, Error, Result};

/// What a theorem says of a function: from `start` on, it is a polynomial of `degree` at most on
/// each residue class modulo `period`, or has no value on the whole class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Regularity {
    pub start: u64,
    pub period: u64,
    pub degree: usize,
}

impl Regularity {
    /// Of a letter that plays no part.
    pub const CONSTANT: Self = Self { start: 0, period: 1, degree: 0 };

    /// A fit reads the values below this: on each class, those that fix it and one to spare.
    pub fn end(self) -> u64 {
        self.start.saturating_add(self.period.saturating_mul(self.degree as u64 + 2))
    }

    /// About the seconds and the bytes of a fit in so many `letters`, without those of its values.
    pub fn price(self, letters: usize) -> (f64, f64) {
        let (nodes, period) = (self.degree as f64 + 1.0, self.period as f64);
        let words = 1.0 + nodes / 4.0;
        let products = (nodes * period).powi(letters as i32) * nodes;
        (products * (1e-7 + 1e-9 * words * words), period * nodes * nodes * (32.0 + 8.0 * words))
    }

    /// Argument number `index` from the start on, in the class of `residue`.
    fn node(self, residue: u64, index: usize) -> u64 {
        let wait = (residue + self.period - self.start % self.period) % self.period;
        self.start + wait + index as u64 * self.period
    }

    /// Lagrange's polynomials for the first nodes of a class, each times [`Self::denominator`].
    fn basis(self, residue: u64) -> Vec<Vec<BigInt>> {
        let mut product = vec![BigInt::one()];
        for index in 0..=self.degree {
            product.insert(0, BigInt::zero());
            for power in 1..product.len() {
                let term = &product[power] * self.node(residue, index);
                product[power - 1] -= term;
            }
        }
        let weights = Vec::from_iter(IterBinomial::new(BigInt::from(self.degree)));
        // Horner's rule divides the product by the factor of one node.
        let lagrange = |own: usize| {
            let (mut quotient, mut carry) = (vec![BigInt::zero(); self.degree + 1], BigInt::zero());
            for power in (0..=self.degree).rev() {
                carry = carry * self.node(residue, own) + &product[power + 1];
                let term = &carry * &weights[own];
                quotient[power] = if (self.degree - own).is_even() { term } else { -term };
            }
            quotient
        };
        (0..=self.degree).map(lagrange).collect()
    }

    fn denominator(self) -> BigInt {
        (1..=self.degree).fold(BigInt::one(), |product, i| product * i * self.period)
    }
}

/// A polynomial, or no value, for each pair of residues of m and n. The periods are the least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quasi {
    periods: [u64; 2],
    classes: Vec<Option<Polynomial>>,
}

fn residues([rows, cols]: [u64; 2]) -> impl Iterator<Item = [u64; 2]> {
    (0..rows).flat_map(move |m| (0..cols).map(move |n| [m, n]))
}

impl Quasi {
    /// From the polynomial of each pair of residues.
    pub fn new(periods: [u64; 2], class: impl FnMut([u64; 2]) -> Option<Polynomial>) -> Self {
        let whole = Self { periods, classes: residues(periods).map(class).collect() };
        let least = Letter::BOTH.map(|letter| {
            let period = periods[letter as usize];
            let repeats_after = |shift: u64| {
                whole.classes().all(|(mut at, class)| {
                    at[letter as usize] += shift;
                    whole.class(at) == class
                })
            };
            (1..period).find(|&q| period.is_multiple_of(q) && repeats_after(q)).unwrap_or(period)
        });
        let classes = residues(least).map(|at| whole.class(at).cloned()).collect();
        Self { periods: least, classes }
    }

    /// The one that agrees with `value` wherever m and n are as regular as they are said to be.
    pub fn fit(
        [rows, cols]: [Regularity; 2],
        value: &mut dyn FnMut(u64, u64) -> Result<Option<BigInt>>,
        budget: &Budget,
    ) -> Result<Self> {
        let samples = (rows.end() - rows.start).saturating_mul(cols.end() - cols.start);
        budget.require(samples.saturating_mul(64), || "a polynomial for each residue".into())?;
        let bases = [rows, cols].map(|by| Vec::from_iter((0..by.period).map(|r| by.basis(r))));
        let mut classes = Vec::new();
        for [m, n] in residues([rows.period, cols.period]) {
            budget.check()?;
            let mut grid = Vec::new();
            for [i, j] in residues([rows, cols].map(|by| by.degree as u64 + 1)) {
                grid.push(value(rows.node(m, i as usize), cols.node(n, j as usize))?);
            }
            let is_mixed = grid.iter().any(|value| value.is_some() != grid[0].is_some());
            let class = grid.into_iter().collect::<Option<Vec<_>>>().map(|grid| {
                let terms = interpolate(&grid, &bases[0][m as usize], &bases[1][n as usize]);
                Polynomial::new(terms, rows.denominator() * cols.denominator())
            });
            let spare = [rows.node(m, rows.degree + 1), cols.node(n, cols.degree + 1)];
            let expected = class.as_ref().and_then(|class| class.at(&spare.map(Into::into)));
            if is_mixed || expected != value(spare[0], spare[1])? {
                return Err(Error::fault("some values are not as regular as was proved"));
            }
            classes.push(class);
        }
        let mut classes = classes.into_iter();
        Ok(Self::new([rows.period, cols.period], |_| classes.next().flatten()))
    }

    /// As [`Self::fit`], for a function of n alone.
    pub fn fit_in_n(
        regularity: Regularity,
        mut value: impl FnMut(u64) -> Result<Option<BigInt>>,
        budget: &Budget,
    ) -> Result<Self> {
        Self::fit([Regularity::CONSTANT, regularity], &mut |_, n| value(n), budget)
    }

    pub fn periods(&self) -> [u64; 2] {
        self.periods
    }

    /// The highest power of either letter.
    pub fn degree(&self) -> usize {
        let degrees = self.classes.iter().flatten().flat_map(|p| Letter::BOTH.map(|l| p.degree(l)));
        degrees.max().unwrap_or(0) as usize
    }

    pub fn class(&self, [m, n]: [u64; 2]) -> Option<&Polynomial> {
        let [rows, cols] = self.periods;
        self.classes[(m % rows * cols + n % cols) as usize].as_ref()
    }

    /// Each pair of residues, with its polynomial.
    pub fn classes(&self) -> impl Iterator<Item = ([u64; 2], Option<&Polynomial>)> {
        residues(self.periods).zip(self.classes.iter().map(Option::as_ref))
    }

    /// The value at arguments of 0 or more.
    pub fn at(&self, arguments: &[BigInt; 2]) -> Option<BigInt> {
        let residue = |letter: usize| (&arguments[letter] % self.periods[letter]).to_u64();
        self.class([residue(0)?, residue(1)?])?.at(arguments)
    }

    /// The function of n that is left when m is given.
    pub fn with_m(&self, m: u64) -> Self {
        Self::new([1, self.periods[1]], |[_, n]| Some(self.class([m, n])?.with_m(m)))
    }

    /// With m and n exchanged.
    pub fn transposed(&self) -> Self {
        let [rows, cols] = self.periods;
        Self::new([cols, rows], |[m, n]| Some(self.class([n, m])?.transposed()))
    }
}

/// The terms of Σ grid(i, j) · `rows[i]`(m) · `cols[j]`(n).
fn interpolate(
    grid: &[BigInt],
    rows: &[Vec<BigInt>],
    cols: &[Vec<BigInt>],
) -> Vec<([u32; 2], BigInt)> {
    let mut terms = Vec::new();
    for (values, row) in grid.chunks(cols.len()).zip(rows) {
        for j in 0..cols.len() {
            let in_n: BigInt = values.iter().zip(cols).map(|(value, col)| value * &col[j]).sum();
            terms.extend(row.iter().zip(0..).map(|(c, i)| ([i, j as u32], c * &in_n)));
        }
    }
    terms
}
