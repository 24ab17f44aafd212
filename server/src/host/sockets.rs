//! One port number, on both TCP (the gate) and UDP (the game).

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use socket2::{Domain, Socket, Type};

use crate::config::Listen;

/// The usual 208 KiB holds only a few hundred datagrams.
const BUFFER_BYTES: usize = 4 << 20;
const BACKLOG: i32 = 4096;
/// A free TCP port may be taken on UDP.
const FREE_PORT_TRIES: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum ListenFault {
    #[error("Port {0} is already in use: stop the other program, or choose another with --listen.")]
    InUse(u16),
    #[error("Cannot listen on {0} ({1}): choose another address or port with --listen.")]
    Other(SocketAddr, io::Error),
}

impl Listen {
    pub(super) fn bind(self) -> Result<(TcpListener, UdpSocket), ListenFault> {
        match self {
            Self::At(address) => bind_both(address),
            Self::Everywhere { port } => match bind_both((Ipv6Addr::UNSPECIFIED, port).into()) {
                Err(ListenFault::Other(..)) => bind_both((Ipv4Addr::UNSPECIFIED, port).into()),
                bound => bound,
            },
        }
    }
}

fn bind_both(address: SocketAddr) -> Result<(TcpListener, UdpSocket), ListenFault> {
    let tries = if address.port() == 0 { FREE_PORT_TRIES } else { 1 };
    for _ in 0..tries {
        match try_bind_both(address) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            bound => return bound.map_err(|error| ListenFault::Other(address, error)),
        }
    }
    Err(ListenFault::InUse(address.port()))
}

fn try_bind_both(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let tcp = open(address, Type::STREAM)?;
    // Lets a restarted server take its port at once. On Windows it would let anyone steal it.
    tcp.set_reuse_address(cfg!(unix))?;
    tcp.bind(&address.into())?;
    tcp.listen(BACKLOG)?;

    let udp = open_udp(address)?;
    udp.bind(&tcp.local_addr()?)?;
    let granted = udp.recv_buffer_size()?;
    if granted < BUFFER_BYTES {
        tracing::info!(
            "the UDP receive buffer is {} KiB; for thousands of players allow {} KiB \
             (on Linux: sysctl net.core.rmem_max={BUFFER_BYTES})",
            granted >> 10,
            BUFFER_BYTES >> 10,
        );
    }
    Ok((tcp.into(), udp.into()))
}

pub(super) fn open_udp(address: SocketAddr) -> io::Result<Socket> {
    let udp = open(address, Type::DGRAM)?;
    // Some systems refuse a size that others quietly reduce; either way the smaller one works.
    let _ = (udp.set_recv_buffer_size(BUFFER_BYTES), udp.set_send_buffer_size(BUFFER_BYTES));
    Ok(udp)
}

fn open(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    Ok(socket)
}
