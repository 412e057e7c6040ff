//! A set of squares in which a band of rows and a band of columns may repeat.
//!
//! For a maximum its squares hold pieces, so that many fit. For domination they are witnesses, of
//! which no piece guards two, so that many are needed.

use std::ops::Range;

use super::block::{Block, Sides};
use super::plane::{Plane, QUOTA};
use crate::model::{Lists, Model};
use crate::{Budget, Result, optimise};

/// One side of a pattern: what comes before its band, the band, and what follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    before: u32,
    band: u32,
    after: u32,
}

impl Axis {
    /// The band lies in the middle, where the edges disturb a placement least.
    pub(super) fn new(base: u32, band: u32) -> Self {
        Self { before: base / 2, band, after: base - base / 2 }
    }

    /// The places, from 0, of the first copy of the band.
    pub fn band(self) -> Range<u32> {
        self.before..self.before + self.band
    }

    pub fn length(self, copies: u32) -> u32 {
        self.before + copies * self.band + self.after
    }

    /// The place in the pattern that gives `place` on a side with so many copies of the band.
    fn source(self, place: u32, copies: u32) -> u32 {
        match place.checked_sub(self.before) {
            None => place,
            Some(past) if past < copies * self.band => self.before + past % self.band,
            Some(_) => place - copies * self.band + self.band,
        }
    }

    /// The pairs of places in the pattern that lie at two `offsets` from one place, with any
    /// number of copies. Once the copies outgrow the `span`, further ones show nothing new.
    fn meetings(self, offsets: [i32; 2], span: u32) -> Vec<[u32; 2]> {
        let most = if self.band == 0 { 0 } else { span.div_ceil(self.band) + 1 };
        let mut pairs = Vec::new();
        for copies in 0..=most {
            let length = self.length(copies);
            pairs.extend((0..length).filter_map(|from| {
                let to = |offset| from.checked_add_signed(offset).filter(|&to| to < length);
                Some([to(offsets[0])?, to(offsets[1])?].map(|to| self.source(to, copies)))
            }));
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub rows: Axis,
    pub cols: Axis,
    /// In reading order, with one copy of each band.
    chosen: Vec<bool>,
}

impl Pattern {
    /// Of the patterns that are legal with any number of bands, one with the most squares when its
    /// band of columns has so many `copies`. `None` if the search is too long.
    pub(super) fn best(
        (rows, cols): (Axis, Axis),
        copies: u32,
        plane: &Plane,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let mut pattern = Self { rows, cols, chosen: Vec::new() };
        let excluded = pattern.exclusions(plane, budget)?;
        // A square stands in the graph once for each copy, and the copies are chosen together.
        let sources = pattern.sources((1, copies)).map(|(_, source)| source);
        let sources = Vec::from_iter(sources.filter(|&s| !excluded[s].contains(&(s as u32))));
        let mut vertices = vec![Vec::new(); excluded.len()];
        sources.iter().zip(0..).for_each(|(&source, vertex)| vertices[source].push(vertex));
        let mut edges = Lists::default();
        for &source in &sources {
            let others = excluded[source].iter().flat_map(|&other| &vertices[other as usize]);
            edges.push_set(&mut others.copied().collect());
        }
        let graph = Model::graph(0..sources.len() as u32, edges);
        let Some(best) = optimise::independent_set(graph, QUOTA, budget)? else { return Ok(None) };
        pattern.chosen = vec![false; excluded.len()];
        best.iter().for_each(|&vertex| pattern.chosen[sources[vertex as usize]] = true);
        Ok(Some(pattern))
    }

    /// For each square of the pattern, those that it rules out. That may be the square itself.
    fn exclusions(&self, plane: &Plane, budget: &Budget) -> Result<Vec<Vec<u32>>> {
        let (height, width) = self.sides((1, 1));
        let area = height as usize * width as usize;
        budget.require(area as u64 * plane.exclusions.len() as u64 * 64, || "a pattern".into())?;
        let mut excluded = vec![Vec::new(); area];
        for [first, second] in &plane.exclusions {
            budget.check()?;
            let across = self.cols.meetings([first.1, second.1], plane.span);
            for rows in self.rows.meetings([first.0, second.0], plane.span) {
                for cols in &across {
                    let [one, other] = [0, 1].map(|end| rows[end] * width + cols[end]);
                    excluded[one as usize].push(other);
                    excluded[other as usize].push(one);
                }
            }
        }
        Ok(excluded)
    }

    /// With so many copies of the band of rows, and of that of columns.
    pub fn sides(&self, (down, across): Sides) -> Sides {
        (self.rows.length(down), self.cols.length(across))
    }

    /// Each square of the board with so many copies, and its index in the pattern.
    fn sources(&self, copies @ (down, across): Sides) -> impl Iterator<Item = (Sides, usize)> {
        let (rows, cols) = (self.rows, self.cols);
        Block::whole(self.sides(copies)).squares().map(move |(row, col)| {
            let source = rows.source(row, down) * cols.length(1) + cols.source(col, across);
            ((row, col), source as usize)
        })
    }

    /// Its rows and columns from 0, in reading order, with so many copies.
    pub fn squares(&self, copies: Sides) -> impl Iterator<Item = Sides> {
        self.sources(copies).filter(|&(_, source)| self.chosen[source]).map(|(square, _)| square)
    }
}
