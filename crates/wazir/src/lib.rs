//! Chessboard placement problems: how many pieces fit, in how many ways, and why no more can.
//!
//! A [`Problem`] is a [`Board`] and a [`Piece`]. Each question about it is one function, which
//! takes a [`Budget`] of time, memory and threads.
//!
//! ```
//! use wazir::{Board, Budget, Problem};
//!
//! let board: Board = "x..\n...\n..x".parse()?;
//! let (problem, budget) = (Problem::new(board, "knight".parse()?), Budget::default());
//!
//! let most = wazir::max(&problem, &budget)?;
//! assert_eq!(most.to_string(), "5");
//! assert_eq!(most.placement(&budget)?.len(), 5);
//!
//! // A stranger needs only the certificate and the checker.
//! let mut certificate = Vec::new();
//! most.write_certificate(&mut certificate, &budget)?;
//! let settled = wazir::check(&certificate[..], &budget)?;
//! assert_eq!((settled.problem, settled.answer), (problem, Some(5)));
//! # Ok::<(), wazir::Error>(())
//! ```
//!
//! A letter in the size asks about a whole [`family`] of boards, and the answer is a proved formula.
//!
//! ```
//! use wazir::Budget;
//! use wazir::family::{self, Family};
//!
//! let (wazirs, budget) = (Family::new("n".parse()?, "wazir".parse()?), Budget::default());
//! let most = family::max(&wazirs, &budget)?;
//! assert_eq!(most.to_string(), "ceil(n^2/2)");
//! assert_eq!(most.formula().value(&[1001u32.into()], &budget)?, Some(501_001u32.into()));
//! # Ok::<(), wazir::Error>(())
//! ```
//!
//! A program that takes its questions from users can start at [`request`], which checks their
//! options as the command does. What these pages show keeps working in later versions.

mod algebra;
mod budget;
mod cdcl;
pub mod count;
mod dominate;
mod error;
mod explain;
pub mod export;
pub mod family;
mod forced;
mod geometry;
mod job;
pub mod limits;
mod lp;
mod max;
mod model;
pub mod notation;
mod numbering;
mod optimise;
mod optimum;
mod pose;
mod problem;
mod proof;
mod query;
mod rectangle;
pub mod render;
pub mod request;
mod review;
mod scan;
mod solve;
mod sweep;
#[cfg(test)]
mod testing;
mod text;

pub use budget::{Budget, Progress};
pub use dominate::dominate;
pub use error::{Error, ErrorKind, Result};
pub use forced::{Forced, Used};
pub use max::{judge, max};
pub use num_bigint::BigUint;
pub use numbering::Numbering;
pub use optimum::{Attempt, Optimum};
pub use pose::{Puzzle, pose};
pub use problem::{
    Board, Cell, Domination, Fixed, Form, Graph, Move, Outline, Per, Piece, Problem, Question,
    Quota, Shape, Size, Square,
};
pub use proof::{Settled, check, check_and_export};
pub use review::{Review, review};
