//! All that the rules need to know of a board's form. A kind of board is one file here.

mod cuboid;
mod graph;
mod hexagons;
mod rectangle;

use cuboid::Cuboid;
use graph::Edges;
use hexagons::Hexagons;
use rectangle::Rectangle;

use crate::error::{Result, ensure};
use crate::reader::pair;
use crate::statement::{Cells, Move, Statement};

/// The two numbers of a [`Move`].
type Vector = (i32, i32);

/// Squares are their places in [`Statement::marks`].
pub(crate) trait Geometry {
    /// The square that a certificate writes as `word`.
    fn square(&self, word: &str) -> Result<u32>;

    /// The word for a square.
    fn name(&self, square: u32) -> String;

    /// Where one step of a move leads, or `None` if that is off the board. The move becomes the one
    /// that goes on from there.
    fn step(&self, from: u32, along: &mut Move) -> Option<u32>;

    /// The directions of a leaper that goes `a` squares one way and `b` another.
    fn leaps(&self, a: i32, b: i32) -> Result<Vec<Vector>>;

    /// The directions of a king.
    fn touching(&self) -> Result<Vec<Vector>> {
        Ok([self.leaps(0, 1)?, self.leaps(1, 1)?].concat())
    }

    /// Directions that a piece must have beside `vector`, since the board can't tell them from it.
    fn alike(&self, vector: Vector) -> Vec<Vector>;

    /// The direction that a certificate writes as `word`.
    fn vector(&self, word: &str) -> Result<Vector> {
        pair(word)
    }

    /// The numbers of that word.
    fn components(&self, (down, right): Vector) -> Vec<i32> {
        vec![down, right]
    }

    /// The squares that any piece attacks from `square`, with no move.
    fn neighbours(&self, _square: u32) -> &[u32] {
        &[]
    }
}

pub(crate) fn of(statement: &Statement) -> Box<dyn Geometry> {
    match &statement.cells {
        Cells::Squares => Box::new(Rectangle::new(statement)),
        Cells::Hexagons => Box::new(Hexagons(Rectangle::new(statement))),
        Cells::Box(sides) => Box::new(Cuboid::new(sides, statement.shape)),
        Cells::Graph(graph) => Box::new(Edges::new(graph, statement.cols)),
    }
}

impl dyn Geometry {
    /// The moves of the fixed piece with this letter.
    pub fn fixed_moves(&self, mark: u8) -> Result<Vec<Move>> {
        let vectors = match mark {
            b'K' | b'Q' => self.touching(),
            b'W' | b'R' => self.leaps(0, 1),
            b'F' | b'B' | b'P' | b'p' => self.leaps(1, 1),
            b'D' => self.leaps(0, 2),
            b'N' => self.leaps(1, 2),
            b'A' => self.leaps(2, 2),
            b'H' => self.leaps(0, 3),
            b'C' => self.leaps(1, 3),
            b'Z' => self.leaps(2, 3),
            _ => self.leaps(3, 3),
        };
        let steps = (!b"QRB".contains(&mark)).then_some(1);
        let is_ahead = |&(down, _): &Vector| !matches!((mark, down), (b'P', 1) | (b'p', -1));
        let moves = vectors?.into_iter().filter(is_ahead);
        self.admitted(moves.map(|(down, right)| Move { down, right, steps }).collect())
    }

    /// Fails unless the moves mean the same however the board is held.
    pub fn admitted(&self, moves: Vec<Move>) -> Result<Vec<Move>> {
        let mut sorted = moves.clone();
        sorted.sort_unstable();
        for m in &moves {
            let is_there =
                |(down, right)| sorted.binary_search(&Move { down, right, ..*m }).is_ok();
            let is_whole = self.alike((m.down, m.right)).into_iter().all(is_there);
            ensure!(is_whole, "this board has no forward, so a move needs all its images");
        }
        Ok(moves)
    }
}

impl Statement {
    /// The numbers that the certificate writes for each of these `moves`: in a box, one for each side.
    pub fn vectors(&self, moves: &[Move]) -> Vec<Vec<i32>> {
        let geometry = of(self);
        moves.iter().map(|m| geometry.components((m.down, m.right))).collect()
    }
}
