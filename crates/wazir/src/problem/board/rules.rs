//! Giving a board its weights, regions, quotas and clues.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Board, Square};
use crate::problem::{Cell, Per, Quota, Rules};
use crate::{Error, Result, limits};

static NO_RULES: Rules = Rules {
    weights: Vec::new(),
    regions: Vec::new(),
    quotas: [None; 3],
    clues: std::collections::BTreeMap::new(),
};

impl Board {
    /// The same board with a weight for each square, in reading order. Then [`max`](crate::max) and
    /// [`dominate`](crate::dominate) are about the total weight of the pieces.
    ///
    /// ```
    /// use wazir::{Board, Budget, Piece, Problem};
    ///
    /// let board = Board::new(1, 3).with_weights(vec![2, 5, 2])?;
    /// let heaviest = wazir::max(&Problem::new(board, Piece::wazir()), &Budget::default())?;
    /// assert_eq!(heaviest.to_string(), "5");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn with_weights(self, weights: Vec<u64>) -> Result<Self> {
        self.require_one_each(weights.len(), "weights")?;
        if weights.iter().map(|&weight| u128::from(weight)).sum::<u128>()
            > limits::TOTAL_WEIGHT.into()
        {
            let most = limits::TOTAL_WEIGHT;
            return Err(Error::limit(format!("the weights may add up to {most} at most")));
        }
        Ok(self.with_rules(|rules| rules.weights = weights))
    }

    /// The same board with a label for each square, in reading order. Squares with one label are a
    /// region, whether or not they touch.
    pub fn with_regions<T: Eq + Hash>(self, labels: impl IntoIterator<Item = T>) -> Result<Self> {
        let mut numbers = HashMap::new();
        let regions = Vec::from_iter(labels.into_iter().map(|label| {
            let next = numbers.len() as u32;
            *numbers.entry(label).or_insert(next)
        }));
        self.require_one_each(regions.len(), "labels")?;
        Ok(self.with_rules(|rules| rules.regions = regions))
    }

    /// The same board, on which each row, column or region must hold a `quota` of pieces. Placed
    /// pieces count towards it, and fixed ones don't.
    ///
    /// ```
    /// use wazir::{Board, Budget, Per, Problem, Quota, count::Query};
    ///
    /// let board = Board::new(4, 4).with_quota(Per::Row, "1".parse()?);
    /// let kings = Problem::new(board.with_quota(Per::Column, Quota::exactly(1)), "king".parse()?);
    /// assert_eq!(Query::new(kings).count(&Budget::default())?.to_string(), "2");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn with_quota(self, per: Per, quota: Quota) -> Self {
        self.with_rules(|rules| rules.quotas[per as usize] = Some(quota))
    }

    /// Makes `square` a wall that has exactly so many `pieces` on the squares that share a side with it.
    pub fn set_clue(&mut self, square: Square, pieces: u32) -> Result<()> {
        self.listed_sides()?;
        self.set(square, Cell::Wall)?;
        let cell = self.index(square).ok_or_else(|| self.off_board(square))?;
        Arc::make_mut(self.rules.get_or_insert_default()).clues.insert(cell as u32, pieces);
        Ok(())
    }

    /// The weight of `square`, if the board has weights.
    pub fn weight(&self, square: Square) -> Option<u64> {
        self.rules().weights.get(self.index(square)?).copied()
    }

    /// The region of `square`, if the board has regions. They count from 1 in reading order.
    pub fn region(&self, square: Square) -> Option<u32> {
        self.rules().regions.get(self.index(square)?).map(|region| region + 1)
    }

    /// The quota for each row, column or region, if there is one.
    pub fn quota(&self, per: Per) -> Option<Quota> {
        self.rules().quotas[per as usize]
    }

    /// The number on the wall at `square`, if it has one.
    pub fn clue(&self, square: Square) -> Option<u32> {
        self.rules().clues.get(&u32::try_from(self.index(square)?).ok()?).copied()
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(&NO_RULES)
    }

    /// Whether it has any weights, regions, quotas or clues.
    pub(crate) fn has_rules(&self) -> bool {
        self.rules.is_some()
    }

    pub(crate) fn is_weighted(&self) -> bool {
        !self.rules().weights.is_empty()
    }

    pub(crate) fn with_rules(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(Arc::make_mut(self.rules.get_or_insert_default()));
        Self { rules: self.rules.filter(|rules| **rules != NO_RULES), ..self }
    }

    pub(crate) fn without_rules(&self) -> Self {
        Self { rules: None, ..self.clone() }
    }

    pub(super) fn index(&self, square: Square) -> Option<usize> {
        let ((rows, cols), row, col) =
            (self.listed_sides().ok()?, square.row as usize, square.col as usize);
        ((1..=rows).contains(&row) && (1..=cols).contains(&col)).then(|| (row - 1) * cols + col - 1)
    }

    fn require_one_each(&self, given: usize, things: &str) -> Result<()> {
        let (rows, cols) = self.listed_sides()?;
        if given == rows * cols {
            return Ok(());
        }
        Err(Error::input(format!(
            "there are {given} {things} for the {} squares of the board",
            rows * cols
        )))
    }

    /// Fails unless the board has what its quotas are for.
    pub(super) fn admit_rules(&self) -> Result<()> {
        let Rules { regions, quotas: [rows, cols, per_region], .. } = self.rules();
        if (rows.is_some() || cols.is_some()) && !self.is_flat() {
            Err(Error::input("only a flat board has rows and columns for a quota; give it regions"))
        } else if per_region.is_some() && regions.is_empty() && !self.size.is_empty() {
            Err(Error::input("a quota for each region needs regions"))
        } else {
            Ok(())
        }
    }
}
