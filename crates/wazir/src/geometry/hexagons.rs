//! Rows of hexagons, each half a cell to the left of the one above.
//!
//! They are a sheared rectangle, so steps are the rectangle's. Only the symmetries differ.

use std::sync::OnceLock;

use super::{Point, Rectangle, Tiling};
use crate::model::{Embedding, NONE};
use crate::problem::lattice::hexagonal_images;
use crate::{Board, Cell, Move, Piece};

type Vector = (i64, i64);

/// Takes row r and column c to r·`down` + c·`right` + `offset`.
#[derive(Clone, Copy, Debug)]
struct Map {
    down: Vector,
    right: Vector,
    offset: Vector,
}

impl Map {
    fn of(&self, (row, col): Point) -> Vector {
        let (row, col) = (row as i64, col as i64);
        (
            row * self.down.0 + col * self.right.0 + self.offset.0,
            row * self.down.1 + col * self.right.1 + self.offset.1,
        )
    }
}

#[derive(Debug)]
pub(super) struct Hexagons {
    rectangle: Rectangle,
    board: Board,
    /// The rotations and reflections, and how many of the first need no shift round an edge.
    maps: OnceLock<(Vec<Map>, usize)>,
}

impl Hexagons {
    pub fn new(rectangle: Rectangle, board: Board) -> Self {
        Self { rectangle, board, maps: OnceLock::new() }
    }

    /// A flat board is taken to lie among walls, or among holes if it has no wall. So a triangle that
    /// is cut from a rhombus has the symmetries of a triangle.
    fn maps(&self) -> &(Vec<Map>, usize) {
        self.maps.get_or_init(|| {
            let (Rectangle { rows, cols, shape }, marks) = (self.rectangle, self.board.marks());
            let around = if marks.contains(&Cell::Wall) { Cell::Wall } else { Cell::Hole };
            let is_in = |&cell: &usize| shape.wraps_cols() || marks.get(cell) != Some(&around);
            let cells = || (0..rows * cols).filter(is_in).map(|cell| self.point(cell));
            let bounds = |map: &Map| {
                let widen = |(least, most): (Vector, Vector), at: Vector| {
                    ((least.0.min(at.0), least.1.min(at.1)), (most.0.max(at.0), most.1.max(at.1)))
                };
                let points = cells().map(|point| map.of(point));
                points
                    .clone()
                    .next()
                    .map(|first| points.fold((first, first), widen))
                    .unwrap_or_default()
            };
            let images = hexagonal_images((1, 0)).zip(hexagonal_images((0, 1)));
            let maps =
                Vec::from_iter(images.map(|(down, right)| Map { down, right, offset: (0, 0) }));
            let (own, mut plain, mut shifted) = (bounds(&maps[0]), Vec::new(), Vec::new());
            for map in maps.into_iter().filter(|map| self.keeps_joins(map)) {
                let (least, _) = bounds(&map);
                let map = Map { offset: (own.0.0 - least.0, own.0.1 - least.1), ..map };
                let stays = |point| self.place(map.of(point)).is_some_and(|cell| is_in(&cell));
                match bounds(&map) == own && cells().all(stays) {
                    true => plain.push(map),
                    false => shifted.extend(shape.wraps_cols().then_some(map)),
                }
            }
            let count = plain.len();
            ([plain, shifted].concat(), count)
        })
    }

    /// Whether each way round the board becomes a way round it.
    fn keeps_joins(&self, map: &Map) -> bool {
        let Rectangle { rows, cols, shape } = self.rectangle;
        let is_round =
            |by: i64, side: usize, wraps: bool| by == 0 || wraps && by % side.max(1) as i64 == 0;
        let ways = [(shape.wraps_rows(), (rows, 0)), (shape.wraps_cols(), (0, cols))];
        ways.into_iter().filter(|way| way.0).map(|way| map.of(way.1)).all(|(down, right)| {
            is_round(down, rows, shape.wraps_rows()) && is_round(right, cols, shape.wraps_cols())
        })
    }

    fn place(&self, (row, col): Vector) -> Option<usize> {
        let to = self.step((0, 0), Move { down: row as i32, right: col as i32, steps: None })?;
        Some(self.cell(to))
    }
}

impl Tiling for Hexagons {
    fn array(&self) -> (usize, usize) {
        self.rectangle.array()
    }

    fn point(&self, cell: usize) -> Point {
        self.rectangle.point(cell)
    }

    fn cell(&self, point: Point) -> usize {
        self.rectangle.cell(point)
    }

    fn step(&self, from: Point, m: Move) -> Option<Point> {
        self.rectangle.step(from, m)
    }

    fn room(&self, m: Move) -> u64 {
        self.rectangle.room(m)
    }

    fn has_lines(&self, _: Move) -> bool {
        true
    }

    fn keeps(&self, _: usize, _: &Piece) -> bool {
        true
    }
}

/// A frontier crosses the board along one of the three kinds of row, or across one.
impl Embedding for Hexagons {
    fn directions(&self) -> usize {
        6
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let (row, col) = self.rectangle.rank(0, square);
        let keys = [row, col, row - col, row + col, 2 * row - col, 2 * col - row];
        (keys[direction], if direction == 0 { col } else { row })
    }

    fn symmetries(&self, shifts: bool) -> usize {
        let ((maps, plain), (downs, rights)) = (self.maps(), self.rectangle.shifts());
        if shifts { maps.len() * downs * rights } else { *plain }
    }

    fn mapped(&self, symmetry: usize, square: u32) -> u32 {
        let ((maps, _), (_, rights)) = (self.maps(), self.rectangle.shifts());
        let (row, col) = maps[symmetry % maps.len()].of(self.point(square as usize));
        let shift = symmetry / maps.len();
        let image = self.place((row + (shift / rights) as i64, col + (shift % rights) as i64));
        image.map_or(NONE, |cell| cell as u32)
    }
}
