//! Every question on every kind of board, against brute force.

mod plain;
#[path = "../../src/testing/veripb.rs"]
mod veripb;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use plain::Plain;
use rand::{Rng, SeedableRng};
use wazir::count::{Pieces, Query};
use wazir::family::{self, Family};
use wazir::{Budget, Cell, Domination, Form, Optimum, Outline, Shape};

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

fn samples(count: u64) -> impl Iterator<Item = Plain> {
    (0..count).map(|seed| Plain::random(&mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed)))
}

/// The placements that keep the peace, or those that guard the board.
fn placements(plain: &Plain, guard: bool) -> Vec<u32> {
    let [free, placed] = [Cell::Free, Cell::Placed].map(|mark| plain.holding(|cell| cell == mark));
    let fixed = plain.holding(|cell| matches!(cell, Cell::Fixed(_)));
    let obeys = |&pieces: &u32| {
        let cells = (0..plain.cells.len()).filter(|cell| pieces >> cell & 1 == 1);
        let attacked = cells.fold(plain.by_fixed, |all, cell| all | plain.attacks[cell]);
        let by_own =
            (0..plain.cells.len()).any(|c| pieces >> c & 1 == 1 && plain.attacks[c] & fixed != 0);
        if guard {
            (free | placed) & !(attacked | pieces) == 0
        } else {
            attacked & pieces == 0 && !by_own
        }
    };
    (0..1 << plain.cells.len())
        .filter(|new| new & !free == 0)
        .map(|new| new | placed)
        .filter(obeys)
        .collect()
}

fn confirm(optimum: Optimum, expected: Option<u32>, with_veripb: bool) {
    assert_eq!(optimum.value(), expected.map(Into::into).as_ref(), "{:?}", optimum.problem());
    let certificate = optimum.certificate(1 << 20, &budget()).unwrap();
    wazir::render::explanation(&optimum, &budget()).unwrap();
    let picture = wazir::render::Picture::of_optimum(&optimum, &budget());
    assert_eq!(
        picture.map(|picture| picture.tikz()).is_ok(),
        optimum.problem().board().graph().is_none()
    );
    if with_veripb && veripb::is_installed("VeriPB on other boards") {
        veripb::assert_verifies(certificate.as_bytes(), expected.map(Into::into));
    }
}

#[test]
fn optima_and_their_certificates() {
    for (index, plain) in samples(1200).enumerate() {
        let most = placements(&plain, false).iter().map(|pieces| pieces.count_ones()).max();
        match wazir::max(&plain.problem, &budget()) {
            Ok(optimum) => confirm(optimum, most, index < 60),
            Err(error) => assert!(most.is_none(), "{error}"),
        }
        let fewest = placements(&plain, true).iter().map(|pieces| pieces.count_ones()).min();
        confirm(
            wazir::dominate(&plain.problem, &Domination::default(), &budget()).unwrap(),
            fewest,
            index < 60,
        );
    }
}

#[test]
fn counts_lists_and_classes() {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
    for plain in samples(600) {
        let (guard, board) = (rng.random_bool(0.3), plain.problem.board());
        let (mut all, mut query) = (placements(&plain, guard), Query::new(plain.problem.clone()));
        if all.is_empty() {
            continue;
        } else if guard {
            query = query.dominating(Domination::default());
        }
        if rng.random() {
            let pieces = all[rng.random_range(0..all.len())].count_ones();
            all.retain(|placement| placement.count_ones() == pieces);
            query = query.with_pieces(Pieces::Exactly(pieces.into()));
        }
        if board.graph().is_none() && rng.random_bool(0.7) {
            let shifts = board.shape() != Shape::Plane && rng.random();
            query = if shifts { query.distinct_under_shifts() } else { query.distinct() };
            let maps = plain.symmetries(shifts);
            let image = |pieces: u32, map: &Vec<usize>| -> u32 {
                map.iter().enumerate().map(|(from, to)| (pieces >> from & 1) << to).sum()
            };
            all.retain(|&pieces| maps.iter().all(|map| image(pieces, map) >= pieces));
        }
        let count = query.count(&budget()).unwrap();
        assert_eq!(count.values(), [all.len().into()], "{query:?}");
        query.verify(&count, &budget()).unwrap();
        let parts =
            Vec::from_iter((1..=2).map(|part| query.count_part(part, 2, &budget()).unwrap()));
        assert_eq!(wazir::count::merge(&parts).unwrap().values(), count.values());
        let mut listed = BTreeSet::new();
        let collect = |placement: &wazir::count::Placement| {
            assert!(listed.insert(placement.squares().to_vec()));
            ControlFlow::Continue(())
        };
        query.list(&budget(), collect).unwrap();
        assert_eq!(listed.len(), all.len(), "{query:?}");
    }
}

#[test]
fn formulas_hold_past_the_sizes_that_proved_them() {
    let (flat, hexagonal) = (Form::default(), Form::default().hexagonal());
    let [moebius, klein, torus] =
        [Shape::Moebius, Shape::Klein, Shape::Torus].map(|s| flat.clone().with_shape(s));
    for (sizes, form, piece, pieces, last) in [
        ("2x3xn", &flat, "W", None, 14u32),
        ("2xnx2", &torus, "K", None, 14),
        ("2x2xn", &flat, "Q", Some(3), 16),
        ("2xn", &moebius, "W", None, 16),
        ("3xn", &moebius, "Q", Some(2), 18),
        ("nx2", &moebius, "N", None, 26),
        ("nx3", &moebius, "R", Some(2), 22),
        ("2xn", &klein, "K", None, 16),
        ("nx3", &klein, "K", None, 18),
        ("3xn", &hexagonal, "K", None, 16),
        ("n", &hexagonal, "R", Some(3), 11),
        ("n", &moebius, "N", Some(3), 18),
        ("n", &klein, "K", Some(2), 16),
        ("n", &hexagonal.clone().with_outline(Outline::Triangle), "W", Some(3), 16),
        ("n", &hexagonal.clone().with_outline(Outline::Hexagon), "N", Some(2), 16),
        ("n", &flat.clone().with_outline(Outline::Triangle), "N", Some(3), 20),
        ("n", &flat.clone().with_outline(Outline::Aztec), "N", Some(2), 14),
        ("n", &flat.clone().with_dimensions(3), "K", Some(2), 11),
        ("2xnxn", &torus, "W", Some(2), 11),
    ] {
        let family = Family::new(sizes.parse().unwrap(), piece.parse().unwrap())
            .with_form(form.clone())
            .unwrap();
        let pieces = pieces.map_or(Pieces::Any, |k: u32| Pieces::Exactly(k.into()));
        let query = |n: u32| {
            Query::new(family.problem(family.sizes().at(&[n.into()]).unwrap()))
                .with_pieces(pieces.clone())
        };
        let formula = family::count(family.sizes(), &query(0), &budget()).unwrap();
        for n in (0..7).chain(last - 1..=last) {
            let (count, value) =
                (query(n).count(&budget()).unwrap(), formula.value(&[n.into()], &budget()));
            assert_eq!(value.unwrap().as_slice(), count.values(), "{sizes} {form:?} {piece} {n}");
        }
    }
}
