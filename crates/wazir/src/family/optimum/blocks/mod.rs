//! The domino proof, made general, and found from the moves alone.
//!
//! Cutting a board into [blocks](block) bounds its answer from one side, and a [pattern] that
//! stretches to it bounds it from the other. Where the two meet on all the boards that grow from
//! one base, that is a [case], and an [induction] has a case for each remainder.

mod block;
mod case;
mod certificate;
mod explanation;
mod illustration;
mod induction;
mod pattern;
mod plane;
mod single;
#[cfg(test)]
mod tests;
mod theorem;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

pub(super) use theorem::explained;

use self::block::Blocks;
use self::case::Growth;
use self::induction::Induction;
use self::plane::Plane;
use super::method::{self, Claim, Illustration, Method};
use crate::algebra::{Letter, Regularity};
use crate::family::{Base, Formula};
use crate::text::Text;
use crate::{Budget, Error, Result};

pub(super) const METHOD: Method = Method { prove, single: single::optimum };

/// The widest strip that is tried. One that is wider is a row of m×n.
const WIDEST_STRIP: u64 = 1 << 12;

/// One half, or on m×n a second for a piece that is not the same when transposed.
struct ByBlocks {
    halves: Vec<Half>,
}

/// The boards of a family that have no more rows than columns, once its plane has turned them.
struct Half {
    plane: Plane,
    /// On m×n, one for each width from 1 that `main` leaves out.
    narrow: Vec<Induction>,
    main: Induction,
}

fn prove(claim: &Claim, budget: &Budget) -> Result<Option<Box<dyn method::Induction>>> {
    let Some(plane) = Plane::new(claim.shape, &claim.piece, &claim.question) else {
        return Ok(None);
    };
    let turned = plane.clone().turned(true);
    let planes = match claim.base {
        Base::Rows(width) | Base::Cols(width) if !(1..=WIDEST_STRIP).contains(&width) => {
            return Ok(None);
        }
        Base::Rectangle if turned.piece != plane.piece => vec![plane, turned],
        Base::Square | Base::Rectangle | Base::Rows(_) => vec![plane],
        Base::Cols(_) => vec![turned],
    };
    let halves = planes.into_iter().map(|plane| Half::find(claim.base, plane, budget));
    Ok(Some(Box::new(ByBlocks { halves: halves.collect::<Result<_>>()? })))
}

impl Half {
    fn find(base: Base, plane: Plane, budget: &Budget) -> Result<Self> {
        let blocks = &mut Blocks::new(&plane, budget);
        let main = match base {
            Base::Square => Induction::in_n(None, blocks),
            Base::Rows(width) | Base::Cols(width) => Induction::in_n(Some(width as u32), blocks),
            Base::Rectangle => Induction::wide(blocks),
        }?;
        let main =
            main.ok_or_else(|| Error::limit("no placement that repeats meets a cut into blocks"))?;
        let widths = 1..if main.growth == Growth::Wide { main.cases[0].base.0 } else { 0 };
        let narrow = widths.map(|width| {
            let missing = || {
                Error::limit(format!("blocks settle the wide boards, but not the width {width}"))
            };
            Induction::in_n(Some(width), blocks)?.ok_or_else(missing)
        });
        Ok(Self { narrow: narrow.collect::<Result<_>>()?, main, plane })
    }

    /// On m×n, the width from which `main` holds.
    fn least_wide(&self) -> Option<u32> {
        (self.main.growth == Growth::Wide).then(|| self.main.cases[0].base.0)
    }

    /// On m×n, the induction for one width, if it has its own.
    fn strips(&self, width: u64) -> Option<&Induction> {
        self.narrow.get(width.checked_sub(1)? as usize)
    }
}

impl method::Induction for ByBlocks {
    fn formula(&self, budget: &Budget) -> Result<Formula> {
        let halves = [&self.halves[0], &self.halves[self.halves.len() - 1]];
        let (main, mut blocks) =
            (&halves[0].main, halves.map(|half| Blocks::new(&half.plane, budget)));
        let value = |m: u64, n: u64| {
            let (half, rows, cols) = match main.growth {
                Growth::Strip => (0, main.cases[0].base.0.into(), n),
                Growth::Square => (0, n, n),
                Growth::Wide => (usize::from(m > n), m.min(n), m.max(n)),
            };
            let induction = halves[half].strips(rows).unwrap_or(&halves[half].main);
            let answer = match rows {
                0 => Some(BigUint::ZERO),
                _ => induction.answer((rows as u32, cols as u32), &mut blocks[half])?,
            };
            Ok(answer.map(BigInt::from))
        };
        let regular = |start: u32, period: u32, degree| Regularity {
            start: start.into(),
            period: period.into(),
            degree,
        };
        let Some(least) = halves.map(Half::least_wide).into_iter().max().flatten() else {
            let degree = if main.growth == Growth::Square { 2 } else { 1 };
            return Formula::quasi_polynomial(
                1,
                regular(main.start(), main.period, degree),
                value,
                budget,
            );
        };
        let narrow = |letter, width: u64| {
            let half = halves[usize::from(letter != Letter::M)];
            let (start, period) = half
                .strips(width)
                .map_or((0, half.main.period), |strips| (strips.start(), strips.period));
            regular(start.max(width as u32), period, 1)
        };
        let wide = regular(least, main.period.lcm(&halves[1].main.period), 1);
        Formula::with_narrow_boards(wide, narrow, value, budget)
    }

    fn write(&self, text: &mut Text) -> Result<()> {
        certificate::write(self, text)
    }

    fn paragraphs(&self, budget: &Budget) -> Result<Vec<String>> {
        explanation::paragraphs(&self.halves, budget)
    }

    fn illustration(&self, budget: &Budget) -> Result<Option<Illustration>> {
        illustration::of(&self.halves[0], budget).map(Some)
    }
}
