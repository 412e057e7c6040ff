//! A character for each kind of piece in an army.

use crate::{Fixed, Piece};

/// For the kinds that board files have no letter for, of which there may be 24.
const SPARE_LETTERS: &str = "EIMOSTUVYeimostuvy!$%&+=";

/// The character that stands for each of the `kinds`: its letter in board files, or else a spare one.
/// Kinds that are all one piece are the colours of peaceable armies, and get the digits from 1.
///
/// ```
/// let (queen, amazon) = ("queen".parse()?, "amazon".parse()?);
/// assert_eq!(wazir::render::letters(&[&queen, &amazon]), ['Q', 'E']);
/// assert_eq!(wazir::render::letters(&[&queen, &queen]), ['1', '2']);
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn letters(kinds: &[&Piece]) -> Vec<char> {
    if kinds.len() > 1 && kinds.iter().all(|kind| *kind == kinds[0]) {
        return ('1'..).take(kinds.len()).collect();
    }
    let mut spare = SPARE_LETTERS.chars();
    let letter = |piece: &&Piece| {
        let known = Fixed::ALL.into_iter().find(|kind| kind.piece() == piece.written());
        known.map(|kind| crate::Cell::Fixed(kind).mark()).or_else(|| spare.next()).unwrap_or('@')
    };
    kinds.iter().map(letter).collect()
}
