//! What Bullpen's server and clients agree on.
//!
//! Nothing here touches a socket, a clock, a disk or a thread. Time is an argument named `now`:
//! the [`Duration`](std::time::Duration) since any fixed moment.

pub mod address;
pub mod agenda;
pub mod cache;
pub mod codec;
pub mod games;
pub mod gate;
pub mod link;
pub mod protocol;
pub mod text;
