//! A count in parts, which run on any machines and in any order.

use std::fmt;
use std::str::FromStr;

use super::answer::Estimate;
use super::assignment::Assignment;
use super::record::{Document, PartNumber, Reader, Record, Subtotals, Writer};
use crate::query::Query;
use crate::{Budget, Error, Result, Size};

/// One finished part of a count. It displays as a short text, and parses from it.
///
/// ```
/// use wazir::count::{Part, Pieces, Query, merge};
/// use wazir::{Board, Budget, Problem};
///
/// let problem = Problem::new(Board::new(8, 8), "queen".parse()?);
/// let query = Query::new(problem).with_pieces(Pieces::ShorterSide);
/// let mut parts: Vec<Part> = Vec::new();
/// for index in 1..=3 {
///     let text = query.count_part(index, 3, &Budget::default())?.to_string();
///     parts.push(text.parse()?);
/// }
/// assert_eq!(merge(&parts)?.to_string(), "92");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Part {
    /// Its counts are finished, and it has a number.
    pub(super) record: Record,
    /// Where it was read.
    origin: Option<String>,
}

impl Query {
    /// Counts part `index`, from 1, of `parts`. [`merge`](super::merge()) makes the count of all of them.
    ///
    /// What a part holds depends on the question and on `parts`, and never on the machine or the
    /// budget. It may be nothing.
    pub fn count_part(&self, index: u64, parts: u64, budget: &Budget) -> Result<Part> {
        let (part, (query, identity)) = (Some(PartNumber::new(index, parts)?), self.canonical()?);
        let first = Assignment::first(&query, part).run(budget)?;
        Ok(Part::new(Record { first, ..Record::new(identity, part) }))
    }

    /// `part`, with its share of a second count as [`Self::verify`] would make. The two can only be
    /// compared once all parts are there: [`merge`](super::merge()) does so.
    pub fn verify_part(&self, part: &Part, budget: &Budget) -> Result<Part> {
        let (query, identity) = self.canonical()?;
        if identity.fingerprint != part.record.identity.fingerprint {
            return Err(Error::input(format!(
                "{} is not of {}",
                part.record.title(),
                identity.words
            )));
        }
        let second = Assignment::second_part(&query, part.number(), budget)?.run(budget)?;
        Ok(Part::new(Record { second: Some(second), ..part.record.clone() }))
    }

    /// What [`Self::count_part`] would do and take, found without running it.
    pub fn estimate_part(&self, index: u64, parts: u64, budget: &Budget) -> Result<Estimate> {
        Assignment::first(&self.canonical()?.0, Some(PartNumber::new(index, parts)?))
            .estimate(budget)
    }
}

impl Part {
    pub(super) fn new(record: Record) -> Self {
        Self { record, origin: None }
    }

    /// The parts that follow one another in `text`, of which there may be none. Messages about
    /// them name `origin`, such as a file's name.
    ///
    /// Lines between parts that start with `note:` are passed over, since a batch system may put a
    /// job's standard error in the same file.
    pub fn read_all(text: &str, origin: &str) -> Result<Vec<Self>> {
        let (mut lines, mut parts) = (Reader::lines(text).peekable(), Vec::new());
        while let Some(&(line, number)) = lines.peek() {
            if line.starts_with("note: ") {
                lines.next();
                continue;
            }
            let origin = match number {
                1 => origin.to_string(),
                _ => format!("{origin}, line {number}"),
            };
            let part = Self::read(&mut lines).map_err(|error| error.at(&origin))?;
            parts.push(Self { origin: Some(origin), ..part });
        }
        Ok(parts)
    }

    fn read<'a>(lines: &mut impl Iterator<Item = (&'a str, usize)>) -> Result<Self> {
        let mut reader = Reader::new(Document::Part, lines)?;
        let record = Record::read(&mut reader)?;
        reader.finish()?;
        let is_finished = record.second.iter().chain([&record.first]).all(Subtotals::is_finished);
        if record.part.is_none() || !is_finished {
            return Err(Document::Part.damaged("it is not complete"));
        }
        Ok(Self::new(record))
    }

    /// Its number, from 1.
    pub fn index(&self) -> u64 {
        self.number().index
    }

    /// The number of parts of its count.
    pub fn parts(&self) -> u64 {
        self.number().parts
    }

    /// The size of its board.
    pub fn size(&self) -> &Size {
        &self.record.identity.size
    }

    /// Whether its count is one of [`Pieces::Each`](super::Pieces::Each).
    pub fn counts_each_size(&self) -> bool {
        self.record.first.reading.is_each()
    }

    pub(super) fn number(&self) -> PartNumber {
        self.record.part.unwrap_or(PartNumber::ALL)
    }

    /// `what` it is, and where it came from.
    pub(super) fn located(&self, what: impl fmt::Display) -> String {
        self.origin.as_ref().map_or_else(|| what.to_string(), |origin| format!("{what} ({origin})"))
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

impl Eq for Part {}

/// Several lines, without a line feed after the last.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Writer::new(Document::Part);
        self.record.write(&mut out);
        f.write_str(&out.finish())
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = Reader::lines(text);
        let part = Self::read(&mut lines)?;
        lines.next().map_or(Ok(part), |(_, number)| {
            Err(Error::input(format!("line {number}: more text follows the part")))
        })
    }
}
