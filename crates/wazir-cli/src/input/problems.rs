//! Builds each board from the flags: its file or size, its shape, its holes and placed pieces.

use std::path::Path;
use std::rc::Rc;

use wazir::notation::{Reader, piece_note};
use wazir::request::Request;
use wazir::{BigUint, Board, Budget, Cell, Form, Piece, Problem, Size, Square};

use super::case::Case;
use super::files::{self, Files};
use super::sizes::{Sides, SizeStream};
use crate::args::{ProblemArgs, SizeArgs};
use crate::failure::{Failure, Result};
use crate::output::note;

/// All of a problem but its size.
pub struct Setting<'a> {
    args: &'a ProblemArgs,
    form: Form,
    pub piece: Piece,
    reader: Rc<Reader>,
    files: Files,
    /// How many of the file's boards have been handed out.
    taken: usize,
}

impl<'a> Setting<'a> {
    /// Reads the files that the flags name, and finds the sizes to answer.
    pub fn with_sizes(
        request: &Request,
        args: &'a ProblemArgs,
        sizes: &SizeArgs,
        budget: &Budget,
    ) -> Result<(Self, SizeStream)> {
        if let Some(army) = request.army() {
            let rides = army.kinds().any(|(piece, _)| piece.rides());
            return Self::sized(args, sizes, || Self::read(args, Piece::default(), rides, budget));
        }
        let piece = Self::piece(args)?.unwrap_or_default();
        let reader = files::reader(args)?.with_piece(&piece);
        Self::sized(args, sizes, || Self::new(args, piece, reader, budget))
    }

    /// Standard input is claimed for the sizes before `read` may wait for it.
    fn sized(
        args: &ProblemArgs,
        sizes: &SizeArgs,
        read: impl FnOnce() -> Result<Self>,
    ) -> Result<(Self, SizeStream)> {
        if args.board.is_some() && sizes.pairs {
            return Err(Failure::clash("--pairs", "--board", "a board file has its own size"));
        } else if args.graph.is_some() && (sizes.pairs || !sizes.sizes.is_empty()) {
            return Err(Failure::clash("a size", "--graph", "a graph has its own vertices"));
        }
        let has_size = args.board.is_some()
            || args.graph.is_some()
            || (args.header || args.rules.has_grid()) && !sizes.pairs;
        let given = (!has_size || !sizes.sizes.is_empty()).then(|| SizeStream::new(sizes));
        let (given, setting) = (given.transpose()?, read()?);
        let given = match given {
            Some(given) if args.board.is_none() => return Ok((setting, given)),
            Some(mut given) => Some(given.only("--board has its own size")?),
            None => None,
        };
        let stream = setting.sizes(given)?;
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
        let form = args.form();
        form.check()?;
        if args.rules.regions.is_some() && args.rules.per_region.is_none() {
            note("regions rule out nothing without --per-region");
        }
        let against_graph = [
            (args.board.is_some(), "--board", "each gives the board"),
            (args.piece.is_some(), "-p", "the edges of a graph are its attacks"),
            (form != Form::default(), "a shape of board", "a graph has only its edges"),
        ];
        if let Some((_, flag, why)) =
            against_graph.iter().find(|clash| clash.0 && args.graph.is_some())
        {
            return Err(Failure::clash("--graph", flag, why));
        }
        let files = Files::read(args, &reader, budget)?;
        Ok(Self { args, form, piece, reader: reader.into(), files, taken: 0 })
    }

    /// Whether the files give a board, or its size.
    pub fn has_board(&self) -> bool {
        self.files.graph.is_some() || self.files.sizes().next().is_some()
    }

    /// The sizes for the boards that the files give, which must agree with one that is `given`.
    pub fn sizes(&self, given: Option<Sides>) -> Result<SizeStream> {
        let is_whole =
            self.form.outline().is_none() && !self.is_box(given.as_deref().unwrap_or_default());
        let own = |size: &Size| vec![size.rows.clone(), size.cols.clone()];
        let mut sizes = self.files.boards.iter().map(|file| file.board.size());
        Ok(match given {
            _ if self.files.graph.is_some() => SizeStream::of(Vec::new()),
            Some(given) if self.files.boards.is_empty() => SizeStream::of(given),
            Some(given) if is_whole && sizes.clone().any(|size| own(size) != given) => {
                let size =
                    sizes.find(|size| own(size) != given).map(Size::to_string).unwrap_or_default();
                let given = format!("{}x{}", given[0], given[given.len() - 1]);
                let cause = format!("the size is given as {given}, but the board file is {size}");
                return Err(Failure::input(cause));
            }
            _ if self.form.outline().is_some()
                && self.files.boards.is_empty()
                && self.args.rules.has_grid() =>
            {
                let side =
                    |size: &Size| Ok(self.form.board_from(&[size.clone().into()], &[])?.sides());
                SizeStream::of_each(self.files.sizes().map(side).collect::<Result<Vec<_>>>()?)
            }
            _ if is_whole || self.files.boards.is_empty() => {
                SizeStream::of_each(self.files.sizes().map(own))
            }
            given if self.is_box(given.as_deref().unwrap_or_default()) => {
                SizeStream::of(given.unwrap_or_default())
            }
            given => {
                SizeStream::of_each(self.files.sizes().map(|_| given.clone().unwrap_or_default()))
            }
        })
    }

    /// Whether the boards of the file are the layers of one box.
    fn is_box(&self, sides: &[BigUint]) -> bool {
        sides.len() > 2 || self.form.dimensions() > 2
    }

    pub fn has_several_boards(&self) -> bool {
        self.files.boards.len() > 1
    }

    /// The files that were read, which no output may replace.
    pub fn files(&self) -> Vec<&'a Path> {
        let ProblemArgs { board, graph, hole_list, place_list, rules, .. } = self.args;
        let paths = [board, graph, hole_list, place_list, &rules.weights, &rules.regions];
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

    /// The next board before any marks of the flags, with the targets of its file.
    pub fn peek(&self, sides: &[BigUint]) -> Result<(Board, Vec<Square>)> {
        if let Some(graph) = &self.files.graph {
            return Ok((graph.clone(), Vec::new()));
        }
        let left = self.files.boards.get(self.taken..).unwrap_or_default();
        if left.is_empty() {
            return Ok((self.form.board(sides)?, Vec::new()));
        }
        let files = if self.is_box(sides) { left } else { &left[..left.len().min(1)] };
        let layers = Vec::from_iter(files.iter().map(|file| file.board.clone()));
        let targets = files.iter().zip(0..).flat_map(|(file, layer)| {
            let above = layer * u32::try_from(&file.board.size().rows).unwrap_or(0);
            file.targets.iter().map(move |at| Square::new(above + at.row, at.col))
        });
        Ok((self.form.board_from(&layers, sides)?, targets.collect()))
    }

    /// The problem on the files' next board, or else on a board with these `sides`.
    pub fn case(&mut self, sides: Sides) -> Result<Case> {
        let (board, targets) = self.peek(&sides)?;
        self.taken += 1;
        self.case_on(board, targets)
    }

    /// The problem on `board`, with the marks of the flags and the lists.
    pub fn case_on(&mut self, mut board: Board, targets: Vec<Square>) -> Result<Case> {
        self.files.mark(&mut board)?;
        for (flag, squares, cell) in
            [("--hole", &self.args.hole, Cell::Hole), ("--place", &self.args.place, Cell::Placed)]
        {
            let mark = |text: &String| board.mark(self.reader.cell(text, &board)?, cell);
            squares.iter().try_for_each(mark).map_err(|error| Failure::from(error).at(flag))?;
        }
        let board = self
            .args
            .rules
            .quotas()
            .fold(board, |board, (per, quota)| board.with_quota(per, quota));
        let problem = Problem::new(board, self.piece.clone());
        Ok(Case { problem, targets, reader: self.reader.clone() })
    }
}
