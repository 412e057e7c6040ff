//! Board files and square lists that the person opens or pastes.

use serde::{Deserialize, Serialize};
use wazir::notation::{Marks, Overlay, Reader, Switch};
use wazir::{Board, Cell, Piece};

use crate::board::{has_placed_pieces, sides, with_fixed};
use crate::failure::{Failure, Result};
use crate::rules::Grid;
use crate::settings::Settings;

/// The controls that say how a file is to be read.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    content: Content,
    free: String,
    holes: String,
    walls: String,
    placed: String,
    targets: String,
    /// Such as `A=archbishop, C=chancellor`.
    fixed: String,
    skip: String,
    header: bool,
    zero: bool,
    clues: bool,
    /// Which of the file's boards is wanted, from 0.
    index: usize,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    #[default]
    Board,
    Holes,
    Pieces,
    Weights,
    Regions,
}

#[derive(Serialize)]
pub struct Read {
    /// None where the page can't show this board, as the notes then say. It may show the next.
    settings: Option<Settings>,
    notes: Vec<String>,
    boards: usize,
}

impl Reading {
    pub fn apply(&self, settings: Settings, file: &[u8]) -> Result<Read> {
        // A file is about one board.
        let settings = Settings { every: false, ..settings };
        let reader =
            self.reader(&settings.piece.parse()?)?.with_hexagons(settings.form().is_hexagonal());
        match self.content {
            Content::Board => read_board(settings, &reader, file, self.index),
            Content::Weights => read_grid(settings, &reader.weights(file)?, true),
            Content::Regions => read_grid(settings, &reader.regions(file)?, false),
            Content::Holes => read_list(settings, &reader, file, Cell::Hole),
            Content::Pieces => read_list(settings, &reader, file, Cell::Placed),
        }
    }

    fn reader(&self, piece: &Piece) -> Result<Reader> {
        let marks = Marks::default()
            .with_free(&self.free)
            .with_holes(&self.holes)
            .with_walls(&self.walls)
            .with_placed(&self.placed)
            .with_targets(&self.targets);
        let marks =
            with_fixed(marks, &self.fixed).map_err(|failure| failure.at("“Fixed pieces”"))?;
        let skip = if self.skip.trim().is_empty() { Ok(0) } else { self.skip.trim().parse() };
        let skip = skip.map_err(|_| Failure("“Skip lines” must be a whole number".into()))?;
        let reader = Reader::default()
            .with_wording(control)
            .with_marks(marks)
            .with_piece(piece)
            .with_skipped_lines(skip)
            .with_clues(self.clues)
            .with_header(self.header);
        Ok(reader.with_origin(if self.zero { 0 } else { 1 })?)
    }
}

fn control(switch: Switch, value: Option<&str>) -> String {
    let label = match switch {
        Switch::Origin => return "“Count from 0”".into(),
        Switch::Header => "First line is the size and count",
        Switch::Placed => "My pieces",
        Switch::Fixed => "Fixed pieces",
        Switch::SkipLines => "Skip lines",
        _ => &format!("{switch:?}"),
    };
    match value {
        None => format!("“{label}”"),
        Some(value) if value.trim().is_empty() => format!("a space under “{label}”"),
        Some(value) => format!("{value} under “{label}”"),
    }
}

fn read_board(mut settings: Settings, reader: &Reader, file: &[u8], index: usize) -> Result<Read> {
    let mut files = reader.boards(file)?;
    let (boards, mut notes) = (files.len(), std::mem::take(&mut files[0].notes));
    let Some(chosen) = files.into_iter().nth(index) else {
        return Err(Failure(format!("“Board number” must be from 1 to {boards}")));
    };
    if boards > 1 {
        let number = index + 1;
        notes.push(format!("this is board {number} of {boards}; “Board number” chooses another"));
    }
    let formed =
        settings.form().board_from(std::slice::from_ref(&chosen.board), &[]).map_err(Failure::from);
    settings.given.clear();
    if let Err(Failure(cause)) = formed.and_then(|board| settings.set_board(&board, chosen.targets))
    {
        notes.push(cause);
        return Ok(Read { settings: None, notes, boards });
    }
    notes.push(
        "a board file does not say which piece, joined edges or question is meant, so those stay \
         as you have set them"
            .into(),
    );
    if !settings.targets.is_empty() && !settings.guards() {
        notes.push("its targets count only where the board is to be guarded".into());
    }
    keep_pieces(&mut settings, &chosen.board, &mut notes)?;
    Ok(Read { settings: Some(settings), notes, boards })
}

/// A grid of another size gives a plain board of that size.
fn read_grid(mut settings: Settings, grid: &Overlay, are_weights: bool) -> Result<Read> {
    let mut notes = grid.notes().to_vec();
    sides(grid.size())?;
    let board = grid.on(settings.form().board_from(&[grid.size().clone().into()], &[])?)?;
    if board.size() != settings.bare_board()?.size() {
        notes.push(format!("the grid makes this a new board, of {}", board.label()));
        (settings.weights, settings.regions) = Default::default();
        settings.set_board(&board, Vec::new())?;
    }
    match are_weights {
        true => settings.weights = Grid::text(&board, |square| board.weight(square))?,
        false => {
            settings.regions = Grid::text(&board, |square| board.region(square).map(u64::from))?
        }
    }
    Ok(Read { settings: Some(settings), notes, boards: 1 })
}

/// The squares are added to the board. A header of another size gives a plain board of that size.
fn read_list(mut settings: Settings, reader: &Reader, file: &[u8], cell: Cell) -> Result<Read> {
    let (list, mut board, mut targets) =
        (reader.squares(file)?, settings.board()?, settings.targets()?);
    let mut notes = Vec::new();
    if let Some(size) = list.size().filter(|&size| size != board.size()) {
        sides(size)?;
        notes.push(format!("the list's first line makes this a new board, of {size}"));
        (board, targets) = (settings.form().board_from(&[size.clone().into()], &[])?, Vec::new());
    }
    notes.extend(list.mark(&mut board, cell)?);
    settings.set_board(&board, targets)?;
    if cell == Cell::Placed {
        keep_pieces(&mut settings, &board, &mut notes)?;
    }
    Ok(Read { settings: Some(settings), notes, boards: 1 })
}

/// As in the command, a file's placed pieces are part of its problem.
fn keep_pieces(settings: &mut Settings, board: &Board, notes: &mut Vec<String>) -> Result<()> {
    settings.keep = has_placed_pieces(board)?;
    if settings.keep {
        notes.push(
            "“Keep my pieces” is ticked, so that the file's pieces are part of the problem".into(),
        );
    }
    Ok(())
}
