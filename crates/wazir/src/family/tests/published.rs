//! Formulas against the terms and the recurrences of the OEIS.

use num_bigint::BigInt;

use super::counts::budget;
use crate::count::Query;
use crate::{Board, Domination, Problem, Shape, family};

fn query(words: &[&str]) -> Query {
    let shape = if words.contains(&"cylinder") { Shape::Cylinder } else { Shape::Plane };
    let query =
        Query::new(Problem::new(Board::new(0, 0).with_shape(shape), words[0].parse().unwrap()));
    match words.get(1).copied() {
        None | Some("cylinder") => query,
        Some("maximal") => query.maximal(),
        Some("dominating") => query.dominating(Domination::default()),
        Some(pieces) => query.with_pieces(pieces.parse().unwrap()),
    }
}

#[test]
fn published_families_are_proved() {
    let rows = include_str!("published.txt").lines().filter(|line| line.starts_with('A'));
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let (entry, words) = (cells[0], Vec::from_iter(cells[1].split(' ')));
        let formula =
            family::count(&words[0].parse().unwrap(), &query(&words[1..]), &budget()).unwrap();
        for (n, term) in cells[2].split(' ').map(|term| term.split_once(':').unwrap()) {
            let value = formula.value(&[n.parse().unwrap()], &budget());
            assert_eq!(value, Ok(term.parse().ok()), "{entry}");
        }
        let (numerator, denominator) = formula.generating_function().unwrap();
        if let Some((from, signature)) = cells[3].split_once(": ") {
            let signature = signature.split(' ').map(|c| -c.parse::<BigInt>().unwrap());
            assert_eq!(denominator[1..], Vec::from_iter(signature), "{entry}");
            assert!(numerator.len() <= from.parse().unwrap(), "{entry}");
        } else if let Ok(order) = cells[3].parse::<usize>() {
            assert_eq!(denominator.len() - 1, order, "{entry}");
        }
    }
}
