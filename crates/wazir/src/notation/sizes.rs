//! Sizes and ranges of sizes: `8`, `3x7`, `1..20`, `4x2..40:2`.

use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::parse_number;
use crate::error::quoted;
use crate::{Error, Result, Size};

/// One size, or an inclusive range of them.
///
/// ```
/// use wazir::{Size, notation::Sizes};
///
/// let sizes: Sizes = "4x2..6:2".parse()?;
/// assert!(sizes.eq([Size::new(4, 2), Size::new(4, 4), Size::new(4, 6)]));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    next: Option<Size>,
    range: Option<Range>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Range {
    rows_vary: bool,
    cols_vary: bool,
    last: BigUint,
    step: BigUint,
}

impl Sizes {
    /// The index of the next size in a sequence: the side that varies, if it steps by 1, or the
    /// side of a lone square board.
    pub fn index(&self) -> Option<&BigUint> {
        let size = self.next.as_ref()?;
        match &self.range {
            Some(range) if !range.step.is_one() => None,
            Some(range) => Some(if range.rows_vary { &size.rows } else { &size.cols }),
            None => (size.rows == size.cols).then_some(&size.rows),
        }
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self { next: Some(size), range: None }
    }
}

impl Iterator for Sizes {
    type Item = Size;

    fn next(&mut self) -> Option<Size> {
        let size = self.next.take()?;
        if let Some(range) = &self.range {
            let side = if range.rows_vary { &size.rows } else { &size.cols } + &range.step;
            let pick = |varies, old: &BigUint| if varies { side.clone() } else { old.clone() };
            self.next = (side <= range.last).then(|| Size {
                rows: pick(range.rows_vary, &size.rows),
                cols: pick(range.cols_vary, &size.cols),
            });
        }
        Some(size)
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(side) = text.parse() {
            return Ok(Size::new(side, side).into());
        }
        read(text.trim()).map_err(|error| {
            error
                .reworded(|cause| format!("{cause}; a size looks like 8, 3x7 or 1..20"))
                .at(format_args!("size {}", quoted(text)))
        })
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            Sizes { next: Some(size), range: None } => Ok(size),
            _ => Err(Error::input(format!("{} is a range, and one size is needed", quoted(text)))),
        }
    }
}

fn read(text: &str) -> Result<Sizes> {
    let Some((rows, cols)) = text.split_once(['x', 'X', '×']) else {
        let (side, range) = read_side(text, true, true)?;
        return Ok(Sizes { next: Some(Size { rows: side.clone(), cols: side }), range });
    };
    let (rows, row_range) = read_side(rows.trim(), true, false)?;
    let (cols, col_range) = read_side(cols.trim(), false, true)?;
    if row_range.is_some() && col_range.is_some() {
        return Err(Error::input("only one side may be a range"));
    }
    Ok(Sizes { next: Some(Size { rows, cols }), range: row_range.or(col_range) })
}

fn read_side(text: &str, rows_vary: bool, cols_vary: bool) -> Result<(BigUint, Option<Range>)> {
    let Some((first, rest)) = text.split_once("..") else {
        return Ok((parse_number(text)?, None));
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (first, last, step) = (parse_number(first)?, parse_number(last)?, parse_number(step)?);
    if first > last {
        return Err(Error::input("the range runs backwards"));
    }
    if step.is_zero() {
        return Err(Error::input("the step is 0"));
    }
    Ok((first, Some(Range { rows_vary, cols_vary, last, step })))
}

/// The sides of one box, or of a range of them: `3x4x5`, or `2x3x1..9`.
///
/// ```
/// use wazir::notation::Boxes;
///
/// let boxes = Boxes::read("2x3x4..5")?.expect("there are three sides");
/// assert!(boxes.eq([[2u8, 3, 4], [2, 3, 5]].map(|sides| sides.map(Into::into))));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boxes {
    next: Option<Vec<BigUint>>,
    /// The place of the side that varies, and how it does.
    range: Option<(usize, Range)>,
}

impl Boxes {
    /// `None` for a text of fewer than three sides.
    pub fn read(text: &str) -> Result<Option<Self>> {
        let sides = text.split(['x', 'X', '×']).map(|side| read_side(side.trim(), true, true));
        if sides.clone().nth(2).is_none() {
            return Ok(None);
        }
        let at = |error: Error| error.at(format_args!("size {}", quoted(text)));
        let (sides, ranges): (_, Vec<_>) = sides.collect::<Result<_>>().map_err(at)?;
        let mut ranges =
            ranges.into_iter().enumerate().filter_map(|(at, range)| Some((at, range?)));
        match (ranges.next(), ranges.next()) {
            (range, None) => Ok(Some(Self { next: Some(sides), range })),
            _ => Err(at(Error::input("only one side of a box may be a range"))),
        }
    }

    /// The index of the next box in a sequence: the side that varies, if it steps by 1.
    pub fn index(&self) -> Option<&BigUint> {
        let (at, _) = self.range.as_ref().filter(|(_, range)| range.step.is_one())?;
        self.next.as_ref().map(|sides| &sides[*at])
    }
}

impl Iterator for Boxes {
    type Item = Vec<BigUint>;

    fn next(&mut self) -> Option<Self::Item> {
        let sides = self.next.take()?;
        if let Some((at, Range { last, step, .. })) = &self.range {
            let mut next = sides.clone();
            next[*at] += step;
            self.next = (next[*at] <= *last).then_some(next);
        }
        Some(sides)
    }
}
