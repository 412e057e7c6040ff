//! The rules for packing, which prove a maximum. Each lemma says that a set of squares holds at
//! most so many pieces.
//!
//! No rule states its set: the checker derives the largest one for which the rule is sound.

mod residues;
#[cfg(test)]
mod tests;

use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::lemmas::set::{self, Set, difference, intersection, union};
use crate::lemmas::{Lemma, Lemmas, Step, Term};
use crate::symmetry;

pub(crate) fn derive(step: &Step, board: &Board, lemmas: &mut Lemmas) -> Result<Lemma<Set>> {
    match *step {
        Step::Clique(ref squares) => clique(squares, board, lemmas),
        Step::Line { from, along, length } => line(from, along, length, board, lemmas),
        Step::Sum { depth, ref terms, tilt: _, rest, bound } => {
            cover(depth, terms, rest, bound, board, lemmas)
        }
        Step::Branch { square, without, with, bound } => {
            branch((square, Set::new()), without, with, bound, board, lemmas)
        }
        Step::Orbit { without, with, bound } => {
            branch(symmetry::orbit(lemmas)?, without, with, bound, board, lemmas)
        }
        Step::Given { square, lemma, bound } => given(square, lemma, bound, board, lemmas),
        Step::Residues { bound } => {
            residues::refute(bound, board)?;
            Ok(Lemma { bound, ..Lemma::single(lemmas.ranking.set_of(board.squares())) })
        }
        Step::Image { lemma, symmetry } => symmetry::image(lemma, symmetry, lemmas),
        Step::Target(_) | Step::Spread(_) | Step::Lines { .. } => {
            Err(wrong!("a maximum has no targets"))
        }
    }
}

/// Squares that conflict pairwise hold one piece.
fn clique(squares: &[u32], board: &Board, lemmas: &mut Lemmas) -> Result<Lemma<Set>> {
    let mut conflicts = Vec::new();
    for (index, &square) in squares.iter().enumerate() {
        board.poll()?;
        board.require_open(square)?;
        let is_apart = |other: &&u32| match index {
            1 => !board.conflicts(square).any(|s| s == **other),
            _ => conflicts.binary_search(*other).is_err(),
        };
        if let Some(&other) = squares[..index].iter().find(is_apart) {
            return Err(wrong!(
                "squares {} and {} do not conflict",
                board.name(other),
                board.name(square)
            ));
        }
        if let Some(&next) = squares.get(index + 1).filter(|_| index > 0) {
            conflicts = board.conflicts(next).collect();
            conflicts.sort_unstable();
        }
    }
    Ok(Lemma::single(lemmas.ranking.set_of(squares.iter().copied())))
}

/// The squares of one ray conflict pairwise, since nothing stops the rider before the last.
fn line(
    from: u32,
    along: (i32, i32),
    length: u32,
    board: &Board,
    lemmas: &mut Lemmas,
) -> Result<Lemma<Set>> {
    board.require_open(from)?;
    let steps = length.saturating_sub(1) as usize;
    let moves = board.two_way.iter().filter(|m| (m.down, m.right) == along);
    let mut rays = moves.map(|&m| board.ray(from, m).take(steps).collect::<Vec<_>>());
    let ray = rays.find(|ray| ray.len() == steps).ok_or_else(|| {
        let (down, right) = along;
        wrong!(
            "the piece does not ride {steps} steps along {down},{right} from {}",
            board.name(from)
        )
    })?;
    let squares = std::iter::once(from).chain(ray).filter(|&square| board.open[square as usize]);
    Ok(Lemma::single(lemmas.ranking.set_of(squares)))
}

/// A piece on a square that the lemmas cover `depth` times uses up `depth` of their total.
fn cover(
    depth: u64,
    terms: &[Term],
    rest: Option<usize>,
    bound: u64,
    board: &Board,
    lemmas: &Lemmas,
) -> Result<Lemma<Set>> {
    let sum = lemmas.sum(terms, board.meter)?;
    let covered = sum.squares(|load| load >= depth as i64);
    let Some(rest) = rest.map(|id| lemmas.get(id)) else {
        let proved = sum.total as u64 / depth;
        ensure!(bound == proved, "these lemmas bound their squares by {proved}, not {bound}");
        return Ok(Lemma { set: covered, given: sum.given, taken: Set::new(), bound });
    };
    // A piece on a heavily covered square leaves too little of the total for `bound` others.
    // Without such a piece, all stand in the set of the `rest` lemma.
    ensure!(rest.bound <= bound, "the rest holds {}, which is more than {bound}", rest.bound);
    let spare = i128::from(sum.total) - i128::from(depth) * i128::from(bound);
    let heavy = sum.squares(|load| i128::from(load) > spare);
    let set = intersection(&covered, &union(&heavy, rest.set));
    Ok(Lemma { set, given: union(&sum.given, rest.given), taken: Set::new(), bound })
}

/// Either `square` is empty, and its `orbit` too, or it holds a piece and the squares in conflict with it are empty.
fn branch(
    (square, orbit): (u32, Set),
    without: usize,
    with: usize,
    bound: u64,
    board: &Board,
    lemmas: &mut Lemmas,
) -> Result<Lemma<Set>> {
    board.require_open(square)?;
    let own = lemmas.ranking.set_of([square].into_iter());
    let around = lemmas.ranking.known_set_of(board.conflicts(square));
    let (without, with) = (lemmas.get(without), lemmas.get(with));
    let proved = without.bound.max(1 + with.bound);
    ensure!(bound == proved, "the two cases give {proved}, not {bound}");
    let first = if orbit.is_empty() { without.set } else { &union(without.set, &orbit) };
    let set = union(&own, &intersection(first, &union(with.set, &around)));
    Ok(Lemma {
        set,
        given: union(without.given, &difference(with.given, &own)),
        taken: Set::new(),
        bound,
    })
}

/// Given a piece on one square of a set, the rest of the set holds one fewer.
fn given(
    square: u32,
    lemma: usize,
    bound: u64,
    board: &Board,
    lemmas: &mut Lemmas,
) -> Result<Lemma<Set>> {
    let own = lemmas.ranking.set_of([square].into_iter());
    let lemma = lemmas.get(lemma);
    ensure!(
        set::contains(lemma.set, own[0]),
        "square {} is not in that lemma's set",
        board.name(square)
    );
    ensure!(
        bound + 1 == lemma.bound,
        "that lemma holds {}, which is not one more than {bound}",
        lemma.bound
    );
    Ok(Lemma {
        set: difference(lemma.set, &own),
        given: union(lemma.given, &own),
        taken: Set::new(),
        bound,
    })
}

/// Some best placement avoids `square`: a piece there can move to `better`, a square in conflict
/// with it whose other conflicts are all its own too.
pub(crate) fn drop_square(
    square: u32,
    better: u32,
    board: &Board,
    live: &mut [bool],
) -> Result<()> {
    for named in [square, better] {
        ensure!(live[named as usize], "square {} is dropped or not open", board.name(named));
    }
    let mut around: Vec<_> = board.conflicts(square).collect();
    around.sort_unstable();
    let (from, to) = (|| board.name(square), || board.name(better));
    ensure!(
        around.binary_search(&better).is_ok(),
        "squares {} and {} do not conflict",
        from(),
        to()
    );
    live[square as usize] = false;
    for other in board.conflicts(better).filter(|&other| live[other as usize]) {
        let shared = around.binary_search(&other).is_ok();
        ensure!(
            shared,
            "square {} conflicts with {} but not with {}",
            board.name(other),
            to(),
            from()
        );
    }
    Ok(())
}

/// The lemma must bound all squares still in play by the number of new pieces.
pub(crate) fn conclude(
    id: usize,
    new_pieces: u64,
    live: &[bool],
    board: &Board,
    lemmas: &Lemmas,
) -> Result<()> {
    let lemma = lemmas.get(id);
    for square in board.squares().filter(|&square| live[square as usize]) {
        let covered =
            lemmas.ranking.known(square).is_some_and(|rank| set::contains(lemma.set, rank));
        ensure!(covered, "lemma {id} says nothing about square {}", board.name(square));
    }
    ensure!(
        lemma.bound == new_pieces,
        "lemma {id} allows {} new pieces, but the placement has {new_pieces}",
        lemma.bound
    );
    Ok(())
}
