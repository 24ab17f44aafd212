//! netcode's payload packets, once the handshake is over.
//!
//! renetcode would hold 4 KiB for each client and find one by scanning the others, and its cipher
//! takes several times as long over a short payload. A test checks this against it.

use renetcode::{ConnectToken, NETCODE_KEY_BYTES};
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use super::token::PROTOCOL_ID;

const PAYLOAD: u8 = 5;
const VERSION: &[u8; 13] = b"NETCODE 1.02\0";

pub(super) struct Cipher {
    send_key: [u8; NETCODE_KEY_BYTES],
    receive_key: [u8; NETCODE_KEY_BYTES],
    /// The number of the last packet sent. The accept's was 0.
    pub sent: u64,
    /// Challenges are numbered apart but share the key. Their number is skipped, or two packets
    /// would be encrypted under one nonce.
    pub challenge_sequence: Option<u64>,
    newest: u64,
    /// Bit *n* is set if the packet *n* before the newest has come. An older one counts as lost.
    seen: u128,
}

impl Cipher {
    pub fn of_server(token: &ConnectToken) -> Self {
        Self::new(token.server_to_client_key, token.client_to_server_key)
    }

    pub fn of_client(token: &ConnectToken) -> Self {
        Self::new(token.client_to_server_key, token.server_to_client_key)
    }

    fn new(send_key: [u8; NETCODE_KEY_BYTES], receive_key: [u8; NETCODE_KEY_BYTES]) -> Self {
        Self { send_key, receive_key, sent: 0, challenge_sequence: None, newest: 0, seen: 0 }
    }

    /// Appends the datagram to `out`.
    pub fn seal(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        self.sent += 1 + u64::from(self.challenge_sequence == Some(self.sent + 1));
        let sequence_bytes = 8 - self.sent.leading_zeros() as usize / 8;
        let prefix = PAYLOAD | (sequence_bytes as u8) << 4;
        out.reserve(1 + sequence_bytes + payload.len() + CHACHA20_POLY1305.tag_len());
        out.push(prefix);
        out.extend_from_slice(&self.sent.to_le_bytes()[..sequence_bytes]);
        let start = out.len();
        out.extend_from_slice(payload);
        let body = &mut out[start..];
        let tag =
            key(&self.send_key).seal_in_place_separate_tag(nonce(self.sent), aad(prefix), body);
        out.extend_from_slice(tag.expect("a payload is short").as_ref());
    }

    /// `None` unless it is an authentic payload that has not come before. `sequence` is its header's.
    pub fn open<'a>(&mut self, sequence: u64, datagram: &'a mut [u8]) -> Option<&'a [u8]> {
        let prefix = *datagram.first().filter(|&prefix| prefix & 0xf == PAYLOAD)?;
        let (newer, older) =
            (sequence.saturating_sub(self.newest), self.newest.saturating_sub(sequence));
        let earlier =
            u32::try_from(newer).ok().and_then(|by| self.seen.checked_shl(by)).unwrap_or(0);
        let bit = 1u128.checked_shl(older.try_into().ok()?).filter(|bit| earlier & bit == 0)?;
        let body = datagram.get_mut(1 + usize::from(prefix >> 4)..)?;
        let payload =
            key(&self.receive_key).open_in_place(nonce(sequence), aad(prefix), body).ok()?;
        (self.newest, self.seen) = (self.newest + newer, earlier | bit);
        Some(payload)
    }
}

/// Made for each use: that is only a copy, and ring's form of it is seventeen times the size.
pub(super) fn key(bytes: &[u8; NETCODE_KEY_BYTES]) -> LessSafeKey {
    LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, bytes).expect("the right length"))
}

pub(super) fn nonce(sequence: u64) -> Nonce {
    let mut nonce = [0; 12];
    nonce[4..].copy_from_slice(&sequence.to_le_bytes());
    Nonce::assume_unique_for_key(nonce)
}

pub(super) fn aad(prefix: u8) -> Aad<[u8; 22]> {
    let mut bytes = [prefix; 22];
    bytes[..13].copy_from_slice(VERSION);
    bytes[13..21].copy_from_slice(&PROTOCOL_ID.to_le_bytes());
    Aad::from(bytes)
}
