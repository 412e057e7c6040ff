//! The regions of an induction: those that repeat in colour, and the others in grey.

use super::Canvas;
use super::palette::{FAINT_INK, REPEATING};
use crate::render::picture::scene::{Outline, Paint};

impl Canvas<'_> {
    pub(super) fn regions(&mut self) {
        let (diagram, mut colours) = (self.diagram, REPEATING.into_iter().cycle());
        let mut regions = Vec::from_iter(&diagram.regions);
        regions.sort_by_key(|region| diagram.regions.iter().position(|r| r.name == region.name));
        for alike in regions.chunk_by(|a, b| a.name == b.name) {
            let pen = match alike[0].repeats.then(|| colours.next()).flatten() {
                Some(colour) => Paint::stroke(colour, 10),
                None => Paint::stroke(FAINT_INK, 4),
            };
            let outline = |squares: &[_]| {
                self.region(&Vec::from_iter(
                    squares.iter().map(|&at| diagram.grid.index(at) as u32),
                ))
            };
            let outlines = pen.on(alike.iter().filter_map(|region| outline(&region.squares)));
            self.scene.paint(outlines);
            let key = Outline::Rectangle { corner: (-48, -28), size: (96, 56), radius: 14 };
            self.legend.push(([pen.on([key])].into(), alike[0].name.clone()));
        }
    }
}
