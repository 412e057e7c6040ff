//! The maxima of wazirs, ferzes, kings and knights.

use num_integer::Integer;

use super::view::{Prose, View};
use crate::Fixed;
use crate::Shape::{Cylinder, Plane, Torus};
use crate::explain::words::counted;
use crate::optimum::{Classic, Tiling};

const CHECKERBOARD: &str = "colour the board as a checkerboard, and fill the top left corner's \
    colour, since every attack lands on the other colour";

const WAZIRS_ON_A_SQUARE: &str = "For wazirs on a plain n×n board this works whatever n is. When \
    n is even, each row splits into dominoes, n²/2 in all, and each colour has n²/2 squares. When \
    n is odd, dominoes cover all but a corner, which makes (n²+1)/2 parts, and the corners' colour \
    has (n²+1)/2 squares. Either way the most is ⌈n²/2⌉ (OEIS A000982).";

pub(super) fn wazirs(view: &View, tiling: Option<Tiling>) -> Prose {
    let View { m, n, row, ref many, .. } = *view;
    let wazirs = View { many: "wazirs".into(), ..*view };
    let rule = match view.theorem.shape {
        Plane if m == n => WAZIRS_ON_A_SQUARE.into(),
        Plane => wazirs.rule("⌈mn/2⌉ (on a square, OEIS A000982)"),
        Cylinder => wazirs.rule("m⌊n/2⌋ once n is 3 or more"),
        Torus => wazirs.rule("the lesser of m⌊n/2⌋ and n⌊m/2⌋ once both sides are 3 or more"),
    };
    if tiling == Some(Tiling::Rings) {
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

pub(super) fn ferzes(view: &View, tiling: Option<Tiling>) -> Prose {
    let View { optimum, m, n, row, col, .. } = *view;
    let rule = view.rule(match view.theorem.shape {
        Plane => "the greater of m⌈n/2⌉ and n⌈m/2⌉",
        Cylinder => "n⌈m/2⌉ once n is 3 or more",
        Torus => "the greater of m⌊n/2⌋ and n⌊m/2⌋ once both sides are 3 or more",
    });
    let zigzags = tiling == Some(Tiling::Zigzags);
    let partner = match view.theorem.shape {
        Plane if n.is_even() => {
            "the opposite corner of its block, when the board is cut into blocks of 2x2".into()
        }
        Plane => format!(
            "its neighbour down and to the right if its {col}'s number is less than its {row}'s, \
             and else with its neighbour up and to the left"
        ),
        Cylinder | Torus => "its neighbour up and to the left, across the join where needed".into(),
    };
    let bound = match zigzags {
        true => format!(
            "A zigzag of diagonal steps, one {row} at a time, comes back to its start after {m} \
             squares, and {n} such rings side by side fill the torus. Going round one, an empty \
             square must follow each piece, so it holds {} at most.",
            m / 2u8
        ),
        false => format!(
            "Pair each square of {row}s 2, 4, 6 and so on with {partner}. No square gets two \
             partners, and two pieces on one pair would attack each other. Each pair and each \
             square left single takes up one of the {optimum} squares of {row}s 1, 3, 5 and so on, \
             and holds one piece at most."
        ),
    };
    let placement = format!(
        "fill every second {row} from the first{}, since every attack lands in a neighbouring {row}",
        if zigzags { ", but not the last" } else { "" }
    );
    view.single_row(rule.clone()).unwrap_or(Prose { bound, placement, rule })
}

pub(super) fn kings(view: &View, tiling: Option<Tiling>) -> Prose {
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
    let (bound, placement) = match tiling {
        Some(Tiling::OverlappingBands) => (
            format!(
                "{band} The {m} bands, which overlap, hold {} at most in all, and that counts each \
                 piece twice.",
                m * (n / 2u8)
            ),
            "space them evenly along a line that winds round the torus".into(),
        ),
        Some(Tiling::Bands) => {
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
    let View { optimum, m, n, col, .. } = *view;
    let rule = view.rule(match view.theorem.shape {
        Plane => "⌈mn/2⌉ once both sides are 3 or more (on a square, OEIS A030978)",
        Cylinder | Torus => "mn/2 when each joined side is even and both sides are 3 or more",
    });
    if *m == 2u8.into() {
        let rest = match u8::try_from(n % 4u8) {
            Ok(1) => format!(" One {col} is left over, and holds 2 at most."),
            Ok(2) => format!(" Two {col}s are left over, and hold 4 at most."),
            Ok(3) => format!(" Three {col}s are left over: two pairs and two single squares."),
            _ => String::new(),
        };
        let bound = format!(
            "Cut the board into {} blocks that are 4 {col}s long. Each splits into four pairs of \
             squares a knight's move apart, and each pair holds one piece at most.{rest}",
            n / 4u8
        );
        let placement = format!("fill two {col}s and leave two empty, in turn");
        return Prose { bound, placement, rule };
    }
    let single = match m.is_odd() && n.is_odd() {
        true => ", except that the one block with two odd sides leaves a single square",
        false => "",
    };
    let bound = format!(
        "Cut each side into lengths of 4, with one length of 3, 5 or 6 where needed. Each of the \
         blocks that this makes splits into pairs of squares a knight's move apart{single}; ask \
         about a block's size to see how. Each of these {optimum} parts holds one piece at most."
    );
    view.single_row(rule.clone()).unwrap_or(Prose { bound, placement: CHECKERBOARD.into(), rule })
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
    (theorem.shape != problem.board().shape())
        .then_some("Joining up a side of length 1 or 2 adds no attack here, so ignore that join.")
}
