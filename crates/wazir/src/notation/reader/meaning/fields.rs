//! Marks and numbers that take several characters to write.

/// Emoji carry a variation selector, and text from the web has joiners and stray byte order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

/// The digit of `1.0`. Even in a row without separators, that point is not a square.
pub fn whole_part(field: &str) -> Option<char> {
    let (digit, zeros) = field.split_at_checked(1)?;
    let zeros = zeros.strip_prefix(".0")?;
    let zeros = zeros.strip_suffix("e+00").or(zeros.strip_suffix("E+00")).unwrap_or(zeros);
    digit.chars().next().filter(|digit| digit.is_ascii_digit() && zeros.bytes().all(|b| b == b'0'))
}

/// A whole number of 0 or more, also as numerical programs write one: `12.0`, `12.` or `1.2e1`.
pub fn whole_number(field: &str) -> Option<u64> {
    field.parse().ok().or_else(|| {
        let value = field.parse::<f64>().ok().filter(|_| !field.starts_with(['.', '-']))?;
        (value.fract() == 0.0).then_some(value as u64)
    })
}

/// The mark in a field that holds one square: a character, a digit as a float, or a truth value.
pub fn one_mark(field: &str) -> Option<char> {
    let mut chars = field.chars();
    match (chars.next(), chars.next()) {
        (mark, None) => mark,
        _ if field.eq_ignore_ascii_case("true") => Some('1'),
        _ if field.eq_ignore_ascii_case("false") => Some('0'),
        _ if !field.contains(['.', 'e', 'E']) => None,
        _ => char::from_digit(whole_number(field)?.try_into().ok()?, 10),
    }
}
