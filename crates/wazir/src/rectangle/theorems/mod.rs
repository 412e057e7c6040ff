//! Closed forms for the classic pieces on plain boards, each with a placement and most with a proof.
//!
//! `docs/methods.md` and `docs/domination.md` have the tables and the sources. The tests hold each
//! entry against the engines.

pub(crate) mod domination;
pub(crate) mod max;

use num_bigint::BigUint;

use crate::optimum::{Argument, Classic, DominationTheorem, MaxTheorem, Reason};
use crate::proof::Proof;
use crate::{Board, Budget, Cell, Problem, Question, Result, Size, Square};

/// Up to this area, a board with marks is left to the engines, whose proof is then at hand.
pub(crate) const SMALL_AREA: u32 = 150;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Theorem {
    /// Any piece on a board without squares.
    Empty,
    Max(MaxTheorem),
    Domination(DominationTheorem),
}

impl Theorem {
    /// The theorem that answers the question, if one does.
    pub fn answering(problem: &Problem, question: &Question) -> Option<Self> {
        match question {
            Question::Dominate(variant) if !variant.targets.is_empty() => None,
            _ if problem.board().size().is_empty() => Some(Self::Empty),
            _ if !problem.board().is_rectangular() => None,
            Question::Max => max::find(problem).map(Self::Max),
            Question::Dominate(variant) => {
                let theorem = domination::find(problem).filter(|_| problem.board().is_plain())?;
                domination::is_reached(theorem, variant).then_some(Self::Domination(theorem))
            }
        }
    }

    /// The theorem for an easier problem that bounds this one the best.
    pub fn bounding(problem: &Problem, question: &Question) -> Option<Self> {
        let board = problem.board();
        match question {
            _ if board.size().is_empty() || !board.is_rectangular() => None,
            Question::Dominate(variant) if !variant.targets.is_empty() => None,
            Question::Dominate(_) => {
                let is_harmless = |cell: Cell| match cell {
                    Cell::Fixed(_) => false,
                    _ => !cell.stops_riders() || !problem.piece().rides(),
                };
                // The bound reads the marks square by square.
                let holds = board.is_plain()
                    || board.size().area() > SMALL_AREA.into()
                        && board.listed_sides().is_ok()
                        && board.tally(|cell| !is_harmless(cell)) == 0;
                domination::find(problem).filter(|_| holds).map(Self::Domination)
            }
            // Marks and further moves only take placements away, unless a mark stops a rider.
            Question::Max => {
                let conflicts = problem.piece().two_way();
                let is_clear = conflicts.rides() && board.tally(Cell::stops_riders) == 0;
                let weaker = Classic::ALL.into_iter().map(|classic| classic.fixed().piece());
                let weaker = weaker.filter(|piece| {
                    conflicts.against(piece) == conflicts && (!piece.rides() || is_clear)
                });
                let plain = Board::from(board.size().clone()).with_shape(board.shape());
                let theorems =
                    weaker.filter_map(|piece| max::find(&Problem::new(plain.clone(), piece)));
                theorems.map(Self::Max).min_by_key(|theorem| theorem.value(board.size()))
            }
        }
    }

    /// What it says of a `board` for which it is [`Self::bounding`].
    pub fn bound(&self, board: &Board) -> BigUint {
        match self {
            Self::Domination(theorem) => domination::bound(*theorem, board),
            Self::Empty | Self::Max(_) => self.value(board.size()),
        }
    }

    pub fn value(&self, size: &Size) -> BigUint {
        match self {
            Self::Empty => BigUint::ZERO,
            Self::Max(theorem) => max::value(theorem, size),
            Self::Domination(theorem) => domination::value(*theorem, size),
        }
    }

    /// In reading order. Every square of the board must have a name.
    pub fn placement(&self, problem: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        match self {
            Self::Empty => Ok(Vec::new()),
            Self::Max(theorem) => max::construct(theorem, problem, budget),
            Self::Domination(theorem) => domination::construct(*theorem, problem, budget),
        }
    }

    /// `None` where an engine must find the proof.
    pub fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Option<Proof>> {
        match self {
            Self::Empty => Ok(Some(Proof::default())),
            Self::Max(theorem) => max::proof(theorem, problem, budget),
            Self::Domination(theorem) => domination::proof(*theorem, problem, budget),
        }
    }

    pub fn argument(&self, problem: &Problem, drawn: bool) -> Result<Argument> {
        let sides = drawn.then(|| problem.board().listed_sides()).transpose()?;
        Ok(match *self {
            Self::Empty => Reason::Empty.into(),
            Self::Max(theorem) => max::argument(theorem, problem, sides),
            Self::Domination(theorem) => domination::argument(theorem, sides),
        })
    }
}

/// The lemmas of a theorem's proof with their bounds, summed to a conclusion.
fn concluded(mut proof: Proof, depth: u32, lemmas: &[(u32, u32)]) -> Proof {
    let total: u32 = lemmas.iter().map(|&(_, bound)| bound).sum();
    proof.conclusion = proof.sum(depth, lemmas.iter().map(|&(lemma, _)| (lemma, 1)), total / depth);
    proof
}

/// The `squares` in reading order.
fn listed(squares: impl Iterator<Item = Square>, budget: &Budget) -> Result<Vec<Square>> {
    let mut list = Vec::new();
    for square in squares {
        list.push(square);
        if list.len().is_multiple_of(1 << 20) {
            budget.check()?;
        }
    }
    list.sort_unstable();
    Ok(list)
}
