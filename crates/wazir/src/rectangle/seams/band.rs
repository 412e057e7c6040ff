//! The heaviest placements on sixteen bands of rows at once, by a sweep from column to column.
//!
//! A *word* is a way to fill one column of a band. Conflicts reach one square, so the last word is all
//! that matters to the rest.

use std::array::from_fn;
use std::collections::BTreeMap;

use multiversion::multiversion;

pub(super) const LANES: usize = 16;
/// The most that a piece weighs. In bands of 16 rows at most, that keeps every sum within 16 bits.
pub(super) const UNIT: i16 = 1 << 10;
/// The weight of a square that may not hold a piece. It saturates, which only raises a total.
pub(super) const CLOSED: i16 = i16::MIN;

/// A number for each band.
pub(super) type Lanes = [i16; LANES];

/// Whether a piece conflicts with the squares above, level and below in the column before it.
pub(super) type Behind = [bool; 3];

/// One square of a column: each new state is the better of two old ones.
struct Step {
    empty: Vec<[u16; 2]>,
    occupied: Vec<[u16; 2]>,
}

/// The sweep for bands of one height, in which a piece also conflicts with the squares above and below.
pub(super) struct Band {
    pub height: usize,
    pub behind: Behind,
    words: Vec<u16>,
    /// For each word, those that may stand before it.
    before: Vec<Vec<u16>>,
    /// One for each row, and one more that forgets the old column.
    steps: Vec<Step>,
}

impl Band {
    pub fn new(height: usize, behind: Behind) -> Self {
        let words = Vec::from_iter((0..1u32 << height).filter(|word| word & word >> 1 == 0));
        let reach = |word: u32| {
            let images = [word >> 1, word, word << 1].into_iter().zip(behind);
            images.fold(0, |all, (image, conflicts)| if conflicts { all | image } else { all })
        };
        // A state is the new column so far, and what still matters of the old one.
        let (mut states, mut steps) = (Vec::from_iter(words.iter().map(|&old| (0, old))), vec![]);
        for row in 0..=height {
            let mut sources = BTreeMap::<_, Vec<u16>>::new();
            for (&(new, old), index) in states.iter().zip(0..) {
                let (square, kept) = (1 << row, old >> row << row);
                sources.entry((new, kept)).or_default().push(index);
                if row < height && new & square >> 1 == 0 && old & reach(square) == 0 {
                    sources.entry((new | square, kept)).or_default().push(index);
                }
            }
            states = sources.keys().copied().collect();
            let mut empty =
                Vec::from_iter(sources.values().map(|all| [all[0], all[all.len() - 1]]));
            let occupied = empty.split_off(states.partition_point(|state| state.0 >> row == 0));
            steps.push(Step { empty, occupied });
        }
        let before = |&word: &u32| {
            let fits = (0..).zip(&words).filter(|&(_, old)| old & reach(word) == 0);
            fits.map(|(index, _)| index).collect()
        };
        let before = words.iter().map(before).collect();
        Self {
            height,
            behind,
            words: words.into_iter().map(|word| word as u16).collect(),
            before,
            steps,
        }
    }

    /// The memory that a sweep takes for each column.
    pub fn column_bytes(&self) -> u64 {
        (size_of::<Lanes>() * self.words.len()) as u64
    }

    /// The total weight of the best placements, and their words in each column. `weights` go column
    /// after column, and `table` is room to work in.
    pub fn heaviest(&self, weights: &[Lanes], table: &mut Vec<Lanes>) -> (i64, Vec<[u16; LANES]>) {
        let (count, cols) = (self.words.len(), weights.len() / self.height);
        table.resize(count * cols, [0; LANES]);
        let total = sweep(self, weights, table);
        let (mut chosen, mut next) = (vec![[0; LANES]; cols], [0; LANES]);
        for (best, chosen) in table.chunks(count).zip(&mut chosen).rev() {
            for lane in 0..LANES {
                let options = self.before[usize::from(next[lane])].iter().copied();
                next[lane] = options.max_by_key(|&word| best[usize::from(word)][lane]).unwrap_or(0);
                chosen[lane] = self.words[usize::from(next[lane])];
            }
        }
        (total, chosen)
    }
}

/// Fills `table` with the best weight up to each word of each column, less that up to the empty word.
#[multiversion(targets("x86_64+avx2"))]
fn sweep(band: &Band, weights: &[Lanes], table: &mut [Lanes]) -> i64 {
    let count = band.words.len();
    let room = band
        .steps
        .iter()
        .map(|step| step.empty.len() + step.occupied.len())
        .fold(count, usize::max);
    let room = room.next_power_of_two();
    let (mut old, mut new) = (vec![[CLOSED; LANES]; room], vec![[CLOSED; LANES]; room]);
    let larger = |a: Lanes, b: Lanes| -> Lanes { from_fn(|i| a[i].max(b[i])) };
    let sum = |lanes: Lanes| lanes.into_iter().map(i64::from).sum::<i64>();
    let mut total = 0;
    old[0] = [0; LANES];
    for (weights, best) in weights.chunks(band.height).zip(table.chunks_mut(count)) {
        for (step, weight) in band.steps.iter().zip(weights.iter().chain([&[0; LANES]])) {
            let from = &old[..room];
            let better = |pair: &[u16; 2]| {
                larger(
                    from[usize::from(pair[0]) & (room - 1)],
                    from[usize::from(pair[1]) & (room - 1)],
                )
            };
            let (empty, occupied) = new.split_at_mut(step.empty.len());
            empty.iter_mut().zip(&step.empty).for_each(|(own, pair)| *own = better(pair));
            for (own, pair) in occupied.iter_mut().zip(&step.occupied) {
                let before = better(pair);
                *own = from_fn(|i| before[i].saturating_add(weight[i]));
            }
            std::mem::swap(&mut old, &mut new);
        }
        let base = old[0];
        total += sum(base);
        for (own, kept) in old.iter_mut().zip(best) {
            *own = from_fn(|i| own[i].saturating_sub(base[i]));
            *kept = *own;
        }
    }
    total + sum(old[..count].iter().copied().fold([0; LANES], larger))
}
