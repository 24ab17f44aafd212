//! The addresses that an operator can set, by flag or in the file.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use bullpen_shared::address::{Address, DEFAULT_PORT};
use serde::Deserialize;

/// Port 0 picks a free port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Spelled")]
pub enum Listen {
    At(SocketAddr),
    /// All interfaces: IPv6 and IPv4, or IPv4 alone on a machine with no IPv6.
    Everywhere {
        port: u16,
    },
}

impl Default for Listen {
    fn default() -> Self {
        Self::Everywhere { port: DEFAULT_PORT }
    }
}

impl FromStr for Listen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let ip_alone = || text.parse().map(|ip: IpAddr| (ip, DEFAULT_PORT).into());
        let port_alone =
            || text.trim_start_matches(':').parse().map(|port| Self::Everywhere { port });
        let listen = text.parse().or_else(|_| ip_alone()).map(Self::At).or_else(|_| port_alone());
        listen.map_err(|_| "expected an IP address, a port or both, such as 127.0.0.1:7717")
    }
}

/// A host, and perhaps a port.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Spelled")]
pub struct PublicAddress(String);

impl PublicAddress {
    /// `port` is the one that the server listens on.
    pub fn with_default_port(&self, port: u16) -> Address {
        Address::parse(&self.0, port).expect("it was checked as it was read")
    }
}

impl FromStr for PublicAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(Address { room: None, key: None, .. }) => Ok(Self(text.into())),
            _ => Err(
                "expected a host name or an IP address, with an optional port, such as example.org:7717",
            ),
        }
    }
}

/// A port alone is on loopback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Spelled")]
pub struct MetricsAddress(pub SocketAddr);

impl FromStr for MetricsAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let port_alone = || text.trim().parse().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
        let address = text.trim().parse().ok().or_else(port_alone);
        address
            .map(Self)
            .ok_or("expected a port, or an IP address and a port, such as 0.0.0.0:9717")
    }
}

/// So that a port alone needs no quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an address in quotes, or a port")]
enum Spelled {
    Text(String),
    Number(i64),
}

macro_rules! from_the_file {
    ($($address:ty),+) => {$(
        impl TryFrom<Spelled> for $address {
            type Error = &'static str;

            fn try_from(spelled: Spelled) -> Result<Self, Self::Error> {
                match spelled {
                    Spelled::Text(text) => text.parse(),
                    Spelled::Number(port) => port.to_string().parse(),
                }
            }
        }
    )+};
}

from_the_file!(Listen, MetricsAddress, PublicAddress);
