//! Bullpen's authoritative server.
//!
//! [`engine::Engine`] is all of its logic and does no I/O. [`host`] runs it on a real clock and
//! real sockets, for the dedicated server and for the one inside the window.

pub mod bots;
pub mod clock;
pub mod config;
mod contain;
pub mod engine;
pub mod files;
mod hall;
pub mod host;
pub mod journal;
pub mod log;
pub mod metrics;
mod rate;
pub mod store;
pub mod uai;
