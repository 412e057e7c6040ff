//! A board square by square, and the rules of attack on it.
//!
//! Squares are the numbers of the tiling's cells.

use std::borrow::Cow;

use super::{Point, Tiling};
use crate::problem::Lattice;
use crate::scan::sparse;
use crate::{Board, Budget, Cell, Error, Fixed, Move, Piece, Result, Square};

#[derive(Clone, Debug)]
pub(crate) struct GridOf<'a, T> {
    pub cells: Cow<'a, [Cell]>,
    /// The moves of the fixed pieces that the board defines.
    pub defined: Vec<(Fixed, Piece)>,
    pub lattice: Lattice,
    pub tiling: T,
}

impl<T> std::ops::Deref for GridOf<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.tiling
    }
}

impl<'a, T: Tiling> GridOf<'a, T> {
    pub(super) fn new(board: &'a Board, tiling: T, budget: &Budget) -> Result<Self> {
        tiling.require_per_cell(2, budget)?;
        let cells = match board.marks().is_empty() {
            true => Cow::Owned(vec![Cell::Free; tiling.area()]),
            false => Cow::Borrowed(board.marks()),
        };
        Ok(Self { tiling, cells, defined: board.defined().to_vec(), lattice: board.lattice() })
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// The same grid, no longer borrowing its board.
    pub fn into_owned(self) -> GridOf<'static, T> {
        let Self { tiling, defined, lattice, cells } = self;
        GridOf { tiling, defined, lattice, cells: cells.into_owned().into() }
    }

    pub fn square(&self, index: usize) -> Square {
        self.tiling.square(index)
    }

    /// For each square, whether nothing is on it.
    pub fn free_squares(&self) -> Vec<bool> {
        self.cells.iter().map(|cell| matches!(cell, Cell::Free)).collect()
    }

    /// The squares that hold placed pieces.
    pub fn placed(&self) -> impl Iterator<Item = usize> {
        sparse(&self.cells, |cell| matches!(cell, Cell::Placed))
    }

    /// The squares of the placed pieces, which are like `piece`, and then of the fixed ones, each
    /// with its moves.
    pub fn given_pieces(&self, piece: &Piece) -> impl Iterator<Item = (usize, Piece)> {
        let fixed = self.cells.iter().enumerate().filter_map(|(square, &cell)| match cell {
            Cell::Fixed(kind) => Some((square, self.fixed_piece(kind))),
            _ => None,
        });
        self.placed().map(|square| (square, piece.clone())).chain(fixed)
    }

    /// Whether an attack from `from` on `to` is a conflict. Fixed pieces may attack each other.
    pub fn is_victim(&self, from: usize, to: usize) -> bool {
        match self.cells[to] {
            Cell::Placed => true,
            Cell::Fixed(_) => self.cells[from] == Cell::Placed,
            _ => false,
        }
    }

    /// The moves of a kind of fixed piece: the board's own, or else the usual ones.
    pub fn fixed_piece(&self, kind: Fixed) -> Piece {
        let defined = self.defined.iter().find(|defined| defined.0 == kind);
        defined.map_or_else(|| kind.piece().laid(self.lattice), |defined| defined.1.clone())
    }

    /// Whether a symmetry keeps the attacks of `piece`, and each of some `flags` of the squares.
    pub fn is_kept_by(&self, symmetry: usize, piece: &Piece, flags: &[&[bool]]) -> bool {
        let rides = piece.rides();
        let is_kept = |from: usize| {
            let to = self.mapped(symmetry, from as u32) as usize;
            let blocks = |at: usize| self.cells.get(at).is_none_or(|cell| cell.stops_riders());
            let has = |flag: &[bool], at: usize| flag.get(at) == Some(&true);
            (!rides || blocks(from) == blocks(to))
                && flags.iter().all(|flag| has(flag, from) == has(flag, to))
        };
        self.keeps(symmetry, piece) && (0..self.area()).all(is_kept)
    }

    /// The point one step of `m` away, unless that is off the board.
    #[inline]
    pub fn step(&self, from: Point, m: Move) -> Option<Point> {
        self.tiling.step(from, m)
    }

    /// The squares that `m` attacks from `from`, nearest first. Holes are among them, and so is
    /// the wall or fixed piece that ends the ray.
    #[inline]
    pub fn ray(&self, from: usize, m: Move) -> impl Iterator<Item = usize> {
        let mut at = self.point(from);
        let mut left = m.steps.unwrap_or(u32::MAX);
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            at = self.step(at, m)?;
            let index = self.cell(at);
            if self.cells[index].stops_riders() {
                left = 0;
            }
            (index != from).then_some(index)
        })
    }

    /// The squares that `piece` attacks from `from`. One may come more than once.
    #[inline]
    pub fn attacks(&self, piece: &Piece, from: usize) -> impl Iterator<Item = usize> {
        piece.moves().iter().flat_map(move |&m| self.ray(from, m))
    }

    /// The same, and perhaps `from` itself.
    #[inline]
    pub fn guarded(
        &self,
        piece: &Piece,
        from: usize,
        with_own: bool,
    ) -> impl Iterator<Item = usize> {
        self.attacks(piece, from).chain(with_own.then_some(from))
    }

    /// The open squares if pieces must not conflict, and otherwise the free ones.
    pub fn choices(
        &self,
        piece: &Piece,
        is_independent: bool,
        budget: &Budget,
    ) -> Result<Vec<bool>> {
        if is_independent { self.open_squares(piece, budget) } else { Ok(self.free_squares()) }
    }

    /// For each square, whether a new `piece` may stand there: it is free, and in conflict with no
    /// placed or fixed piece. Fails if a placed piece is in such a conflict itself.
    pub fn open_squares(&self, piece: &Piece, budget: &Budget) -> Result<Vec<bool>> {
        let (mut open, two_way) = (self.free_squares(), piece.two_way());
        let mut against_fixed = [const { None }; Fixed::COUNT];
        let pieces = sparse(&self.cells, |cell| matches!(cell, Cell::Placed | Cell::Fixed(_)));
        for (seen, from) in pieces.enumerate() {
            let cell = self.cells[from];
            let conflicts = match cell {
                Cell::Fixed(kind) => against_fixed[kind as usize]
                    .get_or_insert_with(|| self.fixed_piece(kind).against(piece)),
                _ => &two_way,
            };
            if seen % 64 == 63 {
                budget.check()?;
            }
            for to in self.attacks(conflicts, from) {
                if self.cells[to] == Cell::Placed {
                    let kind = if cell == Cell::Placed { "placed" } else { "fixed" };
                    return Err(Error::input(format!(
                        "the {kind} piece on {} and the placed piece on {} conflict",
                        self.name(from),
                        self.name(to)
                    )));
                }
                open[to] = false;
            }
        }
        Ok(open)
    }

    /// Two `occupied` squares of which the first attacks the second, if there are any.
    pub fn find_conflict(&self, piece: &Piece, occupied: &[bool]) -> Option<(usize, usize)> {
        let suspects = piece.moves().iter().filter(|&&m| !self.rules_out(m, occupied));
        suspects.copied().find_map(|m| {
            let mut pieces = sparse(occupied, |&piece| piece);
            pieces.find_map(|from| Some((from, self.ray(from, m).find(|&to| occupied[to])?)))
        })
    }
}

/// The squares whose marks are set.
pub(crate) fn marked(marks: &[bool]) -> impl Iterator<Item = u32> + Clone {
    (0..marks.len() as u32).filter(|&square| marks[square as usize])
}
