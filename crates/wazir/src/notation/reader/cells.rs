//! Cells of any board: those of a box by their numbers, and the vertices of a graph by their names.

use super::frame::decode;
use super::options::Reader;
use crate::error::quoted;
use crate::problem::Lattice;
use crate::{Board, Cell, Error, Result, Square};

impl Reader {
    /// The cell of `board` that `text` names. On a flat board this is [`Self::square`].
    ///
    /// ```
    /// use wazir::{Form, notation::Reader};
    ///
    /// let cube = Form::default().with_dimensions(3).board(&[4u8.into()])?;
    /// assert_eq!(cube.name(Reader::default().cell("(1, 2, 3)", &cube)?), "1,2,3");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn cell(&self, text: &str, board: &Board) -> Result<Square> {
        let square = match (board.lattice(), board.graph()) {
            (Lattice::Cubes(_), _) => return self.in_box(&numbers(text)?, board),
            (_, Some(graph)) => graph
                .find(text.trim())
                .map(|vertex| Square::new(1, vertex + 1))
                .ok_or_else(|| Error::input(format!("the graph has no vertex {}", quoted(text))))?,
            (Lattice::Squares | Lattice::Hexagons | Lattice::Graph, None) => {
                self.square(text, board.size())?
            }
        };
        board.get(square).map(|_| square).ok_or_else(|| board.off_board(square))
    }

    /// Puts `cell` on each cell that a list names, and returns the remarks. On a flat board this is
    /// [`Self::squares`] and [`SquareList::mark`](super::SquareList::mark).
    pub fn mark_list(&self, bytes: &[u8], board: &mut Board, cell: Cell) -> Result<Vec<String>> {
        if board.is_flat() {
            return self.squares(bytes)?.mark(board, cell);
        }
        let (text, mut marked) = (decode(bytes)?, 0);
        let lines = (1..).zip(text.lines().map(str::trim)).skip(self.skipped_lines);
        for (number, line) in lines.filter(|(_, line)| !line.starts_with(['#', '`'])) {
            let cells = match board.lattice() {
                // A header names the columns.
                Lattice::Cubes(_)
                    if marked == 0 && !line.contains(|c: char| c.is_ascii_digit()) =>
                {
                    continue;
                }
                Lattice::Cubes(dimensions) => numbers(line).and_then(|all| {
                    all.chunks(dimensions).map(|at| self.in_box(at, board)).collect()
                }),
                _ => self.cell(line, board).map(|only| vec![only]).or_else(|_| {
                    let names = line.split([',', ';', ' ', '\t', '[', ']', '"']);
                    names
                        .filter(|name| !name.is_empty())
                        .map(|name| self.cell(name, board))
                        .collect()
                }),
            };
            let mark = |cells: Vec<Square>| {
                marked += cells.len();
                cells.into_iter().try_for_each(|square| board.mark(square, cell))
            };
            cells.and_then(mark).map_err(|error| error.at(format_args!("line {number}")))?;
        }
        Ok(Vec::from_iter((marked == 0).then(|| "the list has no cells".into())))
    }

    fn in_box(&self, numbers: &[u32], board: &Board) -> Result<Square> {
        let shift = u32::from(self.counts_from_zero);
        let square =
            board.square_at(&Vec::from_iter(numbers.iter().map(|at| at.saturating_add(shift))));
        square.ok_or_else(|| {
            let (cell, dimensions) = (
                Vec::from_iter(numbers.iter().map(u32::to_string)).join(","),
                board.form().dimensions(),
            );
            Error::input(format!(
                "{} is no cell of the {} box; a cell has {dimensions} numbers, which count from {}",
                quoted(&cell),
                board.label(),
                1 - shift
            ))
        })
    }
}

fn numbers(text: &str) -> Result<Vec<u32>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|()[]\"".contains(c));
    let number = |word: &str| {
        word.parse().map_err(|_| Error::input(format!("{} is no number of a cell", quoted(word))))
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}
