//! Maps of the squares that take legal placements to legal placements, and the rules that rest on them.

use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::lemmas::set::Set;
use crate::lemmas::{Lemma, Lemmas};
use crate::reader::{Words, number, shown};

/// So few that no sum of their weights can overflow.
const MOST_BALANCES: usize = 64;

/// Reads cycles with `;` between them, and returns the image of every square.
pub(crate) fn read(words: Words, board: &Board) -> Result<Vec<u32>> {
    let (mut map, mut is_named) = (Vec::from_iter(board.squares()), vec![false; board.open.len()]);
    let mut last = None;
    for word in words {
        if word == ";" {
            last = None;
            continue;
        }
        let square = board.square(word)?;
        let is_new = !std::mem::replace(&mut is_named[square as usize], true);
        ensure!(is_new, "square {} is named twice", board.name(square));
        // The newest square of a cycle takes over the way back to its first.
        if let Some(last) = last.replace(square) {
            map.swap(last as usize, square as usize);
        }
    }
    confirm(&map, board).map(|()| map)
}

/// The permutation must keep the open squares, the targets, and every conflict and guard.
pub(crate) fn confirm(map: &[u32], board: &Board) -> Result<()> {
    let sorted = |squares: &mut dyn Iterator<Item = u32>| {
        let mut squares = Vec::from_iter(squares);
        squares.sort_unstable();
        squares.dedup();
        squares
    };
    let is_open = |square: &u32| board.open[*square as usize];
    let is_target = |square: u32| board.unguarded.get(square as usize) == Some(&true);
    let conflicts = |square: u32| board.conflicts(square).filter(is_open);
    let image = |square: u32| map[square as usize];
    for (from, to) in board.squares().map(|from| (from, image(from))) {
        board.poll()?;
        let names = || format!("{} to {}", board.name(from), board.name(to));
        ensure!(is_open(&from) == is_open(&to), "it takes {}, and only one is open", names());
        ensure!(
            is_target(from) == is_target(to),
            "it takes {}, and only one needs a guard",
            names()
        );
        if is_open(&from) && board.forbids_conflicts() {
            let is_kept = sorted(&mut conflicts(from).map(image)) == sorted(&mut conflicts(to));
            ensure!(is_kept, "it takes {}, but not the conflicts with it", names());
        }
        if is_target(from) {
            let mapped = sorted(&mut board.guards_of(from).map(image));
            let is_kept = mapped == sorted(&mut board.guards_of(to));
            ensure!(is_kept, "it takes {}, but not the guards with it", names());
        }
    }
    Ok(())
}

/// Symmetries are numbered from 1.
fn numbered(symmetry: usize, lemmas: &Lemmas) -> Result<&[u32]> {
    let map = symmetry.checked_sub(1).and_then(|index| lemmas.symmetries.get(index));
    map.map(Vec::as_slice).ok_or_else(|| wrong!("there is no symmetry {symmetry}"))
}

/// What holds of some squares holds of their images.
pub(crate) fn image(lemma: usize, symmetry: usize, lemmas: &mut Lemmas) -> Result<Lemma<Set>> {
    ensure!(!lemmas.is_one_sided, "a balance or an `orbit` lemma has used up the symmetries");
    let (map, Lemma { set, given, taken, bound }) =
        (numbered(symmetry, lemmas)?, lemmas.get(lemma));
    let images = [set, given, taken]
        .map(|set| Vec::from_iter(lemmas.ranking.squares(set).map(|square| map[square as usize])));
    let [set, given, taken] = images.map(|squares| lemmas.ranking.set_of(squares.into_iter()));
    Ok(Lemma { set, given, taken, bound })
}

/// A placement with a piece in the orbit of `square` has an image with one on `square` itself.
///
/// Returns for each other square of the orbit the place of an earlier one, and the symmetry that
/// leads from there.
pub(crate) fn anchor(
    square: u32,
    board: &Board,
    live: &[bool],
    lemmas: &mut Lemmas,
) -> Result<Vec<(usize, usize)>> {
    board.require_open(square)?;
    let Lemmas { symmetries, orbit, .. } = lemmas;
    board.meter.spend((live.len() * symmetries.len()) as u64)?;
    symmetries.iter().try_for_each(|map| require_drops_kept(map, board, live))?;
    let (mut is_reached, mut steps, mut next) = (vec![false; live.len()], Vec::new(), 0);
    (is_reached[square as usize], *orbit) = (true, vec![square]);
    while let Some(&from) = orbit.get(next) {
        for (symmetry, to) in symmetries.iter().map(|map| map[from as usize]).enumerate() {
            if !std::mem::replace(&mut is_reached[to as usize], true) {
                orbit.push(to);
                steps.push((next, symmetry));
            }
        }
        next += 1;
    }
    Ok(steps)
}

/// The anchor, and the set of its orbit, for a lemma that rests on it.
pub(crate) fn orbit(lemmas: &mut Lemmas) -> Result<(u32, Set)> {
    let &anchor = lemmas.orbit.first().ok_or_else(|| wrong!("there is no anchor"))?;
    lemmas.is_one_sided = true;
    Ok((anchor, lemmas.ranking.set_of(lemmas.orbit.iter().copied())))
}

fn require_drops_kept(map: &[u32], board: &Board, live: &[bool]) -> Result<()> {
    match board.squares().find(|&from| live[from as usize] != live[map[from as usize] as usize]) {
        Some(from) => Err(wrong!("only one of {} and its image is dropped", board.name(from))),
        None => Ok(()),
    }
}

/// Reads `under 1 2,3:40 …`, and returns the number of that symmetry. Each square has that weight, and
/// its image the negative. So a placement or its image weighs 0 at most, and obeys all that it did.
pub(crate) fn balance(
    mut words: Words,
    board: &Board,
    live: &[bool],
    lemmas: &mut Lemmas,
) -> Result<usize> {
    ensure!(board.statement.question.has_targets(), "only domination has balances");
    ensure!(lemmas.balances.len() < MOST_BALANCES, "there may be {MOST_BALANCES} balances at most");
    ensure!(lemmas.orbit.is_empty(), "the anchor has used up the symmetries");
    let symmetry = words.labelled("under")?;
    let (map, mut weights) = (numbered(symmetry, lemmas)?, vec![0; live.len()]);
    for word in words {
        let parts = word.split_once(':');
        let (square, weight) = parts.ok_or_else(|| wrong!("{} has no weight", shown(word)))?;
        let (square, weight) = (board.square(square)?, i64::from(number::<u32>(weight)?));
        board.require_open(square)?;
        (weights[square as usize], weights[map[square as usize] as usize]) = (weight, -weight);
    }
    board.meter.spend((live.len() * (1 + lemmas.balances.len())) as u64)?;
    require_drops_kept(map, board, live)?;
    for (from, to) in map.iter().map(|&to| to as usize).enumerate() {
        let name = || board.name(from as u32);
        ensure!(weights[from] == -weights[to], "{} and its image do not weigh 0 together", name());
        let is_kept = lemmas.balances.iter().all(|earlier| earlier[from] == earlier[to]);
        ensure!(is_kept, "an earlier balance weighs {} and its image differently", name());
    }
    lemmas.ranking.set_of(board.squares().filter(|&square| weights[square as usize] != 0));
    lemmas.balances.push(weights);
    lemmas.is_one_sided = true;
    Ok(symmetry)
}

#[cfg(test)]
mod tests {
    use rand::{Rng as _, SeedableRng};

    use super::*;
    use crate::limits::{Limits, Meter};
    use crate::statement::Question;
    use crate::testing::{Rng, legal_placements, mask, random_board, random_map};

    #[test]
    fn an_accepted_map_keeps_the_legal_placements() {
        let limits = Limits::default();
        let (meter, mut rng, mut verdicts) = (Meter::new(&limits), Rng::seed_from_u64(1), [0; 2]);
        for _ in 0..6000 {
            let (independent, total) = (rng.random(), rng.random_bool(0.2));
            let question = if rng.random() {
                Question::Max
            } else {
                Question::Dominate { independent, total }
            };
            let board = random_board(&mut rng, question, 3, &meter);
            let map = random_map(&mut rng, &board);
            let is_accepted = confirm(&map, &board).is_ok();
            verdicts[usize::from(is_accepted)] += 1;
            if is_accepted {
                let mut legal = legal_placements(&board);
                legal.sort_unstable();
                for pieces in &legal {
                    let taken = board.squares().filter(|square| pieces >> square & 1 == 1);
                    let image = mask(taken.map(|square| map[square as usize]));
                    assert!(legal.binary_search(&image).is_ok(), "{map:?} {:?}", board.statement);
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
    }
}
