//! The sizes to answer, from the command line or from standard input as it arrives.

use std::collections::VecDeque;
use std::iter::Peekable;

use wazir::notation::{Boxes, Sizes};
use wazir::request::Table;
use wazir::{BigUint, Size};

use super::Source;
use crate::args::SizeArgs;
use crate::failure::{Failure, Result};
use crate::output::note;

/// Those of a rectangle or a box, as they were written. There are none where a file gives the board.
pub type Sides = Vec<BigUint>;

fn sides(size: Size) -> Sides {
    vec![size.rows, size.cols]
}

pub struct SizeStream {
    ready: VecDeque<Word>,
    batch: Option<Batch>,
    /// The rest of the table that the last size came from.
    table: Option<Peekable<Box<dyn Iterator<Item = Size>>>>,
    by_antidiagonals: bool,
    ends_row: bool,
}

enum Word {
    Sizes(Sizes),
    Table(Box<Table>),
    Boxes(Boxes),
    Given(Option<Sides>),
}

impl Word {
    fn read(text: &str) -> Result<Self> {
        text.parse().map(Self::Sizes).or_else(|error| {
            if wazir::family::Sizes::is_family(text) {
                return Err(Failure::input(
                    "a letter in the size asks for a formula, so it must be an argument of max, \
                     dominate or count",
                ));
            } else if let Some(boxes) = Boxes::read(text)? {
                return Ok(Self::Boxes(boxes));
            }
            Table::read(text)?.map(|table| Self::Table(table.into())).ok_or_else(|| error.into())
        })
    }

    fn next(&mut self) -> Option<Sides> {
        match self {
            Self::Sizes(sizes) => sizes.next().map(sides),
            Self::Boxes(boxes) => boxes.next(),
            Self::Given(sides) => sides.take(),
            Self::Table(_) => None,
        }
    }
}

struct Batch {
    source: Source,
    pairs: bool,
    line: String,
    /// Where the next word of `line` is looked for.
    position: usize,
    lines: u64,
    /// Whether each line so far held two plain numbers.
    all_pairs: bool,
}

impl SizeStream {
    pub fn new(args: &SizeArgs) -> Result<Self> {
        let ready = args.sizes.iter().map(|text| Word::read(text));
        let ready = ready.collect::<Result<VecDeque<_>>>()?;
        let source = ready.is_empty().then(|| Source::stdin("the sizes")).transpose()?;
        let batch = source.map(|source| Batch {
            source,
            pairs: args.pairs,
            line: String::new(),
            position: 0,
            lines: 0,
            all_pairs: true,
        });
        Ok(Self { ready, batch, ..Self::of_each([]) })
    }

    pub fn of(sides: Sides) -> Self {
        Self::of_each([sides])
    }

    pub fn of_each(all: impl IntoIterator<Item = Sides>) -> Self {
        let word = |sides: Sides| match <[BigUint; 2]>::try_from(sides) {
            Ok([rows, cols]) => Word::Sizes(Size { rows, cols }.into()),
            Err(sides) => Word::Given(Some(sides)),
        };
        let ready = all.into_iter().map(word).collect();
        Self { ready, batch: None, table: None, by_antidiagonals: false, ends_row: true }
    }

    pub fn next(&mut self) -> Result<Option<Sides>> {
        loop {
            if let Some(table) = &mut self.table
                && let Some(size) = table.next()
            {
                self.ends_row = table.peek().is_none_or(|next| next.rows != size.rows);
                return Ok(Some(sides(size)));
            }
            self.table = None;
            if let Some(sides) = self.ready.front_mut().and_then(Word::next) {
                return Ok(Some(sides));
            }
            match self.ready.pop_front() {
                Some(Word::Table(table)) => self.start(*table),
                Some(_) => {}
                None => match self.batch.as_mut().map(Batch::next).transpose()?.flatten() {
                    Some(word) => self.ready.push_back(word),
                    None => return Ok(self.batch.take().and(None)),
                },
            }
        }
    }

    fn start(&mut self, table: Table) {
        let sizes: Box<dyn Iterator<Item = Size>> = match self.by_antidiagonals {
            true => Box::new(table.by_antidiagonals()),
            false => Box::new(table.by_rows()),
        };
        self.table = Some(sizes.peekable());
    }

    /// Whether the last size came from a table.
    pub fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    /// False only where the next size stands beside the last one in a table.
    pub fn ends_row(&self) -> bool {
        self.ends_row
    }

    /// The one size that there must be, for the reason given.
    pub fn only(&mut self, reason: &str) -> Result<Sides> {
        match (self.next()?, self.next()?) {
            (Some(size), None) => Ok(size),
            _ => Err(Failure::input(format!("{reason}, so it takes one size or board"))),
        }
    }

    /// Puts tables in the order of a b-file, and returns its first index where the sizes imply one.
    pub fn order_for_bfile(&mut self) -> Option<BigUint> {
        self.by_antidiagonals = true;
        match self.ready.make_contiguous() {
            [Word::Sizes(sizes)] if self.batch.is_none() => sizes.index().cloned(),
            [Word::Boxes(boxes)] if self.batch.is_none() => boxes.index().cloned(),
            _ => None,
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

impl Batch {
    fn next(&mut self) -> Result<Option<Word>> {
        let Some(word) = self.word()? else { return Ok(None) };
        let sizes = if self.pairs {
            let rows = self.line[word].to_owned();
            let alone = |source: &Source| {
                source.blame(Failure::input("--pairs needs columns after these rows"))
            };
            let cols = self.word()?.ok_or_else(|| alone(&self.source))?;
            Word::read(&format!("{rows}x{}", &self.line[cols]))
        } else {
            Word::read(&self.line[word])
        };
        sizes.map(Some).map_err(|error| self.source.blame(error))
    }

    fn word(&mut self) -> Result<Option<std::ops::Range<usize>>> {
        loop {
            let rest = self.line[self.position..].trim_start_matches(is_separator);
            let start = self.line.len() - rest.len();
            self.position = start + rest.find(is_separator).unwrap_or(rest.len());
            if !rest.is_empty() {
                return Ok(Some(start..self.position));
            }
            let Some(line) = self.source.next_line()? else { return self.finish().map(|()| None) };
            line.clone_into(&mut self.line);
            (self.position, self.lines) = (0, self.lines + 1);
            self.refuse_misleading_line().map_err(|failure| self.source.blame(failure))?;
            let mut words = self.line.split(is_separator).filter(|word| !word.is_empty());
            self.all_pairs = self.all_pairs
                && words.clone().count() == 2
                && words.all(|word| word.bytes().all(|b| b.is_ascii_digit()));
        }
    }

    /// Refuses a line that would give other sizes than its writer meant.
    fn refuse_misleading_line(&self) -> Result {
        if !self.line.contains([',', ';']) {
            return Ok(());
        }
        let is_thousands = |after: &str| {
            after.starts_with('0') && after.bytes().take_while(u8::is_ascii_digit).count() == 3
        };
        if self.line.split(',').skip(1).any(is_thousands) {
            return Err(Failure::input("a comma splits sizes, so write 1,000 as 1000"));
        }
        let words = self.line.split(is_separator).filter(|word| !word.is_empty());
        if self.pairs && words.count() % 2 == 1 {
            return Err(Failure::input("--pairs needs rows and columns, and one is missing here"));
        }
        Ok(())
    }

    fn finish(&self) -> Result {
        if self.lines > 1 && self.all_pairs && !self.pairs {
            note(
                "each line held two numbers, and each number was taken for a square board; pass --pairs to read rows and columns",
            );
        }
        if self.lines == 0 { Err(self.source.empty()) } else { Ok(()) }
    }
}
