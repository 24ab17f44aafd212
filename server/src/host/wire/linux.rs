//! The socket's Linux side. It calls the kernel directly: the C library's wrappers, which let a
//! thread be cancelled, cost a busy server several percent.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use bullpen_shared::link::UNHURRIED_BYTES;
use mio::net::UdpSocket;
use nix::libc::{
    BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_LEN, BPF_RET, BPF_W, sock_filter, sock_fprog,
};
use nix::sys::socket::{setsockopt, sockopt};
use rustix::net::{RecvFlags, SendFlags, recvfrom, sendto};

use crate::host::sockets::open_udp;

#[inline(always)]
pub fn receive(socket: &UdpSocket, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
    let (length, _, from) = recvfrom(socket, buffer, RecvFlags::empty())?;
    Ok((length, from.ok_or(ErrorKind::InvalidData)?.try_into()?))
}

#[inline(always)]
pub fn send(socket: &UdpSocket, to: SocketAddr, datagram: &[u8]) -> io::Result<usize> {
    Ok(sendto(socket, datagram, SendFlags::empty(), &to)?)
}

pub fn sort_unhurried(main: &std::net::UdpSocket) -> io::Result<std::net::UdpSocket> {
    let address = main.local_addr()?;
    let second = open_udp(address)?;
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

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
