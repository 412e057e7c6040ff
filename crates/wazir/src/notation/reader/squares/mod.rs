//! Lists of squares: lines, tables with named columns, and lists in brackets.

mod columns;
mod entries;
mod list;
mod nested;
mod spot;
mod words;

pub use list::SquareList;
