//! Many sizes in one question: tables, and formulas for every size.

#[path = "../common/mod.rs"]
mod common;
mod families;
mod tables;
