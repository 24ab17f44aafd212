//! The real window under Xvfb, and what needs an address other than loopback.
//!
//! These run only on request, inside the network namespace that `.ci/isolated` makes.
#![cfg(target_os = "linux")]

mod example_bot;
mod flood;
mod full_disk;
mod lan;
mod manners;
mod pinning;
mod screen;
mod window;

/// `.ci/isolated` gives its namespace this address.
const LAN: &str = "10.77.0.1";

/// Some of these tests listen on all interfaces, which must not be this machine's real ones.
fn assert_isolated() {
    std::net::UdpSocket::bind((LAN, 0)).expect("run these tests through .ci/isolated");
}
