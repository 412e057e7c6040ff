//! The words of a saved state, each with its lowest byte first.

use std::io::{self, Read, Write};

pub(crate) fn write_words(
    out: &mut dyn Write,
    words: impl IntoIterator<Item = u64>,
) -> io::Result<()> {
    out.write_all(&Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes)))
}

pub(crate) fn read_words<const N: usize>(from: &mut dyn Read) -> io::Result<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    from.read_exact(bytes.as_flattened_mut()).map(|()| bytes.map(u64::from_le_bytes))
}
