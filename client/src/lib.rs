//! Bullpen's clients.
//!
//! [`session`] is the client without I/O and [`net`] gives it a socket. The terminal client and the
//! window show what it holds, in the language of [`words`].

mod games;
pub mod load;
pub mod net;
pub mod session;
pub mod text;
#[cfg(feature = "window")]
pub mod window;
pub mod words;
