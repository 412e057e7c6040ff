//! Certificates, written and checked.

use serde_json::{Value, json};
use wazir::family::{self, Checked};

use crate::failure::Result;
use crate::settings::Settings;
use crate::{host, link};

/// The text is copied several times on its way to a file.
pub const MOST_BYTES: u64 = 64 << 20;

/// `link` opens the settled problem, where the page can show it. It is also that problem's key.
pub fn check(certificate: &[u8]) -> Result<Value> {
    let settled = family::check(certificate, &host::budget(0.0))?;
    let settings = match &settled {
        Checked::Board(one) => Settings::of(&one.problem, &one.question).ok(),
        Checked::Family(all) => Settings::of_family(&all.family, &all.question).ok(),
        _ => None,
    };
    Ok(json!({ "sentence": settled.to_string(), "link": settings.as_ref().map(link::write) }))
}
