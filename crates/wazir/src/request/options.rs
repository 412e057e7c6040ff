//! A user's choices as they were given, and the rules on which of them go together.

use num_bigint::BigUint;

use super::checked::Request;
use super::control::Control::{self, *};
use super::control::{Ask, Controls};
use super::quantity::Quantity;
use crate::query::Pieces;
use crate::{Error, Result};

const AGAINST_ARMY: &[(Control, &str)] = &[
    (Piece, "an army names its own pieces"),
    (Placed, "a placed piece is of no kind in an army"),
    (K, "an army has its own numbers"),
    (Maximal, "an army is placed whole"),
    (Dominating, "an army is only asked to keep the peace"),
];

const AGAINST_PEACEABLE: &[(Control, &str)] = &[
    (Army, "peaceable armies have one kind of piece"),
    (Placed, "a placed piece has no colour"),
    (Dominating, "armies are only asked to keep the peace"),
];

/// All that a user chose but the board and the piece, not yet checked.
#[derive(Clone, Debug)]
pub struct Options {
    ask: Ask,
    controls: Controls,
    k: Option<String>,
    army: Option<String>,
    colours: Option<usize>,
    modulus: Option<BigUint>,
}

impl Options {
    /// Messages call each control by its name in `names`, or else by a plain word.
    pub fn new(ask: Ask, names: &'static [(Control, &'static str)]) -> Self {
        let controls = Controls { names, used: Vec::new() };
        let options = Self { ask, controls, k: None, army: None, colours: None, modulus: None };
        options.with(Dominating, ask == Ask::Dominate)
    }

    /// Turns a control on if `is_used`. Those that hold a value have methods of their own.
    pub fn with(mut self, control: Control, is_used: bool) -> Self {
        self.controls.used.extend(is_used.then_some(control));
        self
    }

    /// A number, `max`, `min`, `each`, or a form such as `n`, `2n` or `n-1`, where n is the board's
    /// shorter side.
    pub fn with_k(self, k: Option<&str>) -> Self {
        Self { k: k.map(Into::into), ..self }.with(K, k.is_some())
    }

    /// The text of an [`Army`](crate::count::Army).
    pub fn with_army(self, army: Option<&str>) -> Self {
        Self { army: army.map(Into::into), ..self }.with(Army, army.is_some())
    }

    /// The number of colours of peaceable armies.
    pub fn with_peaceable(self, colours: Option<usize>) -> Self {
        Self { colours, ..self }.with(Peaceable, colours.is_some())
    }

    /// The modulus of counts.
    pub fn with_modulus(self, modulus: Option<BigUint>) -> Self {
        let is_used = modulus.is_some();
        Self { modulus, ..self }.with(Modulus, is_used)
    }

    /// Fails where a value can't be read, or two choices contradict each other.
    pub fn check(self) -> Result<Request> {
        let k = self.k.as_deref().map_or(Ok(Quantity::Plain(Pieces::Any)), str::parse);
        let k = k.map_err(|error| error.at(self.controls.name(K)))?;
        self.refuse_clashes()?;
        self.refuse_pointless(&k)?;
        if self.modulus == Some(BigUint::ZERO) {
            return Err(
                Error::input("the modulus must be 1 or more").at(self.controls.name(Modulus))
            );
        }
        let army = self.army.as_deref().map(str::parse).transpose()?;
        let request = Request {
            ask: self.ask,
            controls: self.controls,
            k,
            army,
            colours: self.colours,
            modulus: self.modulus,
        };
        match request.has(Family) {
            true => request.refuse_against_family()?,
            false => refuse_without_family(&request)?,
        }
        Ok(request)
    }

    fn refuse_clashes(&self) -> Result<()> {
        let (controls, name) = (&self.controls, |control| self.controls.name(control));
        if controls.has(Army) {
            let is_clash = |clash: &(Control, &str)| clash.0 != K || self.ask != Ask::Export;
            controls.refuse(
                name(Army),
                &Vec::from_iter(AGAINST_ARMY.iter().copied().filter(is_clash)),
            )?;
        }
        if controls.has(Peaceable) {
            controls.refuse(name(Peaceable), AGAINST_PEACEABLE)?;
        }
        if controls.has(Maximal) {
            let (first, second) = (name(Dominating), name(Independent));
            let why =
                format!("for peaceful placements that guard the board, use {first} with {second}");
            controls.refuse(name(Maximal), &[(Dominating, &why)])?;
        }
        if controls.has(Shifts) && !controls.has(Distinct) {
            return Err(Error::input(format!("{} needs {}", name(Shifts), name(Distinct))));
        }
        match [Independent, Total, Targets].into_iter().find(|&variant| controls.has(variant)) {
            Some(variant) if !controls.has(Dominating) => {
                Err(Error::input(format!("{} needs {}", name(variant), name(Dominating))))
            }
            _ => Ok(()),
        }
    }

    fn refuse_pointless(&self, k: &Quantity) -> Result<()> {
        let [k_name, dominating, maximal] = [K, Dominating, Maximal].map(|c| self.controls.name(c));
        let may_be_empty = !self.controls.has(Dominating)
            && !self.controls.has(Maximal)
            && !self.controls.has(Quotas);
        match (k, self.ask) {
            (Quantity::Plain(Pieces::Fewest), ask) if may_be_empty => {
                let or = if ask == Ask::Export { String::new() } else { format!(" or {maximal}") };
                Err(Error::input(format!(
                    "{k_name} min needs {dominating}{or}; otherwise the fewest pieces are none"
                )))
            }
            (Quantity::Plain(Pieces::Each), Ask::List) => Err(Error::input(format!(
                "{k_name} each is for counts; without {k_name}, all sizes are listed"
            ))),
            _ => Ok(()),
        }
    }
}

fn refuse_without_family(request: &Request) -> Result<()> {
    // The optimum of one board is confirmed by its certificate.
    let needy: &[Control] = if request.ask == Ask::Count { &[Guess] } else { &[Guess, Verify] };
    let Some(&control) = needy.iter().find(|&&control| request.has(control)) else { return Ok(()) };
    let [control, family] = [control, Family].map(|control| request.controls.name(control));
    Err(Error::input(format!("{control} is for formulas, and needs {family}, as in n or 4xn")))
}
