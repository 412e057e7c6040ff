//! For one set of empty rows: the empty columns, and then the diagonals that must be occupied.
//!
//! The targets where empty lines cross are edges between falling and rising diagonals, and the
//! occupied diagonals must meet every edge. So a matching of more edges than twice the pieces ends a case.

use multiversion::multiversion;

use super::families::{Families, image};
use super::placing::{Ending, Placing};
use crate::Budget;
use crate::scan::ones;

/// The work between two looks at the budget.
const POLL: u64 = 1 << 20;

/// The edges from each falling diagonal, and a matching of them.
#[derive(Clone, Copy)]
struct Crossings {
    edges: [u64; 64],
    falling: u64,
    /// For each matched rising diagonal, its falling one.
    mates: [u8; 64],
    matched: [u64; 2],
}

struct Search<'a> {
    families: &'a Families,
    pieces: u32,
    empty_rows: u64,
    /// For each column, the edges of its targets in the empty rows.
    edges: Vec<Vec<[u8; 2]>>,
    /// The maps of the columns under the symmetries that keep the empty rows.
    keeping: Vec<&'a [u8]>,
    work: u64,
    next_poll: u64,
    most_work: u64,
    budget: &'a Budget,
}

/// Looks for `pieces` that leave just these rows empty, where fewer pieces can't guard the board.
/// Returns `None` if there are none, and the work done.
pub(super) fn search(
    families: &Families,
    pieces: usize,
    empty_rows: u64,
    most_work: u64,
    budget: &Budget,
) -> (Option<Ending>, u64) {
    let mut edges = vec![Vec::new(); families.sizes[1]];
    for &[_, col, falling, rising] in ones(empty_rows).flat_map(|row| &families.targets_in[row]) {
        edges[usize::from(col)].push([falling, rising]);
    }
    let keeping =
        families.straight.iter().filter(|[rows, _]| image(rows, empty_rows) == empty_rows);
    let mut search = Search {
        families,
        pieces: pieces as u32,
        empty_rows,
        edges,
        keeping: keeping.map(|[_, cols]| &cols[..]).collect(),
        work: 2000,
        next_poll: 0,
        most_work,
        budget,
    };
    let none = Crossings { edges: [0; 64], falling: 0, mates: [0; 64], matched: [0; 2] };
    (columns(&mut search, &none, 0, families.sizes[1]).err(), search.work)
}

impl Search<'_> {
    #[inline(always)]
    fn spend(&mut self, work: u64) -> Result<(), Ending> {
        self.work += work;
        if self.work >= self.next_poll {
            self.next_poll = self.most_work.min(self.work + POLL);
            if self.work >= self.most_work || self.budget.check().is_err() {
                return Err(Ending::Unfinished);
            }
        }
        Ok(())
    }
}

/// Tries the `empty` columns with any more of the first `undecided` ones.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn columns<'a>(
    search: &mut Search<'a>,
    crossings: &Crossings,
    empty: u64,
    undecided: usize,
) -> Result<(), Ending> {
    let Search { families, pieces, empty_rows, .. } = *search;
    let lacking = families.sizes[1].saturating_sub((pieces + empty.count_ones()) as usize);
    if lacking == 0 {
        diagonals(search, crossings, empty, crossings.falling, [0; 2])?;
        if families.is_independent {
            return Ok(());
        }
    }
    for col in (lacking.max(1) - 1..undecided).rev() {
        let empty = empty | 1 << col;
        // More empty columns only make an image greater.
        let greatest = empty | ((1 << col) - 1);
        if search.keeping.iter().any(|map| image(map, empty) > greatest)
            || families.turned.iter().any(|map| image(map, empty) > empty_rows)
        {
            continue;
        }
        search.spend(200)?;
        let mut more = *crossings;
        for &[falling, rising] in &search.edges[col] {
            more.edges[usize::from(falling) % 64] |= 1 << (rising % 64);
            more.falling |= 1 << (falling % 64);
        }
        // Any matching will do for a bound, so no rising diagonal is visited twice.
        let (mut visited, mut size) = (0, more.matched[0].count_ones());
        for falling in ones(more.falling & !more.matched[0]) {
            if size <= 2 * pieces && more.augment(falling, &mut visited) {
                (more.matched[0], size) = (more.matched[0] | 1 << falling, size + 1);
            }
        }
        if size <= 2 * pieces {
            columns(search, &more, empty, col)?;
        }
    }
    Ok(())
}

impl Crossings {
    fn augment(&mut self, falling: usize, visited: &mut u64) -> bool {
        let edges = self.edges[falling % 64];
        let rising = ones(edges & !self.matched[1]).next().or_else(|| {
            let others = edges & !std::mem::replace(visited, *visited | edges);
            ones(others).find(|&rising| self.augment(self.mates[rising % 64].into(), visited))
        });
        let Some(rising) = rising else { return false };
        self.mates[rising % 64] = falling as u8;
        self.matched[1] |= 1 << (rising % 64);
        true
    }
}

/// Each `open` falling diagonal is occupied, or else all the rising ones that cross it at a target.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn diagonals<'a>(
    search: &mut Search<'a>,
    crossings: &Crossings,
    empty_cols: u64,
    open: u64,
    [falling, rising]: [u64; 2],
) -> Result<(), Ending> {
    let (Search { families, pieces, .. }, counts) =
        (&*search, [falling, rising].map(u64::count_ones));
    let is_unmet = |&own: &usize| falling >> (crossings.mates[own % 64] % 64) & 1 == 0;
    let unmet = ones(crossings.matched[1] & !rising).filter(is_unmet).count() as u32;
    if counts[0].max(counts[1]) > *pieces || counts[0] + counts[1] + unmet > 2 * pieces {
        return Ok(());
    }
    let (mut most, mut busiest) = (0, 0);
    for own in ones(open) {
        let edges = (crossings.edges[own % 64] & !rising).count_ones();
        (most, busiest) = if edges > most { (edges, own) } else { (most, busiest) };
    }
    if most == 0 {
        let occupied = |family: usize, empty: u64| !empty & ((1 << families.sizes[family]) - 1);
        let (rows, cols) = (occupied(0, search.empty_rows), occupied(1, empty_cols));
        let allowed = [rows, cols, !crossings.falling | open | falling, u64::MAX];
        let mut placing = Placing::new(families, search.most_work.saturating_sub(search.work));
        let outcome = placing.place([rows, cols, falling, rising], allowed, *pieces, search.budget);
        return search.spend(placing.work).and(outcome);
    }
    search.spend(90)?;
    let left = open & !(1 << busiest);
    diagonals(search, crossings, empty_cols, left, [falling | 1 << busiest, rising])?;
    diagonals(search, crossings, empty_cols, left, [falling, rising | crossings.edges[busiest]])
}
