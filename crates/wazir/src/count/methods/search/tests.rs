//! The forecast against the work that the search then counts.

use super::Search;
use super::stage::{Grouping, Stage};
use crate::count::tests::{Values, region};
use crate::count::{Method, Pieces, Query};
use crate::{Board, Budget, Domination, Problem};

fn query(side: u64, piece: &str) -> Query {
    Query::new(Problem::new(Board::new(side, side), piece.parse().unwrap()))
}

fn search(query: &Query) -> Search {
    Search::new(&region(query), &Budget::default()).unwrap()
}

/// The placements by size that a stage finds; `None` if it gives up.
fn found(
    search: &Search,
    pieces: usize,
    grouping: Grouping,
    most_work: u64,
) -> Option<Vec<crate::BigUint>> {
    let budget = &Budget::default().with_threads(1);
    let round = Stage::new(search, pieces, false, grouping, false, budget)
        .unwrap()
        .into_round(most_work, (0, 1));
    assert_eq!(Grouping::in_scheme(&round.scheme), Some(grouping));
    let values = Values::of(&round, &Vec::from_iter(0..round.units), budget).unwrap();
    let sum = |size| values.iter().map(|value| value.term(size)).sum();
    (values.len() == round.units).then(|| (0..=pieces).map(sum).collect())
}

/// Only searches of hours are sliced, so no other test gets there.
#[test]
fn slices_add_up_to_their_stage() {
    let queens = query(7, "queen");
    for query in
        [queens.clone().dominating(Domination::default()), queens.clone().maximal(), queens]
    {
        let expected =
            query.clone().with_pieces(Pieces::Exactly(5u32.into())).count(&Budget::default());
        for (groups, slices) in [(1, 1), (1, 64), (4, 8), (64, 2)] {
            let by_size = found(&search(&query), 5, Grouping { groups, slices }, u64::MAX).unwrap();
            assert_eq!(by_size[5..], *expected.as_ref().unwrap().values(), "{groups}x{slices}");
        }
    }
}

#[test]
fn a_stage_past_its_work_leaves_units_out() {
    let search = search(&query(7, "queen").dominating(Domination::default()));
    assert_eq!(found(&search, 5, Grouping { groups: 16, slices: 1 }, 10_000), None);
}

#[test]
fn a_search_full_of_dead_ends_is_not_taken_for_a_quick_one() {
    let budget = &Budget::default().with_threads(1);
    for (side, pieces) in [(14, 68u32), (15, 80), (16, 90), (17, 100)] {
        let maximal = query(side, "wazir").maximal().with_pieces(Pieces::Exactly(pieces.into()));
        assert!(maximal.estimate(budget).unwrap().methods().eq([Method::Sweep]), "{side}");
    }
}

#[test]
fn a_cover_that_is_priced_as_quick_takes_little_work() {
    let (budget, mut checked) = (&Budget::default().with_threads(1), 0);
    for (side, piece) in [(13, "wazir"), (10, "king"), (10, "knight"), (8, "queen")] {
        let plain = query(side, piece);
        for query in [plain.clone().maximal(), plain.dominating(Domination::default())] {
            let search = search(&query);
            for pieces in (2..=search.most).step_by(3) {
                let seconds = search.seconds(pieces, 0.01, budget).unwrap();
                if seconds > 0.01 {
                    break;
                }
                let most_work = (1e10 * seconds) as u64 + 5_000_000;
                let found = found(&search, pieces, Grouping { groups: 1024, slices: 1 }, most_work);
                assert!(found.is_some(), "{pieces} of {query:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 30, "{checked}");
}
