//! Whole numbers of any length.

use num_bigint::BigUint;

use crate::error::quoted;
use crate::{Error, Result, limits};

/// Reads a whole number of 0 or more, in decimal digits.
pub fn parse_number(text: &str) -> Result<BigUint> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let digits = text.strip_prefix('+').unwrap_or(text);
    if !is_digits(digits) {
        let cause = match text.parse::<f64>() {
            Ok(_) if text.starts_with('-') => "is negative",
            Ok(_) if text.contains('.') => "is not a whole number",
            Ok(value) if value.is_finite() => "must be written out in digits",
            _ => "is not a number",
        };
        return Err(Error::input(format!("{} {cause}", quoted(text))));
    }
    if digits.len() > limits::DIGITS {
        let (has, most) = (digits.len(), limits::DIGITS);
        return Err(Error::limit(format!("this number has {has} digits, and the limit is {most}")));
    }
    Ok(match digits.parse::<u64>() {
        Ok(small) => small.into(),
        Err(_) => digits.parse().expect("only digits are left"),
    })
}
