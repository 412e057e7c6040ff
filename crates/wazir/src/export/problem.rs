//! From a problem on a board to the program that is written.

use std::io::Write;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::program::too_large;
use super::{Format, Goal, Program};
use crate::explain::words;
use crate::geometry::{AnyGrid, Reach, Tiling, marked};
use crate::model::{LazyModel, Limit};
use crate::query::Pieces;
use crate::{Budget, Cell, Error, Problem, Question, Result, Square, limits};

/// The vertices, their numbers by square, and one family of lines.
const BYTES_A_SQUARE: u64 = 32;

/// A question with a variable for each square on which a piece can stand, placed pieces included.
/// Variables count from 1 in reading order.
#[derive(Clone, Debug)]
pub struct Model<'a> {
    problem: &'a Problem,
    question: Question,
    /// The number of pieces, if it is given.
    pieces: Option<BigUint>,
    grid: AnyGrid<'a>,
    /// For each square, whether it has a variable.
    is_used: Vec<bool>,
    /// For each square, whether a new piece must guard it. Empty for a maximum.
    needs_guard: Vec<bool>,
}

impl<'a> Model<'a> {
    /// Fails if a placed piece is in a conflict that `question` forbids.
    pub fn new(problem: &'a Problem, question: &Question, budget: &Budget) -> Result<Self> {
        let (board, piece) = (problem.board(), problem.piece());
        problem.check()?;
        if board.is_plain() && board.size().area() > (limits::EXPORT_TERMS / 2).into() {
            return Err(too_large());
        }
        let grid = board.any_grid(budget)?;
        grid.require_per_cell(BYTES_A_SQUARE, budget)?;
        let needs_guard = match question {
            Question::Dominate(variant) => grid.unguarded(piece, variant, budget)?,
            Question::Max => Vec::new(),
        };
        let mut is_used = grid.choices(piece, question.forbids_conflicts(), budget)?;
        grid.placed().for_each(|square| is_used[square] = true);
        Ok(Self { problem, question: question.clone(), pieces: None, grid, is_used, needs_guard })
    }

    /// Only the placements with this many pieces. For [`Pieces::Most`] of a maximum, and
    /// [`Pieces::Fewest`] of domination, the optimum is found first.
    pub fn with_pieces(self, pieces: &Pieces, budget: &Budget) -> Result<Self> {
        let optimum = match (pieces, &self.question) {
            (Pieces::Any, _) => return Ok(Self { pieces: None, ..self }),
            (Pieces::Exactly(count), _) => return Ok(Self { pieces: Some(count.clone()), ..self }),
            (Pieces::ShorterSide, _) => {
                return Ok(Self { pieces: Some(self.problem.board().shortest_side()), ..self });
            }
            (Pieces::Most, Question::Max) => crate::max(self.problem, budget)?,
            (Pieces::Fewest, Question::Dominate(variant)) => {
                crate::dominate(self.problem, variant, budget)?
            }
            _ => {
                return Err(Error::input(
                    "an export's number of pieces is a number, n, max, or for domination min",
                ));
            }
        };
        match optimum.stopped() {
            Some(stop) => Err(stop.clone()),
            // Where no placement guards the board, any number leaves none.
            None => Ok(Self { pieces: optimum.value().cloned(), ..self }),
        }
    }

    /// The square of each variable, in order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        marked(&self.is_used).map(|square| self.grid.square(square as usize))
    }

    /// Each pair of variables whose squares may not both hold a piece, once, in ascending order.
    pub fn conflicts(&self) -> impl Iterator<Item = [u32; 2]> {
        let squares = marked(&self.is_used).filter(|_| self.question.forbids_conflicts());
        let (variable, two_way) =
            (self.grid.numbering(squares.clone(), 1), self.problem.piece().two_way());
        squares.zip(1..).flat_map(move |(square, first)| {
            let mut around = Vec::new();
            self.grid.attacked_vertices(&two_way, false, square as usize, &variable, &mut around);
            around.into_iter().filter(move |&u| u > first).map(move |second| [first, second])
        })
    }

    /// Writes the model, with a comment `square VARIABLE ROW,COL` for each of its squares.
    ///
    /// Constraints are not stored, and `out` needs no buffer. A model that passes
    /// [`limits::EXPORT_TERMS`] is refused before anything is written.
    pub fn write(&self, format: Format, mut out: impl Write, budget: &Budget) -> Result<()> {
        let (grid, piece) = (&self.grid, self.problem.piece());
        let reach = match format {
            Format::Dimacs | Format::Cnf => Reach::pairs(piece),
            Format::Lp | Format::Opb => Reach::new(grid, piece),
        };
        let mut model = match self.question.forbids_conflicts() {
            true => grid.lazy_conflicts(&reach, &self.is_used, budget),
            false => LazyModel::unbound(marked(&self.is_used)),
        };
        let goal = match &self.question {
            Question::Max => Goal::Most,
            Question::Dominate(variant) => {
                model.targets =
                    grid.lazy_guards(&model.rest, piece, variant, &self.needs_guard, budget);
                Goal::Fewest
            }
        };
        // A placed piece has no edge, so every largest independent set holds it unasked.
        if format != Format::Dimacs {
            let squares = model.rest.squares().zip(0..);
            let placed = squares.filter(|&(square, _)| grid.cells[square as usize] == Cell::Placed);
            let limits = placed.map(|(_, v)| Limit { members: vec![v], least: 1, most: 1 });
            model.rest.limits = limits.collect();
        }
        let too_many = model.rest.len() as u32 + 1;
        let quota = |pieces: &BigUint| pieces.to_u32().map_or(too_many, |k| k.min(too_many));
        model.rest.quotas.extend(self.pieces.as_ref().map(quota));
        let name = &|square: u32| grid.name(square as usize);
        format.write(&Program { model, goal, subject: subject(self), name }, &mut out, budget)
    }
}

fn subject(model: &Model) -> String {
    let (board, piece) = (words::board(model.problem.board()), model.problem.piece());
    let pieces = match &model.pieces {
        Some(count) => format!("exactly {}", words::pieces(count, piece)),
        None => piece.noun(true),
    };
    let terms = match &model.question {
        Question::Max => "no two in conflict".into(),
        Question::Dominate(variant) => {
            let guarded = if variant.targets.is_empty() { "it" } else { "its targets" };
            let apart = if variant.independent { ", no two in conflict" } else { "" };
            let total = if variant.total { ", occupied squares too" } else { "" };
            format!("guarding {guarded}{total}{apart}")
        }
    };
    format!("Placements of {pieces} on {board}, {terms}.")
}
