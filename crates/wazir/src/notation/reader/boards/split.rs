//! Walks down a file's lines: titles and numbers, then a board, and so on to the end.

use super::blanks::split_at_blanks;
use super::kinds::{self, is_later_title, is_prose, is_wordy, starts_fen};
use super::numbers::{is_end_mark, is_end_word, numbers, stands_above};
use crate::error::quoted;
use crate::notation::reader::frame::{Gap, Items, Line, OPENERS, column_labels, offset};
use crate::notation::reader::meaning::Legend;
use crate::notation::reader::notes::Notes;
use crate::notation::reader::options::Switch;
use crate::{Error, Result};

#[derive(Clone)]
pub struct Section<'a> {
    pub title: Option<Line<'a>>,
    pub numbers: Vec<Line<'a>>,
    pub body: Body<'a>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Grid(&'a [Line<'a>]),
    Fen(Line<'a>),
    /// Lists in brackets, which may hold several boards.
    Nested(Items<'a>),
}

/// `lines` are slices of `text`.
pub fn split<'a>(
    text: &'a str,
    lines: &'a [Line<'a>],
    legend: &Legend,
    notes: &mut Notes,
) -> Result<Vec<Section<'a>>> {
    let tags = lines.iter().filter(|line| line.text.starts_with("[FEN \""));
    if let tagged @ [_, ..] = &labelled_fens(tags)[..] {
        notes.add("tags", || "only the FEN tags are read, and no moves".into());
        return Ok(tagged.to_vec());
    }
    let mut walk = Walk { text, lines, at: 0, legend, notes: notes.clone(), sections: Vec::new() };
    while walk.at < lines.len() {
        walk.section()?;
    }
    if walk.sections.is_empty() {
        return only_prose(lines, legend);
    }
    *notes = walk.notes;
    Ok(walk.sections)
}

fn section(body: Body) -> Section {
    Section { title: None, numbers: Vec::new(), body }
}

fn labelled_fens<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> Vec<Section<'a>> {
    lines.filter_map(kinds::labelled_fen).map(Body::Fen).map(section).collect()
}

/// Where every line looked like a title, some hold FEN after a label, or have unknown marks.
fn only_prose<'a>(lines: &'a [Line<'a>], legend: &Legend) -> Result<Vec<Section<'a>>> {
    let labelled = labelled_fens(lines.iter());
    match lines {
        [] => Err(Error::input("the board is empty")),
        _ if !labelled.is_empty() => Ok(labelled),
        [line] if line.text.contains("://") => {
            Err(line.error("this is a web address; give the FEN or the board that it leads to"))
        }
        [line] if starts_fen(line.text, legend) => Ok(vec![section(Body::Fen(*line))]),
        [line] => Err(line.error(format!("{} is no row, and no rows follow", quoted(line.text)))),
        _ => Ok(vec![section(Body::Grid(lines))]),
    }
}

struct Walk<'a, 'l> {
    text: &'a str,
    lines: &'a [Line<'a>],
    at: usize,
    legend: &'l Legend<'l>,
    notes: Notes,
    sections: Vec<Section<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn section(&mut self) -> Result<()> {
        let (mut title, mut above) = (None, Vec::<Line>::new());
        let is_sized = self.sections.last().is_some_and(|last| !last.numbers.is_empty());
        while let Some(&line) = self.lines.get(self.at) {
            let rest = &self.lines[self.at..];
            let has_ended = is_sized && is_end_mark(rest) || is_end_word(rest, self.legend);
            if above.is_empty() && has_ended {
            } else if self.is_title() {
                self.notes.title(line.number, line.text);
                title.get_or_insert(line);
            } else if above.len() < 4 && stands_above(rest, self.legend)? {
                if above.is_empty() && title.is_none() && line.gap == Gap::None {
                    self.refuse_unsized(line)?;
                }
                above.push(line);
            } else {
                let sides = above.last().and_then(|line| numbers(line.text)).unwrap_or_default();
                for body in self.bodies(&sides, title.is_some())? {
                    let numbers = std::mem::take(&mut above);
                    self.sections.push(Section { title: title.take(), numbers, body });
                }
                return Ok(());
            }
            self.at += 1;
        }
        above.last().map_or(Ok(()), |line| Err(line.error("this gives a size, but no rows follow")))
    }

    /// Marks right above a file's first size are a heading such as `P1`, and no board.
    fn refuse_unsized(&self, size: Line) -> Result<()> {
        let [Section { numbers, body: Body::Grid([heading]), .. }] = &self.sections[..] else {
            return Ok(());
        };
        if !numbers.is_empty() {
            return Ok(());
        }
        let skip = self.legend.wording().set(Switch::SkipLines, heading.number);
        Err(size.error(format!("this size stands below a row; if that is a heading, use {skip}")))
    }

    fn is_title(&mut self) -> bool {
        let (line, below, legend) = (&self.lines[self.at], &self.lines[self.at + 1..], self.legend);
        // MATLAB prints `A =` above a matrix.
        let name = line.text.strip_suffix(" =").filter(|_| !legend.is_mark('='));
        if name.is_some_and(|name| name.chars().all(char::is_alphanumeric)) {
            return true;
        }
        if !is_wordy(line.text, legend) {
            return false;
        }
        if let Some(Some(list)) = kinds::list(self.text, line, legend) {
            let is_nested = list[1..].trim_start().starts_with(['[', '{', '(', '"', '\'']);
            let is_last = below.iter().take(100).all(|line| is_prose(line.text, legend));
            let is_output = list.starts_with("{\"")
                && below.iter().take(1).all(|line| line.text.starts_with('{'));
            if list.contains('\n')
                || is_nested && (is_last || self.at > 0)
                || is_output
                || !is_prose(line.text, legend)
            {
                return false;
            }
        }
        if self.at > 0 {
            let above = Some(&self.lines[self.at - 1]).filter(|_| line.gap == Gap::None);
            return is_later_title(line.text, [above, below.first()], legend);
        }
        if is_prose(line.text, legend) {
            let fields = |line: &Line| line.text.split([',', ';', '\t']).count();
            let has_mark =
                line.text.split([',', ';', '\t']).any(|f| legend.is_row(f) && !f.is_empty());
            if has_mark && below.first().is_some_and(|next| fields(next) == fields(line)) {
                self.notes.add("title or row", || {
                    format!("line {} may be a row with a damaged square", line.number)
                });
            }
            return true;
        }
        // Small letters such as `rnbqkbnr` are a title above plain rows, and a row above others.
        let Some(next) = below.first() else { return false };
        let is_plain = |line: &Line| legend.is_row(line.text);
        if !is_plain(next) && (numbers(next.text).is_some() || next.text.contains(['/', '['])) {
            return true;
        }
        let is_title = below.iter().all(is_plain);
        if is_title && legend.width(next.text) == legend.width(line.text) {
            self.notes.add("title or row", || {
                format!(
                    "line {} may be a row of pieces; if it is, put the board's size above it",
                    line.number
                )
            });
        }
        is_title
    }

    /// Takes the board that starts here, and any that follow it with nothing above them.
    fn bodies(&mut self, sides: &[usize], has_title: bool) -> Result<Vec<Body<'a>>> {
        let (start, line) = (self.at, self.lines[self.at]);
        if let Some(lists) = self.lists()? {
            return Ok(vec![Body::Nested(lists)]);
        }
        if let (Some(last), None, []) = (self.sections.last(), has_title.then_some(()), sides)
            && line.gap < Gap::Blank
            && !(matches!(last.body, Body::Fen(_)) && starts_fen(line.text, self.legend))
        {
            return Err(line.error(format!("{} follows the end of a board", quoted(line.text))));
        }
        self.at += 1;
        if starts_fen(line.text, self.legend) {
            return Ok(vec![Body::Fen(line)]);
        }
        while self.at < self.lines.len() && !self.ends_rows(self.at - start, sides, has_title)? {
            self.at += 1;
        }
        let grids =
            split_at_blanks(&self.lines[start..self.at], sides, self.legend, &mut self.notes);
        Ok(grids.into_iter().map(Body::Grid).collect())
    }

    /// Takes the list that opens here, and those that open the lines right below it.
    fn lists(&mut self) -> Result<Option<Items<'a>>> {
        let first = self.lines[self.at];
        let (mut span, mut is_named) = (None, false);
        while let Some(line) = self.lines.get(self.at)
            && (span.is_none()
                || !is_named && line.gap == Gap::None && line.text.starts_with(OPENERS))
            && let Some(list) = kinds::list(self.text, line, self.legend)
        {
            let list =
                list.ok_or_else(|| line.error("a bracket or a quote of this list never closes"))?;
            let (start, end) = (offset(self.text, list), offset(self.text, list) + list.len());
            is_named = start > offset(self.text, line.text);
            self.at +=
                self.lines[self.at..].partition_point(|line| offset(self.text, line.text) < end);
            let last = self.lines[self.at - 1];
            let after =
                self.text.get(end..offset(self.text, last.text) + last.text.len()).unwrap_or("");
            if !is_named && !after.trim_matches([',', ';', ' ']).is_empty() {
                return Err(
                    last.error(format!("{} follows the end of a list", quoted(after.trim())))
                );
            }
            span = Some(span.map_or(start, |span: std::ops::Range<usize>| span.start)..end);
        }
        Ok(span.map(|span| Items { text: &self.text[span], line: first.number }))
    }

    /// Whether the line in hand is no more of the grid that has `height` lines so far.
    fn ends_rows(&self, height: usize, sides: &[usize], has_title: bool) -> Result<bool> {
        let (rest, legend) = (&self.lines[self.at..], self.legend);
        let (above, line) = (&self.lines[self.at - 1], &rest[0]);
        let (is_complete, has_gap) = (sides.first() == Some(&height), line.gap >= Gap::Blank);
        if is_end_word(rest, legend)
            || is_complete && (is_end_mark(rest) || stands_above(rest, legend)?)
        {
            return Ok(true);
        }
        let starts_as_row = line.text.bytes().take(64).all(|byte| legend.byte(byte).is_some());
        if starts_as_row && line.text.len() == above.text.len() {
            return Ok(false);
        }
        if numbers(line.text).is_some() || is_end_mark(rest) {
            let shape = |line: &Line| (legend.width(line.text), legend.fields(line.text).count());
            let is_near_labels =
                [above, line].iter().any(|line| column_labels(line.text, legend).is_some());
            return Ok(match legend.is_row(line.text) {
                true => shape(line).0 != shape(above).0 && (has_gap || !sides.is_empty()),
                false if is_near_labels && sides.is_empty() => false,
                false => {
                    shape(line) != shape(above)
                        || !above.text.starts_with(|c: char| c.is_ascii_digit())
                }
            });
        }
        let is_comment = ["# ", "//", "% "].iter().any(|sign| line.text.starts_with(sign));
        let is_footer = rest.len() == 1 && (is_comment || line.text.contains(": "));
        if has_gap || is_complete || has_title || is_footer {
            let below = rest.get(1).filter(|below| below.gap == Gap::None);
            let is_title =
                is_later_title(line.text, [Some(above).filter(|_| !has_gap), below], legend);
            return Ok(is_title
                || has_gap && (starts_fen(line.text, legend) || line.text.starts_with(OPENERS)));
        }
        Ok(false)
    }
}
