//! Addresses and invites: `host:port/CODE#fingerprint`.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::Serialize;

use crate::gate::Fingerprint;
use crate::protocol::RoomCode;
use crate::text::{clean, narrow};

pub const DEFAULT_PORT: u16 = 7717;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A lower-case host name or an IP address, with no brackets.
    pub host: String,
    pub port: u16,
    pub room: Option<RoomCode>,
    pub key: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AddressFault {
    #[error("expected a host name or an IP address, with an optional port")]
    Host,
    #[error("the port must be a number from 1 to 65535")]
    Port,
    #[error("the room code after / must be six letters and digits")]
    Room,
    #[error("the key after # is cut short or mistyped")]
    Key,
}

impl Address {
    /// Parses an address whose port, if it names none, is `default_port`.
    pub fn parse(raw: &str, default_port: u16) -> Result<Self, AddressFault> {
        let raw = narrow(&clean(raw));
        let (rest, key) = split(&raw, '#');
        let (endpoint, room) = split(rest, '/');
        let (host, port) = match endpoint.strip_prefix('[').map(|rest| rest.split_once(']')) {
            Some(Some((host, ""))) => (host, None),
            Some(Some((host, port))) => (host, Some(port.strip_prefix(':').unwrap_or("?"))),
            _ if endpoint.parse::<Ipv6Addr>().is_ok() => (endpoint, None),
            _ => split(endpoint, ':'),
        };
        let in_a_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
        let is_name = (1..=253).contains(&host.len()) && host.chars().all(in_a_name);
        if raw.contains("://") || !(is_name || host.parse::<Ipv6Addr>().is_ok()) {
            return Err(AddressFault::Host);
        }
        let port = port.map_or(Some(default_port), |port| port.parse().ok());
        Ok(Self {
            host: host.to_ascii_lowercase(),
            port: port.filter(|&port| port != 0).ok_or(AddressFault::Port)?,
            room: room.map(|code| RoomCode::parse(code).ok_or(AddressFault::Room)).transpose()?,
            key: key.map(|key| Fingerprint::parse(key).ok_or(AddressFault::Key)).transpose()?,
        })
    }

    /// Whether it leads each computer to itself.
    pub fn is_local(&self) -> bool {
        let ip = self.host.parse::<IpAddr>();
        self.host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
    }

    /// `host:port`, which names the server whatever the room or key.
    pub fn endpoint(&self) -> String {
        match self.host.parse::<IpAddr>() {
            Ok(ip) => SocketAddr::new(ip, self.port).to_string(),
            Err(_) => format!("{}:{}", self.host, self.port),
        }
    }
}

fn split(text: &str, at: char) -> (&str, Option<&str>) {
    let (head, tail) = text.split_once(at).unwrap_or((text, ""));
    (head.trim(), Some(tail.trim()).filter(|tail| !tail.is_empty()))
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_string(), port: socket.port(), room: None, key: None }
    }
}

impl FromStr for Address {
    type Err = AddressFault;

    fn from_str(raw: &str) -> Result<Self, AddressFault> {
        Self::parse(raw, DEFAULT_PORT)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.endpoint())?;
        self.room.map_or(Ok(()), |room| write!(f, "/{room}"))?;
        self.key.map_or(Ok(()), |key| write!(f, "#{key}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        let key = Fingerprint::of(b"key");
        let invite = format!("example.org:9/K7QF2M#{key}");
        for (typed, meant) in [
            ("Example.org", "example.org:7717"),
            (" 192.0.2.1 : 80/\r\n", "192.0.2.1:80"),
            ("１２７．０．０．１：９", "127.0.0.1:9"),
            ("::1", "[::1]:7717"),
            ("[::1]", "[::1]:7717"),
            ("[::1]:9/k7qf2m", "[::1]:9/K7QF2M"),
            (&invite.to_uppercase(), &invite),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn the_faulty_part_is_named() {
        use AddressFault::*;
        for (typed, fault) in [
            ("", Host),
            ("my server", Host),
            ("http://example.org", Host),
            ("[::1", Host),
            ("host:0", Port),
            ("host:70000", Port),
            ("[::1]9", Port),
            ("host/ABC", Room),
            ("host#abc", Key),
        ] {
            assert_eq!(typed.parse::<Address>(), Err(fault), "{typed}");
        }
    }
}
