//! What a picture shows, in terms of squares. Squares are grid indices.

use std::ops::Range;

use super::captions::Captions;
use super::panels::Panels;
use crate::count::{Placement, Query};
use crate::explain::explain;
use crate::family::FamilyOptimum;
use crate::family::optimum::{Illustration, Region};
use crate::geometry::{AnyGrid, Tiling};
use crate::optimum::Groups;
use crate::{
    Board, Budget, Cell, Error, Numbering, Optimum, Piece, Question, Result, Size, Square, limits,
};

#[derive(Clone, Debug)]
pub(super) struct Diagram {
    pub board: Board,
    pub grid: AnyGrid<'static>,
    pub piece: Option<Piece>,
    /// The pieces that the board does not hold by itself.
    pub pieces: Vec<usize>,
    /// Each kind of piece with its squares, where there are several kinds.
    pub army: Vec<(Piece, Vec<usize>)>,
    /// The squares that some placements use, and others don't.
    pub perhaps: Vec<usize>,
    /// The tint of each region, where that is not its own number.
    pub tints: Vec<usize>,
    pub targets: Vec<usize>,
    pub numbers: Option<Numbers>,
    pub groups: Option<Groups>,
    pub regions: Vec<Region>,
    /// Pairs of squares within the regions, and the rows and columns that the pieces repeat.
    pub dominoes: Option<Groups>,
    pub bands: [Range<u32>; 2],
    /// Free squares that the groups leave out, since a placed or fixed piece rules them out.
    pub closed: Vec<usize>,
    pub faults: Faults,
    pub captions: Captions,
}

/// The colours that have their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbers {
    First,
    Both,
}

/// What is wrong with an attempt.
#[derive(Clone, Debug, Default)]
pub(super) struct Faults {
    pub in_conflict: Vec<usize>,
    pub attacks: Vec<Link>,
    pub unguarded: Vec<usize>,
}

/// A straight way from one square to another, which may cross joined edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    /// Rows down and columns right in one step.
    pub step: (i32, i32),
    pub steps: usize,
}

pub(super) fn require_sides(what: &str, size: &Size, most: u32) -> Result<()> {
    match size.sides() {
        Some((rows, cols)) if rows.max(cols) <= most => Ok(()),
        _ => Err(Error::limit(format!(
            "{what} may have {most} rows and {most} columns at most, and this board is {size}"
        ))),
    }
}

impl Diagram {
    pub fn new(board: &Board, piece: Option<&Piece>, pieces: &[Square]) -> Result<Self> {
        if board.graph().is_some() {
            return Err(Error::input("a graph has no places for its vertices, and so no picture"));
        }
        require_sides("a picture", &Panels::extent(board), limits::PICTURE_SIDE)?;
        board.admit(piece)?;
        let mut diagram = Self {
            board: board.clone(),
            grid: board.any_grid(&Budget::default())?.into_owned(),
            piece: piece.cloned(),
            pieces: Vec::new(),
            army: Vec::new(),
            perhaps: Vec::new(),
            tints: Vec::new(),
            targets: Vec::new(),
            numbers: None,
            groups: None,
            regions: Vec::new(),
            dominoes: None,
            bands: [0..0, 0..0],
            closed: Vec::new(),
            faults: Faults::default(),
            captions: Captions::default(),
        };
        diagram.put(board, pieces)?;
        diagram.captions = Captions::of_board(board, piece, diagram.pieces.len());
        Ok(diagram)
    }

    fn put(&mut self, board: &Board, pieces: &[Square]) -> Result<()> {
        for &square in pieces {
            match board.get(square).ok_or_else(|| board.off_board(square))? {
                Cell::Free => self.pieces.push(self.grid.locate(square, "square")?),
                Cell::Placed => {}
                _ => {
                    return Err(Error::input(format!(
                        "no piece can stand on {}",
                        board.name(square)
                    )));
                }
            }
        }
        self.pieces.sort_unstable();
        self.pieces.dedup();
        Ok(())
    }

    /// Gives each of the `squares` to the one of the `pieces` that `kinds` names.
    pub fn put_army(
        &mut self,
        pieces: &[&Piece],
        squares: &[Square],
        kinds: &[usize],
    ) -> Result<()> {
        self.army = pieces.iter().map(|&piece| (piece.clone(), Vec::new())).collect();
        for (&square, &kind) in squares.iter().zip(kinds) {
            let own = self
                .army
                .get_mut(kind)
                .ok_or_else(|| Error::input("this placement is of another army"))?;
            own.1.push(self.grid.locate(square, "square")?);
        }
        Ok(())
    }

    pub fn of_placement(query: &Query, placement: &Placement) -> Result<Self> {
        let (board, kinds) = (query.board(), query.kinds());
        let mut diagram = Self::new(board, kinds.first().copied(), &[])?;
        match kinds.len() {
            1 => diagram.put(board, placement.squares())?,
            _ => diagram.put_army(&kinds, placement.squares(), placement.kinds())?,
        }
        query
            .domination
            .iter()
            .for_each(|variant| diagram.aim(&Question::Dominate(variant.clone())));
        Ok(diagram)
    }

    /// Marks the targets of `question`, which are known to be on the board.
    pub fn aim(&mut self, question: &Question) {
        if let Some(variant) = question.domination() {
            let cells = variant.targets.iter().flat_map(|&at| self.grid.locate(at, "target"));
            self.targets = cells.collect();
        }
    }

    pub fn of_optimum(optimum: &Optimum, budget: &Budget) -> Result<Self> {
        let (board, piece) = (optimum.problem().board(), optimum.problem().piece());
        let mut diagram = Self::new(board, Some(piece), &[])?;
        match optimum.pieces().map(|_| optimum.placement(budget)).transpose()? {
            Some(squares) if optimum.problem().has_armies() => {
                diagram.put_army(&optimum.problem().kinds(), &squares, &optimum.kinds())?;
            }
            squares => diagram.put(board, &squares.unwrap_or_default())?,
        }
        diagram.aim(optimum.question());
        let argument = explain(optimum, !board.size().is_empty(), budget)?;
        diagram.groups = argument.groups;
        if optimum.is_proved() && optimum.question().seeks_most() && !optimum.problem().has_rules()
        {
            let open = diagram.grid.open_squares(piece, budget)?;
            let is_closed = |&at: &usize| diagram.grid.cells[at] == Cell::Free && !open[at];
            diagram.closed = (0..open.len()).filter(is_closed).collect();
        }
        let (new, groups) = (diagram.pieces.len(), diagram.groups.as_ref());
        diagram.captions = Captions::of_optimum(optimum, new, groups, argument.paragraphs);
        Ok(diagram)
    }

    pub fn of_family(optimum: &FamilyOptimum, budget: &Budget) -> Result<Self> {
        let shown = optimum.induction.illustration(budget)?.ok_or_else(|| {
            Error::input("no long board of this family has a placement, so there is none to draw")
        })?;
        let diagram = Self::new(shown.problem.board(), Some(shown.problem.piece()), &shown.pieces)?;
        let captions = Captions::of_family(optimum, &shown, optimum.induction.paragraphs(budget)?);
        let Illustration { regions, dominoes, bands, .. } = shown;
        Ok(Self { regions, dominoes, bands, captions, ..diagram })
    }

    pub fn of_numbering(numbering: &Numbering, numbers: Numbers) -> Result<Self> {
        let diagram = Self::new(&numbering.size().clone().into(), None, &[])?;
        Ok(Self { numbers: Some(numbers), captions: Captions::of_numbering(numbering), ..diagram })
    }
}
