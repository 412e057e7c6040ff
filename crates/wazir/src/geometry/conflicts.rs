//! The model of pieces that must not attack each other.

use super::{Family, Grid, Reach, Tiling};
use crate::model::{Lists, Model, NONE, Vertex};
use crate::{Budget, Piece, Result};

impl<T: Tiling> Grid<'_, T> {
    /// A vertex for each `open` square, in reading order, with a line for each line of `reach` and
    /// an edge for each of its steps.
    pub fn conflicts(&self, reach: &Reach, open: &[bool], budget: &Budget) -> Result<Model> {
        let steps = Piece::of(reach.steps.clone());
        let on_lines = if reach.lines.is_empty() { 0 } else { 16 + 4 * reach.lines.len() as u64 };
        self.require_per_cell(self.edge_bytes(&steps, open) + on_lines, budget)?;
        let mut model = Model::graph(marked(open), Lists::default());
        let vertex = self.numbering(model.squares(), 0);
        let mut around = Vec::new();
        for (v, &Vertex { square, .. }) in model.vertices.iter().enumerate() {
            if v % 256 == 255 {
                budget.check()?;
                budget.require(model.edges.bytes(), || "the list of conflicts".into())?;
            }
            let attacked = self.attacks(&steps, square as usize).map(|to| vertex[to]);
            attacked.filter(|&u| u != NONE).for_each(|u| around.push(u));
            model.edges.push_set(&mut around);
        }
        for &along in &reach.lines {
            let family = Family::until(self, along, open, || budget.check().is_err());
            budget.check()?;
            let lines = model.vertices.iter().map(|v| &family.line_of[v.square as usize..][..1]);
            let members = Lists::transposing(lines, family.spans.len(), || budget.check())?;
            for line in members.iter().filter(|line| line.len() > 1) {
                model.lines.push(line.iter().copied());
            }
        }
        Ok(model)
    }

    /// The memory for each square of a model with an edge for each attack of `piece` among the
    /// `open` squares, judged from a sample.
    pub fn edge_bytes(&self, piece: &Piece, open: &[bool]) -> u64 {
        const SAMPLES: usize = 61;
        if self.area() == 0 {
            return 1;
        }
        let sample = (0..SAMPLES as u64).map(|i| (i * 2_654_435_761 % self.area() as u64) as usize);
        let degree = |from| self.attacks(piece, from).filter(|&to| open[to]).count();
        let edges: usize = sample.filter(|&from| open[from]).map(degree).sum();
        (12 + size_of::<Vertex>() + (4 * edges).div_ceil(SAMPLES)) as u64
    }

    /// The model of so many pieces of each kind. The kinds follow each other, each in reading order.
    pub fn army(&self, kinds: &[(&Piece, u32)], budget: &Budget) -> Result<Model> {
        let (mut model, mut numbers) = (Model::default(), Vec::new());
        for (&(piece, quota), kind) in kinds.iter().zip(0..) {
            let open = self.open_squares(piece, budget)?;
            numbers.push(self.numbering(marked(&open), model.len() as u32));
            model.vertices.extend(marked(&open).map(|square| Vertex { square, kind, weight: 1 }));
            model.quotas.push(quota);
        }
        let against = |a: &Piece| Vec::from_iter(kinds.iter().map(|(b, _)| a.against(b)));
        let conflicts = Vec::from_iter(kinds.iter().map(|(a, _)| against(a)));
        let mut around = Vec::new();
        for (&Vertex { square, kind, .. }, v) in model.vertices.iter().zip(0..) {
            budget.check()?;
            // Any use of the model makes two more copies.
            budget.require(3 * model.edges.bytes(), || "the list of conflicts".into())?;
            for (moves, number) in conflicts[usize::from(kind)].iter().zip(&numbers) {
                let squares = self.attacks(moves, square as usize).chain([square as usize]);
                around.extend(squares.map(|to| number[to]).filter(|&u| u != NONE && u != v));
            }
            model.edges.push_set(&mut around);
        }
        Ok(model)
    }

    /// For each square of the grid, its place among `squares` plus `first`, or [`NONE`].
    pub(super) fn numbering(&self, squares: impl Iterator<Item = u32>, first: u32) -> Vec<u32> {
        let mut numbers = vec![NONE; self.area()];
        squares.zip(first..).for_each(|(square, number)| numbers[square as usize] = number);
        numbers
    }
}

/// The squares whose marks are set.
pub(super) fn marked(marks: &[bool]) -> impl Iterator<Item = u32> {
    (0..marks.len() as u32).filter(|&square| marks[square as usize])
}
