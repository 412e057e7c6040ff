//! Lists of squares: lines, tables with named columns, and lists in brackets.

mod columns;
mod entries;
mod list;
mod spot;

pub use list::SquareList;
