//! Answers for every n.

use std::cell::RefCell;

use serde_json::{Value, json};
use wazir::family::{Family, Sizes};
use wazir::render::Picture;
use wazir::request::Solution;
use wazir::{Board, Size};

use crate::board::sides;
use crate::failure::{Failure, Result};
use crate::settings::{Ask, Settings};
use crate::{certificate, count, host, link, view};

const FORMATS: [&str; 6] = ["text", "python", "pari", "mathematica", "latex", "oeis"];
/// The table of a formula ends at this n.
const LAST_TERM: u32 = 12;
/// The board that stands for a family has no longer side, if the family has so small a one.
const EXAMPLE_SIDE: u32 = 8;

thread_local! {
    /// The last formula and its problem's key, so that a new title or a download needs no new proof.
    static LAST: RefCell<Option<(String, Solution)>> = const { RefCell::new(None) };
}

/// A plain board of one of the sizes, to show until the family has a picture of its own.
pub fn example(sizes: &Sizes) -> Result<Board> {
    let size = |n: u32| sizes.at(&[(n - 1).max(1).into(), n.into()][2 - sizes.letters()..]);
    let is_small = |size: &Size| size.rows.clone().max(size.cols.clone()) <= EXAMPLE_SIDE.into();
    let small = (1..=6).rev().filter_map(|n| size(n).ok()).find(is_small);
    // A wide strip is drawn as long as it can be.
    let shown = || (1..=6).rev().filter_map(|n| size(n).ok()).find(|size| sides(size).is_ok());
    let size = small.or_else(shown).map_or_else(|| size(1), Ok)?;
    sides(&size).map_err(|failure| failure.at("“Sizes”"))?;
    Ok(size.into())
}

fn solution(settings: &Settings, family: &Family, seconds: f64) -> Result<Solution> {
    let key = link::key(settings)?;
    let solution = match LAST.take().filter(|(last, _)| *last == key) {
        Some((_, solution)) => solution,
        None => settings.request()?.formula(family, &host::budget(seconds))?,
    };
    LAST.set(Some((key, solution.clone())));
    Ok(solution)
}

pub fn picture(settings: &Settings, family: &Family, seconds: f64) -> Result<Picture> {
    let solution = solution(settings, family, seconds)?;
    settings.styled(Picture::of_family(solution.optimum()?, &host::budget(0.0))?)
}

/// The search is known to end, since the page has shown its formula.
pub fn certificate(settings: &Settings, family: &Family, seconds: f64) -> Result<String> {
    let solution = solution(settings, family, 0.0)?;
    Ok(solution.optimum()?.certificate(certificate::MOST_BYTES, &host::budget(seconds))?)
}

pub fn solve(settings: &Settings, family: &Family, seconds: f64) -> Result<Value> {
    let (solution, budget) = (solution(settings, family, seconds)?, host::budget(0.0));
    let mut formulas = serde_json::Map::new();
    for name in FORMATS {
        formulas.insert(name.into(), solution.format(name.parse()?).into());
    }
    let mut notes = Vec::from_iter(solution.note().map(String::from));
    let mut answer = json!({
        "value": "",
        "label": label(settings, family)?,
        "formulas": formulas,
        "table": table(settings, family, &solution)?,
    });
    if let Ok(optimum) = solution.optimum() {
        answer["provable"] = true.into();
        answer["argument"] = optimum.explanation(&budget)?.into();
        match picture(settings, family, seconds) {
            Ok(picture) => answer["drawing"] = view::bare_drawing(&picture),
            Err(Failure(cause)) => notes.push(format!("this proof has no picture: {cause}")),
        }
    }
    answer["notes"] = notes.into();
    Ok(answer)
}

/// Such as "The most wazirs on the n×n board, with no conflict".
fn label(settings: &Settings, family: &Family) -> Result<String> {
    let pieces = match settings.ask {
        Ask::Count => format!("placements of {}", count::pieces(settings, None)?),
        Ask::Dominate => format!("fewest {}", family.piece().noun(true)),
        Ask::Max | Ask::Number => format!("most {}", family.piece().noun(true)),
    };
    let (sizes, surface) = (family.sizes().to_string().replace('x', "×"), count::surface(settings));
    Ok(format!("{pieces} on the {sizes} {surface}{}", count::conditions(settings, false)))
}

/// The first values of a formula in one letter.
fn table(settings: &Settings, family: &Family, solution: &Solution) -> Result<Value> {
    if family.sizes().letters() != 1 {
        return Ok(Value::Null);
    }
    let value = |n: u32| -> Result<String> {
        let value = solution.formula().value(&[n.into()], &host::budget(0.0))?;
        Ok(value.map_or("none".into(), |value| value.to_string()))
    };
    let values = (0..=LAST_TERM).map(value).collect::<Result<Vec<_>>>()?;
    let head = if settings.ask == Ask::Count { "Placements" } else { "Pieces" };
    Ok(json!({ "heads": ["n", head], "values": values }))
}
