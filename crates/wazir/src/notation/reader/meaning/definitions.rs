//! The fixed pieces that the user defines, and the kind of cell that each one gets.
//!
//! One piece is one kind of cell under whatever marks, so that symmetries of the board are seen.

use crate::{Board, Error, Fixed, Move, Piece, Result};

/// The piece that `mark` stands for where its definition names `piece`, and the other way round.
/// As in FEN, a small letter faces down the board.
fn facing(mark: char, piece: &Piece) -> Piece {
    match mark.is_ascii_lowercase() {
        true => Piece::of(piece.moves().iter().copied().map(Move::reversed).collect()),
        false => piece.clone(),
    }
}

/// A mark's kind of fixed piece, and its moves.
pub type Definition = (char, Fixed, Piece);

/// Settles the user's definitions. A letter's other case follows it, unless that `is_given` too.
pub fn settle(
    given: &[(char, &Piece)],
    is_given: impl Fn(char) -> bool,
) -> Result<Vec<Definition>> {
    let mut pieces = Vec::new();
    for &(mark, piece) in given {
        let cases = [mark.to_ascii_uppercase(), mark.to_ascii_lowercase()];
        let other = cases.into_iter().find(|&other| !is_given(other) && !"xX".contains(other));
        pieces.extend([mark].into_iter().chain(other).map(|mark| (mark, facing(mark, piece))));
    }
    // `L` and `J` are written as `C` and `Z`, which may now mean something else.
    for (letters, usual) in [("Ll", Fixed::Camel), ("Jj", Fixed::Zebra)] {
        if is_taken(usual, &pieces) {
            let is_open = |&l: &char| !is_given(l) && pieces.iter().all(|&(mark, _)| mark != l);
            let open = Vec::from_iter(letters.chars().filter(is_open));
            pieces.extend(open.into_iter().map(|letter| (letter, usual.piece())));
        }
    }

    let is_spare = |kind: &Fixed| {
        let letter = kind.letter();
        Fixed::from_letter(letter.to_ascii_uppercase()).is_none()
            && letter != 'X'
            && !is_given(letter)
            && pieces.iter().all(|&(mark, _)| mark != letter)
    };
    let mut spares = Fixed::DEFINABLE.into_iter().filter(is_spare);
    let mut settled: Vec<Definition> = Vec::new();
    for (mark, piece) in &pieces {
        let usual = Fixed::ALL.into_iter().find(|&k| k.piece() == *piece && !is_taken(k, &pieces));
        let earlier = settled.iter().find(|earlier| earlier.2 == *piece).map(|earlier| earlier.1);
        let kind = usual.or(earlier).or(Fixed::definable(*mark)).or_else(|| spares.next());
        let kind = kind.ok_or_else(|| Error::limit("too many fixed pieces have no letter"))?;
        settled.push((*mark, kind, piece.clone()));
    }
    Ok(settled)
}

/// Whether the letter of a usual kind now stands for another piece.
fn is_taken(kind: Fixed, pieces: &[(char, Piece)]) -> bool {
    pieces.iter().any(|(mark, piece)| *mark == kind.letter() && *piece != kind.piece())
}

impl Board {
    /// What [`Marks::with_fixed`](crate::notation::Marks::with_fixed) must be told to read this
    /// board's own file back. It is nothing, unless the board defines fixed pieces.
    ///
    /// ```
    /// use wazir::notation::{Marks, Reader};
    ///
    /// let reader = Reader::default().with_marks(Marks::default().with_fixed("A=archbishop")?);
    /// assert_eq!(reader.board(b"A.\n..")?.board.definitions(), ["A=BN"]);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn definitions(&self) -> Vec<String> {
        let definition = |kind: Fixed| {
            format!("{}={}", kind.letter(), facing(kind.letter(), &self.fixed_piece(kind)))
        };
        if self.defined().is_empty() {
            vec![]
        } else {
            self.fixed_kinds().map(definition).collect()
        }
    }
}
