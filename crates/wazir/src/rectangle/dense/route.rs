//! The passes of one count, in order.
//!
//! A side that catches up with the other can go on ahead in the same pass, so a row costs one trip
//! through memory. Sweeps from the top and the bottom meet in the middle, where the numbers have
//! half their length; on a board that is its own mirror image, one sweep serves as both.

use super::rows::Stack;

/// Which numbers are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Total,
    /// The placements of this many pieces.
    Only(usize),
    /// Those of each number of pieces up to this.
    UpTo(usize),
}

impl Wanted {
    /// The most pieces that matter, where placements are told apart by size.
    pub fn limit(self) -> Option<usize> {
        match self {
            Self::Total => None,
            Self::Only(pieces) | Self::UpTo(pieces) => Some(pieces),
        }
    }
}

/// One trip through the matrix, which moves one side by up to two rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trip {
    /// 0 from the top, 1 from the bottom.
    pub path: usize,
    pub side: usize,
    /// The row of each side before it.
    pub at: [usize; 2],
    pub rows: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Pass(Trip),
    /// A pass that keeps the matrix before it for the meeting.
    Branch(Trip),
    /// Keeps the matrix for the meeting, and starts a new one.
    Restart,
}

pub(super) struct Route {
    pub actions: Vec<Action>,
    /// The row, from the top, at which the two matrices meet. Side 0 is next to move in both.
    pub meeting: usize,
}

impl Route {
    pub fn new(stack: &Stack, wanted: Wanted) -> Self {
        let last = stack.len() - 1;
        // Multiplying whole polynomials at the meeting would cost more than it saves.
        let meeting = if matches!(wanted, Wanted::UpTo(_)) { last } else { last.div_ceil(2) };
        // Pieces are counted as a pass reads them, so then it can take only one row.
        let stride = if wanted == Wanted::Total { 2 } else { 1 };
        let is_shared = stack.is_mirrored() && meeting < last;
        let short = last - meeting;
        let mut actions = Vec::from_iter(trips(1, 0, short, stride).map(Action::Pass));
        if !is_shared {
            actions.push(Action::Restart);
        }
        let long = trips(0, if is_shared { short } else { 0 }, meeting, stride);
        let weighing = (0..2).map(|side| Trip { path: 0, side, at: [meeting; 2], rows: 0 });
        let rest = long.chain(weighing.filter(|_| wanted != Wanted::Total)).enumerate();
        actions.extend(rest.map(|(index, trip)| match index {
            0 if is_shared => Action::Branch(trip),
            _ => Action::Pass(trip),
        }));
        Self { actions, meeting }
    }
}

/// Takes both sides from one row to another, and ends with side 1.
fn trips(path: usize, from: usize, to: usize, stride: usize) -> impl Iterator<Item = Trip> {
    let mut at = [from; 2];
    let mut side = if stride == 2 { (to - from + 1) % 2 } else { 0 };
    std::iter::from_fn(move || {
        let reach = to.min(at[side] + stride).min(at[1 - side] + 1);
        let trip = (at != [to; 2]).then(|| Trip { path, side, at, rows: reach - at[side] });
        (at[side], side) = (reach, 1 - side);
        trip
    })
}
