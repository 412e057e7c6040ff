//! Betza's direction prefixes, which pick some of an atom's moves. Forward is up the board.
//!
//! Every vector is taken for a knight's, with a long leg and a short one, and so has eight images.
//! Those of a straight or diagonal vector fall together in pairs. That is how Fairy-Stockfish
//! reads a prefix, and it is why `frK` holds the step to the right and not the one forward.

use crate::{Error, Move, Result};

/// One of the eight images of a vector.
#[derive(Clone, Copy)]
struct Image {
    /// Whether its long leg is the vertical one.
    is_tall: bool,
    goes_forward: bool,
    goes_right: bool,
}

impl Image {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            is_tall: bits & 1 > 0,
            goes_forward: bits & 2 > 0,
            goes_right: bits & 4 > 0,
        })
    }

    fn of(self, (short, long): (i32, i32), steps: Option<u32>) -> Move {
        let (rows, cols) = if self.is_tall { (long, short) } else { (short, long) };
        let down = if self.goes_forward { -rows } else { rows };
        Move { down, right: if self.goes_right { cols } else { -cols }, steps }
    }

    fn goes(self, letter: u8) -> bool {
        match letter {
            b'f' | b'b' => self.goes_forward == (letter == b'f'),
            b'r' | b'l' => self.goes_right == (letter == b'r'),
            _ => true,
        }
    }

    fn mainly_goes(self, letter: u8) -> bool {
        self.goes(letter) && self.is_tall == is_vertical(letter)
    }

    /// Of two perpendicular letters, the second gives the long leg and the first the short one.
    fn fits(self, pair: [u8; 2]) -> bool {
        match pair {
            // The right-handed set holds the move that goes far forward and a little to the right.
            [b'h', hand] => {
                (self.is_tall == (self.goes_forward == self.goes_right)) == (hand == b'r')
            }
            [half, b'h'] => self.goes(half),
            [first, second] => self.goes(first) && self.mainly_goes(second),
        }
    }
}

fn is_vertical(letter: u8) -> bool {
    matches!(letter, b'f' | b'b' | b'v')
}

/// The directions in `prefix` as pairs of letters, where a letter alone is doubled.
fn pairs(prefix: &str) -> Result<Vec<[u8; 2]>> {
    let mut pairs = Vec::new();
    for run in prefix.split(|c| !"fblrvsh".contains(c)) {
        let mut letters = run.bytes().peekable();
        while let Some(first) = letters.next() {
            let joins = |&next: &u8| {
                next == first
                    || [first, next].contains(&b'h')
                    || is_vertical(first) != is_vertical(next)
            };
            pairs.push([first, letters.next_if(joins).unwrap_or(first)]);
        }
    }
    if pairs.iter().any(|pair| pair[0] == b'h' && !b"lr".contains(&pair[1])) {
        return Err(Error::input("h must follow f, b, l or r, or come before l or r"));
    }
    Ok(pairs)
}

/// The moves along an atom's `vectors` that `prefix` picks; all of them if it has no direction.
pub(super) fn pick(prefix: &str, vectors: &[(i32, i32)], steps: Option<u32>) -> Result<Vec<Move>> {
    let mut pairs = pairs(prefix)?;
    if let [(0, _)] = vectors {
        // On a straight atom each letter is a move of its own, and letters add up.
        pairs = pairs.concat().into_iter().filter(|&l| l != b'h').map(|l| [l, l]).collect();
    }
    let is_picked = |image: &Image| pairs.is_empty() || pairs.iter().any(|&pair| image.fits(pair));
    let moves = |image: Image| vectors.iter().map(move |&vector| image.of(vector, steps));
    Ok(Image::all().filter(is_picked).flat_map(moves).collect())
}
