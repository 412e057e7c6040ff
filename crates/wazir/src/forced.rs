//! The squares that all placements of some kind use, and those that none does.

use crate::cdcl::Solver;
use crate::count::{Query, learning};
use crate::geometry::Tiling;
use crate::model::{Limit, Lists, Model};
use crate::proof::Literal;
use crate::solve::ruled::{Ruled, weighted};
use crate::sweep::Keep;
use crate::{Board, Budget, Cell, Optimum, Result, Square};

/// How the placements use a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Used {
    /// Each has a piece there.
    Always,
    /// Some have, and some have not.
    Sometimes,
    /// None has.
    Never,
}

/// How some placements use each square. It displays as the board, with `@` where all have a piece,
/// `.` where none has, and `?` elsewhere.
///
/// ```
/// use wazir::{Board, Budget, Piece, Problem};
///
/// let (problem, budget) = (Problem::new("...x..".parse::<Board>()?, Piece::wazir()), Budget::default());
/// let forced = wazir::max(&problem, &budget)?.forced(&budget)?.expect("there is a placement");
/// assert_eq!(forced.to_string(), "@.@x??\n");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forced {
    board: Board,
    /// In reading order.
    pub(crate) cells: Vec<Used>,
}

impl Forced {
    /// The board that the placements are on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The squares that are free or hold a placed piece, and are `used` so, in reading order.
    pub fn squares(&self, used: Used) -> Vec<Square> {
        let Ok(tiling) = self.board.tiling() else { return Vec::new() };
        let is_in_play = |cell| {
            self.board
                .marks()
                .get(cell)
                .is_none_or(|mark| matches!(mark, Cell::Free | Cell::Placed))
        };
        let cells =
            (0..self.cells.len()).filter(|&cell| self.cells[cell] == used && is_in_play(cell));
        cells.map(|cell| tiling.square(cell)).collect()
    }

    /// `uses` says of each square of the `model` whether some placements leave it empty, and whether
    /// some have a piece there.
    fn new(
        board: &Board,
        uses: impl Iterator<Item = (u32, [bool; 2])>,
        budget: &Budget,
    ) -> Result<Self> {
        let grid = board.any_grid(budget)?;
        let mut cells = vec![Used::Never; grid.area()];
        grid.placed().for_each(|cell| cells[cell] = Used::Always);
        for (cell, [is_empty, is_taken]) in uses.filter(|cell| cell.1[1]) {
            cells[cell as usize] =
                if is_empty && is_taken { Used::Sometimes } else { Used::Always };
        }
        Ok(Self { board: board.clone(), cells })
    }
}

/// What the placements that were found so far do with each square.
struct Uses {
    /// The vertices on each square.
    vertices: Lists,
    seen: Vec<[bool; 2]>,
    /// The squares that have been settled are those before this.
    next: usize,
    has_any: bool,
}

impl Uses {
    fn new(model: &Model, area: usize) -> Self {
        let vertices = Lists::from_iter(model.squares().map(|square| [square])).transposed(area);
        Self { vertices, seen: vec![[false; 2]; area], next: 0, has_any: false }
    }

    /// Looks for a placement that does otherwise with each square than all before it.
    fn settle(&mut self, model: &Model, solver: &mut Solver, budget: &Budget) -> Result<()> {
        while self.next < self.seen.len() || !self.has_any {
            let (own, seen) = match self.has_any {
                true => (self.vertices[self.next].to_vec(), self.seen[self.next]),
                false => (Vec::new(), [false; 2]),
            };
            let tries = match seen {
                [true, true] => Vec::new(),
                [true, false] => own.iter().map(|&v| vec![Literal::new(v, true)]).collect(),
                [false, _] => vec![own.iter().map(|&v| Literal::new(v, false)).collect()],
            };
            for assumed in tries {
                solver.prefer(|v| !self.seen[model.square(v) as usize][1]);
                if let Some(chosen) = solver.solve(&assumed, budget)? {
                    let mut is_taken = vec![false; self.seen.len()];
                    chosen.iter().for_each(|&v| is_taken[model.square(v) as usize] = true);
                    self.seen
                        .iter_mut()
                        .zip(is_taken)
                        .for_each(|(seen, is)| seen[usize::from(is)] = true);
                    break;
                } else if !self.has_any {
                    return Ok(());
                }
            }
            self.next += usize::from(std::mem::replace(&mut self.has_any, true));
        }
        Ok(())
    }
}

/// Over the placements of `model` with the greatest of the `gains`. `solver` is given a quota of work,
/// and makes a solver for just those.
fn forced(
    (board, model, gains): (&Board, &Model, &[i64]),
    mut solver: impl FnMut(u64) -> Result<Option<Solver>>,
    budget: &Budget,
) -> Result<Option<Forced>> {
    let tiling = board.tiling()?;
    if let Some(flow) = weighted::flow(model, gains, budget)? {
        return Forced::new(board, model.squares().zip(flow.uses()), budget).map(Some);
    }
    let (mut uses, mut made) = (Uses::new(model, tiling.area()), None);
    let mut search = |quota| {
        if made.is_none() {
            made = solver(quota)?;
        }
        let Some(made) = &mut made else { return Ok(()) };
        made.quota = quota;
        uses.settle(model, made, budget)
    };
    // A sweep knows the vertices one by one, and an army has several on a square.
    let swept = match model.quotas.is_empty() {
        true => weighted::search_or_sweep((model, &tiling), gains, search, budget)?,
        false => search(u64::MAX).map(|()| None)?,
    };
    match swept {
        Some(best) => best.map(|best| Forced::new(board, model.squares().zip(best.uses), budget)),
        None => uses.has_any.then(|| Forced::new(board, (0..).zip(uses.seen), budget)),
    }
    .transpose()
}

impl Optimum {
    /// How the best placements use each square; `None` if there is no placement. Fails as the search
    /// did, if that was stopped.
    pub fn forced(&self, budget: &Budget) -> Result<Option<Forced>> {
        self.stopped().cloned().map_or(Ok(()), Err)?;
        let Some(value) = self.value() else { return Ok(None) };
        let mut ruled = Ruled::new(self.problem(), self.question(), budget)?;
        let (gain, mut gains) = (ruled.gain(value.try_into().unwrap_or(0)), ruled.gains());
        if self.problem().has_armies() {
            ruled.model.quotas.iter_mut().for_each(|quota| *quota *= gain as u32);
            gains.fill(0);
        }
        let solver = |_| {
            let mut solver = Solver::new(&ruled.model, false, budget)?;
            if !self.problem().has_armies() {
                solver.aim(&gains);
                solver.demand(gain);
            }
            Ok(Some(solver))
        };
        forced((self.problem().board(), &ruled.model, &gains), solver, budget)
    }
}

impl Query {
    /// How the placements use each square; `None` if there are none. Of a class of
    /// [`Self::distinct`] ones, all members count.
    pub fn forced(&self, budget: &Budget) -> Result<Option<Forced>> {
        let query = self.simplified()?;
        let (mut model, Some(task)) = (query.model(budget)?, query.task(None)?) else {
            return Ok(None);
        };
        let members = Vec::from_iter(0..model.len() as u32);
        model.limits.extend(task.only.map(|only| Limit {
            members,
            least: only as u32,
            most: only as u32,
        }));
        let gain = match task.ring.keep {
            Keep::Most => 1,
            Keep::Fewest => -1,
            Keep::Total | Keep::UpTo(_) => 0,
        };
        let solver = |quota| learning::solver(&model, &task, quota, budget);
        forced((&query.board, &model, &vec![gain; model.len()]), solver, budget)
    }
}
