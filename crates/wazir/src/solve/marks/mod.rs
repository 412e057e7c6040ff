//! The optimum of a large rectangle that has a few marks, without listing its squares.
//!
//! Each method gives a placement, a bound or both, and they take turns until the two meet:
//!
//! | Method | For | Gives |
//! | --- | --- | --- |
//! | `plain` | A piece with a theorem or a family | Both, from the board without its marks |
//! | `rooks` | Rooks | Both, from a board with fewer lines |
//! | `queens` | Queens on a plane | A placement, by local search |
//! | `diagonals` | Ferzes on a plane | A bound, along each diagonal |
//! | `strip` | A narrow board | Both, by the transfer matrix |
//! | `bands` | Short moves | A placement, by repeating lines of a shrunk board |
//! | `dominoes` | Two colours | A bound, by repeating lines of a matching |
//! | `zones` | Short moves | A bound, and guards, as a sum over parts of the board |

mod attacks;
mod bands;
mod diagonals;
mod dominoes;
mod known;
mod plain;
mod queens;
mod rooks;
mod searches;
mod strip;
#[cfg(test)]
mod tests;
mod zones;

use known::Known;
use num_traits::ToPrimitive;
use searches::Searches;

use crate::geometry::Shrunk;
use crate::optimum::Classic;
use crate::{Budget, Cell, Optimum, Piece, Problem, Question, Result, Square};

/// On a smaller board the engines are quick, and have their proof at hand.
const SMALLEST_AREA: u32 = 100_000;
/// The most lines that one attack of a short move spans.
const LONGEST_REACH: u32 = 8;
/// The seconds of a strip that goes before the methods that may fail, and of one that goes after.
const STRIP_SECONDS: [f64; 2] = [0.2, 30.0];

/// The optimum of a plain board, where that takes no engine.
pub(crate) type OfPlain<'a> = &'a dyn Fn(&Problem, &Question) -> Result<Option<Optimum>>;

struct Marked<'a> {
    problem: &'a Problem,
    question: &'a Question,
    marks: Vec<(Square, Cell)>,
    /// A shrunk board must be more than so many times smaller.
    shrinks_by: u32,
    budget: &'a Budget,
}

/// The optimum of a rectangle that has marks, but no rules or targets.
pub(crate) fn optimum(
    problem: &Problem,
    question: &Question,
    of_plain: OfPlain,
    budget: &Budget,
) -> Result<Optimum> {
    let by_engines = || super::optimum(problem, question, u64::MAX, budget);
    let Some(marks) = problem.board().few_marks() else { return by_engines() };
    let marked = Marked { problem, question, marks, shrinks_by: 8, budget };
    let found = match problem.board().size().area() >= SMALLEST_AREA.into() {
        true => marked.optimum(of_plain)?,
        false => strip::of_small_board(&marked)?,
    };
    let Some(found) = found else { return by_engines() };
    if found.is_proved() || budget.check().is_err() {
        return Ok(found);
    }
    let gap = |optimum: &Optimum| optimum.bounds().map(|(lower, upper)| upper - lower);
    match by_engines() {
        Ok(searched) if gap(&searched) <= gap(&found) => Ok(searched),
        Ok(searched) => Ok(Optimum { stopped: searched.stopped, ..found }),
        Err(error) if error.is_stop() => Ok(found),
        Err(error) => Err(error),
    }
}

impl Marked<'_> {
    /// `None` unless there are bounds on both sides.
    fn optimum(&self, of_plain: OfPlain) -> Result<Option<Optimum>> {
        let (mut known, mut has_theorem) = (Known::new(self.question), false);
        if self.classic() == Some(Classic::Rook) {
            known.by(|known| rooks::improve(self, known))?;
        } else if attacks::are_known(self) {
            attacks::check_placed(self)?;
            let by_theorem: OfPlain = &|plain, question| Ok(super::by_theorem(plain, question));
            known.by(|known| plain::improve(self, by_theorem, known))?;
            has_theorem = known.has_bound();
            diagonals::improve(self, &mut known);
            known.by(|known| queens::improve(self, known))?;
        }
        known.by(|known| strip::improve(self, STRIP_SECONDS[0], known))?;
        let searches = Searches::default();
        for period in self.periods() {
            known.by(|known| self.shrink(period, &searches, known))?;
        }
        let area = self.problem.board().size().area().to_f64().unwrap_or(f64::INFINITY);
        let by_engines = if self.question.seeks_most() { 1e-6 * area } else { f64::INFINITY };
        known.by(|known| strip::improve(self, STRIP_SECONDS[1].min(by_engines), known))?;
        let is_huge = self.problem.board().listed_sides().is_err();
        if is_huge && attacks::are_known(self) && !has_theorem {
            known.by(|known| plain::improve(self, of_plain, known))?;
        }
        known.conclude(self.problem, self.budget)
    }

    /// The classic piece that is the same for this question.
    fn classic(&self) -> Option<Classic> {
        let piece = self.problem.piece();
        Classic::of(&if self.question.seeks_most() { piece.two_way() } else { piece.clone() })
    }

    /// The most lines that one attack spans, if all moves are short.
    fn reach(&self) -> Option<u32> {
        self.problem.piece().moves().iter().try_fold(0, |reach: u32, m| {
            let span = m.down.unsigned_abs().max(m.right.unsigned_abs()).checked_mul(m.steps?)?;
            (span <= LONGEST_REACH).then_some(reach.max(span))
        })
    }

    /// The numbers of lines after which a best placement may well repeat.
    fn periods(&self) -> Vec<u32> {
        match self.reach() {
            None => Vec::new(),
            Some(reach) if self.question.seeks_most() => vec![2 * reach, 4 * reach, 6 * reach],
            Some(reach) => vec![2 * reach + 1],
        }
    }

    /// Works on the board whose gaps have lost whole periods.
    fn shrink(&self, period: u32, searches: &Searches, known: &mut Known) -> Result<()> {
        let (board, reach) = (self.problem.board(), self.reach().unwrap_or(period));
        let shrunk = Shrunk::by_periods(board, [true; 2], 4 * period + 2 * reach, period);
        // Otherwise the engines do as well with the whole board.
        let pays =
            |shrunk: &Shrunk| self.shrinks_by * shrunk.board.size().area() < board.size().area();
        let Some(shrunk) = shrunk.filter(pays) else { return Ok(()) };
        let problem = &self.problem.on(shrunk.board.clone());
        let small = Small {
            shrunk,
            problem,
            question: self.question,
            period,
            reach,
            searches,
            budget: self.budget,
        };
        known.by(|known| dominoes::improve(&small, known))?;
        known.by(|known| zones::improve(&small, known))?;
        known.by(|known| bands::improve(&small, known))
    }

    fn count(&self, cell: Cell) -> usize {
        self.squares(cell).count()
    }

    fn squares(&self, cell: Cell) -> impl Iterator<Item = Square> {
        self.marks.iter().filter(move |mark| mark.1 == cell).map(|mark| mark.0)
    }
}

/// A question about a shrunk board, whose gaps have four periods of lines or more.
struct Small<'a> {
    shrunk: Shrunk,
    problem: &'a Problem,
    question: &'a Question,
    period: u32,
    reach: u32,
    searches: &'a Searches,
    budget: &'a Budget,
}

impl Small<'_> {
    fn piece(&self) -> &Piece {
        self.problem.piece()
    }

    fn area(&self) -> usize {
        self.shrunk.sides.iter().map(|&side| side as usize).product()
    }
}
