//! Weights, quotas, clues, armies, forced squares and puzzles, against brute force.

#[path = "../src/testing/veripb.rs"]
mod veripb;

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use rand::{Rng as _, SeedableRng};
use wazir::count::{Pieces, Query};
use wazir::render::Picture;
use wazir::{Board, Budget, Cell, Domination, Forced, Optimum, Per, Problem, Shape, Square, Used};

type Step = (i32, i32);
type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Each with some of its steps, of which the others are images, and whether it rides.
const PIECES: [(&str, &[Step], bool); 6] = [
    ("W", &[(0, 1)], false),
    ("K", &[(0, 1), (1, 1)], false),
    ("N", &[(1, 2)], false),
    ("R", &[(0, 1)], true),
    ("B", &[(1, 1)], true),
    ("Q", &[(0, 1), (1, 1)], true),
];

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

/// A small board with rules. Sets of squares are masks.
struct Sample {
    board: Board,
    squares: Vec<Square>,
    /// Sets, each with the numbers of pieces that it may hold.
    limits: Vec<(u32, RangeInclusive<u32>)>,
}

impl Sample {
    fn random(rng: &mut Rng, most: u32, has_floors: bool) -> Self {
        let rows = rng.random_range(1..=4);
        let cols = rng.random_range(1..=(most / rows).min(5));
        let squares =
            Vec::from_iter((0..rows * cols).map(|at| Square::new(at / cols + 1, at % cols + 1)));
        let shape = if rng.random_bool(0.2) { Shape::Torus } else { Shape::Plane };
        let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
        for &square in &squares {
            let marks = [
                Cell::Hole,
                Cell::Wall,
                Cell::Wall,
                if has_floors { Cell::Placed } else { Cell::Hole },
            ];
            board
                .set(square, marks.get(rng.random_range(0..24)).copied().unwrap_or(Cell::Free))
                .unwrap();
        }
        let regions = Vec::from_iter(squares.iter().map(|_| rng.random_range(0..3)));
        let mut sample =
            Self { board: board.with_regions(&regions).unwrap(), squares, limits: Vec::new() };
        for per in [Per::Row, Per::Column, Per::Region]
            .into_iter()
            .filter(|_| rng.random_bool(0.35))
            .collect::<Vec<_>>()
        {
            let least = if has_floors { rng.random_range(0..=1) } else { 0 };
            let most = least + rng.random_range(u32::from(!has_floors)..=2);
            sample.board =
                sample.board.with_quota(per, format!("{least}..{most}").parse().unwrap());
            let owner = |at: usize| match per {
                Per::Row => sample.squares[at].row,
                Per::Column => sample.squares[at].col,
                _ => regions[at],
            };
            for number in BTreeSet::from_iter((0..regions.len()).map(owner)) {
                let set = sample.set(|at| owner(at) == number);
                if per != Per::Region || set & !sample.holding(Cell::Wall) != 0 {
                    sample.limits.push((set, least..=most));
                }
            }
        }
        for wall in sample
            .members(sample.holding(Cell::Wall))
            .filter(|_| has_floors && rng.random())
            .collect::<Vec<_>>()
        {
            let around = sample.attacks(0, wall) & !sample.holding(Cell::Hole);
            let clue = rng.random_range(0..=around.count_ones().min(2));
            sample.board.set_clue(sample.squares[wall], clue).unwrap();
            sample.limits.push((around, clue..=clue));
        }
        sample
    }

    fn set(&self, test: impl Fn(usize) -> bool) -> u32 {
        (0..self.squares.len()).filter(|&at| test(at)).map(|at| 1 << at).sum()
    }

    fn members(&self, set: u32) -> impl Iterator<Item = usize> + use<> {
        (0..self.squares.len()).filter(move |at| set >> at & 1 == 1)
    }

    fn mask(&self, squares: &[Square]) -> u32 {
        self.set(|at| squares.contains(&self.squares[at]))
    }

    fn holding(&self, cell: Cell) -> u32 {
        self.set(|at| self.board.get(self.squares[at]) == Some(cell))
    }

    fn attacks(&self, piece: usize, from: usize) -> u32 {
        let (_, steps, rides) = PIECES[piece];
        let (last, mut all) = (self.squares[self.squares.len() - 1], 0);
        let (rows, cols) = (last.row as i32, last.col as i32);
        let turned = steps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        for (down, right) in turned.flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)]) {
            for times in 1..=if rides { 20 } else { 1 } {
                let (mut row, mut col) =
                    (from as i32 / cols + times * down, from as i32 % cols + times * right);
                if self.board.shape() == Shape::Torus {
                    (row, col) = (row.rem_euclid(rows), col.rem_euclid(cols));
                }
                let is_on = (0..rows).contains(&row) && (0..cols).contains(&col);
                if !is_on || self.holding(Cell::Wall) >> (row * cols + col) & 1 == 1 {
                    break;
                }
                all |= 1 << (row * cols + col);
            }
        }
        all & !(1 << from)
    }

    fn meets_limits(&self, pieces: u32) -> bool {
        self.limits.iter().all(|(set, range)| range.contains(&(set & pieces).count_ones()))
    }

    /// `None` where the placed pieces are in a conflict that is forbidden, which is an error.
    fn placements(&self, piece: usize, apart: bool, guard: bool) -> Option<Vec<u32>> {
        let (free, placed) = (self.holding(Cell::Free), self.holding(Cell::Placed));
        let attacks = Vec::from_iter((0..self.squares.len()).map(|at| self.attacks(piece, at)));
        let attacked = |pieces| self.members(pieces).fold(0, |all, at| all | attacks[at]);
        let obeys = |&pieces: &u32| {
            (!apart || attacked(pieces) & pieces == 0)
                && (!guard || free & !(attacked(pieces) | pieces) == 0)
                && self.meets_limits(pieces)
        };
        let all =
            (0..1 << self.squares.len()).filter(|new| new & !free == 0).map(|new| new | placed);
        (!apart || attacked(placed) & placed == 0).then(|| all.filter(obeys).collect())
    }

    fn assert_forced(&self, forced: Option<Forced>, placements: &[u32]) {
        let uses = forced.map(|forced| {
            [Used::Always, Used::Sometimes].map(|used| self.mask(&forced.squares(used)))
        });
        let (all, any) =
            placements.iter().fold((!0, 0), |(all, any), pieces| (all & pieces, any | pieces));
        assert_eq!(uses, (!placements.is_empty()).then_some([all, any & !all]), "{:?}", self.board);
    }
}

fn confirm(optimum: &Optimum, expected: Option<u64>, with_veripb: bool) {
    assert_eq!(optimum.value(), expected.map(Into::into).as_ref(), "{:?}", optimum.problem());
    let certificate = optimum.certificate(1 << 24, &budget()).unwrap();
    let settled = wazir::check(certificate.as_bytes(), &budget()).unwrap();
    assert_eq!((settled.answer, &settled.problem), (expected, optimum.problem()));
    wazir::render::explanation(optimum, &budget()).unwrap();
    Picture::of_optimum(optimum, &budget()).unwrap().tikz().unwrap();
    if with_veripb && veripb::is_installed("VeriPB on rules") {
        veripb::assert_verifies(certificate.as_bytes(), expected);
    }
}

#[test]
fn optima_their_certificates_and_their_forced_squares() {
    for seed in 0..1500 {
        let rng = &mut Rng::seed_from_u64(seed);
        let (mut sample, piece) =
            (Sample::random(rng, 12, true), rng.random_range(0..PIECES.len()));
        let mut weights = vec![1; sample.squares.len()];
        if rng.random_bool(0.6) {
            let heaviest = [2, 9, 1 << 40][rng.random_range(0..3)];
            weights.fill_with(|| rng.random_range(0..=heaviest));
            sample.board = sample.board.with_weights(weights.clone()).unwrap();
        }
        let (guard, mut variant) = (rng.random::<bool>(), Domination::default());
        variant.independent = rng.random();
        let Some(mut all) = sample.placements(piece, !guard || variant.independent, guard) else {
            continue;
        };
        let problem = Problem::new(sample.board.clone(), PIECES[piece].0.parse().unwrap());
        let total = |&pieces: &u32| sample.members(pieces).map(|at| weights[at]).sum::<u64>();
        let (optimum, expected) = match guard {
            true => (wazir::dominate(&problem, &variant, &budget()), all.iter().map(total).min()),
            false => (wazir::max(&problem, &budget()), all.iter().map(total).max()),
        };
        let optimum = optimum.unwrap();
        confirm(&optimum, expected, seed < 120);
        all.retain(|pieces| Some(total(pieces)) == expected);
        assert_eq!(
            optimum.placement(&budget()).is_ok_and(|best| all.contains(&sample.mask(&best))),
            expected.is_some()
        );
        sample.assert_forced(optimum.forced(&budget()).unwrap(), &all);
    }
}

#[test]
fn counts_lists_reviews_and_puzzles() {
    for seed in 0..1200 {
        let rng = &mut Rng::seed_from_u64(seed);
        let (sample, piece) = (Sample::random(rng, 12, true), rng.random_range(0..PIECES.len()));
        let (kind, k) = (rng.random_range(0..3), rng.random_range(0..8));
        let Some(mut all) = sample.placements(piece, kind < 2, kind > 0) else { continue };
        let sizes = all.iter().map(|pieces| pieces.count_ones());
        let (pieces, size) = match k {
            0 => (Pieces::Most, sizes.max()),
            1 => (Pieces::Fewest, sizes.min()),
            2 | 3 => (Pieces::Exactly(k.into()), Some(k)),
            _ => (Pieces::Any, None),
        };
        all.retain(|pieces| size.is_none_or(|size| size == pieces.count_ones()));
        let query_on = |board: Board| {
            let query = Query::new(Problem::new(board, PIECES[piece].0.parse().unwrap()))
                .with_pieces(pieces.clone());
            [query.clone(), query.clone().maximal(), query.dominating(Domination::default())][kind]
                .clone()
        };
        let query = query_on(sample.board.clone());
        let count = query.count(&budget()).unwrap();
        assert_eq!(count.values(), [all.len().into()], "{query:?}");
        query.verify(&count, &budget()).unwrap();
        let parts =
            Vec::from_iter((1..=2).map(|part| query.count_part(part, 2, &budget()).unwrap()));
        assert_eq!(wazir::count::merge(&parts).unwrap().values(), count.values());
        let mut listed = Vec::new();
        query
            .list(&budget(), |placement| {
                listed.push(sample.mask(placement.squares()));
                ControlFlow::Continue(())
            })
            .unwrap();
        listed.sort_unstable();
        assert_eq!(listed, all, "{query:?}");
        query
            .sample(seed, &budget(), |placement| {
                assert!(all.contains(&sample.mask(placement.squares())));
                ControlFlow::Break(())
            })
            .unwrap();
        sample.assert_forced(query.forced(&budget()).unwrap(), &all);
        if k < 2 {
            continue;
        }

        let any = rng.random::<u32>() & rng.random::<u32>() & sample.holding(Cell::Free)
            | sample.holding(Cell::Placed);
        for attempt in all.first().copied().into_iter().chain([any]) {
            let mut board = sample.board.clone();
            sample
                .members(attempt)
                .for_each(|at| board.set(sample.squares[at], Cell::Placed).unwrap());
            let review = wazir::review(&query_on(board), &budget()).unwrap();
            assert_eq!(
                review.faults.is_empty(),
                all.contains(&attempt),
                "{query:?} {attempt:b} {review}"
            );
        }

        let Ok(puzzle) = wazir::pose(&query, seed, &budget()) else {
            assert!(all.is_empty(), "{query:?}");
            continue;
        };
        let givens =
            sample.set(|at| puzzle.problem.board().get(sample.squares[at]) == Some(Cell::Placed));
        let solutions = |givens: u32| {
            Vec::from_iter(all.iter().copied().filter(|pieces| pieces & givens == givens))
        };
        assert_eq!(solutions(givens), [sample.mask(&puzzle.solution)], "{query:?}");
        assert!(
            sample.members(givens & !sample.holding(Cell::Placed)).all(|at| solutions(
                givens ^ 1 << at
            )
            .len()
                > 1)
        );
    }
}

#[test]
fn armies_and_peaceable_armies() {
    for seed in 0..400 {
        let rng = &mut Rng::seed_from_u64(seed);
        let (is_peaceable, count) = (rng.random(), if seed % 4 == 0 { 3 } else { 2 });
        let sample = Sample::random(rng, if count == 3 { 6 } else { 9 }, false);
        let first = rng.random_range(0..PIECES.len());
        let kinds = Vec::from_iter((0..count).map(|kind| match is_peaceable {
            true => (first, 1),
            false => ((first + kind) % PIECES.len(), rng.random_range(1..=2)),
        }));
        let problem = match is_peaceable {
            true => {
                Problem::peaceable(sample.board.clone(), PIECES[first].0.parse().unwrap(), count)
            }
            false => {
                let entries = Vec::from_iter(
                    kinds.iter().map(|&(piece, n)| format!("{n}{}", PIECES[piece].0)),
                );
                Problem::of_army(sample.board.clone(), entries.join(",").parse().unwrap())
            }
        };
        let free = Vec::from_iter(sample.members(sample.holding(Cell::Free)));
        let attacks = Vec::from_iter(kinds.iter().map(|kind| {
            Vec::from_iter((0..sample.squares.len()).map(|at| sample.attacks(kind.0, at)))
        }));
        let whole_copies = (0..(count + 1).pow(free.len() as u32)).filter_map(|code| {
            let mut sets = vec![0u32; count + 1];
            (0..).zip(&free).for_each(|(digit, at)| {
                sets[code / (count + 1).pow(digit) % (count + 1)] |= 1 << at
            });
            let (copies, all) =
                (sets[0].count_ones() / kinds[0].1, sets[..count].iter().sum::<u32>());
            let is_fine = |kind: usize| {
                let victims = if is_peaceable { all & !sets[kind] } else { all };
                sets[kind].count_ones() == copies * kinds[kind].1
                    && sample.members(sets[kind]).all(|at| attacks[kind][at] & victims == 0)
            };
            ((0..count).all(is_fine) && sample.meets_limits(all)).then_some((copies, all))
        });
        let all = Vec::from_iter(whole_copies);
        let (most, optimum) =
            (all.iter().max().unwrap().0, wazir::max(&problem, &budget()).unwrap());
        confirm(&optimum, Some(most.into()), seed < 40);
        let best = Vec::from_iter(all.iter().filter(|each| each.0 == most).map(|each| each.1));
        sample.assert_forced(optimum.forced(&budget()).unwrap(), &best);
    }
}

#[test]
fn posed_regions_are_connected_and_leave_one_solution() {
    for (side, stars, seed) in
        (5..=9).flat_map(|side| [(side, 1, 1), (side, 1, 2)]).chain([(9, 2, 1)])
    {
        let quotas = [Per::Row, Per::Column, Per::Region];
        let board = quotas.into_iter().fold(Board::new(side, side), |board, per| {
            board.with_quota(per, wazir::Quota::exactly(stars))
        });
        let query = Query::new(Problem::new(board, "king".parse().unwrap()));
        let puzzle = wazir::pose(&query, seed, &budget()).unwrap();
        assert_eq!(puzzle, wazir::pose(&query, seed, &budget()).unwrap());
        let read =
            wazir::notation::Reader::default().regions(puzzle.to_string().as_bytes()).unwrap();
        let board = read.on(query.board().clone()).unwrap();
        assert_eq!(&board, puzzle.problem.board());
        let count = Query::new(puzzle.problem.clone()).count(&budget()).unwrap();
        assert_eq!(count.to_string(), "1");

        let (side, mut seen, mut parts) = (side as u32, BTreeSet::new(), 0);
        for start in (0..side * side).map(|at| Square::new(at / side + 1, at % side + 1)) {
            parts += u32::from(!seen.contains(&start));
            let mut stack = vec![start];
            while let Some(at @ Square { row, col }) = stack.pop() {
                if board.region(at) == board.region(start) && seen.insert(at) {
                    stack.extend(
                        [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
                            .map(|(row, col)| Square::new(row, col)),
                    );
                }
            }
        }
        assert_eq!(parts, side);
    }
}
