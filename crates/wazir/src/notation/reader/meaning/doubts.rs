//! Marks that have no meaning, or more than one, and what to tell the user about them.

use super::rows::Rows;
use crate::error::quoted;
use crate::notation::piece_note;
use crate::notation::reader::options::{Switch, Wording};
use crate::{Cell, Error, Fixed, Piece, Result};

impl Rows<'_> {
    /// Why `mark` can't be the next square, and what to do about it.
    pub fn unknown(&self, mark: char) -> Error {
        let (place, shown, wording) =
            (self.place(), quoted(&mark.to_string()), self.legend.wording());
        let [free, holes, walls, placed] =
            [Switch::Free, Switch::Holes, Switch::Walls, Switch::Placed].map(|s| wording.name(s));
        let switches = match mark.is_alphabetic() {
            true => {
                format!("{free}, {holes}, {walls}, {placed} or {}", wording.name(Switch::Fixed))
            }
            false => format!("{free}, {holes}, {walls} or {placed}"),
        };
        Error::input(match mark {
            '0' | '1' if self.is_binary => {
                let [zero, one] = [0, 1].map(|digit| wording.set(Switch::Free, digit));
                format!("a board of 0 and 1 can be read two ways; use {zero} or {one}")
            }
            '0'..='9' => {
                format!("square {place} is {shown}; say what each digit means with {switches}")
            }
            _ => format!(
                "square {place} is {shown}, which is none of . x # @ or a piece's letter; say what \
                 it means with {switches}"
            ),
        })
    }

    /// Why a field can't be the next square.
    pub fn not_one_mark(&self, field: &str) -> Error {
        let place = self.place();
        Error::input(match field.trim() {
            "" => {
                let switch = self.legend.wording().set(Switch::Free, ' ');
                format!("square {place} is empty; if empty squares are free, use {switch}")
            }
            _ => format!("square {place} is {}, not one mark", quoted(field)),
        })
    }

    pub(super) fn spaces_hint(&self) -> Option<String> {
        let switch = || self.legend.wording().set(Switch::Free, ' ');
        self.may_draw_with_spaces.then(|| format!("if spaces are free squares, use {}", switch()))
    }

    /// Those of `marks` that stand on the board in hand with no meaning from the user.
    fn left_open(&self, marks: &str) -> Vec<char> {
        let is_open = |&mark: &char| {
            self.draft.first_lines[mark as usize] > 0 && self.legend.given(mark).is_none()
        };
        marks.chars().filter(is_open).collect()
    }

    /// The pieces that stand fixed on the board in hand.
    fn fixed_pieces(&self) -> impl Iterator<Item = Piece> {
        self.draft.fixed.iter().filter_map(|&cell| match cell {
            Cell::Fixed(kind) => Some(self.legend.piece(kind)),
            _ => None,
        })
    }

    pub(super) fn refuse_doubtful_marks(&self) -> Result<()> {
        let line = |mark: char| self.draft.first_lines[mark as usize];
        let Some(mark) = self.left_open("X*").into_iter().min_by_key(|&mark| line(mark)) else {
            return Ok(());
        };
        if !self.legend.reader.rides && !self.fixed_pieces().any(|piece| piece.rides()) {
            return Ok(());
        }
        let [holes, walls] =
            [Switch::Holes, Switch::Walls].map(|s| self.legend.wording().set(s, mark));
        Err(Error::input(format!(
            "line {}: '{mark}' may be a hole or a wall, and a rider tells them apart; use {holes} \
             or {walls}",
            line(mark)
        )))
    }

    pub(super) fn note_doubts(&mut self, is_position: bool) {
        let wording = self.legend.wording();
        if let Some(hint) = self.spaces_hint() {
            self.notes.add("spaces", || format!("spaces are not read as squares; {hint}"));
        }
        if let Some(note) = piece_note("L").filter(|_| !self.left_open("LJlj").is_empty()) {
            self.notes.add("L and J", || note.into());
        }
        let has_king = !self.left_open("Kk").is_empty();
        let fairies = self.left_open("ACDFGHWZacdfghwz");
        if (is_position || has_king) && !fairies.is_empty() {
            self.notes.add("variant", || variant_note(&fairies, wording));
        }
        if let [small, ..] = self.left_open("qrbn")[..]
            && !(is_position || has_king)
        {
            self.notes.add("small letters", || format!("'{small}' is read as a fixed piece"));
        }
        let is_own = |piece: Piece| Some(&piece) == self.legend.reader.piece.as_ref();
        if let [cell] = self.draft.fixed[..]
            && self.fixed_pieces().all(is_own)
            && !self.draft.cells.contains(&Cell::Placed)
        {
            self.notes.add("own letters", || {
                let switch = wording.set(Switch::Placed, cell.mark());
                format!(
                    "'{}' is a fixed piece, which doesn't count; if it should, use {switch}",
                    cell.mark()
                )
            });
        }
    }
}

/// Each variant has its own letters, and few agree with Betza's.
fn variant_note(letters: &[char], wording: Wording) -> String {
    let mut capitals = Vec::from_iter(letters.iter().map(char::to_ascii_uppercase));
    capitals.sort_unstable();
    capitals.dedup();
    let reading = |&letter: &char| {
        let name = Fixed::from_letter(letter).and_then(|kind| kind.piece().name());
        format!("{letter} as the {}", name.unwrap_or_default())
    };
    let readings = Vec::from_iter(capitals.iter().map(reading)).join(", ");
    let switch = wording.set(Switch::Fixed, format_args!("{}=PIECE", capitals[0]));
    format!("letters are read as in Betza notation: {readings}; for a variant's own, use {switch}")
}
