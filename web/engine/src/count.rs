//! A count, and the words that say what was counted.

use std::cell::RefCell;

use serde_json::{Value, json};
use wazir::Piece;
use wazir::count::{Count, Pieces, Query};

use crate::failure::Result;
use crate::host;
use crate::settings::{Among, Cells, Edges, Settings};

thread_local! {
    /// The last count, so that a step to the next solution needs no new one.
    static LAST: RefCell<Option<(Query, Count)>> = const { RefCell::new(None) };
}

/// `value` is as the command prints it, and `table` has its numbers apart where they are several.
pub fn solve(settings: &Settings, seconds: f64) -> Result<Value> {
    let request = settings.request()?;
    let query = request.query(settings.problem()?, settings.targets()?);
    let count = match LAST.take().filter(|(last, _)| *last == query) {
        Some((_, count)) => count,
        None => request.counter(None).count(&query, &host::budget(seconds))?.0,
    };
    LAST.set(Some((query.clone(), count.clone())));
    let value = count.to_string();
    let table = request.counts_each_size().then(|| {
        let values = Vec::from_iter(count.values().iter().map(ToString::to_string));
        json!({ "heads": ["Pieces", "Placements"], "values": values })
    });
    let noun = if value == "1" && table.is_none() { "placement" } else { "placements" };
    let size = query.board().size();
    let marks = if *query.board() == settings.bare_board()? && settings.form == Cells::Squares {
        ""
    } else {
        " as it is marked"
    };
    let label = format!(
        "{noun} of {} on the {}×{} {}{marks}{}",
        pieces(settings, Some(&size.rows.clone().min(size.cols.clone()).to_string()))?,
        size.rows,
        size.cols,
        surface(settings),
        conditions(settings, !settings.targets.is_empty()),
    );
    Ok(json!({ "value": value, "label": label, "table": table, "hasSolutions": value != "0" }))
}

/// Such as "8 queens" or "the most kings".
pub fn pieces(settings: &Settings, shorter_side: Option<&str>) -> Result<String> {
    let piece: Piece = settings.piece.parse()?;
    let many = piece.noun(true);
    let exactly = |k: &str| format!("{k} {}", piece.noun(k != "1"));
    let Some(k) = settings.k() else { return Ok(format!("any number of {many}")) };
    Ok(match (k.parse(), shorter_side) {
        (Ok(Pieces::Exactly(k)), _) => exactly(&k.to_string()),
        (Ok(Pieces::ShorterSide), Some(side)) => exactly(side),
        (Ok(Pieces::Most), _) => format!("the most {many}"),
        (Ok(Pieces::Fewest), _) => format!("the fewest {many}"),
        (Ok(Pieces::Each | Pieces::Any), _) => many,
        (_, Some(side)) => format!("{} (with n = {side})", exactly(k)),
        (_, None) => format!("{} (this n being the shorter side)", exactly(k)),
    })
}

pub fn surface(settings: &Settings) -> &'static str {
    match settings.shape {
        Edges::Plane => "board",
        Edges::Cylinder => "cylinder",
        Edges::Torus => "torus",
        Edges::Moebius => "Möbius band",
        Edges::Klein => "Klein bottle",
    }
}

/// What the counted placements have in common, such as ", with no conflict".
pub fn conditions(settings: &Settings, has_targets: bool) -> String {
    let guards = settings.guards();
    let conditions = [
        (guards && !has_targets, ", guarding every square"),
        (guards && has_targets, ", guarding the targets"),
        (guards && settings.total, " and each other"),
        (!guards || settings.independent, ", with no conflict"),
        (settings.among == Among::Maximal, " and no room for another"),
        (settings.distinct, ", up to symmetry"),
    ];
    conditions.iter().filter(|(holds, _)| *holds).map(|(_, words)| *words).collect()
}
