//! Small random boards, on which the tests of the rules can list every placement.

use rand::Rng as _;
use rand::seq::{IndexedRandom, SliceRandom};
pub(crate) use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::board::Board;
use crate::lemmas::{Lemmas, Term};
use crate::limits::Meter;
use crate::statement::{Move, Question, Shape, Statement};

/// So many moves, which are seldom each other's reverses.
pub(crate) fn random_moves(rng: &mut Rng, count: usize) -> Vec<Move> {
    let vectors = [(0, 1), (0, 1), (1, 0), (1, 0), (1, 1), (1, -1), (1, 2)];
    let random_move = |_| {
        let (down, right) = *vectors.choose(rng).unwrap();
        let m =
            Move { down, right, steps: *[Some(1), Some(1), Some(2), None].choose(rng).unwrap() };
        if rng.random() { m } else { m.reversed() }
    };
    (0..count).map(random_move).collect()
}

/// Up to 12 squares, with a few holes and walls.
pub(crate) fn random_board<'a>(
    rng: &mut Rng,
    question: Question,
    moves: usize,
    meter: &'a Meter<'a>,
) -> Board<'a> {
    let sides = (rng.random_range(1..=3), rng.random_range(2..=4));
    let shape = *[Shape::Plane, Shape::Cylinder, Shape::Torus, Shape::Moebius, Shape::Klein]
        .choose(rng)
        .unwrap();
    let mut moves = random_moves(rng, moves);
    if shape.is_twisted() {
        moves.extend(moves.clone().into_iter().map(|m| Move { down: -m.down, ..m }));
    }
    let mut statement = Statement::plain(question, sides, shape, moves, meter).unwrap();
    statement.marks.fill_with(|| *b"..................x#".choose(rng).unwrap());
    Board::new(statement, meter).unwrap()
}

/// About three of the lemmas before `next_id`, with small weights.
pub(crate) fn random_terms(rng: &mut Rng, next_id: usize) -> Vec<Term> {
    let cited = Vec::from_iter((0..next_id).filter(|_| rng.random_range(0..next_id) < 3));
    cited.into_iter().map(|id| Term { weight: rng.random_range(0..3), lemmas: id..=id }).collect()
}

pub(crate) fn mask(squares: impl Iterator<Item = u32>) -> u32 {
    squares.fold(0, |mask, square| mask | 1 << square)
}

/// The mask of each placement that does what the question asks.
pub(crate) fn legal_placements(board: &Board) -> Vec<u32> {
    let mut placements = vec![(0, 0)];
    for square in board.squares().filter(|&square| board.open[square as usize]) {
        let conflicts = mask(board.conflicts(square).filter(|_| board.forbids_conflicts()));
        let guards = mask(board.guarded_by(square));
        let room = placements.iter().filter(|&(pieces, _)| pieces & conflicts == 0);
        let more = room.map(|(pieces, guarded)| (pieces | 1 << square, guarded | guards));
        placements.extend(Vec::from_iter(more));
    }
    let targets = mask((0..).zip(&board.unguarded).filter(|(_, is)| **is).map(|(s, _)| s));
    let guarding = placements.into_iter().filter(|(_, guarded)| targets & !guarded == 0);
    guarding.map(|(pieces, _)| pieces).collect()
}

/// A flip, a turn, a shift or a swap, each of which suits some boards.
pub(crate) fn random_map(rng: &mut Rng, board: &Board) -> Vec<u32> {
    let (mut map, cols) = (Vec::from_iter(board.squares()), board.statement.cols as usize);
    match rng.random_range(0..5) {
        0 => map.reverse(),
        1 => map.chunks_mut(cols).for_each(<[u32]>::reverse),
        2 => map.chunks_mut(cols).for_each(|row| row.rotate_left(1)),
        3 => map.swap(0, rng.random_range(0..board.open.len())),
        _ => map.shuffle(rng),
    }
    map
}

/// Those of the `placements` that have a piece on the anchor, or none in its orbit.
pub(crate) fn anchored(placements: &[u32], lemmas: &Lemmas) -> Vec<u32> {
    let (orbit, anchor) =
        (mask(lemmas.orbit.iter().copied()), mask(lemmas.orbit.first().copied().into_iter()));
    placements
        .iter()
        .copied()
        .filter(|pieces| pieces & orbit == 0 || pieces & anchor != 0)
        .collect()
}
