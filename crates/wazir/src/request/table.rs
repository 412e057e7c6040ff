//! Sizes with both sides ranging: `1..6x1..8`.

use crate::error::quoted;
use crate::notation::Sizes;
use crate::{Result, Size};

/// Every board whose rows lie in one range and whose columns lie in another.
///
/// ```
/// let table = wazir::request::Table::read("1..3x1..8")?.unwrap();
/// let sizes = table.by_antidiagonals().map(|size| size.to_string());
/// assert!(sizes.eq(["1x1", "1x2", "2x1", "1x3", "2x2", "3x1"]));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Each side is held as a range of square boards.
    rows: Sizes,
    cols: Sizes,
}

impl Table {
    /// `None` unless both sides of `text` are ranges. [`Sizes`] reads the others.
    pub fn read(text: &str) -> Result<Option<Self>> {
        let is_range = |side: &str| side.contains("..") && !side.contains(TIMES);
        let Some((rows, cols)) = text.split_once(TIMES).filter(|s| is_range(s.0) && is_range(s.1))
        else {
            return Ok(None);
        };
        let side = |side: &str| {
            side.parse::<Sizes>().map_err(|error| error.at(format_args!("table {}", quoted(text))))
        };
        Ok(Some(Self { rows: side(rows)?, cols: side(cols)? }))
    }

    /// The sizes in reading order.
    pub fn by_rows(self) -> impl Iterator<Item = Size> {
        self.rows.flat_map(move |row| self.cols.clone().map(move |col| crossing(&row, &col)))
    }

    /// The antidiagonals that lie whole in the table, each from the top down, as the OEIS reads one.
    pub fn by_antidiagonals(self) -> impl Iterator<Item = Size> {
        let (mut rows, mut cols) = (Vec::new(), Vec::new());
        self.rows.zip(self.cols).flat_map(move |(row, col)| {
            rows.push(row);
            cols.push(col);
            Vec::from_iter(rows.iter().zip(cols.iter().rev()).map(|(row, col)| crossing(row, col)))
        })
    }
}

const TIMES: [char; 3] = ['x', 'X', '×'];

fn crossing(row: &Size, col: &Size) -> Size {
    Size { rows: row.rows.clone(), cols: col.cols.clone() }
}
