//! From the settings to the library's problem and request, and back.

use wazir::request::{self, Control, Options, Request};
use wazir::{Cell, Problem, Question};

use crate::board::{filled, has_placed_pieces};
use crate::failure::Result;
use crate::settings::{Among, Ask, Settings};

const CONTROLS: &[(Control, &str)] = &[
    (Control::K, "“Pieces”"),
    (Control::Maximal, "“with room for no more”"),
    (Control::Dominating, "“that guard the board”"),
    (Control::Independent, "“Guards may not conflict”"),
    (Control::Total, "“Guards need guarding too”"),
    (Control::Distinct, "“Up to symmetry”"),
];

impl Settings {
    /// The board as it is painted, with the person's own pieces.
    pub fn attempt(&self) -> Result<Problem> {
        Ok(Problem::new(self.board()?, self.piece.parse()?))
    }

    /// What is to be solved.
    pub fn problem(&self) -> Result<Problem> {
        let attempt = self.attempt()?;
        let board = attempt.board();
        let cell = |square| board.get(square).filter(|&cell| self.keep || cell != Cell::Placed);
        let board = filled(board.size().clone(), cell)?.with_shape(board.shape());
        Ok(Problem::new(board, attempt.piece().clone()))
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
            .with(Control::Independent, guards && self.independent)
            .with(Control::Total, guards && self.total)
            .with(Control::Maximal, counts && self.among == Among::Maximal)
            .with(Control::Distinct, counts && self.distinct)
    }

    pub fn request(&self) -> Result<Request> {
        Ok(self.options().with_k(self.k()).check()?)
    }

    /// Fails unless the number of pieces can be read. Whether it suits the question is left open,
    /// since the question may be changed next.
    pub fn check_k(&self) -> Result<()> {
        let lenient = Self { ask: Ask::Count, among: Among::Maximal, ..self.clone() };
        lenient.request().map(drop)
    }

    pub fn question(&self) -> Result<Question> {
        Ok(self.options().check()?.question(self.targets()?))
    }

    /// The settings that ask `question` about `problem`, and show the answer.
    pub fn of(problem: &Problem, question: &Question) -> Result<Self> {
        let board = problem.board();
        let mut settings = Self {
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
        Ok(settings)
    }

    /// Only what bears on the answer, in one spelling, so that equal problems have equal settings.
    pub fn essential(&self) -> Result<Self> {
        let Self { ask, among, distinct, .. } = *self;
        let posed = Self { ask, ..Self::of(&self.problem()?, &self.question()?)? };
        Ok(match ask {
            Ask::Max | Ask::Dominate => posed,
            Ask::Count => Self { among, distinct, k: self.k.trim().into(), ..posed },
            Ask::Number => Self { ask, size: posed.size, ..Self::default() },
        })
    }
}
