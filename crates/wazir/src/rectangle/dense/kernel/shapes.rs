//! Runs of additions that the kernel does in registers.
//!
//! A lone addition reads two lines and writes one, and waits on that traffic. Four cells of a row
//! of wazirs take 25 additions between 13 reads and 13 writes.
//!
//! A shape is used only where a program has the very same additions. So this table decides how
//! fast a count is, and never what it comes to.

/// The cells that are decided together.
pub(in crate::rectangle::dense) const CELLS: usize = 4;

/// Values are numbered: first the inputs, then each sum.
#[derive(Clone, Copy)]
pub(in crate::rectangle::dense) struct Shape {
    pub inputs: usize,
    pub sums: &'static [[usize; 2]],
    /// The sums that are still needed afterwards.
    pub outputs: &'static [usize],
}

/// The place in [`SHAPES`] of a lone addition.
pub(in crate::rectangle::dense) const LONE: usize = 0;

/// After the lone addition, four cells of wazirs, between each two kinds of neighbour.
#[rustfmt::skip]
pub(in crate::rectangle::dense) const SHAPES: [Shape; 5] = [
    Shape { inputs: 2, sums: &[[0, 1]], outputs: &[2] },
    Shape {
        inputs: 5,
        sums: &[[0, 1], [0, 2], [3, 4], [2, 5], [5, 7], [7, 8], [3, 6]],
        outputs: &[6, 8, 9, 10, 11],
    },
    Shape {
        inputs: 8,
        sums: &[
            [0, 1], [0, 2], [3, 4], [5, 6], [5, 7], [2, 8], [8, 10], [7, 11], [10, 13], [3, 9],
            [13, 15], [9, 12],
        ],
        outputs: &[11, 12, 14, 15, 16, 17, 18, 19],
    },
    Shape {
        inputs: 8,
        sums: &[
            [0, 1], [0, 2], [3, 4], [5, 6], [5, 7], [2, 8], [8, 10], [7, 11], [10, 13], [3, 9],
            [13, 15], [9, 12], [15, 16], [12, 17], [11, 14],
        ],
        outputs: &[14, 16, 17, 18, 19, 20, 21, 22],
    },
    Shape {
        inputs: 13,
        sums: &[
            [0, 1], [0, 2], [3, 4], [5, 6], [5, 7], [8, 9], [8, 10], [11, 12], [2, 13], [13, 15],
            [7, 16], [10, 18], [18, 20], [15, 21], [3, 14], [21, 23], [14, 17], [20, 24],
            [11, 19], [23, 26], [17, 27], [16, 22], [26, 30], [27, 31], [22, 25],
        ],
        outputs: &[19, 24, 25, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37],
    },
];
