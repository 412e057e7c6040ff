//! Passes over a whole board, written so that the compiler turns them into vector code, and over a word.

const CHUNK: usize = 128;

/// The number of items that pass `test`.
#[inline]
pub(crate) fn tally<T>(items: &[T], test: impl Fn(&T) -> bool) -> usize {
    let in_chunk =
        |chunk: &[T]| chunk.iter().fold(0u8, |n, item| n.wrapping_add(test(item).into()));
    items.chunks(CHUNK).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// The indices of the items that pass `test`. It is quick where few do.
#[inline]
pub(crate) fn sparse<T>(
    items: &[T],
    test: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    let chunks = (0..).step_by(CHUNK).zip(items.chunks(CHUNK));
    chunks
        .filter(move |(_, chunk)| chunk.iter().fold(false, |any, item| any | test(item)))
        .flat_map(|(start, chunk)| (start..).zip(chunk))
        .filter_map(move |(index, item)| test(item).then_some(index))
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
