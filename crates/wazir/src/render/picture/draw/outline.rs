//! The outline of a set of squares that hang together by their sides.

use std::collections::BTreeSet;

use crate::render::picture::scene::{Outline, Point, SQUARE};

/// How far an outline keeps from the edge of its squares, so that neighbours stand apart.
const INSET: i32 = 8;
const SIDES: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// `squares` are (column, row) from 0. `None` unless they are in one piece without a gap inside.
pub(super) fn around(squares: &BTreeSet<Point>, radius: i32) -> Option<Outline> {
    let start = *squares.first()?;
    // Walk clockwise with the region on the right, from the top left corner of its first square.
    let (mut at, mut heading, mut length, mut corners) = (start, 0, 0, Vec::new());
    while length == 0 || (at, heading) != (start, 0) {
        let (ahead, left) = (SIDES[heading], SIDES[(heading + 3) % 4]);
        let next = (at.0 + ahead.0, at.1 + ahead.1);
        let diagonal = (next.0 + left.0, next.1 + left.1);
        let corner = |reach: i32| {
            let along = |at, ahead, left| {
                at * SQUARE + SQUARE / 2 + ahead * reach + left * (SQUARE / 2 - INSET)
            };
            (along(at.0, ahead.0, left.0), along(at.1, ahead.1, left.1))
        };
        if !squares.contains(&next) {
            corners.push(corner(SQUARE / 2 - INSET));
            heading = (heading + 1) % 4;
        } else if squares.contains(&diagonal) {
            corners.push(corner(SQUARE / 2 + INSET));
            (at, heading) = (diagonal, (heading + 3) % 4);
        } else {
            at = next;
        }
        length += 1;
    }
    let open_sides = |&(x, y): &Point| {
        SIDES.iter().filter(|side| !squares.contains(&(x + side.0, y + side.1))).count()
    };
    (squares.iter().map(open_sides).sum::<usize>() == length).then(|| match corners[..] {
        [_, far, _, corner] => {
            Outline::Rectangle { corner, size: (far.0 - corner.0, far.1 - corner.1), radius }
        }
        _ => Outline::lines(&corners, true),
    })
}
