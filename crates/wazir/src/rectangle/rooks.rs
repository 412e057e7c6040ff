//! Rooks on a full board of any shape: C(m, k) · n (n−1) … (n−k+1) ways for k of them.
//!
//! Those that a symmetry fixes are as simple (Lucas, *Théorie des nombres*, 1891, did k = m = n).
//! With a = ⌊m/2⌋ and b = ⌊n/2⌋, and with or without a rook on the centre where there is one:
//!
//! | Symmetry | Rooks | Ways |
//! | --- | --- | --- |
//! | Half turn | 2j | 2^j times those of j rooks on a×b |
//! | Quarter turn | 4j | a (a−1) … (a−2j+1) / j! |
//! | Diagonal mirror | k | C(n, k) times the involutions of k things |
//! | Straight mirror | 1 | the squares on its axis |

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::geometry::Symmetry;
use crate::job::{Attempt, Job, long_quotient};
use crate::query::{Query, Task};
use crate::sweep::{Counts, Keep, Ring};
use crate::{Budget, Progress, Result, Size};

/// The ways to choose j orbits of rooks.
enum Series {
    /// On so many rows and columns, where each crossing offers so many orbits.
    Crossings(BigUint, BigUint, u32),
    QuarterTurn(BigUint),
    Diagonal(BigUint),
}

pub(crate) fn offer(
    query: &Query,
    symmetry: Symmetry,
    task: &Task,
    _: &Budget,
) -> Result<Option<Job>> {
    Ok(job(query, symmetry, task))
}

fn job(query: &Query, symmetry: Symmetry, task: &Task) -> Option<Job> {
    let size = query.board.size();
    // A rook can be added as long as a row and a column are empty.
    let full = if query.maximal { Some(size.shorter_side().to_u32()? as usize) } else { None };
    let piece = query.board.is_plain().then(|| query.piece_in_conflict()).flatten()?.two_way();
    let rides = |down, right| {
        piece.moves().iter().any(|m| (m.down, m.right, m.steps) == (down, right, None))
    };
    if !rides(0, 1) || !rides(1, 0) || piece.moves().iter().any(|m| m.down != 0 && m.right != 0) {
        return None;
    }
    let Size { rows, cols } = size.clone();
    let centre = rows.bit(0) && cols.bit(0);
    let axis = |side: &BigUint, along| Series::Crossings(u32::from(side.bit(0)).into(), along, 1);
    let (series, orbit, centre) =
        match (symmetry.transposes, symmetry.flips_rows, symmetry.flips_cols) {
            (false, false, false) => (Series::Crossings(rows, cols, 1), 1, false),
            (false, true, false) => (axis(&rows, cols), 1, false),
            (false, false, true) => (axis(&cols, rows), 1, false),
            (false, true, true) => (Series::Crossings(rows / 2u32, cols / 2u32, 2), 2, centre),
            (true, a, b) if a == b => (Series::Diagonal(rows), 1, false),
            (true, ..) => (Series::QuarterTurn(rows / 2u32), 4, centre),
        };
    let (ring, most) = (task.ring.clone(), series.most());
    let (last, wants_one) = match (full.or(task.only), ring.keep) {
        (Some(size), _) if size / orbit > most => (0, true),
        (Some(size), _) => (size / orbit, true),
        (_, Keep::Most) => (most, true),
        (_, Keep::Fewest) => (0, true),
        (_, Keep::Total | Keep::UpTo(_)) => (most.min(ring.limit() / orbit), false),
    };
    let limbs = 1.0 + last as f64 * size.rows.bits().max(size.cols.bits()) as f64 / 48.0;
    let seconds = 1e-8 * limbs * if wants_one { limbs.sqrt() } else { last as f64 };
    let kept = if wants_one || ring.keep == Keep::Total { 8.0 } else { last as f64 };
    let bytes = 8.0 * limbs * kept + 100.0 * last as f64;
    Some(Job::whole(seconds, bytes, move |attempt| {
        attempt.budget.require(bytes as u64, || "the answer".into())?;
        let first = if wants_one { last } else { 0 };
        let terms = series.terms(first..=last, &ring, attempt)?;
        let (mut sum, mut by_size) = (Counts::default(), Vec::new());
        for (j, ways) in (first..).zip(terms) {
            let sizes = j * orbit..=j * orbit + usize::from(centre);
            for size in sizes.filter(|&size| full.is_none_or(|full| full == size)) {
                if let Keep::UpTo(_) = ring.keep {
                    by_size.resize(size, BigUint::ZERO);
                    by_size.push(ways.clone());
                } else {
                    ring.add(&mut sum, ring.single(size, ways.clone()));
                }
            }
        }
        Ok(if let Keep::UpTo(_) = ring.keep { ring.collect(by_size) } else { sum })
    }))
}

impl Series {
    /// The most orbits that fit, or a number beyond any budget.
    fn most(&self) -> usize {
        let most = match self {
            Self::Crossings(rows, cols, _) => rows.min(cols).clone(),
            Self::QuarterTurn(half) => half / 2u32,
            Self::Diagonal(side) => side.clone(),
        };
        most.to_usize().map_or(usize::MAX / 8, |most| most.min(usize::MAX / 8))
    }

    /// The `wanted` terms, or for a total their sum. One term is a product and many come each from
    /// those before it, but a second count does the opposite.
    fn terms(
        &self,
        wanted: RangeInclusive<usize>,
        ring: &Ring,
        attempt: &Attempt,
    ) -> Result<Vec<BigUint>> {
        let (first, last) = wanted.into_inner();
        let by_products = (first == last) != attempt.again;
        // The last two terms, and then those that are kept.
        let start = || (if by_products { first } else { 0 }, vec![BigUint::zero(), BigUint::one()]);
        let (done, mut numbers) = attempt.saved().unwrap_or_else(start);
        for j in done..=last {
            attempt.pause(j, || numbers.clone())?;
            attempt.budget.report(Progress::Share((j as f64 / (last + 1) as f64).powi(2)));
            let ways = match j {
                0 => BigUint::one(),
                _ if by_products => self.by_product(j, attempt.budget)?,
                _ => self.after(j - 1, &numbers[0], &numbers[1]),
            };
            match numbers.get_mut(2) {
                Some(sum) if ring.keep == Keep::Total => *sum += &ways,
                _ => numbers.extend((j >= first).then(|| ring.reduce(ways.clone()))),
            }
            if j > 0 {
                numbers[0] = std::mem::replace(&mut numbers[1], ways);
            }
        }
        Ok(numbers.split_off(2))
    }

    /// The term after number `j`, from that one and the one `before` it.
    fn after(&self, j: usize, before: &BigUint, ways: &BigUint) -> BigUint {
        let scaled = match self {
            Self::Crossings(rows, cols, each) => (rows - j) * (cols - j) * each * ways,
            Self::QuarterTurn(half) => (half - 2 * j) * (half - 2 * j - 1u32) * ways,
            Self::Diagonal(side) => (side - j) * (ways + (side - j + 1u32) * before),
        };
        scaled / (j + 1)
    }

    fn by_product(&self, j: usize, budget: &Budget) -> Result<BigUint> {
        let ring = Ring::exact(Keep::Total);
        let product = |factors: Vec<BigUint>| {
            let factors = factors.into_iter().map(|factor| ring.single(0, factor)).collect();
            ring.product(factors, budget).map(|product| product.term(0))
        };
        let falling = |top: &BigUint, terms: usize| product((0..terms).map(|i| top - i).collect());
        let choose = |from: &BigUint, taken: usize| {
            let taken = (from - taken).to_usize().map_or(taken, |left| left.min(taken));
            long_quotient(&falling(from, taken)?, &falling(&taken.into(), taken)?, budget)
                .map(|(ways, _)| ways)
        };
        product(match self {
            Self::Crossings(rows, cols, each) => {
                let orbits = BigUint::one() << (j * each.ilog2() as usize);
                vec![choose(rows.min(cols), j)?, falling(rows.max(cols), j)?, orbits]
            }
            Self::QuarterTurn(half) => vec![choose(half, 2 * j)?, falling(&(2 * j).into(), j)?],
            Self::Diagonal(side) => {
                let (mut before, mut involutions) = (BigUint::zero(), BigUint::one());
                for things in 0..j {
                    budget.check()?;
                    (involutions, before) = (before * things + &involutions, involutions);
                }
                vec![choose(side, j)?, involutions]
            }
        })
    }
}
