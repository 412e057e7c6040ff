//! Which question a record answers: in words for people, and as a fingerprint for comparing.

use std::fmt::Write;

use crate::explain::words;
use crate::job::digest;
use crate::problem::Rules;
use crate::query::{Army, Force, Pieces, Query};
use crate::{Graph, Outline, Piece, Result, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::count) struct Identity {
    /// A later version may put it otherwise, so it is never compared.
    pub words: String,
    pub fingerprint: u64,
    pub size: Size,
}

impl Identity {
    /// What to say of `other`, which is another question, after this one has been named.
    pub fn contrast(&self, other: &Self) -> &'static str {
        if self.words == other.words { ", with its marks or targets on other squares" } else { "" }
    }
}

impl Query {
    /// The one spelling of this question that parts and checkpoints use, and its identity.
    pub(in crate::count) fn canonical(&self) -> Result<(Self, Identity)> {
        let mut query = self.simplified()?;
        let size = self.board.size().clone();
        if query.pieces == Pieces::ShorterSide {
            query.pieces = Pieces::Exactly(size.shorter_side().clone());
        }
        if let Some(variant) = &mut query.domination {
            variant.targets.sort_unstable();
            variant.targets.dedup();
        }
        if let Force::Army(army) = &mut query.force {
            let mut kinds = Vec::from_iter(army.kinds().map(|(p, n)| (p.clone(), n.clone())));
            kinds.sort_by(|a, b| a.0.moves().cmp(b.0.moves()));
            *army = Army::new(kinds)?;
        }
        let named = Self { board: self.board.clone(), ..query.clone() };
        let fingerprint = digest(named.spelled_out().as_bytes());
        Ok((query, Identity { words: named.in_words(), fingerprint, size }))
    }

    /// Stored fingerprints come from this text, so it may only grow for questions that are new.
    fn spelled_out(&self) -> String {
        let moves = |piece: &Piece| -> String {
            let steps = |steps: Option<u32>| steps.unwrap_or(0);
            let each = piece.moves().iter();
            each.map(|m| format!(" {},{},{}", m.down, m.right, steps(m.steps))).collect()
        };
        let mut text = format!("{} {}\n", self.board.size(), self.board.shape().keyword());
        text.extend(self.board.marks().iter().map(|cell| cell.mark()));
        let mut line = |line: String| _ = write!(text, "\n{line}");
        if self.board.listed_sides().is_err() {
            self.board.marked().for_each(|(at, cell)| line(format!("mark {at} {}", cell.mark())));
        }
        let form = self.board.form();
        if !self.board.is_classic() {
            let outline = form.outline().map_or("whole", Outline::name);
            let cells = if form.is_hexagonal() { "hexagons" } else { "squares" };
            line(format!("form {} {cells} {outline}", self.board.label()));
        }
        if self.board.rules().has_limits() {
            let Rules { regions, quotas, clues, weights: _ } = self.board.rules();
            let quotas = quotas.map(|quota| quota.map_or("any".into(), |quota| quota.to_string()));
            line(format!("quotas {}", quotas.join(" ")));
            regions.iter().for_each(|region| line(format!("region {region}")));
            clues.iter().for_each(|(wall, pieces)| line(format!("clue {wall} {pieces}")));
        }
        for (a, b) in self.board.graph().into_iter().flat_map(Graph::edges) {
            line(format!("edge {a} {b}"));
        }
        for (kind, piece) in self.board.defined() {
            line(format!("fixed {}{}", kind.letter(), moves(piece)));
        }
        match &self.force {
            Force::Alike(piece) => line(format!("piece{}", moves(piece))),
            Force::Army(army) => {
                army.kinds().for_each(|(piece, n)| line(format!("army {n}{}", moves(piece))));
            }
        }
        match &self.pieces {
            Pieces::Any => {}
            Pieces::Exactly(pieces) => line(format!("k {pieces}")),
            Pieces::ShorterSide => line("k n".into()),
            Pieces::Most => line("k max".into()),
            Pieces::Fewest => line("k min".into()),
            Pieces::Each => line("k each".into()),
        }
        if let Some(variant) = &self.domination {
            line(format!("dominating {} {}", variant.independent, variant.total));
            variant.targets.iter().for_each(|target| line(format!("target {target}")));
        }
        self.modulus.iter().for_each(|modulus| line(format!("mod {modulus}")));
        let flags =
            [(self.maximal, "maximal"), (self.distinct, "distinct"), (self.shifts, "shifts")];
        flags.iter().filter(|flag| flag.0).for_each(|flag| line(flag.1.into()));
        text
    }

    fn in_words(&self) -> String {
        let force = match (&self.force, &self.pieces) {
            (Force::Army(army), _) => {
                words::listed(&Vec::from_iter(army.kinds().map(|(p, n)| words::pieces(n, p))))
            }
            (Force::Alike(piece), Pieces::Exactly(pieces)) => words::pieces(pieces, piece),
            (Force::Alike(piece), Pieces::Most) => format!("the most {}", piece.noun(true)),
            (Force::Alike(piece), Pieces::Fewest) => format!("the fewest {}", piece.noun(true)),
            (Force::Alike(piece), Pieces::Each) => format!("each number of {}", piece.noun(true)),
            (Force::Alike(piece), Pieces::Any | Pieces::ShorterSide) => piece.noun(true),
        };
        let mut phrases = vec![format!("{force} on {}", words::board(&self.board))];
        if let Some(variant) = &self.domination {
            phrases.push(match variant.targets.len() {
                0 => "dominating".into(),
                targets => format!("guarding {}", words::counted(targets, "target", "targets")),
            });
            phrases.extend(variant.independent.then(|| "independent".into()));
            phrases.extend(variant.total.then(|| "total".into()));
        }
        phrases.extend(self.maximal.then(|| "maximal".into()));
        phrases.extend(self.distinct.then(|| "up to symmetry".into()));
        phrases.extend(self.shifts.then(|| "and shifts".into()));
        phrases.extend(self.modulus.iter().map(|modulus| format!("modulo {modulus}")));
        phrases.join(", ")
    }
}
