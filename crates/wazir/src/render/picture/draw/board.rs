//! The problem itself: its squares, and the pieces that are given.

use super::marks::{self, tile};
use super::palette::{DARK_SQUARE, FIRST_COLOUR, INK, LIGHT_SQUARE, PAPER, THIRD_SQUARE};
use super::{Canvas, figures};
use crate::render::picture::captions::noun;
use crate::render::picture::diagram::Numbers;
use crate::render::picture::panels::hexagon;
use crate::render::picture::scene::{Anchor, Paint, Text};
use crate::{Cell, Fixed};

impl Canvas<'_> {
    /// The squares of the top left corner's colour, or of the other, in reading order.
    fn colour(&self, is_first: bool) -> impl Iterator<Item = usize> + use<> {
        let board = &self.diagram.board;
        let is_even = |&cell: &usize| {
            let numbers = board.coordinates(self.diagram.grid.square(cell));
            (numbers.iter().map(|at| at - 1).sum::<u32>() % 2 == 0) == is_first
        };
        Vec::from_iter(self.cells().filter(is_even)).into_iter()
    }

    /// The cells within the outline.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.diagram.grid.area()).filter(|&cell| self.diagram.board.is_inside(cell))
    }

    pub(super) fn squares(&mut self) {
        let (is_numbered, is_hexagonal) =
            (self.diagram.numbers.is_some(), self.panels.is_hexagonal);
        let cell = if is_hexagonal { hexagon() } else { tile(50, 0) };
        let painted = |colour, cells: &mut dyn Iterator<Item = usize>| {
            Paint::fill(colour).on(cells.map(|at| cell.placed(self.centre(at), 100)))
        };
        let cols = self.panels.cols;
        let third = |shade| self.cells().filter(move |at| (at / cols + at % cols) % 3 == shade);
        let shade = if is_numbered { FIRST_COLOUR } else { DARK_SQUARE };
        let shapes = match (is_hexagonal, self.diagram.board.outline()) {
            (true, _) => Vec::from_iter(
                (0..)
                    .zip([LIGHT_SQUARE, DARK_SQUARE, THIRD_SQUARE])
                    .map(|(at, c)| painted(c, &mut third(at))),
            ),
            (false, outline) => vec![
                match outline {
                    Some(_) => painted(LIGHT_SQUARE, &mut self.cells()),
                    None => Paint::fill(LIGHT_SQUARE).on(self.rim()),
                },
                painted(shade, &mut self.colour(is_numbered)),
            ],
        };
        shapes.into_iter().for_each(|shape| self.scene.paint(shape));
        self.tint_regions();
        self.stamp(marks::hole(is_hexagonal), &self.holding(Cell::Hole), "hole");
        let mut walls = self.holding(Cell::Wall);
        walls.retain(|&at| !self.diagram.board.rules().clues.contains_key(&(at as u32)));
        self.stamp(marks::wall(is_hexagonal), &walls, "wall");
        self.clues();
        self.weights();
        self.stamp(marks::target(), &self.diagram.targets, "target");
    }

    pub(super) fn given_pieces(&mut self) {
        let placed = format!("placed {}", noun(self.diagram.piece.as_ref(), false));
        self.stamp(
            marks::plinth(self.panels.is_hexagonal).under(self.figure()),
            &self.holding(Cell::Placed),
            placed,
        );
        let grid = &self.diagram.grid;
        let kinds = Fixed::ALL.into_iter().chain(grid.defined.iter().map(|defined| defined.0));
        for (kind, piece) in Vec::from_iter(kinds.map(|kind| (kind, grid.fixed_piece(kind)))) {
            let squares = self.holding(Cell::Fixed(kind));
            if !squares.is_empty() {
                let name = match kind {
                    Fixed::DownPawn => "pawn, facing down".into(),
                    _ => piece.noun(false),
                };
                self.stamp(figures::of_fixed(kind), &squares, format!("fixed {name}"));
            }
        }
    }

    pub(super) fn numbers(&mut self, is_on_board: bool) {
        let Some(numbers) = self.diagram.numbers else { return };
        let size = (130 / self.diagram.grid.area().to_string().len() as i32).min(44);
        let colours = [(true, FIRST_COLOUR, "first"), (false, LIGHT_SQUARE, "second")];
        let mut next = 1;
        for (is_first, shade, name) in
            colours.into_iter().take(1 + usize::from(numbers == Numbers::Both))
        {
            let ink = if is_first && is_on_board { PAPER } else { INK };
            let mut text = Text { bold: is_first, ..Text::new(size, ink, Anchor::Middle) };
            (next..).zip(self.colour(is_first)).for_each(|(n, at)| text.beside(self.centre(at), n));
            let (first, count) = (next, text.lines.len());
            next += count;
            self.scene.write(text);
            let range =
                if count == 1 { first.to_string() } else { format!("{first} to {}", next - 1) };
            if count > 0 {
                self.legend.push((marks::swatch(shade), format!("{name} colour: {range}")));
            }
        }
    }
}
