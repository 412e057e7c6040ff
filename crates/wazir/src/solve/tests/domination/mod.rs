mod stops;
mod theorems;

use rand::Rng as _;

use super::{by_engine, cancelled_after, one_thread};
use crate::testing::{Rng, Rules, random_problem, seeded, veripb};
use crate::{
    Board, Budget, Cell, Domination, ErrorKind, Optimum, Problem, Question, Square, dominate,
};

fn plain(rows: u64, cols: u64, piece: &str) -> Problem {
    Problem::new(Board::new(rows, cols), piece.parse().unwrap())
}

/// A problem with sides up to `side` in any variant. Its placed pieces may conflict.
fn random_case(rng: &mut Rng, side: u32) -> (Problem, Domination) {
    let problem = random_problem(rng, side);
    let (rows, cols) = problem.board().size().sides().unwrap();
    let squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Square::new(row, col)));
    let chance = if rng.random_bool(0.3) { rng.random() } else { 0.0 };
    let is_target =
        |&s: &Square| rng.random_bool(chance) && problem.board().get(s) != Some(Cell::Wall);
    let mut variant = Domination::default().with_targets(squares.filter(is_target));
    (variant.independent, variant.total) = (rng.random_bool(0.4), rng.random_bool(0.25));
    (problem, variant)
}

/// The rules of one variant, on bit masks.
struct Referee {
    rules: Rules,
    guarded_from: Vec<u128>,
    independent: bool,
    open: u128,
    /// The targets that the board's own pieces leave.
    waiting: u128,
}

impl Referee {
    /// `None` where the board's own pieces break the rules.
    fn new(problem: &Problem, variant: &Domination) -> Option<Self> {
        let rules = Rules::new(problem);
        let (free, placed) = (rules.holding(Cell::Free), rules.holding(Cell::Placed));
        let open = if variant.independent { rules.open()? } else { free };
        let own = |square: usize| if variant.total { 0 } else { 1 << square };
        let guarded_from: Vec<_> =
            rules.attacks.iter().enumerate().map(|(s, all)| all | own(s)).collect();
        let targets =
            if variant.targets.is_empty() { free | placed } else { rules.mask(&variant.targets) };
        let fixed = rules.set(|s| matches!(rules.cells[s], Cell::Fixed(_)));
        let waiting = targets & !fixed & !rules.attacked_by_fixed();
        let mut referee =
            Self { rules, guarded_from, independent: variant.independent, open, waiting };
        referee.waiting &= !referee.guarded_by(placed);
        Some(referee)
    }

    fn guarded_by(&self, pieces: u128) -> u128 {
        members(pieces).fold(0, |all, square| all | self.guarded_from[square])
    }

    fn fewest(&self) -> Option<u64> {
        let mut best = u32::MAX;
        self.search(
            self.waiting,
            self.open,
            self.rules.holding(Cell::Placed).count_ones(),
            &mut best,
        );
        (best < u32::MAX).then_some(best.into())
    }

    fn search(&self, waiting: u128, mut open: u128, used: u32, best: &mut u32) {
        if waiting == 0 {
            *best = used.min(*best);
        } else if used + 1 < *best && waiting & !self.guarded_by(open) == 0 {
            for square in
                members(open).filter(|&s| self.guarded_from[s] >> waiting.trailing_zeros() & 1 == 1)
            {
                open &= !(1 << square);
                let closed = if self.independent { self.rules.conflicts[square] } else { 0 };
                self.search(waiting & !self.guarded_from[square], open & !closed, used + 1, best);
            }
        }
    }

    fn accepts(&self, placement: &[Square]) -> bool {
        let (all, placed) = (self.rules.mask(placement), self.rules.holding(Cell::Placed));
        placement.is_sorted()
            && all & !self.open == placed
            && self.waiting & !self.guarded_by(all) == 0
            && (!self.independent || self.rules.is_peaceful(all))
    }
}

fn members(set: u128) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn value(optimum: &Optimum) -> Option<u64> {
    assert!(optimum.is_proved(), "{optimum:?}");
    optimum.value().map(|value| value.try_into().unwrap())
}

/// Checks that a certificate settles this question with this answer.
#[track_caller]
fn assert_settles(certificate: &[u8], problem: &Problem, question: &Question, answer: Option<u64>) {
    let text = || String::from_utf8_lossy(certificate);
    let settled =
        crate::check(certificate, &one_thread()).unwrap_or_else(|e| panic!("{e}\n{}", text()));
    assert_eq!((&settled.problem, &settled.question, settled.answer), (problem, question, answer));
}

#[track_caller]
fn certified(optimum: &Optimum) -> Vec<u8> {
    let mut certificate = Vec::new();
    optimum.write_certificate(&mut certificate, &one_thread()).unwrap();
    assert_settles(&certificate, optimum.problem(), optimum.question(), value(optimum));
    certificate
}

#[test]
fn random_problems_agree_with_brute_force_and_are_certified() {
    let (mut rng, budget, mut impossible) = (seeded(1), one_thread(), 0);
    for _ in 0..2500 {
        let (problem, variant) = random_case(&mut rng, 6);
        let fewest = dominate(&problem, &variant, &budget);
        let Some(referee) = Referee::new(&problem, &variant) else {
            assert_eq!(fewest.unwrap_err().kind(), ErrorKind::Input);
            continue;
        };
        let fewest = fewest.unwrap();
        assert_eq!(value(&fewest), referee.fewest(), "{problem:?} {variant:?}");
        match fewest.value() {
            Some(_) => assert!(referee.accepts(&fewest.placement(&budget).unwrap())),
            None => impossible += 1,
        }
        certified(&fewest);
        let ending =
            if fewest.value().is_some() { ["fewest.", "piece."] } else { ["done.", "replay."] };
        let explanation = crate::render::explanation(&fewest, &budget).unwrap();
        assert!(ending.iter().any(|end| explanation.contains(end)), "{explanation}");
    }
    assert!(impossible > 100, "{impossible}");
}

#[test]
fn larger_random_problems_are_certified() {
    let (mut rng, mut with_drops) = (seeded(2), 0);
    for _ in 0..250 {
        let (problem, variant) = random_case(&mut rng, 9);
        if Referee::new(&problem, &variant).is_some() {
            let certificate = certified(&dominate(&problem, &variant, &one_thread()).unwrap());
            with_drops += usize::from(certificate.windows(5).any(|word| word == b"\ndrop"));
        }
    }
    assert!(with_drops > 20, "{with_drops}");
}

#[test]
fn veripb_accepts_random_certificates() {
    if !veripb::is_installed("domination's random certificates") {
        return;
    }
    let mut rng = seeded(3);
    for _ in 0..150 {
        let (problem, variant) = random_case(&mut rng, 7);
        if Referee::new(&problem, &variant).is_some() {
            let fewest = dominate(&problem, &variant, &one_thread()).unwrap();
            veripb::assert_verifies(&certified(&fewest), value(&fewest));
        }
    }
}

#[test]
fn threads_change_nothing() {
    let variants = [Domination::default(), Domination::default().independent()];
    for (problem, variant) in
        [plain(11, 11, "knight"), plain(9, 9, "nightrider"), plain(11, 12, "wazir")]
            .iter()
            .flat_map(|problem| variants.iter().map(move |variant| (problem, variant)))
    {
        let [alone, together] = [1, 3].map(|threads| {
            let budget = Budget::default().with_threads(threads);
            let fewest = by_engine(problem, Question::Dominate(variant.clone()), &budget);
            (fewest.placement(&budget).unwrap(), fewest.method().to_owned())
        });
        assert_eq!(alone, together);
    }
}

#[test]
fn a_target_must_be_on_the_board_and_no_wall() {
    let problem = Problem::new("..#\n.x.".parse().unwrap(), "king".parse().unwrap());
    let ask = |row, col| {
        let variant = Domination::default().with_targets([Square::new(row, col)]);
        dominate(&problem, &variant, &one_thread())
            .map(|fewest| fewest.to_string())
            .map_err(|e| e.to_string())
    };
    assert_eq!(ask(2, 2), Ok("1".into()));
    assert_eq!(ask(1, 3), Err("target 1,3 is a wall".into()));
    assert_eq!(ask(3, 1), Err("target 3,1 is off the 2x3 board".into()));
    assert_eq!(ask(0, 1), Err("target 0,1 is off the 2x3 board".into()));
}
