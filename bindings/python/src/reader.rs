//! The keywords that say how board files, square lists and squares are read.

use pyo3::prelude::*;
use wazir::Cell;
use wazir::notation::{self, Marks, Switch};

use crate::board::Board;
use crate::convert;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::source::Source;

type Squares<'py> = Vec<Bound<'py, PyAny>>;

#[pyclass(frozen, module = "wazir._core")]
pub struct Reader(notation::Reader);

#[pymethods]
impl Reader {
    #[new]
    fn new(
        marks: [String; 5],
        fixed: Vec<String>,
        skip_lines: &Bound<PyAny>,
        header: bool,
        origin: &Bound<PyAny>,
        clues: bool,
        hex: bool,
    ) -> Result<Self> {
        let [free, holes, walls, placed, targets] = &marks;
        let marks = Marks::default().with_free(free).with_holes(holes).with_walls(walls);
        let marks = marks.with_placed(placed).with_targets(targets);
        let marks = fixed.iter().try_fold(marks, |marks, text| marks.with_fixed(text));
        let skipped = convert::word(skip_lines, "skip_lines")?.try_into().unwrap_or(usize::MAX);
        let reader = notation::Reader::default()
            .with_wording(keyword)
            .with_marks(marks.map_err(|error| Error::from(error).at("fixed"))?)
            .with_skipped_lines(skipped)
            .with_clues(clues)
            .with_hexagons(hex)
            .with_header(header);
        Ok(Self(reader.with_origin(convert::word(origin, "origin")?)?))
    }

    /// The boards of a file, and the notes on how it was read.
    fn boards(&self, py: Python, source: Source) -> Result<(Vec<Board>, Vec<String>)> {
        let reader = self.0.clone();
        Limits::default().run(py, move |_| {
            let bytes = source.bytes("the board")?;
            let read = |rides| reader.clone().with_riders(rides).boards(&bytes);
            // No piece is known yet, so what a rider would object to is kept until one comes.
            let (mut files, doubt) = match read(true) {
                Ok(files) => (files, None),
                Err(doubt) => (read(false).map_err(|e| source.blame(e))?, Some(doubt.to_string())),
            };
            let notes = std::mem::take(&mut files[0].notes);
            let board = |file: notation::BoardFile| Board {
                board: file.board,
                targets: file.targets,
                doubt: doubt.clone(),
                nodes: None,
            };
            Ok((files.into_iter().map(board).collect(), notes))
        })
    }

    /// The board with the holes or the pieces of a list, and the notes. Without a board, the
    /// list's header gives the size.
    fn listed(
        &self,
        py: Python,
        board: Option<&Board>,
        source: Source,
        are_pieces: bool,
    ) -> Result<(Board, Vec<String>)> {
        let board = board.cloned();
        let (reader, cell) = (self.0.clone(), if are_pieces { Cell::Placed } else { Cell::Hole });
        Limits::default().run(py, move |_| {
            let bytes = source.bytes("the list")?;
            if let Some(mut board) = board
                .clone()
                .filter(|board| board.board.sides().len() > 2 || board.board.graph().is_some())
            {
                let notes = reader
                    .mark_list(&bytes, &mut board.board, cell)
                    .map_err(|e| source.blame(e))?;
                return Ok((board, notes));
            }
            let list = reader.squares(&bytes).map_err(|e| source.blame(e))?;
            let stated = || Some(wazir::Board::from(list.size()?.clone()).into());
            let no_size = || Error::input("the list gives no size: pass one, or header=True");
            let mut board = board.or_else(stated).ok_or_else(no_size)?;
            let notes = list.mark(&mut board.board, cell).map_err(|error| source.blame(error))?;
            Ok((board, notes))
        })
    }

    /// The board with the weights or the regions of a file, and the notes. Without a board, the file gives the size.
    fn overlaid(
        &self,
        py: Python,
        board: Option<&Board>,
        source: Source,
        are_weights: bool,
    ) -> Result<(Board, Vec<String>)> {
        let (reader, board) = (self.0.clone(), board.cloned());
        Limits::default().run(py, move |_| {
            let bytes = source.bytes("the grid")?;
            let overlay = if are_weights { reader.weights(&bytes) } else { reader.regions(&bytes) };
            let overlay = overlay.map_err(|error| source.blame(error))?;
            let mut board =
                board.unwrap_or_else(|| wazir::Board::from(overlay.size().clone()).into());
            board.board = overlay.on(board.board).map_err(|error| source.blame(error))?;
            Ok((board, overlay.notes().into()))
        })
    }

    fn marked(
        &self,
        board: &Board,
        holes: Squares,
        walls: Squares,
        placed: Squares,
        targets: Squares,
    ) -> Result<Board> {
        let square = |given| board.cell(given, &self.0);
        let mut board = board.clone();
        for (name, squares, cell) in [
            ("holes", &holes, Cell::Hole),
            ("walls", &walls, Cell::Wall),
            ("placed", &placed, Cell::Placed),
        ] {
            let mark = |given| -> Result<()> { Ok(board.board.mark(square(given)?, cell)?) };
            squares.iter().try_for_each(mark).map_err(|error| error.at(name))?;
        }
        for given in &targets {
            board.targets.push(square(given).map_err(|error| error.at("targets"))?);
        }
        board.targets.sort_unstable();
        board.targets.dedup();
        Ok(board)
    }
}

/// A switch as a keyword of `Board`.
fn keyword(switch: Switch, value: Option<&str>) -> String {
    let name = match switch {
        Switch::Holes => "hole_marks".into(),
        Switch::Walls => "wall_marks".into(),
        Switch::Placed => "placed_marks".into(),
        Switch::Targets => "target_marks".into(),
        Switch::SkipLines => "skip_lines".into(),
        Switch::Header => return "header=True".into(),
        _ => format!("{switch:?}").to_lowercase(),
    };
    let Some(value) = value else { return name };
    match value.split_once('=').filter(|_| switch == Switch::Fixed) {
        Some((letter, piece)) => format!("{name}={{{letter:?}: {piece:?}}}"),
        None if value.parse::<u64>().is_ok() => format!("{name}={value}"),
        None => format!("{name}={value:?}"),
    }
}
