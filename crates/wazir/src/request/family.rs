//! The policy for a family: prove it, confirm it if asked, and guess only if asked.

use num_bigint::BigInt;

use super::checked::Request;
use super::control::{Ask, Control};
use super::solution::{Found, Solution};
use crate::algebra::Rational;
use crate::family::{self, Base, Family, Formula, Terms};
use crate::query::{Pieces, Query};
use crate::{Budget, Error, ErrorKind, Question, Result, Size};

impl Request {
    /// The answer for every size of `family`.
    ///
    /// Where no proof is found the error is a [`ErrorKind::Limit`] that says what is known. With
    /// [`Control::Guess`] a conjecture takes its place, and the proof gets half of the time.
    ///
    /// ```
    /// use wazir::request::{Ask, Options};
    /// use wazir::{Budget, family::Family};
    ///
    /// let request = Options::new(Ask::Count, &[]).with_k(Some("2")).check()?;
    /// let queens = Family::new("n".parse()?, "queen".parse()?);
    /// let pairs = request.formula(&queens, &Budget::default())?;
    /// assert_eq!(pairs.formula().value(&[8u8.into()], &Budget::default())?, Some(1288u32.into()));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn formula(&self, family: &Family, budget: &Budget) -> Result<Solution> {
        self.refuse_against_family()?;
        if self.k.grows() {
            return self.formula_for_growing_k(family, budget);
        }
        let (query, may_guess) = (self.query_on(family, Size::new(0, 0)), self.has(Control::Guess));
        let proving = if may_guess { budget.with_half_the_time() } else { budget.clone() };
        let why = match self.prove(family, &query, &proving) {
            Err(why) if why.kind() == ErrorKind::Limit => why,
            proved => return self.confirm(proved?, family, &query, budget),
        };
        if !may_guess {
            let Some(guess) = self.controls.own_name(Control::Guess) else { return Err(why) };
            return Err(Error::limit(format!("{why}; {guess} looks for a conjecture")));
        }
        match self.terms(family, &query).guess(budget) {
            Ok(fit) => Ok(Solution { found: Found::Fit(fit, why), agreement: None, note: None }),
            Err(error) => Err(Error::new(error.kind(), format!("{why}; and {error}"))),
        }
    }

    fn query_on(&self, family: &Family, size: Size) -> Query {
        self.query(family.problem(size), Vec::new())
    }

    fn prove(&self, family: &Family, query: &Query, budget: &Budget) -> Result<Found> {
        Ok(match self.question(Vec::new()) {
            _ if self.ask == Ask::Count => {
                Found::Bare(family::count(family.sizes(), query, budget)?)
            }
            Question::Max => Found::Optimum(family::max(family, budget)?.into()),
            Question::Dominate(variant) => {
                Found::Optimum(family::dominate(family, &variant, budget)?.into())
            }
        })
    }

    fn terms(&self, family: &Family, query: &Query) -> Terms {
        match self.ask == Ask::Count {
            true => Terms::of_counts(family.sizes(), query),
            false => Terms::of_optima(family, self.question(Vec::new())),
        }
    }

    fn confirm(
        &self,
        found: Found,
        family: &Family,
        query: &Query,
        budget: &Budget,
    ) -> Result<Solution> {
        let mut solution = Solution { found, agreement: None, note: None };
        if self.has(Control::Verify) {
            let agreement = self.terms(family, query).verify(solution.formula(), budget);
            let control = self.controls.name(Control::Verify);
            solution.agreement = Some(agreement.map_err(|error| error.at(control))?);
        }
        Ok(solution)
    }

    /// On a strip the shorter side is soon the width, and the boards before that are counted singly.
    fn formula_for_growing_k(&self, family: &Family, budget: &Budget) -> Result<Solution> {
        let (sizes, k) = (family.sizes(), self.controls.name(Control::K));
        let base = Some(sizes.base()).filter(|_| family.form().dimensions() == 2);
        let Some(Base::Rows(width) | Base::Cols(width)) = base else {
            return Err(Error::limit(format!(
                "no formula is known where the number of pieces grows with the board; give {k} a \
                 number, or count the boards one by one"
            )));
        };
        let pieces = self.k.on_side(width).map(Pieces::Exactly).ok_or_else(|| {
            Error::input(format!("{k}: this is negative where the shorter side is {width}"))
        })?;
        let query = self.query_on(family, Size::new(0, 0)).with_pieces(pieces);
        let mut solution =
            self.confirm(self.prove(family, &query, budget)?, family, &query, budget)?;

        let (numerator, denominator) =
            solution.formula().generating_function().expect("a strip has one letter");
        let series = Rational::new(numerator, denominator);
        let mut corrections = Vec::new();
        for (n, term) in (0..width).zip(series.terms()) {
            let count = self.query_on(family, sizes.size(0, n)).count(budget)?;
            corrections.push(BigInt::from(count.values()[0].clone()) - term);
        }
        let series = series.plus(&Rational::finite(corrections), budget)?;
        solution.found = Found::Bare(Formula::rational(series, budget)?);
        solution.note = Some(format!(
            "in {k}, n is the shorter side, which is {width} on all but the first boards of {sizes}"
        ));
        Ok(solution)
    }
}
