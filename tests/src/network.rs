//! The in-memory network.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use bullpen::session::{Attempt, Failure, Pass};
use bullpen_server::engine::Wire;
use bullpen_shared::games::Generator;
use bullpen_shared::gate::Hello;
use rand::RngExt;

use crate::{Player, millis};

/// The path between one player and the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network {
    /// One way.
    pub delay: Duration,
    /// Up to this much more delay, drawn for each datagram, which also reorders them.
    pub jitter: Duration,
    /// The share of datagrams that is lost, from 0 to 1.
    pub loss: f64,
    /// The share that arrives twice.
    pub duplication: f64,
    /// The way in which nothing gets through.
    pub cut: Option<Way>,
    pub reaches_gate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Down,
}

impl Network {
    pub const PERFECT: Self = Self {
        delay: Duration::ZERO,
        jitter: Duration::ZERO,
        loss: 0.0,
        duplication: 0.0,
        cut: None,
        reaches_gate: true,
    };
    pub const ROUGH: Self =
        Self { delay: millis(25), jitter: millis(40), loss: 0.2, ..Self::PERFECT };
    pub const UDP_BLOCKED: Self = Self { loss: 1.0, ..Self::PERFECT };
    pub const DOWN: Self = Self { reaches_gate: false, ..Self::UDP_BLOCKED };

    pub fn with_round_trip(round_trip: Duration) -> Self {
        Self { delay: round_trip / 2, ..Self::PERFECT }
    }
}

pub(crate) enum Packet {
    Up { from: SocketAddr, datagram: Vec<u8> },
    Down { to: SocketAddr, datagram: Vec<u8> },
    Knock { player: Player, attempt: Attempt, hello: Hello },
    Answer { player: Player, attempt: Attempt, result: Result<Pass, Failure> },
}

pub(crate) struct InFlight {
    packets: BTreeMap<(Duration, u64), Packet>,
    sent: u64,
    rng: Generator,
}

impl InFlight {
    pub fn new(rng: Generator) -> Self {
        Self { packets: BTreeMap::new(), sent: 0, rng }
    }

    /// `address` is the player's.
    pub fn send_datagram(
        &mut self,
        now: Duration,
        path: Network,
        way: Way,
        address: SocketAddr,
        datagram: &[u8],
    ) {
        let twice = path.duplication > 0.0 && self.rng.random_bool(path.duplication);
        for _ in 0..=u8::from(twice) {
            if !self.rng.random_bool(path.loss) && path.cut != Some(way) {
                let (jitter, datagram) =
                    (path.jitter.mul_f64(self.rng.random()), datagram.to_vec());
                let packet = match way {
                    Way::Up => Packet::Up { from: address, datagram },
                    Way::Down => Packet::Down { to: address, datagram },
                };
                self.deliver_at(now + path.delay + jitter, packet);
            }
        }
    }

    pub fn deliver_at(&mut self, at: Duration, packet: Packet) {
        self.sent += 1;
        self.packets.insert((at, self.sent), packet);
    }

    pub fn next_arrival(&self) -> Option<Duration> {
        self.packets.first_key_value().map(|((at, _), _)| *at)
    }

    pub fn pop_arrived(&mut self, now: Duration) -> Option<Packet> {
        self.packets.first_entry().filter(|first| first.key().0 <= now).map(|first| first.remove())
    }
}

#[derive(Default)]
pub(crate) struct ServerSocket {
    pub inbox: VecDeque<(SocketAddr, Vec<u8>)>,
    pub outbox: Vec<(SocketAddr, Vec<u8>)>,
}

impl Wire for ServerSocket {
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (from, datagram) = self.inbox.pop_front()?;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), from))
    }

    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.outbox.push((to, datagram.to_vec()));
    }
}
