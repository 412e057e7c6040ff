//! Sets of squares, stored as runs.
//!
//! Squares are ranked in the order in which the certificate first brings them up. The sets of a
//! sweep are then one long run and a few short ones, whatever the length of the board.

/// The ranks at which membership flips, ascending: `[2, 5, 7, 8]` is {2, 3, 4, 7}.
pub(crate) type Set = Vec<u32>;

/// The set of the ranks for which `keep(in a, in b)` holds. It must not hold for (false, false).
pub(crate) fn combine(a: &[u32], b: &[u32], keep: fn(bool, bool) -> bool) -> Set {
    let (mut set, mut i, mut j) = (Set::new(), 0, 0);
    while let Some(&at) = a.get(i).into_iter().chain(b.get(j)).min() {
        i += usize::from(a.get(i) == Some(&at));
        j += usize::from(b.get(j) == Some(&at));
        flip(&mut set, at, keep(i % 2 == 1, j % 2 == 1));
    }
    set
}

/// Makes membership from `at` on be `inside`.
pub(crate) fn flip(set: &mut Set, at: u32, inside: bool) {
    if inside != (set.len() % 2 == 1) {
        set.push(at);
    }
}

pub(crate) fn union(a: &[u32], b: &[u32]) -> Set {
    combine(a, b, |a, b| a || b)
}

pub(crate) fn intersection(a: &[u32], b: &[u32]) -> Set {
    combine(a, b, |a, b| a && b)
}

pub(crate) fn difference(a: &[u32], b: &[u32]) -> Set {
    combine(a, b, |a, b| a && !b)
}

pub(crate) fn contains(set: &[u32], rank: u32) -> bool {
    set.partition_point(|&flip| flip <= rank) % 2 == 1
}

pub(crate) fn ranks(set: &[u32]) -> impl Iterator<Item = u32> {
    set.chunks_exact(2).flat_map(|run| run[0]..run[1])
}

pub(crate) fn size(set: &[u32]) -> u64 {
    set.chunks_exact(2).map(|run| u64::from(run[1] - run[0])).sum()
}

/// The ranks of the squares.
pub(crate) struct Ranking {
    /// For each square its rank plus one, or 0.
    rank_after: Vec<u32>,
    square: Vec<u32>,
}

impl Ranking {
    pub fn new(area: usize) -> Self {
        Self { rank_after: vec![0; area], square: Vec::new() }
    }

    /// The number of squares that have a rank.
    pub fn len(&self) -> usize {
        self.square.len()
    }

    /// The rank of `square`, which gets the next one if it has none.
    pub fn rank(&mut self, square: u32) -> u32 {
        if self.rank_after[square as usize] == 0 {
            self.square.push(square);
            self.rank_after[square as usize] = self.square.len() as u32;
        }
        self.rank_after[square as usize] - 1
    }

    /// A square without a rank is in no set.
    pub fn known(&self, square: u32) -> Option<u32> {
        self.rank_after[square as usize].checked_sub(1)
    }

    pub fn squares<'a>(&'a self, set: &'a [u32]) -> impl Iterator<Item = u32> {
        ranks(set).map(|rank| self.square[rank as usize])
    }

    pub fn set_of(&mut self, squares: impl Iterator<Item = u32>) -> Set {
        runs(squares.map(|square| self.rank(square)).collect())
    }

    /// The set of those `squares` that some lemma has brought up.
    pub fn known_set_of(&self, squares: impl Iterator<Item = u32>) -> Set {
        runs(squares.filter_map(|square| self.known(square)).collect())
    }
}

fn runs(mut ranks: Vec<u32>) -> Set {
    ranks.sort_unstable();
    let runs = ranks.chunk_by(|a, b| b - a <= 1);
    runs.flat_map(|run| [run[0], run[run.len() - 1] + 1]).collect()
}
