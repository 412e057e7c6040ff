//! The general search, for every problem that no theorem or matching settles: a quick placement, and
//! then the model and [`optimise`](crate::optimise). Riders first try to fill one family of lines.

use super::fill::fill_lines;
use super::images;
use super::layout::{Basis, Found, Layout, SMALL_AREA};
use crate::geometry::{Lines, Reach, Tiling};
use crate::lp::Sense;
use crate::model::Model;
use crate::optimise::{Hints, Rng, Round, Task};
use crate::optimum::Method;
use crate::proof::Proof;
use crate::rectangle::patterns::Patterns;
use crate::rectangle::seams::Seams;
use crate::rectangle::theorems::{self, Theorem};
use crate::scan::tally;
use crate::{Budget, Question, Result};

/// The copies of the model that a packing's search holds, and the bytes for each vertex besides.
const PACKING_MEMORY: (u64, u64) = (3, 600);
const COVERING_MEMORY: (u64, u64) = (4, 260);
const MOST_FOR_LINES: usize = 1 << 11;

pub(super) fn search(
    layout: &Layout,
    theorem: Option<Theorem>,
    quota: u64,
    budget: &Budget,
) -> Result<Found> {
    let bound = match layout.sense {
        Sense::Packing => layout.open_count(),
        Sense::Covering => tally(&layout.unguarded, |&is| is).div_ceil(layout.most_guarded()),
    };
    let mut found = Found { placement: None, bound, basis: Basis::Counting, stopped: None };
    let is_heeded =
        layout.sense == Sense::Covering || layout.grid.area() > theorems::SMALL_AREA as usize;
    match improve(layout, &mut found, theorem.filter(|_| is_heeded), quota, budget) {
        Err(stop) if stop.is_stop() && (found.placement.is_some() || budget.check().is_err()) => {
            found.stopped = Some(stop);
        }
        outcome => outcome?,
    }
    let pieces = found.placement.take().or((layout.sense == Sense::Packing).then(Vec::new));
    Ok(Found { placement: pieces.map(|pieces| layout.placement(pieces)).transpose()?, ..found })
}

/// Keeps the best in `found`, with the new pieces alone, so that a stop in any phase has it to show.
fn improve(
    layout: &Layout,
    found: &mut Found,
    theorem: Option<Theorem>,
    quota: u64,
    budget: &Budget,
) -> Result<()> {
    let (sense, fits) = (layout.sense, require_memory(layout, budget));
    let families = families(layout, budget)?;
    let mut known = match (sense, theorem.map(|theorem| layout.new_pieces(theorem))) {
        (Sense::Covering, floor) => (floor.unwrap_or(0), usize::MAX),
        (Sense::Packing, ceiling) => (0, ceiling.unwrap_or(usize::MAX)),
    };
    let image = || {
        theorem
            .filter(|_| sense == Sense::Packing)
            .map_or(Ok(None), |theorem| images::suited(layout, theorem, budget))
    };
    let scarcest = families.iter().min_by_key(|family| family.spans.len());
    if let Some(scarcest) = scarcest.filter(|_| sense == Sense::Packing) {
        let (lines, pieces) = (scarcest.spans.len(), found.placement.insert(Vec::new()));
        let cover = vec![(scarcest.along, (0..lines as u32).collect())];
        (found.bound, found.basis) = (lines, Basis::Lines(Method::FilledLines, cover));
        // Where this is all that memory allows, it is worth a longer try.
        fill_lines(
            layout,
            &families,
            scarcest,
            if fits.is_ok() { 40 } else { 2000 },
            pieces,
            budget,
        )?;
        if pieces.len() < lines.min(known.1)
            && let Some(image) = image()?
        {
            *pieces = image;
        }
        known = (pieces.len(), lines.min(known.1));
    } else if let Some(image) = image()? {
        known.0 = found.placement.insert(image).len();
    } else {
        fits.clone()?;
        found.placement = layout.first_fit(budget);
    }
    if known.0 == known.1 {
        return Ok(());
    }
    let budget = &budget.less(fits?);
    let model = model(layout, budget)?;
    let solution = with_task(layout, &families, |task| {
        Task { known, placed: layout.placed, quota, ..task }.solve(model, budget)
    })?;
    let is_worse = |new: &Vec<u32>| {
        found.placement.as_ref().is_some_and(|old| sense.is_tighter(new.len(), old.len()))
    };
    if let Some(squares) = solution.squares().filter(|new| !is_worse(new)) {
        found.placement = Some(squares);
    }
    found.stopped.clone_from(&solution.stopped);
    let is_level = solution.bound() == found.bound && matches!(found.basis, Basis::Counting);
    if is_level || sense.is_tighter(solution.bound(), found.bound) || solution.hopeless().is_some()
    {
        (found.bound, found.basis) = (solution.bound(), Basis::Search(solution));
    }
    Ok(())
}

/// The proof that the optimum has so many new `pieces`.
pub(super) fn prove(layout: &Layout, pieces: usize, budget: &Budget) -> Result<Proof> {
    require_memory(layout, budget)?;
    let model = model(layout, budget)?;
    with_task(layout, &families(layout, budget)?, |task| task.prove(model, pieces, budget))
}

/// Calls `work` with the task of `layout`, whose hints borrow from here.
pub(super) fn with_task<T>(layout: &Layout, families: &[Lines], work: impl FnOnce(Task) -> T) -> T {
    let patterns = layout.question.domination().and_then(|variant| {
        Patterns::new(layout.problem.piece(), variant, layout.grid.rectangle()?)
    });
    let draw =
        patterns.as_ref().map(|patterns| |model: &Model, rng: &mut Rng| patterns.draw(model, rng));
    let lines = Vec::from_iter(families.iter().map(|family| &family.line_of[..]));
    let Layout { grid, problem, open, unguarded, .. } = layout;
    let piece = match layout.sense {
        Sense::Packing => problem.piece().two_way(),
        Sense::Covering => problem.piece().clone(),
    };
    let is_symmetry = |symmetry| grid.is_kept_by(symmetry, &piece, &[open, unguarded]);
    let seams = grid.as_rectangle().filter(|_| layout.reach.lines.is_empty());
    let seams = seams.and_then(|grid| Seams::new(&grid, &layout.reach.steps));
    let start = |round: &Round| seams?.start(round);
    let hints = Hints {
        method: Some(&start),
        is_symmetry: &is_symmetry,
        embedding: &layout.grid.tiling,
        lines: &lines,
        patterns: draw.as_ref().map(|draw| draw as _),
    };
    // No proof about conflicts can state that one guard is as good as another.
    work(Task { may_drop: !layout.is_independent, ..Task::new(layout.sense, hints) })
}

pub(super) fn model(layout: &Layout, budget: &Budget) -> Result<Model> {
    let (grid, piece) = (&layout.grid, layout.problem.piece());
    budget.check()?;
    let variant = match layout.question {
        Question::Max => return grid.conflicts(&Reach::pairs(piece), &layout.open, budget),
        Question::Dominate(variant) => variant,
    };
    let model = grid.covering_without_idle(piece, variant, budget)?;
    if !variant.targets.is_empty() {
        let bytes = 2 * COVERING_MEMORY.0 * model.bytes() + COVERING_MEMORY.1 * model.len() as u64;
        budget.require(bytes, || format!("guarding {} targets", variant.targets.len()))?;
    }
    Ok(model)
}

/// The lines of a rider. A covering has a use for them only on a small board.
pub(super) fn families(layout: &Layout, budget: &Budget) -> Result<Vec<Lines>> {
    let Layout { grid, open, reach, unguarded, .. } = layout;
    let (lines, open): (_, &[bool]) = match layout.sense {
        Sense::Packing => (&reach.lines[..], open),
        Sense::Covering if grid.area() > MOST_FOR_LINES || !reach.steps.is_empty() => (&[], open),
        Sense::Covering => {
            (&reach.lines, &Vec::from_iter(open.iter().zip(unguarded).map(|(a, b)| a | b)))
        }
    };
    grid.require_per_cell(20 + 12 * lines.len() as u64, budget)?;
    let family = |along| Lines::until(grid, along, open, || budget.check().is_err());
    // On a small board the threads would take longer to start than the work.
    let families = match grid.area() <= SMALL_AREA {
        true => lines.iter().copied().map(family).collect(),
        false => budget.map(lines.to_vec(), family),
    };
    if lines.is_empty() { Ok(families) } else { budget.check().map(|()| families) }
}

/// The bytes to set aside for the model, if they fit beside those of the first rounds.
fn require_memory(layout: &Layout, budget: &Budget) -> Result<u64> {
    let (grid, piece, area) = (&layout.grid, layout.problem.piece(), layout.grid.area() as u64);
    match layout.question {
        Question::Max => {
            let (copies, per_vertex) = PACKING_MEMORY;
            let model = copies * grid.edge_bytes(&piece.two_way(), &layout.open);
            let per_square =
                model + (per_vertex * layout.open_count() as u64).div_ceil(area.max(1));
            if layout.reach.lines.is_empty() {
                grid.require_per_cell(per_square, budget)?;
            }
            budget.require(per_square.saturating_mul(area), || {
                "a search for a better placement or bound".into()
            })?;
            Ok(model * area)
        }
        Question::Dominate(variant) => {
            let (copies, per_vertex) = COVERING_MEMORY;
            let beside = if variant.targets.is_empty() { per_vertex } else { 0 };
            grid.require_per_cell(copies * grid.covering_bytes(piece, variant) + beside, budget)
                .map(|()| 0)
        }
    }
}
