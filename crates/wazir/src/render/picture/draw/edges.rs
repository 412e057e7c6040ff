//! Round the cells: the rim of the board, the arrows on joined edges, and the coordinates.

use std::collections::BTreeMap;

use super::palette::{FAINT_INK, INK};
use super::{Canvas, marks};

use crate::render::picture::scene::{Anchor, Outline, Paint, Point, SQUARE, Text};
use crate::render::rows::layer_name;

impl Canvas<'_> {
    /// A closed line round each panel.
    pub(super) fn rim(&self) -> Vec<Outline> {
        let panels = &self.panels;
        if !panels.is_hexagonal && self.diagram.board.outline().is_none() {
            let size = (panels.cols as i32 * SQUARE, panels.rows as i32 * SQUARE);
            let panel =
                |panel| Outline::Rectangle { corner: panels.corner(panel), size, radius: 0 };
            return (0..panels.count).map(panel).collect();
        }
        // A side that two cells share is met once each way, and drops out.
        let mut sides = std::collections::BTreeSet::new();
        for (from, to) in self.cells().flat_map(|cell| panels.sides(cell)) {
            let _ = sides.remove(&(to, from)) || sides.insert((from, to));
        }
        let mut next: BTreeMap<Point, Point> = sides.into_iter().collect();
        let first = next.keys().next().copied();
        vec![Outline::lines(
            &Vec::from_iter(std::iter::successors(first, |at| next.remove(at))),
            true,
        )]
    }

    pub(super) fn edges(&mut self) {
        let (shape, (width, height), em) =
            (self.diagram.board.shape(), self.scene.board, self.scene.em);
        self.scene.paint(Paint::stroke(INK, (em / 10).max(3)).on(self.rim()));
        if !self.diagram.board.is_flat() {
            return;
        }
        // The arrows sit on a corner between two squares, where they hide neither a piece nor a number.
        let middle = |side: i32| if side > SQUARE { side / SQUARE / 2 * SQUARE } else { side / 5 };
        let (x, y, rows, cols) =
            (middle(width), middle(height), self.panels.rows, self.panels.cols);
        let beside = |cell, by: Point| (self.centre(cell).0 + by.0, self.centre(cell).1 + by.1);
        let [left, right, top, bottom] = match self.panels.is_hexagonal {
            false => [(0, y), (width, y), (x, 0), (x, height)],
            true => [
                beside(rows / 2 * cols, (-56, 0)),
                beside(rows / 2 * cols + cols - 1, (56, 0)),
                beside(cols / 2, (-50, -40)),
                beside((rows - 1) * cols + cols / 2, (-50, 40)),
            ],
        };
        let (up, down, along) = ((0, -1), (0, 1), (1, 0));
        let (far, sides) = match shape.is_twisted() {
            true => (down, "sides joined upside down"),
            false => (up, "joined sides"),
        };
        let joins = [
            (shape.wraps_cols(), 1, [(left, up), (right, far)], sides),
            (shape.wraps_rows(), 2, [(top, along), (bottom, along)], "joined ends"),
        ];
        for (_, count, arrows, meaning) in joins.into_iter().filter(|join| join.0) {
            for (place, way) in arrows {
                marks::arrows(count, way).stamp(&mut self.scene, &[place], 3 * em);
            }
            self.legend.push((marks::arrows(count, arrows[0].1), meaning.into()));
        }
    }

    /// Rows and columns from 1 at the top left, as answers name them, each by its first cell.
    pub(super) fn coordinates(&mut self) {
        let (board, panels, em) = (&self.diagram.board, &self.panels, self.scene.em);
        let size = (em * 9 / 10).min(if board.is_flat() { i32::MAX } else { SQUARE / 2 });
        let every = [1, 2, 5].into_iter().find(|every| every * SQUARE >= size * 9 / 5).unwrap_or(10)
            as usize;
        let named =
            |side: usize| (1..=side).filter(|&at| at % every == 0 || (at == 1 && every > 2));
        let (mut above, mut beside) =
            (Text::new(size, FAINT_INK, Anchor::Middle), Text::new(size, FAINT_INK, Anchor::End));
        let (rows, cols, gap) =
            (panels.rows, panels.cols, if board.is_flat() { em } else { size * 2 / 3 });
        // A column of hexagons leans, so its number stands where the cell before its first would.
        let lean = if panels.is_hexagonal { 38 } else { 0 };
        for panel in 0..panels.count {
            let first = |cells: &mut dyn Iterator<Item = usize>| {
                let inside =
                    cells.map(|cell| panel * rows * cols + cell).find(|&at| board.is_inside(at));
                inside.map(|cell| panels.centre(cell))
            };
            for col in named(cols) {
                let top = first(&mut (col - 1..rows * cols).step_by(cols));
                top.into_iter()
                    .for_each(|(x, y)| above.beside((x + lean, y - SQUARE / 2 - gap), col));
            }
            for row in named(rows) {
                let start = first(&mut ((row - 1) * cols..row * cols));
                start
                    .into_iter()
                    .for_each(|(x, y)| beside.beside((x - SQUARE / 2 - gap * 2 / 3, y), row));
            }
            if !board.is_flat() {
                let ((x, y), name) = (panels.corner(panel), layer_name(board, panel * rows));
                above.beside((x + cols as i32 * SQUARE / 2, y + rows as i32 * SQUARE + gap), name);
            }
        }
        self.scene.write(above);
        self.scene.write(beside);
    }
}
