//! Collects the rows of each board, whatever their spelling, and holds them to one length.

use std::ops::RangeInclusive;

use super::legend::Legend;
use crate::error::quoted;
use crate::notation::reader::notes::Notes;
use crate::notation::reader::options::Switch;
use crate::{Board, Cell, Error, Result, Square, limits};

pub struct Rows<'a> {
    pub legend: &'a Legend<'a>,
    pub notes: Notes,
    /// The finished boards, with their targets.
    pub boards: Vec<(Board, Vec<Square>)>,
    /// The squares that the file may still hold.
    room: u64,
    /// Whether the file has spaces, and no mark that is known to be free.
    pub(super) may_draw_with_spaces: bool,
    /// Whether the board in hand has no digits but 0 and 1.
    pub(super) is_binary: bool,
    pub(super) draft: Draft,
}

/// The board in hand.
pub(super) struct Draft {
    pub cells: Vec<Cell>,
    pub targets: Vec<Square>,
    /// Cells, with their numbers.
    pub clues: Vec<(u32, u32)>,
    pub height: usize,
    pub width: usize,
    /// For each ASCII mark, the line where it first stood, or 0. Plain marks may be missing.
    pub first_lines: [u32; 128],
    /// Each kind of fixed piece on it.
    pub fixed: Vec<Cell>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            cells: vec![],
            clues: vec![],
            targets: vec![],
            height: 0,
            width: 0,
            first_lines: [0; 128],
            fixed: vec![],
        }
    }
}

impl<'a> Rows<'a> {
    pub fn new(legend: &'a Legend, text: &str, notes: Notes) -> Self {
        let may_draw_with_spaces = !legend.is_mark(' ')
            && !text.contains(|c| {
                legend.cell(c) == Some(Cell::Free) || c.is_ascii_digit() || legend.is_bar(c)
            })
            && text.contains(' ');
        let (room, draft) = (limits::BOARD_AREA, Draft::default());
        Self {
            legend,
            notes,
            boards: Vec::new(),
            room,
            may_draw_with_spaces,
            is_binary: true,
            draft,
        }
    }

    pub fn width(&self) -> usize {
        self.draft.width
    }

    pub fn height(&self) -> usize {
        self.draft.height
    }

    /// The place in its row of the next square, from 1.
    pub fn place(&self) -> usize {
        self.draft.cells.len() - self.draft.height * self.draft.width + 1
    }

    /// Starts a board whose rows are in `texts`.
    pub fn start_board<'t>(&mut self, mut texts: impl Iterator<Item = &'t str> + Clone) {
        let bytes: usize = texts.clone().map(str::len).sum();
        self.draft.cells.reserve(bytes.min(self.room as usize));
        // Only a board that will be refused for its 0 and 1 is searched.
        let has_digit =
            |text: &str, digits: RangeInclusive<u8>| text.bytes().any(|b| digits.contains(&b));
        self.is_binary = self.legend.is_mark('0')
            || !texts.clone().take(1).any(|text| has_digit(text, b'0'..=b'1'))
            || !texts.any(|text| has_digit(text, b'2'..=b'9'));
    }

    /// Adds a whole run of ASCII marks, unless one of them needs a closer look.
    pub fn push_known(&mut self, marks: &str, line: u32) -> Result<bool> {
        let legend = self.legend;
        let all_known = marks.bytes().fold(true, |known, byte| known & legend.byte(byte).is_some());
        if !all_known || !legend.targets.is_empty() || !legend.clues.is_empty() {
            return Ok(false);
        }
        self.take_room(marks.len())?;
        self.draft.cells.extend(marks.bytes().map(|byte| legend.byte(byte).unwrap_or(Cell::Hole)));
        let is_plain = |byte: u8| matches!(byte, b'.' | b'x' | b'#');
        if legend.has_given() || !marks.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
            for byte in marks.bytes() {
                if self.draft.first_lines[usize::from(byte & 127)] == 0 {
                    self.saw(byte.into(), legend.byte(byte).unwrap_or(Cell::Hole), line);
                }
            }
        }
        Ok(true)
    }

    pub fn push_mark(&mut self, mark: char, line: u32) -> Result<()> {
        let cell = self.legend.cell(mark).ok_or_else(|| self.unknown(mark))?;
        self.push_as(mark, cell, line)
    }

    pub fn push_as(&mut self, mark: char, cell: Cell, line: u32) -> Result<()> {
        self.saw(mark, cell, line);
        if self.legend.targets.contains(&mark) {
            let square = Square::new(self.draft.height as u32 + 1, self.place() as u32);
            self.draft.targets.push(square);
        } else if let Some(pieces) = mark.to_digit(10).filter(|_| self.legend.clues.contains(&mark))
        {
            self.draft.clues.push((self.draft.cells.len() as u32, pieces));
        }
        self.push(cell, 1)
    }

    pub fn push(&mut self, cell: Cell, times: usize) -> Result<()> {
        self.take_room(times)?;
        self.draft.cells.extend(std::iter::repeat_n(cell, times));
        Ok(())
    }

    fn saw(&mut self, mark: char, cell: Cell, line: u32) {
        if cell != Cell::Wall && cell.stops_riders() && !self.draft.fixed.contains(&cell) {
            self.draft.fixed.push(cell);
        }
        if let Some(first @ 0) = self.draft.first_lines.get_mut(mark as usize) {
            *first = line;
        }
    }

    pub fn take_room(&mut self, squares: usize) -> Result<()> {
        self.room = self.room.checked_sub(squares as u64).ok_or_else(|| {
            let holder = if self.boards.is_empty() { "a board" } else { "the boards of a file" };
            Error::limit(format!("{holder} may have {} squares at most", limits::BOARD_AREA))
        })?;
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<()> {
        let (length, height, width) = (self.place() - 1, self.height(), self.width());
        if length == 0 {
            return Err(Error::input("this row is empty"));
        }
        if height > 0 && length != width {
            let squares = if length == 1 { "square" } else { "squares" };
            let above = if height == 1 { "the row above has" } else { "the rows above have" };
            let hint = self.spaces_hint().map_or(String::new(), |hint| format!("; {hint}"));
            return Err(Error::input(format!(
                "this row has {length} {squares}, but {above} {width}{hint}"
            )));
        }
        (self.draft.height, self.draft.width) = (height + 1, length);
        Ok(())
    }

    /// Ends the board that started on `line`. `is_position` says that it is written as games are.
    pub fn end_board(&mut self, line: u32, is_position: bool) -> Result<()> {
        if self.height() == 0 {
            return Err(Error::input("the board is empty"));
        }
        self.refuse_doubtful_marks()?;
        self.note_doubts(is_position);
        if !self.draft.clues.is_empty()
            && self.draft.first_lines[usize::from(b'x')] > 0
            && self.legend.given('x').is_none()
        {
            let walls = self.legend.wording().set(Switch::Walls, 'x');
            self.notes.add("clues", || {
                format!("x is a hole, which riders cross; for a wall, use {walls}")
            });
        }
        let Draft { mut cells, clues, targets, height, width, .. } =
            std::mem::take(&mut self.draft);
        if targets.is_empty() && !self.legend.targets.is_empty() {
            // No targets would stand for the whole board.
            let marks = String::from_iter(&self.legend.targets);
            let switch = self.legend.wording().name(Switch::Targets);
            let cause =
                format!("no square of this board has the mark {} of {switch}", quoted(&marks));
            return Err(Error::input(format!("line {line}: {cause}")));
        }
        cells.shrink_to_fit();
        let board = Board::from_cells(height, width, cells).defining(self.legend.defined.clone());
        let board = if clues.is_empty() {
            board
        } else {
            board.with_rules(|rules| rules.clues.extend(clues))
        };
        self.boards.push((board, targets));
        Ok(())
    }

    pub fn finish(self) -> (Vec<(Board, Vec<Square>)>, Vec<String>) {
        (self.boards, self.notes.into_vec())
    }
}
