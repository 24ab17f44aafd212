//! The real programs, on loopback.

mod failures;
mod terminal;
