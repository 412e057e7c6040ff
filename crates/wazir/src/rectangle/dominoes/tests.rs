use super::*;
use crate::geometry::Reach;
use crate::optimise::matching::Network;
use crate::testing::{Rules, random_problem, seeded};
use crate::{Board, ErrorKind, Piece};

#[test]
fn the_lattice_and_the_row_scan_see_the_rules_conflicts() {
    let (mut rng, budget) = (seeded(3), Budget::default());
    for _ in 0..1500 {
        let problem = random_problem(&mut rng, 11);
        let grid = &problem.board().grid(&budget).unwrap();
        let reach = Reach::new(grid, problem.piece());
        if !reach.only_leaps() {
            continue;
        }
        let (leaps, rules) = (&reach.steps, Rules::new(&problem));
        let (lattice, mut scanned) = (Lattice::<Vec<u32>>::new(grid, leaps), vec![0; grid.area()]);
        for (row, &leap) in (0..grid.rows).flat_map(|row| leaps.iter().map(move |m| (row, m))) {
            for (from, to) in grid.leaps_from_row(row, leap).flat_map(|(from, to)| from.zip(to..)) {
                scanned[from] |= 1u128 << to;
            }
        }
        assert_eq!(scanned, rules.conflicts, "{problem:?}");
        for (square, &conflicts) in rules.conflicts.iter().enumerate() {
            let mut around = 0u128;
            lattice.around(square as u32, |u| around |= 1 << u);
            assert_eq!(around, conflicts, "{problem:?}");
        }
    }
}

#[test]
fn wrong_dominoes_are_refused() {
    const U: u32 = UNMATCHED;
    let board: Board = "..x\n...".parse().unwrap();
    let grid = board.grid(&Budget::default()).unwrap();
    let leaps = Reach::new(&grid, &Piece::wazir()).steps;
    let counted = |mate: [u32; 6]| count(&grid, &leaps, &grid.free_squares(), &mate);
    assert_eq!(counted([1, 0, U, U, 5, 4]), Ok(2));
    let (diagonal, on_a_hole) = ([4, U, U, U, 0, U], [U, 2, 1, U, U, U]);
    let (one_sided, with_itself) = ([1, 4, U, U, 1, U], [0, U, U, U, U, U]);
    for mate in [diagonal, on_a_hole, one_sided, with_itself] {
        assert_eq!(counted(mate).unwrap_err().kind(), ErrorKind::Check);
    }
}
