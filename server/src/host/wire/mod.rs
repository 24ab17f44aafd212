//! The engine's real socket.
//!
//! Most datagrams are acks and heartbeats, and being woken costs more than reading one. So on Linux
//! the kernel sorts those, by their length, into a second socket on the same port. That one wakes
//! nobody, and is read at each tick, so that no request waits behind it.

#[cfg(target_os = "linux")]
mod linux;

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use mio::net::UdpSocket;
use mio::{Interest, Registry, Token};

#[cfg(target_os = "linux")]
use self::linux as system;
use crate::engine::Wire;

/// Each request brings about one ack, so this many are too few to overflow a small receive buffer.
const REQUESTS_BETWEEN_READS: usize = 64;

pub(super) struct Sockets {
    main: UdpSocket,
    unhurried: Option<UdpSocket>,
    /// How many the main one has given since reading the other last began.
    requests: usize,
    /// Which of the two may hold more in this step.
    unread: [bool; 2],
    turn: usize,
}

impl Sockets {
    pub fn new(socket: std::net::UdpSocket, registry: &Registry) -> io::Result<Self> {
        let unhurried = system::sort_unhurried(&socket).ok().map(UdpSocket::from_std);
        let mut main = UdpSocket::from_std(socket);
        registry.register(&mut main, Token(0), Interest::READABLE)?;
        Ok(Self { main, unhurried, requests: 0, unread: [false; 2], turn: 0 })
    }

    pub fn begin_step(&mut self, is_tick: bool) {
        self.unread[0] = true;
        if is_tick || self.requests >= REQUESTS_BETWEEN_READS {
            (self.unread[1], self.requests) = (true, 0);
        }
    }
}

impl Wire for Sockets {
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        // In turns, so that a flood of either kind starves neither.
        self.turn ^= 1;
        for which in [self.turn, self.turn ^ 1] {
            let (socket, unread) =
                ([Some(&self.main), self.unhurried.as_ref()][which], &mut self.unread[which]);
            match socket.filter(|_| *unread).map(|socket| system::receive(socket, buffer)) {
                Some(Ok(received)) => {
                    self.requests += usize::from(which == 0);
                    return Some(received);
                }
                // Windows reports a vanished peer or an oversize datagram here. It counts as garbage.
                Some(Err(error)) if error.kind() != ErrorKind::WouldBlock => {
                    return Some((0, SocketAddr::from(([0; 4], 0))));
                }
                _ => *unread = false,
            }
        }
        None
    }

    /// A datagram that cannot be sent is lost like any other, and the link resends it.
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        // The kernel has less to do for a socket that nobody waits on.
        let _ = system::send(self.unhurried.as_ref().unwrap_or(&self.main), to, datagram);
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::*;

    pub fn receive(socket: &UdpSocket, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        socket.recv_from(buffer)
    }

    pub fn send(socket: &UdpSocket, to: SocketAddr, datagram: &[u8]) -> io::Result<usize> {
        socket.send_to(datagram, to)
    }

    pub fn sort_unhurried(_: &std::net::UdpSocket) -> io::Result<std::net::UdpSocket> {
        Err(ErrorKind::Unsupported.into())
    }
}
