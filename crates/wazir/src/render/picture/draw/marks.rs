//! Small drawings the size of a square, centred on the origin, for the board and the legend.

use super::palette::{FAINT_INK, FAULT, INK, PAPER, PLACED, PROOF, TARGET, WALL};
use crate::render::picture::panels::hexagon;
use crate::render::picture::scene::{Anchor, Colour, Outline, Paint, Point, Scene, Shape, Text};

#[derive(Clone, Debug, Default)]
pub(super) struct Mark {
    pub shapes: Vec<Shape>,
    pub letter: Option<(char, Colour)>,
}

impl<const N: usize> From<[Shape; N]> for Mark {
    fn from(shapes: [Shape; N]) -> Self {
        Self { shapes: shapes.into(), letter: None }
    }
}

impl Mark {
    pub fn stamp(&self, scene: &mut Scene, centres: &[Point], percent: i32) {
        for Shape { paint, outlines } in &self.shapes {
            let stroke = paint.stroke.map(|(colour, width)| (colour, (width * percent + 99) / 100));
            let copy =
                |&centre| outlines.iter().map(move |outline| outline.placed(centre, percent));
            scene.paint(Paint { stroke, ..*paint }.on(centres.iter().flat_map(copy)));
        }
        if let Some((letter, colour)) = self.letter {
            let mut text =
                Text { bold: true, ..Text::new(42 * percent / 100, colour, Anchor::Middle) };
            centres.iter().for_each(|&centre| text.beside(centre, letter));
            scene.write(text);
        }
    }

    pub fn under(mut self, top: Self) -> Self {
        self.shapes.extend(top.shapes);
        Self { letter: top.letter, ..self }
    }
}

/// A square that reaches `half` from the centre.
pub(super) fn tile(half: i32, radius: i32) -> Outline {
    Outline::Rectangle { corner: (-half, -half), size: (2 * half, 2 * half), radius }
}

pub(super) fn disc(radius: i32) -> Outline {
    Outline::Circle { centre: (0, 0), radius }
}

pub(super) fn line(from: Point, to: Point) -> Outline {
    Outline::lines(&[from, to], false)
}

fn cross(half: i32) -> [Outline; 2] {
    [line((-half, -half), (half, half)), line((-half, half), (half, -half))]
}

pub(super) fn swatch(colour: Colour) -> Mark {
    [Paint::fill(colour).edged(FAINT_INK, 3).on([tile(46, 0)])].into()
}

/// The shape of a cell, at so many `percent` of its size.
pub(super) fn cell(is_hexagonal: bool, percent: i32) -> Outline {
    if is_hexagonal { hexagon() } else { tile(50, 0) }.placed((0, 0), percent)
}

pub(super) fn hole(is_hexagonal: bool) -> Mark {
    let (edge, reach) = (Paint::stroke(FAINT_INK, 2), if is_hexagonal { 36 } else { 50 });
    [Paint { fill: Some(PAPER), ..edge }.on([cell(is_hexagonal, 100)]), edge.on(cross(reach))]
        .into()
}

pub(super) fn wall(is_hexagonal: bool) -> Mark {
    let courses = [-17, 17].map(|y| line((-48, y), (48, y)));
    let joints = [(0, -48, -17), (-25, -17, 17), (25, -17, 17), (0, 17, 48)];
    let joints = joints.map(|(x, top, bottom)| line((x, top), (x, bottom)));
    let mortar = Paint::stroke(Colour(0xcfc8c0), 3).on(courses.into_iter().chain(joints));
    [Paint::fill(WALL).on([cell(is_hexagonal, 100)]), mortar].into()
}

/// What a placed piece stands on.
pub(super) fn plinth(is_hexagonal: bool) -> Mark {
    [Paint::fill(PLACED).edged(INK, 3).on([cell(is_hexagonal, 88)])].into()
}

/// A bracket in each corner, which a piece leaves visible.
pub(super) fn target() -> Mark {
    let bracket = |(x, y): Point| {
        Outline::lines(&[(16 * x, 36 * y), (36 * x, 36 * y), (36 * x, 16 * y)], false)
    };
    [Paint::stroke(TARGET, 7).on([(1, 1), (1, -1), (-1, 1), (-1, -1)].map(bracket))].into()
}

/// A flag in the top left corner, which a piece leaves visible.
pub(super) fn witness() -> Mark {
    let corner = Outline::lines(&[(-42, -42), (2, -42), (-42, 2)], true);
    [Paint::fill(PROOF).on([corner])].into()
}

pub(super) fn closed() -> Mark {
    [Paint::stroke(FAINT_INK, 5).on(cross(11))].into()
}

pub(super) fn perhaps() -> Mark {
    Mark { shapes: Vec::new(), letter: Some(('?', PROOF)) }
}

pub(super) fn conflict() -> Mark {
    [Paint::fill(Colour(0xf6c1bc)).edged(FAULT, 7).on([disc(44)])].into()
}

pub(super) fn unguarded() -> Mark {
    [Paint::fill(PAPER).edged(FAULT, 5).on([disc(11)])].into()
}

/// `count` arrowheads on an edge, which point this way. Edges with the same arrows are joined.
pub(super) fn arrows(count: i32, (right, down): Point) -> Mark {
    let head = |index: i32| {
        let along = 40 * index - 20 * (count - 1);
        let points = [(along - 20, -19), (along + 20, 0), (along - 20, 19)];
        Outline::lines(&points.map(|(x, y)| (x * right - y * down, x * down + y * right)), true)
    };
    [Paint::fill(INK).edged(PAPER, 3).on((0..count).map(head))].into()
}
