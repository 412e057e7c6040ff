//! What a remainder's sweep keeps for a set of placements: a few words under one modulus.

/// A modulus is below this, so that the sum of two words has a bit to spare.
pub(super) const MODULUS_BOUND: u64 = 1 << 62;

/// Where the polynomial of a count by size is evaluated: the first 18 decimals of π, for no reason
/// but that they have no pattern.
const POINT: u64 = 141_592_653_589_793_238;

/// What is kept of the placements' sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sizes {
    /// Nothing: one word counts them all.
    Any,
    /// One word, to which a placement of k pieces adds xᵏ.
    AtPoint,
    /// A word for each size up to this one.
    UpTo(usize),
    /// The largest size plus 1, or 0 if there is no placement; then the count of that size.
    Most,
    /// The same for the smallest.
    Fewest,
}

/// The arithmetic on *entries* of [`Self::width`] words. An entry of zeros is no placement.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub sizes: Sizes,
    pub modulus: u64,
}

impl Tally {
    pub fn width(self) -> usize {
        match self.sizes {
            Sizes::Any | Sizes::AtPoint => 1,
            Sizes::UpTo(size) => size.saturating_add(1),
            Sizes::Most | Sizes::Fewest => 2,
        }
    }

    /// About the seconds to add one entry to another.
    pub fn seconds_to_add(self) -> f64 {
        1e-9 * match self.sizes {
            Sizes::Any => 0.6,
            Sizes::AtPoint => 5.0,
            Sizes::UpTo(_) | Sizes::Most | Sizes::Fewest => 2.0 + 0.6 * self.width() as f64,
        }
    }

    pub fn seconds_to_multiply(self) -> f64 {
        1e-8 + 2e-9 * self.width() as f64 * self.width() as f64
    }

    pub fn point(self) -> u64 {
        POINT % self.modulus
    }

    pub fn zero(self) -> Vec<u64> {
        vec![0; self.width()]
    }

    /// The entry of the empty placement, taken so many times.
    pub fn constant(self, times: u64) -> Vec<u64> {
        let mut entry = self.zero();
        match self.sizes {
            Sizes::Any | Sizes::AtPoint | Sizes::UpTo(_) => entry[0] = times % self.modulus,
            Sizes::Most | Sizes::Fewest => entry = vec![1, times % self.modulus],
        }
        entry
    }

    /// Adds each entry of `from` to that of `to`, with `pieces` more in each of its placements.
    #[inline(always)]
    pub fn add(self, to: &mut [u64], from: &[u64], pieces: usize) {
        let all = |to: &mut [u64], from: &[u64]| {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = self.sum(*to, from));
        };
        match self.sizes {
            Sizes::Any => all(to, from),
            Sizes::AtPoint => {
                for (to, &from) in to.iter_mut().zip(from) {
                    let term = (0..pieces).fold(from, |term, _| self.times(term, self.point()));
                    *to = self.sum(*to, term);
                }
            }
            Sizes::UpTo(_) => {
                let width = self.width();
                for (to, from) in to.chunks_mut(width).zip(from.chunks(width)) {
                    all(&mut to[pieces.min(width)..], from);
                }
            }
            Sizes::Most | Sizes::Fewest => {
                for (to, from) in to.chunks_mut(2).zip(from.chunks(2)).filter(|(_, f)| f[0] > 0) {
                    let size = from[0] + pieces as u64;
                    if size == to[0] {
                        to[1] = self.sum(to[1], from[1]);
                    } else if to[0] == 0 || (size > to[0]) == (self.sizes == Sizes::Most) {
                        to.copy_from_slice(&[size, from[1]]);
                    }
                }
            }
        }
    }

    /// Whether so many more `pieces` take all that `entry` counts past the sizes that are kept.
    pub fn is_too_large(self, entry: &[u64], pieces: usize) -> bool {
        matches!(self.sizes, Sizes::UpTo(_))
            && entry.iter().rev().skip(pieces).all(|&word| word == 0)
    }

    /// Writes into `out` the entry for a placement of `a` together with one of `b`.
    pub fn multiply(self, out: &mut [u64], a: &[u64], b: &[u64]) {
        out.fill(0);
        match self.sizes {
            Sizes::Any | Sizes::AtPoint | Sizes::UpTo(_) => {
                for (size, &a) in a.iter().enumerate().filter(|&(_, &a)| a > 0) {
                    for (out, &b) in out[size..].iter_mut().zip(b) {
                        *out = self.sum(*out, self.times(a, b));
                    }
                }
            }
            Sizes::Most | Sizes::Fewest if a[0] == 0 || b[0] == 0 => {}
            Sizes::Most | Sizes::Fewest => {
                out.copy_from_slice(&[a[0] + b[0] - 1, self.times(a[1], b[1])]);
            }
        }
    }

    pub fn product(self, a: &[u64], b: &[u64]) -> Vec<u64> {
        let mut product = self.zero();
        self.multiply(&mut product, a, b);
        product
    }

    pub fn power(self, entry: &[u64], exponent: usize) -> Vec<u64> {
        if exponent == 0 {
            return self.constant(1);
        }
        let root = self.power(entry, exponent / 2);
        let square = self.product(&root, &root);
        if exponent % 2 == 1 { self.product(&square, entry) } else { square }
    }

    /// Both words are below 2⁶², so nothing here overflows. Checks would keep the compiler from
    /// using vector registers, and so would a branch.
    #[inline(always)]
    fn sum(self, a: u64, b: u64) -> u64 {
        let modulus = self.modulus as i64;
        let excess = (a as i64).wrapping_add(b as i64).wrapping_sub(modulus);
        excess.wrapping_add(modulus & (excess >> 63)) as u64
    }

    fn times(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.modulus)) as u64
    }
}
