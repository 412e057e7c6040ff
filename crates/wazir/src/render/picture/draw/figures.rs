//! The pieces, drawn as our own shapes so that no font is needed.

use super::marks::{Mark, disc, line};
use super::palette::{COLOURS, INK, PAPER};
use crate::render::picture::captions::noun;
use crate::render::picture::scene::{Colour, Outline, Paint, Point, Segment};
use crate::{Fixed, Piece};

use Segment::{Curve, Line};

/// A new or placed piece is dark. One that has no shape of its own is a disc.
pub(super) fn of_piece(piece: Option<&Piece>) -> Mark {
    painted(piece, Paint::fill(INK), PAPER)
}

/// One of the `kinds` in an army, or one of the colours of peaceable armies.
pub(super) fn of_kind(kinds: &[Piece], kind: usize) -> (Mark, String) {
    let (piece, noun) = (Some(&kinds[kind]), noun(Some(&kinds[kind]), false));
    let letter = crate::render::letters(&Vec::from_iter(kinds))[kind];
    match (letter.is_ascii_digit(), kind) {
        (true, 0) => {
            (painted(piece, Paint::fill(PAPER).edged(INK, 4), INK), format!("white {noun}"))
        }
        (true, 1) => (of_piece(piece), format!("black {noun}")),
        (true, _) => (
            painted(piece, Paint::fill(COLOURS[kind - 2]), PAPER),
            format!("{noun} of colour {letter}"),
        ),
        _ if Fixed::from_letter(letter).is_some() => (of_piece(piece), noun),
        _ => (Mark { letter: Some((letter, PAPER)), ..of_piece(piece) }, noun),
    }
}

fn painted(piece: Option<&Piece>, body: Paint, detail: Colour) -> Mark {
    let written = piece.map(Piece::written);
    match Fixed::ALL.into_iter().find(|kind| Some(kind.piece()) == written) {
        Some(kind) => figure(kind, body, detail),
        None => [body.on([disc(30)])].into(),
    }
}

/// A fixed piece is light.
pub(super) fn of_fixed(kind: Fixed) -> Mark {
    figure(kind, Paint::fill(PAPER).edged(INK, 4), INK)
}

fn figure(kind: Fixed, body: Paint, detail: Colour) -> Mark {
    let (engraved, inlaid) = (Paint::stroke(detail, 3), Paint::fill(detail));
    let foot = || engraved.on([line((-16, 24), (16, 24))]);
    let round = || body.on([disc(30)]);
    let mut mark: Mark = match kind {
        Fixed::King => [body.on([mirrored((0, -38), &KING, 1)]), foot()].into(),
        Fixed::Queen => {
            let pearls = [(-30, -17), (-16, -28), (0, -32), (16, -28), (30, -17)];
            let pearls = pearls.map(|centre| Outline::Circle { centre, radius: 5 });
            [body.on([mirrored((0, -30), &QUEEN, 1)]), body.on(pearls), foot()].into()
        }
        Fixed::Rook => [body.on([mirrored((0, -32), &ROOK, 1)]), foot()].into(),
        Fixed::Bishop => {
            let slit = engraved.on([line((8, -14), (0, -2))]);
            [body.on([mirrored((0, -38), &BISHOP, 1)]), slit, foot()].into()
        }
        Fixed::Knight => {
            let horse = Outline::Path { start: (-19, 34), steps: KNIGHT.into(), closed: true };
            [body.on([horse]), inlaid.on([Outline::Circle { centre: (-10, -14), radius: 3 }])]
                .into()
        }
        Fixed::Pawn => [body.on([mirrored((0, -30), &PAWN, 1)])].into(),
        Fixed::DownPawn => [body.on([mirrored((0, -30), &PAWN, -1)])].into(),
        // A star that points the way they step.
        Fixed::Wazir => [round(), inlaid.on([star([(0, -22), (5, -5)])])].into(),
        Fixed::Ferz => [round(), inlaid.on([star([(0, -7), (16, -16)])])].into(),
        _ => Mark { shapes: vec![round()], letter: Some((kind.letter(), detail)) },
    };
    // Leaves room for the outline of a proof's part.
    let outlines = mark.shapes.iter_mut().flat_map(|shape| &mut shape.outlines);
    outlines.for_each(|outline| *outline = outline.placed((0, 0), 94));
    mark
}

fn star([a, b]: [Point; 2]) -> Outline {
    let turns = std::iter::successors(Some([a, b]), |pair| Some(pair.map(|(x, y)| (-y, x))));
    Outline::lines(&Vec::from_iter(turns.take(4).flatten()), true)
}

/// The right half of a figure from `top` down, and its mirror image. `up` is −1 to turn it over.
fn mirrored(top: Point, half: &[Segment], up: i32) -> Outline {
    let (right, left) = (|(x, y): Point| (x, y * up), |(x, y): Point| (-x, y * up));
    let (mut down, mut back, mut at) = (Vec::new(), Vec::new(), top);
    for &step in half {
        let (there, again, end) = match step {
            Line(to) => (Line(right(to)), Line(left(at)), to),
            Curve([a, b, to]) => (Curve([a, b, to].map(right)), Curve([b, a, at].map(left)), to),
        };
        down.push(there);
        back.push(again);
        at = end;
    }
    down.push(Line(left(at)));
    down.extend(back.into_iter().rev());
    Outline::Path { start: right(top), steps: down, closed: true }
}

#[rustfmt::skip]
const KING: [Segment; 11] = [
    Line((4, -38)), Line((4, -31)), Line((11, -31)), Line((11, -23)), Line((4, -23)), Line((4, -11)),
    Curve([(14, -22), (32, -16), (31, -3)]), Curve([(30, 7), (20, 11), (19, 21)]),
    Line((24, 26)), Line((24, 34)), Line((0, 34)),
];
#[rustfmt::skip]
const QUEEN: [Segment; 7] = [
    Line((7, -1)), Line((16, -26)), Line((18, 2)), Line((30, -15)), Line((19, 21)), Line((24, 26)),
    Line((24, 34)),
];
#[rustfmt::skip]
const ROOK: [Segment; 10] = [
    Line((5, -32)), Line((5, -24)), Line((13, -24)), Line((13, -32)), Line((23, -32)), Line((23, -16)),
    Line((15, -10)), Line((17, 19)), Line((25, 26)), Line((25, 34)),
];
#[rustfmt::skip]
const BISHOP: [Segment; 6] = [
    Curve([(7, -38), (8, -30), (3, -27)]), Curve([(22, -13), (23, 3), (11, 12)]), Line((13, 19)),
    Line((24, 26)), Line((24, 34)), Line((0, 34)),
];
#[rustfmt::skip]
const PAWN: [Segment; 6] = [
    Curve([(14, -30), (17, -13), (7, -8)]), Line((15, -3)), Line((7, 1)),
    Curve([(8, 14), (14, 20), (22, 26)]), Line((22, 33)), Line((0, 33)),
];
#[rustfmt::skip]
const KNIGHT: [Segment; 9] = [
    Curve([(-19, 16), (-4, 12), (-1, -2)]), Curve([(-7, 4), (-14, 3), (-20, 10)]),
    Curve([(-26, 12), (-33, 6), (-32, 0)]), Curve([(-25, -9), (-22, -19), (-13, -25)]),
    Line((-13, -36)), Line((-4, -28)), Line((1, -36)), Line((5, -27)),
    Curve([(25, -22), (30, 2), (28, 34)]),
];
