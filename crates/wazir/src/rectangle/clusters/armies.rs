//! A small army on a large plain board.
//!
//! Number the pieces, and multiply out "no two conflict". The terms fall into groups of pieces that
//! hang together by conflicts. Within a group all terms cancel but one for each tree that a search from
//! its first piece can grow, in which no piece conflicts with one that is still waiting (Penrose).

use hashbrown::{HashMap, HashSet};
use num_bigint::BigInt;
use num_integer::Integer;

use super::census::{Point, Space};
use super::lattice::Lattice;
use crate::geometry::Symmetry;
use crate::job::Job;
use crate::query::{Force, Query, Task};
use crate::{Budget, Error, Piece, Result};

const MOST_PIECES: usize = 7;

pub(crate) fn offer(
    query: &Query,
    symmetry: Symmetry,
    task: &Task,
    _: &Budget,
) -> Result<Option<Job>> {
    Ok((symmetry == Symmetry::IDENTITY && query.board.is_plain())
        .then(|| job(query, task))
        .flatten())
}

fn job(query: &Query, task: &Task) -> Option<Job> {
    let Force::Army(army) = &query.force else { return None };
    let size = usize::try_from(army.size()).ok().filter(|&size| size <= MOST_PIECES)?;
    let kinds = army
        .kinds()
        .zip(0..)
        .flat_map(|((_, count), kind)| vec![kind; count.try_into().unwrap_or(0)]);
    let (pieces, kinds) = (Vec::from_iter(kinds), query.kinds());
    let all = kinds.iter().fold(kinds.first()?.two_way(), |all, kind| all.against(&kind.two_way()));
    let lattice = Lattice::new(&query.board, &all, size).filter(Lattice::is_anchored)?;
    let offsets =
        |a: &Piece, b: &Piece| Some([lattice.offsets_of(&a.against(b))?, vec![(0, 0)]].concat());
    let offsets = kinds
        .iter()
        .map(|a| kinds.iter().map(|b| offsets(a, b)).collect())
        .collect::<Option<Vec<Vec<_>>>>()?;
    let mean = pieces
        .iter()
        .flat_map(|&a| pieces.iter().map(|&b| offsets[a][b].len()).collect::<Vec<_>>())
        .sum::<usize>() as f64
        / (size * size) as f64;
    // Cayley's trees, of which the conflicts with waiting pieces leave about a half at each step.
    let seconds =
        4e-8 * libm::pow(0.6 * mean * size as f64, size as f64 - 1.0) / size as f64 + 1e-5;
    let sets = offsets
        .iter()
        .map(|row| row.iter().map(|own| own.iter().copied().collect()).collect())
        .collect();
    let (trees, ring) = (Trees { lattice, offsets, sets }, task.ring.clone());
    Some(Job::whole(seconds, 1e6, move |attempt| {
        let mut pieces = pieces.clone();
        if attempt.again {
            pieces.reverse();
        }
        let alike = pieces.chunk_by(usize::eq).flat_map(|alike| 1..=alike.len()).product::<usize>();
        let (ways, rest) = trees.numbered(&pieces, attempt.budget)?.div_rem(&alike.into());
        let ways = ways.to_biguint().filter(|_| rest == BigInt::ZERO);
        Ok(ring
            .single(size, ways.ok_or_else(|| Error::fault("the army's clusters gave no count"))?))
    }))
}

struct Trees {
    lattice: Lattice,
    /// For two kinds, where the second conflicts with the first, its own square included.
    offsets: Vec<Vec<Vec<Point>>>,
    sets: Vec<Vec<HashSet<Point>>>,
}

impl Trees {
    /// The placements of `pieces`, each of which is a kind, where those of one kind are told apart.
    fn numbered(&self, pieces: &[usize], budget: &Budget) -> Result<BigInt> {
        let (mut groups, mut ways) = (HashMap::new(), vec![BigInt::from(1)]);
        for set in 1..1usize << pieces.len() {
            let mut sum = BigInt::ZERO;
            for group in (1..=set)
                .filter(|group| group & !set == 0 && group.trailing_zeros() == set.trailing_zeros())
            {
                let kinds = Vec::from_iter(
                    (0..pieces.len()).filter(|at| group >> at & 1 == 1).map(|at| pieces[at]),
                );
                if !groups.contains_key(&kinds) {
                    groups.insert(kinds.clone(), self.of_group(&kinds, budget)?);
                }
                sum += &groups[&kinds] * &ways[set ^ group];
            }
            ways.push(sum);
        }
        Ok(ways.swap_remove(ways.len() - 1))
    }

    fn of_group(&self, kinds: &[usize], budget: &Budget) -> Result<BigInt> {
        let (mut sums, unplaced) = ([0; 4], (1 << kinds.len()) - 2);
        self.grow(
            kinds,
            &mut vec![(kinds[0], (0, 0))],
            (0, unplaced, unplaced),
            &mut sums,
            budget,
        )?;
        let places: BigInt =
            self.lattice.coefficients().iter().zip(sums).map(|(times, sum)| times * sum).sum();
        Ok(if kinds.len().is_multiple_of(2) { -places } else { places })
    }

    /// Piece number `parent` of the `tree` may take any of the `eligible` among the `unplaced` as children.
    fn grow(
        &self,
        kinds: &[usize],
        tree: &mut Vec<(usize, Point)>,
        (parent, unplaced, eligible): (usize, u32, u32),
        sums: &mut [u128; 4],
        budget: &Budget,
    ) -> Result<()> {
        if unplaced == 0 {
            let bounds = tree.iter().fold([(0, 0); 2], |[low, high], &(_, (row, col))| {
                [(low.0.min(row), low.1.min(col)), (high.0.max(row), high.1.max(col))]
            });
            sums.iter_mut()
                .zip(self.lattice.terms(bounds).unwrap_or_default())
                .for_each(|(sum, term)| *sum += u128::from(term));
            return Ok(());
        } else if parent == tree.len() {
            return Ok(());
        }
        budget.check()?;
        let (own, (row, col)) = tree[parent];
        for child in (0..kinds.len()).filter(|child| eligible >> child & 1 == 1) {
            for at in self.offsets[own][kinds[child]].iter().map(|by| (row + by.0, col + by.1)) {
                let conflicts = |&(kind, from): &(usize, Point)| {
                    self.sets[kind][kinds[child]].contains(&(at.0 - from.0, at.1 - from.1))
                };
                if !tree[parent + 1..].iter().any(conflicts) {
                    tree.push((kinds[child], at));
                    self.grow(
                        kinds,
                        tree,
                        (parent, unplaced ^ 1 << child, eligible & !0 << child << 1),
                        sums,
                        budget,
                    )?;
                    tree.pop();
                }
            }
        }
        self.grow(kinds, tree, (parent + 1, unplaced, unplaced), sums, budget)
    }
}
