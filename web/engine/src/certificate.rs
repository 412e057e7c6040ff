//! Certificates, written and checked.

use serde_json::{Value, json};

use crate::failure::Result;
use crate::settings::Settings;
use crate::{host, link};

/// The text is copied several times on its way to a file.
pub const MOST_BYTES: u64 = 64 << 20;

/// `link` opens the settled problem, where the page can show it. It is also that problem's key.
pub fn check(certificate: &[u8]) -> Result<Value> {
    let settled = wazir::check(certificate, &host::budget(0.0))?;
    let settings = Settings::of(&settled.problem, &settled.question).ok();
    Ok(json!({ "sentence": settled.to_string(), "link": settings.as_ref().map(link::write) }))
}
