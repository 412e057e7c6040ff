//! What the command asks of the machine that it runs on.

pub mod signals;
pub mod status;
