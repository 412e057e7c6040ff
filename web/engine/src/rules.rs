//! The rules of a puzzle, as the settings hold them.

use wazir::notation::parse_square;
use wazir::{Board, Per, Square};

use crate::board::squares;
use crate::failure::{Failure, Result};
use crate::settings::Settings;

/// A number for each square. As text, points split the numbers, and slashes the rows.
pub struct Grid(Vec<Vec<u64>>);

impl Grid {
    pub fn parse(text: &str) -> Result<Self> {
        let number =
            |text: &str| text.parse().map_err(|_| Failure(format!("{text:?} is no whole number")));
        let rows = text.split_terminator('/').map(|row| row.split('.').map(number).collect());
        rows.collect::<Result<_>>().map(Self)
    }

    /// A square outside the grid has 1.
    pub fn get(&self, square: Square) -> u64 {
        self.0
            .get(square.row as usize - 1)
            .and_then(|row| row.get(square.col as usize - 1))
            .map_or(1, |&number| number)
    }

    /// Empty where no square has a number.
    pub fn text(board: &Board, number: impl Fn(Square) -> Option<u64>) -> Result<String> {
        let entry = |square: Square| {
            Some(format!("{}{}", if square.col == 1 { '/' } else { '.' }, number(square)?))
        };
        Ok(squares(board)?.filter_map(entry).collect::<String>().trim_start_matches('/').into())
    }
}

impl Settings {
    fn quotas(&self) -> [(Per, &str); 3] {
        [
            (Per::Row, self.per_row.trim()),
            (Per::Column, self.per_col.trim()),
            (Per::Region, self.per_region.trim()),
        ]
    }

    pub fn has_limits(&self) -> bool {
        !self.clues.is_empty() || self.quotas().iter().any(|quota| !quota.1.is_empty())
    }

    pub fn givens(&self) -> Result<Vec<Square>> {
        let size = self.size.parse()?;
        self.given.split_whitespace().map(|square| Ok(parse_square(square, &size)?)).collect()
    }

    /// The `board` with the clues and the quotas, and with the grids cut or filled up to its size.
    pub fn with_rules(&self, mut board: Board) -> Result<Board> {
        for clue in self.clues.split_whitespace() {
            let (square, pieces) = clue.split_once('-').unwrap_or_default();
            let pieces = pieces.parse().map_err(|_| Failure(format!("{clue:?} is no clue")))?;
            board.set_clue(parse_square(square, board.size())?, pieces)?;
        }
        let numbers = |text: &str, board: &Board| -> Result<Vec<u64>> {
            let grid = Grid::parse(text)?;
            Ok(squares(board)?.map(|square| grid.get(square)).collect())
        };
        // Only an optimum has a use for weights.
        if !self.weights.is_empty() && self.seeks_optimum() {
            board = board.clone().with_weights(numbers(&self.weights, &board)?)?;
        }
        // The whole board is one region until others are painted.
        if !self.regions.is_empty() || !self.per_region.trim().is_empty() {
            board = board.clone().with_regions(numbers(&self.regions, &board)?)?;
        }
        let mut given = self.quotas().into_iter().filter(|quota| !quota.1.is_empty());
        given.try_fold(board, |board, (per, quota)| Ok(board.with_quota(per, quota.parse()?)))
    }

    /// Takes the weights, the regions and the quotas of `board`.
    pub fn set_rules(&mut self, board: &Board) -> Result<()> {
        self.weights = Grid::text(board, |square| board.weight(square))?;
        self.regions = Grid::text(board, |square| board.region(square).map(u64::from))?;
        [self.per_row, self.per_col, self.per_region] = self
            .quotas()
            .map(|(per, _)| board.quota(per).map(|quota| quota.to_string()).unwrap_or_default());
        Ok(())
    }

    /// For each region as the library numbers them, the number that it was painted with, from 0.
    pub fn tints(&self) -> Result<Vec<usize>> {
        let (grid, mut tints) = (Grid::parse(&self.regions)?, Vec::new());
        for square in squares(&self.bare_board()?)?.filter(|_| !self.regions.is_empty()) {
            let tint = grid.get(square).wrapping_sub(1) as usize;
            tints.extend((!tints.contains(&tint)).then_some(tint));
        }
        Ok(tints)
    }
}
