//! The problem itself: squares, edges, coordinates, and the pieces that are given.

use super::marks::{self, tile};
use super::palette::{DARK_SQUARE, FAINT_INK, FIRST_COLOUR, INK, LIGHT_SQUARE, PAPER};
use super::{Canvas, figures};
use crate::render::picture::captions::noun;
use crate::render::picture::diagram::Numbers;
use crate::render::picture::scene::{Anchor, Outline, Paint, SQUARE, Text};
use crate::{Cell, Fixed};

impl Canvas<'_> {
    fn whole_board(&self) -> Outline {
        Outline::Rectangle { corner: (0, 0), size: self.scene.board, radius: 0 }
    }

    /// The squares of the top left corner's colour, or of the other, in reading order.
    fn colour(&self, is_first: bool) -> impl Iterator<Item = usize> + use<> {
        let (area, cols) = (self.diagram.grid.area(), self.diagram.grid.cols);
        (0..area)
            .filter(move |square| (square / cols + square % cols).is_multiple_of(2) == is_first)
    }

    pub(super) fn squares(&mut self) {
        let is_numbered = self.diagram.numbers.is_some();
        let shade = if is_numbered { FIRST_COLOUR } else { DARK_SQUARE };
        let shaded = self.colour(is_numbered).map(|at| tile(50, 0).placed(self.centre(at), 100));
        let shaded = Paint::fill(shade).on(shaded);
        self.scene.paint(Paint::fill(LIGHT_SQUARE).on([self.whole_board()]));
        self.scene.paint(shaded);
        self.stamp(marks::hole(), &self.holding(Cell::Hole), "hole");
        self.stamp(marks::wall(), &self.holding(Cell::Wall), "wall");
        self.stamp(marks::target(), &self.diagram.targets, "target");
    }

    pub(super) fn edges(&mut self) {
        let (shape, (width, height), em) =
            (self.diagram.grid.shape, self.scene.board, self.scene.em);
        self.scene.paint(Paint::stroke(INK, (em / 10).max(3)).on([self.whole_board()]));
        // The arrows sit on a corner between two squares, where they hide neither a piece nor a number.
        let middle = |side: i32| if side > SQUARE { side / SQUARE / 2 * SQUARE } else { side / 5 };
        let (x, y, percent) = (middle(width), middle(height), 3 * em);
        let joins = [
            (shape.wraps_cols(), marks::arrows(1, true), [(0, y), (width, y)], "joined sides"),
            (shape.wraps_rows(), marks::arrows(2, false), [(x, 0), (x, height)], "joined ends"),
        ];
        for (_, mark, places, meaning) in joins.into_iter().filter(|join| join.0) {
            mark.stamp(&mut self.scene, &places, percent);
            self.legend.push((mark, meaning.into()));
        }
    }

    /// Rows and columns from 1 at the top left, as answers name them.
    pub(super) fn coordinates(&mut self) {
        let (grid, em) = (&self.diagram.grid, self.scene.em);
        let size = em * 9 / 10;
        let every =
            [1, 2, 5].into_iter().find(|every| every * SQUARE >= size * 9 / 5).unwrap_or(10);
        let named =
            |side: usize| (1..=side as i32).filter(|&at| at % every == 0 || (at == 1 && every > 2));
        let (mut above, mut beside) =
            (Text::new(size, FAINT_INK, Anchor::Middle), Text::new(size, FAINT_INK, Anchor::End));
        named(grid.cols).for_each(|col| above.beside((col * SQUARE - SQUARE / 2, -em), col));
        named(grid.rows)
            .for_each(|row| beside.beside((-em * 2 / 3, row * SQUARE - SQUARE / 2), row));
        self.scene.write(above);
        self.scene.write(beside);
    }

    pub(super) fn given_pieces(&mut self) {
        let placed = format!("placed {}", noun(self.diagram.piece.as_ref(), false));
        self.stamp(marks::plinth().under(self.figure()), &self.holding(Cell::Placed), placed);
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
