use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::SeedableRng;

use super::brute::{self, Pieced};
use super::{budget, random_board, random_query};
use crate::count::list::{Listing, Paths, Rejection, Visit, backtrack, branches};
use crate::count::methods::search::Search;
use crate::count::{Pieces, Placement, Query};
use crate::query::Region;
use crate::testing::{Rng, seeded};
use crate::{Board, Domination, Problem};

/// Up to `limit` of the placements that `source` shows.
fn shown(
    query: &Query,
    listing: &Listing,
    limit: usize,
    source: impl FnOnce(Visit),
) -> Vec<Pieced> {
    let (mut all, cols) = (Vec::new(), query.board.size().sides().unwrap().1);
    let mut keep = |placement: &Placement| {
        let squares = placement.squares().iter().map(|s| ((s.row - 1) * cols + s.col - 1) as usize);
        all.push(squares.zip(placement.kinds().iter().copied()).collect());
        if all.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    source(&mut |chosen| listing.show(chosen, &mut keep));
    all
}

/// The draws of each way of sampling that applies.
fn samples(query: &Query, listing: &Listing, draws: usize) -> Vec<Vec<Pieced>> {
    let (Region { model, task, .. }, budget) = (&listing.region, &budget());
    let rng = || Rng::seed_from_u64(7);
    let search = Search::new(&listing.region, budget).unwrap();
    let mut all = vec![
        shown(query, listing, draws, |visit| listing.sample(&mut rng(), visit, budget).unwrap()),
        shown(query, listing, draws, |visit| {
            branches::sample(&search, &mut rng(), visit, budget).unwrap()
        }),
    ];
    if let Ok(paths) = Paths::new(model, task, budget) {
        all.push(shown(query, listing, draws, |visit| {
            paths.sample(&mut rng(), visit, budget).unwrap()
        }));
    }
    if let Some(rejection) = Rejection::new(model, task, budget).unwrap() {
        all.push(shown(query, listing, draws, |visit| {
            rejection.sample(&mut rng(), visit, budget).unwrap()
        }));
    }
    all
}

#[test]
fn every_source_gives_each_placement_once() {
    let (mut rng, budget) = (seeded(8), &budget());
    for _ in 0..1200 {
        let board = random_board(&mut rng, 4);
        let query = random_query(&mut rng, board);
        let Some(expected) = brute::placements(&query) else { continue };
        let Some(listing) = Listing::new(&query.listable().unwrap(), budget).unwrap() else {
            assert!(expected.is_empty(), "{query:?}");
            continue;
        };
        let check = |source: &dyn Fn(Visit)| {
            let mut listed = shown(&query, &listing, usize::MAX, source);
            listed.sort();
            assert!(listed.iter().eq(&expected), "{query:?}");
        };
        let Region { model, task, .. } = &listing.region;
        let search = Search::new(&listing.region, budget).unwrap();
        check(&|visit| listing.list(visit, budget).unwrap());
        check(&|visit| Paths::new(model, task, budget).unwrap().list(visit, budget).unwrap());
        check(&|visit| assert!(branches::list(&search, u64::MAX, visit, budget).unwrap()));
        if !task.is_extreme() {
            check(&|visit| backtrack::list(model, task.only, visit, budget).unwrap());
        }
        for drawn in samples(&query, &listing, 3) {
            assert_eq!(drawn.len(), if expected.is_empty() { 0 } else { 3 }, "{query:?}");
            assert!(BTreeSet::from_iter(drawn).is_subset(&expected), "{query:?}");
        }
    }
}

#[test]
fn every_way_of_sampling_passes_a_chi_squared_test() {
    let on = |side, piece: &str| {
        Query::new(Problem::new(Board::new(side, side), piece.parse().unwrap()))
    };
    for query in [
        on(3, "wazir"),
        on(4, "king").distinct(),
        on(4, "knight").with_pieces(Pieces::Exactly(3u32.into())),
        on(6, "queen").maximal(),
        on(5, "king").dominating(Domination::default()).with_pieces(Pieces::Fewest),
        Query::army(Board::new(4, 4), "2K,R".parse().unwrap()).distinct(),
    ] {
        let listing = Listing::new(&query, &budget()).unwrap().unwrap();
        let classes = usize::try_from(&query.count(&budget()).unwrap().values()[0]).unwrap();
        for drawn in samples(&query, &listing, 60 * classes) {
            let mut seen = BTreeMap::new();
            drawn.into_iter().for_each(|placement| *seen.entry(placement).or_insert(0.0) += 1.0);
            assert_eq!(seen.len(), classes);
            let chi_squared: f64 =
                seen.values().map(|times: &f64| (times - 60.0).powi(2) / 60.0).sum();
            let freedom = classes as f64 - 1.0;
            assert!(
                (chi_squared - freedom).abs() < 4.5 * (2.0 * freedom).sqrt(),
                "{query:?}: {chi_squared}"
            );
        }
    }
}

#[test]
fn a_first_placement_comes_once() {
    let on = |rows, cols, piece: &str| {
        Query::new(Problem::new(Board::new(rows, cols), piece.parse().unwrap()))
    };
    for query in [
        on(16, 16, "wazir").with_pieces(Pieces::Most),
        on(17, 17, "queen").with_pieces(Pieces::Exactly(2u32.into())),
        on(2, 130, "queen").with_pieces(Pieces::Most),
        on(2, 130, "rook").dominating(Default::default()).with_pieces(Pieces::Fewest),
        Query::army(Board::new(9, 30), "Q,camel".parse().unwrap()),
    ] {
        for query in [query.clone().distinct(), query] {
            let mut listed = Vec::new();
            let keep = |placement: &Placement| {
                listed.push(placement.clone());
                ControlFlow::Continue(())
            };
            query.list(&budget(), keep).unwrap();
            let mut first = None;
            query
                .first_placements(&mut |placement| first.replace(placement).is_some(), &budget())
                .unwrap();
            assert_eq!(first.as_ref(), listed.first());
            assert_eq!(listed.len().to_string(), query.count(&budget()).unwrap().to_string());
            assert_eq!(std::collections::HashSet::<_>::from_iter(&listed).len(), listed.len());
        }
    }
}
