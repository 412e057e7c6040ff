//! Formulas on strips against single boards, against published ones, and against forgery.

use rand::Rng as _;
use rand::seq::{IndexedMutRandom, IndexedRandom};

use super::{METHOD, Solution, Strip, StripInduction};
use crate::family::optimum::{Claim, FamilyOptimum, Induction};
use crate::family::{Base, Checked, FamilySettled, Formula, check};
use crate::testing::{Rng, assert_refused, random_piece, seeded};
use crate::{BigUint, Budget, Domination, ErrorKind, Question, Result, Shape, solve};

/// Some milliseconds.
const QUOTA: u64 = 5_000_000;

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

fn variant(independent: bool, total: bool) -> Question {
    Question::Dominate(Domination { independent, total, targets: Vec::new() })
}

fn claim(sizes: &str, shape: Shape, piece: &str, question: Question) -> Claim {
    let base = sizes.parse::<crate::family::Sizes>().unwrap().base();
    Claim { base, shape, piece: piece.parse().unwrap(), question }
}

fn random_claim(rng: &mut Rng) -> Claim {
    let width = *[0, 1, 1, 2, 2, 2, 3, 3, 3, 4].choose(rng).unwrap();
    Claim {
        base: if rng.random() { Base::Rows(width) } else { Base::Cols(width) },
        shape: *[Shape::Plane, Shape::Plane, Shape::Cylinder, Shape::Torus].choose(rng).unwrap(),
        piece: random_piece(rng),
        question: match rng.random_bool(0.3) {
            true => Question::Max,
            false => variant(rng.random_bool(0.3), rng.random_bool(0.3)),
        },
    }
}

/// By the methods for strips alone. `None` where those do not apply, or run out of `quota`.
fn proved(claim: &Claim, quota: u64) -> Option<FamilyOptimum> {
    let (strip, budget) = (Strip::new(claim, &budget()).unwrap()?, budget());
    let quota = if strip.endless.is_empty() { quota } else { quota.max(300_000_000) };
    let solution = match Solution::find(&strip, quota, &budget) {
        Err(error) if error.kind() == ErrorKind::Limit => None,
        found => found.unwrap(),
    };
    let induction = StripInduction::new(strip, solution?, &budget).unwrap();
    let formula = induction.formula(&budget).unwrap();
    let (family, base_formula, induction) =
        (claim.family(), formula.clone(), std::sync::Arc::new(induction));
    Some(FamilyOptimum { family, formula, claim: claim.clone(), base_formula, induction })
}

fn certificate(optimum: &FamilyOptimum) -> String {
    let mut text = Vec::new();
    optimum.write_certificate(&mut text, &budget()).unwrap();
    String::from_utf8(text).unwrap()
}

fn settled(text: &str) -> Result<FamilySettled> {
    match check(text.as_bytes(), &budget().with_memory(1 << 20))? {
        Checked::Family(settled) => Ok(settled),
        Checked::Board(_) => panic!("a certificate about one board"),
    }
}

fn at(formula: &Formula, n: u64) -> Option<u64> {
    formula.value(&[n.into()], &budget()).unwrap().map(|value| value.try_into().unwrap())
}

/// Holds the formula against the engines on those `lengths` that they settle quickly, and counts those.
fn compare(settled: &FamilySettled, lengths: impl Iterator<Item = u64>) -> usize {
    let agrees = |&n: &u64| {
        let problem = settled.family.problem(settled.family.sizes().size(0, n));
        let single = solve::optimum(&problem, &settled.question, QUOTA, &budget()).unwrap();
        let value = at(&settled.formula, n).map(BigUint::from);
        let is_within = match (single.bounds(), &value) {
            (Some((lower, upper)), Some(value)) => lower <= value && value <= upper,
            (bounds, None) => bounds.is_none() || single.pieces().is_none(),
            (None, Some(_)) => false,
        };
        assert!(is_within, "n = {n}: {single} against {settled:?}");
        single.is_proved()
    };
    lengths.filter(agrees).count()
}

#[test]
fn random_formulas_are_certified_and_agree_with_single_boards_far_past_their_proofs() {
    let (mut rng, mut kinds, mut far) = (seeded(1), Vec::new(), 0);
    for _ in 0..150 {
        let claim = random_claim(&mut rng);
        let Some(optimum) = proved(&claim, QUOTA) else { continue };
        let text = certificate(&optimum);
        let settled = settled(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(optimum.follows_from(&settled, &budget()).unwrap(), "{text}");
        compare(&settled, (0..10).step_by(rng.random_range(1..3)));
        far += compare(&settled, [rng.random_range(70..100)].into_iter());
        assert!(!optimum.explanation(&budget()).unwrap().is_empty());
        kinds.push((text.contains("by lines"), claim.shape == Shape::Torus));
    }
    let count = |kind| kinds.iter().filter(|&&other| other == kind).count();
    let counts = [(false, false), (false, true), (true, false), (true, true)].map(count);
    assert!(counts.iter().all(|&count| count >= 3) && far > 60, "{counts:?} {far}");
}

#[test]
fn published_formulas_are_found() {
    let plane = |sizes, piece, question| claim(sizes, Shape::Plane, piece, question);
    type Published = fn(u64) -> u64;
    let cases: [(Claim, u64, Published); 7] = [
        // The grid's domination numbers, in the columns of the OEIS's A350823.
        (plane("2xn", "W", variant(false, false)), 1, |n| n / 2 + 1),
        (plane("nx3", "W", variant(false, false)), 1, |n| (3 * n + 4) / 4),
        (plane("5xn", "W", variant(false, false)), 8, |n| (6 * n + 8) / 5),
        // A302402, A287393 and A279409.
        (plane("2xn", "W", variant(false, true)), 0, |n| 2 * n.div_ceil(3)),
        (plane("2xn", "N", variant(false, false)), 0, |n| 4 * (n / 6) + 2 * (n % 6).min(2)),
        (claim("5xn", Shape::Torus, "K", Question::Max), 5, |n| n),
        (plane("4xn", "Q", Question::Max), 4, |_| 4),
    ];
    for (claim, first, published) in cases {
        let optimum = proved(&claim, u64::MAX).unwrap();
        for n in (first..60).chain([1_000_003]) {
            assert_eq!(at(optimum.formula(), n), Some(published(n)), "{optimum:?} at {n}");
        }
    }
}

/// Changes one number by a little, or one word to another that may stand there.
fn alter(lines: &mut [Vec<String>], rng: &mut Rng) {
    let head = lines.len().min(7);
    let lines = if rng.random() { &mut lines[1..head] } else { &mut lines[1..] };
    let line = lines.choose_mut(rng).unwrap();
    let at = rng.random_range(0..line.len());
    let digits =
        Vec::from_iter(line[at].match_indices(|c: char| c.is_ascii_digit()).map(|found| found.0));
    let others: &[&str] = match line[at].as_str() {
        "plane" | "cylinder" | "torus" => &["plane", "cylinder", "torus"],
        "max" | "dominate" => &["max", "dominate", "dominate total", "dominate independent"],
        "board" => return line.swap(1, 2),
        word if line[0] == "moves" && rng.random_bool(0.3) => {
            line[at] = if word.contains('*') { word.replace('*', "") } else { format!("{word}*") };
            return;
        }
        _ => &[""],
    };
    match digits.choose(rng).filter(|_| rng.random_bool(0.7)) {
        Some(&place) => {
            let digit = line[at].as_bytes()[place];
            let digit =
                if digit == b'0' || (digit < b'9' && rng.random()) { digit + 1 } else { digit - 1 };
            line[at].replace_range(place..=place, &char::from(digit).to_string());
        }
        None => line[at] = (*others.choose(rng).unwrap()).into(),
    }
}

#[test]
fn no_altered_certificate_verifies_a_false_formula() {
    let (mut rng, mut other_claims, mut refused) = (seeded(2), 0, 0);
    for _ in 0..80 {
        let Some(optimum) = proved(&random_claim(&mut rng), QUOTA / 5) else { continue };
        let (text, mut seen) = (certificate(&optimum), Vec::new());
        let sound = Vec::from_iter(
            text.lines().map(|line| Vec::from_iter(line.split(' ').map(String::from))),
        );
        for _ in 0..60 {
            let mut lines = sound.clone();
            (0..rng.random_range(1..=2)).for_each(|_| alter(&mut lines, &mut rng));
            let text = Vec::from_iter(lines.iter().map(|line| line.join(" "))).join("\n");
            let Ok(settled) = settled(&text) else {
                refused += 1;
                continue;
            };
            if (&settled.family, &settled.question) == (optimum.family(), optimum.question()) {
                assert_eq!(settled.formula, *optimum.formula(), "{text}");
            } else if !seen.contains(&settled) {
                other_claims += 1;
                compare(&settled, [1, 2, 3, 5, 8, rng.random_range(12..30)].into_iter());
                seen.push(settled);
            }
        }
    }
    assert!(other_claims > 100 && refused > 1000, "{other_claims} {refused}");
}

#[test]
fn a_long_strip_has_the_value_of_its_family_and_a_sound_placement() {
    let (mut rng, mut routed) = (seeded(3), 0);
    for _ in 0..60 {
        let (claim, length) = (random_claim(&mut rng), rng.random_range(200..300));
        let Some(optimum) = proved(&claim, QUOTA / 5) else { continue };
        let problem = optimum.family().problem(optimum.family().sizes().size(0, length));
        let Ok(Some(single)) = (METHOD.single)(&problem, &claim.question, &budget()) else {
            continue;
        };
        assert_eq!(single.value().cloned(), at(optimum.formula(), length).map(BigUint::from));
        assert!(
            crate::render::explanation(&single, &budget())
                .unwrap()
                .contains("This is the case n =")
        );
        if single.pieces().is_none() {
            continue;
        }
        // With every piece placed already, an engine has nothing to add.
        let mut board = problem.board().clone();
        for square in single.placement(&budget()).unwrap() {
            board.set(square, crate::Cell::Placed).unwrap();
        }
        let filled = crate::Problem::new(board, claim.piece.clone());
        let again = solve::optimum(&filled, &claim.question, u64::MAX, &budget()).unwrap();
        assert_eq!(again.value(), single.value(), "{claim:?} at {length}");
        routed += 1;
    }
    assert!(routed > 15, "{routed}");
}

#[test]
fn a_strip_that_is_too_wide_is_refused_with_a_width_that_does() {
    let (small, wazirs) = (budget().with_memory(200 << 10), |sizes| {
        claim(sizes, Shape::Plane, "W", variant(false, false))
    });
    let refusal = (METHOD.prove)(&wazirs("12xn"), &small).map(|_| ());
    assert_refused(refusal, ErrorKind::Limit, "on width 12, and width 5 would do");
    assert!((METHOD.prove)(&wazirs("5xn"), &small).unwrap().is_some());
}

#[test]
fn the_picture_shows_the_block_that_repeats() {
    let optimum = proved(&claim("1xn", Shape::Plane, "W", variant(false, false)), QUOTA).unwrap();
    let text = optimum.explanation(&budget()).unwrap();
    assert!(text.contains("│ @ │ . . @ │ . . @ │ . │"), "{text}");
    let svg = crate::render::Picture::of_family(&optimum, &budget()).unwrap().svg();
    assert!(svg.contains("block that repeats") && svg.contains("ceil(n/3)"), "{svg}");
}
