//! All that the page knows of boards, pieces and answers: a request in JSON, a reply in JSON.
//!
//! The page holds the [`Settings`] and sends them with each request. `site/js/engine/protocol.js`
//! has the same types for JavaScript.

mod answer;
mod board;
mod certificate;
mod count;
mod edit;
mod failure;
mod family;
mod files;
mod host;
mod link;
mod moves;
mod posed;
mod puzzles;
mod rules;
mod settings;
mod view;

use serde::Deserialize;
use serde_json::{Value, json};

use self::edit::Edit;
use self::failure::Result;
use self::settings::Settings;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Request {
    /// The names of the pieces.
    Catalogue,
    /// The settings that a link holds.
    Open {
        link: String,
    },
    View {
        settings: Settings,
    },
    Edit {
        settings: Settings,
        uncropped: Option<Box<Settings>>,
        edit: Edit,
    },
    /// Reads the attached file.
    Read {
        settings: Settings,
        reading: files::Reading,
    },
    /// Work that may take long; 0 seconds is no limit.
    Solve {
        settings: Settings,
        seconds: f64,
    },
    Export {
        settings: Settings,
        format: answer::Format,
        seconds: f64,
    },
    /// The settings of a new puzzle.
    Pose {
        settings: Settings,
        seed: u64,
        seconds: f64,
    },
    /// Verifies the attached certificate.
    Check,
}

/// `request` is a line of JSON, and then the bytes of a file where one is attached.
fn respond(request: &[u8]) -> Value {
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    match run(line, file) {
        Ok(result) => json!({ "result": result }),
        Err(failure) => json!({ "error": failure.0 }),
    }
}

fn run(line: &[u8], file: &[u8]) -> Result<Value> {
    match serde_json::from_slice(line)? {
        Request::Catalogue => {
            Ok(wazir::notation::catalogue().iter().map(|piece| piece.name).collect())
        }
        Request::Open { link } => Ok(json!(link::open(&link)?)),
        Request::View { settings } => view::of(&settings),
        Request::Edit { settings, uncropped, edit } => {
            Ok(json!(edit.apply(settings, uncropped.map(|boxed| *boxed))?))
        }
        Request::Read { settings, reading } => Ok(json!(reading.apply(settings, file)?)),
        Request::Solve { settings, seconds } => answer::solve(&settings, seconds),
        Request::Export { settings, format, seconds } => {
            Ok(answer::export(&settings, format, seconds)?.into())
        }
        Request::Pose { settings, seed, seconds } => {
            Ok(json!(puzzles::pose(&settings, seed, seconds)?))
        }
        Request::Check => certificate::check(file),
    }
}
