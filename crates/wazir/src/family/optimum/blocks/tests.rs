//! Proofs by blocks against single boards, the checker, and published formulas.

use std::sync::Arc;

use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::{prove, single};
use crate::family::optimum::{Claim, FamilyOptimum};
use crate::family::{self, Base, Checked, Formula};
use crate::optimum::Reason;
use crate::testing::{Rng, seeded};
use crate::{
    BigUint, Board, Budget, Domination, ErrorKind, Move, Piece, Problem, Question, Shape, solve,
};
use crate::{Cell, Square};

fn proved(base: Base, piece: &Piece, question: &Question) -> Option<FamilyOptimum> {
    let budget = Budget::default();
    let claim =
        Claim { base, shape: Shape::Plane, piece: piece.clone(), question: question.clone() };
    let induction = match prove(&claim, &budget) {
        Err(error) if error.kind() == ErrorKind::Limit => None,
        outcome => outcome.unwrap(),
    }?;
    let formula = induction.formula(&budget).unwrap();
    let (family, base_formula) = (claim.family(), formula.clone());
    Some(FamilyOptimum { family, formula, claim, base_formula, induction: Arc::from(induction) })
}

fn certificate(optimum: &FamilyOptimum) -> String {
    let mut text = Vec::new();
    optimum.write_certificate(&mut text, &Budget::default()).unwrap();
    String::from_utf8(text).unwrap()
}

fn value(formula: &Formula, (m, n): (u64, u64)) -> Option<BigUint> {
    formula.value(&[m.into(), n.into()][2 - formula.letters()..], &Budget::default()).unwrap()
}

/// The checker reaches the same formula, and it agrees with an engine on the boards up to `side`.
fn assert_right(optimum: &FamilyOptimum, side: u64) {
    let (budget, Claim { base, piece, question, .. }) = (Budget::default(), &optimum.claim);
    match family::check(certificate(optimum).as_bytes(), &budget) {
        Ok(Checked::Family(settled)) => assert!(optimum.follows_from(&settled, &budget).unwrap()),
        other => panic!("{other:?} for {:?}", optimum.claim),
    }
    let heights = if *base == Base::Rectangle { side } else { 0 };
    for (m, n) in (0..=heights).flat_map(|m| (0..=side).map(move |n| (m, n))) {
        let problem = optimum.family().problem(optimum.family().sizes().size(m, n));
        let engine = match problem.board().size().is_empty() {
            true => Some(BigUint::ZERO),
            false => solve::by_engine(&problem, question, None, u64::MAX, &budget)
                .unwrap()
                .value()
                .cloned(),
        };
        assert_eq!(
            value(optimum.formula(), (m, n)),
            engine,
            "{piece:?} {question:?} {base:?} at {m}, {n}"
        );
    }
    let shown = optimum.induction.illustration(&budget).unwrap().unwrap();
    let best = solve::optimum(&shown.problem, question, u64::MAX, &budget).unwrap();
    assert_eq!(best.value(), Some(&shown.pieces.len().into()), "{:?}", optimum.claim);
    assert!(is_complete(&shown.problem, question, &shown.pieces), "{:?}", optimum.claim);
    let mut squares = Vec::from_iter(shown.regions.iter().flat_map(|region| &region.squares));
    let (rows, cols) = shown.problem.board().listed_sides().unwrap();
    assert_eq!(squares.len(), rows * cols);
    squares.sort_unstable();
    assert!(squares.windows(2).all(|pair| pair[0] != pair[1]), "blocks overlap");
    assert!(optimum.explanation(&budget).unwrap().contains("first board"));
}

fn most(base: Base, piece: &str) -> FamilyOptimum {
    proved(base, &piece.parse().unwrap(), &Question::Max).unwrap_or_else(|| panic!("{piece}"))
}

/// One or two leaps or short rides, in some of their directions.
fn short_piece(rng: &mut Rng) -> Piece {
    let mut moves = Vec::new();
    for _ in 0..*[1, 1, 2].choose(rng).unwrap() {
        let (a, b) = (rng.random_range(0..=2), rng.random_range(1..=2));
        let steps = if a < 2 && b == 1 && rng.random_bool(0.2) { 2 } else { 1 };
        let ways = Move::all_ways(a, b, Some(steps));
        let count = rng.random_range(1..=ways.len());
        moves.extend(ways.choose_multiple(rng, count));
    }
    Piece::new(moves).unwrap()
}

#[test]
fn the_classic_formulas_are_found() {
    let kings =
        proved(Base::Square, &"king".parse().unwrap(), &Question::Dominate(Domination::default()));
    // Yaglom and Yaglom; OEIS A000982, A030978, A008794 and A075561.
    type Published = fn(u64) -> u64;
    let formulas: [(_, Published); 5] = [
        (most(Base::Square, "wazir"), |n| (n * n).div_ceil(2)),
        (most(Base::Square, "knight"), |n| if n == 2 { 4 } else { (n * n).div_ceil(2) }),
        (most(Base::Square, "king"), |n| n.div_ceil(2).pow(2)),
        (most(Base::Square, "WD"), |n| (n * n).div_ceil(3)),
        (kings.unwrap(), |n| n.div_ceil(3).pow(2)),
    ];
    for (optimum, formula) in formulas {
        assert_right(&optimum, 9);
        for n in (0..40).chain([1_000_001]) {
            assert_eq!(value(optimum.formula(), (0, n)), Some(formula(n).into()), "{optimum}");
        }
    }
}

#[test]
fn late_thresholds_and_narrow_boards_are_covered() {
    assert_right(&most(Base::Square, "(3,4)"), 80);
    for piece in ["ferz", "knight", "camel"] {
        assert_right(&most(Base::Rectangle, piece), 26);
    }
}

#[test]
fn random_pieces_agree_with_single_boards() {
    let (mut rng, mut found) = (seeded(13), [0; 2]);
    for _ in 0..60 {
        let (piece, width) = (short_piece(&mut rng), rng.random_range(1..=3));
        let is_max = rng.random_bool(0.7);
        let is_easy = is_max && piece.two_way().moves().len() <= 4 && !piece.rides();
        let bases = [Base::Rows(width), Base::Cols(width), Base::Square, Base::Rectangle];
        let base = *bases[..if is_easy { 4 } else { 2 }].choose(&mut rng).unwrap();
        let variant = Domination { total: rng.random_bool(0.3), ..Domination::default() };
        let question = if is_max { Question::Max } else { Question::Dominate(variant) };
        if let Some(optimum) = proved(base, &piece, &question) {
            assert_right(&optimum, if base == Base::Rectangle { 18 } else { 40 });
            found[usize::from(is_max)] += 1;
        }
    }
    assert!(found[0] >= 3 && found[1] >= 30, "{found:?}");
}

#[test]
fn an_altered_certificate_gives_no_false_formula() {
    let kings = proved(
        Base::Rectangle,
        &"king".parse().unwrap(),
        &Question::Dominate(Domination::default()),
    );
    let proofs = [
        most(Base::Square, "knight"),
        most(Base::Rectangle, "ferz"),
        most(Base::Cols(2), "knight"),
        kings.unwrap(),
    ];
    let (mut rng, budget, mut refused) = (seeded(14), Budget::default(), 0);
    for optimum in &proofs {
        let text = certificate(optimum);
        let (statement, proof) = text.split_at(text.find("by blocks").unwrap());
        for _ in 0..400 {
            let mut lines = Vec::from_iter(proof.lines().map(String::from));
            let (at, other) = (rng.random_range(0..lines.len()), rng.random_range(0..lines.len()));
            let digits =
                Vec::from_iter(lines[at].match_indices(char::is_numeric).map(|found| found.0));
            match (rng.random_range(0..6), digits.choose(&mut rng)) {
                (0, _) => drop(lines.remove(at)),
                (1, _) => lines.swap(at, other),
                (2, _) | (_, None) => {
                    lines[at] = lines[at].rsplit_once(' ').map_or("", |parts| parts.0).into()
                }
                (_, Some(&digit)) => {
                    lines[at].replace_range(digit..=digit, &rng.random_range(0..8).to_string())
                }
            }
            match family::check(format!("{statement}{}\n", lines.join("\n")).as_bytes(), &budget) {
                Ok(Checked::Family(settled)) => assert_eq!(&settled.formula, optimum.formula()),
                other => refused += usize::from(other.is_err()),
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_huge_board_has_its_case() {
    let budget = Budget::default();
    let guards = Question::Dominate(Domination::default());
    let boards =
        [("camel", 521, 517), ("zebra", 3, 90_001), ("fsN", 700, 403), ("giraffe", 60_002, 5)];
    for (piece, rows, cols) in boards {
        let problem = Problem::new(Board::new(rows, cols), piece.parse().unwrap());
        let optimum = single::optimum(&problem, &Question::Max, &budget).unwrap().unwrap();
        let engine = solve::by_engine(&problem, &Question::Max, None, u64::MAX, &budget).unwrap();
        assert_eq!(optimum.value(), engine.value(), "{piece}");
        assert!(
            is_complete(&problem, &Question::Max, &optimum.placement(&budget).unwrap()),
            "{piece}"
        );
    }
    let problem = Problem::new(Board::new(601, 500), "king".parse().unwrap());
    let optimum = single::optimum(&problem, &guards, &budget).unwrap().unwrap();
    assert_eq!(optimum.to_string(), (201 * 167).to_string());
    assert!(is_complete(&problem, &guards, &optimum.placement(&budget).unwrap()));

    let problem = Problem::new(Board::new(1_000_001, 1_000_001), "camel".parse().unwrap());
    let optimum = single::optimum(&problem, &Question::Max, &budget).unwrap().unwrap();
    assert_eq!(optimum.to_string(), (1_000_001u64 * 1_000_002 / 2).to_string());
}

/// Whether the `pieces` are free of conflicts and leave no room, or leave nothing to guard.
fn is_complete(problem: &Problem, question: &Question, pieces: &[Square]) -> bool {
    let mut board = problem.board().clone();
    pieces.iter().for_each(|&square| board.mark(square, Cell::Placed).unwrap());
    let problem = Problem::new(board, problem.piece().clone());
    let completed = solve::optimum(&problem, question, u64::MAX, &Budget::default());
    completed.is_ok_and(|completed| completed.value() == Some(&pieces.len().into()))
}

#[test]
fn blocks_explain_the_theorems_for_boards_too_large_to_draw() {
    let budget = Budget::default();
    for piece in ["wazir", "ferz", "king", "knight"] {
        for (short, long) in
            (1..=9).chain([44]).flat_map(|short| (44..48).map(move |long| (short, long)))
        {
            for board in [Board::new(short, long), Board::new(long, short)] {
                let most =
                    crate::max(&Problem::new(board, piece.parse().unwrap()), &budget).unwrap();
                let reason = most.evidence.argument(most.problem(), false, &budget).unwrap().reason;
                let Reason::MaxTheoremShownBy(_, reason) = reason else {
                    panic!("{:?}", most.problem())
                };
                let Reason::Blocks(terms) = *reason else { panic!("{:?}", most.problem()) };
                let area = |(rows, cols): (u32, u32)| rows * cols;
                let squares =
                    terms.iter().map(|term| &term.copies * (area(term.sides) - area(term.notch)));
                assert_eq!(squares.sum::<BigUint>(), (short * long).into());
                let pieces = terms.iter().map(|term| &term.copies * term.answer);
                assert_eq!(most.value(), Some(&pieces.sum()));
            }
        }
    }
}
