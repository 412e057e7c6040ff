//! Pictures for papers, slides and screens.
//!
//! ```text
//! Diagram (what is shown) ─▶ layout ─▶ Scene (shapes and text) ─▶ svg, tikz
//! ```

mod attempt;
mod backend;
mod captions;
mod diagram;
mod draw;
mod layers;
mod panels;
mod scene;
#[cfg(test)]
mod tests;

pub use layers::Layers;

use self::captions::Captions;
use self::diagram::{Diagram, Numbers, require_sides};
use crate::count::{Placement, Query};
use crate::family::FamilyOptimum;
use crate::{
    Board, Budget, Error, Forced, Numbering, Optimum, Piece, Problem, Puzzle, Question, Result,
    Square, Used, limits,
};

/// A drawing of a board, its pieces and a proof, with coordinates, a legend and a caption.
///
/// A graph has none. Every constructor refuses a side over [`PICTURE_SIDE`](crate::limits::PICTURE_SIDE). The look
/// and the wording may change between versions.
///
/// ```
/// use wazir::render::Picture;
/// use wazir::{Board, Budget, Piece, Problem};
///
/// let budget = Budget::default();
/// let most = wazir::max(&Problem::new(Board::new(5, 5), Piece::wazir()), &budget)?;
/// let solution = Picture::of_optimum(&most, &budget)?.with_title("Five by five");
/// assert!(solution.svg().contains("12 dominoes"));
///
/// let worksheet = solution.with_layers("board".parse()?);
/// assert!(worksheet.tikz()?.contains("How many wazirs"));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    diagram: Diagram,
    /// The further diagrams of a sheet.
    others: Vec<Diagram>,
    title: String,
    layers: Layers,
}

impl Picture {
    /// A board, with a plain disc on each of `pieces`.
    pub fn of_board(board: &Board, pieces: &[Square]) -> Result<Self> {
        Diagram::new(board, None, pieces).map(Self::new)
    }

    /// A problem's board, with its piece on each of `pieces`.
    pub fn of_problem(problem: &Problem, pieces: &[Square]) -> Result<Self> {
        Diagram::new(problem.board(), Some(problem.piece()), pieces).map(Self::new)
    }

    /// The best placement known, and why none is better. Where that reason can't be drawn, or the
    /// optimum is unproved, the caption says so.
    pub fn of_optimum(optimum: &Optimum, budget: &Budget) -> Result<Self> {
        Diagram::of_optimum(optimum, budget).map(Self::new)
    }

    /// A sheet with a numbered diagram for each of some `placements` of `query`.
    ///
    /// Refuses more than [`SHEET_SQUARES`](crate::limits::SHEET_SQUARES) squares in all.
    pub fn of_placements(query: &Query, placements: &[Placement]) -> Result<Self> {
        let (board, kinds) = (query.board(), query.kinds());
        let blank = Diagram::new(board, kinds.first().copied(), &[])?;
        let most = (limits::SHEET_SQUARES / blank.grid.area().max(16)).max(1);
        if placements.len() > most {
            return Err(Error::limit(format!(
                "a sheet holds {most} diagrams of this board at most; list fewer"
            )));
        }
        let mut diagrams =
            placements.iter().map(|placement| Diagram::of_placement(query, placement));
        let mut diagram = diagrams.next().unwrap_or(Ok(blank))?;
        diagram.captions = Captions::of_sheet(query, placements.len());
        Ok(Self { others: diagrams.collect::<Result<_>>()?, ..Self::new(diagram) })
    }

    /// A `piece`, or else a disc, where every placement has one, and `?` where only some have.
    pub fn of_forced(forced: &Forced, piece: Option<&Piece>) -> Result<Self> {
        let mut diagram = Diagram::new(forced.board(), piece, &forced.squares(Used::Always))?;
        diagram.perhaps =
            (0..forced.cells.len()).filter(|&at| forced.cells[at] == Used::Sometimes).collect();
        diagram.captions = Captions::of_forced(forced);
        Ok(Self::new(diagram))
    }

    /// A puzzle with its solution, which is the layer of the pieces. Without that it is a worksheet.
    pub fn of_puzzle(puzzle: &Puzzle) -> Result<Self> {
        let mut diagram =
            Diagram::new(puzzle.problem.board(), Some(puzzle.problem.piece()), &puzzle.solution)?;
        puzzle
            .query
            .domination
            .iter()
            .for_each(|variant| diagram.aim(&Question::Dominate(variant.clone())));
        diagram.captions = Captions::of_puzzle(puzzle);
        Ok(Self::new(diagram))
    }

    /// One board of a family with a best placement, and the regions that repeat as the board grows.
    pub fn of_family(optimum: &FamilyOptimum, budget: &Budget) -> Result<Self> {
        Diagram::of_family(optimum, budget).map(Self::new)
    }

    /// The placed pieces of `problem` as somebody's answer to `question`. The proof layer shows
    /// what is wrong with it: conflicts, and squares that lack a guard.
    pub fn of_attempt(problem: &Problem, question: &Question) -> Result<Self> {
        attempt::diagram(problem, question).map(Self::new)
    }

    /// The numbering in its two colours. The numbers are the layer of the pieces.
    pub fn of_numbering(numbering: &Numbering) -> Result<Self> {
        Diagram::of_numbering(numbering, Numbers::Both).map(Self::new)
    }

    /// As [`Self::of_numbering`], with no numbers on the second colour.
    pub fn of_first_colour(numbering: &Numbering) -> Result<Self> {
        Diagram::of_numbering(numbering, Numbers::First).map(Self::new)
    }

    fn new(diagram: Diagram) -> Self {
        Self { diagram, others: Vec::new(), title: String::new(), layers: Layers::default() }
    }

    /// Puts `title` above the board, as plain text. One of over 300 characters is cut short.
    pub fn with_title(self, title: &str) -> Self {
        Self { title: captions::title(title), ..self }
    }

    /// Gives the first region the first of these `tints`, and so on. There are twelve, numbered from 0.
    pub fn with_tints(mut self, tints: &[usize]) -> Self {
        self.others
            .iter_mut()
            .chain([&mut self.diagram])
            .for_each(|diagram| diagram.tints = tints.into());
        self
    }

    /// Draws only `layers`. The board keeps its place and size, so the results can be overlaid.
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// What the chosen layers show, in words, with the whole argument where there is one.
    /// Each paragraph is a line.
    pub fn description(&self) -> String {
        self.diagram.captions.description(self.layers)
    }

    /// An SVG file that refers to nothing outside itself.
    pub fn svg(&self) -> String {
        backend::svg(&draw::scene(self))
    }

    /// A `tikzpicture`, to `\input` in a LaTeX document that loads `tikz`.
    ///
    /// Refuses a side over [`TIKZ_SIDE`](crate::limits::TIKZ_SIDE).
    pub fn tikz(&self) -> Result<String> {
        let size = panels::Panels::extent(&self.diagram.board);
        let most = limits::TIKZ_SIDE.pow(2) as usize * 3 / self.diagram.grid.area().max(16);
        if self.others.len() >= most.max(1) {
            return Err(Error::limit(format!(
                "a TikZ sheet holds {most} diagrams of this board at most"
            )));
        }
        require_sides("a TikZ picture", &size, limits::TIKZ_SIDE)?;
        Ok(backend::tikz(&draw::scene(self)))
    }
}
