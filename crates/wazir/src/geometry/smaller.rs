//! Smaller rectangles, which stand in for a board or are named in its refusal.

use num_bigint::BigUint;

use crate::limits::BOARD_AREA;
use crate::{Board, Cell, Shape, Size, Square};

/// No method that is short of memory reaches a board this wide.
const WIDEST: u32 = 128;

impl Board {
    /// The board of the same form, and without marks, whose [`Self::span`] is `size`.
    pub(crate) fn resized(&self, size: Size) -> Self {
        self.form().clone().spanning(size)
    }

    /// A far smaller plain board that is no harder, if this one is plain and large.
    pub(crate) fn easier(&self) -> Option<Self> {
        let is_large = self.size().shorter_side() > &300u32.into();
        (is_large && self.is_plain() && self.is_flat())
            .then(|| self.resized(Size::new(WIDEST.into(), WIDEST.into())))
    }

    /// A corner of the board, if its placements are the board's too: on a plane with no fixed piece.
    pub(crate) fn corner(&self, side: u32) -> Option<Self> {
        let (all_rows, all_cols) = self.size().sides()?;
        let (rows, cols) = (all_rows.min(side), all_cols.min(side));
        let is_apart = match self.shape() {
            Shape::Plane => {
                self.is_classic()
                    && !self.has_rules()
                    && self.tally(|cell| matches!(cell, Cell::Fixed(_))) == 0
            }
            Shape::Cylinder | Shape::Torus | Shape::Moebius | Shape::Klein => false,
        };
        let squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Square::new(row, col)));
        (is_apart && (rows, cols) != (all_rows, all_cols)).then(|| {
            let cells = squares.filter_map(|square| self.get(square)).collect();
            Self::from_cells(rows as usize, cols as usize, cells)
        })
    }
}

impl Size {
    /// The largest size narrower than this one that `fits`, and whether it is as long as this
    /// one. It is, where such boards are quick to judge; and otherwise it is square.
    pub(crate) fn largest_that(&self, fits: impl Fn(Self) -> bool) -> Option<(Self, bool)> {
        let Size { rows, cols } = self;
        let (width, length) = (rows.min(cols), rows.max(cols));
        let is_endless = length > &BOARD_AREA.into() && width < &WIDEST.into();
        let keeps_length = is_endless || length <= &WIDEST.into();
        let narrowed = |width: u32| match BigUint::from(width) {
            side if !keeps_length => Size { rows: side.clone(), cols: side },
            narrow if rows >= cols => Size { rows: rows.clone(), cols: narrow },
            narrow => Size { rows: narrow, cols: cols.clone() },
        };
        let too_wide = u32::try_from(width).ok().filter(|_| keeps_length);
        let (mut good, mut bad) = (0, too_wide.unwrap_or(WIDEST));
        while good + 1 < bad {
            let tried = good.midpoint(bad).min(good + 8);
            *if fits(narrowed(tried)) { &mut good } else { &mut bad } = tried;
        }
        (good > 0 && bad < WIDEST).then(|| (narrowed(good), keeps_length))
    }
}
