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
mod rules;
mod sheet;

use self::marks::Mark;
use super::captions::noun;
use super::diagram::Diagram;
use super::panels::Panels;
use super::scene::{Point, SQUARE, Scene};
use super::{Layers, Picture};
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
    let Picture { diagram, others, title, layers } = picture;
    let mut canvas = match others.is_empty() {
        true => drawn(diagram, *layers, true),
        false => sheet::of(
            [diagram].into_iter().chain(others).map(|each| drawn(each, *layers, false)).collect(),
        ),
    };
    (canvas.scene.title, canvas.scene.description) = (title.clone(), picture.description());
    canvas.framed(*layers)
}

/// The size of ordinary text beside a board of this size.
fn em(board: Point) -> i32 {
    (board.0.max(board.1) / 38).max(23)
}

fn drawn(diagram: &Diagram, layers: Layers, has_coordinates: bool) -> Canvas<'_> {
    let panels = Panels::new(&diagram.board);
    let scene = Scene {
        board: panels.size,
        em: em(panels.size),
        hexagons: panels.hexagons(),
        ..Scene::default()
    };
    let mut canvas = Canvas { diagram, panels, scene, legend: Vec::new() };
    if diagram.grid.area() == 0 {
        return canvas;
    }
    if layers.board {
        canvas.squares();
        canvas.edges();
        if has_coordinates {
            canvas.coordinates();
        }
    }
    if layers.proof {
        canvas.proof();
        canvas.regions();
        canvas.faults();
    }
    let below = canvas.legend.len();
    if layers.pieces {
        canvas.pieces();
        canvas.numbers(layers.board);
    }
    if layers.board {
        canvas.given_pieces();
    }
    // The legend starts with the pieces.
    canvas.legend.rotate_left(below);
    canvas
}

impl Canvas<'_> {
    fn centre(&self, square: usize) -> Point {
        self.panels.centre(square)
    }

    fn is_detailed(&self) -> bool {
        self.panels.size.0.max(self.panels.size.1) <= DETAILED_SIDE * SQUARE
    }

    fn figure(&self) -> Mark {
        self.above_weight(figures::of_piece(
            self.diagram.piece.as_ref().filter(|_| self.is_detailed()),
        ))
    }

    fn above_weight(&self, mut figure: Mark) -> Mark {
        let outlines = figure.shapes.iter_mut().flat_map(|shape| &mut shape.outlines);
        outlines
            .filter(|_| self.diagram.board.is_weighted())
            .for_each(|outline| *outline = outline.placed((0, -7), 88));
        figure
    }

    fn pieces(&mut self) {
        let Diagram { piece, pieces, army, perhaps, .. } = self.diagram;
        self.stamp(self.figure(), pieces, noun(piece.as_ref(), false));
        let kinds = Vec::from_iter(army.iter().map(|kind| kind.0.clone()));
        for (kind, (_, squares)) in army.iter().enumerate() {
            let (figure, name) = figures::of_kind(&kinds, kind);
            self.stamp(figure, squares, name);
        }
        self.stamp(marks::perhaps(), perhaps, "some have a piece here");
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
