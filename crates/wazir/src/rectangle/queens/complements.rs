//! Counting the pairs of a top and a bottom that claim exactly complementary diagonals.

/// Few halves have a partner. So each list is sifted through a Bloom filter of the other, and only
/// what passes is sorted and compared.
#[derive(Default)]
pub struct Complements {
    filter: Vec<u64>,
    passed: [Vec<u64>; 2],
}

impl Complements {
    pub fn count(&mut self, tops: &[u64], bottoms: &[u64], all: u64) -> u64 {
        let Self { filter, passed: [few_tops, few_bottoms] } = self;
        sift(tops, all, bottoms, 0x9E37_79B9_7F4A_7C15, filter, few_tops);
        sift(bottoms, 0, few_tops, 0xD6E8_FEB8_6659_FD93, filter, few_bottoms);
        few_bottoms.sort_unstable();
        let equal = |top: &u64| {
            few_bottoms.partition_point(|b| b <= top) - few_bottoms.partition_point(|b| b < top)
        };
        few_tops.iter().map(|top| equal(top) as u64).sum()
    }
}

/// Flips the bits `flip` of each claim, and keeps all that are then among `known`, and a few more.
fn sift(
    claims: &[u64],
    flip: u64,
    known: &[u64],
    multiplier: u64,
    filter: &mut Vec<u64>,
    kept: &mut Vec<u64>,
) {
    let bits = (known.len() / 4 + 2).next_power_of_two().ilog2();
    filter.clear();
    filter.resize(1 << bits, 0);
    let filter = &mut filter[..];
    let place = |claim: u64| {
        let hash = claim.wrapping_mul(multiplier);
        ((hash >> (64 - bits)) as usize, 1 << (hash >> 36 & 63) | 1 << (hash >> 30 & 63))
    };
    for (word, marks) in known.iter().map(|&claim| place(claim)) {
        filter[word] |= marks;
    }
    kept.clear();
    kept.extend(claims.iter().map(|claim| claim ^ flip).filter(|&claim| {
        let (word, marks) = place(claim);
        filter[word] & marks == marks
    }));
}
