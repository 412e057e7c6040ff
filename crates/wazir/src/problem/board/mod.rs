//! A board: its size, its joined edges, and what stands on it.

mod few;
mod forms;
mod rules;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use self::few::FewMarks;
use super::{Cell, Fixed, Form, Graph, Piece, Rules, Shape, Size};
use crate::{Error, Result, limits};

/// A square, counted from 1 at the top left. Squares sort in reading order.
///
/// The layers of a box lie one below another, and the vertices of a graph in one row.
/// [`Board::name`] gives what people call a cell of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 1 at the top.
    pub row: u32,
    /// The column, from 1 at the left.
    pub col: u32,
}

impl Square {
    /// The square in `row` and `col`, both counted from 1.
    pub fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A rectangle of squares, or another board that a [`Form`] or a [`Graph`] makes. One without marks
/// is only its size, however large, and a few marks on a large one take no array.
///
/// ```
/// use wazir::{Board, Cell, Square};
///
/// let mut board = Board::new(2, 3);
/// board.set(Square::new(1, 2), Cell::Hole)?;
/// assert_eq!(board, ".x.\n...".parse()?);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    form: Form,
    /// The sides of a box, and otherwise empty.
    box_sides: Vec<BigUint>,
    graph: Option<Arc<Graph>>,
    /// In reading order. Absent when every square is free, or when there are `few`.
    cells: Option<Arc<Vec<Cell>>>,
    few: Option<Arc<FewMarks>>,
    /// The moves of each defined kind of fixed piece that stands on it, in the order of the kinds.
    defined: Vec<(Fixed, Piece)>,
    /// Absent exactly when there are none.
    rules: Option<Arc<Rules>>,
}

/// A cube is the same board as the box with its sides.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let Self { size, form, box_sides, graph, cells, few, defined, rules } = self;
        let kind = |form: &Form| (form.shape(), form.is_hexagonal(), form.outline());
        (size, kind(form), box_sides) == (&other.size, kind(&other.form), &other.box_sides)
            && (graph, defined, rules) == (&other.graph, &other.defined, &other.rules)
            && match (few, &other.few) {
                (None, None) => *cells == other.cells,
                _ => self.marked().eq(other.marked()),
            }
    }
}

impl Eq for Board {}

impl Board {
    /// A plane board with every square free.
    pub fn new(rows: u64, cols: u64) -> Self {
        Size::new(rows, cols).into()
    }

    /// The same board with other edges joined.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { form: self.form.with_shape(shape), ..self }
    }

    /// The rows and columns of its [`Square`]s. [`Self::sides`] has those of a box or an outline.
    pub fn size(&self) -> &Size {
        &self.size
    }

    /// Its joined edges.
    pub fn shape(&self) -> Shape {
        self.form.shape()
    }

    /// Whether every square is free, and it has no weights, regions, quotas or clues.
    pub fn is_plain(&self) -> bool {
        self.cells.is_none() && self.few.is_none() && self.rules.is_none()
    }

    /// What is on `square`; `None` off the board.
    pub fn get(&self, square: Square) -> Option<Cell> {
        let within = |at: u32, side| at >= 1 && &BigUint::from(at) <= side;
        let Some(cells) = &self.cells else {
            let on_board =
                within(square.row, &self.size.rows) && within(square.col, &self.size.cols);
            let mark = self.few.as_ref().and_then(|few| few.by_square.get(&square).copied());
            return on_board.then_some(mark.unwrap_or(Cell::Free));
        };
        let (rows, cols) = self.size.sides()?;
        let (row, col) = (square.row.checked_sub(1)?, square.col.checked_sub(1)?);
        let is_on = row < rows && col < cols;
        let index = row as usize * cols as usize + col as usize;
        (is_on && self.is_inside(index)).then(|| cells[index])
    }

    /// Puts `cell` on `square`, in place of what was there.
    pub fn set(&mut self, square: Square, cell: Cell) -> Result<()> {
        let old = self.get(square).ok_or_else(|| self.off_board(square))?;
        if old == cell {
            return Ok(());
        }
        if self.graph.is_some() && cell.stops_riders() {
            return Err(Error::input("a graph has no walls and no fixed pieces"));
        }
        if let Cell::Fixed(kind) = cell
            && self.fixed_piece(kind) == Piece::of(Vec::new())
        {
            return Err(Error::input(format!("this board defines no piece '{}'", kind.letter())));
        }
        if let Some(index) = self.clue(square).and(self.index(square)) {
            *self = self.clone().with_rules(|rules| _ = rules.clues.remove(&(index as u32)));
        }
        if self.set_among_few(square, cell)? {
            return Ok(());
        }
        let (rows, cols) = self.listed_sides()?;
        let cells = self.cells.get_or_insert_with(|| Arc::new(vec![Cell::Free; rows * cols]));
        Arc::make_mut(cells)[(square.row as usize - 1) * cols + square.col as usize - 1] = cell;
        self.defined.retain(|&(kind, _)| old != Cell::Fixed(kind) || cells.contains(&old));
        if cell == Cell::Free && cells.iter().all(|&cell| cell == Cell::Free) {
            self.cells = None;
        }
        Ok(())
    }

    /// As [`Self::set`], but fails if the square has another mark already.
    pub fn mark(&mut self, square: Square, cell: Cell) -> Result<()> {
        let holds = match self.get(square).filter(|&old| old != cell) {
            None | Some(Cell::Free) => return self.set(square, cell),
            Some(Cell::Hole) => "is a hole",
            Some(Cell::Wall) => "is a wall",
            Some(Cell::Placed | Cell::Fixed(_)) => "holds a piece",
        };
        Err(Error::input(format!("square {} {holds} already", self.name(square))))
    }

    /// The moves of a kind of fixed piece on this board.
    pub fn fixed_piece(&self, kind: Fixed) -> Piece {
        let defined = self.defined.iter().find(|defined| defined.0 == kind);
        defined.map_or_else(|| kind.piece(), |defined| defined.1.clone()).laid(self.lattice())
    }

    /// The kinds of fixed piece that stand on it.
    pub(crate) fn fixed_kinds(&self) -> impl Iterator<Item = Fixed> {
        let usual =
            Fixed::ALL.into_iter().filter(|&kind| self.array().contains(&Cell::Fixed(kind)));
        usual.chain(self.defined.iter().map(|defined| defined.0))
    }

    pub(crate) fn defined(&self) -> &[(Fixed, Piece)] {
        &self.defined
    }

    /// The same board, with the moves for those definable kinds that stand on it.
    pub(crate) fn defining(self, pieces: impl IntoIterator<Item = (Fixed, Piece)>) -> Self {
        let stands =
            |kind| Fixed::DEFINABLE.contains(&kind) && self.array().contains(&Cell::Fixed(kind));
        let pieces = pieces.into_iter().filter(|&(kind, _)| stands(kind));
        let mut defined =
            Vec::from_iter(pieces.map(|(kind, piece)| (kind, piece.laid(self.lattice()))));
        defined.sort_by_key(|&(kind, _)| kind as u8);
        defined.dedup();
        Self { defined, ..self }
    }

    /// The same board with these `cells` in reading order, or with none.
    pub(crate) fn with_marks(&self, cells: Vec<Cell>) -> Self {
        let marked = cells.iter().any(|&cell| cell != Cell::Free);
        Self { cells: marked.then(|| Arc::new(cells)), few: None, ..self.clone() }
    }

    /// The number of squares that hold `cell`, which must not be a free one.
    pub(crate) fn count(&self, cell: Cell) -> usize {
        match cell {
            Cell::Placed => self.tally(|mark| matches!(mark, Cell::Placed)),
            _ => self.tally(|mark| mark == cell),
        }
    }

    pub(crate) fn from_cells(rows: usize, cols: usize, cells: Vec<Cell>) -> Self {
        assert_eq!(rows * cols, cells.len());
        let marked = cells.iter().any(|&cell| cell != Cell::Free);
        Self { cells: marked.then(|| Arc::new(cells)), ..Self::new(rows as u64, cols as u64) }
    }

    /// The cells in reading order; empty on a plain board. Only for a board that has
    /// [`Self::listed_sides`]: the marks of a larger one are in [`Self::marked`] alone.
    pub(crate) fn marks(&self) -> &[Cell] {
        match &self.few {
            Some(few) => self.listed_sides().map_or(&[], |sides| few.array(sides)),
            None => self.array(),
        }
    }

    pub(crate) fn off_board(&self, square: Square) -> Error {
        match self.form.outline() {
            Some(_) => Error::input(format!("square {square} is outside the board's outline")),
            None => Error::input(format!("square {square} is off the {} board", self.size)),
        }
    }

    /// Rows and columns, if the board is small enough to list.
    pub(crate) fn listed_sides(&self) -> Result<(usize, usize)> {
        let fits = |&(rows, cols): &(u32, u32)| {
            u64::from(rows.max(1)) * u64::from(cols.max(1)) <= limits::BOARD_AREA
        };
        let (rows, cols) = self.size.sides().filter(fits).ok_or_else(|| {
            let side = limits::BOARD_AREA.isqrt();
            Error::limit(format!(
                "this needs the board square by square, and the limit is {} squares ({side}x{side})",
                limits::BOARD_AREA
            ))
        })?;
        Ok((rows as usize, cols as usize))
    }
}

impl From<Size> for Board {
    fn from(size: Size) -> Self {
        let (form, box_sides, defined) = Default::default();
        Self { size, form, box_sides, graph: None, cells: None, few: None, defined, rules: None }
    }
}
