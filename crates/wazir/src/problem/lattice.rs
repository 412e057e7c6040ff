//! What a board is made of, and the directions that a vector stands for there.

use super::Move;
use crate::{Error, Result, limits};

/// The most directions of a piece in a box, which is what a certificate can state.
const MOST_IN_A_BOX: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Squares,
    /// A move is so many rows down and cells to the right, as among squares.
    Hexagons,
    /// With so many dimensions. A move has its last component in `right`, and the others as the
    /// signed digits of `down`, so that negating the two still reverses it.
    Cubes(usize),
    /// The one move rides through the neighbours of a vertex.
    Graph,
}

/// A vector that stands for all its images, with the most steps along it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Atom {
    /// Its components other than 0, ascending. With none, it goes to every cell that touches.
    pub lengths: Vec<i32>,
    pub steps: Option<u32>,
}

impl Atom {
    pub fn new(components: impl IntoIterator<Item = i32>, steps: Option<u32>) -> Self {
        let mut lengths = Vec::from_iter(components.into_iter().map(i32::abs).filter(|&by| by > 0));
        lengths.sort_unstable();
        Self { lengths, steps }
    }

    /// The shorter and the longer of two components, if it has no more.
    pub fn flat(&self) -> Option<(i32, i32)> {
        match self.lengths[..] {
            [long] => Some((0, long)),
            [short, long] => Some((short, long)),
            _ => None,
        }
    }
}

/// The 12 rotations and reflections of a vector among hexagons. The identity comes first.
pub(crate) fn hexagonal_images(vector: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    let turns = std::iter::successors(Some(vector), |&(down, right)| Some((right, right - down)));
    turns.take(6).flat_map(|(down, right)| [(down, right), (right, down)])
}

/// The base of the digits of a move in a box, which is odd.
pub(crate) const fn base(dimensions: usize) -> i64 {
    const BASES: [i64; limits::DIMENSIONS + 1] = {
        let (mut bases, mut dimensions) = ([1; limits::DIMENSIONS + 1], 3);
        while dimensions <= limits::DIMENSIONS {
            while (bases[dimensions] as u128 + 2).pow(dimensions as u32 - 1) < 1 << 32 {
                bases[dimensions] += 2;
            }
            dimensions += 1;
        }
        bases
    };
    BASES[dimensions]
}

impl Lattice {
    /// Every direction of `atom`. It must have few enough components.
    pub fn moves(self, atom: &Atom) -> Result<Vec<Move>> {
        let (steps, (short, long)) = (atom.steps, atom.flat().unwrap_or_default());
        Ok(match self {
            Self::Squares | Self::Hexagons | Self::Graph if atom.lengths.is_empty() => Vec::new(),
            Self::Squares => Move::all_ways(short, long, steps),
            Self::Hexagons => hexagonal_images((short.into(), (short + long).into()))
                .map(|(down, right)| Move { down: down as i32, right: right as i32, steps })
                .collect(),
            Self::Cubes(dimensions) => return in_box(atom, dimensions),
            Self::Graph => [-1, 1].map(|right| Move { down: 0, right, steps: None }).into(),
        })
    }

    /// The atom that has `m` among its directions.
    pub fn atom(self, m: Move) -> Atom {
        match self {
            Self::Squares | Self::Cubes(_) => Atom::new(self.components(m), m.steps),
            Self::Hexagons => {
                let mut lengths = [m.down, m.right, m.right - m.down].map(i32::abs);
                lengths.sort_unstable();
                Atom::new([lengths[0], lengths[1]], m.steps)
            }
            Self::Graph => Atom::new([1], Some(1)),
        }
    }

    /// The numbers that a move is written with.
    pub fn components(self, m: Move) -> Vec<i32> {
        let Self::Cubes(dimensions) = self else { return vec![m.down, m.right] };
        let mut components = Vec::from_iter(digits(m.down, dimensions));
        components.reverse();
        components.push(m.right);
        components
    }
}

/// All components but the last of a move in a box, backwards.
#[inline]
pub(crate) fn digits(down: i32, dimensions: usize) -> impl Iterator<Item = i32> {
    let (mut rest, base) = (i64::from(down), base(dimensions));
    (1..dimensions).map(move |_| {
        let carry = (rest + base / 2).div_euclid(base);
        (std::mem::replace(&mut rest, carry) - carry * base) as i32
    })
}

fn in_box(atom: &Atom, dimensions: usize) -> Result<Vec<Move>> {
    let (base, is_touching) = (base(dimensions), atom.lengths.is_empty());
    if atom.lengths.last().is_some_and(|&longest| i64::from(longest) > base / 2) {
        return Err(Error::limit(format!(
            "in {dimensions} dimensions a leap may be {} at most",
            base / 2
        )));
    }
    let mut lengths = if is_touching { vec![1; dimensions] } else { atom.lengths.clone() };
    lengths.resize(if is_touching { 2 * dimensions } else { dimensions }, 0);
    // Each start of a move, as one number, with the lengths that are still to be used.
    let mut starts = vec![(0, lengths)];
    for _ in 0..dimensions {
        let mut longer = Vec::new();
        for (digits, left) in &starts {
            for at in (0..left.len()).filter(|&at| at == 0 || left[at] != left[at - 1]) {
                let rest = [&left[..at], &left[at + 1..]].concat();
                let signs = [1, -1].into_iter().take(1 + usize::from(left[at] > 0));
                longer.extend(
                    signs.map(|sign| (digits * base + i64::from(sign * left[at]), rest.clone())),
                );
            }
        }
        starts = longer;
        require_few(starts.len() - usize::from(is_touching))?;
    }
    let split = |(digits, _): (i64, _)| {
        let down = (digits + base / 2).div_euclid(base);
        let right = (digits - down * base) as i32;
        (digits != 0).then_some(Move { down: down as i32, right, steps: atom.steps })
    };
    Ok(starts.into_iter().filter_map(split).collect())
}

pub(super) fn require_few(directions: usize) -> Result<()> {
    if directions <= MOST_IN_A_BOX {
        return Ok(());
    }
    Err(Error::limit(format!("a piece in a box may have {MOST_IN_A_BOX} directions at most")))
}
