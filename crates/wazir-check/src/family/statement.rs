//! The problem that a certificate about every size states.

use crate::error::{Result, ensure};
use crate::reader::{Reader, number, pair};
use crate::statement::{Move, Question, Shape, moves, read_question, read_shape};

/// A problem on plain boards of every size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FamilyStatement {
    /// What is asked.
    pub question: Question,
    /// The number of rows. It is [`Side::M`] only if the columns are [`Side::N`].
    pub rows: Side,
    /// The number of columns. At least one side is [`Side::N`].
    pub cols: Side,
    /// Which edges are joined.
    pub shape: Shape,
    /// The moves of the piece.
    pub moves: Vec<Move>,
}

/// The length of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// The same on every board.
    Fixed(u32),
    /// The letter m.
    M,
    /// The letter n.
    N,
}

impl FamilyStatement {
    /// Reads the lines from `question` to `moves`.
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let question = read_question(reader)?;
        let mut words = reader.require("board")?;
        let (rows, cols) = (read_side(words.word()?)?, read_side(words.word()?)?);
        ensure!(
            matches!((rows, cols), (_, Side::N) | (Side::N, Side::Fixed(_))),
            "version 2 is about a family, whose sides are `n n`, `m n`, or `n` and a number"
        );
        let shape = read_shape(&mut words)?;
        ensure!(!shape.is_twisted(), "no edges of a family are joined upside down");
        words.finish()?;
        Ok(Self { question, rows, cols, shape, moves: moves(reader.require("moves")?, pair)? })
    }
}

fn read_side(word: &str) -> Result<Side> {
    match word {
        "m" => Ok(Side::M),
        "n" => Ok(Side::N),
        _ => number(word).map(Side::Fixed),
    }
}
