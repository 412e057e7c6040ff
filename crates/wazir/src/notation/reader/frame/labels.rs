//! The letters and numbers that count off a diagram's rows and columns.

use crate::notation::reader::meaning::Legend;

/// How many columns the line counts off: `a b c`, `,0,1,2`, `V1,V2` or `abcdefgh`.
pub fn column_labels(line: &str, legend: &Legend) -> Option<usize> {
    let is_gap = |c: char| c == ' ' || legend.is_separator(c) || legend.is_bar(c);
    let line = line.trim_matches(is_gap);
    if !line.trim_start_matches("**").starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let fields = || line.split(is_gap).filter(|field| !field.is_empty());
    let (count, descends) = match fields().nth(1) {
        Some(_) => count_off(fields()).or_else(|| {
            // A table's corner may name the column of row labels.
            let corner = fields().next().filter(|corner| !legend.is_row(corner));
            corner.and_then(|_| count_off(fields().skip(1))).filter(|_| line.contains(['|', ',']))
        })?,
        None => count_off(line.split_inclusive(|_| true)).filter(|&(count, _)| count > 2)?,
    };
    (count > 1 && !(descends && line.ends_with(|c: char| c.is_ascii_digit()))).then_some(count)
}

/// The number of labels and whether they descend, if they go by ones from or to 0, 1 or `a`.
pub fn count_off<'a>(labels: impl Iterator<Item = &'a str>) -> Option<(usize, bool)> {
    let mut ordinals = labels.map(ordinal);
    let (kind, first) = ordinals.next()??;
    let (mut last, mut count) = (first, 1);
    for next in ordinals {
        let (_, value) = next.filter(|&(next_kind, _)| next_kind == kind)?;
        if value.abs_diff(last) != 1 || value.abs_diff(first) != count {
            return None;
        }
        (last, count) = (value, count + 1);
    }
    (first.min(last) <= 1).then_some((count, last < first))
}

/// The kind of a label and its place in the count. A number's kind is the word before it.
fn ordinal(label: &str) -> Option<(Option<&str>, usize)> {
    let label = label.trim_matches('*');
    let word = label.trim_end_matches(|c: char| c.is_ascii_digit());
    if !word.chars().all(|c| c.is_ascii_alphabetic() || c == '_') {
        return None;
    }
    if word.len() < label.len() {
        return Some((Some(word), label[word.len()..].parse().ok()?));
    }
    let value = |letter: u8| usize::from(letter.to_ascii_lowercase() & 31);
    (1..=2)
        .contains(&word.len())
        .then(|| (None, word.bytes().fold(0, |sum, l| sum * 26 + value(l))))
}
