//! Pieces by name, as Fairy-Stockfish, Popeye, the OEIS and contest tasks call them.

use std::sync::LazyLock;

use super::betza;
use crate::Piece;

/// A piece of the catalogue.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Named {
    /// Its usual name.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// Its Betza notation.
    pub notation: &'static str,
    /// Its moves.
    pub piece: Piece,
}

const ENTRIES: &[(&str, &[&str], &str)] = &[
    ("wazir", &["vizier", "clobber"], "W"),
    ("ferz", &["fers", "firzan"], "F"),
    ("dabbaba", &["dabbabah"], "D"),
    ("alfil", &[], "A"),
    ("knight", &["biskni", "rookni"], "N"),
    ("threeleaper", &[], "H"),
    ("camel", &[], "C"),
    ("zebra", &[], "Z"),
    ("tripper", &[], "G"),
    ("giraffe", &[], "(1,4)"),
    ("stag", &[], "(2,4)"),
    ("antelope", &[], "(3,4)"),
    ("flamingo", &[], "(1,6)"),
    ("king", &["commoner", "mann"], "K"),
    ("centaur", &[], "KN"),
    ("war machine", &[], "WD"),
    ("alibaba", &[], "AD"),
    ("fers-alfil", &[], "FA"),
    ("champion", &[], "WAD"),
    ("wizard", &[], "FC"),
    ("squirrel", &[], "DNA"),
    ("frog", &[], "FH"),
    ("gnu", &["wildebeest"], "NC"),
    ("okapi", &[], "NZ"),
    ("bison", &[], "CZ"),
    ("zebu", &[], "C(1,4)"),
    ("root-25 leaper", &[], "(0,5)(3,4)"),
    ("root-50 leaper", &[], "(5,5)(1,7)"),
    ("rook", &["kniroo"], "R"),
    ("bishop", &["knibis"], "B"),
    ("queen", &[], "Q"),
    ("nightrider", &["knightrider"], "NN"),
    ("camelrider", &[], "CC"),
    ("zebrarider", &[], "ZZ"),
    ("dabbabarider", &[], "DD"),
    ("alfilrider", &[], "AA"),
    ("princess", &["archbishop", "cardinal"], "BN"),
    ("empress", &["chancellor", "marshal"], "RN"),
    ("amazon", &["superqueen"], "QN"),
    ("ai-wok", &[], "RNF"),
    ("waran", &[], "RNN"),
    ("semiqueen", &[], "RfrBblB"),
    ("dragon king", &["bers"], "RF"),
    ("dragon horse", &[], "BW"),
    ("gold general", &["gold"], "WfF"),
    ("silver general", &["silver"], "FfW"),
    ("lance", &[], "fR"),
    ("shogi knight", &[], "fN"),
    ("shogi pawn", &[], "fW"),
    ("soldier", &[], "fsW"),
    ("pawn", &["breakthrough"], "fmWfcF"),
];

const HOPS: &str =
    "it must hop over another piece, so its attacks depend on where the others stand";
const LAME: &str =
    "another piece can block its leap, so its attacks depend on where the others stand";

/// Names that people will try, and why they get no piece.
pub(super) const REFUSED: &[(&str, &str)] = &[
    ("grasshopper", HOPS),
    ("cannon", HOPS),
    ("pao", HOPS),
    ("janggi cannon", HOPS),
    ("banner", HOPS),
    ("mao", LAME),
    ("janggi elephant", LAME),
    ("xiangqi elephant", LAME),
    ("horse", "in xiangqi another piece can block its leap; for the one that jumps, say knight"),
    ("immobile", "it attacks no square"),
    (
        "elephant",
        "the name has several meanings; which is it? Say alfil for the (2,2) leaper, fers-alfil for the \
         modern elephant, or silver general for the Burmese one",
    ),
];

/// Other pieces, whose names are too near to ours to be taken for typos of them.
pub(super) const NO_TYPOS: &[&str] = &["lancer", "zeburider", "bishopper", "moa", "nao", "vao"];

/// Every piece that has a name.
pub fn catalogue() -> &'static [Named] {
    static CATALOGUE: LazyLock<Vec<Named>> = LazyLock::new(|| {
        let named = |&(name, aliases, notation)| {
            let piece = betza::parse(notation).expect("the catalogue's notation is valid");
            Named { name, aliases, notation, piece }
        };
        ENTRIES.iter().map(named).collect()
    });
    &CATALOGUE
}
