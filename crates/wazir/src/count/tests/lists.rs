use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rand::SeedableRng;

use super::brute::{self, Pieced};
use super::{budget, random_board, random_query};
use crate::count::list::{Catalogue, Darts, Paths, Visit, backtrack, branches};
use crate::count::search::{Search, is_extreme};
use crate::count::{Pieces, Placement, Query};
use crate::testing::{Rng, seeded};
use crate::{Board, Domination, Problem};

/// Up to `limit` of the placements that `source` shows.
fn shown(catalogue: &Catalogue, limit: usize, source: impl FnOnce(Visit)) -> Vec<Pieced> {
    let (mut all, cols) = (Vec::new(), catalogue.setting.frame.cols as u32);
    let mut keep = |placement: &Placement| {
        let squares = placement.squares().iter().map(|s| ((s.row - 1) * cols + s.col - 1) as usize);
        all.push(squares.zip(placement.kinds().iter().copied()).collect());
        if all.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    source(&mut |chosen| catalogue.show(chosen, &mut keep));
    all
}

/// The draws of each way of sampling that applies.
fn samples(catalogue: &Catalogue, draws: usize) -> Vec<Vec<Pieced>> {
    let (Catalogue { model, task, setting, .. }, budget) = (catalogue, &budget());
    let rng = || Rng::seed_from_u64(7);
    let search = Search::new(model, setting, budget).unwrap();
    let mut all = vec![
        shown(catalogue, draws, |visit| catalogue.sample(&mut rng(), visit, budget).unwrap()),
        shown(catalogue, draws, |visit| {
            branches::sample(&search, task, &mut rng(), visit, budget).unwrap()
        }),
    ];
    if let Ok(paths) = Paths::new(model, task, budget) {
        all.push(shown(catalogue, draws, |visit| paths.sample(&mut rng(), visit, budget).unwrap()));
    }
    if let Some(darts) = Darts::new(model, task, budget).unwrap() {
        all.push(shown(catalogue, draws, |visit| darts.sample(&mut rng(), visit, budget).unwrap()));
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
        let Some(catalogue) = Catalogue::new(&query.listable().unwrap(), budget).unwrap() else {
            assert!(expected.is_empty(), "{query:?}");
            continue;
        };
        let check = |source: &dyn Fn(Visit)| {
            let mut listed = shown(&catalogue, usize::MAX, source);
            listed.sort();
            assert!(listed.iter().eq(&expected), "{query:?}");
        };
        let Catalogue { model, task, setting, .. } = &catalogue;
        let search = Search::new(model, setting, budget).unwrap();
        check(&|visit| catalogue.list(visit, budget).unwrap());
        check(&|visit| Paths::new(model, task, budget).unwrap().list(visit, budget).unwrap());
        check(&|visit| assert!(branches::list(&search, task, u64::MAX, visit, budget).unwrap()));
        if !is_extreme(task) {
            check(&|visit| backtrack::list(model, task.only, visit, budget).unwrap());
        }
        for drawn in samples(&catalogue, 3) {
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
        let catalogue = Catalogue::new(&query, &budget()).unwrap().unwrap();
        let classes = usize::try_from(&query.count(&budget()).unwrap().values()[0]).unwrap();
        for drawn in samples(&catalogue, 60 * classes) {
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
fn an_opener_comes_once() {
    let on = |rows, cols, piece: &str| {
        Query::new(Problem::new(Board::new(rows, cols), piece.parse().unwrap()))
    };
    for query in [
        on(16, 16, "wazir").with_pieces(Pieces::Most),
        on(17, 17, "queen").with_pieces(Pieces::Exactly(2u32.into())),
        Query::army(Board::new(9, 30), "Q,camel".parse().unwrap()),
    ] {
        for query in [query.clone().distinct(), query] {
            let mut listed = Vec::new();
            let keep = |placement: &Placement| {
                listed.push(placement.clone());
                ControlFlow::Continue(())
            };
            query.list(&budget(), keep).unwrap();
            assert_eq!(query.opener(&budget()).unwrap().as_ref(), listed.first());
            assert_eq!(listed.len().to_string(), query.count(&budget()).unwrap().to_string());
            assert_eq!(std::collections::HashSet::<_>::from_iter(&listed).len(), listed.len());
        }
    }
}
