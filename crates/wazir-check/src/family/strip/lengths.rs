//! The placements that meet the bound, each tried on a real board.

use std::ops::Range;

use super::{Bound, Strip};
use crate::board::Board;
use crate::covering;
use crate::error::{Result, ensure, wrong};
use crate::reader::{Reader, Words, number};
use crate::single::{Placement, check_body};
use crate::statement::FAMILY_VERSION;
use crate::statement::Question;

/// Reads one length below the start, and returns its answer.
pub(super) fn check_short(
    reader: &mut Reader,
    length: u32,
    strip: &Strip,
    bound: &Bound,
) -> Result<Option<u64>> {
    let mut words = heading(reader, length)?;
    let is_alone = words.accept("alone");
    words.finish()?;
    let board = strip.board(length)?;
    if is_alone {
        return check_body(reader, &board, FAMILY_VERSION, None);
    }
    read_best(reader, &board, bound.at(length)?)?;
    bound.at(length)
}

/// Reads one length of the first period. Its placement must grow into one for `length` plus any
/// multiple of `period`, with `gain` more pieces each time.
pub(super) fn check_repeating(
    reader: &mut Reader,
    length: u32,
    (period, gain): (u32, u64),
    strip: &Strip,
    bound: &Bound,
) -> Result<()> {
    let mut words = heading(reader, length)?;
    let Some(answer) = bound.at(length)? else { return words.finish() };
    words.require("repeat")?;
    let block = read_block(words.word()?, length)?;
    words.finish()?;
    let span = block.len() as u32;
    ensure!(period.is_multiple_of(span), "the block's {span} columns do not divide the period");

    let squares = read_best(reader, &strip.board(length)?, Some(answer))?;
    let pieces = Vec::from_iter(squares.iter().map(|&square| strip.place(square, length)));
    let added = pieces.iter().filter(|(_, col)| block.contains(col)).count() as u64;
    let added = added * u64::from(period / span);
    ensure!(added == gain, "in a period the block adds {added} pieces, not {gain}");
    require_steady_rides(&pieces, &block, strip)?;
    // A rule speaks of 2·reach + 1 neighbouring columns. With so many copies, every such window of
    // a longer strip has been seen.
    let mut more_copies = 1..=(2 * strip.reach).div_ceil(span) + 1;
    more_copies.try_for_each(|more| confirm_repeated(&pieces, &block, more, length, strip))
}

fn heading<'r>(reader: &'r mut Reader, length: u32) -> Result<Words<'r>> {
    let mut words = reader.require("length")?;
    ensure!(words.number::<u32>()? == length, "length {length} must come next");
    Ok(words)
}

/// `3..5`, as columns that count from 0.
fn read_block(word: &str, length: u32) -> Result<Range<u32>> {
    let (first, last) = word.split_once("..").ok_or_else(|| wrong!("a block looks like 3..5"))?;
    let (first, last): (u32, u32) = (number(first)?, number(last)?);
    ensure!(1 <= first && first <= last && last <= length, "the block is not on the strip");
    Ok(first - 1..last)
}

/// Reads a placement that must meet `bound`, and returns its squares.
fn read_best(reader: &mut Reader, board: &Board, bound: Option<u64>) -> Result<Vec<u32>> {
    let placement = Placement::read(reader, board)?;
    let count = placement.count;
    match bound {
        None => ensure!(count == 0, "the bound rules out every placement, but one is listed"),
        Some(bound) => {
            ensure!(count == bound, "the bound is {bound}, but the placement has {count} pieces");
            covering::require_guarded(&placement.new, board)?;
        }
    }
    Ok(placement.new)
}

/// What an endless ride attacks must not depend on the number of copies of the block.
fn require_steady_rides(pieces: &[(u32, u32)], block: &Range<u32>, strip: &Strip) -> Result<()> {
    let takes_whole_rows = strip.endless.iter().all(|m| (m.down, m.right.abs()) == (0, 1));
    let only_pads = strip.statement.question == Question::Max
        && !strip.is_ring
        && pieces.iter().all(|&(_, col)| col < block.start);
    ensure!(takes_whole_rows || only_pads, "this piece's rides may change as the block repeats");
    Ok(())
}

/// The placement must stay sound with `more` copies of its block.
fn confirm_repeated(
    pieces: &[(u32, u32)],
    block: &Range<u32>,
    more: u32,
    length: u32,
    strip: &Strip,
) -> Result<()> {
    let span = block.len() as u32;
    let length = length + more * span;
    let board = strip.board(length)?;
    let mut placement = Placement::empty(&board);
    let mut copies = pieces.iter().flat_map(|&(row, col)| {
        let first = if col < block.end { 0 } else { more };
        let last = if col < block.start { 0 } else { more };
        (first..=last).map(move |copy| strip.square((row, col + copy * span), length))
    });
    let placed = copies.try_for_each(|square| placement.add(square, &board));
    placed.and_then(|()| covering::require_guarded(&placement.new, &board)).map_err(|mut error| {
        error.message = format!("with the block repeated to length {length}, {}", error.message);
        error
    })
}
