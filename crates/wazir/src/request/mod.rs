//! What a user asked, checked once, and the policy for answering it.
//!
//! The command, the Python package and the page are built on this module, so that they accept the
//! same questions and give the same answers. A front end collects its user's [`Options`], and gets a
//! [`Request`] or a refusal that names the front end's own controls.
//!
//! ```
//! use wazir::request::{Ask, Control, Options};
//! use wazir::{Board, Budget, Problem};
//!
//! let names = &[(Control::K, "Pieces"), (Control::Dominating, "Guard"), (Control::Maximal, "Full")];
//! let options = Options::new(Ask::Count, names);
//! let refusal = options.clone().with_k(Some("min")).check().unwrap_err();
//! assert!(refusal.to_string().starts_with("Pieces min needs Guard or Full"));
//!
//! let request = options.with_k(Some("n-1")).check()?;
//! let query = request.query(Problem::new(Board::new(3, 3), "queen".parse()?), Vec::new());
//! let (count, _) = request.counter(None).count(&query, &Budget::default())?;
//! assert_eq!(count.to_string(), "8");
//! # Ok::<(), wazir::Error>(())
//! ```

mod certify;
mod checked;
mod control;
mod counter;
mod coverage;
mod family;
mod options;
mod quantity;
mod solution;
mod table;
#[cfg(test)]
mod tests;

pub use checked::Request;
pub use control::{Ask, Control};
pub use counter::Counter;
pub use options::Options;
pub use solution::Solution;
pub use table::Table;
