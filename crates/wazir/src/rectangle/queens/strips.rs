//! The placements on a few rows and as many columns. Two such strips make a half.

use std::array::from_fn;
use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::layout::Layout;
use super::subsets::{Ranks, binomial};
use crate::job::ones;

/// The most rows of a strip.
const DEPTH: usize = 8;

/// One placement on a strip.
#[derive(Clone, Copy)]
pub struct Placed {
    pub claim: u64,
    /// For each row, its place in the strip times the number of columns, plus the piece's column.
    pub squares: [u8; DEPTH],
}

/// Every placement on `rows` that uses just `columns`, grown a row at a time.
pub fn list(layout: &Layout, rows: &[usize], columns: u32) -> Vec<Placed> {
    // The strip's closed squares are a word: a byte for each row, a bit for each of `columns`.
    let mut places = [0u8; 32];
    ones(columns).enumerate().for_each(|(place, column)| places[column] = 1 << place);
    let narrow =
        |wide: u32| ones(wide & columns).fold(0, |byte, column| byte | places[column & 31]);
    let closed =
        u64::from_le_bytes(from_fn(|i| rows.get(i).map_or(0, |&row| narrow(!layout.open[row]))));
    let (mut grown, mut next) = (Vec::with_capacity(128), Vec::with_capacity(128));
    grown.push([0, 0, closed]);
    for (depth, &row) in rows.iter().enumerate() {
        let mut length = 0;
        next.resize(grown.len() * (rows.len() - depth) + 1, [0; 3]);
        for (place, column) in ones(columns).enumerate() {
            let (attacks, own) = (&layout.attacks[row][column], layout.claims[row][column]);
            let later = rows.iter().enumerate().skip(depth + 1);
            let hit =
                later.fold(0, |hit, (i, &row)| hit | u64::from(narrow(attacks[row])) << (8 * i));
            let square = ((depth * layout.columns + column) as u64) << (8 * depth);
            let (here, next) = (1 << (8 * depth + place), &mut next[..]);
            // Each is written and only some are kept, which is faster than a branch.
            for &[claim, squares, closed] in &grown {
                next[length] = [claim | own, squares | square, closed | hit];
                length += usize::from(closed & here == 0);
            }
        }
        next.truncate(length);
        std::mem::swap(&mut grown, &mut next);
    }
    grown
        .iter()
        .map(|&[claim, squares, _]| Placed { claim, squares: squares.to_le_bytes() })
        .collect()
}

/// The placements of [`list`] in pages of up to 64. A page is a word for each square of the `other`
/// strip, with a bit for each placement that does not attack the square, and then their claims.
/// Spare words follow, so that 65 claims can be read from any page.
pub fn pages(layout: &Layout, rows: &[usize], columns: u32, other: &[usize]) -> Vec<u64> {
    let (all, width) = (list(layout, rows, columns), layout.columns);
    let squares = other.len() * width;
    let mut words = Vec::with_capacity(all.len().div_ceil(64) * (squares + 64) + 1);
    for page in all.chunks(64) {
        let mut standing = [0u64; 256];
        for (bit, placed) in page.iter().enumerate() {
            placed.squares[..rows.len()].iter().for_each(|&s| standing[s as usize] |= 1 << bit);
        }
        let start = words.len();
        words.resize(start + squares, u64::MAX >> (64 - page.len()));
        for (depth, &row) in rows.iter().enumerate() {
            for column in ones(columns) {
                let (there, attacks) =
                    (standing[depth * width + column], &layout.attacks[row][column]);
                for (unattacked, &target) in words[start..].chunks_exact_mut(width).zip(other) {
                    ones(attacks[target] & !columns).for_each(|c| unattacked[c] &= !there);
                }
            }
        }
        words.extend(page.iter().map(|placed| placed.claim));
        words.resize(start + squares + 64, 0);
    }
    words.push(0);
    words
}

/// The bytes that some caches may still take between them.
#[derive(Clone)]
pub struct Room(Arc<AtomicUsize>);

impl Room {
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(bytes.into()))
    }

    fn take(&self, bytes: usize) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(bytes)).is_ok()
    }
}

/// A list for each set of columns of one size. Lists are kept while there is room, and the rest
/// are made anew each time.
pub struct Cache<T> {
    ranks: Ranks,
    lists: Vec<OnceLock<Box<[T]>>>,
    room: Room,
}

impl<T: Clone> Cache<T> {
    pub fn new(columns: usize, size: usize, room: &Room) -> Self {
        let slot = size_of::<OnceLock<Box<[T]>>>();
        let slots = binomial(columns, size).min(room.0.load(Relaxed) / 8 / slot);
        let slots = if room.take(slots * slot) { slots } else { 0 };
        Self {
            ranks: Ranks::new(columns, size),
            lists: (0..slots).map(|_| OnceLock::new()).collect(),
            room: room.clone(),
        }
    }

    #[inline(always)]
    pub fn get(&self, columns: u32, make: impl FnOnce() -> Vec<T>) -> Cow<'_, [T]> {
        let slot = self.lists.get(self.ranks.of(columns));
        if let Some(list) = slot.and_then(OnceLock::get) {
            return Cow::Borrowed(list);
        }
        let list = make();
        match slot.filter(|_| self.room.take(size_of_val(&list[..]) + 16)) {
            Some(slot) => Cow::Borrowed(slot.get_or_init(|| list[..].into())),
            None => Cow::Owned(list),
        }
    }
}
