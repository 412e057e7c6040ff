//! The partitions behind the theorems: tiles that each hold few pieces.

use num_integer::Integer;

use super::placements::zigzag;
use super::{Spot, queens};
use crate::geometry::Lines;
use crate::optimum::Surface;
use crate::optimum::{Argument, Classic, GroupKind, Groups, MaxTheorem, Reason, Tiles};
use crate::proof::{LemmaId, Proof};
use crate::rectangle::theorems::concluded;
use crate::{Budget, Move, Problem, Result};

const BYTES_PER_SQUARE: u64 = 64;

/// None where an engine finds the tiles instead.
fn partition(theorem: &MaxTheorem, problem: &Problem) -> Option<Tiles> {
    let size = problem.board().size();
    let (m, n) = theorem.turn((&size.rows, &size.cols));
    let odd_ring = theorem.shape != Surface::Plane && n.is_odd();
    let odd_torus = theorem.shape == Surface::Torus && m.is_odd();
    Some(match theorem.piece {
        Classic::Wazir if odd_ring => Tiles::Rings,
        Classic::Wazir => Tiles::Dominoes,
        Classic::Ferz if odd_torus => Tiles::Zigzags,
        Classic::King if odd_torus => Tiles::OverlappingBands,
        Classic::King if odd_ring => Tiles::Bands,
        Classic::King => Tiles::Blocks,
        Classic::Rook | Classic::Queen if super::value(theorem, size) == *m => Tiles::Rows,
        Classic::Ferz | Classic::Knight | Classic::Rook | Classic::Bishop | Classic::Queen => {
            return None;
        }
    })
}

/// Each tile as slices of grid indices. A lone slice is a clique; more are a ring of odd
/// length, in which each two neighbouring slices make a clique.
fn tiles(
    partition: Tiles,
    theorem: &MaxTheorem,
    (rows, cols): (usize, usize),
) -> impl Iterator<Item = Vec<Vec<u32>>> {
    let (m, n) = theorem.turn((rows as u64, cols as u64));
    let index = move |spot: Spot| {
        let (row, col) = theorem.turn(spot);
        (row * cols as u64 + col) as u32
    };
    let block = move |row: u64, height: u64, col: u64, width: u64| -> Vec<u32> {
        let rows = row..(row + height).min(m);
        rows.flat_map(|row| (col..(col + width).min(n)).map(move |col| index((row, col)))).collect()
    };
    let (down, across) = match partition {
        Tiles::Dominoes => (1, 2),
        Tiles::Blocks => (2, 2),
        Tiles::Zigzags => (m, 1),
        Tiles::Bands => (2, n),
        Tiles::Rings | Tiles::OverlappingBands | Tiles::Rows => (1, n),
    };
    let corners = (0..m)
        .step_by(down as usize)
        .flat_map(move |row| (0..n).step_by(across as usize).map(move |col| (row, col)));
    corners.filter_map(move |(row, col)| match partition {
        Tiles::Dominoes if col + 1 == n => row.is_even().then(|| vec![block(row, 2, col, 1)]),
        Tiles::Dominoes | Tiles::Blocks | Tiles::Rows => Some(vec![block(row, down, col, across)]),
        Tiles::Rings | Tiles::Bands => Some((0..n).map(|col| block(row, down, col, 1)).collect()),
        Tiles::OverlappingBands => {
            Some((0..n).map(|col| vec![index((row, col)), index(((row + 1) % m, col))]).collect())
        }
        Tiles::Zigzags => {
            Some((0..m).map(|row| vec![index((row, (col + zigzag(row, m, n)) % n))]).collect())
        }
    })
}

/// On a board with these `sides`, the tiles are drawn unless they overlap.
pub(in crate::rectangle) fn argument(
    theorem: MaxTheorem,
    problem: &Problem,
    sides: Option<(usize, usize)>,
) -> Argument {
    let partition = partition(&theorem, problem);
    let groups = partition.zip(sides).and_then(|(partition, sides)| {
        let kind = match partition {
            Tiles::Dominoes => GroupKind::Dominoes,
            Tiles::Blocks => GroupKind::Blocks,
            Tiles::Rings | Tiles::Zigzags => GroupKind::Rings,
            Tiles::Bands => GroupKind::Bands,
            Tiles::OverlappingBands => return None,
            Tiles::Rows => GroupKind::Lines,
        };
        Some(Groups::new(
            kind,
            tiles(partition, &theorem, sides).map(|tile| tile.concat()).collect(),
        ))
    });
    Argument { reason: Reason::MaxTheorem(theorem, partition), groups }
}

pub(in crate::rectangle) fn proof(
    theorem: &MaxTheorem,
    problem: &Problem,
    budget: &Budget,
) -> Result<Option<Proof>> {
    let mut proof = Proof::default();
    let Some(partition) = partition(theorem, problem) else {
        let is_queen_on_torus = (theorem.piece, theorem.shape) == (Classic::Queen, Surface::Torus);
        return if is_queen_on_torus { queens::proof_on_torus(problem, budget) } else { Ok(None) };
    };
    let (rows, cols) = problem.board().listed_sides()?;
    budget.require_per_square(
        rows,
        cols,
        if partition == Tiles::Rows { 8 } else { BYTES_PER_SQUARE },
    )?;
    let mut lemmas: Vec<(LemmaId, u32)> = Vec::new();
    if partition == Tiles::Rows {
        let grid = problem.board().grid(budget)?;
        let (down, right) = theorem.turn((0, 1));
        let family = Lines::new(&grid, Move { down, right, steps: None }, &vec![true; grid.area()]);
        lemmas.extend((0..family.spans.len()).map(|line| (proof.line(&family, line), 1)));
    } else {
        for slices in tiles(partition, theorem, (rows, cols)) {
            lemmas.push(bound_tile(&slices, &mut proof));
            if slices.len() > 1 || lemmas.len().is_multiple_of(4096) {
                proof.check_size(budget)?;
            }
        }
    }
    let depth = if partition == Tiles::OverlappingBands { 2 } else { 1 };
    Ok(Some(concluded(proof, depth, &lemmas)))
}

/// The lemma for one tile, and its bound.
fn bound_tile(slices: &[Vec<u32>], proof: &mut Proof) -> (LemmaId, u32) {
    if let [clique] = slices {
        return (proof.clique(clique), 1);
    }
    let neighbours = slices.iter().zip(slices.iter().cycle().skip(1));
    let links: Vec<_> = neighbours.map(|(a, b)| (proof.clique(&[&a[..], b].concat()), 1)).collect();
    let bound = slices.len() as u32 / 2;
    (proof.sum(2, links, bound), bound)
}
