//! The one place that knows bincode.

use bincode::config::{Config, standard};
pub use bytes::Bytes;
use bytes::BytesMut;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cache::prefetch;

pub const MAX_MESSAGE_BYTES: usize = 12_000;
/// Room for most messages, which would otherwise grow several times.
const USUAL_BYTES: usize = 120;
/// SQLite holds no longer a value.
const MAX_STORED_BYTES: usize = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed message")]
pub struct Malformed;

/// Without a limit, nine bytes can claim a length that aborts the process. bincode counts what it
/// decodes at its size in memory, which is up to eight times its size on the wire.
fn config() -> impl Config {
    standard().with_limit::<{ 8 * MAX_MESSAGE_BYTES }>()
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    append(message, &mut bytes);
    bytes
}

/// Encodes messages into shared allocations. One of its own would have left the processor's cache
/// by the time that its ack frees it.
#[derive(Default)]
pub struct Spool {
    scratch: Vec<u8>,
    free: BytesMut,
}

impl Spool {
    /// Small, since a message that is never acked keeps all of it.
    const SHARED_BYTES: usize = 1024;

    pub fn encode(&mut self, message: &impl Serialize) -> Bytes {
        self.scratch.clear();
        append(message, &mut self.scratch);
        if self.free.capacity() < self.scratch.len() {
            self.free = BytesMut::with_capacity(self.scratch.len().max(Self::SHARED_BYTES));
            prefetch(self.free.spare_capacity_mut());
        }
        self.free.extend_from_slice(&self.scratch);
        self.free.split().freeze()
    }
}

/// One after another.
pub fn encode_all(messages: &[impl Serialize]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES * messages.len());
    messages.iter().for_each(|message| append(message, &mut bytes));
    bytes
}

pub fn append(message: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(message, bytes, config())
        .expect("our messages all have an encoding");
}

/// Only for what we have stored, which may be far longer than a message.
pub fn decode_all<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<Vec<T>, Malformed> {
    let config = standard().with_limit::<MAX_STORED_BYTES>();
    std::iter::from_fn(|| (!bytes.is_empty()).then(|| take(&mut bytes, config))).collect()
}

pub fn decode<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, Malformed> {
    decode_next(&mut bytes).ok().filter(|_| bytes.is_empty()).ok_or(Malformed)
}

/// Takes one message off the front of `bytes`.
pub fn decode_next<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Malformed> {
    take(bytes, config())
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8], config: impl Config) -> Result<T, Malformed> {
    let (message, used) = bincode::serde::decode_from_slice(bytes, config).or(Err(Malformed))?;
    *bytes = &bytes[used..];
    Ok(message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Name, Text};

    #[test]
    fn a_huge_claimed_length_is_an_error() {
        assert_eq!(decode::<String>(&[253, 0, 0, 0, 0, 0, 0, 0, 64]), Err(Malformed));
    }

    #[test]
    fn spooled_messages_stay_whole_while_later_ones_are_added() {
        let mut spool = Spool::default();
        let texts = [0, 1, 600, 600, 5000, 3, 1021, 1].map(|length| "x".repeat(length));
        let spooled = texts.each_ref().map(|text| spool.encode(text));
        assert_eq!(spooled.map(|bytes| decode(&bytes)), texts.map(Ok::<String, _>));
    }

    #[test]
    fn trailing_bytes_are_an_error() {
        assert_eq!(decode::<u8>(&[1]), Ok(1));
        assert_eq!(decode::<u8>(&[1, 0]), Err(Malformed));
    }

    #[test]
    fn a_peer_cannot_smuggle_an_escape_into_text() {
        let hostile = encode(&"a\x1b[2J\n");
        assert_eq!(&*decode::<Text>(&hostile).unwrap(), "a[2J");
        assert_eq!(decode::<Name>(&hostile), Err(Malformed));
    }
}
