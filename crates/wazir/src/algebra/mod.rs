//! Exact algebra for sequences: polynomials, quasi-polynomials and rational generating functions.
//!
//! It knows nothing of boards. Work modulo primes only proposes; integers confirm.

mod connected;
mod cyclotomic;
mod far_term;
pub(crate) mod modular;
mod operations;
mod polynomial;
mod product;
mod quasi;
mod rational;
mod remainder;

pub(crate) use connected::from_connected;
pub(crate) use cyclotomic::Poles;
pub(crate) use polynomial::{Letter, Polynomial};
pub(crate) use product::long_product;
pub(crate) use quasi::{Quasi, Regularity};
pub(crate) use rational::{Expansion, Rational};
pub(crate) use remainder::combination;
