//! A sweep of a whole strip, as runs of layers of which some repeat.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{MarkedStrip, clearance};
use crate::geometry::{Shrunk, Tiling};
use crate::rectangle::strip::layers::Layer;
use crate::rectangle::strip::transfer::{Builder, States};
use crate::sweep::Ring;
use crate::{Budget, Error, Result, Square};

/// A placement is a way through all runs, from state 1 to one that `ends` well.
pub(super) struct Chain {
    pub runs: Vec<Run>,
    pub ends: Vec<bool>,
    /// Of each vertex, on the shrunk board.
    squares: Vec<Square>,
    axis: usize,
    /// The lines in a row that repeats.
    step: u32,
}

#[derive(Clone)]
pub(super) struct Run {
    /// One for each of the `vertices`, or so many for each of the `rows`.
    pub layers: Vec<Layer>,
    pub vertices: Range<usize>,
    /// The rows that it puts into the shrunk board each time. With none, it is a part of that board.
    pub rows: usize,
    pub times: BigUint,
}

impl Run {
    pub fn bytes(&self) -> u64 {
        self.layers.iter().map(|layer| size_of_val(&layer.arcs[..]) as u64).sum()
    }
}

impl Chain {
    pub fn new(strip: &MarkedStrip, ring: &Ring, budget: &Budget) -> Result<Self> {
        let MarkedStrip { query, plain, shrunk } = strip;
        let (axis, step, tiling) = (strip.axis(), plain.step() as u32, shrunk.board.tiling()?);
        let swept = plain.swept(&query.on(shrunk.board.clone()), shrunk.sides[axis].into(), budget);
        let (model, lines) = swept.map_err(Shrunk::reworded)?;
        let squares = model.squares().map(|cell| tiling.square(cell as usize)).collect();
        let mut chain = Self { runs: Vec::new(), ends: vec![false; 2], squares, axis, step };
        if model.is_hopeless() {
            return Ok(chain);
        }
        let mut builder = Builder::new(&model, ring, budget)?;
        let (mut states, mut done) = (builder.start(), 0);
        let before = |line: u32| lines.partition_point(|&own| own < line.into());
        let once = |builder: &Builder, vertices: Range<usize>, states: &mut States| {
            let layers;
            (layers, *states) = builder.layers(vertices.clone(), states)?;
            Ok(Run { layers, vertices, rows: 0, times: 1u8.into() })
        };
        for gap in &shrunk.gaps[axis] {
            let first = gap.lines.start + clearance(plain);
            let vertices = before(first)..before(first + step);
            let lead = once(&builder, done..vertices.start, &mut states)?;
            let layers = builder.closed_row(&vertices, &mut states)?;
            done = vertices.start;
            let row = Run { layers, vertices, rows: 1, times: &gap.removed / step };
            builder.budget = builder.budget.less(lead.bytes() + row.bytes());
            chain.runs.extend([lead, row]);
        }
        chain.runs.push(once(&builder, done..model.len(), &mut states)?);
        chain.ends = states.ends();
        Ok(chain)
    }

    /// The squares on the long strip of one way through, where no arc leads to a dead end.
    pub fn any_placement(&self, budget: &Budget) -> Result<Vec<Square>> {
        let (mut squares, mut state, mut inserted) = (Vec::new(), 1, 0u32);
        let too_long = || Error::limit("the strip is too long to name its squares");
        for Run { layers, vertices, rows, times } in &self.runs {
            let (times, lines) = (times.to_u32().ok_or_else(too_long)?, *rows as u32 * self.step);
            for time in 0..times {
                let before = (state, squares.len());
                for (index, layer) in layers.iter().enumerate() {
                    let [skip, place] = layer.arcs[state];
                    state = if skip > 0 { skip } else { place } as usize;
                    if skip == 0 {
                        let (row, vertex) = (index / vertices.len(), index % vertices.len());
                        let mut at = self.squares[vertices.start + vertex].lines();
                        at[self.axis] += inserted + time * lines + row as u32 * self.step;
                        squares.push(Square::on_lines(at));
                    }
                }
                if before == (state, squares.len()) {
                    break;
                } else if time % 1024 == 0 {
                    budget.check()?;
                }
            }
            inserted += times * lines;
        }
        Ok(squares)
    }
}
