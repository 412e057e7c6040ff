//! Fast paths that need rows and columns.

pub(crate) mod clusters;
pub(crate) mod dense;
pub(crate) mod dominoes;
pub(crate) mod patterns;
pub(crate) mod queens;
pub(crate) mod riders;
pub(crate) mod rook_guards;
pub(crate) mod rooks;
mod saving;
pub(crate) mod seams;
pub(crate) mod strip;
pub(crate) mod theorems;
