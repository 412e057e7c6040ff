//! "No two conflict", multiplied out into a signed sum of flats.
//!
//! The product of (1 − conflict) over all pairs is taken a piece at a time. Numbering the pieces
//! anew or turning the board changes no count, so flats that differ only in that are added up.

use hashbrown::HashMap;
use num_integer::Integer;

use super::conflict::Offsets;
use super::flat::{Flat, MOST_PIECES, Vector, difference};
use crate::geometry::Symmetry;
use crate::{Budget, Result};

const FLAT_BYTES: u64 = 2048;

/// Flats with their coefficients.
type Sum = HashMap<Flat, i64>;

/// The flats of 1 to `pieces` pieces that don't fall into groups which move freely of each other.
pub(super) fn connected_flats(
    conflicts: &[(Offsets, i64)],
    pieces: usize,
    group: &[Symmetry],
    budget: &Budget,
) -> Result<Vec<(Flat, i64)>> {
    let (mut level, mut connected) = (vec![(Flat::default(), 1)], Vec::new());
    for last in 0..pieces {
        let mut next = Sum::new();
        for some in level.chunks(16 * budget.threads()) {
            let sums = budget.map(some.iter().collect(), |(flat, times)| {
                let mut sum = Sum::new();
                for (flat, times) in with_piece(flat, *times, conflicts, budget)? {
                    let links = Links::new(&flat);
                    if last + 1 < pieces || links.join_all() {
                        *sum.entry(links.standard(&flat, group)?).or_default() += times;
                    }
                }
                Ok(sum)
            });
            for (flat, times) in
                sums.into_iter().collect::<Result<Vec<Sum>>>()?.into_iter().flatten()
            {
                *next.entry(flat).or_default() += times;
            }
            budget.require(FLAT_BYTES * next.len() as u64, || "the list of flats".into())?;
        }
        level = next.into_iter().filter(|&(_, times)| times != 0).collect();
        connected.extend(level.iter().filter(|(flat, _)| Links::new(flat).join_all()).cloned());
    }
    Ok(connected)
}

/// The terms for one more piece, which conflicts with none of the others.
fn with_piece(
    flat: &Flat,
    times: i64,
    conflicts: &[(Offsets, i64)],
    budget: &Budget,
) -> Result<Sum> {
    let mut sum = Sum::from_iter([(flat.with_piece(), times)]);
    for other in 0..flat.pieces {
        for (term, times) in sum.clone() {
            budget.check()?;
            for &(offsets, sign) in conflicts {
                if let Some(met) = term.meet([flat.pieces, other], offsets)? {
                    *sum.entry(met).or_default() -= sign * times;
                }
            }
            let bytes = FLAT_BYTES * (sum.len() * budget.threads()) as u64;
            budget.require(bytes, || "the list of flats".into())?;
        }
        sum.retain(|_, times| *times != 0);
    }
    Ok(sum)
}

/// The pairs of pieces whose offset is confined to a line or a point: a direction or 0, and one
/// such offset.
struct Links {
    pieces: usize,
    all: Vec<([usize; 2], [[i64; 2]; 2])>,
}

impl Links {
    fn new(flat: &Flat) -> Self {
        let link = |pair: [usize; 2]| {
            let mut moves =
                flat.basis.iter().map(|vector| difference(vector, pair)).filter(|&m| m != [0, 0]);
            let [a, b] = moves.next().map_or([0, 0], |[a, b]| [a, b].map(|x| x / a.gcd(&b)));
            let is_along =
                |[c, d]: [i64; 2]| i128::from(a) * i128::from(d) == i128::from(b) * i128::from(c);
            moves.all(is_along).then(|| (pair, [[a, b], difference(&flat.offset, pair)]))
        };
        let pairs = (0..flat.pieces).flat_map(|a| (0..a).map(move |b| [a, b])).filter_map(link);
        let both_ways = pairs
            .flat_map(|([a, b], [way, at])| [([a, b], [way, at]), ([b, a], [way, at.map(|x| -x)])]);
        Self { pieces: flat.pieces, all: both_ways.collect() }
    }

    fn join_all(&self) -> bool {
        let spread =
            |reached: u32, ([a, b], _): &([usize; 2], _)| reached | (reached >> a & 1) << b;
        (0..self.pieces).fold(1, |reached, _| self.all.iter().fold(reached, spread))
            == (1 << self.pieces) - 1
    }

    /// The image of the flat that most of its other images would choose too. Any image is right.
    fn standard(&self, flat: &Flat, group: &[Symmetry]) -> Result<Flat> {
        let images = Vec::from_iter(group.iter().map(|&turn| (self.sorted_marks(turn), turn)));
        let marks = |sorted: &[(u64, usize); MOST_PIECES]| sorted.map(|(mark, _)| mark);
        let least = images.iter().map(|(sorted, _)| marks(sorted)).min();
        let image = |(sorted, turn): &([(u64, usize); MOST_PIECES], Symmetry)| {
            flat.mapped(|vector: &Vector| {
                let pieces =
                    sorted.map(|(_, old)| turned(*turn, [vector[2 * old], vector[2 * old + 1]]));
                std::array::from_fn(|i| pieces[i / 2][i % 2])
            })
        };
        let best = images.iter().filter(|(sorted, _)| Some(marks(sorted)) == least).map(image);
        Ok(best.collect::<Result<Vec<_>>>()?.into_iter().min().unwrap_or_else(|| flat.clone()))
    }

    /// The pieces, in the order of a hash of their links and of their neighbours' links.
    fn sorted_marks(&self, turn: Symmetry) -> [(u64, usize); MOST_PIECES] {
        let mix = |hash: u64, x: i64| {
            (hash.rotate_left(29) ^ x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hashes = Vec::from_iter(self.all.iter().map(|(_, link)| {
            let [way, [c, d]] = link.map(|vector| turned(turn, vector));
            let [a, b] = way.max(way.map(|x| -x));
            let place = if way == [0, 0] {
                [c, d]
            } else {
                [a.wrapping_mul(d).wrapping_sub(b.wrapping_mul(c)), 0]
            };
            [a, b].into_iter().chain(place).fold(1, mix)
        }));
        let mut marks = [0u64; MOST_PIECES];
        for _ in 0..3 {
            let before = std::mem::take(&mut marks);
            for (&([a, b], _), &hash) in self.all.iter().zip(&hashes) {
                marks[a] = marks[a].wrapping_add(mix(mix(hash, before[b] as i64), 0));
            }
        }
        let mut sorted = std::array::from_fn(|piece| (marks[piece], piece));
        sorted[..self.pieces].sort_unstable();
        sorted
    }
}

fn turned(turn: Symmetry, [down, right]: [i64; 2]) -> [i64; 2] {
    let [down, right] = if turn.transposes { [right, down] } else { [down, right] };
    [if turn.flips_rows { -down } else { down }, if turn.flips_cols { -right } else { right }]
}
