//! Betza notation and vectors: `WN`, `NN`, `R4`, `fF`, `Q(2,3)(2,3)`.

use super::directions;
use crate::error::quoted;
use crate::problem::lattice;
use crate::{Error, Move, Piece, Result, limits};

pub(super) fn parse(text: &str) -> Result<Piece> {
    let compact: String = text.split_whitespace().collect();
    let mut rest = compact.as_str();
    let (mut moves, mut spatial) = (Vec::new(), Vec::new());
    while !rest.is_empty() {
        moves.extend(token(&mut rest, &mut spatial)?);
        if moves.len() > 4 * limits::MOVES {
            moves = Piece::new(moves)?.moves().to_vec();
        }
    }
    let is_spatial = |atom: &lattice::Atom| !atom.lengths.is_empty();
    let flat = match moves.is_empty() && spatial.iter().any(is_spatial) {
        true => Piece::of(moves),
        false => Piece::new(moves)?,
    };
    Ok(flat.with_spatial(spatial))
}

/// The vectors of a letter or bracket, and whether it rides without being doubled.
#[derive(PartialEq)]
struct Atom {
    vectors: Vec<(i32, i32)>,
    rides: bool,
    /// What it means in a box besides: no lengths for a king's steps, or those of a long vector.
    spatial: Option<Vec<i32>>,
}

/// Reads prefixes, an atom, its doubling and its cap. Adds what counts only in a box to `spatial`.
fn token(rest: &mut &str, spatial: &mut Vec<lattice::Atom>) -> Result<Vec<Move>> {
    let prefix = take_while(rest, |c| c.is_ascii_lowercase());
    let attacks = captures(prefix) && !prefix.contains('i');
    for letter in prefix.chars() {
        let cause = match letter {
            'f' | 'b' | 'l' | 'r' | 'v' | 's' | 'h' | 'm' | 'c' | 'e' | 'i' => continue,
            // There `m` speaks of one leg, and the last one may still capture.
            'a' | 'y' => "makes a move of several legs, which other pieces can block",
            _ if !attacks => continue,
            'p' | 'g' | 'j' => "makes a hopper, whose attacks depend on where other pieces stand",
            'n' => "makes a lame leaper, whose attacks depend on where other pieces stand",
            _ => "is unknown; atoms are capital letters",
        };
        return Err(Error::input(format!("the prefix '{letter}' {cause}")));
    }
    if let Some(after) = rest.strip_prefix('O').filter(|_| !attacks) {
        // Castling, as in `KisO2`.
        *rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        return Ok(Vec::new());
    }
    let start = *rest;
    let mut this = atom(rest)?;
    let mut ahead = *rest;
    let has_vector = start.starts_with('(') || rest.starts_with('(');
    if (has_vector || rest.starts_with(&start[..1]))
        && atom(&mut ahead).is_ok_and(|next| next == this)
    {
        (this.rides, *rest) = (true, ahead);
    }
    let steps = match take_while(rest, |c| c.is_ascii_digit()) {
        "" if this.rides => None,
        "" => Some(1),
        cap => Some(length(cap)?.unsigned_abs()).filter(|&cap| cap != 0),
    };
    if !attacks {
        return Ok(Vec::new());
    }
    let is_directed = prefix.contains(['f', 'b', 'l', 'r', 'v', 's', 'h']);
    if this.vectors.is_empty() && is_directed {
        return Err(Error::input("a box has no forward, so its vectors take no direction"));
    }
    let whole = this.spatial.filter(|_| !is_directed);
    spatial.extend(whole.map(|lengths| lattice::Atom { lengths, steps }));
    if this.vectors.is_empty() {
        Ok(Vec::new())
    } else {
        directions::pick(prefix, &this.vectors, steps)
    }
}

fn captures(prefix: &str) -> bool {
    prefix.contains('c') || !prefix.contains('m')
}

/// Whether a first move (`i`) would capture. Fairy-Stockfish lets none do so.
pub(super) fn has_initial_capture(text: &str) -> bool {
    let mut prefixes = text.split_inclusive(|c: char| !c.is_ascii_lowercase());
    prefixes.any(|prefix| prefix.contains('i') && captures(prefix) && !prefix.ends_with('O'))
}

fn atom(rest: &mut &str) -> Result<Atom> {
    let mut chars = rest.chars();
    let letter = chars.next().ok_or_else(|| Error::input("a prefix needs an atom after it"))?;
    *rest = chars.as_str();
    let vectors = match letter {
        'W' | 'R' => vec![(0, 1)],
        'F' | 'B' => vec![(1, 1)],
        'K' | 'Q' => vec![(0, 1), (1, 1)],
        'D' => vec![(0, 2)],
        'N' => vec![(1, 2)],
        'A' => vec![(2, 2)],
        'H' => vec![(0, 3)],
        'C' | 'L' => vec![(1, 3)],
        'Z' | 'J' => vec![(2, 3)],
        'G' => vec![(3, 3)],
        '(' => match vector(rest)? {
            lengths if lengths.len() > 2 => {
                return Ok(Atom { vectors: Vec::new(), rides: false, spatial: Some(lengths) });
            }
            lengths => vec![lattice::Atom { lengths, steps: None }.flat().unwrap_or_default()],
        },
        'S' => {
            return Err(Error::input("'S' is no Betza atom; the knight is N, the nightrider NN"));
        }
        'P' => return Err(Error::input("'P' is no Betza atom; say pawn, or fF")),
        _ => {
            let letter = quoted(&letter.to_string());
            let atoms = "W F D N A H C Z G K R B Q";
            return Err(Error::input(format!("{letter} is none of the Betza atoms {atoms}")));
        }
    };
    let spatial = matches!(letter, 'K' | 'Q').then(Vec::new);
    Ok(Atom { vectors, rides: matches!(letter, 'R' | 'B' | 'Q'), spatial })
}

/// Reads `a,b)` or a longer vector, as its lengths other than 0. Signs and order don't matter,
/// since a vector stands for all its images.
fn vector(rest: &mut &str) -> Result<Vec<i32>> {
    let malformed =
        || Error::input("a vector is two whole numbers in brackets, as in (1,4), or more in a box");
    let (inside, after) = rest.split_once(')').ok_or_else(malformed)?;
    if !inside.contains(',') {
        return Err(malformed());
    }
    let part = |text: &str| {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let valid = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
        if valid { length(digits) } else { Err(malformed()) }
    };
    let components: Vec<_> = inside.split(',').map(part).collect::<Result<_>>()?;
    *rest = after;
    Ok(lattice::Atom::new(components, None).lengths)
}

fn length(digits: &str) -> Result<i32> {
    let length = digits.parse().ok().filter(|&length| length <= limits::LEAP as i32);
    length.ok_or_else(|| Error::limit(format!("a leap or a cap may be {} at most", limits::LEAP)))
}

fn take_while<'a>(rest: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !test(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}
