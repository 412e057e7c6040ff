//! Fast paths that need rows and columns.

pub(crate) mod dominoes;
pub(crate) mod patterns;
pub(crate) mod theorems;
