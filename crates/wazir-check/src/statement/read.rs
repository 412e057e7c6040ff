//! The lines that the statements of all certificates share.

use super::{EXTENDED_VERSION, FAMILY_VERSION, Move, Question, Shape, Statement, VERSION};
use crate::error::{Error, ErrorKind, Result, ensure, wrong};
use crate::reader::{Reader, Words, number, shown};

pub(crate) const MOST_MOVES: usize = 4096;

/// What a certificate is about, as its version says.
pub(crate) enum Subject {
    /// With that version.
    Board(u32),
    Family,
}

impl Statement {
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
        Ok(version @ (VERSION | EXTENDED_VERSION)) => Subject::Board(version),
        Ok(FAMILY_VERSION) => Subject::Family,
        _ => {
            return Err(wrong!(
                "this certificate has version {version}, and this checker reads versions {VERSION} to {EXTENDED_VERSION}; a later wazir may read it"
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

/// The word of the `board` line that follows its sides.
pub(crate) fn read_shape(words: &mut Words) -> Result<Shape> {
    Ok(match words.word()? {
        "plane" => Shape::Plane,
        "cylinder" => Shape::Cylinder,
        "torus" => Shape::Torus,
        "moebius" => Shape::Moebius,
        "klein" => Shape::Klein,
        other => return Err(wrong!("{} is no shape", shown(other))),
    })
}

/// The rest of a line as moves. `vector` reads a direction.
pub(crate) fn moves(
    words: Words,
    vector: impl Fn(&str) -> Result<(i32, i32)>,
) -> Result<Vec<Move>> {
    // `1,2` leaps, `1,2*` rides, and `1,2*3` rides three steps at most.
    let read = |word: &str| {
        let (direction, steps) = match word.split_once('*') {
            None => (word, Some(1)),
            Some((direction, "")) => (direction, None),
            Some((direction, cap)) => (direction, Some(number(cap)?)),
        };
        let (down, right) = vector(direction)?;
        let valid = (down, right) != (0, 0) && steps != Some(0) && down.min(right) > i32::MIN;
        ensure!(valid, "{} is no move", shown(word));
        Ok(Move { down, right, steps })
    };
    let moves: Vec<_> = words.take(MOST_MOVES + 1).map(read).collect::<Result<_>>()?;
    ensure!((1..=MOST_MOVES).contains(&moves.len()), "a piece has 1 to {MOST_MOVES} moves");
    Ok(moves)
}
