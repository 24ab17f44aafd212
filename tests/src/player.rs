//! One client program in the world.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use bullpen::session::{Output, Session};
use bullpen_shared::gate::Fingerprint;

use crate::Network;

/// A handle to one client program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub(crate) usize);

/// All that a player could have observed, each with its time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    pub outputs: Vec<(Duration, Output)>,
    /// The datagrams' contents differ from run to run, since keys come from the operating system.
    pub datagram_lengths: Vec<(Duration, usize)>,
}

pub(crate) struct Program {
    pub key: Fingerprint,
    pub session: Session,
    pub killed: bool,
    pub network: Network,
    pub socket: SocketAddr,
    pub transcript: Transcript,
    /// How many outputs the test has read as lines.
    pub read: usize,
}

impl Player {
    /// Every player has an address of their own, so the address says whose a datagram is.
    pub(crate) fn first_socket(self) -> SocketAddr {
        (Ipv4Addr::from_bits(self.0 as u32 + FIRST_ADDRESS.to_bits()), 1).into()
    }

    pub(crate) fn at(socket: SocketAddr) -> Self {
        let SocketAddr::V4(socket) = socket else { panic!("the world has only IPv4") };
        Self((socket.ip().to_bits() - FIRST_ADDRESS.to_bits()) as usize)
    }
}

const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 1, 0, 0);
