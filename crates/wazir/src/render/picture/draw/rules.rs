//! Rules beyond attack: regions, weights and clues.

use std::collections::BTreeMap;

use super::Canvas;
use super::marks::{self, Mark};
use super::palette::{FAINT_INK, INK, PAPER, TINTS, WALL};
use crate::render::picture::scene::{Anchor, Outline, Paint, Text};

impl Canvas<'_> {
    /// Each region has a tint, and a thick line round it for those who print in grey.
    pub(super) fn tint_regions(&mut self) {
        let (regions, cell) =
            (&self.diagram.board.rules().regions, marks::cell(self.panels.is_hexagonal, 100));
        if regions.is_empty() {
            return;
        }
        let tint_of = |region| self.diagram.tints.get(region).map_or(region, |&tint| tint);
        for (tint, index) in TINTS.into_iter().zip(0..) {
            let own =
                self.cells().filter(|&at| tint_of(regions[at] as usize) % TINTS.len() == index);
            let shape = Paint::fill(tint)
                .edged(FAINT_INK, 1)
                .on(own.map(|at| cell.placed(self.centre(at), 100)));
            self.scene.paint(shape);
        }
        let (mut owners, mut borders) = (BTreeMap::new(), Vec::new());
        for at in self.cells() {
            for (from, to) in self.panels.sides(at) {
                if owners.get(&(to, from)).is_some_and(|&other| other != regions[at]) {
                    borders.push(Outline::lines(&[from, to], false));
                }
                owners.insert((from, to), regions[at]);
            }
        }
        self.scene.paint(Paint::stroke(INK, 7).on(borders));
    }

    /// A weight stands low in its square, where a piece leaves it visible.
    pub(super) fn weights(&mut self) {
        let weights = &self.diagram.board.rules().weights;
        let digits = weights.iter().max().map_or(1, |most| most.to_string().len());
        let mut text = Text::new((140 / digits as i32).min(22), INK, Anchor::Middle);
        let drop = if self.panels.is_hexagonal { 36 } else { 39 };
        for at in self.cells().filter(|_| !weights.is_empty()) {
            let (x, y) = self.centre(at);
            text.beside((x, y + drop), weights[at]);
        }
        self.scene.write(text);
    }

    pub(super) fn clues(&mut self) {
        let (clues, cell) =
            (&self.diagram.board.rules().clues, marks::cell(self.panels.is_hexagonal, 100));
        let mut text = Text { bold: true, ..Text::new(52, PAPER, Anchor::Middle) };
        clues.iter().for_each(|(&at, pieces)| text.beside(self.centre(at as usize), pieces));
        self.scene.write(text);
        let cells = Vec::from_iter(clues.keys().map(|&at| at as usize));
        self.stamp(
            Mark::from([Paint::fill(WALL).on([cell])]),
            &cells,
            "clue: so many pieces beside it",
        );
    }
}
