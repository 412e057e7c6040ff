//! A problem laid out square by square, and the check of what is found for it.

use crate::geometry::{AnyGrid, Reach, Tiling};
use crate::lp::Sense;
use crate::optimise::Solution;
use crate::optimise::matching::indices_where;
use crate::optimum::Method;
use crate::rectangle::theorems::Theorem;
use crate::scan::{sparse, tally};
use crate::{Budget, Cell, Error, Move, Piece, Problem, Question, Result};

/// The peak of a matching, board included. A search needs more, and asks for it.
const BYTES_PER_SQUARE: u64 = 24;
/// On a larger board even a quick pass with a rider would delay a stop.
pub(super) const SMALL_AREA: usize = 1 << 18;

pub(super) struct Layout<'a> {
    pub problem: &'a Problem,
    pub question: &'a Question,
    pub sense: Sense,
    pub grid: AnyGrid<'a>,
    pub reach: Reach,
    /// Where a new piece may stand.
    pub open: Vec<bool>,
    /// In domination, the targets that the board's own pieces leave unguarded.
    pub unguarded: Vec<bool>,
    pub placed: usize,
    /// Whether no two pieces may conflict, and whether a piece guards its own square.
    pub is_independent: bool,
    guards_itself: bool,
}

/// What an engine has found.
pub(super) struct Found {
    /// Its squares in reading order, placed pieces included.
    pub placement: Option<Vec<u32>>,
    /// No packing has more new pieces, or no covering fewer.
    pub bound: usize,
    pub basis: Basis,
    pub stopped: Option<Error>,
}

/// What a bound rests on.
pub(super) enum Basis {
    /// The number of open squares, or of targets over the most that one piece guards.
    Counting,
    Theorem(Theorem),
    /// The mate of each square in a matching.
    Dominoes(Vec<u32>),
    /// Some lines along each move, which cover the open squares.
    Lines(Method, Vec<(Move, Vec<u32>)>),
    Search(Solution),
}

impl<'a> Layout<'a> {
    pub fn new(problem: &'a Problem, question: &'a Question, budget: &Budget) -> Result<Self> {
        let (board, piece) = (problem.board(), problem.piece());
        board.tiling()?.require_per_cell(BYTES_PER_SQUARE, budget)?;
        let grid = board.any_grid(budget)?;
        let budget = &lenient(&grid, budget);
        let (sense, is_independent, guards_itself, unguarded) = match question {
            Question::Max => (Sense::Packing, true, false, Vec::new()),
            Question::Dominate(variant) => (
                Sense::Covering,
                variant.independent,
                !variant.total,
                grid.unguarded(piece, variant, budget)?,
            ),
        };
        let open = grid.choices(piece, is_independent, budget)?;
        let (reach, placed) = (Reach::new(&grid, piece), board.count(Cell::Placed));
        Ok(Self {
            problem,
            question,
            sense,
            grid,
            reach,
            open,
            unguarded,
            placed,
            is_independent,
            guards_itself,
        })
    }

    pub fn open_count(&self) -> usize {
        tally(&self.open, |&open| open)
    }

    /// The bound of `theorem` on the new pieces.
    pub fn new_pieces(&self, theorem: Theorem) -> usize {
        let all = theorem.bound(self.problem.board()).try_into().unwrap_or(usize::MAX);
        all.saturating_sub(self.placed)
    }

    /// The squares that `piece` guards from `from`. One may come more than once.
    fn guarded(&self, piece: &Piece, from: usize) -> impl Iterator<Item = usize> {
        self.grid.guarded(piece, from, self.guards_itself)
    }

    /// The most squares that one piece guards, or more.
    pub fn most_guarded(&self) -> usize {
        let steps = |&m: &Move| self.grid.room(m).min(m.steps.map_or(u64::MAX, u64::from));
        1 + self.problem.piece().moves().iter().map(steps).sum::<u64>() as usize
    }

    /// A placement before any model is built: in reading order, a piece on each square that is
    /// still open, or on the last open guard of each target that still needs one. `None` if a target
    /// has none left. A packing that is stopped keeps what it has.
    pub fn first_fit(&self, budget: &Budget) -> Option<Vec<u32>> {
        let (piece, budget) = (self.problem.piece(), lenient(&self.grid, budget));
        let (mut open, mut waiting) = (self.open.clone(), self.unguarded.clone());
        let (reversed, two_way, mut pieces) = (piece.reversed(), piece.two_way(), Vec::new());
        for square in 0..open.len() {
            let chosen = match self.sense {
                Sense::Packing if open[square] => square,
                Sense::Covering if waiting[square] => {
                    let guard = self.guarded(&reversed, square).filter(|&from| open[from]).max()?;
                    self.guarded(piece, guard).for_each(|to| waiting[to] = false);
                    guard
                }
                Sense::Packing | Sense::Covering => continue,
            };
            if self.is_independent {
                self.grid.attacks(&two_way, chosen).for_each(|to| open[to] = false);
            }
            pieces.push(chosen as u32);
            if pieces.len().is_multiple_of(256) && budget.check().is_err() {
                return (self.sense == Sense::Packing).then_some(pieces);
            }
        }
        Some(pieces)
    }

    /// Checks the squares that new pieces occupy against the rules, and adds the placed ones.
    pub fn checked(&self, mut occupied: Vec<bool>) -> Result<Vec<u32>> {
        let (grid, piece) = (&self.grid, self.problem.piece());
        if occupied.iter().zip(&self.open).fold(false, |any, (piece, open)| any | (piece & !open)) {
            return Err(Error::fault("a piece was put on a closed square"));
        }
        if self.sense == Sense::Covering {
            let mut waiting = self.unguarded.clone();
            for from in sparse(&occupied, |&piece| piece) {
                self.guarded(piece, from).for_each(|to| waiting[to] = false);
            }
            if let Some(square) = waiting.iter().position(|&waiting| waiting) {
                return Err(Error::fault(format!(
                    "square {} was left unguarded",
                    grid.name(square)
                )));
            }
        }
        grid.placed().for_each(|square| occupied[square] = true);
        if let Some((from, to)) =
            self.is_independent.then(|| grid.find_conflict(piece, &occupied)).flatten()
        {
            let (from, to) = (grid.name(from), grid.name(to));
            return Err(Error::fault(format!("the pieces found for {from} and {to} conflict")));
        }
        Ok(indices_where(occupied.iter().copied()))
    }

    /// The same for a list of squares.
    pub fn placement(&self, new_pieces: impl IntoIterator<Item = u32>) -> Result<Vec<u32>> {
        let mut occupied = vec![false; self.grid.area()];
        new_pieces.into_iter().for_each(|square| occupied[square as usize] = true);
        self.checked(occupied)
    }

    /// What is known of a packing when `stop` comes before any work.
    pub fn unstarted(&self, stop: Error) -> Result<Found> {
        let (placement, bound) = (Some(self.placement([])?), self.open_count());
        Ok(Found { placement, bound, basis: Basis::Counting, stopped: Some(stop) })
    }
}

/// A budget under which work on a small board finishes, so that a stop has something to show.
fn lenient(grid: &AnyGrid, budget: &Budget) -> Budget {
    if grid.area() <= SMALL_AREA { budget.without_deadline() } else { budget.clone() }
}
