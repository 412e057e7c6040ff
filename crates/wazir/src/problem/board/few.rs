//! A few marks on a large board, held without an array.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{Board, Square};
use crate::problem::Cell;
use crate::scan::{sparse, tally};
use crate::{Error, Result, limits};

/// Up to this area an array costs next to nothing.
const SMALL_AREA: usize = 1 << 20;

/// Holes, walls and placed pieces. There is at least one.
#[derive(Clone, Debug, Default)]
pub(super) struct FewMarks {
    pub by_square: BTreeMap<Square, Cell>,
    /// All cells in reading order, once an engine has asked for them.
    array: OnceLock<Vec<Cell>>,
}

impl FewMarks {
    pub fn array(&self, (rows, cols): (usize, usize)) -> &[Cell] {
        self.array.get_or_init(|| {
            let mut cells = vec![Cell::Free; rows * cols];
            for (at, &cell) in &self.by_square {
                cells[(at.row as usize - 1) * cols + at.col as usize - 1] = cell;
            }
            cells
        })
    }
}

impl Board {
    /// The squares that are not free, in reading order, with what is on them. Those outside an
    /// outline are walls.
    ///
    /// ```
    /// use wazir::{Board, Cell, Square};
    ///
    /// let mut board = Board::new(1_000_000, 1_000_000);
    /// board.set(Square::new(5, 7), Cell::Hole)?;
    /// assert_eq!(Vec::from_iter(board.marked()), [(Square::new(5, 7), Cell::Hole)]);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn marked(&self) -> impl Iterator<Item = (Square, Cell)> {
        let (cells, cols) = (self.array(), self.size.sides().map_or(1, |sides| sides.1 as usize));
        let listed = sparse(cells, |cell| !matches!(cell, Cell::Free)).map(move |index| {
            (Square::new((index / cols) as u32 + 1, (index % cols) as u32 + 1), cells[index])
        });
        let few = self.few.iter().flat_map(|few| &few.by_square);
        listed.chain(few.map(|(&square, &cell)| (square, cell)))
    }

    /// The number of marks that pass `test`, which a free square must fail.
    pub(crate) fn tally(&self, test: impl Fn(Cell) -> bool) -> usize {
        let few = self.few.iter().flat_map(|few| few.by_square.values());
        few.filter(|&&cell| test(cell)).count() + tally(self.array(), |&cell| test(cell))
    }

    /// The marks of a whole rectangle that has a few holes, walls or placed pieces, and nothing else.
    pub(crate) fn few_marks(&self) -> Option<Vec<(Square, Cell)>> {
        let is_usual = self.is_classic() && !self.has_rules() && !self.is_plain();
        let marks = Vec::from_iter(is_usual.then(|| self.marked())?.take(limits::MARKS + 1));
        let has_fixed = marks.iter().any(|mark| matches!(mark.1, Cell::Fixed(_)));
        (marks.len() <= limits::MARKS && !has_fixed).then_some(marks)
    }

    pub(super) fn array(&self) -> &[Cell] {
        self.cells.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Puts `cell` on a square of the board if that needs no array, and says whether it did.
    /// Otherwise the board can be listed, and any marks are now in its array.
    pub(super) fn set_among_few(&mut self, square: Square, cell: Cell) -> Result<bool> {
        let sides = self.listed_sides();
        if self.cells.is_some() || sides.as_ref().is_ok_and(|&(m, n)| m * n <= SMALL_AREA) {
            return Ok(false);
        }
        let held = self.few.as_ref().map_or(0, |few| few.by_square.len());
        let is_full = held == limits::MARKS && self.get(square) == Some(Cell::Free);
        if is_full || matches!(cell, Cell::Fixed(_)) {
            sides.map_err(|_| {
                Error::limit(format!(
                    "a board of over {} squares takes {} holes, walls and placed pieces at most, and no fixed piece",
                    limits::BOARD_AREA,
                    limits::MARKS
                ))
            })?;
            *self = self.with_marks(self.marks().to_vec());
            return Ok(false);
        }
        let few = Arc::make_mut(self.few.get_or_insert_default());
        few.array.take();
        if cell == Cell::Free {
            few.by_square.remove(&square);
        } else {
            few.by_square.insert(square, cell);
        }
        self.few.take_if(|few| few.by_square.is_empty());
        Ok(true)
    }

    /// The same board with a free square for each placed piece.
    pub(crate) fn without_placed(&self) -> Self {
        let Some(few) = &self.few else {
            let lift = |&cell| if cell == Cell::Placed { Cell::Free } else { cell };
            return self.with_marks(self.array().iter().map(lift).collect());
        };
        let mut by_square = few.by_square.clone();
        by_square.retain(|_, cell| *cell != Cell::Placed);
        let few = (!by_square.is_empty()).then(|| FewMarks { by_square, array: OnceLock::new() });
        Self { few: few.map(Arc::new), ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::count::Query;
    use crate::testing::assert_refused;
    use crate::{Budget, ErrorKind, Fixed, Per, Piece, Problem, Question, Quota, render};

    #[test]
    fn a_board_is_the_same_however_it_holds_its_marks() {
        let (mut few, at) = (Board::new(1100, 1000), Square::new(1100, 2));
        few.set(at, Cell::Placed).unwrap();
        let mut listed = few.clone();
        listed.set(Square::new(1, 1), Cell::Fixed(Fixed::King)).unwrap();
        assert!(few != listed);
        listed.set(Square::new(1, 1), Cell::Free).unwrap();
        assert!(few.few.is_some() && listed.few.is_none());
        assert!(few == listed && few.marks() == listed.marks());
        few.set(at, Cell::Wall).unwrap();
        assert!(few != listed && few.marks().contains(&Cell::Wall));
        few.set(at, Cell::Free).unwrap();
        assert!(few.is_plain() && few == listed.without_placed());
    }

    #[test]
    fn what_needs_every_square_refuses_a_huge_board_with_a_mark() {
        let (mut board, budget) = (Board::new(1 << 20, 1 << 20), &Budget::default());
        board.set(Square::new(1, 1), Cell::Hole).unwrap();
        let problem = Problem::new(board.clone(), Piece::wazir());
        let (query, most) = (Query::new(problem.clone()), crate::max(&problem, budget).unwrap());
        let ruled = problem.on(board.clone().with_quota(Per::Row, Quota::exactly(1)));
        for outcome in [
            most.write_certificate(Vec::new(), budget),
            most.forced(budget).map(drop),
            render::board(&board, &[]).map(drop),
            render::Picture::of_board(&board, &[]).map(drop),
            crate::export::Model::on(&board, problem.clone(), &Question::Max, budget).map(drop),
            crate::max(&ruled, budget).map(drop),
            crate::review(&query, budget).map(drop),
            query.list(budget, |_| ControlFlow::Break(())),
            query.sample(1, budget, |_| ControlFlow::Break(())),
            query.clone().distinct().count(budget).map(drop),
            board.set_clue(Square::new(2, 2), 1),
            board.set(Square::new(2, 2), Cell::Fixed(Fixed::King)),
        ] {
            assert_refused(outcome, ErrorKind::Limit, "");
        }
        let mut holes = (1..).map(|col| board.set(Square::new(1, col), Cell::Hole));
        assert_eq!(holes.position(|outcome| outcome.is_err()), Some(limits::MARKS));
    }
}
