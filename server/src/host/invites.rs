//! Which addresses lead to a listening socket.

use std::net::{Ipv4Addr, SocketAddr};

const MAX_INVITES: usize = 4;

pub(super) fn local(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
}

/// This machine's LAN addresses, or if it has none, the local one.
pub(super) fn reachable(bound: SocketAddr) -> Vec<SocketAddr> {
    let interfaces = bound.ip().is_unspecified().then(if_addrs::get_if_addrs);
    let mut interfaces = interfaces.and_then(Result::ok).unwrap_or_default();
    interfaces.retain(|interface| {
        let served = bound.is_ipv6() || interface.ip().is_ipv4();
        served && !interface.is_loopback() && !interface.is_link_local()
    });
    interfaces.sort_by_key(|interface| (!interface.is_oper_up(), interface.ip().is_ipv6()));
    interfaces.truncate(MAX_INVITES);
    if interfaces.is_empty() {
        return vec![local(bound)];
    }
    interfaces.iter().map(|interface| (interface.ip(), bound.port()).into()).collect()
}
