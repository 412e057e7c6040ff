//! What the user says about a file, and what a front end calls each choice.

use crate::error::quoted;
use crate::{Cell, Error, Piece, Result};

/// Reads board files and square lists.
///
/// ```
/// use wazir::notation::{Marks, Reader};
/// use wazir::{Size, Square};
///
/// let reader = Reader::default().with_marks(Marks::default().with_free("0"));
/// let files = reader.boards(b"2\n0 1\n0 0\n3\n1 0 0\n0 0 0\n0 0 0\n")?;
/// assert_eq!((files.len(), &files[0].board), (2, &".x\n..".parse()?));
///
/// let list = reader.with_origin(0)?.squares(b"row,col\n0,2\n")?;
/// let (squares, _notes) = list.on(&Size::new(3, 3))?;
/// assert_eq!(squares, [Square::new(1, 3)]);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(super) marks: Marks,
    pub(super) piece: Option<Piece>,
    pub(super) rides: bool,
    pub(super) skipped_lines: usize,
    pub(super) has_header: bool,
    pub(super) is_hexagonal: bool,
    pub(super) has_clues: bool,
    pub(super) counts_from_zero: bool,
    pub(super) wording: Wording,
}

impl Reader {
    /// Gives the marks of board files other meanings.
    pub fn with_marks(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    /// Says whether a new piece rides, so that it matters whether `X` and `*` are holes or walls.
    pub fn with_riders(self, rides: bool) -> Self {
        Self { rides, ..self }
    }

    /// As [`Self::with_riders`] for this piece. A board that holds its letters gets a note too.
    pub fn with_piece(self, piece: &Piece) -> Self {
        Self { rides: piece.rides(), piece: Some(piece.clone()), ..self }
    }

    /// Ignores so many lines at the top of a file.
    pub fn with_skipped_lines(self, skipped_lines: usize) -> Self {
        Self { skipped_lines, ..self }
    }

    /// Says that a square list starts with the board's size and the number of squares.
    pub fn with_header(self, has_header: bool) -> Self {
        Self { has_header, ..self }
    }

    /// Whether the cells are hexagons, so that a board may be drawn with its rows staggered.
    pub fn with_hexagons(self, is_hexagonal: bool) -> Self {
        Self { is_hexagonal, ..self }
    }

    /// Whether a digit on a board is a clue: a wall that has so many pieces beside it.
    pub fn with_clues(self, has_clues: bool) -> Self {
        Self { has_clues, ..self }
    }

    /// The number of the first row and column in `row,col`, which must be 0 or 1.
    pub fn with_origin(self, origin: u64) -> Result<Self> {
        if origin > 1 {
            let error = Error::input("rows and columns count from 0 or from 1");
            return Err(error.at(self.wording.name(Switch::Origin)));
        }
        Ok(Self { counts_from_zero: origin == 0, ..self })
    }

    /// How messages name a switch, alone or set to a value. The default is the command's flag.
    pub fn with_wording(self, wording: fn(Switch, Option<&str>) -> String) -> Self {
        Self { wording: Wording(wording), ..self }
    }
}

/// A choice that a message of the [`Reader`] may advise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// [`Marks::with_free`]
    Free,
    /// [`Marks::with_holes`]
    Holes,
    /// [`Marks::with_walls`]
    Walls,
    /// [`Marks::with_placed`]
    Placed,
    /// [`Marks::with_targets`]
    Targets,
    /// [`Marks::with_fixed`]
    Fixed,
    /// [`Reader::with_origin`]
    Origin,
    /// [`Reader::with_header`]
    Header,
    /// [`Reader::with_skipped_lines`]
    SkipLines,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wording(fn(Switch, Option<&str>) -> String);

impl Wording {
    pub fn name(self, switch: Switch) -> String {
        self.0(switch, None)
    }

    pub fn set(self, switch: Switch, value: impl ToString) -> String {
        self.0(switch, Some(&value.to_string()))
    }
}

impl Default for Wording {
    fn default() -> Self {
        Self(|switch, value| {
            let flag = match switch {
                Switch::SkipLines => "--skip-lines".into(),
                _ => format!("--{switch:?}").to_lowercase(),
            };
            match value {
                None => flag,
                Some(value) if value.contains('=') || value.parse::<u64>().is_ok() => {
                    format!("{flag} {value}")
                }
                Some(value) => format!("{flag} {}", quoted(value)),
            }
        })
    }
}

/// Meanings for the characters of a board file, beside or instead of the usual ones.
///
/// When only one of `0` and `1` is given, the other is a hole if that one is free, and else free.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub(super) given: Vec<(char, Meaning)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Cell(Cell),
    Target,
    Fixed(Piece),
}

impl Marks {
    /// Reads each of `marks` as a free square.
    pub fn with_free(self, marks: &str) -> Self {
        self.with(marks, &Meaning::Cell(Cell::Free))
    }

    /// Reads each of `marks` as a hole.
    pub fn with_holes(self, marks: &str) -> Self {
        self.with(marks, &Meaning::Cell(Cell::Hole))
    }

    /// Reads each of `marks` as a wall.
    pub fn with_walls(self, marks: &str) -> Self {
        self.with(marks, &Meaning::Cell(Cell::Wall))
    }

    /// Reads each of `marks` as a placed piece.
    pub fn with_placed(self, marks: &str) -> Self {
        self.with(marks, &Meaning::Cell(Cell::Placed))
    }

    /// Reads each of `marks` as a free square that domination must guard.
    pub fn with_targets(self, marks: &str) -> Self {
        self.with(marks, &Meaning::Target)
    }

    /// Reads a mark as a fixed piece, given as in `A=archbishop`. A letter's other case is the
    /// same piece, unless it is given a meaning too. A small letter faces down the board.
    pub fn with_fixed(self, definition: &str) -> Result<Self> {
        match definition.split_once('=').map(|(mark, piece)| (mark.trim(), piece)) {
            Some((mark, piece)) if mark.chars().count() == 1 => {
                Ok(self.with(mark, &Meaning::Fixed(piece.parse()?)))
            }
            _ => Err(Error::input(format!(
                "{} is not a letter and its piece, as A=archbishop is",
                quoted(definition)
            ))),
        }
    }

    fn with(mut self, marks: &str, meaning: &Meaning) -> Self {
        self.given.extend(marks.chars().map(|mark| (mark, meaning.clone())));
        self
    }
}
