//! A few riders on a plane board of any size, by inclusion and exclusion over flats.
//!
//! Two pieces conflict when their offset lies on certain lines or points. Multiplying out "no two
//! conflict" gives a signed sum of flats, such as "1 and 2 share a row, and 2 and 3 a diagonal"
//! (Chaiken, Hanusa and Zaslavsky). The count of a flat on growing boards is a quasi-polynomial
//! whose period its polytope tells, so its first few terms give all. Those periods are short even
//! where that of the whole sum is long. A flat that falls into groups counts as their product.

mod conflict;
mod expansion;
mod flat;
mod points;
mod polytope;
mod price;

use std::collections::BTreeMap;

use conflict::Offsets;
use flat::{Flat, MOST_PIECES};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::algebra::{Poles, Rational, from_connected};
use crate::geometry::Symmetry;
use crate::job::{Attempt, Job};
use crate::query::{Query, Task};
use crate::rectangle::saving::Saving;
use crate::sweep::Keep;
use crate::{Board, Budget, Error, Piece, Result, Shape};

/// Terms past those that fix a flat's count, which must agree with it.
const SPARE: usize = 2;
/// The most that a side may differ from a multiple of n.
const LARGEST_OFFSET: u64 = 1 << 24;

/// A side of board n has `scale`·n + `offset` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub scale: u64,
    pub offset: u64,
}

impl Side {
    fn at(self, n: usize) -> u64 {
        self.scale * n as u64 + self.offset
    }

    /// The first board whose side is longer than `length`. There must be one.
    #[inline]
    fn first_past(self, length: u64) -> usize {
        let missing = (length + 1).saturating_sub(self.offset);
        (if self.scale > 1 { missing.div_ceil(self.scale) } else { missing }) as usize
    }
}

/// So many pieces of one kind on the plane boards of one family.
pub(crate) struct Riders {
    conflicts: Vec<(Offsets, i64)>,
    pieces: usize,
    sides: [Side; 2],
    group: Vec<Symmetry>,
}

/// Connected flats with their coefficients, by their pieces and the form of their count.
pub(crate) struct Flats(BTreeMap<(usize, Poles), Vec<(Flat, i64)>>);

impl Riders {
    /// `None` if no move rides on without end. Fails if the pieces or their moves are far too many.
    pub fn new(piece: &Piece, pieces: u64, sides: [Side; 2]) -> Result<Option<Self>> {
        if piece.moves().iter().all(|m| m.steps.is_some()) {
            return Ok(None);
        }
        if pieces > MOST_PIECES as u64 {
            return Err(Error::limit(format!(
                "the flats of more than {MOST_PIECES} riders are too many"
            )));
        }
        let is_modest = sides.iter().all(|side| side.scale.max(side.offset) <= LARGEST_OFFSET);
        let conflicts = conflict::conflicts(piece).filter(|_| is_modest);
        let conflicts = conflicts
            .ok_or_else(|| Error::limit("the moves or the sides are too long for flats"))?;
        let board = Board::new(1, 1 + u64::from(sides[0] != sides[1]));
        let group = Symmetry::keeping(board.size(), board.shape(), &[&piece.two_way()]);
        Ok(Some(Self { conflicts, pieces: pieces as usize, sides, group }))
    }

    pub fn flats(&self, budget: &Budget) -> Result<Flats> {
        let all = expansion::connected_flats(&self.conflicts, self.pieces, &self.group, budget)?;
        let poles = budget.each(all.len(), |index| polytope::poles(&all[index].0, self.sides))?;
        let mut flats = BTreeMap::<_, Vec<_>>::new();
        all.into_iter()
            .zip(poles)
            .for_each(|(term, poles)| flats.entry((term.0.pieces, poles)).or_default().push(term));
        Ok(Flats(flats))
    }

    /// The generating function of the count, in lowest terms.
    pub fn series(&self, flats: &Flats, budget: &Budget) -> Result<Rational> {
        let poles = flats.poles(self.pieces);
        let length = poles.length() + SPARE;
        budget.require(256 * (length * self.pieces) as u64, || "the terms of the count".into())?;
        let mut connected = vec![vec![BigInt::ZERO; self.pieces]; length];
        for ((pieces, own), flats) in &flats.0 {
            let terms =
                own.continued(self.first_terms(flats, own.length() + SPARE, budget)?, length)?;
            connected.iter_mut().zip(terms).for_each(|(sums, term)| sums[pieces - 1] += term);
        }
        let counts =
            connected.iter().map(|sums| Ok(from_connected(sums)?.swap_remove(self.pieces).into()));
        poles.series(counts.collect::<Result<_>>()?)
    }

    /// The counts of each number of pieces on board `n`.
    fn at(&self, n: &BigUint, attempt: &Attempt) -> Result<Vec<BigUint>> {
        let (Flats(forms), saving) =
            (self.flats(&attempt.budget.stage(0.0, 0.5))?, Saving::new(attempt));
        let budget = &attempt.budget.stage(0.5, 0.5);
        // The sum over the flats of each form, in their order.
        let [mut sums] = saving.resume(0).unwrap_or_default();
        for ((_, poles), flats) in forms.iter().skip(sums.len()) {
            let length = poles.length() + SPARE;
            let sum = match n.to_usize().filter(|&n| n < length) {
                Some(n) => self.first_terms(flats, n + 1, budget).map(|mut all| all.swap_remove(n)),
                None => (self.first_terms(flats, length, budget))
                    .and_then(|terms| poles.series(terms)?.term(n, None, budget)),
            };
            let summed = sum.map(|sum| sums.push(sum));
            saving.pause(0, || [sums.clone()]).and(summed)?;
        }
        let mut connected = vec![BigInt::ZERO; self.pieces];
        forms.keys().zip(sums).for_each(|((pieces, _), sum)| connected[pieces - 1] += sum);
        from_connected(&connected)
    }

    fn first_terms(
        &self,
        flats: &[(Flat, i64)],
        length: usize,
        budget: &Budget,
    ) -> Result<Vec<BigInt>> {
        let mut sums = vec![BigInt::ZERO; length];
        for some in flats.chunks(16 * budget.threads()) {
            let all = budget.map(some.iter().collect(), |(flat, _)| {
                points::positions(flat, self.sides, length - 1, budget)
            });
            for (terms, (_, times)) in all.into_iter().zip(some) {
                sums.iter_mut().zip(terms?).for_each(|(sum, term)| *sum += term * times);
            }
        }
        Ok(sums)
    }
}

impl Flats {
    /// The form of the count, which is a sum of products as in [`from_connected`].
    fn poles(&self, pieces: usize) -> Poles {
        let mut connected = vec![Poles::default(); pieces + 1];
        self.0.keys().for_each(|(pieces, poles)| connected[*pieces].include(poles));
        let mut all = vec![Poles { start: 0, orders: [(1, 1)].into() }];
        for size in 1..=pieces {
            let mut sum = Poles::default();
            (1..=size).for_each(|group| sum.include(&connected[group].times(&all[size - group])));
            all.push(sum);
        }
        all.swap_remove(pieces)
    }
}

/// A board is one of n×(n + d), of a strip, or of those with its proportions, whichever is cheapest.
pub(crate) fn offer(query: &Query, fold: Symmetry, task: &Task, _: &Budget) -> Result<Option<Job>> {
    let (Some(piece), Keep::UpTo(pieces)) = (query.plain_piece(), task.ring.keep) else {
        return Ok(None);
    };
    let size = query.board.size();
    if query.board.shape() != Shape::Plane || fold != Symmetry::IDENTITY || size.is_empty() {
        return Ok(None);
    }
    let (rows, cols) = (&size.rows, &size.cols);
    let member = |n: BigUint, scales: [BigUint; 2]| {
        let side = |length: &BigUint, scale: &BigUint| {
            Some(Side { scale: scale.to_u64()?, offset: (length - scale * &n).to_u64()? })
        };
        let riders =
            Riders::new(piece, pieces as u64, [side(rows, &scales[0])?, side(cols, &scales[1])?])
                .ok()??;
        Some((riders.price(n.to_f64().unwrap_or(f64::INFINITY)), riders, n))
    };
    let members = [rows.min(cols).clone(), rows.max(cols).clone(), rows.gcd(cols)];
    let members = members.into_iter().filter_map(|n| member(n.clone(), [rows / &n, cols / &n]));
    let Some(((seconds, bytes), riders, n)) = members.min_by(|a, b| a.0.0.total_cmp(&b.0.0)) else {
        return Ok(None);
    };
    let ring = task.ring.clone();
    Ok(Some(Job::whole(seconds, bytes, move |attempt| {
        let unturned = Riders {
            conflicts: riders.conflicts.clone(),
            group: vec![Symmetry::IDENTITY],
            ..riders
        };
        Ok(ring.collect(if attempt.again { &unturned } else { &riders }.at(&n, attempt)?))
    })))
}
