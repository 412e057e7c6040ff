//! Rooks that guard a full board: every row has one, or every column has.
//!
//! The others leave i ≥ 1 rows and j ≥ 1 columns empty, and inclusion and exclusion takes those away.

use num_bigint::{BigInt, BigUint};
use num_integer::binomial;
use num_traits::{Pow, ToPrimitive};

use crate::geometry::Symmetry;
use crate::job::Job;
use crate::optimum::Classic;
use crate::query::{Force, Query, Task};
use crate::sweep::Keep;
use crate::{Budget, Domination, Error, Result};

pub(crate) fn offer(
    query: &Query,
    symmetry: Symmetry,
    task: &Task,
    _: &Budget,
) -> Result<Option<Job>> {
    let is_rook =
        matches!(&query.force, Force::Alike(piece) if Classic::of(piece) == Some(Classic::Rook));
    let is_usual = query.domination == Some(Domination::default()) && query.board.is_plain();
    Ok((is_rook && is_usual && symmetry == Symmetry::IDENTITY).then(|| job(query, task)).flatten())
}

fn job(query: &Query, task: &Task) -> Option<Job> {
    let size = query.board.size();
    let [short, long] = [size.shorter_side(), (&size.rows).max(&size.cols)]
        .map(|side| side.to_u32().map(|side| side as usize));
    let (short, long, ring) = (short.filter(|&side| side > 0)?, long?, task.ring.clone());
    let last = match ring.keep {
        Keep::Most => return None,
        Keep::Fewest => short,
        Keep::Total => 0,
        Keep::UpTo(limit) => limit.min(short * long),
    };
    let (area, is_fewest) =
        (short as f64 * long as f64, ring.keep == Keep::Fewest || task.only == Some(short));
    let limbs =
        1.0 + if last == 0 { area } else { area.min(last as f64 * libm::log2(area)) } / 64.0;
    let seconds = 1e-8
        * limbs
        * if is_fewest { limbs } else { area * (5.0 + last as f64) * (1.0 + long as f64 / 64.0) };
    Some(Job::whole(
        seconds,
        32.0 * limbs * if is_fewest { 1.0 } else { 1.0 + last as f64 },
        move |attempt| {
            if is_fewest {
                // On a square, those with one in each row and in each column come twice.
                let (by_rows, twice) =
                    (BigUint::from(long).pow(short), || (1..=short).product::<BigUint>());
                return Ok(ring
                    .single(short, if short == long { by_rows * 2u8 - twice() } else { by_rows }));
            }
            let (rows, cols) = if attempt.again { (long, short) } else { (short, long) };
            let mut sums = vec![BigInt::ZERO; last + 1];
            let mut add = |squares: usize, mut term: BigInt| match ring.keep {
                Keep::Total => sums[0] += term << squares,
                _ => {
                    for (size, sum) in sums.iter_mut().enumerate().take(squares + 1) {
                        *sum += &term;
                        term = term * (squares - size) / (size + 1);
                    }
                }
            };
            add(rows * cols, 1.into());
            for i in 1..=rows {
                let mut times: BigInt =
                    binomial(BigInt::from(rows), i.into()) * if i % 2 == 0 { -1 } else { 1 };
                for j in 1..=cols {
                    attempt.budget.check()?;
                    times = -times * (cols + 1 - j) / j;
                    add((rows - i) * (cols - j), times.clone());
                }
            }
            let counts = sums.iter().map(BigInt::to_biguint).collect::<Option<_>>();
            Ok(ring.collect(
                counts.ok_or_else(|| Error::fault("the empty lines gave a negative count"))?,
            ))
        },
    ))
}
