//! The engine's real socket.
//!
//! Most datagrams are acks and heartbeats, and being woken costs more than reading one. So on Linux
//! the kernel sorts those, by their length, into a second socket on the same port. That one wakes
//! nobody, and is read at each tick, so that no request waits behind it.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use mio::net::UdpSocket;
use mio::{Interest, Registry, Token};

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
        let unhurried = sort_unhurried(&socket).ok().map(UdpSocket::from_std);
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
            match socket.filter(|_| *unread).map(|socket| socket.recv_from(buffer)) {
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
        let _ = self.unhurried.as_ref().unwrap_or(&self.main).send_to(datagram, to);
    }
}

#[cfg(target_os = "linux")]
fn sort_unhurried(main: &std::net::UdpSocket) -> io::Result<std::net::UdpSocket> {
    use bullpen_shared::link::UNHURRIED_BYTES;
    use nix::libc::{
        BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_LEN, BPF_RET, BPF_W, sock_filter, sock_fprog,
    };
    use nix::sys::socket::{setsockopt, sockopt};

    let address = main.local_addr()?;
    let second = super::sockets::open_udp(address)?;
    // Only now that it is bound, so that it has joined nobody else's port.
    socket2::SockRef::from(main).set_reuse_port(true)?;
    second.set_reuse_port(true)?;
    second.bind(&address.into())?;
    // It gives the socket's number, in order of binding.
    let op = |code: u32, jt, k| sock_filter { code: code as u16, jt, jf: 0, k };
    let mut program = [
        op(BPF_LD | BPF_W | BPF_LEN, 0, 0),
        op(BPF_JMP | BPF_JGT | BPF_K, 1, UNHURRIED_BYTES as u32),
        op(BPF_RET | BPF_K, 0, 1),
        op(BPF_RET | BPF_K, 0, 0),
    ];
    let program = sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    setsockopt(&second, sockopt::AttachReusePortCbpf, &program)?;
    Ok(second.into())
}

#[cfg(not(target_os = "linux"))]
fn sort_unhurried(_: &std::net::UdpSocket) -> io::Result<std::net::UdpSocket> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::Duration;

    use bullpen_shared::link::UNHURRIED_BYTES;

    use super::*;

    #[test]
    fn datagrams_are_sorted_by_their_length() {
        let main = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let unhurried = sort_unhurried(&main).unwrap();
        for length in [UNHURRIED_BYTES, UNHURRIED_BYTES + 1].repeat(20) {
            let peer = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
            peer.send_to(&vec![0; length], main.local_addr().unwrap()).unwrap();
        }
        for (socket, length) in [(unhurried, UNHURRIED_BYTES), (main, UNHURRIED_BYTES + 1)] {
            socket
                .set_nonblocking(false)
                .and(socket.set_read_timeout(Some(Duration::from_secs(30))))
                .unwrap();
            (0..20).for_each(|_| assert_eq!(socket.recv(&mut [0; 99]).unwrap(), length));
        }
    }
}
