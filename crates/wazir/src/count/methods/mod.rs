//! The table of counting methods. A new method is a file and a row here.
//!
//! A method is asked for a [`Job`], and gives none where it does not apply. The job has its cost and
//! its units of work.

pub(super) mod bound;
mod census;
mod cliques;
pub(super) mod crossings;
mod dominoes;
mod gaps;
pub(crate) mod learning;
mod near_top;
mod nested_lines;
mod rings;
pub(super) mod search;
mod shared_lines;
pub(super) mod sweep;
mod trial;
mod unguarded;

use std::fmt;
use std::sync::Arc;

use Ask::{Board, General, Long, Special};

use crate::job::Job;
use crate::query::{Fold, Query, Region, Symmetry, Task};
use crate::rectangle::{clusters, dense, queens, riders, rook_guards, rooks, strip};
use crate::{Budget, Result};

/// Declares each method with its keyword in stored files, which stands for good, its name, and the
/// ways to ask it. New rows go last, since the order of the variants is public.
macro_rules! methods {
    ($($(#[$doc:meta])* $method:ident $keyword:literal $name:literal [$($ask:expr),*])*) => {
        /// A way to count. One count may use several, on different regions of the board.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Method {
            $($(#[$doc])* $method,)*
        }

        const TABLE: &[(Method, &str, &str, &[Ask])] =
            &[$((Method::$method, $keyword, $name, &[$($ask),*]),)*];
    };
}

methods! {
    /// Comparing the number of pieces with the number of squares, or with the most that fit.
    Bound "bound" "a bound on the pieces" [Board(queens::offer_none), Special(bound::offer)]
    /// Formulas for rooks on a board that is full, or nearly so.
    Formula "formula" "rook formula" [Board(rooks::offer), Board(rook_guards::offer), Special(gaps::offer)]
    /// The recurrence for two families of nested lines, as bishops have.
    NestedLines "nested-lines" "nested lines" [Special(nested_lines::offer)]
    /// Inclusion and exclusion over clusters of a few pieces.
    Clusters "clusters" "cluster expansion" [Board(clusters::on_board), Board(clusters::armies::offer), Board(clusters::marked::offer), Special(clusters::on_region)]
    /// Powers of a strip's transfer matrix, from one mark to the next.
    MatrixPower "matrix-power" "matrix power" [Board(strip::marked::offer)]
    /// The linear recurrence that a strip's counts obey.
    LinearRecurrence "recurrence" "linear recurrence" [Long(strip::offer)]
    /// The frontier sweep.
    Sweep "sweep" "frontier sweep" [General(sweep::offer)]
    /// The sweep without a hash table, for conflicts that reach one row.
    Dense "dense" "dense sweep" [Special(dense::offer)]
    /// Backtracking on bit masks.
    Search "search" "bit-mask search" [Special(search::offer_if_quick), General(search::offer)]
    /// Matching the halves of the board, for n queens on n×n.
    Halves "halves" "half-board matching" [Board(queens::offer)]
    /// Inclusion and exclusion over the ways in which a few riders can share lines.
    Flats "flats" "flats" [Board(riders::offer)]
    /// Finding each placement by clause learning, where quotas or clues leave few.
    Learning "learning" "clause learning" [Special(learning::offer)]
    /// Choosing a square of each domino in a maximum matching, for the fullest placements.
    Dominoes "dominoes" "matching by dominoes" [Special(dominoes::offer)]
    /// Möbius inversion over the ways in which a few pieces share two families of lines.
    SharedLines "shared-lines" "shared lines" [Special(shared_lines::offer)]
    /// Inclusion and exclusion over the targets that are left unguarded.
    Unguarded "unguarded" "unguarded sets" [General(unguarded::offer)]
    /// A sweep that leaves only a few cliques empty, for nearly the most pieces.
    NearTop "near-top" "sweep from the top" [Special(near_top::offer)]
    /// Chaining the fullest placements of each row, where rows are rings of odd length.
    Rings "rings" "fullest rings" [Special(rings::offer)]
    /// Branch and bound on linear programs, for the fewest pieces on a symmetric board.
    Tree "tree" "balanced tree" [General(census::offer)]
}

/// Not worth looking for a cheaper method than one that takes this many seconds.
pub(super) const QUICK: f64 = 1e-3;

/// Takes a region and the seconds to beat, past which a method need not finish its forecast.
type OnRegion = fn(&Arc<Region>, f64, &Budget) -> Result<Option<Job>>;

type OnBoard = fn(&Query, Symmetry, &Task, &Budget) -> Result<Option<Job>>;

enum Ask {
    /// For the placements that a symmetry fixes, without a list of the squares.
    /// It is asked only about rectangles.
    Board(OnBoard),
    /// The same, about boxes and twisted boards too.
    Long(OnBoard),
    /// For a region. It is quick to ask, and so is asked first.
    Special(OnRegion),
    /// For a region. It applies to most, and its forecast takes longer.
    General(OnRegion),
}

pub(crate) struct Offer {
    pub method: Method,
    pub job: Job,
}

fn asks() -> impl Iterator<Item = (Method, &'static Ask)> {
    TABLE.iter().flat_map(|&(method, _, _, asks)| asks.iter().map(move |ask| (method, ask)))
}

/// The offers of the methods that need no list of the squares.
pub(super) fn on_board(
    query: &Query,
    fold: Fold,
    task: &Task,
    budget: &Budget,
) -> Result<Vec<Offer>> {
    let Fold::Turn(symmetry) = fold else { return Ok(Vec::new()) };
    let mut offers = Vec::new();
    for (method, ask) in asks() {
        let ask = match ask {
            Board(ask) if query.board.is_rectangular() => ask,
            Long(ask) => ask,
            Board(_) | Special(_) | General(_) => continue,
        };
        offers.extend(ask(query, symmetry, task, budget)?.map(|job| Offer { method, job }));
    }
    Ok(offers)
}

/// The offers for a region; never none. A first count stops asking once an offer is quick. A second
/// count asks all, since it would rather use another method.
pub(super) fn on_region(region: Region, is_second: bool, budget: &Budget) -> Result<Vec<Offer>> {
    // A forecast takes a few passes over the model.
    let asking = QUICK + 1e-7 * region.model.bytes() as f64;
    let (region, mut offers, mut best) = (Arc::new(region), Vec::<Offer>::new(), budget.hopeless());
    let (general, special): (Vec<_>, _) = asks().partition(|(_, ask)| matches!(ask, General(_)));
    for (method, ask) in special.into_iter().chain(general) {
        let (Special(ask) | General(ask)) = ask else { continue };
        if offers.iter().any(|offer| offer.method == method) {
            continue;
        }
        let to_beat = if is_second { allowance(best) } else { best };
        let Some(job) = ask(&region, to_beat, budget)? else { continue };
        if job.bytes <= budget.memory() as f64 {
            best = best.min(job.seconds);
        }
        let is_enough = best <= asking || job.is_unrivalled;
        offers.push(Offer { method, job });
        if is_enough && !is_second {
            break;
        }
    }
    Ok(offers)
}

/// The time that another method may take, to confirm a count that takes `seconds`.
pub(super) fn allowance(seconds: f64) -> f64 {
    2.0 + 10.0 * seconds
}

impl Method {
    pub(super) fn keyword(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub(super) fn from_keyword(keyword: &str) -> Option<Self> {
        TABLE.iter().find(|row| row.1 == keyword).map(|row| row.0)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(TABLE[*self as usize].2)
    }
}
