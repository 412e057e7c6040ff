//! Fixed limits on input. Anything past one is refused with [`ErrorKind::Limit`](crate::ErrorKind).
//!
//! A later version may raise them.

/// Squares on a board that has many marks, or that an engine must list square by square.
pub const BOARD_AREA: u64 = 400_000_000;
/// Holes, walls and placed pieces on a larger board.
pub const MARKS: usize = 1000;
/// Bytes in a board file.
pub const BOARD_FILE_BYTES: u64 = 1 << 30;
/// Digits in a size or any other number.
pub const DIGITS: usize = 10_000;
/// Terms in an export: mentions of a variable, and two more for each square.
pub const EXPORT_TERMS: u64 = 200_000_000;
/// Rows or columns that one leap may span, and steps in a rider's cap.
pub const LEAP: u32 = 1_000_000;
/// Moves of one piece, each direction counted.
pub const MOVES: usize = 1024;
/// Pieces in a placement that is listed.
pub const PLACEMENT: u64 = 200_000_000;
/// Bytes in a certificate.
pub const CERTIFICATE_BYTES: u64 = 2 << 30;
/// Rows or columns in a [`Picture`](crate::render::Picture).
pub const PICTURE_SIDE: u32 = 100;
/// Rows or columns in a picture as TikZ, which must fit the fixed memory of pdfTeX.
pub const TIKZ_SIDE: u32 = 50;
/// The squares of all the diagrams on a sheet. A diagram counts for 16 at least.
pub const SHEET_SQUARES: usize = 40_000;
/// Sides of a box.
pub const DIMENSIONS: usize = 14;
/// Vertices of a [`Graph`](crate::Graph).
pub const VERTICES: u64 = 10_000_000;
/// Edges of a [`Graph`](crate::Graph), as they are given.
pub const EDGES: u64 = 100_000_000;
/// The sum of a board's weights.
pub const TOTAL_WEIGHT: u64 = 1 << 62;
/// Colours of peaceable armies.
pub const COLOURS: usize = 9;
