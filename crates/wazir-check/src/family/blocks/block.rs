//! Small boards, each with an ordinary proof, and the cuts of larger boards into them.
//!
//! A board holds no more pieces than the blocks that it is cut into, and needs no more guards.

use std::collections::BTreeMap;

use super::Plane;
use crate::error::{Result, ensure, wrong};
use crate::reader::Reader;
use crate::single::check_body;
use crate::statement::FAMILY_VERSION;

/// Rows and columns.
pub(super) type Sides = (u32, u32);

/// The answer for each rectangle, less a rectangle at its top left.
pub(super) struct Blocks(BTreeMap<(Sides, Sides), Option<u64>>);

impl Blocks {
    /// Reads and checks all that starts with `block ROWS COLS`, perhaps `without ROWS COLS`.
    pub fn read(reader: &mut Reader, plane: &Plane) -> Result<Self> {
        let mut blocks = BTreeMap::new();
        while let Some(mut words) = reader.accept("block")? {
            let sides = (words.number()?, words.number()?);
            let notch =
                if words.accept("without") { (words.number()?, words.number()?) } else { (0, 0) };
            words.finish()?;
            ensure!(
                notch.0 < sides.0 && notch.1 < sides.1,
                "nothing is left of this block's sides"
            );
            let answer = check_body(reader, &plane.board(sides, notch)?, FAMILY_VERSION, None)?;
            let is_new = blocks.insert(key(sides, notch), answer).is_none();
            ensure!(is_new, "this block stands twice");
        }
        Ok(Self(blocks))
    }

    /// The answer on a whole rectangle; `None` if no placement guards it.
    pub fn answer(&self, sides: Sides) -> Result<Option<u64>> {
        self.find(sides, (0, 0))
    }

    fn find(&self, sides: Sides, notch: Sides) -> Result<Option<u64>> {
        if sides.0 == 0 || sides.1 == 0 {
            return Ok(Some(0));
        }
        let found = self.0.get(&key(sides, notch)).copied();
        found.ok_or_else(|| wrong!("the proof needs {}, and lacks it", name(sides, notch)))
    }

    /// The sum over the blocks of `base`, grown first by `turns` bands that turn its corner, and
    /// then by `straight` bands of columns. Each band is `p` wide.
    ///
    /// ```text
    /// B B 1 S | E     B is the base. Each band that turns has a copy of one L, here 1 and 2, and
    /// B B 1 2 | E     the later ones have p×p blocks S on both arms. A straight band is a block
    /// 1 1 1 2 | S     E of the base's height, and an S for each band that turned.
    /// S 2 2 2 | S
    /// ```
    pub fn sum(&self, base: Sides, p: u32, turns: u32, straight: u32) -> Result<u64> {
        let (turns, straight) = (u64::from(turns), u64::from(straight));
        let terms = [
            (1, base, (0, 0)),
            (turns, (base.0 + p, base.1 + p), base),
            (straight, (base.0, p), (0, 0)),
            (turns * (turns.saturating_sub(1) + straight), (p, p), (0, 0)),
        ];
        let used = terms.into_iter().filter(|&(copies, ..)| copies > 0);
        used.map(|(copies, sides, notch)| match self.find(sides, notch)? {
            Some(answer) => Ok(copies * answer),
            None => Err(wrong!("no placement guards {}, so it is of no use", name(sides, notch))),
        })
        .sum()
    }
}

/// A notch without squares is no notch.
fn key(sides: Sides, notch: Sides) -> (Sides, Sides) {
    (sides, if notch.0 == 0 || notch.1 == 0 { (0, 0) } else { notch })
}

fn name(sides: Sides, notch: Sides) -> String {
    match key(sides, notch) {
        ((rows, cols), (0, 0)) => format!("`block {rows} {cols}`"),
        ((rows, cols), (high, wide)) => format!("`block {rows} {cols} without {high} {wide}`"),
    }
}
