//! The comments that every format has.

use super::Program;
use crate::Result;
use crate::text::Text;

/// Some readers of LP files take no longer line, be it a comment.
pub(super) const LONGEST_LINE: usize = 255;

impl Text<'_> {
    /// Says what the problem is, how to read its `answer`, and which square each variable is.
    /// `mark` starts a comment, and `prefix` a variable's name.
    pub(super) fn comments(
        &mut self,
        program: &Program,
        mark: &str,
        prefix: &str,
        answer: &str,
    ) -> Result<()> {
        for line in wrapped(&program.subject, LONGEST_LINE - mark.len() - 1).chain([answer]) {
            self.word(mark).word(" ").line(line)?;
        }
        for (vertex, variable) in program.model.rest.vertices.iter().zip(1u32..) {
            self.word(mark).word(" square ").word(prefix).number(variable);
            self.word(" ").word(&(program.name)(vertex)).end_line()?;
        }
        Ok(())
    }
}

/// Lines of `width` bytes at most. A piece's notation or a number may be longer, and is then cut.
fn wrapped(mut text: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let fits = (0..=width.min(text.len())).rfind(|&end| text.is_char_boundary(end))?;
        let space = text[..fits].rfind(' ').filter(|_| fits < text.len());
        let (line, rest) = text.split_at(space.unwrap_or(fits));
        text = rest.trim_start();
        (!line.is_empty()).then_some(line)
    })
}
