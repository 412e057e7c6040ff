//! The model of pieces that must not attack each other.

use super::{GridOf, Lines, Reach, Tiling, marked};
use crate::model::{LazyLists, LazyModel, Lists, Model, NONE, Vertex};
use crate::{Budget, Piece, Result};

impl<T: Tiling> GridOf<'_, T> {
    /// A vertex for each `open` square, in reading order, with a line for each line of `reach` and
    /// an edge for each of its steps.
    pub fn conflicts(&self, reach: &Reach, open: &[bool], budget: &Budget) -> Result<Model> {
        let on_lines = if reach.lines.is_empty() { 0 } else { 16 + 4 * reach.lines.len() as u64 };
        self.require_per_cell(self.edge_bytes(&self.off_lines(reach), open) + on_lines, budget)?;
        let LazyModel { edges, lines, rest, .. } = self.lazy_conflicts(reach, open, budget);
        let stored = |lazy| Lists::stored(lazy, "the list of conflicts", budget);
        Ok(Model { edges: stored(edges)?, lines: stored(lines)?, ..rest })
    }

    /// The same model, in memory that follows the area alone.
    pub fn lazy_conflicts<'a>(
        &'a self,
        reach: &'a Reach,
        open: &'a [bool],
        budget: &'a Budget,
    ) -> LazyModel<'a> {
        let lines: LazyLists = Box::new(move |visit| {
            for &along in reach.lines.iter().filter(|&&m| self.has_lines(m)) {
                let lines = Lines::until(self, along, open, || budget.check().is_err());
                budget.check()?;
                let own = marked(open).map(|square| &lines.line_of[square as usize..][..1]);
                let members = Lists::transposing(own, lines.spans.len(), || budget.check())?;
                members.iter().filter(|line| line.len() > 1).try_for_each(&mut *visit)?;
            }
            Ok(())
        });
        let vertex = self.numbering(marked(open), 0);
        let edges = self.lazy_attacks(self.off_lines(reach), false, open, vertex, budget);
        LazyModel { edges, lines, ..LazyModel::unbound(marked(open)) }
    }

    /// The moves of `reach` that make no lines on this board.
    fn off_lines(&self, reach: &Reach) -> Piece {
        let rides = reach.lines.iter().filter(|&&m| !self.has_lines(m));
        let both_ways = rides.flat_map(|&m| [m, m.reversed()]);
        Piece::of(reach.steps.iter().copied().chain(both_ways).collect())
    }

    /// For each square that is marked in `from`, the list of [`Self::attacked_vertices`].
    pub(super) fn lazy_attacks<'a>(
        &'a self,
        piece: Piece,
        with_own: bool,
        from: &'a [bool],
        vertex: Vec<u32>,
        budget: &'a Budget,
    ) -> LazyLists<'a> {
        Box::new(move |visit| {
            let mut list = Vec::new();
            marked(from).enumerate().try_for_each(|(seen, square)| {
                if seen % 256 == 255 {
                    budget.check()?;
                }
                self.attacked_vertices(&piece, with_own, square as usize, &vertex, &mut list);
                visit(&list)
            })
        })
    }

    /// Fills `list` with the `vertex` of each square that `piece` attacks from `from`, and perhaps
    /// with its own: in order, and without repeats.
    pub fn attacked_vertices(
        &self,
        piece: &Piece,
        with_own: bool,
        from: usize,
        vertex: &[u32],
        list: &mut Vec<u32>,
    ) {
        list.clear();
        let squares = self.guarded(piece, from, with_own);
        squares.map(|to| vertex[to]).filter(|&v| v != NONE).for_each(|v| list.push(v));
        // A stable sort merges the runs that rays make.
        list.sort();
        list.dedup();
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
    /// If it `is_peaceable`, pieces of one kind don't conflict.
    pub fn army(
        &self,
        kinds: &[(&Piece, u32)],
        is_peaceable: bool,
        budget: &Budget,
    ) -> Result<Model> {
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
            let others = conflicts[usize::from(kind)].iter().zip(&numbers).zip(0..);
            for ((moves, number), _) in others.filter(|other| !is_peaceable || other.1 != kind) {
                let squares = self.guarded(moves, square as usize, true);
                around.extend(squares.map(|to| number[to]).filter(|&u| u != NONE && u != v));
            }
            model.edges.push_set(&mut around);
        }
        Ok(model)
    }

    /// For each square of the grid, its place among `squares` plus `first`, or [`NONE`].
    pub fn numbering(&self, squares: impl Iterator<Item = u32>, first: u32) -> Vec<u32> {
        let mut numbers = vec![NONE; self.area()];
        squares.zip(first..).for_each(|(square, number)| numbers[square as usize] = number);
        numbers
    }
}
