//! The most pieces that ride along two families of lines, such as rooks or bishops among walls.
//!
//! Each open square joins its line of one family to its line of the other, so a placement is a
//! matching of lines. By König's theorem as many lines cover all open squares.

use super::layout::{Basis, Found, Layout};
use super::search::families;
use crate::geometry::{Lines, Tiling};
use crate::model::Lists;
use crate::optimise::matching::{Matching, POLL_EVERY, Side, UNMATCHED, indices_where};
use crate::optimum::Method;
use crate::{Budget, Error, Result};

const BYTES_PER_SQUARE: u64 = 48;

/// `None` if the piece has other moves.
pub(super) fn by_matching(layout: &Layout, budget: &Budget) -> Result<Option<Found>> {
    if !layout.reach.steps.is_empty() || layout.reach.lines.len() > 2 {
        return Ok(None);
    }
    layout.grid.require_per_cell(BYTES_PER_SQUARE, budget)?;
    match families(layout, budget).and_then(|families| matched(layout, &families, budget)) {
        Err(stop) if stop.is_stop() => layout.unstarted(stop).map(Some),
        found => found.map(Some),
    }
}

fn matched(layout: &Layout, families: &[Lines], budget: &Budget) -> Result<Found> {
    let (open, offset) = (&layout.open, families[0].spans.len());
    let (pieces, chosen, stopped) = if let [first, second] = families {
        let total = offset + second.spans.len();
        let ends = |square: usize| {
            (first.line_of[square] as usize, offset + second.line_of[square] as usize)
        };
        let sides = Vec::from_iter(
            (0..total).map(|line| if line < offset { Side::Dark } else { Side::Light }),
        );
        let network = crossings(open, total, ends, budget)?;
        let Matching { mut mate, independent, stopped } = Matching::new(&network, &sides, budget);
        let mut pieces = Vec::new();
        for square in (0..open.len()).filter(|&square| open[square]) {
            let (a, b) = ends(square);
            if independent[a] && independent[b] {
                return Err(Error::fault(format!(
                    "no line covers square {}",
                    layout.grid.square(square)
                )));
            }
            // On a torus two lines may cross more than once.
            if mate[a] as usize == b {
                mate[a] = UNMATCHED;
                pieces.push(square as u32);
            }
        }
        let chosen = |left_out: &[bool]| indices_where(left_out.iter().map(|is| !is));
        (pieces, vec![chosen(&independent[..offset]), chosen(&independent[offset..])], stopped)
    } else {
        let starts = families[0].spans.iter().map(|&(first, _)| first);
        (starts.collect(), vec![(0..offset as u32).collect()], None)
    };
    let bound = chosen.iter().map(Vec::len).sum();
    let basis = Basis::Lines(
        Method::Lines,
        families.iter().map(|family| family.along).zip(chosen).collect(),
    );
    Ok(Found { placement: Some(layout.placement(pieces)?), bound, basis, stopped })
}

/// For each line, the line that crosses it on each of its open squares.
fn crossings(
    open: &[bool],
    lines: usize,
    ends: impl Fn(usize) -> (usize, usize),
    budget: &Budget,
) -> Result<Lists> {
    let for_each_end = |visit: &mut dyn FnMut(usize, u32)| {
        (0..open.len()).step_by(POLL_EVERY).try_for_each(|start| {
            for square in (start..open.len().min(start + POLL_EVERY)).filter(|&s| open[s]) {
                let (a, b) = ends(square);
                visit(a, b as u32);
                visit(b, a as u32);
            }
            budget.check()
        })
    };
    let mut lengths = vec![0; lines];
    for_each_end(&mut |line, _| lengths[line] += 1)?;
    Lists::filled(&lengths, for_each_end)
}
