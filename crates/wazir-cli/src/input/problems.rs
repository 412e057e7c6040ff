//! Builds each board from the flags: its file or size, its shape, its holes and placed pieces.

use std::path::Path;

use wazir::notation::{BoardFile, Marks, parse_square, piece_note};
use wazir::{Board, Budget, Cell, Piece, Problem, Shape, Size};

use super::{Case, SizeStream, Source};
use crate::args::{ProblemArgs, SizeArgs};
use crate::failure::{Failure, Result};
use crate::output::note;

/// All of a problem but its size.
pub struct Setting<'a> {
    args: &'a ProblemArgs,
    pub piece: Piece,
    board: Option<Board>,
    /// Each listed hole, and where it was read.
    listed_holes: Vec<(String, u64)>,
    hole_list_name: String,
}

impl<'a> Setting<'a> {
    /// Reads the files that the flags name, and finds the sizes to answer.
    pub fn with_sizes(
        args: &'a ProblemArgs,
        sizes: &SizeArgs,
        budget: &Budget,
    ) -> Result<(Self, SizeStream)> {
        let piece = Self::piece(args)?.unwrap_or_default();
        let rides = piece.rides();
        Self::with_sizes_for(args, sizes, piece, rides, budget)
    }

    /// As [`Self::with_sizes`], where the caller knows the piece, and whether any new piece rides.
    pub fn with_sizes_for(
        args: &'a ProblemArgs,
        sizes: &SizeArgs,
        piece: Piece,
        rides: bool,
        budget: &Budget,
    ) -> Result<(Self, SizeStream)> {
        if args.board.is_some() && sizes.pairs {
            return Err(Failure::clash("--pairs", "--board", "a board file has its own size"));
        }
        let stream = (args.board.is_none() || !sizes.sizes.is_empty())
            .then(|| SizeStream::new(sizes))
            .transpose()?;
        let setting = Self::read(args, piece, rides, budget)?;
        let stream = match (&setting.board, stream) {
            (Some(board), given) => {
                if let Some(mut given) = given {
                    setting.confirm_size(&given.only("--board gives one board")?)?;
                }
                SizeStream::of(board.size().clone())
            }
            (None, stream) => stream.expect("without a board file the sizes are read"),
        };
        Ok((setting, stream))
    }

    /// The piece, if one was given.
    pub fn piece(args: &ProblemArgs) -> Result<Option<Piece>> {
        let Some(text) = &args.piece else { return Ok(None) };
        let piece = text.parse()?;
        piece_note(text).into_iter().for_each(note);
        Ok(Some(piece))
    }

    pub fn read(args: &'a ProblemArgs, piece: Piece, rides: bool, budget: &Budget) -> Result<Self> {
        let open = |path: &Option<_>, content| {
            path.as_deref().map(|path| Source::open(path, content)).transpose()
        };
        let (board_file, hole_list) =
            (open(&args.board, "the board")?, open(&args.hole_list, "the list of holes")?);
        let board = board_file.map(|file| read_board(file, args, rides, budget)).transpose()?;
        let mut setting =
            Self { args, piece, board, listed_holes: Vec::new(), hole_list_name: String::new() };
        if let Some(mut source) = hole_list {
            let bytes = source.read_all(budget.memory() / 8)?;
            let text = wazir::notation::decode(&bytes)
                .map_err(|error| Failure::from(error).at(&source))?;
            let lines = text.lines().map(|line| line.trim().to_owned()).zip(1..);
            setting.listed_holes =
                lines.filter(|(line, _)| !line.trim_matches([',', ';']).is_empty()).collect();
            if setting.listed_holes.is_empty() {
                if args.hole_list.as_deref() == Some(Path::new("-")) {
                    return Err(source.empty());
                }
                note(format_args!("{source} lists no holes"));
            }
            setting.hole_list_name = source.to_string();
        }
        Ok(setting)
    }

    /// The size of the board file, if one was given.
    pub fn size(&self) -> Option<&Size> {
        self.board.as_ref().map(Board::size)
    }

    pub fn confirm_size(&self, given: &Size) -> Result {
        match self.size() {
            Some(size) if size != given => Err(Failure::input(format!(
                "the size is given as {given}, but the board file is {size}"
            ))),
            _ => Ok(()),
        }
    }

    pub fn shape(&self) -> Shape {
        match (self.args.torus, self.args.cylinder) {
            (true, _) => Shape::Torus,
            (_, true) => Shape::Cylinder,
            _ => Shape::Plane,
        }
    }

    /// The files that were read, which no output may replace.
    pub fn files(&self) -> Vec<&Path> {
        [&self.args.board, &self.args.hole_list].into_iter().filter_map(Option::as_deref).collect()
    }

    /// The problem for the next of `sizes`.
    pub fn next(&mut self, sizes: &mut SizeStream) -> Result<Option<Case>> {
        sizes.next()?.map(|size| Ok(Case { problem: self.problem(size)? })).transpose()
    }

    /// The one problem that there must be, for the reason given.
    pub fn only(&mut self, sizes: &mut SizeStream, reason: &str) -> Result<Case> {
        Ok(Case { problem: self.problem(sizes.only(reason)?)? })
    }

    pub fn problem(&self, size: Size) -> Result<Problem> {
        let mut board = self.board.clone().unwrap_or_else(|| size.into()).with_shape(self.shape());
        for (text, line) in &self.listed_holes {
            let place = format_args!("{}, line {line}", self.hole_list_name);
            mark(&mut board, text, Cell::Hole).map_err(|failure| failure.at(place))?;
        }
        for (flag, squares, cell) in
            [("--hole", &self.args.hole, Cell::Hole), ("--place", &self.args.place, Cell::Placed)]
        {
            squares
                .iter()
                .try_for_each(|text| mark(&mut board, text, cell))
                .map_err(|failure| failure.at(flag))?;
        }
        Ok(Problem::new(board, self.piece.clone()))
    }
}

fn read_board(
    mut source: Source,
    args: &ProblemArgs,
    rides: bool,
    budget: &Budget,
) -> Result<Board> {
    let given = |marks: &Option<String>| marks.clone().unwrap_or_default();
    let marks = Marks::default()
        .with_free(&given(&args.free))
        .with_holes(&given(&args.holes))
        .with_walls(&given(&args.walls));
    let bytes = source.read_all(budget.memory())?;
    let file =
        BoardFile::read(&bytes, &marks, rides).map_err(|error| Failure::from(error).at(&source))?;
    file.notes.iter().for_each(|text| note(format_args!("{source}: {text}")));
    Ok(file.board)
}

fn mark(board: &mut Board, text: &str, cell: Cell) -> Result {
    Ok(board.mark(parse_square(text, board.size())?, cell)?)
}
