//! Grids that are laid over a board: a weight or the label of a region for each square.

mod table;

use hashbrown::HashMap;

use self::table::Table;
use super::frame;
use super::meaning::{Legend, whole_number};
use super::notes::Notes;
use super::options::Reader;
use crate::error::quoted;
use crate::{Board, Error, Result, Size};

/// Above this, a number with a point or an exponent may have lost digits.
const EXACT_IN_FLOATS: u64 = 1 << 53;

/// The weights or the regions of a board, as read from a file.
///
/// ```
/// use wazir::{Board, Square, notation::Reader};
///
/// let weights = Reader::default().weights(b"2 3\n1 2 3\n4 50 6\n")?;
/// let board = weights.on(Board::from(weights.size().clone()))?;
/// assert_eq!(board.weight(Square::new(2, 2)), Some(50));
///
/// let regions = Reader::default().regions(b"red, red, light blue\nred, pink, pink\n")?;
/// assert_eq!(regions.on(board)?.region(Square::new(2, 2)), Some(3));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay {
    size: Size,
    kind: Kind,
    values: Vec<u64>,
    notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Weights,
    Regions,
}

impl Overlay {
    /// Its rows and columns. The layers of a box stand one below the other.
    pub fn size(&self) -> &Size {
        &self.size
    }

    /// Remarks on how the file was read, for the person who wrote it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The `board` with these weights or regions. Fails if it has another size.
    pub fn on(&self, board: Board) -> Result<Board> {
        if *board.size() != self.size {
            let (own, needed) = (&self.size, board.size());
            return Err(Error::input(format!("this grid is {own}, but the board is {needed}")));
        }
        match self.kind {
            Kind::Weights => board.with_weights(self.values.clone()),
            Kind::Regions => board.with_regions(&self.values),
        }
    }
}

impl Reader {
    /// A grid of whole numbers of 0 or more, with or without a line that gives its size.
    pub fn weights(&self, bytes: &[u8]) -> Result<Overlay> {
        self.overlay(bytes, Kind::Weights, weight)
    }

    /// A grid of labels: letters, digits or coloured squares side by side, or words that are split.
    pub fn regions(&self, bytes: &[u8]) -> Result<Overlay> {
        let mut numbers = HashMap::new();
        self.overlay(bytes, Kind::Regions, |label| {
            // A level of many regions needs both cases of a letter, but `Red` is `red`.
            let is_word = label.chars().nth(1).is_some();
            let label = if is_word { label.to_lowercase() } else { label.into() };
            let next = numbers.len() as u64;
            Ok(*numbers.entry(label).or_insert(next))
        })
    }

    fn overlay(
        &self,
        bytes: &[u8],
        kind: Kind,
        mut value: impl FnMut(&str) -> Result<u64>,
    ) -> Result<Overlay> {
        let plain =
            Self { skipped_lines: self.skipped_lines, wording: self.wording, ..Self::default() };
        let (legend, mut notes) = (Legend::new(&plain)?, Notes::default());
        let text = frame::text(bytes, &legend, &mut notes)?;
        let table = Table::read(&text, kind, &legend, &mut notes)?;
        let (mut values, mut width) = (Vec::new(), None);
        for (row, number) in table.rows.iter().zip(1..) {
            let (place, start) = (format!("line {}", row.line), values.len());
            table.for_each_field(row, |field| {
                let col = values.len() - start + 1;
                let read = if field.is_empty() {
                    Err(Error::input("this field is empty"))
                } else {
                    value(field)
                };
                values.push(
                    read.map_err(|error| error.at(format_args!("{place}, square {number},{col}")))?,
                );
                Ok(())
            })?;
            let (own, usual) = (values.len() - start, *width.get_or_insert(values.len() - start));
            if own != usual {
                return Err(Error::input(format!(
                    "{place}: this row has {own} squares, but the first has {usual}"
                )));
            }
        }
        let width =
            width.filter(|&width| width > 0).ok_or_else(|| Error::input("the grid is empty"))?;
        Ok(Overlay {
            size: Size::new(table.rows.len() as u64, width as u64),
            kind,
            values,
            notes: notes.into_vec(),
        })
    }
}

fn weight(field: &str) -> Result<u64> {
    let exact = field
        .parse()
        .ok()
        .or_else(|| whole_number(field).filter(|&weight| weight < EXACT_IN_FLOATS));
    exact.ok_or_else(|| {
        let cause = match field.replace('−', "-").replace(',', ".").parse::<f64>() {
            Ok(number) if number < 0.0 => "is negative, and a weight is 0 or more",
            Ok(number) if number >= EXACT_IN_FLOATS as f64 => "is too large for a weight",
            Ok(number) if number.is_finite() => {
                "is not a whole number; multiply all weights to make them whole"
            }
            _ => "is no weight; a weight is a whole number of 0 or more",
        };
        Error::input(format!("{} {cause}", quoted(field)))
    })
}
