//! A board cut into two halves: all that the engine knows of the piece and the shape.

use crate::job::ones;

/// Sets of columns are 32-bit masks, and a half's claims 64-bit ones.
pub const MAX_SIDE: usize = 31;

/// The bits that hold a column's number.
pub const COLUMN_BITS: usize = 5;

#[derive(Clone)]
pub struct Layout {
    pub side: usize,
    /// The rows of the top and of the bottom, each from the cut outwards.
    pub halves: [Vec<usize>; 2],
    /// The columns that the halves share out are `0..columns`.
    pub columns: usize,
    /// For each row, the columns where a piece may stand.
    pub open: Vec<u32>,
    /// `[row][column][other row]`: the columns attacked there.
    pub attacks: Vec<Vec<Vec<u32>>>,
    /// `[row][column]`: what the other half must know of a piece there. A half is the union of its
    /// pieces' claims.
    pub claims: Vec<Vec<u64>>,
    /// A group that permutes the splits of the columns and keeps their counts.
    pub group: Vec<Permutation>,
    /// Each pair of halves stands for so many placements, beyond those that `group` gives.
    pub factor: u64,
    pub join: Join,
}

/// When a top and a bottom make a placement.
#[derive(Clone)]
pub enum Join {
    Disjoint(Crossing),
    /// When each of these bits is claimed by exactly one of them.
    Complement(u64),
}

/// What the bits of a claim mean, from the lowest: the diagonals that cross the cut, those most
/// often contested last; two bits, each of which doubles a top's weight; and the columns of the
/// pieces in the rows from which a leap crosses the cut.
#[derive(Clone)]
pub struct Crossing {
    pub diagonals: usize,
    /// `[i][j][column]`: the columns of the top's row i that leaps from the bottom's row j reach.
    pub leaps: Vec<Vec<Vec<u32>>>,
}

impl Crossing {
    /// The number of the bottom's rows from which a leap crosses the cut.
    pub fn reach(&self) -> usize {
        self.leaps.first().map_or(0, Vec::len)
    }

    /// Where the column of the piece in a half's row number `depth` is kept.
    pub fn column_shift(&self, depth: usize) -> usize {
        self.diagonals + 2 + COLUMN_BITS * depth
    }
}

/// A symmetry, as it acts on the set of columns that the top takes.
#[derive(Clone)]
pub struct Permutation {
    pub images: Vec<usize>,
    pub swaps_halves: bool,
}

impl Layout {
    pub fn all_columns(&self) -> u32 {
        (1 << self.columns) - 1
    }

    /// The size of the split's class if it is the one that stands for its class, and otherwise 0.
    /// That is the least under a scrambling, which spreads the chosen ones evenly over the units.
    pub fn weight(&self, split: u32) -> u64 {
        let scrambled = |set: u32| set.wrapping_mul(0x9E37_79B1);
        let mut fixing = 0;
        for permutation in &self.group {
            let image =
                ones(split).fold(0, |image, column| image | 1 << permutation.images[column]);
            let image = if permutation.swaps_halves { image ^ self.all_columns() } else { image };
            if scrambled(image) < scrambled(split) {
                return 0;
            }
            fixing += u64::from(image == split);
        }
        self.group.len() as u64 / fixing
    }

    /// Whether a short search finds a piece for every row.
    pub fn shows_a_placement(&self) -> bool {
        self.completes(&self.halves.concat(), &self.open, &mut 50_000)
    }

    fn completes(&self, rows: &[usize], open: &[u32], steps: &mut u32) -> bool {
        let Some(&row) = rows.iter().min_by_key(|&&row| open[row].count_ones()) else {
            return true;
        };
        let rest: Vec<usize> = rows.iter().copied().filter(|&other| other != row).collect();
        ones(open[row]).any(|column| {
            *steps = steps.saturating_sub(1);
            let left = open.iter().zip(&self.attacks[row][column]).map(|(open, hit)| open & !hit);
            *steps > 0 && self.completes(&rest, &Vec::from_iter(left), steps)
        })
    }
}

/// `[a][b]` for `a` and `b` below the two lengths.
pub fn grid<T>(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}

/// The set of those of `0..columns` that pass a test.
pub fn columns_where(columns: usize, test: impl Fn(usize) -> bool) -> u32 {
    (0..columns).filter(|&column| test(column)).fold(0, |set, column| set | 1 << column)
}
