//! Changes to the settings that need to know about boards or pieces.

use serde::{Deserialize, Serialize};
use wazir::limits::PICTURE_SIDE;
use wazir::{Cell, Piece, Square};

use crate::board::{overlay, sides, without_placed_pieces};
use crate::failure::{Failure, Result};
use crate::rules::Grid;
use crate::settings::{Cells, Edges, Settings};
use crate::{family, moves};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Edit {
    Type {
        field: Field,
        text: String,
    },
    /// `on` is absent at the start of a stroke, which toggles. The rest repeats what that did.
    Paint {
        tool: Tool,
        squares: Vec<(u32, u32)>,
        on: Option<bool>,
        /// The number of a weight, a region or a clue, as typed.
        #[serde(default)]
        brush: String,
    },
    /// Takes off the person's own pieces, or everything.
    Clear {
        all: bool,
    },
    /// A click on the pad. An empty `piece` has no moves, before the click or after it.
    Move {
        down: i32,
        right: i32,
        mirrored: bool,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Form,
    PerRow,
    PerCol,
    PerRegion,
    Rows,
    Cols,
    Sizes,
    Piece,
    K,
    Title,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Piece,
    Hole,
    Wall,
    Target,
    Erase,
    Region,
    Weight,
    Clue,
}

#[derive(Serialize)]
pub struct Edited {
    settings: Settings,
    /// The board at its largest, with the marks and targets that a smaller size has cut off.
    uncropped: Option<Settings>,
    /// Whether a stroke sets its squares, or clears them.
    painted: Option<bool>,
}

impl Edit {
    pub fn apply(self, settings: Settings, uncropped: Option<Settings>) -> Result<Edited> {
        let mut edited = Edited { settings, uncropped, painted: None };
        if !matches!(self, Self::Type { field: Field::Title, .. }) {
            edited.settings.nth.clear();
        }
        match self {
            Self::Type { field, text } => edited.type_in(field, text)?,
            Self::Paint { tool, squares, on, brush } => {
                let bare = edited.settings.bare_board()?;
                let squares = squares.into_iter().map(|(row, col)| Square::new(row, col));
                let squares =
                    Vec::from_iter(squares.filter(|&square| bare.get(square) == Some(Cell::Free)));
                match tool {
                    Tool::Region | Tool::Weight | Tool::Clue => {
                        edited.paint_number(tool, &squares, &brush)?
                    }
                    _ => edited.paint(tool, &squares, on)?,
                }
            }
            Self::Clear { all } => {
                for settings in edited.uncropped.iter_mut().chain([&mut edited.settings]) {
                    clear(settings, all)?;
                }
            }
            Self::Move { down, right, mirrored } => {
                let text = &mut edited.settings.piece;
                let piece = (!text.is_empty()).then(|| text.parse::<Piece>()).transpose()?;
                let moves = piece.as_ref().map_or(&[][..], Piece::moves);
                let piece = moves::cycle(moves, (down, right), mirrored)?;
                *text = piece.as_ref().map(moves::name).unwrap_or_default();
            }
        }
        Ok(edited)
    }
}

impl Edited {
    fn type_in(&mut self, field: Field, text: String) -> Result<()> {
        let (rows, cols) = sides(&self.settings.size.parse()?)?;
        match field {
            Field::Form => self.reform(serde_json::from_value(text.into())?)?,
            Field::PerRow | Field::PerCol | Field::PerRegion => {
                let Settings { per_row, per_col, per_region, .. } = &mut self.settings;
                *match field {
                    Field::PerRow => per_row,
                    Field::PerCol => per_col,
                    _ => per_region,
                } = text;
                self.settings.board()?;
            }
            Field::Rows if self.settings.form().outline().is_some() => {
                self.renew(side(&text, "Side")?)?
            }
            Field::Rows => self.resize(side(&text, "Rows")?, cols)?,
            Field::Cols => self.resize(rows, side(&text, "Columns")?)?,
            Field::Piece if text.trim().is_empty() => {
                return Err(Failure("the piece has no moves; click some, or type a name".into()));
            }
            Field::Piece => {
                text.parse::<Piece>()?;
                self.settings.piece = text;
            }
            Field::Sizes => {
                family::example(&text.parse()?)?;
                self.settings.sizes = text;
            }
            Field::K => {
                self.settings.k = text;
                self.settings.check_k()?;
            }
            Field::Title => self.settings.title = text,
        }
        Ok(())
    }

    /// Marks stay where the cells stay the same in number.
    fn reform(&mut self, form: Cells) -> Result<()> {
        let (old, side) =
            (self.settings.form(), self.settings.bare_board()?.sides().swap_remove(0));
        self.settings.form = form;
        if self.settings.form().check().is_err() {
            self.settings.shape = Edges::Plane;
        }
        if old.outline().is_none() && self.settings.form().outline().is_none() {
            return Ok(());
        }
        self.renew(u32::try_from(side).unwrap_or(1).min(PICTURE_SIDE / 2))
    }

    /// A plain board of this side.
    fn renew(&mut self, side: u32) -> Result<()> {
        self.uncropped = None;
        (self.settings.weights, self.settings.regions) = Default::default();
        self.settings
            .set_board(&self.settings.form().board(&[side.into(), side.into()])?, Vec::new())
    }

    fn paint_number(&mut self, tool: Tool, squares: &[Square], brush: &str) -> Result<()> {
        let number: u32 = brush
            .trim()
            .parse()
            .map_err(|_| Failure("“Number” must be a whole number of 0 or more".into()))?;
        let mut board = self.settings.board()?;
        if tool == Tool::Clue {
            squares.iter().try_for_each(|&square| board.set_clue(square, number))?;
            return self.settings.set_board(&board, self.settings.targets()?);
        }
        let text = if tool == Tool::Weight {
            &mut self.settings.weights
        } else {
            &mut self.settings.regions
        };
        let old = Grid::parse(text)?;
        *text = Grid::text(&board, |at| {
            Some(if squares.contains(&at) { number.into() } else { old.get(at) })
        })?;
        Ok(())
    }

    fn resize(&mut self, rows: u32, cols: u32) -> Result<()> {
        let mut whole = self.uncropped.take().unwrap_or_else(|| self.settings.clone());
        let (shown, earlier) = (self.settings.board()?, whole.board()?);
        let mut targets = whole.targets()?;
        targets.retain(|&target| shown.get(target).is_none());
        targets.extend(self.settings.targets()?);

        let board = |rows, cols| overlay(rows, cols, [&shown, &earlier]);
        whole.form = self.settings.form;
        let (most_rows, most_cols) = sides(earlier.size())?;
        whole.set_board(&board(rows.max(most_rows), cols.max(most_cols))?, targets.clone())?;
        self.uncropped = Some(whole);
        self.settings.set_board(&board(rows, cols)?, targets)
    }

    fn paint(&mut self, tool: Tool, squares: &[Square], on: Option<bool>) -> Result<()> {
        let (mut board, mut targets) = (self.settings.board()?, self.settings.targets()?);
        let cell = match tool {
            Tool::Piece => Cell::Placed,
            Tool::Hole => Cell::Hole,
            Tool::Wall => Cell::Wall,
            _ => Cell::Free,
        };
        self.painted = on;
        let givens = self.settings.givens()?;
        for &square in
            squares.iter().filter(|square| tool != Tool::Piece || !givens.contains(square))
        {
            let Some(old) = board.get(square) else { continue };
            let is_there =
                if tool == Tool::Target { targets.contains(&square) } else { old == cell };
            let on = *self.painted.get_or_insert(tool == Tool::Erase || !is_there);
            if matches!(tool, Tool::Target | Tool::Erase) {
                targets.retain(|&target| target != square);
            }
            match tool {
                Tool::Target => targets.extend(on.then_some(square)),
                Tool::Piece if on && old != Cell::Free => {}
                _ if on => board.set(square, cell)?,
                _ if is_there => board.set(square, Cell::Free)?,
                _ => {}
            }
        }
        // The answer would hide the piece that was just put down.
        self.settings.solve &= tool != Tool::Piece || self.settings.keep;
        self.settings.set_board(&board, targets)
    }
}

fn side(text: &str, control: &str) -> Result<u32> {
    let side = text.trim().parse().ok().filter(|side| (1..=PICTURE_SIDE).contains(side));
    side.ok_or_else(|| {
        Failure(format!("{control} must be a whole number from 1 to {PICTURE_SIDE}"))
    })
}

fn clear(settings: &mut Settings, all: bool) -> Result<()> {
    let board = settings.board()?;
    if all {
        (settings.weights, settings.regions) = Default::default();
        return settings.set_board(&settings.bare_board()?, Vec::new());
    }
    settings.set_board(&settings.with_givens(without_placed_pieces(board)?)?, settings.targets()?)
}
