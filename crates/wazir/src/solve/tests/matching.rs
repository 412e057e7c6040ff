use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::cancelled_after;
use crate::geometry::Lines;
use crate::model::Lists;
use crate::optimise::dominoes;
use crate::solve::by_matching;
use crate::solve::layout::Layout;
use crate::testing::{Rng, Rules, certified, most_by_brute_force, random_problem, seeded, veripb};
use crate::{Board, Budget, Cell, ErrorKind, Optimum, Problem, Question, Shape, render};

const PIECES: [&str; 14] =
    ["W", "F", "D", "A", "N", "C", "Z", "WN", "fF", "R", "B", "fR", "DD", "sRfrB"];

fn matched(problem: &Problem, budget: &Budget) -> Option<Optimum> {
    let layout = Layout::new(problem, &Question::Max, budget).ok()?;
    by_matching(&layout, budget).unwrap().map(|found| layout.conclude(found, None).unwrap())
}

fn small_problem(rng: &mut Rng, side: u32) -> Problem {
    let problem = random_problem(rng, side);
    match rng.random_bool(0.7) {
        true => Problem::new(problem.board().clone(), PIECES.choose(rng).unwrap().parse().unwrap()),
        false => problem,
    }
}

fn drawn(
    rows: usize,
    cols: usize,
    piece: &str,
    mut cell: impl FnMut(usize, usize) -> Cell,
) -> Problem {
    let cells = (0..rows * cols).map(|index| cell(index / cols, index % cols)).collect();
    Problem::new(Board::from_cells(rows, cols, cells), piece.parse().unwrap())
}

fn scattered(rows: usize, cols: usize, piece: &str, mark: Cell, share: f64) -> Problem {
    let mut rng = seeded(7);
    drawn(rows, cols, piece, |_, _| if rng.random_bool(share) { mark } else { Cell::Free })
}

fn shaped(problem: &Problem, shape: Shape) -> Problem {
    Problem::new(problem.board().clone().with_shape(shape), problem.piece().clone())
}

#[test]
fn small_problems_agree_with_brute_force() {
    let (mut rng, budget, mut solved) = (seeded(1), Budget::default().with_threads(1), 0);
    for _ in 0..4000 {
        let problem = small_problem(&mut rng, 6);
        let Some(optimum) = matched(&problem, &budget) else { continue };
        assert_eq!(optimum.value().cloned(), most_by_brute_force(&problem).map(Into::into));
        let rules = Rules::new(&problem);
        assert!(rules.is_peaceful(rules.mask(&optimum.placement(&budget).unwrap())));
        certified(&optimum);
        let text = render::explanation(&optimum, &budget).unwrap().replace('\n', " ");
        assert!(text.contains(&format!("has {optimum}, so that is the most")), "{text}");
        solved += 1;
    }
    assert!(solved > 2000, "{solved}");
}

#[test]
fn every_single_leaper_on_a_plane_is_matched() {
    for (short, long) in (1..=8).flat_map(|long| (0..=long).map(move |short| (short, long))) {
        let problem = scattered(19, 23, &format!("({short},{long})"), Cell::Hole, 0.15);
        certified(&matched(&problem, &Budget::default()).unwrap());
    }
}

#[test]
fn odd_cycles_are_left_to_other_engines() {
    let ring = Problem::new(Board::new(4, 5).with_shape(Shape::Cylinder), "W".parse().unwrap());
    assert!(matched(&ring, &Budget::default()).is_none());
    assert!(matched(&scattered(9, 9, "K", Cell::Hole, 0.1), &Budget::default()).is_none());
}

#[test]
fn boards_of_several_bands_give_one_certificate_on_any_number_of_threads() {
    for (piece, rows, shape) in [("W", 1401, Shape::Plane), ("N", 1402, Shape::Torus)] {
        let problem = shaped(&scattered(rows, 200, piece, Cell::Hole, 0.12), shape);
        let on = |threads| matched(&problem, &Budget::default().with_threads(threads)).unwrap();
        let (alone, shared) = (on(1), on(3));
        certified(&shared);
        let placement = |optimum: &Optimum| optimum.placement(&Budget::default()).unwrap();
        assert!(placement(&alone) == placement(&shared));
    }
}

#[test]
fn riders_among_walls_are_certified_on_every_shape() {
    for piece in ["R", "B", "sR", "DD"] {
        for shape in [Shape::Plane, Shape::Cylinder, Shape::Torus] {
            let problem = shaped(&scattered(70, 90, piece, Cell::Wall, 0.2), shape);
            certified(&matched(&problem, &Budget::default()).unwrap());
        }
    }
}

#[test]
fn a_winding_corridor_needs_no_deep_stack() {
    // One path of 2·250² + 2·250 − 1 squares.
    let is_path = |row: usize, col| row.is_multiple_of(2) || col == [499, 0][row / 2 % 2];
    let problem =
        drawn(499, 500, "W", |row, col| if is_path(row, col) { Cell::Free } else { Cell::Hole });
    let solve = move || matched(&problem, &Budget::default().with_threads(1)).unwrap().to_string();
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(solve).unwrap();
    assert_eq!(thread.join().unwrap(), (250 * 500 + 249usize).div_ceil(2).to_string());
}

#[test]
fn a_stop_at_any_moment_leaves_true_bounds_and_a_legal_placement() {
    let wazirs = scattered(300, 300, "W", Cell::Hole, 0.2);
    // No pattern colours this one, so the colours are searched for.
    let slit = drawn(300, 301, "W", |_, col| if col == 7 { Cell::Hole } else { Cell::Free });
    for problem in
        [wazirs, shaped(&slit, Shape::Cylinder), scattered(300, 300, "R", Cell::Wall, 0.2)]
    {
        let exact = matched(&problem, &Budget::default()).unwrap().value().cloned().unwrap();
        let mut stops = 0;
        for allowed in 0.. {
            let optimum = matched(&problem, &cancelled_after(allowed)).unwrap();
            let (lower, upper) = optimum.bounds().unwrap();
            assert!(*lower <= exact && exact <= *upper);
            let Some(stop) = optimum.stopped() else { break };
            assert_eq!((stop.kind(), optimum.value()), (ErrorKind::Cancelled, None));
            assert_eq!(*lower, optimum.placement(&Budget::default()).unwrap().len().into());
            stops += 1;
        }
        assert!(stops > 2, "{stops}");
    }
}

/// Kuhn's algorithm, the plainest one: whether an augmenting path starts at `v`.
fn augments(v: usize, edges: &[Vec<u32>], seen: &mut [bool], mate: &mut [Option<usize>]) -> bool {
    edges[v].iter().map(|&u| u as usize).any(|u| {
        let found = !std::mem::replace(&mut seen[u], true)
            && mate[u].is_none_or(|other| augments(other, edges, seen, mate));
        if found {
            mate[u] = Some(v);
        }
        found
    })
}

#[test]
fn listed_graphs_agree_with_a_plain_algorithm() {
    let mut rng = seeded(2);
    for round in 0..300 {
        // The dense ones have more neighbours than a byte can count.
        let (most, density) =
            if round % 50 == 0 { (700, 0.9) } else { (60, rng.random_range(0.0..0.15)) };
        let (left, right) = (rng.random_range(1..most), rng.random_range(1..most));
        let mut edges = vec![Vec::new(); left + right];
        for (v, u) in (0..left).flat_map(|v| (left..left + right).map(move |u| (v, u))) {
            if rng.random_bool(density) {
                edges[v].push(u as u32);
                edges[u].push(v as u32);
            }
        }
        let mut mate = vec![None; edges.len()];
        let augment = |&v: &usize| augments(v, &edges, &mut vec![false; edges.len()], &mut mate);
        let pairs = (0..left).filter(augment).count();

        let network: Lists = edges.iter().cloned().collect();
        let (tiles, chosen) = dominoes(&network, &Budget::default()).unwrap().unwrap();
        assert_eq!(tiles.iter().filter(|tile| tile.len() == 2).count(), pairs);
        assert_eq!((tiles.len(), chosen.len()), (edges.len() - pairs, edges.len() - pairs));
        let mut around = chosen.iter().flat_map(|&v| &edges[v as usize]);
        assert!(around.all(|u| chosen.binary_search(u).is_err()));
    }
}

#[test]
fn a_family_on_a_plane_has_the_lines_that_walking_finds() {
    let (mut rng, budget) = (seeded(4), Budget::default());
    for _ in 0..1500 {
        let problem = shaped(&random_problem(&mut rng, 9), Shape::Plane);
        let Ok(Layout { grid, open, reach, .. }) = Layout::new(&problem, &Question::Max, &budget)
        else {
            continue;
        };
        for &along in &reach.lines {
            // Only a forward direction takes the quick pass.
            let [swept, walked] = [along, along.reversed()].map(|m| Lines::new(&grid, m, &open));
            assert_eq!(swept.line_of, walked.line_of);
            for line in 0..walked.spans.len() {
                let mut squares = walked.squares(line, &grid, &open);
                squares.reverse();
                assert_eq!(swept.squares(line, &grid, &open), squares);
                assert_eq!(swept.spans[line].1, walked.spans[line].1);
            }
        }
    }
}

#[test]
fn the_solver_refuses_its_own_wrong_placements() {
    let problem = Problem::new("..x\n...".parse().unwrap(), "W".parse().unwrap());
    let layout = Layout::new(&problem, &Question::Max, &Budget::default()).unwrap();
    assert!(layout.placement([0, 4]).is_ok());
    for pieces in [[0, 1], [1, 4], [0, 2]] {
        assert_eq!(layout.placement(pieces).err().unwrap().kind(), ErrorKind::Check);
    }
}

#[test]
fn veripb_verifies_random_maxima() {
    if !veripb::is_installed("veripb_verifies_random_maxima") {
        return;
    }
    let (mut rng, budget, mut verified) = (seeded(5), Budget::default(), 0);
    for round in 0..240 {
        // Every second problem is for any engine.
        let problem = [small_problem, random_problem][round % 2](&mut rng, 6);
        let Some(most) = most_by_brute_force(&problem) else { continue };
        veripb::assert_verifies(&certified(&crate::max(&problem, &budget).unwrap()), Some(most));
        verified += 1;
    }
    assert!(verified > 200, "{verified}");
}
