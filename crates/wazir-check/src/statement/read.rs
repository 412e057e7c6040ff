//! The lines of a statement.

use super::{FAMILY_VERSION, Move, Question, Shape, Statement, VERSION};
use crate::error::{Error, ErrorKind, Result, ensure, wrong};
use crate::reader::{Reader, Words, number, pair, shown};

const MOST_MOVES: usize = 4096;

/// What a certificate is about, as its version says.
pub(crate) enum Subject {
    Board,
    Family,
}

impl Statement {
    /// Reads the lines from `question` to the last of `targets`.
    pub(crate) fn read(reader: &mut Reader) -> Result<Self> {
        let (question, meter) = (read_question(reader)?, reader.meter);
        let mut words = reader.require("board")?;
        let sides = (words.number()?, words.number()?);
        let mut statement = Self::plain(question, sides, read_shape(words)?, Vec::new(), meter)?;
        while let Some(words) = reader.accept("fixed")? {
            statement.define(words)?;
        }
        statement.read_marks(reader)?;
        statement.moves = read_moves(reader)?;
        while let Some(words) = reader.accept("targets")? {
            ensure!(question.has_targets(), "only domination has targets");
            words.into_iter().try_for_each(|word| statement.add_target(word))?;
        }
        Ok(statement)
    }

    /// Reads the letter and the moves of a `fixed` line.
    fn define(&mut self, mut words: Words) -> Result<()> {
        let word = words.word()?;
        let is_letter = word.len() == 1 && word != "x" && word.as_bytes()[0].is_ascii_alphabetic();
        ensure!(is_letter, "{} is no letter for a fixed piece", shown(word));
        let letter = word.as_bytes()[0];
        ensure!(self.defined_moves(letter).is_none(), "{word} is defined twice");
        self.fixed.push((letter, moves(words)?));
        Ok(())
    }

    /// Reads a `row` line for each row, or none.
    pub(crate) fn read_marks(&mut self, reader: &mut Reader) -> Result<()> {
        let (cols, mut filled) = (self.cols as usize, 0);
        while let Some(mut words) = reader.accept("row")? {
            let row = words.word()?;
            ensure!(filled < self.marks.len(), "the board has no room for this row");
            ensure!(row.len() == cols, "this row has {} squares, not {cols}", row.len());
            let known = |mark| {
                mark == b'.'
                    || b"x#@KQRBNPpWFDAHCZG".contains(&mark)
                    || self.defined_moves(mark).is_some()
            };
            ensure!(row.bytes().all(known), "this row holds an unknown mark");
            self.marks[filled..][..cols].copy_from_slice(row.as_bytes());
            filled += cols;
            words.finish()?;
        }
        ensure!(filled == 0 || filled == self.marks.len(), "rows of the board are missing");
        Ok(())
    }

    fn add_target(&mut self, word: &str) -> Result<()> {
        let target = pair(word)?;
        ensure!(self.marks[self.index(target)? as usize] != b'#', "target {word} is a wall");
        ensure!(self.targets.len() < self.marks.len(), "there are more targets than squares");
        self.targets.push(target);
        Ok(())
    }
}

pub(crate) fn read_version(reader: &mut Reader) -> Result<Subject> {
    let alien = || {
        Error::new(
            ErrorKind::Unreadable,
            "this is no certificate: one starts with `wazir certificate`",
        )
    };
    let first =
        reader.next().map_err(|error| if error.kind == ErrorKind::Wrong { alien() } else { error });
    let mut words = first?.ok_or_else(alien)?;
    if !words.accept("wazir") {
        return Err(alien());
    }
    let version: u64 = words.labelled("certificate")?;
    let subject = match u32::try_from(version) {
        Ok(VERSION) => Subject::Board,
        Ok(FAMILY_VERSION) => Subject::Family,
        _ => {
            return Err(wrong!(
                "this certificate has version {version}, and this checker reads versions {VERSION} and {FAMILY_VERSION}; a later wazir may read it"
            ));
        }
    };
    words.finish()?;
    Ok(subject)
}

pub(crate) fn read_question(reader: &mut Reader) -> Result<Question> {
    let mut words = reader.require("question")?;
    let question = match words.word()? {
        "max" => Question::Max,
        "dominate" => Question::Dominate {
            independent: words.accept("independent"),
            total: words.accept("total"),
        },
        other => return Err(wrong!("{} is no question", shown(other))),
    };
    words.finish()?;
    Ok(question)
}

/// The last word of the `board` line.
pub(crate) fn read_shape(mut words: Words) -> Result<Shape> {
    let shape = match words.word()? {
        "plane" => Shape::Plane,
        "cylinder" => Shape::Cylinder,
        "torus" => Shape::Torus,
        other => return Err(wrong!("{} is no shape", shown(other))),
    };
    words.finish()?;
    Ok(shape)
}

pub(crate) fn read_moves(reader: &mut Reader) -> Result<Vec<Move>> {
    moves(reader.require("moves")?)
}

fn moves(words: Words) -> Result<Vec<Move>> {
    let moves: Vec<_> = words.take(MOST_MOVES + 1).map(read_move).collect::<Result<_>>()?;
    ensure!((1..=MOST_MOVES).contains(&moves.len()), "a piece has 1 to {MOST_MOVES} moves");
    Ok(moves)
}

/// `1,2` leaps, `1,2*` rides, and `1,2*3` rides three steps at most.
fn read_move(word: &str) -> Result<Move> {
    let (vector, steps) = match word.split_once('*') {
        None => (word, Some(1)),
        Some((vector, "")) => (vector, None),
        Some((vector, cap)) => (vector, Some(number(cap)?)),
    };
    let (down, right): (i32, i32) = pair(vector)?;
    let valid = (down, right) != (0, 0) && steps != Some(0) && down.min(right) > i32::MIN;
    ensure!(valid, "{} is no move", shown(word));
    Ok(Move { down, right, steps })
}
