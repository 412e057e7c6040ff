//! Amounts of memory: `500M`, `4G`, `1.5GiB`.

use crate::{Error, Result};

/// Reads a positive amount of memory, and returns it in bytes. Units are powers of 1024.
pub fn parse_memory(text: &str) -> Result<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let unit = unit.trim_end_matches("IB").trim_end_matches('B');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * (1u64 << (10 * power)) as f64) as u64)
        }
        _ => Err(Error::input("give an amount such as 500M or 4G")),
    }
}
