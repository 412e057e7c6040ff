//! The count as numbered units, each of which is a run of splits of the columns.

use std::borrow::Cow;
use std::sync::Mutex;

use super::cost::Cost;
use super::engine::Engine;
use super::layout::Layout;
use super::plane::{self, Extras};
use super::torus;
use crate::job::{Cut, Cutting, Journal, Round, Work, locked};
use crate::sweep::Counts;
use crate::{Budget, Error, Result};

pub enum Puzzle {
    Plane(Extras),
    Torus(usize),
    /// The open columns of each row, of which there may be fewer than columns, and the new pieces.
    Marked(Extras, Vec<u32>, usize),
}

impl Puzzle {
    /// The `second` route lists other halves and uses other symmetries, to confirm the first.
    fn layout(&self, second: bool) -> Option<Layout> {
        match self {
            Self::Plane(extras) => plane::layout(extras, second),
            Self::Marked(extras, open, _) => plane::marked(extras, open, second),
            Self::Torus(side) => Some(torus::layout(*side, second)),
        }
    }
}

/// A puzzle, with its first route and the cost of that.
pub struct Routes {
    puzzle: Puzzle,
    pub first: Layout,
    pub cost: Cost,
}

impl Routes {
    pub fn new(puzzle: Puzzle) -> Option<Self> {
        let first = puzzle.layout(false)?;
        Some(Self { puzzle, cost: Cost::of(&first), first })
    }
}

impl Work for Routes {
    fn cut(&self, &Cutting { again, .. }: &Cutting) -> Result<Cut<'_>> {
        let second =
            || self.puzzle.layout(true).ok_or_else(|| Error::fault("a second route has no room"));
        let layout = if again { Cow::Owned(second()?) } else { Cow::Borrowed(&self.first) };
        let cost = if again { Cost::of(&layout) } else { self.cost };
        let scheme = if again { "halves 1, second route" } else { "halves 1" };
        let round = Round::new(scheme.into(), layout.units(), move |units, journal, budget| {
            let pieces =
                if let Puzzle::Marked(.., pieces) = self.puzzle { pieces } else { layout.side };
            run((&layout, pieces), cost, units, journal, budget)
        });
        Ok(Cut::Round(Round { effort: cost.seconds / self.cost.seconds, ..round }))
    }
}

fn run(
    (layout, pieces): (&Layout, usize),
    cost: Cost,
    units: &[usize],
    journal: &dyn Journal,
    budget: &Budget,
) -> Result<()> {
    let allotted = cost.allot(budget);
    budget.require(allotted.bytes as u64, || "listing the halves of the board".into())?;
    let fewer = (allotted.threads < budget.threads())
        .then(|| budget.clone().with_threads(allotted.threads));
    let budget = fewer.as_ref().unwrap_or(budget);
    let (engine, idle) =
        (Engine::new(layout, allotted.caches, allotted.batch), Mutex::new(Vec::new()));
    let done = budget.each(units.len(), |index| {
        let worker = locked(&idle).pop();
        let mut worker = worker.unwrap_or_else(|| engine.worker());
        let terms = vec![worker.count(units[index], budget)?.into()];
        locked(&idle).push(worker);
        journal.finish(units[index], Counts { size: pieces.into(), terms })
    });
    done.map(drop)
}
