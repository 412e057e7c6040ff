//! The pairs of vertices that can be chosen together, where a search for a few pieces spends its time.

use multiversion::multiversion;

/// The pairs among the `free` vertices. `compatible` has a row of `stride` words for each of their
/// bits, in which those words come first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn count(free: &[u64], compatible: &[u64], stride: usize) -> u64 {
    let mut pairs = 0u64;
    for index in 0..free.len() {
        if free[index] == 0 {
            continue;
        }
        let (free, rows) = (&free[index..], &compatible[(64 * stride + 1) * index..]);
        // A known length keeps the words in registers.
        pairs += match free.len() {
            1 => from_first_word(&free[..1], rows, stride),
            2 => from_first_word(&free[..2], rows, stride),
            3 => from_first_word(&free[..3], rows, stride),
            4 => from_first_word(&free[..4], rows, stride),
            5 => from_first_word(&free[..5], rows, stride),
            6 => from_first_word(&free[..6], rows, stride),
            _ => from_first_word(free, rows, stride),
        };
    }
    pairs
}

/// Those whose earlier vertex is in the first word. They are too few to wrap.
#[inline(always)]
fn from_first_word(free: &[u64], rows: &[u64], stride: usize) -> u64 {
    let (mut word, mut pairs) = (free[0], 0u64);
    while word != 0 {
        let row = &rows[(word.trailing_zeros() as usize).wrapping_mul(stride)..][..free.len()];
        let later = super::tree::common(&free[1..], &row[1..]);
        pairs = pairs.wrapping_add(later.wrapping_add((word & row[0]).count_ones()).into());
        word &= word.wrapping_sub(1);
    }
    pairs
}
