//! Squares in brackets: JSON, Python, NumPy, Essence and facts of logic programs.

use super::columns::Columns;
use super::entries::{Entries, no_square};
use super::spot::Spot;
use super::words::split_comment;
use crate::notation::reader::frame::{Item, Items, Line, closing};
use crate::{Error, Result};

impl Entries {
    /// Reads lists such as `holes = [[1, 2]]` or `block(1,2).`; the first opens at `at` in `text`,
    /// which starts `rest`. Returns where they end.
    pub(super) fn take_lists(
        &mut self,
        line: Line,
        text: &str,
        rest: &str,
        at: usize,
    ) -> Result<usize> {
        let length =
            closing(&rest[at..]).ok_or_else(|| line.error("a bracket or a quote never closes"))?;
        let after = rest[at + length..].lines().next().unwrap_or("");
        let end =
            at + length + split_comment(after).0.len() + (after.len() - after.trim_start().len());
        let name = text[..at].trim();
        self.confirm_name(name, line)?;
        if name.contains(|c: char| c.is_ascii_digit()) && !name.ends_with(['=', ':']) {
            return Err(no_square(text, line.number));
        }
        for (number, item) in (Items { text: &rest[at..end], line: line.number }).iter() {
            if !item.atom().is_some_and(|word| word == "." || word == name) {
                self.take_item(item, number)?;
            }
        }
        Ok(end)
    }

    pub(super) fn confirm_name(&mut self, name: &str, line: Line) -> Result<()> {
        match *self.name.get_or_insert_with(|| name.into()) == name {
            true => Ok(()),
            false => {
                Err(line.error("this list has another name than the one above; keep one of them"))
            }
        }
    }

    fn take_item(&mut self, item: Item, line: u32) -> Result<()> {
        let Item::List(list) = item else {
            let text = item.atom().unwrap_or_default();
            // NumPy prints `array([…], dtype=int32)`.
            if !text.starts_with("dtype=") {
                self.spots.push((Spot::read(text).ok_or_else(|| no_square(text, line))?, line));
            }
            return Ok(());
        };
        if list.is_object() {
            return self.take_object(list);
        }
        let atoms =
            Vec::from_iter(list.iter().take(3).map(|(_, item)| item.atom().map(String::from)));
        match &atoms[..] {
            [Some(first), rest @ ..] if Spot::read(first).is_none() => {
                let spot = if let [Some(col)] = rest { Spot::pair(first, col) } else { None };
                self.spots.push((spot.ok_or_else(|| no_square(list.text.trim(), line))?, line));
                Ok(())
            }
            _ => list.iter().try_for_each(|(line, item)| self.take_item(item, line)),
        }
    }

    /// An object is a square, or holds one list of them.
    fn take_object(&mut self, object: Items) -> Result<()> {
        let atom = |(key, value): (String, Item)| Some((key, value.atom()?.to_owned()));
        if let Some((spot, are_axes)) =
            Columns::of_members(&Vec::from_iter(object.members().filter_map(atom)))
        {
            self.spots.push((spot, object.line));
            if are_axes {
                self.note_axes();
            }
            return Ok(());
        }
        let mut lists =
            object.members().filter(|(key, value)| value.atom().is_none() && key != "size");
        match (lists.next(), lists.next()) {
            (Some((_, list)), None) => self.take_item(list, object.line),
            _ => Err(Error::input(format!(
                "line {}: an object must have whole numbers for 'row' and 'col', or one list of squares",
                object.line
            ))),
        }
    }
}
