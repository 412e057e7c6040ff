//! Sizes with letters in them: `n`, `mxn`, `4xn`, `6x2n+1`, `2x3xn`.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::algebra::Letter;
use crate::error::quoted;
use crate::notation::parse_number;
use crate::{Error, Form, Result, Size};

/// The most that a letter may be multiplied by, or that may be added to it.
const LARGEST_STEP: u64 = 1000;
/// The longest fixed side.
const WIDEST: u64 = 1_000_000_000;

/// `scale`·letter + `offset`. A fixed side has the scale 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub letter: Letter,
    pub scale: u64,
    pub offset: u64,
}

impl Side {
    fn fixed(length: u64) -> Self {
        Self { letter: Letter::N, scale: 0, offset: length }
    }

    fn of(letter: Letter) -> Self {
        Self { letter, scale: 1, offset: 0 }
    }

    pub fn at(self, argument: u64) -> u64 {
        self.scale * argument + self.offset
    }
}

/// The sizes for which a formula is proved. Those of any other family are among one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    /// n×n.
    Square,
    /// m×n.
    Rectangle,
    /// So many rows, and n columns.
    Rows(u64),
    /// n rows, and so many columns.
    Cols(u64),
}

/// The sizes of a family of boards, in the letter n or in m and n.
///
/// ```
/// use wazir::{Size, family::Sizes};
///
/// let sizes: Sizes = "6x2n+1".parse()?;
/// assert_eq!(sizes.at(&[4u32.into()])?, Size::new(6, 9));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(super) sides: [Side; 2],
    /// The sides of a box before those two: all fixed, or all like them.
    layers: Vec<Side>,
}

impl Sizes {
    /// Whether the text of a size is meant as a family.
    pub fn is_family(text: &str) -> bool {
        let is_known = |c: char| !c.is_alphabetic() || "mnxMNX".contains(c);
        text.contains(['m', 'n', 'M', 'N']) && text.chars().all(is_known)
    }

    /// 1 for n alone, and 2 for m and n.
    pub fn letters(&self) -> usize {
        1 + usize::from(self.sides[0].letter == Letter::M)
    }

    /// The size for `[n]` or `[m, n]`. Of a box it has the last two sides.
    pub fn at(&self, arguments: &[BigUint]) -> Result<Size> {
        let pair = pair(arguments, self.letters())?;
        let [rows, cols] =
            self.sides.map(|side| &pair[side.letter as usize] * side.scale + side.offset);
        Ok(Size { rows, cols })
    }

    /// As [`Self::at`]. With one letter, `m` is ignored.
    pub(crate) fn size(&self, m: u64, n: u64) -> Size {
        let [rows, cols] = self.sides.map(|side| side.at([m, n][side.letter as usize]));
        Size::new(rows, cols)
    }

    /// The same sizes with the layers of `form`, and of its kind of outline.
    pub(super) fn in_form(&self, form: &Form) -> Result<Self> {
        let (is_square, dimensions) = (self.base() == Base::Square, form.dimensions());
        if form.outline().is_some() && !is_square {
            return Err(Error::input(format!("an outline takes one number, and not {self}")));
        }
        match form.is_cube() && dimensions != self.layers.len() + 2 {
            true if is_square && self.layers.is_empty() => form
                .check()
                .map(|()| Self { layers: vec![self.sides[0]; dimensions - 2], ..self.clone() }),
            true => {
                Err(Error::input(format!("{self} is no size for a box of {dimensions} dimensions")))
            }
            false => Ok(self.clone()),
        }
    }

    /// `form`, as a box with these layers if there are any.
    pub(super) fn form(&self, form: &Form) -> Form {
        let fixed = Vec::from_iter(self.layers.iter().map(|side| side.offset.into()));
        match self.layers.first() {
            None => form.clone(),
            Some(Side { scale: 0, .. }) => form.clone().with_layers(&fixed).unwrap_or(form.clone()),
            Some(_) => form.clone().with_dimensions(self.layers.len() + 2),
        }
    }

    /// Without the layers of a box, which its form has.
    pub(super) fn flat(&self) -> Self {
        Self { sides: self.sides, layers: Vec::new() }
    }

    pub(crate) fn base(&self) -> Base {
        match self.sides {
            [Side { scale: 0, offset, .. }, _] => Base::Rows(offset),
            [_, Side { scale: 0, offset, .. }] => Base::Cols(offset),
            [rows, cols] if rows == cols => Base::Square,
            _ => Base::Rectangle,
        }
    }
}

/// The arguments as m and n, where m is 0 if there is one letter.
pub(super) fn pair(arguments: &[BigUint], letters: usize) -> Result<[BigUint; 2]> {
    match (arguments, letters) {
        ([n], 1) => Ok([BigUint::ZERO, n.clone()]),
        ([m, n], 2) => Ok([m.clone(), n.clone()]),
        (_, 1) => Err(Error::input("this family takes one number, n")),
        _ => Err(Error::input("this family takes two numbers, m and n")),
    }
}

impl From<Base> for Sizes {
    fn from(base: Base) -> Self {
        let n = Side::of(Letter::N);
        let sides = match base {
            Base::Square => [n, n],
            Base::Rectangle => [Side::of(Letter::M), n],
            Base::Rows(rows) => [Side::fixed(rows), n],
            Base::Cols(cols) => [n, Side::fixed(cols)],
        };
        Self { sides, layers: Vec::new() }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = if self.scale == 1 { String::new() } else { self.scale.to_string() };
        match (self.scale, self.offset) {
            (0, length) => write!(f, "{length}"),
            (_, 0) => write!(f, "{scale}{}", self.letter.name()),
            (_, offset) => write!(f, "({scale}{}+{offset})", self.letter.name()),
        }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layers.iter().try_for_each(|side| write!(f, "{side}x"))?;
        write!(f, "{}x{}", self.sides[0], self.sides[1])
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(&text.trim().to_ascii_lowercase()).map_err(|error| {
            error
                .reworded(|cause| format!("{cause}; a family looks like n, mxn, 4xn or 6x2n+1"))
                .at(format_args!("size {}", quoted(text)))
        })
    }
}

fn read(text: &str) -> Result<Sizes> {
    let mut layers: Vec<Side> = text.split(['x', '×']).map(read_side).collect::<Result<_>>()?;
    if layers.len() > 2 {
        // A piece in a box moves alike along all sides, so their order does not matter.
        layers.sort_by_key(|side| side.scale > 0);
        let third = layers[layers.len() - 3];
        if third.scale > 0 && layers.iter().any(|&side| side != third) {
            return Err(Error::input("two sides of a box may have letters, or all the same one"));
        } else if layers[0].at(1) == 0 {
            return Err(Error::input("a box with a side of 0 has no cells"));
        }
    }
    let sides = layers.split_off(layers.len().saturating_sub(2));
    let sides = [sides[0], sides[sides.len() - 1]];
    match sides {
        [Side { scale: 0, .. }, Side { scale: 0, .. }] => Err(Error::input("it has no letter")),
        [_, Side { letter: Letter::M, .. }]
        | [Side { letter: Letter::M, .. }, Side { scale: 0, .. }] => {
            Err(Error::input("m stands only for the rows, beside n for the columns"))
        }
        _ => Ok(Sizes { sides, layers }),
    }
}

fn read_side(text: &str) -> Result<Side> {
    let text = text.trim();
    let text = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
    let number = |text: &str, most: u64| {
        let number = parse_number(text.trim())?.to_u64().filter(|&number| number <= most);
        number.ok_or_else(|| Error::limit(format!("{} may be {most} at most", quoted(text))))
    };
    if text.contains("..") {
        return Err(Error::input("a letter can't stand beside a range"));
    }
    let Some((scale, offset)) = text.split_once(['m', 'n']) else {
        return number(text, WIDEST).map(Side::fixed);
    };
    let letter = if text[scale.len()..].starts_with('m') { Letter::M } else { Letter::N };
    let scale = match scale.trim() {
        "" => 1,
        scale => number(scale.strip_suffix('*').unwrap_or(scale), LARGEST_STEP)?,
    };
    let offset = match offset.trim().split_at_checked(1) {
        Some(("+", offset)) => number(offset, LARGEST_STEP)?,
        Some(("-", _)) => {
            return Err(Error::input("letters count from 0, so a side can't subtract"));
        }
        _ if offset.trim().is_empty() => 0,
        _ => return Err(Error::input(format!("{} can't follow the letter", quoted(offset)))),
    };
    if scale == 0 {
        return Err(Error::input("a letter can't be multiplied by 0"));
    }
    Ok(Side { letter, scale, offset })
}
