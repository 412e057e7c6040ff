use num_bigint::BigUint;
use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::cost::Cost;
use super::digits::Digits;
use super::kernel::kernels;
use super::kernel::shapes::SHAPES;
use super::sweep::Sweep;
use super::units::WORTH_THREADS;
use super::writer::{Advance, State, Writer};
use super::*;
use crate::count::tests::{Values, brute, random_board, region, total};
use crate::count::{Pieces, Query};
use crate::job::Round;
use crate::sweep::{Counts, Keep, tally};
use crate::testing::{Rng, seeded};
use crate::{Board, Cell, Move, Piece, Problem, Shape, Square};

/// A wazir, a king, or any leaper that reaches one row and two columns.
fn short_piece(rng: &mut Rng) -> Piece {
    let leaps = [(0, 1i32), (1, -1), (1, 0), (1, 1), (0, 2), (1, 2), (1, -2)];
    let chosen = leaps
        .into_iter()
        .filter(|&(_, right)| rng.random_bool([0.6, 0.6, 0.1][right.unsigned_abs() as usize]));
    let moves = Vec::from_iter(chosen.map(|(down, right)| Move { down, right, steps: Some(1) }));
    match Piece::new(moves) {
        Ok(piece) if rng.random_bool(0.6) => piece,
        _ => ["W", "K"].choose(rng).unwrap().parse().unwrap(),
    }
}

fn some_pieces(rng: &mut Rng, most: u32) -> Pieces {
    let exactly = Pieces::Exactly(rng.random_range(0..most).into());
    [Pieces::Any, Pieces::Any, Pieces::Each, exactly].choose(rng).unwrap().clone()
}

struct Case {
    region: Region,
    remainders: Remainders,
}

impl Case {
    fn new(query: &Query, transposed: bool, shift: usize) -> Option<Self> {
        let budget = Budget::default();
        query.model(&budget).ok().zip(query.task(None).ok()?)?;
        let region = region(query);
        let turn = |(row, col)| if transposed { (col, row) } else { (row, col) };
        let places = Vec::from_iter(places(&region)?.into_iter().map(turn));
        let stack = Stack::new(&region.model, &places, shift)?;
        let bits = answer_bits(&region.model, &places, &budget).unwrap();
        Some(Self { remainders: Remainders::new(stack, &region, bits)?, region })
    }

    fn plain(piece: &str, rows: u64, cols: u64, pieces: Pieces) -> Self {
        let problem = Problem::new(Board::new(rows, cols), piece.parse().unwrap());
        Self::new(&Query::new(problem).with_pieces(pieces), false, 0).unwrap()
    }

    /// The units, to be run one by one or all at once in exact numbers.
    fn round(&self, exactly: bool) -> Round<'static> {
        let mut remainders = self.remainders.clone();
        remainders.whole = Cost { seconds: if exactly { 0.0 } else { f64::INFINITY }, bytes: 0.0 };
        remainders.each.seconds = WORTH_THREADS;
        remainders.into_round(false, 1.0)
    }

    fn count(&self, exactly: bool, budget: &Budget) -> Result<Vec<BigUint>> {
        let round = self.round(exactly);
        self.total(&round, Values::of(&round, &Vec::from_iter(0..round.units), budget)?)
    }

    fn total(&self, round: &Round, values: Vec<Counts>) -> Result<Vec<BigUint>> {
        Ok(self.values(total(round, values, &self.region.task)?))
    }

    fn by_hashing(&self) -> Vec<BigUint> {
        self.values(tally(&self.region.model, &self.region.task.ring, &Budget::default()).unwrap())
    }

    fn values(&self, counts: Counts) -> Vec<BigUint> {
        let values = match (self.region.task.only, self.region.task.ring.keep) {
            (Some(size), _) => vec![counts.term(size)],
            (None, Keep::Total) => vec![counts.term(0)],
            (None, _) => counts.terms,
        };
        let reduce = |value| self.region.task.ring.modulus.iter().fold(value, |value, m| value % m);
        values.into_iter().map(reduce).collect()
    }
}

#[test]
fn it_agrees_with_brute_force() {
    let (mut rng, mut compared, budget) = (seeded(61), 0, Budget::default().with_threads(1));
    for _ in 0..300 {
        let problem = Problem::new(random_board(&mut rng, 4), short_piece(&mut rng));
        let query = Query::new(problem).with_pieces(some_pieces(&mut rng, 5));
        let case = Case::new(&query, rng.random(), rng.random_range(0..2));
        let Some(case) = case.filter(|_| query.placed() == 0) else { continue };
        let expected = brute::values(&query, &brute::placements(&query).unwrap());
        assert_eq!(case.count(rng.random(), &budget).unwrap(), expected, "{query:?}");
        compared += 1;
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn it_agrees_with_the_hash_sweep_on_long_numbers() {
    let (mut rng, mut long, budget) = (seeded(62), 0, Budget::default().with_threads(2));
    for _ in 0..70 {
        let (rows, cols) = (rng.random_range(8..=22), rng.random_range(5..=9));
        let shape = *[Shape::Plane, Shape::Cylinder].choose(&mut rng).unwrap();
        let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
        for _ in 0..*[0, 0, 1, 12].choose(&mut rng).unwrap() {
            let square = Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols));
            board.set(square, Cell::Hole).unwrap();
        }
        let mut query = Query::new(Problem::new(board, short_piece(&mut rng)));
        query.pieces = some_pieces(&mut rng, 30);
        let moduli = [1, 6, u32::MAX.into(), u64::MAX];
        query.modulus = rng.random_bool(0.3).then(|| (*moduli.choose(&mut rng).unwrap()).into());
        let Some(case) = Case::new(&query, false, rng.random_range(0..2)) else { continue };
        let expected = case.by_hashing();
        for exactly in [false, true] {
            assert_eq!(case.count(exactly, &budget).unwrap(), expected, "{exactly} {query:?}");
        }
        long += usize::from(expected.iter().any(|value| value.bits() > 64));
    }
    assert!(long >= 10, "{long}");
}

/// Wide enough for several bands and stages, and for every shape.
#[test]
fn every_kernel_agrees_with_the_portable_one() {
    let budget = Budget::default();
    let six = Pieces::Exactly(6u32.into());
    for case in [
        Case::plain("W", 9, 23, Pieces::Any),
        Case::plain("K", 10, 22, Pieces::Any),
        Case::plain("W", 4, 20, six),
    ] {
        let (Remainders { stack, wanted, exact, .. }, expected) =
            (&case.remainders, case.by_hashing());
        for digits in [*exact, Digits::primes(exact.growth).next().unwrap()] {
            let run = |kernel| {
                let mut sweep = Sweep::new(stack, *wanted);
                sweep.kernel = kernel;
                sweep.finish(sweep.start(digits), &|_| Ok(()), &budget).unwrap()
            };
            let results = Vec::from_iter(kernels().map(run));
            assert!(results.iter().all(|result| *result == results[0]));
            let reduce = |number: &BigUint| digits.modulus.map_or(number.clone(), |m| number % m);
            assert_eq!(reduce(&results[0][0]), reduce(&expected[0]));
        }
    }
}

#[test]
fn wazirs_use_every_shape() {
    let case = Case::plain("W", 3, 32, Pieces::Any);
    let row = &case.remainders.stack.kinds[case.remainders.stack.paths[0][2]];
    for side in 0..2 {
        let words = words::bands(row, side).into_iter().flat_map(|band| band.words);
        let mut states =
            Vec::from_iter(words.zip(0..).map(|(cells, name)| State { layer: 0, cells, name }));
        let advance = Advance { from: row, to: row, catches_up: false };
        let step = Writer::new(states.len() as u32).advance(&mut states, side, 0, advance);
        let used = |shape| step.batches.iter().any(|batch| batch.shape == shape);
        assert!(!used(0) && (1..SHAPES.len()).all(used));
    }
}

#[test]
fn a_count_resumes_from_every_point() {
    let (budget, nine) = (Budget::default(), Pieces::Exactly(9u32.into()));
    for case in [Case::plain("K", 16, 12, Pieces::Any), Case::plain("WfrF", 7, 8, nine)] {
        for exactly in [false, true] {
            let (round, journal) = (case.round(exactly), Values::stopping());
            let run =
                || (round.run)(&Vec::from_iter(journal.len()..round.units), &journal, &budget);
            let stops = (0..100).take_while(|_| run().is_err()).count();
            let actions =
                route::Route::new(&case.remainders.stack, case.remainders.wanted).actions.len();
            assert_eq!(stops, actions * if exactly { 1 } else { round.units });
            assert_eq!(case.total(&round, journal.into_values()).unwrap(), case.by_hashing());
        }
    }
}

#[test]
fn primes_stand_in_when_exact_numbers_outgrow_the_memory() {
    let (case, budget) = (Case::plain("W", 60, 10, Pieces::Any), Budget::default().with_threads(1));
    assert_eq!(case.count(true, &budget.clone().with_memory(400 << 10)), Ok(case.by_hashing()));
    let refusal = case.count(true, &budget.with_memory(50 << 10)).unwrap_err();
    assert_eq!(refusal.kind(), crate::ErrorKind::Limit);
}

#[test]
fn a_wrong_remainder_is_caught() {
    let case = Case::plain("W", 12, 12, Pieces::Any);
    let round = case.round(false);
    let mut values =
        Values::of(&round, &Vec::from_iter(0..round.units), &Budget::default()).unwrap();
    values[1].terms[0] *= 2u32;
    assert_eq!(case.total(&round, values).unwrap_err().kind(), crate::ErrorKind::Check);
}

/// Stored parts and checkpoints name their units by this.
#[test]
fn the_units_keep_their_meaning() {
    assert_eq!(
        Case::plain("W", 40, 40, Pieces::Any).round(false).scheme,
        "dense-1/21/562949953421231"
    );
    let primes = Digits::primes(1 << 10).take(3).map(|d| (1 << d.bits) - d.modulus.unwrap());
    // The largest primes below 2⁵³.
    assert_eq!(Vec::from_iter(primes), [111, 145, 231]);
}
