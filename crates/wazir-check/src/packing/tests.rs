//! Applies the rules for a maximum at random, and holds each lemma against every legal placement.

use rand::seq::IndexedRandom;
use rand::{Rng as _, SeedableRng};

use super::{derive, drop_square};
use crate::board::Board;
use crate::lemmas::{Lemmas, Step};
use crate::limits::{Limits, Meter};
use crate::statement::Question;
use crate::symmetry;
use crate::testing::{
    Rng, anchored, legal_placements, mask, random_board, random_map, random_terms,
};

/// The index of a rule, and a use of it that is most often wrong.
fn random_step(rng: &mut Rng, board: &Board, next_id: usize) -> (usize, Step) {
    let squares = Vec::from_iter(board.squares());
    let (square, bound) = (*squares.choose(rng).unwrap(), rng.random_range(0..5));
    let [first, second] = [0; 2].map(|_| rng.random_range(0..next_id));
    let rule = rng.random_range(0..8);
    let step = match rule {
        0 => Step::Clique(squares.choose_multiple(rng, 1 + bound as usize).copied().collect()),
        1 => {
            let m = board.two_way.choose(rng).unwrap();
            Step::Line { from: square, along: (m.down, m.right), length: bound as u32 }
        }
        2 | 3 => {
            let terms = random_terms(rng, next_id);
            let rest = (rule == 3).then_some(first);
            Step::Sum { depth: rng.random_range(1..4), terms, tilt: None, rest, bound }
        }
        4 => Step::Branch { square, without: first, with: second, bound },
        5 => Step::Orbit { without: first, with: second, bound },
        6 => Step::Image { lemma: first, symmetry: rng.random_range(0..3) },
        _ => Step::Given { square, lemma: first, bound },
    };
    (rule, step)
}

#[test]
fn every_lemma_that_a_rule_accepts_is_true() {
    let limits = Limits::default();
    let meter = Meter::new(&limits);
    let (mut rng, mut tight) = (Rng::seed_from_u64(1), [0; 8]);
    for _ in 0..1500 {
        let board = random_board(&mut rng, Question::Max, 2, &meter);
        let (placements, mut lemmas) = (legal_placements(&board), Lemmas::new(board.open.len()));
        let maps = (0..6).map(|_| random_map(&mut rng, &board));
        lemmas.symmetries = maps.filter(|map| symmetry::confirm(map, &board).is_ok()).collect();
        if rng.random() {
            let square = rng.random_range(0..board.open.len() as u32);
            _ = symmetry::anchor(square, &board, &board.open, &mut lemmas);
        }
        let (anchored, most) = (anchored(&placements, &lemmas), |all: &[u32]| {
            all.iter().map(|pieces| pieces.count_ones()).max()
        });
        assert_eq!(most(&anchored), most(&placements), "{:?}", board.statement);
        for _ in 0..260 {
            let (rule, step) = random_step(&mut rng, &board, lemmas.next_id());
            let Ok(lemma) = derive(&step, &board, &mut lemmas) else { continue };
            let [set, given] = [&lemma.set, &lemma.given].map(|s| mask(lemmas.ranking.squares(s)));
            let spoken_of = if lemmas.is_one_sided { &anchored } else { &placements };
            let assumed = spoken_of.iter().filter(|&pieces| pieces & given == given);
            let most = assumed.map(|pieces| u64::from((pieces & set).count_ones())).max();
            assert!(most <= Some(lemma.bound), "rule {rule} on {:?}", board.statement);
            // Slack lemmas would make the later ones true whatever the rules did.
            if most == Some(lemma.bound) && set != 0 {
                tight[rule] += 1;
                lemmas.push(&lemma).unwrap();
            }
        }
    }
    assert!(tight.iter().all(|&count| count > 1000), "{tight:?}");
}

#[test]
fn every_drop_that_is_accepted_keeps_the_maximum() {
    let limits = Limits::default();
    let meter = Meter::new(&limits);
    let (mut rng, mut drops) = (Rng::seed_from_u64(2), 0);
    for _ in 0..1500 {
        let board = random_board(&mut rng, Question::Max, 2, &meter);
        let (placements, mut live) = (legal_placements(&board), board.open.clone());
        let most_on = |live: &[bool]| {
            let live = mask(board.squares().filter(|&square| live[square as usize]));
            placements.iter().map(|pieces| (pieces & live).count_ones()).max()
        };
        for _ in 0..30 {
            let [square, better] = [0; 2].map(|_| rng.random_range(0..live.len() as u32));
            let mut after = live.clone();
            if drop_square(square, better, &board, &mut after).is_ok() {
                assert_eq!(most_on(&after), most_on(&live), "{:?}", board.statement);
                (live, drops) = (after, drops + 1);
            }
        }
    }
    assert!(drops > 1000, "{drops}");
}
