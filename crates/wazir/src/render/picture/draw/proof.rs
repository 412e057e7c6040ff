//! The groups of a proof, and the faults of an attempt.
//!
//! A part is outlined where its squares hang together, strung on a line where they follow a move,
//! and else given a number.

use std::collections::BTreeSet;

use super::marks::{self, Mark, disc, line, tile};
use super::palette::{FAULT, PROOF};
use super::{Canvas, outline};
use crate::Piece;
use crate::optimum::{GroupKind, Groups};
use crate::render::picture::scene::{Anchor, Outline, Paint, Text};

const PEN: Paint = Paint::stroke(PROOF, 6);
const BEAD: i32 = 11;

impl Canvas<'_> {
    pub(super) fn proof(&mut self) {
        let diagram = self.diagram;
        if let (Some(groups), Some(piece)) = (&diagram.groups, &diagram.piece) {
            self.groups(groups, &piece.two_way());
            let witnesses = Vec::from_iter(groups.witnesses.iter().map(|&square| square as usize));
            self.stamp(marks::witness(), &witnesses, "marked square");
        }
        self.stamp(marks::closed(), &diagram.closed, "ruled out by a given piece");
    }

    fn groups(&mut self, groups: &Groups, piece: &Piece) {
        let mut regions = Vec::from_iter(groups.squares.iter().map(|group| self.region(group)));
        let members = || BTreeSet::from_iter(groups.squares.iter().flatten()).len();
        let is_tiling = regions.iter().all(Option::is_some) && members() == groups.squares.total();
        let is_strung = matches!(groups.kind, GroupKind::Lines | GroupKind::Rings);
        if is_strung && !is_tiling {
            let long = groups.squares.iter().map(|group| group.len() > 1);
            regions.iter_mut().zip(long).filter(|pair| pair.1).for_each(|pair| *pair.0 = None);
        }

        let (mut outlines, mut strings, mut beads) = (Vec::new(), Vec::new(), Vec::new());
        let mut labels = Text { bold: true, ..Text::new(30, PROOF, Anchor::End) };
        let (mut has_single, mut has_larger, mut numbered) = (false, false, 0);
        for (group, region) in groups.squares.iter().zip(regions) {
            let centres = group.iter().map(|&square| self.centre(square as usize));
            let follows_moves =
                is_strung || (group.len() == 2 && groups.kind != GroupKind::Regions);
            if let Some(outline) = region {
                let is_single = group.first() == group.last()
                    && (groups.kind == GroupKind::Dominoes || (is_strung && !is_tiling));
                *(if is_single { &mut has_single } else { &mut has_larger }) = true;
                outlines.push(outline);
            } else if let Some(string) =
                follows_moves.then(|| self.string(group, groups.kind, piece)).flatten()
            {
                strings.extend(string);
                beads.extend(centres.map(|centre| Outline::Circle { centre, radius: BEAD }));
            } else {
                numbered += 1;
                centres.for_each(|(x, y)| labels.beside((x + 47, y + 34), numbered));
            }
        }

        let name = match groups.kind {
            GroupKind::Regions => "squares that guard a marked one",
            kind => kind.names().0,
        };
        let single = if is_strung { "line of one square" } else { "single square" };
        let wide = Outline::Rectangle { corner: (-56, -28), size: (112, 56), radius: 14 };
        let ends = [-40, 40].map(|x| disc(BEAD + 3).placed((x, 0), 100));
        let ends = ends.into_iter().filter(|_| self.is_detailed());
        let string = [PEN.on([line((-40, 0), (40, 0))]), Paint::fill(PROOF).on(ends)];
        let number = Mark { shapes: Vec::new(), letter: Some(('1', PROOF)) };
        let keys = [
            (has_larger, [PEN.on([wide])].into(), name.into()),
            (!strings.is_empty(), string.into(), name.into()),
            (numbered > 0, number, format!("{name}, by number")),
            (has_single, [PEN.on([tile(28, 14)])].into(), single.into()),
        ];
        self.legend.extend(keys.into_iter().filter(|key| key.0).map(|key| (key.1, key.2)));
        let pen = if self.is_detailed() { PEN } else { Paint::stroke(PROOF, 10) };
        self.scene.paint(pen.on(outlines.into_iter().chain(strings)));
        if self.is_detailed() {
            self.scene.paint(Paint::fill(PROOF).on(beads));
        }
        self.scene.write(labels);
    }

    pub(super) fn region(&self, group: &[u32]) -> Option<Outline> {
        let cols = self.panels.cols as i32;
        if self.panels.is_hexagonal || !self.diagram.board.is_flat() {
            let centre = self.centre(group[0] as usize);
            return (group.first() == group.last())
                .then_some(Outline::Circle { centre, radius: 40 });
        }
        let squares = group.iter().map(|&square| (square as i32 % cols, square as i32 / cols));
        outline::around(&squares.collect(), if self.is_detailed() { 18 } else { 0 })
    }

    /// `None` unless a move leads from each square to the next.
    fn string(&self, group: &[u32], kind: GroupKind, piece: &Piece) -> Option<Vec<Outline>> {
        let next = group.iter().cycle().skip(1);
        let hops = group.iter().zip(next).take(group.len() - usize::from(kind != GroupKind::Rings));
        let links = hops.map(|(&from, &to)| self.link(piece, from as usize, to as usize));
        let links: Vec<_> =
            links.collect::<Option<_>>().filter(|_| self.diagram.board.is_flat())?;
        Some(links.iter().flat_map(|link| self.strokes(link)).collect())
    }

    pub(super) fn faults(&mut self) {
        let faults = &self.diagram.faults;
        let attacks = faults.attacks.iter().flat_map(|link| self.strokes(link));
        let attacks = Paint::stroke(FAULT, 7).on(attacks);
        self.scene.paint(attacks);
        self.stamp(marks::conflict(), &faults.in_conflict, "in conflict");
        self.stamp(marks::unguarded(), &faults.unguarded, "unguarded");
    }
}
