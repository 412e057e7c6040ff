//! A board that the rest of the library has never heard of, held against published counts.

use super::*;
use crate::model::{Embedding, Group, Model};
use crate::sweep::{Keep, Ring, best_order, tally};
use crate::{BigUint, Budget, Cell, Domination, Fixed, Move, Piece, Result, Shape, Square};

/// A Möbius band, as a cylinder of twice the length whose second half is the first upside down.
#[derive(Debug)]
struct Moebius {
    rows: usize,
    cols: usize,
}

impl Tiling for Moebius {
    fn area(&self) -> usize {
        self.rows * self.cols
    }

    fn point(&self, cell: usize) -> Point {
        (cell / self.cols, cell % self.cols)
    }

    fn cell(&self, (row, col): Point) -> usize {
        let row = if col < self.cols { row } else { self.rows - 1 - row };
        row * self.cols + col % self.cols
    }

    fn step(&self, from: Point, m: Move) -> Option<Point> {
        Rectangle { rows: self.rows, cols: 2 * self.cols, shape: Shape::Cylinder }.step(from, m)
    }

    fn room(&self, _: Move) -> u64 {
        (self.rows + 2 * self.cols) as u64
    }

    fn has_lines(&self, m: Move) -> bool {
        m.down == 0 || m.right == 0
    }

    fn fixed_piece(&self, kind: Fixed) -> Piece {
        kind.piece()
    }

    fn square(&self, cell: usize) -> Square {
        Square::new((cell / self.cols) as u32 + 1, (cell % self.cols) as u32 + 1)
    }

    fn locate(&self, square: Square, _: &str) -> Result<usize> {
        Ok(self.cell((square.row as usize - 1, square.col as usize - 1)))
    }

    fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()> {
        budget.require_per_square(self.rows, self.cols, bytes)
    }
}

impl Embedding for Moebius {
    fn directions(&self) -> usize {
        1
    }

    fn rank(&self, _: usize, square: u32) -> (i64, i64) {
        ((square as usize % self.cols) as i64, square.into())
    }

    fn symmetries(&self, shifts: bool) -> usize {
        if shifts { 2 * self.cols } else { 1 }
    }

    fn mapped(&self, shift: usize, square: u32) -> u32 {
        let (row, col) = self.point(square as usize);
        self.cell((row, (col + shift) % (2 * self.cols))) as u32
    }
}

fn band(rows: usize, cols: usize) -> GridOf<'static, Moebius> {
    GridOf {
        cells: vec![Cell::Free; rows * cols].into(),
        defined: vec![],
        tiling: Moebius { rows, cols },
    }
}

fn swept(model: &Model, grid: &GridOf<Moebius>, keep: Keep) -> crate::sweep::Counts {
    let budget = Budget::default();
    let (order, _) = best_order(model, &grid.tiling, &budget).unwrap();
    tally(&model.reordered(&order, &budget).unwrap(), &Ring::exact(keep), &budget).unwrap()
}

fn conflicts(grid: &GridOf<Moebius>, piece: &str) -> Model {
    let reach = Reach::rides(&piece.parse().unwrap());
    grid.conflicts(&reach, &grid.free_squares(), &Budget::default()).unwrap()
}

#[test]
fn a_new_tiling_is_all_that_the_sweep_needs() {
    // OEIS A182143: the independent sets of the Möbius ladder.
    for (cols, count) in (1..).zip([3u32, 5, 15, 33, 83, 197, 479, 1153]) {
        let grid = band(2, cols);
        assert_eq!(swept(&conflicts(&grid, "wazir"), &grid, Keep::Total).term(0), count.into());
    }
    // OEIS A137279: ceil(n/2) queens on a Möbius band of n by n.
    for (side, count) in (1usize..).zip([1u32, 4, 0, 16, 40, 192, 560]) {
        let (grid, queens) = (band(side, side), side.div_ceil(2));
        let counts = swept(&conflicts(&grid, "queen"), &grid, Keep::UpTo(queens));
        assert_eq!(counts.term(queens), count.into(), "{side}");
    }
}

#[test]
fn a_new_tiling_has_its_guards_and_symmetries() {
    // A rook's row goes round the ladder twice, so any one square guards all ten.
    let (grid, budget) = (band(2, 5), Budget::default());
    let model = grid.covering(&"rook".parse().unwrap(), &Domination::default(), &budget).unwrap();
    let fewest = swept(&model, &grid, Keep::Fewest);
    assert_eq!((fewest.term(0), fewest.size), (BigUint::from(10u8), BigUint::from(1u8)));
    assert_eq!(Group::new(&conflicts(&grid, "wazir"), &grid.tiling, &budget).unwrap().len(), 9);
}
