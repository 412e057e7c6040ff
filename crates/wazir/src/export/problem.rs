//! From a problem on a board to the program that is written.

use std::io::Write;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::program::too_large;
use super::{Format, Goal, Program};
use crate::explain::words;
use crate::geometry::{AnyGrid, Reach, Tiling, marked};
use crate::model::{LazyModel, Limit, Vertex};
use crate::query::Pieces;
use crate::{Board, Budget, Cell, Error, Problem, Question, Result, Square, limits};

/// The vertices, their numbers by square, and one family of lines.
const BYTES_A_SQUARE: u64 = 32;

/// A question with a variable for each square on which a piece can stand, placed pieces included.
/// Variables count from 1 in reading order. Armies have them for one kind after another.
#[derive(Clone, Debug)]
pub struct Model<'a> {
    problem: Problem,
    question: Question,
    /// The number of pieces, if it is given.
    pieces: Option<BigUint>,
    grid: AnyGrid<'a>,
    /// For each square, whether it has a variable.
    is_used: Vec<bool>,
    /// For each square, whether a new piece must guard it. Empty for a maximum.
    needs_guard: Vec<bool>,
    /// For armies, in place of those two. The quotas are those of one copy.
    armies: Option<crate::model::Model>,
}

impl<'a> Model<'a> {
    /// Fails if a placed piece is in a conflict that `question` forbids.
    pub fn new(problem: &'a Problem, question: &Question, budget: &Budget) -> Result<Self> {
        Self::on(problem.board(), problem.clone(), question, budget)
    }

    /// `board` is that of `problem`.
    pub(crate) fn on(
        board: &'a Board,
        problem: Problem,
        question: &Question,
        budget: &Budget,
    ) -> Result<Self> {
        let piece = problem.piece();
        problem.check_for(question)?;
        if board.rules().weights.iter().any(|&weight| weight > u32::MAX.into()) {
            return Err(Error::limit(format!("a weight in an export may be {} at most", u32::MAX)));
        }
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
        let armies = problem
            .has_armies()
            .then(|| grid.army(&problem.teams(), problem.colours().is_some(), budget));
        let armies = armies.transpose()?;
        Ok(Self {
            problem,
            question: question.clone(),
            pieces: None,
            grid,
            is_used,
            needs_guard,
            armies,
        })
    }

    /// Only the placements with this many pieces, or copies of an army, which is otherwise one. For [`Pieces::Most`] of a maximum, and
    /// [`Pieces::Fewest`] of domination, the optimum is found first.
    pub fn with_pieces(self, pieces: &Pieces, budget: &Budget) -> Result<Self> {
        let optimum = match (pieces, &self.question) {
            (Pieces::Any, _) => return Ok(Self { pieces: None, ..self }),
            (Pieces::Exactly(count), _) => return Ok(Self { pieces: Some(count.clone()), ..self }),
            (Pieces::ShorterSide, _) => {
                return Ok(Self { pieces: Some(self.problem.board().shortest_side()), ..self });
            }
            (Pieces::Most | Pieces::Fewest, _) if self.problem.board().is_weighted() => {
                return Err(Error::input("with weights, an export's number of pieces is a number"));
            }
            (Pieces::Most, Question::Max) => crate::max(&self.problem, budget)?,
            (Pieces::Fewest, Question::Dominate(variant)) => {
                crate::dominate(&self.problem, variant, budget)?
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
        let own = marked(&self.is_used).filter(|_| self.armies.is_none());
        let all = own.chain(self.armies.iter().flat_map(|model| model.squares()));
        all.map(|square| self.grid.square(square as usize))
    }

    /// Each pair of variables whose squares may not both hold a piece, once, in ascending order.
    pub fn conflicts(&self) -> impl Iterator<Item = [u32; 2]> {
        let squares = marked(&self.is_used)
            .filter(|_| self.question.forbids_conflicts() && self.armies.is_none());
        let (variable, two_way) =
            (self.grid.numbering(squares.clone(), 1), self.problem.piece().two_way());
        let edges = self.armies.iter().flat_map(|model| model.edges.iter().zip(0..));
        let between_kinds = edges.flat_map(|(around, v)| {
            around.iter().filter(move |&&u| u > v).map(move |u| [v + 1, u + 1])
        });
        between_kinds.chain(squares.zip(1..).flat_map(move |(square, first)| {
            let mut around = Vec::new();
            self.grid.attacked_vertices(&two_way, false, square as usize, &variable, &mut around);
            around.into_iter().filter(move |&u| u > first).map(move |second| [first, second])
        }))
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
        let mut model = match &self.armies {
            Some(_) if self.pieces.is_none() && self.problem.colours().is_some() => {
                return Err(Error::input(
                    "an export of peaceable armies needs the number of pieces of each colour",
                ));
            }
            Some(armies) => armies.into(),
            None if self.question.forbids_conflicts() => {
                grid.lazy_conflicts(&reach, &self.is_used, budget)
            }
            None => LazyModel::unbound(marked(&self.is_used)),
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
        self.add_rules(&mut model.rest)?;
        let kinds = self.problem.kinds();
        let name = &|&Vertex { square, kind, .. }: &Vertex| match (
            self.problem.army(),
            self.problem.colours(),
        ) {
            (Some(_), _) => {
                format!("{} {}", grid.name(square as usize), kinds[usize::from(kind)].noun(false))
            }
            (_, Some(_)) => format!("{} colour {}", grid.name(square as usize), kind + 1),
            _ => grid.name(square as usize),
        };
        format.write(&Program { model, goal, subject: subject(self), name }, &mut out, budget)
    }

    /// Weights, quotas, clues and the number of pieces.
    fn add_rules(&self, model: &mut crate::model::Model) -> Result<()> {
        let rules = self.problem.board().rules();
        let limits = self.grid.limits(&self.grid.counted(rules)?, model);
        model.limits.extend(limits);
        let too_many = model.len() as u32 + 1;
        let pieces = self
            .pieces
            .as_ref()
            .map(|pieces| pieces.to_u32().map_or(too_many, |k| k.min(too_many)));
        if self.armies.is_some() {
            model
                .quotas
                .iter_mut()
                .for_each(|quota| *quota = quota.saturating_mul(pieces.unwrap_or(1)).min(too_many));
        } else if rules.weights.is_empty() {
            model.quotas.extend(pieces);
        } else {
            model
                .vertices
                .iter_mut()
                .for_each(|vertex| vertex.weight = rules.weights[vertex.square as usize] as u32);
            let members = Vec::from_iter(0..too_many - 1);
            model.limits.extend(pieces.map(|pieces| Limit {
                members,
                least: pieces,
                most: pieces,
            }));
        }
        Ok(())
    }
}

fn subject(model: &Model) -> String {
    let (board, piece) = (words::board(model.problem.board()), model.problem.piece());
    let copies = model.pieces.as_ref().map_or(Some(1), ToPrimitive::to_u64).unwrap_or(u64::MAX);
    if let Some(colours) = model.problem.colours() {
        return format!(
            "Placements of {} in each of {colours} colours on {board}, no two colours in conflict.",
            words::pieces(copies, piece)
        );
    }
    let pieces = match &model.pieces {
        _ if model.armies.is_some() => words::army(&model.problem, copies),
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
