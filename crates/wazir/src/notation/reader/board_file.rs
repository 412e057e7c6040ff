//! Takes a board file through the reader's steps.

use std::str::FromStr;

use super::boards::{self, Body, Section};
use super::frame::{self, Line};
use super::marks;
use super::meaning::{Legend, Rows};
use super::notes::Notes;
use super::options::{Marks, Reader};
use crate::{Board, Error, Result, Square, limits};

/// A file of more lines is read as one bare grid, which needs no list of its lines in memory.
const MOST_LISTED_LINES: usize = 1 << 24;

/// A board as read from a file, with what the reader has to say about it.
///
/// ```
/// use wazir::notation::{BoardFile, Marks};
///
/// let marks = Marks::default().with_free("0");
/// let file = BoardFile::read(b"My garden\r\n2 3\r\n0,1,0\r\n0,0,0\r\n", &marks, false)?;
/// assert_eq!(file.board, ".x.\n...".parse()?);
/// assert_eq!(file.title.as_deref(), Some("My garden"));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardFile {
    /// The board, as a plane.
    pub board: Board,
    /// The squares that bear a target's mark, in reading order.
    pub targets: Vec<Square>,
    /// The line above the board that was taken for its title.
    pub title: Option<String>,
    /// Remarks on how the file was read, for the person who wrote it. They all come with the
    /// file's first board.
    pub notes: Vec<String>,
}

impl BoardFile {
    /// Reads a file of one board. `rides` is as in [`Reader::with_riders`].
    pub fn read(bytes: &[u8], marks: &Marks, rides: bool) -> Result<Self> {
        Reader::default().with_marks(marks.clone()).with_riders(rides).board(bytes)
    }
}

/// Reads a board file with the usual marks. `X` and `*` are refused, since no piece is known.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(BoardFile::read(text.as_bytes(), &Marks::default(), true)?.board)
    }
}

impl Reader {
    /// The board of a file that must hold just one.
    pub fn board(&self, bytes: &[u8]) -> Result<BoardFile> {
        match <[BoardFile; 1]>::try_from(self.boards(bytes)?) {
            Ok([file]) => Ok(file),
            Err(all) => {
                Err(Error::input(format!("the file holds {} boards, and one is needed", all.len())))
            }
        }
    }

    /// The boards of a file, of which there is one at least.
    pub fn boards(&self, bytes: &[u8]) -> Result<Vec<BoardFile>> {
        if bytes.len() as u64 > limits::BOARD_FILE_BYTES {
            return Err(Error::limit("a board file may hold 1 GiB at most"));
        }
        let (legend, mut notes) = (Legend::new(self)?, Notes::default());
        let straight = self.is_hexagonal.then(|| frame::straightened(&frame::decode(bytes)?));
        let straight = straight.transpose()?;
        let bytes = straight.as_ref().map_or(bytes, String::as_bytes);
        let text = frame::text(bytes, &legend, &mut notes)?;
        let mut all_lines = frame::lines(&text, &legend, &mut notes);
        let lines: Vec<Line> = all_lines.by_ref().take(MOST_LISTED_LINES).collect();

        let mut rows = Rows::new(&legend, &text, notes);
        let mut titles = Vec::new();
        if lines.len() == MOST_LISTED_LINES {
            marks::read_bare(lines.into_iter().chain(all_lines), &mut rows)?;
        } else {
            let sections = boards::split(&text, &lines, &legend, &mut rows.notes)?;
            titles = read_sections(&sections, &mut rows)?;
        }

        let (boards, mut notes) = rows.finish();
        let file = |(board, targets)| BoardFile {
            board,
            targets,
            title: None,
            notes: std::mem::take(&mut notes),
        };
        let mut files: Vec<_> = boards.into_iter().map(file).collect();
        for (index, title) in titles {
            files[index].title = Some(title);
        }
        Ok(files)
    }
}

/// Returns each title with the index of its board.
fn read_sections(sections: &[Section], rows: &mut Rows) -> Result<Vec<(usize, String)>> {
    let mut firsts = Vec::new();
    for section in sections {
        firsts.push(rows.boards.len());
        match section.body {
            Body::Grid(lines) => marks::read_grid(lines, rows)?,
            Body::Fen(line) => marks::read_fen(line, rows)?,
            Body::Nested(lists) => marks::read_nested(lists, rows)?,
        }
    }
    for (section, &index) in sections.iter().zip(&firsts) {
        let count = (index == 0).then_some(rows.boards.len());
        let board = &rows.boards[index].0;
        boards::confirm_numbers(&section.numbers, board, count, rows.legend, &mut rows.notes)?;
    }
    let title = |(section, index): (&Section, usize)| Some((index, section.title?.text.into()));
    Ok(sections.iter().zip(firsts).filter_map(title).collect())
}
