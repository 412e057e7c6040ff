//! From the settings to the library's problem and request, and back.

use wazir::family::Family;
use wazir::request::{self, Control, Options, Request};
use wazir::{Problem, Question};

use crate::board::{has_placed_pieces, without_placed_pieces};
use crate::failure::{Failure, Result};
use crate::settings::{Among, Ask, Settings};

const CONTROLS: &[(Control, &str)] = &[
    (Control::K, "“Pieces”"),
    (Control::Maximal, "“with room for no more”"),
    (Control::Dominating, "“that guard the board”"),
    (Control::Independent, "“Guards may not conflict”"),
    (Control::Total, "“Guards need guarding too”"),
    (Control::Distinct, "“Up to symmetry”"),
    (Control::Family, "“Every n”"),
];

impl Settings {
    /// The board as it is painted, with the person's own pieces.
    pub fn attempt(&self) -> Result<Problem> {
        Ok(Problem::new(self.board()?, self.piece.parse()?))
    }

    /// What is to be solved.
    pub fn problem(&self) -> Result<Problem> {
        let board = if self.keep {
            self.board()?
        } else {
            self.with_givens(without_placed_pieces(self.board()?)?)?
        };
        Ok(Problem::new(board, self.piece.parse()?))
    }

    /// Whether a formula is asked for. The painted board then has no part in the problem.
    pub fn is_family(&self) -> bool {
        self.every && self.ask != Ask::Number
    }

    pub fn family(&self) -> Result<Option<Family>> {
        if !self.is_family() {
            return Ok(None);
        }
        let family = Family::new(self.sizes.parse()?, self.piece.parse()?);
        Ok(Some(family.with_form(self.form())?))
    }

    pub fn seeks_optimum(&self) -> bool {
        matches!(self.ask, Ask::Max | Ask::Dominate)
    }

    /// Whether the solutions can be listed, which those of the best weight can't.
    pub fn can_step(&self) -> bool {
        self.ask == Ask::Count && self.k() != Some("each")
            || self.seeks_optimum() && self.weights.is_empty()
    }

    /// Whether the question is one of domination.
    pub fn guards(&self) -> bool {
        matches!((self.ask, self.among), (Ask::Dominate, _) | (Ask::Count, Among::Dominating))
    }

    /// The number of pieces, if one is given and the question has a use for it.
    pub fn k(&self) -> Option<&str> {
        Some(self.k.trim()).filter(|k| self.ask == Ask::Count && !k.is_empty())
    }

    /// The controls that are on show, except for the number of pieces.
    fn options(&self) -> Options {
        let (guards, counts) = (self.guards(), self.ask == Ask::Count);
        let ask = match self.ask {
            Ask::Max | Ask::Number => request::Ask::Max,
            Ask::Dominate => request::Ask::Dominate,
            Ask::Count => request::Ask::Count,
        };
        Options::new(ask, CONTROLS)
            .with(Control::Dominating, guards)
            .with(Control::Quotas, self.has_limits() && !self.is_family())
            .with(Control::Independent, guards && self.independent)
            .with(Control::Total, guards && self.total)
            .with(Control::Maximal, counts && self.among == Among::Maximal)
            .with(Control::Distinct, counts && self.distinct)
    }

    pub fn request(&self) -> Result<Request> {
        Ok(self.options().with(Control::Family, self.is_family()).with_k(self.k()).check()?)
    }

    /// Fails unless the number of pieces can be read. Whether it suits the question is left open,
    /// since the question may be changed next.
    pub fn check_k(&self) -> Result<()> {
        let lenient = Self { ask: Ask::Count, among: Among::Maximal, every: false, ..self.clone() };
        lenient.request().map(drop)
    }

    pub fn question(&self) -> Result<Question> {
        Ok(self.options().check()?.question(self.targets()?))
    }

    /// The settings that ask `question` about `problem`, and show the answer.
    pub fn of(problem: &Problem, question: &Question) -> Result<Self> {
        let board = problem.board();
        if problem.kinds().len() > 1 || problem.army().is_some() {
            return Err(Failure("the page has no armies".into()));
        }
        let mut settings = Self {
            form: board.try_into()?,
            piece: crate::moves::name(problem.piece()),
            shape: board.shape().try_into()?,
            keep: has_placed_pieces(board)?,
            solve: true,
            ..Self::default()
        };
        let mut targets = Vec::new();
        if let Question::Dominate(variant) = question {
            (settings.ask, settings.independent, settings.total) =
                (Ask::Dominate, variant.independent, variant.total);
            targets.clone_from(&variant.targets);
        }
        settings.set_board(board, targets)?;
        settings.set_rules(board)?;
        Ok(settings)
    }

    /// As [`Self::of`], for every size of `family`.
    pub fn of_family(family: &Family, question: &Question) -> Result<Self> {
        let one = Self::of(&family.problem(Self::default().size.parse()?), question)?;
        Self { every: true, sizes: family.sizes().to_string(), targets: String::new(), ..one }
            .checked()
    }

    /// Only what bears on the answer, in one spelling, so that equal problems have equal settings.
    pub fn essential(&self) -> Result<Self> {
        let Self { ask, among, distinct, .. } = *self;
        let posed = match self.family()? {
            Some(family) => Self::of_family(&family, &self.question()?)?,
            None => Self::of(&self.problem()?, &self.question()?)?,
        };
        let posed = Self { ask, ..posed };
        Ok(match ask {
            Ask::Max | Ask::Dominate => posed,
            Ask::Count => Self { among, distinct, k: self.k.trim().into(), ..posed },
            Ask::Number => Self { ask, size: posed.size, ..Self::default() },
        })
    }
}
