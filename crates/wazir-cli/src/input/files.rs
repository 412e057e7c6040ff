//! The board file and the square lists that the flags name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use wazir::notation::{BoardFile, Marks, Overlay, Reader, SquareList, read_graph};
use wazir::{Board, Budget, Cell, Size};

use super::source::Source;
use crate::args::ProblemArgs;
use crate::failure::{Failure, Result};
use crate::output::note;

type ReadOverlay = fn(&Reader, &[u8]) -> wazir::Result<Overlay>;

pub struct Files {
    pub boards: Vec<BoardFile>,
    pub graph: Option<Board>,
    lists: Vec<List>,
    /// Weights and regions, with the names of their files.
    overlays: Vec<(String, Overlay)>,
    /// A list is applied once for each size, but each of its notes is printed once.
    told: HashSet<String>,
}

struct List {
    name: String,
    bytes: Vec<u8>,
    reader: Reader,
    /// As it reads for a flat board, which is not known to be wanted until there is a size.
    squares: wazir::Result<SquareList>,
    cell: Cell,
}

/// The reader that the flags ask for.
pub fn reader(args: &ProblemArgs) -> Result<Reader> {
    let given = |marks: &Option<String>| marks.clone().unwrap_or_default();
    let marks = Marks::default()
        .with_free(&given(&args.free))
        .with_holes(&given(&args.holes))
        .with_walls(&given(&args.walls))
        .with_placed(&given(&args.placed))
        .with_targets(&given(&args.targets));
    let marks = args.fixed.iter().try_fold(marks, |marks, text| marks.with_fixed(text));
    let marks = marks.map_err(|error| Failure::from(error).at("--fixed"))?;
    let reader =
        Reader::default().with_marks(marks).with_header(args.header).with_hexagons(args.hex);
    Ok(reader.with_clues(args.rules.clues).with_origin(args.origin.unwrap_or(1))?)
}

impl Files {
    pub fn read(args: &ProblemArgs, reader: &Reader, budget: &Budget) -> Result<Self> {
        let open = |path: &Option<PathBuf>, content| {
            path.as_deref().map(|path| Source::open(path, content)).transpose()
        };
        let board_file = open(&args.board, "the board")?;
        let lists = [
            (open(&args.hole_list, "the list of holes")?, &args.hole_list, Cell::Hole),
            (open(&args.place_list, "the list of pieces")?, &args.place_list, Cell::Placed),
        ];
        let overlays: [(_, ReadOverlay); 2] = [
            (open(&args.rules.weights, "the weights")?, Reader::weights),
            (open(&args.rules.regions, "the regions")?, Reader::regions),
        ];
        let skipping = reader.clone().with_skipped_lines(args.skip_lines.unwrap_or(0));
        let list_reader = if board_file.is_some() { reader } else { &skipping };

        let mut files = Self {
            boards: Vec::new(),
            graph: None,
            lists: Vec::new(),
            overlays: Vec::new(),
            told: HashSet::new(),
        };
        if let Some(mut source) = open(&args.graph, "the graph")? {
            let read = read_graph(&source.read_all(budget.memory() / 8)?);
            let (graph, notes) = read.map_err(|error| Failure::from(error).at(&source))?;
            notes.iter().for_each(|text| note(format_args!("{source}: {text}")));
            files.graph = Some(graph.into());
        }
        if let Some(mut source) = board_file {
            let boards = skipping.boards(&source.read_all(budget.memory())?);
            files.boards = boards.map_err(|error| Failure::from(error).at(&source))?;
            files.boards[0].notes.iter().for_each(|text| note(format_args!("{source}: {text}")));
        }
        for (source, read) in overlays {
            let Some(mut source) = source else { continue };
            let overlay = read(list_reader, &source.read_all(budget.memory() / 8)?);
            let overlay = overlay.map_err(|error| Failure::from(error).at(&source))?;
            overlay.notes().iter().for_each(|text| note(format_args!("{source}: {text}")));
            files.overlays.push((source.to_string(), overlay));
        }
        for (source, path, cell) in lists {
            let Some(mut source) = source else { continue };
            let bytes = source.read_all(budget.memory() / 8)?;
            if bytes.trim_ascii().is_empty() && path.as_deref() == Some(Path::new("-")) {
                return Err(source.empty());
            }
            let squares = list_reader.squares(&bytes);
            if let (Err(error), true) = (&squares, args.header) {
                return Err(Failure::from(error.clone()).at(&source));
            }
            let (name, reader) = (source.to_string(), list_reader.clone());
            files.lists.push(List { name, bytes, reader, squares, cell });
        }
        Ok(files)
    }

    /// The size of each board, or else the one that a list's header, the weights or the regions give.
    pub fn sizes(&self) -> impl Iterator<Item = &Size> {
        let header = self.lists.iter().find_map(|list| list.squares.as_ref().ok()?.size());
        let header = header.or(self.overlays.first().map(|overlay| overlay.1.size()));
        let boards = self.boards.iter().map(|file| file.board.size());
        boards.chain(header.filter(|_| self.boards.is_empty()))
    }

    /// Puts the listed holes and pieces on `board`, and the weights and regions.
    pub fn mark(&mut self, board: &mut Board) -> Result {
        for (name, overlay) in &self.overlays {
            *board = overlay.on(board.clone()).map_err(|error| Failure::from(error).at(name))?;
        }
        for List { name, bytes, reader, squares, cell } in &self.lists {
            let notes = match squares {
                Ok(squares) if board.graph().is_none() && board.form().dimensions() == 2 => {
                    squares.mark(board, *cell)
                }
                _ => reader.mark_list(bytes, board, *cell),
            };
            let notes = notes.map_err(|error| Failure::from(error).at(name))?;
            let notes = notes.into_iter().map(|text| format!("{name}: {text}"));
            notes.filter(|text| self.told.insert(text.clone())).for_each(note);
        }
        Ok(())
    }
}
