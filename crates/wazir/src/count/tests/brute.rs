//! The placements of a query, found by trying everything.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use crate::count::{Pieces, Query};
use crate::query::Force;
use crate::testing::Rules;
use crate::{Cell, Piece, Problem, Shape};

/// Squares from 0 in reading order, each with its kind.
pub type Pieced = Vec<(usize, usize)>;

/// `None` if the pieces on the board contradict the query.
pub fn placements(query: &Query) -> Option<BTreeSet<Pieced>> {
    let rules = |piece: &Piece| Rules::new(&Problem::new(query.board.clone(), piece.clone()));
    let mut all = match &query.force {
        Force::Alike(piece) => alike(query, &rules(piece))?,
        Force::Army(army) => {
            let kinds: Vec<Rules> = army.kinds().map(|(piece, _)| rules(piece)).collect();
            let numbers = army.kinds().map(|(_, number)| usize::try_from(number).unwrap());
            (query.placed() == 0).then(|| armies(&kinds, numbers.collect()))?
        }
    };
    let (rows, cols) = query.board.size().sides().unwrap();
    let size = match &query.pieces {
        Pieces::Any | Pieces::Each => None,
        Pieces::Exactly(pieces) => Some(pieces.try_into().unwrap()),
        Pieces::ShorterSide => Some(rows.min(cols) as usize),
        Pieces::Most => all.iter().map(Vec::len).max(),
        Pieces::Fewest => all.iter().map(Vec::len).min(),
    };
    all.retain(|placement| size.is_none_or(|size| placement.len() == size));
    let maps = if query.distinct { symmetries(query) } else { Vec::new() };
    let first = |placement: Pieced| {
        let image = |map: &Vec<usize>| {
            let image: BTreeSet<_> = placement.iter().map(|&(s, kind)| (map[s], kind)).collect();
            Vec::from_iter(image)
        };
        maps.iter().map(image).min().unwrap_or(placement)
    };
    Some(all.into_iter().map(first).collect())
}

/// What counting `placements` must give.
pub fn values(query: &Query, placements: &BTreeSet<Pieced>) -> Vec<BigUint> {
    let of_size = |size| placements.iter().filter(|placement| placement.len() == size).count();
    let most = placements.iter().map(Vec::len).max().unwrap_or(0);
    let counts: Vec<usize> = match query.pieces {
        Pieces::Each => (0..=most).map(of_size).collect(),
        _ => vec![placements.len()],
    };
    let reduced = |count| query.modulus.iter().fold(BigUint::from(count), |count, m| count % m);
    counts.into_iter().map(reduced).collect()
}

fn alike(query: &Query, rules: &Rules) -> Option<Vec<Pieced>> {
    let placed = rules.holding(Cell::Placed);
    let keeps_peace = query.domination.as_ref().is_none_or(|variant| variant.independent);
    let open = if keeps_peace { rules.open()? } else { rules.holding(Cell::Free) };
    let squares = |set: u128| (0..rules.cells.len()).filter(move |&s| set >> s & 1 == 1);
    let mut sets = vec![placed];
    for square in squares(open) {
        let fits = |set: &&u128| !keeps_peace || rules.conflicts[square] & **set == 0;
        sets.extend(sets.iter().filter(fits).map(|set| set | 1 << square).collect::<Vec<_>>());
    }
    if query.maximal {
        sets.retain(|&set| squares(open & !set).all(|s| rules.conflicts[s] & set != 0));
    }
    if let Some(variant) = &query.domination {
        let standing = rules.holding(Cell::Free) | placed;
        let targets =
            if variant.targets.is_empty() { standing } else { rules.mask(&variant.targets) };
        let targets = targets & (standing | rules.holding(Cell::Hole)) & !rules.attacked_by_fixed();
        sets.retain(|&set| {
            let own = if variant.total { 0 } else { set };
            targets & !squares(set).fold(own, |all, s| all | rules.attacks[s]) == 0
        });
    }
    Some(sets.into_iter().map(|set| squares(set).map(|s| (s, 0)).collect()).collect())
}

fn armies(kinds: &[Rules], numbers: Vec<usize>) -> Vec<Pieced> {
    let open: Vec<u128> = kinds.iter().map(|rules| rules.open().unwrap()).collect();
    let mut all = vec![Pieced::new()];
    for square in 0..kinds[0].cells.len() {
        for index in 0..all.len() {
            for kind in (0..kinds.len()).filter(|&kind| open[kind] >> square & 1 == 1) {
                let clash = |&(s, k): &(usize, usize)| {
                    (kinds[k].attacks[s] >> square | kinds[kind].attacks[square] >> s) & 1 == 1
                };
                let alike = all[index].iter().filter(|&&(_, k)| k == kind).count();
                if alike < numbers[kind] && !all[index].iter().any(clash) {
                    all.push([&all[index][..], &[(square, kind)]].concat());
                }
            }
        }
    }
    all.retain(|placement| placement.len() == numbers.iter().sum::<usize>());
    all
}

/// The maps of the squares that `distinct` is to use, from matrices about the board's centre.
fn symmetries(query: &Query) -> Vec<Vec<usize>> {
    let rules = Rules::new(&Problem::new(query.board.clone(), Piece::wazir()));
    let (rows, cols) = (rules.rows as i32, rules.cols as i32);
    let fixed = rules.cells.iter().filter_map(|cell| match cell {
        Cell::Fixed(kind) => Some(kind.piece()),
        _ => None,
    });
    let pieces: Vec<Piece> = fixed.chain(query.kinds().into_iter().cloned()).collect();
    let targets = query.domination.as_ref().map_or(0, |variant| rules.mask(&variant.targets));
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let mut matrices = signs.map(|(a, b)| [a, 0, 0, b]).to_vec();
    if rows == cols && query.board.shape() != Shape::Cylinder {
        matrices.extend(signs.map(|(a, b)| [0, a, b, 0]));
    }
    let map = |[a, b, c, d]: [i32; 4]| {
        let turn = |y: i32, x: i32| (a * y + b * x, c * y + d * x);
        let image = |s: i32| {
            let (y, x) = turn(2 * (s / cols) - rows + 1, 2 * (s % cols) - cols + 1);
            ((y + rows - 1) / 2 * cols + (x + cols - 1) / 2) as usize
        };
        let map: Vec<usize> = (0..rows * cols).map(image).collect();
        let keeps = |piece: &Piece| {
            let has = |by, steps| {
                piece.moves().iter().any(|m| ((m.down, m.right), m.steps) == (by, steps))
            };
            piece.moves().iter().all(|m| has(turn(m.down, m.right), m.steps))
        };
        let mark = |s: usize| (rules.cells[s], targets >> s & 1);
        (pieces.iter().all(keeps) && (0..map.len()).all(|s| mark(s) == mark(map[s]))).then_some(map)
    };
    matrices.into_iter().filter_map(map).collect()
}
