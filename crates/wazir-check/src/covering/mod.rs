//! The rules for covering, which prove a domination number. Each lemma says that a set of squares
//! needs at least so many pieces, given that certain other squares are empty.

mod lines;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::lemmas::set::{self, Set, difference, union};
use crate::lemmas::{Lemma, Lemmas, Step, Term, Tilt};
use crate::symmetry;

/// The search recurses once for each piece.
const MOST_BY_LINES: u64 = 64;

pub(crate) fn derive(step: &Step, board: &Board, lemmas: &mut Lemmas) -> Result<Lemma<Set>> {
    match *step {
        Step::Target(square) => target(square, board, lemmas),
        Step::Sum { depth, ref terms, ref tilt, rest, bound } => {
            pack(depth, (terms, tilt.as_ref()), rest, bound, board, lemmas)
        }
        Step::Branch { square, without, with, bound } => {
            branch((square, Set::new()), without, with, bound, board, lemmas)
        }
        Step::Orbit { without, with, bound } => {
            branch(symmetry::orbit(lemmas)?, without, with, bound, board, lemmas)
        }
        Step::Lines { ref directions, bound } => {
            ensure!(
                (1..=MOST_BY_LINES).contains(&bound),
                "`lines` needs 1 to {MOST_BY_LINES} pieces"
            );
            lines::refute(directions, bound as u32 - 1, board)?;
            let open = board.squares().filter(|&square| board.open[square as usize]);
            Ok(Lemma { bound, ..Lemma::single(lemmas.ranking.set_of(open)) })
        }
        Step::Spread(ref cases) => spread(cases, board, lemmas),
        Step::Image { lemma, symmetry } => symmetry::image(lemma, symmetry, lemmas),
        Step::Clique(_) | Step::Line { .. } | Step::Given { .. } | Step::Residues { .. } => {
            Err(wrong!("this is no rule for domination"))
        }
    }
}

/// The squares that guard a target need one piece.
fn target(square: u32, board: &Board, lemmas: &mut Lemmas) -> Result<Lemma<Set>> {
    ensure!(board.unguarded[square as usize], "square {} needs no new guard", board.name(square));
    Ok(Lemma::single(lemmas.ranking.set_of(board.guards_of(square))))
}

/// No piece meets more than `depth` of the lemmas' total, once heavier squares are given as empty.
fn pack(
    depth: u64,
    (terms, tilt): (&[Term], Option<&Tilt>),
    rest: Option<usize>,
    bound: u64,
    board: &Board,
    lemmas: &mut Lemmas,
) -> Result<Lemma<Set>> {
    let mut sum = lemmas.sum(terms, board.meter)?;
    if let Some(Tilt { balances, taken }) = tilt {
        taken.iter().try_for_each(|&square| board.require_open(square))?;
        let taken = lemmas.ranking.set_of(taken.iter().copied());
        lemmas.tilt(&mut sum, *balances, &taken, board.meter)?;
    }
    let given = union(&sum.given, &sum.squares(|load| load > depth as i64));
    let loaded = difference(&sum.squares(|_| true), &given);
    let Some(rest) = rest.map(|id| lemmas.get(id)) else {
        let proved = (sum.total.max(0) as u64).div_ceil(depth);
        ensure!(bound <= proved, "these lemmas need {proved} pieces, not {bound}");
        return Ok(Lemma { set: loaded, given, taken: sum.taken, bound });
    };
    // A piece on a lightly loaded square leaves so much of the total that `bound - 1` others are
    // needed. Without such a piece, the `rest` lemma may take those squares as empty.
    ensure!(bound <= rest.bound, "the rest needs {}, which is less than {bound}", rest.bound);
    let enough = i128::from(sum.total) - i128::from(depth) * (i128::from(bound) - 2);
    ensure!(enough > 0 || tilt.is_some(), "these lemmas rule out no square");
    let still_given = match enough > 0 {
        true => set::intersection(rest.given, &sum.loaded(|load| i128::from(load) >= enough)),
        false => difference(rest.given, &sum.loaded(|load| i128::from(load) < enough)),
    };
    let set = union(&union(&loaded, rest.set), &difference(rest.given, &still_given));
    let (given, taken) = (union(&given, &still_given), union(&sum.taken, rest.taken));
    Ok(Lemma { set: difference(&set, &given), given, taken, bound })
}

/// Either `square` is empty, and its `orbit` too, or it holds a piece beside those that the other case needs.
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
    let cleared = match board.forbids_conflicts() {
        true => lemmas.ranking.known_set_of(board.conflicts(square)),
        false => Set::new(),
    };
    let (without, with) = (lemmas.get(without), lemmas.get(with));
    ensure!(
        !set::contains(with.set, own[0]),
        "the piece on {} is counted twice",
        board.name(square)
    );
    let proved = without.bound.min(1 + with.bound);
    ensure!(bound == proved, "the two cases give {proved}, not {bound}");
    let given =
        union(&difference(without.given, &union(&own, &orbit)), &difference(with.given, &cleared));
    let set = union(&own, &union(without.set, with.set));
    let taken = union(without.taken, &difference(with.taken, &own));
    Ok(Lemma { set: difference(&set, &given), given, taken, bound })
}

/// With fewer pieces than there are cases, one of their disjoint assumptions holds.
fn spread(cases: &[usize], board: &Board, lemmas: &Lemmas) -> Result<Lemma<Set>> {
    let (mut sets, mut assumed, bound) = (Set::new(), Set::new(), cases.len() as u64);
    for &id in cases {
        let case = lemmas.get(id);
        board.meter.spend((1 + sets.len() + assumed.len()) as u64)?;
        ensure!(case.bound >= bound, "lemma {id} needs {}, which is less than {bound}", case.bound);
        ensure!(case.taken.is_empty(), "lemma {id} assumes a piece");
        let is_apart = set::intersection(&assumed, case.given).is_empty();
        ensure!(is_apart, "lemma {id} assumes a square that an earlier case does");
        (sets, assumed) = (union(&sets, case.set), union(&assumed, case.given));
    }
    Ok(Lemma { set: union(&sets, &assumed), given: vec![], taken: vec![], bound })
}

/// A piece on `square` can move to `better`: each target that it guards is guarded from there too,
/// or is guarded whenever some other target is, by a piece that stands elsewhere.
pub(crate) fn drop_square(
    square: u32,
    better: u32,
    board: &Board,
    live: &mut [bool],
) -> Result<()> {
    ensure!(!board.forbids_conflicts(), "no square may be dropped where conflicts matter");
    for named in [square, better] {
        ensure!(live[named as usize], "square {} is dropped or not open", board.name(named));
    }
    ensure!(square != better, "square {} can't stand in for itself", board.name(square));
    let kept: BTreeSet<_> = targets_of(better, board).collect();
    for target in targets_of(square, board).filter(|target| !kept.contains(target)) {
        ensure!(
            is_implied(target, square, board, live)?,
            "square {} guards {}, and square {} does not",
            board.name(square),
            board.name(target),
            board.name(better)
        );
    }
    live[square as usize] = false;
    Ok(())
}

fn targets_of(piece: u32, board: &Board) -> impl Iterator<Item = u32> {
    board.guarded_by(piece).filter(|&to| board.unguarded[to as usize])
}

/// Whether there is a target all of whose live guards also guard `target`, and are not `dropped`.
fn is_implied(target: u32, dropped: u32, board: &Board, live: &[bool]) -> Result<bool> {
    let live_guards = |target| board.guards_of(target).filter(|&from| live[from as usize]);
    let guards: BTreeSet<_> = live_guards(target).filter(|&from| from != dropped).collect();
    for other in guards.iter().flat_map(|&from| targets_of(from, board)) {
        board.poll()?;
        if live_guards(other).all(|from| guards.contains(&from)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The placement must guard every target, and the lemma must need as many new pieces as it has.
/// Without a placement, the lemma must need more pieces than its set has squares.
pub(crate) fn conclude(
    id: usize,
    new_pieces: Option<&[u32]>,
    board: &Board,
    lemmas: &Lemmas,
) -> Result<()> {
    let lemma = lemmas.get(id);
    let Some(new_pieces) = new_pieces else {
        ensure!(lemma.bound > set::size(lemma.set), "lemma {id} does not rule out every placement");
        return Ok(());
    };
    require_guarded(new_pieces, board)?;
    let count = new_pieces.len() as u64;
    ensure!(
        lemma.bound == count,
        "lemma {id} needs {} new pieces, but the placement has {count}",
        lemma.bound
    );
    Ok(())
}

/// The new pieces must guard every target that the board's own pieces do not. A maximum has none.
pub(crate) fn require_guarded(new_pieces: &[u32], board: &Board) -> Result<()> {
    let mut unguarded = board.unguarded.clone();
    for &piece in new_pieces.iter().filter(|_| board.statement.question.has_targets()) {
        board.poll()?;
        board.guarded_by(piece).for_each(|square| unguarded[square as usize] = false);
    }
    match unguarded.iter().position(|&unguarded| unguarded) {
        Some(square) => {
            Err(wrong!("the placement leaves square {} unguarded", board.name(square as u32)))
        }
        None => Ok(()),
    }
}
