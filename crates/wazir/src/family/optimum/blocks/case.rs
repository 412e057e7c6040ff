//! The boards that grow from one base by whole bands, and a pattern that meets their blocks' sum.
//!
//! ```text
//! B B 1 F | E     B is the base. Each band that turns its corner has a copy of one L, here 1 and
//! B B 1 2 | E     2, and the later ones have square fillers F on both arms. A straight band is an
//! 1 1 1 2 | F     edge block E of the base's height, and a filler for each band that turned.
//! F 2 2 2 | F
//! ```

use num_bigint::BigUint;

use super::block::{Block, Blocks, Sides};
use super::pattern::{Axis, Pattern};
use crate::Result;

/// The bands that a board may gain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Growth {
    /// Straight ones only.
    Strip,
    /// Only those that turn.
    Square,
    Wide,
}

/// The part that a block plays in the cut of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Base,
    Corner,
    Edge,
    Filler,
}

/// How many bands turn the corner, and how many more are straight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands<T = u32> {
    pub turning: T,
    pub straight: T,
}

impl Bands {
    /// The copies of a pattern's band of rows, and of its band of columns.
    pub fn copies(self) -> Sides {
        (self.turning, self.turning + self.straight)
    }

    fn big(self) -> Bands<BigUint> {
        Bands { turning: self.turning.into(), straight: self.straight.into() }
    }
}

impl Growth {
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::Strip => &[Role::Base, Role::Edge],
            Self::Square => &[Role::Base, Role::Corner, Role::Filler],
            Self::Wide => &[Role::Base, Role::Corner, Role::Edge, Role::Filler],
        }
    }

    /// So many bands of each kind that it has.
    pub fn bands(self, turning: u32, straight: u32) -> Bands {
        match self {
            Self::Strip => Bands { turning: 0, straight },
            Self::Square => Bands { turning, straight: 0 },
            Self::Wide => Bands { turning, straight },
        }
    }
}

impl Role {
    pub fn block(self, base: Sides, period: u32) -> Block {
        match self {
            Self::Base => Block::whole(base),
            Self::Corner => Block::notched((base.0 + period, base.1 + period), base),
            Self::Edge => Block::whole((base.0, period)),
            Self::Filler => Block::whole((period, period)),
        }
    }

    /// How many of its blocks a board with so many bands has.
    pub fn multiplicity(self, Bands { turning, straight }: &Bands<BigUint>) -> BigUint {
        match self {
            Self::Base => 1u8.into(),
            Self::Corner => turning.clone(),
            Self::Edge => straight.clone(),
            Self::Filler => turning * (turning + straight) - turning,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub growth: Growth,
    pub base: Sides,
    pub period: u32,
    /// The answer on the block of each role that its growth has.
    pub answers: Vec<(Role, u64)>,
    pub pattern: Pattern,
}

/// The answer on the blocks of a board with so many bands.
fn sum(answers: &[(Role, u64)], bands: &Bands<BigUint>) -> BigUint {
    answers.iter().map(|&(role, answer)| role.multiplicity(bands) * answer).sum()
}

impl Case {
    /// `None` if no pattern is found that meets the blocks.
    pub(super) fn find(
        growth: Growth,
        base: Sides,
        period: u32,
        blocks: &mut Blocks,
    ) -> Result<Option<Self>> {
        let mut answers = Vec::new();
        for &role in growth.roles() {
            let Some(answer) = blocks.answer(role.block(base, period))? else { return Ok(None) };
            answers.push((role, answer));
        }
        let rows = Axis::new(base.0, if growth == Growth::Strip { 0 } else { period });
        let (cols, sample) = (Axis::new(base.1, period), growth.bands(1, 1));
        let (down, across) = sample.copies();
        // Most cuts already lose on the first board, which is cheaper to see than a pattern.
        let whole = blocks.answer(Block::whole((rows.length(down), cols.length(across))))?;
        if whole.map(BigUint::from) != Some(sum(&answers, &sample.big())) {
            return Ok(None);
        }
        let pattern = Pattern::best((rows, cols), across, blocks.plane, blocks.budget)?;
        let case = pattern.map(|pattern| Self { growth, base, period, answers, pattern });
        Ok(case.filter(Self::is_tight))
    }

    /// The count and the sum are polynomials of degree 2 at most in the numbers of bands. So they
    /// agree for all numbers if they do for those that add up to 2 at most.
    fn is_tight(&self) -> bool {
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (2, 0)].into_iter().all(|(turning, straight)| {
            let bands = self.growth.bands(turning, straight);
            self.answer(&bands.big()) == self.pattern.squares(bands.copies()).count().into()
        })
    }

    /// The answer on the board with so many bands.
    pub fn answer(&self, bands: &Bands<BigUint>) -> BigUint {
        sum(&self.answers, bands)
    }

    /// The bands of one of its boards.
    pub fn bands(&self, rows: &BigUint, cols: &BigUint) -> Bands<BigUint> {
        let turning = (rows - self.base.0) / self.period;
        Bands { straight: (cols - self.base.1) / self.period - &turning, turning }
    }

    pub fn block(&self, role: Role) -> Block {
        role.block(self.base, self.period)
    }

    /// The blocks of the board with so many bands, each with the place of its top left corner.
    pub fn cut(&self, Bands { turning, straight }: Bands) -> Vec<(Role, Sides)> {
        let ((high, wide), p) = (self.base, self.period);
        let mut cut = vec![(Role::Base, (0, 0))];
        for turn in (0..turning).map(|turn| turn * p) {
            cut.push((Role::Corner, (turn, turn)));
            for along in (0..turn).step_by(p as usize) {
                cut.extend(
                    [(along, wide + turn), (high + turn, along)].map(|at| (Role::Filler, at)),
                );
            }
        }
        for col in (turning..turning + straight).map(|band| wide + band * p) {
            cut.push((Role::Edge, (0, col)));
            cut.extend((0..turning).map(|turn| (Role::Filler, (high + turn * p, col))));
        }
        cut.retain(|&(role, _)| !self.block(role).is_empty());
        cut
    }
}
