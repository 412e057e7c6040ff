//! The maxima of wazirs, ferzes, kings and knights. On a plane board, only a partition that is drawn
//! has words here: blocks explain the rest.

use num_integer::Integer;

use super::view::{Prose, View};
use crate::Fixed;
use crate::explain::words::counted;
use crate::optimum::Surface::{Cylinder, Plane, Torus};
use crate::optimum::{Classic, Tiles};

const CHECKERBOARD: &str = "colour the board as a checkerboard, and fill the top left corner's \
    colour, since every attack lands on the other colour";

pub(super) fn wazirs(view: &View, partition: Option<Tiles>) -> Prose {
    let View { m, n, row, ref many, .. } = *view;
    let wazirs = View { many: "wazirs".into(), ..*view };
    let rule = match view.theorem.shape {
        Plane => wazirs.rule("⌈mn/2⌉ (on a square, OEIS A000982)"),
        Cylinder => wazirs.rule("m⌊n/2⌋ once n is 3 or more"),
        Torus => wazirs.rule("the lesser of m⌊n/2⌋ and n⌊m/2⌋ once both sides are 3 or more"),
    };
    if partition == Some(Tiles::Rings) {
        let (half, rows) = (n / 2u8, counted(m, row, &format!("{row}s")));
        let bound = format!(
            "Each {row} is a ring of {n} squares. Going round it, an empty square must follow each \
             piece, so it holds {half} at most, and the board has {rows}."
        );
        let placement = format!(
            "put {half} in each {row}, two squares apart, and shift them by one square from each \
             {row} to the next"
        );
        return Prose { bound, placement, rule };
    }
    let bound = format!(
        "Cover the board with dominoes: that takes {}{}. Two {many} on one domino would attack \
         each other, so each of these parts holds one at most.",
        counted(m * n / 2u8, "domino", "dominoes"),
        if m.is_odd() && n.is_odd() { " and leaves 1 single square" } else { "" },
    );
    Prose { bound, placement: CHECKERBOARD.into(), rule }
}

pub(super) fn ferzes(view: &View, partition: Option<Tiles>) -> Prose {
    let View { optimum, m, n, row, .. } = *view;
    let rule = view.rule(match view.theorem.shape {
        Plane => "the greater of m⌈n/2⌉ and n⌈m/2⌉",
        Cylinder => "n⌈m/2⌉ once n is 3 or more",
        Torus => "the greater of m⌊n/2⌋ and n⌊m/2⌋ once both sides are 3 or more",
    });
    let zigzags = partition == Some(Tiles::Zigzags);
    let bound = match zigzags {
        true => format!(
            "A zigzag of diagonal steps, one {row} at a time, comes back to its start after {m} \
             squares, and {n} such rings side by side fill the torus. Going round one, an empty \
             square must follow each piece, so it holds {} at most.",
            m / 2u8
        ),
        false => format!(
            "Pair each square of {row}s 2, 4, 6 and so on with its neighbour up and to the left, \
             across the join where needed. No square gets two \
             partners, and two pieces on one pair would attack each other. Each pair and each \
             square left single takes up one of the {optimum} squares of {row}s 1, 3, 5 and so on, \
             and holds one piece at most."
        ),
    };
    let placement = format!(
        "fill every second {row} from the first{}, since every attack lands in a neighbouring {row}",
        if zigzags { ", but not the last" } else { "" }
    );
    Prose { bound, placement, rule }
}

pub(super) fn kings(view: &View, partition: Option<Tiles>) -> Prose {
    let View { optimum, m, n, row, col, ref many, .. } = *view;
    let rule = view.rule(match view.theorem.shape {
        Plane => "⌈m/2⌉⌈n/2⌉",
        Cylinder => "⌈m/2⌉⌊n/2⌋ once n is 3 or more",
        Torus => {
            "half the lesser of m⌊n/2⌋ and n⌊m/2⌋, rounded down, once both sides are 3 or more \
             (OEIS A279409)"
        }
    });
    let band = format!(
        "Call two neighbouring {row}s a band. It is a ring {n} {col}s long. Of two neighbouring \
         {col}s of a band only one can hold a piece, and then just one, so a band holds {} at most.",
        n / 2u8
    );
    let fill = "fill every second square of every second row";
    let (bound, placement) = match partition {
        Some(Tiles::OverlappingBands) => (
            format!(
                "{band} The {m} bands, which overlap, hold {} at most in all, and that counts each \
                 piece twice.",
                m * (n / 2u8)
            ),
            "space them evenly along a line that winds round the torus".into(),
        ),
        Some(Tiles::Bands) => {
            let last = format!(", if the last {row} alone counts as one");
            let bands = counted((m + 1u8) / 2u8, "band", "bands");
            let last = if m.is_odd() { &last } else { "" };
            (
                format!("{band} The board splits into {bands}{last}."),
                format!("{fill}, but not in the last {col}"),
            )
        }
        _ => (
            format!(
                "Cut the board into blocks of 2x2, smaller at an edge where needed: that makes {}. \
                 Two {many} in one block would attack each other, so each holds one at most.",
                counted(optimum, "block", "blocks"),
            ),
            fill.into(),
        ),
    };
    Prose { bound, placement, rule }
}

pub(super) fn knights(view: &View) -> Prose {
    let rule = view.rule(match view.theorem.shape {
        Plane => "⌈mn/2⌉ once both sides are 3 or more (on a square, OEIS A030978)",
        Cylinder | Torus => "mn/2 when each joined side is even and both sides are 3 or more",
    });
    let bound = format!(
        "Joins only add conflicts, and the plain board of this size splits into {} pairs of squares \
         a knight's move apart; ask about that board to see how.",
        view.optimum
    );
    Prose { bound, placement: CHECKERBOARD.into(), rule }
}

/// What a joined side of 1 or 2 does, where the theorem leaves that join out.
pub(super) fn about_short_joins(view: &View) -> Option<&'static str> {
    let (theorem, problem) = (view.theorem, view.optimum.problem());
    if theorem.piece == Classic::Wazir && problem.piece().two_way() == Fixed::Ferz.piece() {
        return Some(
            "Across a joined side of length 1 a diagonal step comes back as a straight one, so on \
             this board a ferz attacks just as a wazir does.",
        );
    }
    (Some(theorem.shape) != crate::optimum::Surface::of(problem.board().shape()))
        .then_some("Joining up a side of length 1 or 2 adds no attack here, so ignore that join.")
}
