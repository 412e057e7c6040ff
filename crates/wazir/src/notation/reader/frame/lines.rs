//! The lines that say something: no blank ones, no rules, and none outside a Markdown fence.

use std::borrow::Cow;

use crate::Error;
use crate::notation::reader::meaning::Legend;
use crate::notation::reader::notes::Notes;

/// A line that is not blank, trimmed.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
    pub gap: Gap,
}

/// What stands between a line and the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// A rule between two rows of boxes.
    Rule,
    /// A blank line, or any other rule.
    Blank,
    /// Several blank lines, or a fence.
    Wide,
}

impl Line<'_> {
    pub fn blame(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.number))
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::input(message))
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

pub fn lines<'a>(
    text: &'a str,
    legend: &'a Legend,
    notes: &mut Notes,
) -> impl Iterator<Item = Line<'a>> + use<'a> {
    let fence = if text.contains('`') { "```" } else { "~~~" };
    let is_fence = move |line: &str| line.trim_start().starts_with(fence);
    let (sign, fences) = (char::from(fence.as_bytes()[0]), text.lines().filter(|l| is_fence(l)));
    // Tildes are marks in some maps, where a row of them is no fence.
    let is_fenced = text.contains(sign)
        && !legend.is_mark(sign)
        && fences.filter(|line| sign == '`' || !line.trim()[3..].contains(sign)).nth(1).is_some();
    if is_fenced && text.split(fence).step_by(2).any(|outside| !outside.trim().is_empty()) {
        notes.add("fence", || "only the text inside the code fence is read".into());
    }
    let mut all = (1..).zip(text.lines().map(|line| legend.trim(line))).peekable();
    let (mut is_inside, mut previous) = (!is_fenced, "");
    std::iter::from_fn(move || {
        let (mut blanks, mut rules) = (0, 0);
        loop {
            let (number, text) = all.next()?;
            let next = all.peek().map_or("", |&(_, next)| next);
            if is_fenced && is_fence(text) {
                (is_inside, blanks) = (!is_inside, 2);
            } else if !is_inside || legend.is_blank(text) {
                blanks += 1;
            } else if is_rule(text, [previous, next], legend) {
                rules += 1;
            } else {
                let gap = match (blanks, rules) {
                    (0, 0) => Gap::None,
                    (0, 1) if text.contains(|c| legend.is_bar(c)) => Gap::Rule,
                    (0 | 1, _) => Gap::Blank,
                    _ => Gap::Wide,
                };
                previous = text;
                return Some(Line { number, text, gap });
            }
        }
    })
}

/// `+---+`, `|:-:|` and `───` are rules. `- - -` or `___` may be a row of marks that have no
/// meaning yet, so such a line must differ from its neighbours.
fn is_rule(line: &str, neighbours: [&str; 2], legend: &Legend) -> bool {
    let is_drawing = |c: char| ('─'..='╿').contains(&c);
    if !line.chars().all(|c| "-=_+:| \t".contains(c) || is_drawing(c)) {
        return false;
    }
    let has_bar = |line: &str| line.contains(|c| legend.is_bar(c));
    let is_corner =
        |c: char| (c == '+' || is_drawing(c)) && !legend.is_mark(c) && !legend.is_bar(c);
    if line.contains(|c| c != ' ' && legend.is_mark(c)) {
        return line.contains(is_corner) || line.contains("--|--") && has_bar(line);
    }
    if has_bar(line) {
        return line.contains(['-', '=']) || line.contains(is_corner);
    }
    let is_as_wide = |row: &str| row.chars().count() == line.chars().count() && !has_bar(row);
    let has_one_sign =
        ['-', '_', '+', ':'].iter().any(|&sign| line.chars().all(|c| c == sign || c == ' '));
    !(has_one_sign && neighbours.into_iter().any(is_as_wide))
}

pub(super) fn map_lines<'a>(text: &'a str, map: impl FnMut(&'a str) -> Cow<'a, str>) -> String {
    text.lines().map(map).fold(String::new(), |text, line| text + &line + "\n")
}
