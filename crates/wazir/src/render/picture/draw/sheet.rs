//! Several diagrams of one board, in rows, each with its number.

use super::Canvas;
use super::palette::INK;
use crate::render::picture::scene::{Anchor, Point, Scene, Text};

/// How many of `count` diagrams stand side by side.
fn abreast(count: usize) -> usize {
    (1..).find(|side| side * side >= count).unwrap_or(1)
}

/// The first of the `canvases`, with all of them on it.
pub(super) fn of(mut canvases: Vec<Canvas>) -> Canvas {
    let (count, (width, height)) = (canvases.len(), canvases[0].scene.board);
    let (abreast, gap) = (abreast(count), width.max(height) / 10 + 60);
    let size =
        (abreast as i32 * (width + gap) - gap, count.div_ceil(abreast) as i32 * (height + gap));
    let mut sheet = Scene { board: size, em: super::em(size), ..Scene::default() };
    let mut numbers = Text::new((gap * 2 / 5).min(sheet.em), INK, Anchor::Middle);
    for (index, canvas) in canvases.iter_mut().enumerate() {
        let (x, y) =
            ((index % abreast) as i32 * (width + gap), (index / abreast) as i32 * (height + gap));
        numbers.beside((x + width / 2, y + height + gap * 2 / 5), index + 1);
        sheet.take(std::mem::take(&mut canvas.scene), (x, y));
    }
    sheet.write(numbers);
    Canvas { scene: sheet, ..canvases.swap_remove(0) }
}

impl Scene {
    fn take(&mut self, other: Self, (x, y): Point) {
        for mut shape in other.shapes {
            shape.outlines.iter_mut().for_each(|outline| *outline = outline.placed((x, y), 100));
            self.shapes.push(shape);
        }
        for mut text in other.texts {
            text.lines.iter_mut().for_each(|(at, _)| *at = (at.0 + x, at.1 + y));
            self.texts.push(text);
        }
    }
}
