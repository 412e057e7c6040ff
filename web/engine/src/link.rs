//! The settings as the part of an address after `#`.
//!
//! The version comes last, so that a link that was cut short is not taken for another problem.

use crate::failure::{Failure, Result};
use crate::settings::Settings;

const VERSION: &str = "1";
const LONGEST: usize = 200_000;

/// Only what differs from the defaults, and the size and the piece.
pub fn write(settings: &Settings) -> String {
    let [given, default] = [settings, &Settings::default()]
        .map(|settings| serde_urlencoded::to_string(settings).unwrap_or_default());
    let fields = given.split('&').zip(default.split('&')).enumerate();
    let kept = fields.filter(|(index, (given, default))| *index < 2 || given != default);
    let text: String = kept.map(|(_, (field, _))| format!("{field}&")).collect();
    // These need no escape after `#`, and a board is full of them.
    text.replace("%2F", "/").replace("%40", "@").replace("%2C", ",") + "v=" + VERSION
}

/// Two settings have the same key exactly when they pose the same problem.
pub fn key(settings: &Settings) -> Result<String> {
    Ok(write(&settings.essential()?))
}

pub fn open(link: &str) -> Result<Settings> {
    let checked = read(link).and_then(Settings::checked);
    checked.map_err(|Failure(cause)| Failure(format!("this link can't be opened: {cause}")))
}

fn read(link: &str) -> Result<Settings> {
    if link.is_empty() {
        return Ok(Settings::default());
    }
    if link.len() > LONGEST {
        return Err(Failure(format!("it has more than {LONGEST} characters")));
    }
    let (fields, last) = link.rsplit_once('&').unwrap_or(("", link));
    match last.strip_prefix("v=") {
        Some(VERSION) => {
            serde_urlencoded::from_str(fields).map_err(|error| Failure(error.to_string()))
        }
        Some(version) if version.parse::<u32>().is_ok() => Err(Failure(format!(
            "it is of version {version}, and this page reads version {VERSION}"
        ))),
        _ => Err(Failure(format!("it should end in v={VERSION}, so it may have been cut short"))),
    }
}
