//! Squares: `row,col` from the top left, or algebraic `a1` from the bottom left.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::parse_number;
use crate::error::quoted;
use crate::{Error, Result, Size, Square, limits};

/// Reads a square of a board of `size`: `3,4`, `3 4` or `d6`. Files after `z` are `aa`, `ab`, ….
///
/// ```
/// use wazir::{Size, Square, notation::parse_square};
///
/// assert_eq!(parse_square("a1", &Size::new(8, 8))?, Square::new(8, 1));
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn parse_square(text: &str, size: &Size) -> Result<Square> {
    let (row, col) = parse_coordinates(text, size)?;
    let square = row.to_u32().zip(col.to_u32()).map(|(row, col)| Square::new(row, col));
    square.ok_or_else(|| {
        Error::limit(format!("square {} lies past row or column {}", quoted(text), u32::MAX))
    })
}

/// As [`parse_square`], for boards of any size: the row and the column, from 1.
pub fn parse_coordinates(text: &str, size: &Size) -> Result<(BigUint, BigUint)> {
    let (row, col) = read(text.trim().trim_end_matches([',', ';']), size).map_err(|error| {
        let hint = "write row,col as in 3,4, or a name such as a1";
        error.reworded(|cause| format!("square {}: {cause}; {hint}", quoted(text)))
    })?;
    if row.is_zero() || col.is_zero() || row > size.rows || col > size.cols {
        let zero = text.split([',', ' ']).any(|part| part == "0");
        let hint = if zero { "; rows and columns count from 1" } else { "" };
        return Err(Error::input(format!("square {} is off the {size} board{hint}", quoted(text))));
    }
    Ok((row, col))
}

/// Row 0 stands for any rank that the board lacks.
fn read(text: &str, size: &Size) -> Result<(BigUint, BigUint)> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if (1..=limits::DIGITS).contains(&letters)
        && text[letters..].starts_with(|c: char| c.is_ascii_digit())
    {
        let value = |letter: u8| letter.to_ascii_lowercase() - b'a' + 1;
        let col = text.bytes().take(letters).fold(BigUint::ZERO, |col, l| col * 26u8 + value(l));
        let rank = parse_number(&text[letters..])?;
        let row = if rank > size.rows { BigUint::ZERO } else { &size.rows + 1u8 - rank };
        return Ok((row, col));
    }
    let inner = text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']']));
    let text = inner.unwrap_or(text).trim();
    let (row, col) = (text.split_once([',', ';']))
        .or_else(|| text.split_once(char::is_whitespace))
        .ok_or_else(|| Error::input("a row and a column are needed"))?;
    let number = |field: &str| parse_number(field.trim().trim_matches('"'));
    Ok((number(row)?, number(col)?))
}
