//! Builds each board from the flags: its file or size, its shape, its holes and placed pieces.

use std::path::Path;
use std::rc::Rc;

use wazir::notation::{Reader, piece_note};
use wazir::{Board, Budget, Cell, Piece, Problem, Size};

use super::case::Case;
use super::files::{self, Files};
use super::sizes::SizeStream;
use crate::args::{ProblemArgs, SizeArgs};
use crate::failure::{Failure, Result};
use crate::output::note;

/// All of a problem but its size.
pub struct Setting<'a> {
    args: &'a ProblemArgs,
    pub piece: Piece,
    reader: Rc<Reader>,
    files: Files,
    /// How many of the file's boards have been handed out.
    taken: usize,
}

impl<'a> Setting<'a> {
    /// Reads the files that the flags name, and finds the sizes to answer.
    pub fn with_sizes(
        args: &'a ProblemArgs,
        sizes: &SizeArgs,
        budget: &Budget,
    ) -> Result<(Self, SizeStream)> {
        let piece = Self::piece(args)?.unwrap_or_default();
        let reader = files::reader(args)?.with_piece(&piece);
        Self::sized(args, sizes, || Self::new(args, piece, reader, budget))
    }

    /// As [`Self::with_sizes`], where the caller knows the piece, and whether any new piece rides.
    pub fn with_sizes_for(
        args: &'a ProblemArgs,
        sizes: &SizeArgs,
        piece: Piece,
        rides: bool,
        budget: &Budget,
    ) -> Result<(Self, SizeStream)> {
        Self::sized(args, sizes, || Self::read(args, piece, rides, budget))
    }

    /// Standard input is claimed for the sizes before `read` may wait for it.
    fn sized(
        args: &ProblemArgs,
        sizes: &SizeArgs,
        read: impl FnOnce() -> Result<Self>,
    ) -> Result<(Self, SizeStream)> {
        if args.board.is_some() && sizes.pairs {
            return Err(Failure::clash("--pairs", "--board", "a board file has its own size"));
        }
        let has_size = args.board.is_some() || args.header && !sizes.pairs;
        let given = (!has_size || !sizes.sizes.is_empty()).then(|| SizeStream::new(sizes));
        let (given, setting) = (given.transpose()?, read()?);
        match given {
            Some(given) if args.board.is_none() => return Ok((setting, given)),
            Some(mut given) => setting.confirm_size(&given.only("--board has its own size")?)?,
            None => {}
        }
        let stream = setting.sizes();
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
        Self::new(args, piece, files::reader(args)?.with_riders(rides), budget)
    }

    fn new(args: &'a ProblemArgs, piece: Piece, reader: Reader, budget: &Budget) -> Result<Self> {
        let files = Files::read(args, &reader, budget)?;
        Ok(Self { args, piece, reader: reader.into(), files, taken: 0 })
    }

    /// The first size that the files give, if they give any.
    pub fn size(&self) -> Option<&Size> {
        self.files.sizes().next()
    }

    /// All the sizes that the files give.
    pub fn sizes(&self) -> SizeStream {
        SizeStream::of_each(self.files.sizes().cloned())
    }

    pub fn has_several_boards(&self) -> bool {
        self.files.boards.len() > 1
    }

    pub fn confirm_size(&self, given: &Size) -> Result {
        let mut sizes = self.files.boards.iter().map(|file| file.board.size());
        match sizes.find(|&size| size != given) {
            Some(size) => Err(Failure::input(format!(
                "the size is given as {given}, but the board file is {size}"
            ))),
            None => Ok(()),
        }
    }

    /// The files that were read, which no output may replace.
    pub fn files(&self) -> Vec<&'a Path> {
        let paths = [&self.args.board, &self.args.hole_list, &self.args.place_list];
        paths.into_iter().filter_map(Option::as_deref).collect()
    }

    /// The problem for the next of `sizes`.
    pub fn next(&mut self, sizes: &mut SizeStream) -> Result<Option<Case>> {
        sizes.next()?.map(|size| self.case(size)).transpose()
    }

    /// The one problem that there must be, for the reason given.
    pub fn only(&mut self, sizes: &mut SizeStream, reason: &str) -> Result<Case> {
        self.case(sizes.only(reason)?)
    }

    /// The problem on the file's next board, or else on a board of `size`.
    pub fn case(&mut self, size: Size) -> Result<Case> {
        let (board, targets) = match self.files.boards.get(self.taken) {
            Some(file) => (file.board.clone(), file.targets.clone()),
            None => (Board::from(size), Vec::new()),
        };
        self.taken += 1;
        let mut board = board.with_shape(self.args.shape());
        self.files.mark(&mut board)?;
        for (flag, squares, cell) in
            [("--hole", &self.args.hole, Cell::Hole), ("--place", &self.args.place, Cell::Placed)]
        {
            let mark = |text: &String| board.mark(self.reader.square(text, board.size())?, cell);
            squares.iter().try_for_each(mark).map_err(|error| Failure::from(error).at(flag))?;
        }
        let problem = Problem::new(board, self.piece.clone());
        Ok(Case { problem, targets, reader: self.reader.clone() })
    }
}
