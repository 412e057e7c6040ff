//! Checked options, and how they apply to one board.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::control::{Ask, Control, Controls};
use super::counter::Counter;
use super::quantity::Quantity;
use crate::count::{Army, Checkpoint, Pieces, Query};
use crate::export::Model;
use crate::{Budget, Domination, Error, Optimum, Problem, Question, Result, Square};

/// [`Options`](super::Options) that go together, to be applied to any number of problems.
///
/// Where a method takes `targets`, they are the squares to guard; none stands for the whole board.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) ask: Ask,
    pub(super) controls: Controls,
    pub(super) k: Quantity,
    pub(super) army: Option<Army>,
    pub(super) colours: Option<usize>,
    pub(super) modulus: Option<BigUint>,
}

impl Request {
    /// Whether this control is on.
    pub fn has(&self, control: Control) -> bool {
        self.controls.has(control)
    }

    /// The army, which takes the place of a problem's piece.
    pub fn army(&self) -> Option<&Army> {
        self.army.as_ref()
    }

    /// Whether a count is a row, with a value for each number of pieces.
    pub fn counts_each_size(&self) -> bool {
        self.k == Quantity::Plain(Pieces::Each)
    }

    pub(super) fn refuse_against_family(&self) -> Result<()> {
        let (family, plain) = (self.controls.name(Control::Family), "a family has plain boards");
        let clashes = [
            (Control::Placed, plain),
            (Control::Marks, plain),
            (Control::Targets, plain),
            (Control::Quotas, plain),
            (Control::Peaceable, "no formula is known for peaceable armies"),
            (Control::Forced, "the squares are those of one board"),
            (Control::Modulus, "a formula gives the whole count"),
        ];
        self.controls.refuse(family, &clashes)?;
        match self.ask {
            Ask::List | Ask::Export => {
                Err(Error::input(format!("{family} asks for a formula, and this needs one board")))
            }
            Ask::Count if self.counts_each_size() => {
                let why = "a formula gives one number for each size; give a number of pieces";
                self.controls.refuse(family, &[(Control::K, why)])
            }
            Ask::Max => self.controls.refuse(
                family,
                &[(Control::Army, "no formula is known for the copies of an army")],
            ),
            Ask::Dominate | Ask::Count => Ok(()),
        }
    }

    /// Whether the pieces keep the peace or guard the board, and how.
    pub fn question(&self, targets: Vec<Square>) -> Question {
        if !self.has(Control::Dominating) {
            return Question::Max;
        }
        let mut variant = Domination::default().with_targets(targets);
        variant.independent = self.has(Control::Independent);
        variant.total = self.has(Control::Total);
        Question::Dominate(variant)
    }

    /// `problem` with the army or the colours that were asked for, if any were.
    fn with_armies<'a>(&self, problem: &'a Problem) -> Cow<'a, Problem> {
        match (&self.army, self.colours) {
            (Some(army), _) => Cow::Owned(Problem::of_army(problem.board().clone(), army.clone())),
            (_, Some(colours)) => Cow::Owned(Problem::peaceable(
                problem.board().clone(),
                problem.piece().clone(),
                colours,
            )),
            _ => Cow::Borrowed(problem),
        }
    }

    /// The most pieces that fit, or the fewest that guard.
    pub fn optimum(
        &self,
        problem: &Problem,
        targets: Vec<Square>,
        budget: &Budget,
    ) -> Result<Optimum> {
        let problem = &*self.with_armies(problem);
        match self.question(targets) {
            Question::Max => crate::max(problem, budget),
            Question::Dominate(variant) => crate::dominate(problem, &variant, budget),
        }
    }

    /// The placements to count or list.
    pub fn query(&self, problem: Problem, targets: Vec<Square>) -> Query {
        let pieces = self.k.on(problem.board());
        let mut query = match &self.army {
            Some(army) => Query::army(problem.board().clone(), army.clone()),
            None => Query::new(self.with_armies(&problem).into_owned()).with_pieces(pieces),
        };
        if let Some(variant) = self.question(targets).domination() {
            query = query.dominating(variant.clone());
        }
        if self.has(Control::Maximal) {
            query = query.maximal();
        }
        if self.has(Control::Distinct) {
            query = if self.has(Control::Shifts) {
                query.distinct_under_shifts()
            } else {
                query.distinct()
            };
        }
        self.modulus.iter().cloned().fold(query, Query::modulo)
    }

    /// What counts this request's queries, and keeps its work in `checkpoint` if there is one.
    pub fn counter(&self, checkpoint: Option<Checkpoint>) -> Counter {
        let verify = self.has(Control::Verify).then(|| self.controls.name(Control::Verify));
        Counter::new(checkpoint, verify)
    }

    /// The model to export.
    pub fn model<'a>(
        &self,
        problem: &'a Problem,
        targets: Vec<Square>,
        budget: &Budget,
    ) -> Result<Model<'a>> {
        let model = Model::on(
            problem.board(),
            self.with_armies(problem).into_owned(),
            &self.question(targets),
            budget,
        )?;
        model.with_pieces(&self.k.on(problem.board()), budget)
    }
}
