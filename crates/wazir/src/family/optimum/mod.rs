//! The most or the fewest pieces on every board of a family, each by one kind of induction.
//!
//! A method is one row of [`METHODS`]. It proves a [`Claim`] for every size, or gives the optimum
//! of one huge board by the same means.

mod blocks;
mod check;
mod method;
mod strip;

use std::fmt;
use std::io::Write;
use std::sync::Arc;

pub use check::{Checked, FamilySettled, check};
use method::Method;
pub(crate) use method::{Claim, Illustration, Induction, Region};

use super::{Base, Family, Formula};
use crate::text::Text;
use crate::{Budget, Domination, Error, ErrorKind, Optimum, Problem, Question, Result, solve};

/// In the order in which they are tried.
const METHODS: &[Method] = &[blocks::METHOD, strip::METHOD];

/// The optimum on every board of a family, with its proof. It displays as its formula.
#[derive(Clone)]
pub struct FamilyOptimum {
    family: Family,
    formula: Formula,
    /// What was proved, of which `family` may be a part, and the formula for all of that.
    pub(crate) claim: Claim,
    pub(crate) base_formula: Formula,
    pub(crate) induction: Arc<dyn Induction>,
}

/// The most pieces that fit with no two in conflict, on every board of `family`.
///
/// Where no proof is found the error is an [`ErrorKind::Limit`], which says what is in reach.
pub fn max(family: &Family, budget: &Budget) -> Result<FamilyOptimum> {
    prove(family, Question::Max, budget)
}

/// The fewest pieces that guard every board of `family`. The variant must have no targets.
///
/// Where no proof is found the error is an [`ErrorKind::Limit`], which says what is in reach.
pub fn dominate(family: &Family, variant: &Domination, budget: &Budget) -> Result<FamilyOptimum> {
    if !variant.targets.is_empty() {
        return Err(Error::input("a family has plain boards, so it takes no targets"));
    }
    prove(family, Question::Dominate(variant.clone()), budget)
}

fn prove(family: &Family, question: Question, budget: &Budget) -> Result<FamilyOptimum> {
    let example = family.problem(crate::Size::new(1, 1));
    example.check()?;
    if !example.board().is_classic() {
        let boards = family.form().words(&family.sizes);
        return Err(Error::limit(format!(
            "no formula is proved for {boards}: optima have them only on rectangles of squares, cylinders and tori"
        )));
    }
    let (base, shape, piece) = (family.sizes.base(), family.shape(), family.piece.clone());
    let (claim, mut obstacles) = (Claim { base, shape, piece, question }, Vec::new());
    for method in METHODS {
        let induction = (method.prove)(&claim, budget).and_then(|induction| {
            induction.map(|induction| Ok((induction.formula(budget)?, induction))).transpose()
        });
        match induction {
            Ok(Some((base_formula, induction))) => {
                let formula = family.sizes.substitute(&base_formula, budget)?;
                let (family, induction) = (family.clone(), induction.into());
                return Ok(FamilyOptimum { family, formula, claim, base_formula, induction });
            }
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::Limit => obstacles.push(error.to_string()),
            Err(error) => return Err(error),
        }
        budget.check()?;
    }
    if obstacles.is_empty() {
        obstacles.push(match base {
            Base::Square | Base::Rectangle => "no method fits this piece and question where both sides grow; a strip such as 3xn may have one".into(),
            Base::Rows(_) | Base::Cols(_) => "no method fits this piece and question on a strip".into(),
        });
    }
    Err(Error::limit(format!(
        "no formula is proved for {}: {}",
        family.sizes,
        obstacles.join("; ")
    )))
}

/// The optimum of one board: by a theorem, through its family if it is huge, or by the engines.
pub(crate) fn of_board(problem: &Problem, question: &Question, budget: &Budget) -> Result<Optimum> {
    problem.check_for(question)?;
    if problem.has_rules() {
        return solve::ruled::optimum(problem, question, budget);
    } else if let Some(optimum) = solve::by_theorem(problem, question) {
        return Ok(blocks::explained(optimum));
    }
    let has_targets = match question {
        Question::Max => false,
        Question::Dominate(variant) => !variant.targets.is_empty(),
    };
    if !problem.board().is_rectangular() || has_targets {
        return solve::optimum(problem, question, u64::MAX, budget);
    } else if !problem.board().is_plain() {
        let of_plain = |plain: &_, question: &_| by_family(plain, question, budget);
        return solve::marks::optimum(problem, question, &of_plain, budget);
    } else if let Some(optimum) = by_family(problem, question, budget)? {
        return Ok(optimum);
    }
    let scaled =
        solve::scaled::optimum(problem, question, |part| of_board(part, question, budget))?;
    scaled.map_or_else(|| solve::optimum(problem, question, u64::MAX, budget), Ok)
}

/// The optimum of a plain board, if it is huge and its family has a proof.
fn by_family(problem: &Problem, question: &Question, budget: &Budget) -> Result<Option<Optimum>> {
    for method in METHODS {
        match (method.single)(problem, question, budget) {
            Ok(Some(optimum)) => return Ok(Some(optimum)),
            Err(error) if !error.is_stop() => return Err(error),
            // Where the time is up, the engines still give bounds.
            Ok(None) | Err(_) => {}
        }
    }
    Ok(None)
}

impl FamilyOptimum {
    /// The boards and the piece.
    pub fn family(&self) -> &Family {
        &self.family
    }

    /// What was asked about them.
    pub fn question(&self) -> &Question {
        &self.claim.question
    }

    /// The answer for every size.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// Writes a certificate that [`check`] accepts. After a failure, what was written is of no use.
    ///
    /// It is about n×n, m×n or a strip of length n. So that of `6x2n` settles all of `6xn`.
    pub fn write_certificate(&self, mut out: impl Write, budget: &Budget) -> Result<()> {
        let Claim { base, shape, piece, question } = &self.claim;
        Text::certificate(&mut out, wazir_check::FAMILY_VERSION, budget, |text| {
            text.question(question)?;
            match base {
                Base::Square => text.board("n", "n", *shape),
                Base::Rectangle => text.board("m", "n", *shape),
                Base::Rows(rows) => text.board(rows, "n", *shape),
                Base::Cols(cols) => text.board("n", cols, *shape),
            }?;
            text.moves(piece)?;
            self.induction.write(text)
        })
    }

    /// Whether what a check has `settled` implies this very answer.
    pub(crate) fn follows_from(&self, settled: &FamilySettled, budget: &Budget) -> Result<bool> {
        Ok((&settled.family, &settled.question) == (&self.claim.family(), self.question())
            && self.family.sizes.substitute(&settled.formula, budget)? == self.formula)
    }
}

impl fmt::Display for FamilyOptimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.formula.fmt(f)
    }
}

impl fmt::Debug for FamilyOptimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FamilyOptimum({}: {self})", self.family.sizes)
    }
}
