//! Formulas for every size.

use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;
use wazir::family::{self, Family, Format};
use wazir::render;
use wazir::request::Solution;

use crate::convert;
use crate::error::{Result, guarded};
use crate::form::Form;
use crate::host::Limits;
use crate::picture::Picture;
use crate::piece::Piece;
use crate::request::Request;

/// Whether `text` is meant as sizes with a letter.
#[pyfunction]
pub fn is_family(text: &str) -> bool {
    family::Sizes::is_family(text)
}

/// The sizes in their usual spelling.
#[pyfunction]
pub fn family_sizes(text: &str, form: &Form) -> Result<String> {
    Family::new(text.parse()?, wazir::Piece::default()).with_form(form.0.clone())?;
    Ok(text.parse::<family::Sizes>()?.to_string())
}

#[pyfunction]
pub fn formula(
    py: Python,
    request: &Request,
    sizes: &str,
    form: &Form,
    piece: &Piece,
    limits: &Limits,
) -> Result<Formula> {
    let family = Family::new(sizes.parse()?, piece.0.clone()).with_form(form.0.clone())?;
    let request = request.request.clone();
    limits.run(py, move |budget| Ok(Formula(request.formula(&family, budget)?)))
}

#[pyclass(frozen, module = "wazir._core")]
pub struct Formula(pub Solution);

#[pymethods]
impl Formula {
    /// Why it has no proof; None for a theorem.
    #[getter]
    fn unproved(&self) -> Option<String> {
        self.0.conjecture().map(|(_, why)| why.to_string())
    }

    #[getter]
    fn agreement(&self) -> Option<String> {
        self.0.agreement().map(ToString::to_string)
    }

    #[getter]
    fn note(&self) -> Option<&str> {
        self.0.note()
    }

    fn value(
        &self,
        py: Python,
        arguments: Vec<Bound<PyAny>>,
        limits: &Limits,
    ) -> Result<Option<BigUint>> {
        let arguments = arguments.iter().map(|argument| convert::whole(argument, "a side"));
        let (arguments, formula) =
            (arguments.collect::<Result<Vec<_>>>()?, self.0.formula().clone());
        limits.run(py, move |budget| Ok(formula.value(&arguments, budget)?))
    }

    fn format(&self, format: &str) -> Result<String> {
        guarded(|| Ok(self.0.format(format.parse::<Format>()?)))
    }

    fn series(&self) -> Option<(Vec<BigInt>, Vec<BigInt>)> {
        self.0.formula().generating_function()
    }

    /// A closed form for SymPy to read; None for a recurrence.
    fn sympy(&self) -> Option<String> {
        self.0.formula().sympy()
    }

    fn explain(&self, py: Python, limits: &Limits) -> Result<String> {
        let optimum = self.0.optimum()?.clone();
        limits.run(py, move |budget| Ok(optimum.explanation(budget)?))
    }

    fn certificate(&self, py: Python, limits: &Limits) -> Result<String> {
        let optimum = self.0.optimum()?.clone();
        limits.run(py, move |budget| Ok(optimum.certificate(budget.memory() / 3, budget)?))
    }

    fn picture(&self, py: Python, limits: &Limits) -> Result<Picture> {
        let optimum = self.0.optimum()?.clone();
        limits.run(py, move |budget| Ok(Picture(render::Picture::of_family(&optimum, budget)?)))
    }
}
