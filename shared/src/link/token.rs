use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use renetcode::{ConnectToken, NETCODE_KEY_BYTES};
use serde::{Deserialize, Serialize};

use super::cipher::Cipher;
use super::datagram::Nonce;

/// Lets one client connect once. It holds the session keys, so it travels only through the gate.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token(Vec<u8>);

pub(super) const LIFETIME: Duration = Duration::from_secs(10);
pub(super) const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"bullpen\0");
/// netcode drops a token that names none of the server's addresses, and a server behind NAT or a
/// forwarder doesn't know its own. So every server claims this one.
pub(super) const SEALED_ADDRESS: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 1);
/// netcode's own timeout can be refreshed by unauthenticated packets, so the link keeps its own.
const NO_TIMEOUT: i32 = -1;

impl Token {
    pub(super) fn issue(
        now: Duration,
        id: u64,
        key: &[u8; NETCODE_KEY_BYTES],
    ) -> (Self, Nonce, Cipher) {
        let (seconds, addresses) = (LIFETIME.as_secs(), vec![SEALED_ADDRESS]);
        let token =
            ConnectToken::generate(now, PROTOCOL_ID, seconds, id, NO_TIMEOUT, addresses, None, key)
                .expect("one address is a valid list");
        let mut bytes = Vec::new();
        token.write(&mut bytes).expect("a vector takes any write");
        (Self(bytes), token.xnonce, Cipher::of_server(&token))
    }

    /// renetcode panics on a token that has no address or that expires before it was made.
    pub(super) fn open(&self) -> Option<ConnectToken> {
        let mut token = ConnectToken::read(&mut &self.0[..]).ok()?;
        token.server_addresses[0] = Some(SEALED_ADDRESS);
        token.create_timestamp = token.expire_timestamp.checked_sub(LIFETIME.as_secs())?;
        token.timeout_seconds = NO_TIMEOUT;
        Some(token)
    }

    #[cfg(test)]
    pub(super) fn bytes_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}
