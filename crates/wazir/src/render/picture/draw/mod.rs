//! From a diagram to a scene: the layers from the bottom up, then the words around them.

mod board;
mod edges;
mod figures;
mod frame;
mod links;
mod marks;
mod outline;
mod palette;
mod proof;
mod regions;

use self::marks::Mark;
use super::Picture;
use super::captions::noun;
use super::diagram::Diagram;
use super::panels::Panels;
use super::scene::{Point, SQUARE, Scene};
use crate::Cell;

/// On a board with a longer side, fine shapes would be too small to make out.
const DETAILED_SIDE: i32 = 32;

/// A scene under way, and the legend of what is on it.
struct Canvas<'a> {
    diagram: &'a Diagram,
    panels: Panels,
    scene: Scene,
    legend: Vec<(Mark, String)>,
}

pub(super) fn scene(picture: &Picture) -> Scene {
    let Picture { diagram, title, layers } = picture;
    let panels = Panels::new(&diagram.board);
    let board = panels.size;
    let scene = Scene {
        board,
        em: (board.0.max(board.1) / 38).max(23),
        title: title.clone(),
        description: picture.description(),
        ..Scene::default()
    };
    let mut canvas = Canvas { diagram, panels, scene, legend: Vec::new() };
    if diagram.grid.area() > 0 {
        if layers.board {
            canvas.squares();
            canvas.edges();
            canvas.coordinates();
        }
        if layers.proof {
            canvas.proof();
            canvas.regions();
            canvas.faults();
        }
        let below = canvas.legend.len();
        if layers.pieces {
            canvas.stamp(canvas.figure(), &diagram.pieces, noun(diagram.piece.as_ref(), false));
            canvas.numbers(layers.board);
        }
        if layers.board {
            canvas.given_pieces();
        }
        // The legend starts with the pieces.
        canvas.legend.rotate_left(below);
    }
    canvas.framed(*layers)
}

impl Canvas<'_> {
    fn centre(&self, square: usize) -> Point {
        self.panels.centre(square)
    }

    fn is_detailed(&self) -> bool {
        self.panels.size.0.max(self.panels.size.1) <= DETAILED_SIDE * SQUARE
    }

    fn figure(&self) -> Mark {
        figures::of_piece(self.diagram.piece.as_ref().filter(|_| self.is_detailed()))
    }

    fn holding(&self, cell: Cell) -> Vec<usize> {
        let cells = &self.diagram.grid.cells;
        (0..cells.len())
            .filter(|&square| cells[square] == cell && self.diagram.board.is_inside(square))
            .collect()
    }

    /// Draws `mark` on each of `squares`, and explains it in the legend if there are any.
    fn stamp(&mut self, mark: Mark, squares: &[usize], meaning: impl Into<String>) {
        if !squares.is_empty() {
            let centres = Vec::from_iter(squares.iter().map(|&square| self.centre(square)));
            mark.stamp(&mut self.scene, &centres, 100);
            self.legend.push((mark, meaning.into()));
        }
    }
}
