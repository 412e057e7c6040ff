//! The search for a period, and for a case for each remainder.

use num_bigint::BigUint;

use super::block::{Block, Blocks, Sides};
use super::case::{Case, Growth};
use crate::Result;

/// The checker repeats a band only so often, which a narrower one would need.
const MOST_COPIES: u32 = 31;
/// How many periods are tried that work on the boards that are whole multiples of them.
const PERIODS_TRIED: usize = 3;

/// One case for each remainder, in the certificate's order.
#[derive(Clone, Debug)]
pub(crate) struct Induction {
    pub growth: Growth,
    pub period: u32,
    pub cases: Vec<Case>,
}

impl Induction {
    /// For the strips of a `width`, or else for the square boards.
    pub(super) fn in_n(width: Option<u32>, blocks: &mut Blocks) -> Result<Option<Self>> {
        let growth = if width.is_some() { Growth::Strip } else { Growth::Square };
        with_period(width, blocks, |period, blocks| {
            let mut cases = Vec::new();
            for remainder in 0..period {
                let bases = lengths(remainder, period, blocks).map(|n| (width.unwrap_or(n), n));
                let Some(case) = first_case(growth, bases, period, blocks)? else {
                    return Ok(None);
                };
                cases.push(case);
            }
            Ok(Some(Self { growth, period, cases }))
        })
    }

    /// For the boards with no more rows than columns, from the least width that will do.
    pub(super) fn wide(blocks: &mut Blocks) -> Result<Option<Self>> {
        with_period(None, blocks, |period, blocks| {
            let mut cases = Vec::new();
            for width in 0..longest_base(period, blocks) + period {
                for excess in 0..period {
                    match Case::find(Growth::Wide, (width, width + excess), period, blocks)? {
                        Some(case) => cases.push(case),
                        None => {
                            cases.clear();
                            break;
                        }
                    }
                }
                if cases.len() == (period as usize).pow(2) {
                    return Ok(Some(Self { growth: Growth::Wide, period, cases }));
                }
            }
            Ok(None)
        })
    }

    /// From which length on the cases alone give the answer.
    pub fn start(&self) -> u32 {
        let latest = self.cases.iter().map(|case| case.base.1 + 1).max();
        latest.unwrap_or(0).saturating_sub(self.period)
    }

    /// The answer on one of its boards, or `None` if no placement guards it.
    pub(super) fn answer(
        &self,
        (rows, cols): Sides,
        blocks: &mut Blocks,
    ) -> Result<Option<BigUint>> {
        let (p, least) = (self.period, self.cases[0].base.0);
        let case = &self.cases[match self.growth {
            Growth::Strip | Growth::Square => cols % p,
            Growth::Wide => (rows - least) % p * p + (cols - rows) % p,
        } as usize];
        match cols < case.base.1 {
            true => Ok(blocks.answer(Block::whole((rows, cols)))?.map(BigUint::from)),
            false => Ok(Some(case.answer(&case.bands(&rows.into(), &cols.into())))),
        }
    }

    /// The boards that are smaller than the base of their remainder, and so need a block.
    pub fn small_boards(&self) -> Vec<Block> {
        let mut boards = Vec::new();
        for &Case { base: (rows, cols), .. } in &self.cases {
            let lengths = (cols % self.period..cols).step_by(self.period as usize);
            match self.growth {
                Growth::Strip => boards.extend(lengths.map(|n| Block::whole((rows, n)))),
                Growth::Square => boards.extend(lengths.map(|n| Block::whole((n, n)))),
                Growth::Wide => {}
            }
        }
        boards.retain(|board| !board.is_empty());
        boards.sort_unstable();
        boards
    }
}

/// The case of one board, which has no more rows than columns.
pub(super) fn case_of(rows: &BigUint, cols: &BigUint, blocks: &mut Blocks) -> Result<Option<Case>> {
    let remainder = |side: &BigUint, period: u32| u32::try_from(side % period).unwrap_or(0);
    let width = u32::try_from(rows).ok().filter(|&rows| rows <= widest_strip(blocks));
    let growth = if rows == cols { Growth::Square } else { Growth::Wide };
    let wide = with_period(None, blocks, |period, blocks| {
        let excess = remainder(&(cols - rows), period);
        let heights = lengths(remainder(rows, period), period, blocks);
        let bases = heights.take_while(|&m| BigUint::from(m) <= *rows).map(|m| (m, m + excess));
        first_case(growth, bases, period, blocks)
    });
    match (wide, width) {
        (Ok(Some(case)), _) => Ok(Some(case)),
        (failed, None) => failed,
        (_, Some(width)) => with_period(Some(width), blocks, |period, blocks| {
            let lengths = lengths(remainder(cols, period), period, blocks);
            let bases = lengths.take_while(|&n| BigUint::from(n) <= *cols).map(|n| (width, n));
            first_case(Growth::Strip, bases, period, blocks)
        }),
    }
}

/// The first answer of `attempt` on the periods that can work, for strips of a `width` or else for
/// boards that grow both ways.
///
/// Cutting only loses, so the block that repeats must be as sparse as any.
fn with_period<T>(
    width: Option<u32>,
    blocks: &mut Blocks,
    mut attempt: impl FnMut(u32, &mut Blocks) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let (growth, growing) = if width.is_some() { (Growth::Strip, 1) } else { (Growth::Square, 2) };
    let sides = |length: u32| (width.unwrap_or(length), length);
    let (span, is_max) = (blocks.plane.span, blocks.plane.question.seeks_most());
    // Guards that share no square tile the board soon or never.
    let longest = if is_max { 8 * span + 4 } else { 2 * span + 2 };
    let (mut sparsest, mut tries) = (None, 0);
    for period in span.div_ceil(MOST_COPIES)..=longest {
        let Some(answer) = blocks.answer(Block::whole(sides(period)))? else { continue };
        let area = u64::from(sides(period).0) * u64::from(period);
        if sparsest.is_some_and(|(least, its_area)| answer * its_area > least * area) {
            continue;
        }
        sparsest = Some((answer, area));
        // A board of a few blocks rules out most periods, and costs a maximum less than a pattern.
        let copies = span / period + 2;
        let filled = Some(answer * u64::from(copies.pow(growing)));
        if is_max && blocks.answer(Block::whole(sides(copies * period)))? != filled {
            continue;
        }
        if Case::find(growth, sides(0), period, blocks)?.is_some() {
            tries += 1;
            let found = attempt(period, blocks)?;
            if found.is_some() || tries == PERIODS_TRIED {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

fn first_case(
    growth: Growth,
    mut bases: impl Iterator<Item = Sides>,
    period: u32,
    blocks: &mut Blocks,
) -> Result<Option<Case>> {
    bases.find_map(|base| Case::find(growth, base, period, blocks).transpose()).transpose()
}

/// The sides with one remainder that a base may have.
fn lengths(remainder: u32, period: u32, blocks: &Blocks) -> impl Iterator<Item = u32> + use<> {
    (remainder..=longest_base(period, blocks)).step_by(period as usize)
}

/// The edges of a board can pay for an irregular placement up to a side of about the span squared.
fn longest_base(period: u32, blocks: &Blocks) -> u32 {
    3 * period + 2 * blocks.plane.span.pow(2)
}

/// A wider board that is no wide case is not tried as a strip.
fn widest_strip(blocks: &Blocks) -> u32 {
    longest_base(8 * blocks.plane.span, blocks)
}
