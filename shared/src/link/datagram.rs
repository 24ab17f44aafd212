//! The clear header of a netcode datagram, read before renetcode sees it.

/// Identifies the token in a connection request.
pub(super) type Nonce = [u8; 24];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    Request { nonce: Nonce },
    Response,
    Sealed { sequence: u64 },
}

const REQUEST: u8 = 0;
const RESPONSE: u8 = 3;
const REQUEST_BYTES: usize = 1078;
const RESPONSE_BODY_BYTES: usize = 308;
const NONCE_OFFSET: usize = 30;
const MAC_BYTES: usize = 16;
/// The format allows eight, but a number near 2^64 overflows renetcode's replay check.
const MAX_SEQUENCE_BYTES: usize = 7;

/// `None` for a datagram that must be dropped: renetcode panics, before any authentication, on a
/// sequence number that is too long or that leaves no room for the MAC.
pub(super) fn header(datagram: &[u8]) -> Option<Header> {
    let (&prefix, rest) = datagram.split_first()?;
    let (kind, sequence_bytes) = (prefix & 0xf, usize::from(prefix >> 4));
    let body_bytes = rest.len().checked_sub(sequence_bytes + MAC_BYTES)?;
    // Handshake packets must be whole, so that no answer is longer than what it answers.
    match kind {
        _ if sequence_bytes > MAX_SEQUENCE_BYTES => None,
        REQUEST if datagram.len() != REQUEST_BYTES => None,
        REQUEST => Some(Header::Request { nonce: *datagram[NONCE_OFFSET..].first_chunk()? }),
        RESPONSE => (body_bytes == RESPONSE_BODY_BYTES).then_some(Header::Response),
        _ => Some(Header::Sealed { sequence: sequence(datagram)? }),
    }
}

/// The number that a datagram was encrypted under. A request has none.
pub(super) fn sequence(datagram: &[u8]) -> Option<u64> {
    let (&prefix, rest) = datagram.split_first().filter(|(prefix, _)| *prefix & 0xf != REQUEST)?;
    let bytes = rest.get(..usize::from(prefix >> 4))?;
    Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}
