//! The lines of a proof `by blocks`.

use std::collections::BTreeSet;

use super::block::Block;
use super::case::Case;
use super::induction::Induction;
use super::{ByBlocks, Half};
use crate::text::Text;
use crate::{Question, Result, Square};

pub(super) fn write(proof: &ByBlocks, text: &mut Text) -> Result<()> {
    text.line("by blocks")?;
    proof.halves.iter().try_for_each(|half| write_half(half, text))
}

fn write_half(half: &Half, text: &mut Text) -> Result<()> {
    let Half { plane, narrow, main } = half;
    if plane.transposed {
        text.line("transposed")?;
    }
    let mut blocks = BTreeSet::new();
    for induction in narrow.iter().chain([main]) {
        blocks.extend(induction.small_boards());
        for case in &induction.cases {
            blocks.extend(case.growth.roles().iter().map(|&role| case.block(role)));
        }
    }
    for block in blocks.into_iter().filter(|block| !block.is_empty()) {
        match block {
            Block { sides: (rows, cols), notch: (0, 0) } => {
                text.line(format_args!("block {rows} {cols}"))
            }
            Block { sides: (rows, cols), notch: (high, wide) } => {
                text.line(format_args!("block {rows} {cols} without {high} {wide}"))
            }
        }?;
        plane.solve(block, text.budget)?.write_body(text)?;
    }
    for (width, strips) in (1..).zip(narrow) {
        text.line(format_args!("width {width}"))?;
        write_induction(strips, &plane.question, text)?;
    }
    if let Some(least) = half.least_wide() {
        text.line(format_args!("widths from {least}"))?;
    }
    write_induction(main, &plane.question, text)
}

fn write_induction(induction: &Induction, question: &Question, text: &mut Text) -> Result<()> {
    text.line(format_args!("period {}", induction.period))?;
    for Case { pattern, .. } in &induction.cases {
        let (rows, cols) = pattern.sides((1, 1));
        let bands = [("rows", pattern.rows.band()), ("cols", pattern.cols.band())];
        let bands = bands.iter().filter(|(_, band)| !band.is_empty());
        let bands = bands.map(|(name, band)| format!(" {name} {}..{}", band.start + 1, band.end));
        text.line(format_args!("pattern {rows} {cols}{}", String::from_iter(bands)))?;
        let squares = pattern.squares((1, 1)).map(|(row, col)| Square::new(row + 1, col + 1));
        let keyword = match question {
            Question::Max => "pieces",
            Question::Dominate(_) => "witnesses",
        };
        text.squares(keyword, &Vec::from_iter(squares))?;
    }
    Ok(())
}
