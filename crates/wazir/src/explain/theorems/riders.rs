//! The maxima of rooks, bishops and queens.

use num_integer::Integer;

use super::view::{Prose, View};
use crate::explain::words::counted;
use crate::optimum::Surface::{Cylinder, Plane, Torus};
use crate::optimum::Tiles;

const QUEENS_ON_A_TORUS: &str = "For queens on the n×n torus the most is n when n is prime to 6, \
    n−1 when n is 2 or 10 modulo 12, and otherwise n−2 (Pólya, 1918, and Monsky, 1989; \
    OEIS A085801).";

fn one_in_each_row(View { m, row, many, .. }: &View) -> String {
    let rows = counted(m, row, &format!("{row}s"));
    format!("Two {many} in one {row} would attack each other, and the board has {rows}.")
}

pub(super) fn rooks(view: &View) -> Prose {
    Prose {
        bound: one_in_each_row(view),
        placement: "fill the diagonal from the top left corner".into(),
        rule: view.rule("the shorter side"),
    }
}

pub(super) fn bishops(view: &View) -> Prose {
    let View { optimum, m, n, col, .. } = *view;
    let rule = view.rule(match view.theorem.shape {
        Plane => "m+n−1, or m+n−2 when the sides are both even, or equal and over 1",
        Cylinder => "n",
        Torus => "the greatest common divisor of m and n",
    });
    if view.theorem.shape != Plane {
        let bound = format!(
            "Across the joined edges, the diagonals that run down to the right make {}, and each \
             line holds one piece at most.",
            counted(optimum, "line", "lines")
        );
        let placement = format!("fill {optimum} neighbouring squares of the first row");
        return Prose { bound, placement, rule };
    }
    let corners = " Two of them are single corners, which attack each other, so one stays empty.";
    let bound = match m != n && m.is_even() && n.is_even() {
        true => format!(
            "Colour the board as a checkerboard. One colour lies on only {0} of the diagonals that \
             run down to the right, and the other on only {0} of those that run down to the left. \
             Each diagonal holds one piece at most.",
            (m + n) / 2u8 - 1u8
        ),
        false => format!(
            "Each of the {} diagonals that run down to the right holds one piece at most.{}",
            m + n - 1u8,
            if m == n { corners } else { "" }
        ),
    };
    let placement = match m == n {
        true => "fill the first row, and the last row but for its corners".into(),
        false => format!(
            "fill the first and the last {col}, and as much of the board's middle line as is then \
             free"
        ),
    };
    view.single_row(rule.clone()).unwrap_or(Prose { bound, placement, rule })
}

pub(super) fn queens(view: &View, partition: Option<Tiles>) -> Prose {
    let View { optimum, n, ref many, .. } = *view;
    let is_torus = view.theorem.shape == Torus;
    let all_full =
        format!("With {n} {many}, every row, column and diagonal would hold exactly one.");
    let bound = match optimum.value() {
        _ if partition.is_some() => one_in_each_row(view),
        Some(most) if *most == 1u8.into() => "Every square attacks every other.".into(),
        Some(most) if is_torus && most + 1u8 == *n => format!(
            "{all_full} Then {half} would stand in even rows, {half} in even columns, and {half} \
             on the diagonals where row plus column is odd. Each piece is in two of these groups \
             or in none, so their total is even, but 3 times {half} is odd.",
            half = n / 2u8
        ),
        _ if is_torus => format!(
            "{all_full} Adding up the numbers of these lines, and the squares of those numbers, \
             shows that this can't be (Pólya, 1918). A finer count of the same kind rules out {} \
             too, since {} divides {n} (Monsky, 1989).",
            n - 1u8,
            if n.is_multiple_of(&3u8.into()) { 3 } else { 4 }
        ),
        _ => format!(
            "Three {many} would need one in the middle row. In the centre it attacks every \
             square, and at an end it leaves only two, which share a column."
        ),
    };
    let rule = match is_torus {
        true => QUEENS_ON_A_TORUS.into(),
        false => view.rule("the shorter side, except on 2x2 and 3x3 (Pauls, 1874)"),
    };
    Prose { bound, placement: "set them along a few staircases, each of equal steps".into(), rule }
}
