//! The four questions, and the files that can be saved.

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};
use wazir::render::{self, Picture};
use wazir::{Numbering, Optimum};

use crate::failure::{Failure, Result};
use crate::puzzles::Shown;
use crate::settings::{Ask, Settings};
use crate::{certificate, count, family, host, puzzles, view};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Svg,
    Tikz,
    Proof,
    Board,
}

thread_local! {
    /// The last optimum and its time limit, so that a new title or a download needs no new search.
    static LAST: RefCell<Option<(Optimum, f64)>> = const { RefCell::new(None) };
}

fn optimum(settings: &Settings, seconds: f64) -> Result<Optimum> {
    let (problem, question) = (settings.problem()?, settings.question()?);
    let is_the_same = |(last, limit): &(Optimum, f64)| {
        (last.problem(), last.question()) == (&problem, &question)
            && (last.is_proved() || *limit == seconds)
    };
    let optimum = match LAST.take().filter(is_the_same) {
        Some((last, _)) => last,
        None => {
            settings.request()?.optimum(&problem, settings.targets()?, &host::budget(seconds))?
        }
    };
    LAST.set(Some((optimum.clone(), seconds)));
    Ok(optimum)
}

fn shown(settings: &Settings, seconds: f64) -> Result<Option<Shown>> {
    if !settings.solve || settings.ask == Ask::Number || !settings.forced && settings.nth.is_empty()
    {
        return Ok(None);
    }
    let optimum = settings.seeks_optimum().then(|| optimum(settings, seconds)).transpose()?;
    puzzles::shown(settings, optimum.as_ref(), seconds)
}

fn picture(settings: &Settings, seconds: f64) -> Result<Picture> {
    if let Some(family) = settings.family()?.filter(|_| settings.solve) {
        return family::picture(settings, &family, seconds);
    }
    if let Some(shown) = shown(settings, seconds)? {
        return settings.styled(shown.picture);
    }
    match settings.ask {
        Ask::Max | Ask::Dominate if settings.solve => {
            settings.styled(Picture::of_optimum(&optimum(settings, seconds)?, &host::budget(0.0))?)
        }
        Ask::Number if settings.solve => {
            settings.styled(Picture::of_numbering(&Numbering::new(settings.size.parse()?))?)
        }
        _ => view::picture(settings),
    }
}

/// `value` is as the command prints it. A count has no drawing of its own.
pub fn solve(settings: &Settings, seconds: f64) -> Result<Value> {
    if let Some(family) = settings.family()? {
        return family::solve(settings, &family, seconds);
    }
    let (problem, question) = (settings.problem()?, settings.question()?);
    let usual = Settings { forced: false, nth: String::new(), ..settings.clone() };
    let drawing =
        |pieces: &[_]| view::drawing(&picture(&usual, seconds)?, &problem, &question, pieces);
    let mut answer = match settings.ask {
        Ask::Count => count::solve(settings, seconds),
        Ask::Number => Ok(json!({ "value": "", "label": "", "drawing": drawing(&[])? })),
        Ask::Max | Ask::Dominate => {
            let optimum = optimum(settings, seconds)?;
            let pieces =
                optimum.pieces().map(|_| optimum.placement(&host::budget(0.0))).transpose()?;
            let label = match (optimum.stopped(), optimum.value()) {
                (Some(stop), _) => format!("not proved: {}", Failure::from(stop.clone()).0),
                (None, None) => "no placement does it".into(),
                (None, _) if !settings.weights.is_empty() => "is the best total weight".into(),
                (None, _) if settings.ask == Ask::Max => "is the most".into(),
                (None, _) => "is the fewest".into(),
            };
            Ok(json!({
                "value": optimum.to_string(),
                "label": label,
                "provable": optimum.is_proved(),
                "hasSolutions": optimum.value().is_some(),
                "drawing": drawing(&pieces.unwrap_or_default())?,
            }))
        }
    }?;
    match shown(settings, seconds) {
        Ok(Some(Shown { picture, pieces, step })) => {
            answer["drawing"] =
                view::drawing(&settings.styled(picture)?, &problem, &question, &pieces)?;
            answer["step"] = json!(step);
        }
        Ok(None) => {}
        Err(Failure(cause)) => {
            answer["notes"] = json!([format!("the solutions can't be shown: {cause}")])
        }
    }
    Ok(answer)
}

pub fn export(settings: &Settings, format: Format, seconds: f64) -> Result<String> {
    match format {
        Format::Svg => Ok(picture(settings, seconds)?.svg()),
        Format::Tikz => Ok(picture(settings, seconds)?.tikz()?),
        // The search is known to end, since the page has shown its optimum.
        Format::Proof => match settings.family()? {
            Some(family) => family::certificate(settings, &family, seconds),
            None => Ok(optimum(settings, 0.0)?
                .certificate(certificate::MOST_BYTES, &host::budget(seconds))?),
        },
        Format::Board => Ok(render::board(&settings.board()?, &[])?),
    }
}
