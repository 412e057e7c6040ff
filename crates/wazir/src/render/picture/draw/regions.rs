//! The regions of an induction: those that repeat in colour, and the others in grey.

use super::Canvas;
use super::marks::line;
use super::palette::{FAINT_INK, REPEATING, TARGET};
use crate::geometry::Tiling;
use crate::render::picture::scene::{Outline, Paint, SQUARE, Scene};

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
                    squares
                        .iter()
                        .flat_map(|&at| diagram.grid.locate(at, "square"))
                        .map(|at| at as u32),
                ))
            };
            let outlines = pen.on(alike.iter().filter_map(|region| outline(&region.squares)));
            self.scene.paint(outlines);
            let key = Outline::Rectangle { corner: (-48, -28), size: (96, 56), radius: 14 };
            self.legend.push(([pen.on([key])].into(), alike[0].name.clone()));
        }
        self.dominoes();
        self.bands();
    }

    /// A thin line for each, since outlines are taken by the regions.
    fn dominoes(&mut self) {
        let (Some(dominoes), Some(piece)) = (&self.diagram.dominoes, &self.diagram.piece) else {
            return;
        };
        let (piece, pen) = (piece.two_way(), Paint::stroke(FAINT_INK, 7));
        let links = dominoes
            .squares
            .iter()
            .filter_map(|ends| self.link(&piece, ends[0] as usize, ends[1] as usize));
        let strokes = pen.on(links.flat_map(|link| self.strokes(&link)));
        if !strokes.outlines.is_empty() {
            self.scene.paint(strokes);
            self.legend.push(([pen.on([line((-40, 0), (40, 0))])].into(), "domino".into()));
        }
    }

    /// A bracket to the right of the rows, and one below the columns.
    fn bands(&mut self) {
        let (Scene { board, em, .. }, pen) =
            (&self.scene, Paint::stroke(TARGET, self.scene.em / 4));
        let bracket = |from: i32, to: i32, edge: i32| {
            [(from, edge), (from, edge + em / 3), (to, edge + em / 3), (to, edge)]
        };
        let brackets = (0..2).filter(|&axis| !self.diagram.bands[axis].is_empty()).map(|axis| {
            let (band, edge) = (&self.diagram.bands[axis], [board.0, board.1][axis] + em / 3);
            let points = bracket(band.start as i32 * SQUARE, band.end as i32 * SQUARE, edge);
            Outline::lines(&points.map(|(x, y)| if axis == 0 { (y, x) } else { (x, y) }), false)
        });
        let brackets = pen.on(brackets);
        if !brackets.outlines.is_empty() {
            let key = Paint::stroke(TARGET, 14)
                .on([Outline::lines(&[(-45, -14), (-45, 14), (45, 14), (45, -14)], false)]);
            self.scene.paint(brackets);
            self.legend.push(([key].into(), "pieces that repeat".into()));
        }
    }
}
