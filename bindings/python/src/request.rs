//! The keywords of a question, as the library's request layer knows them.

use pyo3::prelude::*;
use pyo3::types::PyString;
use wazir::notation::Reader;
use wazir::request::{self, Ask, Control, Options};
use wazir::{Problem, Square};

use crate::board::Board;
use crate::convert;
use crate::error::{Error, Result, guarded};
use crate::piece::Piece;

const ASKS: [(&str, Ask); 5] = [
    ("max", Ask::Max),
    ("dominate", Ask::Dominate),
    ("count", Ask::Count),
    ("list", Ask::List),
    ("export", Ask::Export),
];

const KEYWORDS: &[(Control, &str)] = &[
    (Control::Piece, "piece"),
    (Control::K, "k"),
    (Control::Maximal, "maximal"),
    (Control::Dominating, "dominating"),
    (Control::Independent, "independent"),
    (Control::Total, "total"),
    (Control::Targets, "targets"),
    (Control::Army, "army"),
    (Control::Distinct, "distinct"),
    (Control::Modulus, "mod"),
    (Control::Verify, "verify"),
    (Control::Guess, "guess"),
    (Control::Shifts, "shifts"),
    (Control::Peaceable, "peaceable"),
    (Control::Quotas, "quotas"),
];

#[pyclass(frozen, module = "wazir._core")]
pub struct Request {
    pub request: request::Request,
    /// As they were given, since a name such as `a1` depends on the board.
    targets: Vec<Py<PyAny>>,
}

#[pymethods]
impl Request {
    /// `switches` names the keywords that are true.
    #[new]
    fn new(
        ask: &str,
        switches: Vec<String>,
        k: Option<&Bound<PyAny>>,
        army: Option<&str>,
        modulus: Option<&Bound<PyAny>>,
        targets: Vec<Py<PyAny>>,
        colours: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let (_, ask) = ASKS.into_iter().find(|known| known.0 == ask).ok_or_else(unknown)?;
        let mut options = Options::new(ask, KEYWORDS).with(Control::Targets, !targets.is_empty());
        for switch in switches {
            let mut known = KEYWORDS.iter().chain(&[(Control::Family, "family")]);
            let known = known.find(|known| known.1 == switch).ok_or_else(unknown)?;
            options = options.with(known.0, true);
        }
        let k = k.map(|k| match k.is_instance_of::<PyString>() {
            true => Ok(k.extract::<String>()?),
            false => convert::whole(k, "k").map(|k| k.to_string()),
        });
        let options = options
            .with_k(k.transpose()?.as_deref())
            .with_army(army)
            .with_peaceable(
                colours
                    .map(|colours| convert::word(colours, "peaceable"))
                    .transpose()?
                    .map(|colours| colours as usize),
            )
            .with_modulus(modulus.map(|modulus| convert::whole(modulus, "mod")).transpose()?);

        Ok(Self { request: guarded(|| Ok(options.check()?))?, targets })
    }
}

fn unknown() -> Error {
    Error::fault("the package named an unknown question or keyword")
}

impl Request {
    /// Fails where the board is in doubt for the piece, or for those of the army.
    pub fn problem(&self, board: &Board, piece: &Piece) -> Result<Problem> {
        let rides = self.request.army().is_some_and(|army| army.kinds().any(|kind| kind.0.rides()));
        Ok(Problem::new(board.for_pieces(rides || piece.0.rides())?, piece.0.clone()))
    }

    /// The squares of `board` to guard: those of the keyword, and its own.
    pub fn targets(&self, board: &Board) -> Result<Vec<Square>> {
        let cell =
            |given: &Py<PyAny>| Python::attach(|py| board.cell(given.bind(py), &Reader::default()));
        let targets = self.targets.iter().map(cell);
        let targets = targets.chain(board.targets.iter().copied().map(Ok));
        targets.collect::<Result<_>>().map_err(|error| error.at("targets"))
    }
}
