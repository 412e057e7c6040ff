//! The words in a list of squares: comments, titles and labels.

use super::columns::fields;
use super::spot::Spot;
use crate::notation::reader::meaning::whole_number;

/// What numerical programs write for a missing number.
const MISSING: [&str; 7] = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];
/// The words before two numbers that are no square.
const SIZES: [&str; 7] = ["size", "board", "grid", "shape", "dims", "dimensions", "n"];

/// The line before its comment, and the comment. `#N/A,2` is a spreadsheet's error, and no comment.
pub fn split_comment(line: &str) -> (&str, &str) {
    let is_error = |at: &usize| {
        let word = line[at + 1..].split([',', ';', '\t']).next().unwrap_or("");
        word == "N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase)
    };
    let is_outside = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let starts = [
        line.find('#').filter(|at| !is_error(at)),
        line.find("//"),
        line.find(['%', '$']).filter(|&at| at == 0),
    ];
    let (text, comment) =
        line.split_at(starts.into_iter().flatten().filter(is_outside).min().unwrap_or(line.len()));
    (text.trim(), comment.trim_start_matches(['#', '/', '%', '$', ' ']))
}

/// The line without the bullet or the number of a list's item.
pub fn without_bullet(text: &str) -> &str {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = after_number.strip_prefix(". ").or(after_number.strip_prefix(") "));
    // `1. 2.` is a pair of floats.
    let is_item = |item: &&str| after_number.len() < text.len() && Spot::read(item).is_some();
    numbered.filter(is_item).or(text.strip_prefix("- ")).or(text.strip_prefix("* ")).unwrap_or(text)
}

/// The words before a `:` or `=`, and what follows it.
pub fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once([':', '='])?;
    label.chars().all(|c| c.is_alphabetic() || " _".contains(c)).then_some((label.trim(), rest))
}

/// Whether the line is such as `Board size: 5, 5`.
pub fn is_size_label(text: &str) -> bool {
    let is_size = |word: &str| SIZES.contains(&word.to_lowercase().as_str());
    split_label(text).is_some_and(|(label, rest)| {
        label.split([' ', '_']).next_back().is_some_and(is_size)
            && matches!(Spot::read(rest), Some(Spot::Pair(..)))
    })
}

/// Whether the line holds a word or names columns, and is not a square with a damaged field.
pub fn is_title(text: &str) -> bool {
    let fields = fields(text);
    let is_delimited = text.contains([',', ';', '\t', '|']);
    let has_word =
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
            || is_delimited && fields.iter().all(|field| field.chars().all(char::is_alphabetic));
    let is_missing = |field: &&str| MISSING.contains(&field.to_lowercase().as_str());
    let is_data = |field: &&str| whole_number(field).is_some() || Spot::read(field).is_some();
    let is_list = ["[[", "[(", "[{"].iter().any(|opening| text.contains(opening))
        || text.starts_with('{')
        || text.ends_with(['[', '{']);
    let is_damaged = fields.iter().any(is_missing)
        || is_delimited && fields.iter().any(is_data)
        || fields.windows(2).any(|pair| pair.iter().all(is_data));
    has_word && !is_list && !is_damaged
}
