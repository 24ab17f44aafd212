//! Bullpen's clients.
//!
//! [`session`] is the client without I/O and [`net`] gives it a socket. The terminal client and the
//! window show what it holds, as [`wording`] puts it.

mod games;
pub mod load;
#[cfg(feature = "window")]
mod look;
pub mod net;
pub mod session;
pub mod text;
#[cfg(feature = "window")]
pub mod window;
pub mod wording;
pub mod words;
