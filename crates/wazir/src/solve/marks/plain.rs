//! What the optimum of the board without its marks says of the board with them.
//!
//! Its placement is turned or shifted to suit the marks, and loses the pieces that still don't. On a
//! torus of A squares, P pieces meet h holes hP/A times on average over all shifts, so some shift meets
//! no more.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::seq::IndexedRandom;
use rand::{Rng as _, SeedableRng};

use super::attacks::Attacks;
use super::known::{Known, Lister};
use super::{Marked, OfPlain};
use crate::optimise::Rng;
use crate::optimum::{Classic, MarksBound};
use crate::rectangle::theorems::max as theorems;
use crate::{Budget, Cell, Domination, Optimum, Problem, Question, Result, Shape, Square};

/// The shifts that are tried, and the most riders that are listed for that.
const SHIFTS: usize = 1000;
const MOST_LISTED: u32 = 1 << 23;

/// How the plain placement is moved.
#[derive(Clone, Copy)]
enum Image {
    /// Bits 0 and 1 turn each axis round, after bit 2 has swapped them.
    Turned(u8),
    /// So that it holds the first placed piece, or else meets so many marks at most.
    Shifted(usize),
    /// Turned, and then shifted by so many lines.
    Moved(u8, [u64; 2]),
}

pub(super) fn improve(marked: &Marked, of_plain: OfPlain, known: &mut Known) -> Result<()> {
    let board = marked.problem.board();
    let usual = marked.question.domination().map(|_| Question::Dominate(Domination::default()));
    let (problem, question) = (board.resized(board.size().clone()), usual.unwrap_or(Question::Max));
    let plain = of_plain(&marked.problem.on(problem), &question)?;
    let Some((plain, Some(value))) = plain.as_ref().map(|plain| (plain, plain.value())) else {
        return Ok(());
    };
    let less = |lost: usize| value - value.min(&lost.into());
    let (placed, moves) =
        (marked.count(Cell::Placed), marked.problem.piece().two_way().moves().len());
    let gaps = marked.marks.len() - placed;
    let met = (value * gaps / board.size().area()).to_usize().unwrap_or(gaps);
    let mut add = |pieces: BigUint, image| {
        known.add_placement(pieces.clone(), lister(marked, plain, image, pieces));
    };
    if !question.seeks_most() {
        if *marked.question == question && !marked.problem.piece().rides() {
            if can_shift(marked) && (placed + met == 0 || (placed, gaps) == (1, 0)) {
                add(value.clone(), Image::Shifted(0));
            }
            // What a piece on a hole guarded can have pieces of its own.
            let enough = value + placed + gaps * (moves - 1);
            add(enough.min(board.size().area() - gaps), Image::Turned(0));
        }
        // A piece on each hole and wall would guard the plain board.
        known.add_bound(less(gaps), MarksBound::Plain);
        return Ok(());
    }
    // A new piece drives out one on each ray, or on each line.
    let cost =
        if marked.reach().is_none() && marked.problem.piece().rides() { moves / 2 } else { moves }
            - 1;
    let (lost, image) = match placed.checked_sub(1) {
        None if can_shift(marked) => (met, Image::Shifted(met)),
        Some(others) if can_shift(marked) => {
            let usual = (gaps + cost * others, Image::Shifted(0));
            let tried = if usual.0 > 0 { best_shift(marked, plain, cost)? } else { None };
            tried.filter(|tried| tried.0 < usual.0).unwrap_or(usual)
        }
        _ => best_turn(marked, plain, cost).unwrap_or((gaps + cost * placed, Image::Turned(0))),
    };
    add(less(lost).max(placed.into()), image);
    most(marked, value).into_iter().for_each(|most| known.add_bound(most, MarksBound::Plain));
    Ok(())
}

/// Whether every shift of the plain placement is one too. Round a cylinder the bishops fill one row,
/// and the queens on a square conflict as on a torus.
fn can_shift(marked: &Marked) -> bool {
    let (board, size) = (marked.problem.board(), marked.problem.board().size());
    let is_as_torus = match marked.classic() {
        Some(Classic::Queen) => size.rows == size.cols,
        classic => classic == Some(Classic::Bishop),
    };
    board.shape() == Shape::Torus || board.shape() == Shape::Cylinder && is_as_torus
}

/// A bound from the most that fit on the plain board. A wall may cut a rider's lines in two.
fn most(marked: &Marked, plain: &BigUint) -> Option<BigUint> {
    let (size, walls) = (marked.problem.board().size(), || marked.squares(Cell::Wall));
    let sides = [&size.rows, &size.cols];
    let is_within = |at: &Square, axis: usize| {
        at.lines()[axis] > 0 && BigUint::from(at.lines()[axis] + 1) < *sides[axis]
    };
    let is_inner = |at: &Square| is_within(at, 0) && is_within(at, 1);
    let (has_walls, is_plane) =
        (walls().next().is_some(), marked.problem.board().shape() == Shape::Plane);
    match marked.classic() {
        Some(Classic::Queen) if has_walls => {
            let cuts = |axis: usize| walls().filter(|at| is_within(at, 1 - axis)).count();
            (0..2).map(|axis| sides[axis] + cuts(axis)).min()
        }
        Some(Classic::Bishop) if walls().any(|at| is_inner(&at)) => {
            Some(plain + 2 * walls().filter(is_inner).count())
        }
        // The fullest placements on a square have all their bishops on its edge (Yaglom and Yaglom).
        Some(Classic::Bishop) if is_plane && size.rows == size.cols => {
            Some(plain - u8::from(marked.squares(Cell::Placed).any(|at| is_inner(&at))))
        }
        Some(Classic::Bishop) => Some(plain.clone()),
        _ => (!has_walls || !marked.problem.piece().rides()).then(|| plain.clone()),
    }
}

fn turned(turn: u8, spot: [u64; 2], sides: [u64; 2]) -> [u64; 2] {
    let spot = if turn & 4 == 0 { spot } else { [spot[1], spot[0]] };
    [0, 1].map(|axis| if turn >> axis & 1 == 0 { spot[axis] } else { sides[axis] - 1 - spot[axis] })
}

/// The turn of a theorem's bishops or queens that loses the fewest, where a placed piece that it
/// lacks has this `cost`.
fn best_turn(marked: &Marked, plain: &Optimum, cost: usize) -> Option<(usize, Image)> {
    let (size, theorem) = (plain.problem().board().size(), theorems::find(plain.problem())?);
    let sides = [size.rows.to_u64()?, size.cols.to_u64()?];
    let with_loss = |turn: u8| {
        // After a swap, the axes are turned round in the other order.
        let inverse = if turn == 5 || turn == 6 { turn ^ 3 } else { turn };
        let holds = |at| theorems::holds(&theorem, sides, turned(inverse, spot(at), sides));
        Some((loss(marked, cost, holds)?, Image::Turned(turn)))
    };
    (0..if sides[0] == sides[1] { 8 } else { 4 }).filter_map(with_loss).min_by_key(|best| best.0)
}

/// The same among random turns and shifts on a torus. A rider's placement is listed, and each shift of it
/// holds a placed piece.
fn best_shift(marked: &Marked, plain: &Optimum, cost: usize) -> Result<Option<(usize, Image)>> {
    let (sides, theorem) =
        (plain.problem().board().size().sides(), theorems::find(plain.problem()));
    let Some(((rows, cols), first)) = sides.zip(marked.squares(Cell::Placed).next()) else {
        return Ok(None);
    };
    let is_listed = matches!(marked.classic(), Some(Classic::Bishop | Classic::Queen))
        && plain.new_pieces() <= MOST_LISTED.into();
    let listed = if is_listed { plain.placement(marked.budget)? } else { Vec::new() };
    let (sides, mut rng) = ([rows, cols].map(u64::from), Rng::seed_from_u64(1));
    let holds = |at: Square| match is_listed {
        true => Some(listed.binary_search(&at).is_ok()),
        false => theorems::holds(theorem.as_ref()?, sides, spot(at)),
    };
    let tries = (0..SHIFTS).map_while(|_| {
        let turn = rng.random_range(0..4);
        // The seam of an odd torus, past which the colours swap, runs through its first square.
        let reach = if rng.random() { 4 } else { u64::MAX };
        let anchor = listed.choose(&mut rng).map(|&at| spot(at));
        let anchor =
            anchor.unwrap_or_else(|| sides.map(|side| rng.random_range(0..side.min(reach))));
        let anchor = turned(turn, anchor, sides);
        let back =
            [0, 1].map(|axis| (anchor[axis] + sides[axis] - spot(first)[axis]) % sides[axis]);
        let lost = loss(marked, cost, |at| {
            let at = spot(shifted(spot(at), back, sides));
            holds(shifted(turned(turn, at, sides), [0, 0], sides))
        })?;
        Some((lost, Image::Moved(turn, [0, 1].map(|axis| sides[axis] - back[axis]))))
    });
    Ok(tries.min_by_key(|best| best.0))
}

/// The pieces that an image loses, which `holds` some of the marked squares.
fn loss(marked: &Marked, cost: usize, holds: impl Fn(Square) -> Option<bool>) -> Option<usize> {
    let each = marked.marks.iter().map(|&(square, cell)| {
        let is_held = holds(square)?;
        Some(if cell == Cell::Placed { cost * usize::from(!is_held) } else { is_held.into() })
    });
    each.sum()
}

fn spot(square: Square) -> [u64; 2] {
    square.lines().map(u64::from)
}

/// The placed pieces and the image of the plain placement, made up or cut down to so many `pieces`.
fn lister(marked: &Marked, plain: &Optimum, image: Image, pieces: BigUint) -> Lister {
    let (problem, plain, marks) = (marked.problem.clone(), plain.clone(), marked.marks.clone());
    let (placed, is_max) =
        (Vec::from_iter(marked.squares(Cell::Placed)), marked.question.seeks_most());
    Box::new(move |budget| {
        let (squares, attacks) = (plain.placement(budget)?, Attacks::new(&problem));
        budget.require(2 * size_of_val(&squares[..]) as u64, || "the placement".into())?;
        let (rows, cols) = problem.board().size().sides().unwrap_or_default();
        let sides = [rows, cols].map(u64::from);
        let (turn, shift) = match image {
            Image::Turned(turn) => (turn, [0, 0]),
            Image::Moved(turn, shift) => (turn, shift),
            Image::Shifted(met) => (0, shift(&squares, &marks, sides, met, budget)?),
        };
        let (mut all, wanted) = (placed.clone(), pieces.to_usize().unwrap_or(usize::MAX));
        for some in squares.chunks(1 << 12) {
            budget.check()?;
            let moved =
                some.iter().map(|square| shifted(turned(turn, spot(*square), sides), shift, sides));
            for at in moved {
                match problem.board().get(at) {
                    Some(Cell::Hole | Cell::Wall) if !is_max => {
                        all.extend(guarded(&problem, at, sides))
                    }
                    Some(Cell::Free)
                        if !is_max || placed.iter().all(|&from| !attacks.conflict(from, at)) =>
                    {
                        all.push(at)
                    }
                    _ => {}
                }
            }
        }
        if !is_max {
            all.sort_unstable();
            all.dedup();
            let every = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Square::new(row, col)));
            let is_spare = |at: &Square| {
                problem.board().get(*at) == Some(Cell::Free) && all.binary_search(at).is_err()
            };
            all.extend(Vec::from_iter(
                every.filter(is_spare).take(wanted.saturating_sub(all.len())),
            ));
        }
        all.truncate(wanted);
        Ok(all)
    })
}

/// The free squares that a leaper guards `from` a square.
fn guarded(problem: &Problem, from: Square, sides: [u64; 2]) -> impl Iterator<Item = Square> {
    let to = problem.piece().moves().iter().filter_map(move |m| {
        let [row, col] = [0, 1].map(|axis| {
            let line = i64::from(from.lines()[axis]) + i64::from([m.down, m.right][axis]);
            let (side, wraps) = (sides[axis] as i64, problem.board().wraps()[axis]);
            (wraps || (0..side).contains(&line)).then(|| line.rem_euclid(side) as u32)
        });
        Some(Square::on_lines([row?, col?]))
    });
    to.filter(|&at| problem.board().get(at) == Some(Cell::Free))
}

fn shifted(spot: [u64; 2], by: [u64; 2], sides: [u64; 2]) -> Square {
    Square::on_lines([0, 1].map(|axis| ((spot[axis] + by[axis]) % sides[axis]) as u32))
}

/// The shift of [`Image::Shifted`], for some sorted `squares`.
fn shift(
    squares: &[Square],
    marks: &[(Square, Cell)],
    sides: [u64; 2],
    most_met: usize,
    budget: &Budget,
) -> Result<[u64; 2]> {
    if let Some((placed, first)) =
        marks.iter().find(|mark| mark.1 == Cell::Placed).zip(squares.first())
    {
        return Ok([0, 1].map(|axis| spot(placed.0)[axis] + sides[axis] - spot(*first)[axis]));
    }
    let mut rng = Rng::seed_from_u64(1);
    loop {
        budget.check()?;
        let back = sides.map(|side| rng.random_range(0..side));
        let is_met = |at: Square| squares.binary_search(&shifted(spot(at), back, sides)).is_ok();
        if marks.iter().filter(|mark| is_met(mark.0)).count() <= most_met {
            return Ok([0, 1].map(|axis| sides[axis] - back[axis]));
        }
    }
}
