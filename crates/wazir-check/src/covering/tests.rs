//! Applies the rules for domination at random, and holds each lemma against every placement that
//! guards the board.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng as _, SeedableRng};

use super::{conclude, derive, drop_square};
use crate::board::Board;
use crate::lemmas::{Lemmas, Step};
use crate::limits::{Limits, Meter};
use crate::statement::Question;
use crate::testing::{Rng, legal_placements, mask, random_board, random_terms};

fn random_question(rng: &mut Rng) -> Question {
    Question::Dominate { independent: rng.random_bool(0.3), total: rng.random_bool(0.3) }
}

/// The index of a rule, and a use of it that is most often wrong.
fn random_step(rng: &mut Rng, board: &Board, lemmas: &Lemmas) -> (usize, Step) {
    let next_id = lemmas.next_id();
    let (square, bound) = (rng.random_range(0..board.open.len() as u32), rng.random_range(1..5));
    let [first, second] = [0; 2].map(|_| rng.random_range(0..next_id));
    let rule = *[0, 1, 1, 2, 2, 3, 3, 4, 4].choose(rng).unwrap();
    let step = match rule {
        0 => Step::Target(square),
        1 | 2 => {
            let (terms, rest) = (random_terms(rng, next_id), (rule == 2).then_some(first));
            Step::Sum { depth: rng.random_range(1..4), terms, rest, bound }
        }
        3 => Step::Branch { square, without: first, with: second, bound },
        _ => {
            // Cases that assume nothing would leave the rule little to do.
            let assuming = (0..next_id).filter(|&id| !lemmas.get(id).given.is_empty());
            Step::Spread(assuming.choose_multiple(rng, 1 + bound as usize / 2))
        }
    };
    (rule, step)
}

#[test]
fn every_lemma_that_a_rule_accepts_is_true() {
    let limits = Limits::default();
    let meter = Meter::new(&limits);
    let (mut rng, mut tight, mut refutations) = (Rng::seed_from_u64(3), [0; 5], 0);
    for _ in 0..1500 {
        let question = random_question(&mut rng);
        let board = random_board(&mut rng, question, 4, &meter);
        let (placements, mut lemmas) = (legal_placements(&board), Lemmas::new(board.open.len()));
        for _ in 0..200 {
            let (rule, step) = random_step(&mut rng, &board, &lemmas);
            let Ok(lemma) = derive(&step, &board, &mut lemmas) else { continue };
            let [set, given] = [&lemma.set, &lemma.given].map(|s| mask(lemmas.ranking.squares(s)));
            let assumed = placements.iter().filter(|&pieces| pieces & given == 0);
            let fewest = assumed.map(|pieces| u64::from((pieces & set).count_ones())).min();
            let is_true = fewest.is_none_or(|fewest| fewest >= lemma.bound);
            assert!(is_true, "rule {rule} on {:?}", board.statement);
            // Slack lemmas would make the later ones true whatever the rules did. One whose
            // assumption no placement meets is how a case is closed.
            if fewest.is_none_or(|fewest| fewest == lemma.bound) {
                tight[rule] += usize::from(fewest >= Some(if rule == 4 { 2 } else { 1 }));
                lemmas.push(&lemma).unwrap();
                if given == 0 && conclude(lemmas.next_id() - 1, None, &board, &lemmas).is_ok() {
                    assert_eq!(placements, [], "{:?}", board.statement);
                    refutations += 1;
                }
            }
        }
    }
    assert!(tight.iter().all(|&count| count > 30) && refutations > 300, "{tight:?} {refutations}");
}

#[test]
fn every_drop_that_is_accepted_keeps_the_minimum() {
    let limits = Limits::default();
    let meter = Meter::new(&limits);
    let (mut rng, mut drops) = (Rng::seed_from_u64(4), 0);
    for _ in 0..1500 {
        let question = random_question(&mut rng);
        let board = random_board(&mut rng, question, 4, &meter);
        let (placements, mut live) = (legal_placements(&board), board.open.clone());
        let fewest = placements.iter().map(|pieces| pieces.count_ones()).min();
        for _ in 0..30 {
            let [square, better] = [0; 2].map(|_| rng.random_range(0..live.len() as u32));
            if drop_square(square, better, &board, &mut live).is_ok() {
                let dropped = mask(board.squares().filter(|&square| !live[square as usize]));
                let left = placements.iter().filter(|&pieces| pieces & dropped == 0);
                let fewest_left = left.map(|pieces| pieces.count_ones()).min();
                assert_eq!(fewest_left, fewest, "{:?}", board.statement);
                drops += 1;
            }
        }
    }
    assert!(drops > 1000, "{drops}");
}
