//! Applies the rules for domination at random, and holds each lemma against every placement that
//! guards the board.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng as _, SeedableRng};

use super::{conclude, derive, drop_square};
use crate::board::Board;
use crate::lemmas::{Lemmas, Step, Tilt};
use crate::limits::{Limits, Meter};
use crate::reader::Reader;
use crate::statement::{Move, Question, Shape, Statement};
use crate::symmetry;
use crate::testing::{
    Rng, anchored, legal_placements, mask, random_board, random_map, random_moves, random_terms,
};

fn random_question(rng: &mut Rng) -> Question {
    Question::Dominate { independent: rng.random_bool(0.3), total: rng.random_bool(0.3) }
}

/// Those of some random maps that are accepted, and on some boards a random anchor or balances too.
fn state_symmetries(rng: &mut Rng, board: &Board, lemmas: &mut Lemmas) {
    let maps = (0..6).map(|_| random_map(rng, board));
    lemmas.symmetries = maps.filter(|map| symmetry::confirm(map, board).is_ok()).collect();
    if rng.random_ratio(1, 3) {
        _ = symmetry::anchor(board.squares().choose(rng).unwrap(), board, &board.open, lemmas);
    }
    for _ in 0..6 * rng.random_range(0..2) {
        let squares = board.squares().choose_multiple(rng, 2).into_iter();
        let weights =
            squares.map(|square| format!(" {}:{}", board.name(square), rng.random_range(1..3)));
        let weights = String::from_iter(weights);
        let text = format!("under {}{weights}\nend", rng.random_range(1..3));
        _ = Reader::read_all(&mut text.as_bytes(), board.meter, |reader| {
            symmetry::balance(reader.expect()?, board, &board.open, lemmas)
        });
    }
}

/// The index of a rule, and a use of it that is most often wrong.
fn random_step(rng: &mut Rng, board: &Board, lemmas: &Lemmas) -> (usize, Step) {
    let next_id = lemmas.next_id();
    let (square, bound) = (rng.random_range(0..board.open.len() as u32), rng.random_range(1..5));
    let [first, second] = [0; 2].map(|_| rng.random_range(0..next_id));
    let rule = *[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 5, 6, 7, 8].choose(rng).unwrap();
    let step = match rule {
        0 => Step::Target(square),
        1 | 2 | 5 | 6 => {
            let (terms, rest) = (random_terms(rng, next_id), (rule % 4 == 2).then_some(first));
            let count = rng.random_range(0..3);
            let taken = board.squares().choose_multiple(rng, count);
            let tilt = (rule > 4).then_some(Tilt { balances: lemmas.balances.len(), taken });
            Step::Sum { depth: rng.random_range(1..4), terms, tilt, rest, bound }
        }
        7 => Step::Image { lemma: first, symmetry: rng.random_range(0..3) },
        8 => Step::Orbit { without: first, with: second, bound },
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
    let (mut rng, mut tight, mut refutations) = (Rng::seed_from_u64(3), [0; 9], 0);
    for _ in 0..1500 {
        let question = random_question(&mut rng);
        let board = random_board(&mut rng, question, 4, &meter);
        let (mut placements, mut lemmas) =
            (legal_placements(&board), Lemmas::new(board.open.len()));
        let fewest = |all: &[u32]| all.iter().map(|pieces| pieces.count_ones()).min();
        let optimum = fewest(&placements);
        state_symmetries(&mut rng, &board, &mut lemmas);
        for weights in &lemmas.balances {
            let weight = |pieces: u32, square: u32| {
                i64::from(pieces >> square & 1) * weights[square as usize]
            };
            placements
                .retain(|&pieces| board.squares().map(|s| weight(pieces, s)).sum::<i64>() <= 0);
        }
        let anchored = anchored(&placements, &lemmas);
        assert_eq!(fewest(&anchored), optimum, "{:?}", board.statement);
        for _ in 0..340 {
            let (rule, step) = random_step(&mut rng, &board, &lemmas);
            let Ok(lemma) = derive(&step, &board, &mut lemmas) else { continue };
            let [set, given, taken] =
                [&lemma.set, &lemma.given, &lemma.taken].map(|s| mask(lemmas.ranking.squares(s)));
            let spoken_of = if lemmas.is_one_sided { &anchored } else { &placements };
            let assumed =
                spoken_of.iter().filter(|&pieces| pieces & given == 0 && pieces & taken == taken);
            let fewest = assumed.map(|pieces| u64::from((pieces & set).count_ones())).min();
            let is_true = fewest.is_none_or(|fewest| fewest >= lemma.bound);
            assert!(is_true, "rule {rule} on {:?}", board.statement);
            // Slack lemmas would make the later ones true whatever the rules did. One whose
            // assumption no placement meets is how a case is closed.
            if fewest.is_none_or(|fewest| fewest == lemma.bound) {
                tight[rule] += usize::from(fewest >= Some(if rule == 4 { 2 } else { 1 }));
                lemmas.push(&lemma).unwrap();
                if given | taken == 0
                    && conclude(lemmas.next_id() - 1, None, &board, &lemmas).is_ok()
                {
                    assert_eq!(placements, [], "{:?}", board.statement);
                    refutations += 1;
                }
            }
        }
    }
    assert!(tight.iter().all(|&count| count > 30) && refutations > 300, "{tight:?} {refutations}");
}

#[test]
fn the_search_over_lines_accepts_no_more_than_the_minimum() {
    let limits = Limits::default();
    let meter = Meter::new(&limits);
    let (mut rng, mut tight) = (Rng::seed_from_u64(5), 0);
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    for round in 0..400 {
        let rides = directions.map(|(down, right)| Move { down, right, steps: None });
        let mut moves = Vec::from_iter(rides.into_iter().flat_map(|m| [m, m.reversed()]));
        // Some pieces are not quite queens, and the rule must refuse those or still be right.
        match round % 8 {
            0 => moves.extend(random_moves(&mut rng, 2)),
            1 => moves.truncate(6),
            _ => {}
        }
        let sides = (rng.random_range(3..=4), 4);
        let shape = *[Shape::Plane, Shape::Plane, Shape::Torus].choose(&mut rng).unwrap();
        let mut statement =
            Statement::plain(random_question(&mut rng), sides, shape, moves, &meter).unwrap();
        statement.marks.fill_with(|| *b".......x##".choose(&mut rng).unwrap());
        let board = Board::new(statement, &meter).unwrap();
        let fewest = legal_placements(&board).iter().map(|pieces| pieces.count_ones()).min();
        let Some(fewest) = fewest.map(u64::from) else { continue };
        let accepts = |bound| {
            derive(&Step::Lines { directions, bound }, &board, &mut Lemmas::new(16)).is_ok()
        };
        assert!(!accepts(fewest + 1), "{:?}", board.statement);
        tight += usize::from(fewest > 1 && accepts(fewest));
    }
    assert!(tight > 150, "{tight}");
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
