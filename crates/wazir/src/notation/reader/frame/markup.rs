//! Takes off what Markdown and programming languages put round each row or number.

use std::borrow::Cow;

use super::lines::map_lines;
use crate::notation::reader::meaning::Legend;

type Rewrite = fn(&str) -> Option<String>;

/// Each rewrite, and the characters that it needs to be no marks. It applies only if the first of
/// them is in the text, which is quick to see.
const REWRITES: [(&str, Rewrite); 7] = [
    (">", block_quote),
    ("`", code_spans),
    ("-", bullets),
    ("(", numpy_scalars),
    ("[]", r_labels),
    ("[|]", minizinc_rows),
    ("[]|", bracketed_squares),
];

pub fn strip<'a>(mut text: Cow<'a, str>, legend: &Legend) -> Cow<'a, str> {
    for (signs, rewrite) in REWRITES {
        if !signs.contains(|c| legend.is_mark(c))
            && text.contains(char::from(signs.as_bytes()[0]))
            && let Some(plain) = rewrite(&text)
        {
            text = plain.into();
        }
    }
    text
}

/// `inner` of each line, if all that are not blank have one.
fn on_every_line(text: &str, inner: fn(&str) -> Option<&str>) -> Option<String> {
    let fits = |line: &str| line.trim().is_empty() || inner(line).is_some();
    text.lines().all(fits).then(|| map_lines(text, |line| inner(line).unwrap_or("").into()))
}

fn block_quote(text: &str) -> Option<String> {
    on_every_line(text, |line| {
        line.strip_prefix("> ").or((line.trim() == ">").then_some("")).filter(|r| !r.contains('>'))
    })
}

fn code_spans(text: &str) -> Option<String> {
    on_every_line(text, |line| {
        line.trim().strip_prefix('`')?.strip_suffix('`').filter(|row| !row.contains('`'))
    })
}

/// `- ..x.` in Markdown or YAML. `- Q -` may be a row.
fn bullets(text: &str) -> Option<String> {
    fn item(line: &str) -> Option<&str> {
        let item = line.trim().strip_prefix("- ")?;
        (item.chars().nth(1).is_some() && !item.contains([' ', '-'])).then_some(item)
    }
    let has_item = text.lines().any(|line| item(line).is_some());
    has_item.then(|| map_lines(text, |line| item(line).unwrap_or(line).into()))
}

/// NumPy 2 prints the 3 in a list as `np.int64(3)`.
fn numpy_scalars(text: &str) -> Option<String> {
    let mut parts = text.split("np.");
    let first = parts.next().filter(|first| first.len() < text.len())?;
    let bare = |part: &str| {
        let (kind, rest) = part.split_once('(')?;
        let kind = kind.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        ["int", "uint", "float", "str"].contains(&kind).then(|| rest.replacen(')', "", 1))
    };
    let bare = |part| bare(part).unwrap_or_else(|| format!("np.{part}"));
    Some(first.to_owned() + &String::from_iter(parts.map(bare)))
}

/// R labels a matrix with `[,1]` and `[1,]`.
fn r_labels(text: &str) -> Option<String> {
    let is_matrix = text.contains("[,1]") && text.contains("[1,]");
    is_matrix.then(|| text.replace("[,", "V").replace(",]", "").replace(['[', ']'], ""))
}

/// MiniZinc writes a matrix as `[| 1, 2 | 3, 4 |]`.
fn minizinc_rows(text: &str) -> Option<String> {
    let is_matrix = text.contains("[|") && text.contains("|]");
    is_matrix.then(|| text.replace("[|", "[[").replace("|]", "]]").replace('|', "],["))
}

/// `[ ][Q]` becomes `| |Q|`.
fn bracketed_squares(text: &str) -> Option<String> {
    let is_row = |line: &str| {
        let mut boxes =
            line.split(']').skip(1).filter_map(|part| part.trim_start().strip_prefix('['));
        boxes.next().is_some_and(|first| first.trim().chars().count() < 2) && !line.contains("[[")
    };
    (text.lines().filter(|line| is_row(line)).count() > 1).then(|| {
        map_lines(text, |line| match is_row(line) {
            true => line.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|").into(),
            false => line.into(),
        })
    })
}
