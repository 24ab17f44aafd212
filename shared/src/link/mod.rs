//! The link: datagrams in, reliable ordered messages out, encrypted and quiet.
//!
//! It drives renet's connection over renetcode directly. Left to themselves those two trade
//! packets without end and trust their peer too far; each workaround stands beside its reason.

mod burst;
mod cipher;
mod client;
mod connection;
mod datagram;
mod inspect;
mod payload;
mod server;
mod shards;
mod token;

#[cfg(test)]
mod tests;

pub use client::ClientLink;
pub use connection::{Connection, SILENCE_LIMIT, Urgency};
pub use server::{ClientId, LinkEvent, ServerLink};
pub use token::Token;

use crate::codec::MAX_MESSAGE_BYTES;

/// No datagram of ours is longer.
pub const MAX_DATAGRAM_BYTES: usize = renetcode::NETCODE_MAX_PACKET_BYTES;
/// A datagram that is no longer than this asks for no answer: it is an ack or a heartbeat.
pub const UNHURRIED_BYTES: usize = 38;

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("closed")]
    Closed,
    #[error("went silent")]
    Silent,
    #[error("fell too far behind")]
    Backlog,
    #[error("sent a malformed packet")]
    Malformed,
    #[error("was due a message over the size limit")]
    Oversize,
}

impl From<octets::BufferTooShortError> for Fault {
    fn from(_: octets::BufferTooShortError) -> Self {
        Self::Malformed
    }
}
