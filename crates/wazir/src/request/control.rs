//! The things that a user can ask for, and what a front end calls them.

use crate::{Error, Result};

/// The kind of answer that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ask {
    /// The most pieces that fit.
    Max,
    /// The fewest pieces that guard the board.
    Dominate,
    /// The number of placements.
    Count,
    /// The placements themselves.
    List,
    /// The problem, for another solver.
    Export,
}

/// A flag of the command, a keyword in Python, or a field of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// The piece is named, and not left to the default.
    Piece,
    /// Some pieces are placed beforehand.
    Placed,
    /// The number of pieces.
    K,
    /// Only placements to which no piece can be added.
    Maximal,
    /// Placements that guard the board.
    Dominating,
    /// No two guards may conflict.
    Independent,
    /// Occupied squares need a guard too.
    Total,
    /// Only some squares need a guard.
    Targets,
    /// A mix of pieces.
    Army,
    /// One placement of each class under symmetry.
    Distinct,
    /// Counts are taken modulo a number.
    Modulus,
    /// The answer is confirmed in another way.
    Verify,
    /// The size has a letter in it, and so asks for a formula.
    Family,
    /// The board has holes, walls or pieces on it.
    Marks,
    /// A conjecture will do where a formula has no proof.
    Guess,
    /// The shifts round joined edges are symmetries too.
    Shifts,
    /// Armies of several colours, of which none attacks another.
    Peaceable,
    /// The board has quotas or clues.
    Quotas,
    /// The squares that every placement uses, and those that none does.
    Forced,
}

impl Control {
    fn plain_name(self) -> &'static str {
        match self {
            Self::Piece => "a piece",
            Self::Placed => "placed pieces",
            Self::K => "k",
            Self::Maximal => "maximal",
            Self::Dominating => "dominating",
            Self::Independent => "independent",
            Self::Total => "total",
            Self::Targets => "targets",
            Self::Army => "army",
            Self::Distinct => "distinct",
            Self::Modulus => "mod",
            Self::Verify => "verify",
            Self::Family => "a letter in the size",
            Self::Marks => "marks on the board",
            Self::Guess => "guess",
            Self::Shifts => "shifts",
            Self::Peaceable => "peaceable",
            Self::Quotas => "quotas",
            Self::Forced => "forced",
        }
    }
}

/// The controls that were used, and the front end's names for all of them.
#[derive(Clone, Debug)]
pub(super) struct Controls {
    pub names: &'static [(Control, &'static str)],
    pub used: Vec<Control>,
}

impl Controls {
    pub fn has(&self, control: Control) -> bool {
        self.used.contains(&control)
    }

    /// None where the front end did not name it, and so may lack it.
    pub fn own_name(&self, control: Control) -> Option<&'static str> {
        self.names.iter().find(|(named, _)| *named == control).map(|&(_, name)| name)
    }

    pub fn name(&self, control: Control) -> &'static str {
        self.own_name(control).unwrap_or(control.plain_name())
    }

    /// Fails at the first of the `clashes` that was used, saying why it can't go with `subject`.
    pub fn refuse(&self, subject: &str, clashes: &[(Control, &str)]) -> Result<()> {
        let Some(&(other, why)) = clashes.iter().find(|clash| self.has(clash.0)) else {
            return Ok(());
        };
        Err(Error::input(format!("{subject} and {} don't go together: {why}", self.name(other))))
    }
}
