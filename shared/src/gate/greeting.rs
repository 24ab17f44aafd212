use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Password;
use crate::codec;
use crate::link::Token;
use crate::protocol::{self, VERSION};
use crate::text::Name;

/// The client's one message to the gate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub name: Option<Name>,
    pub password: Option<Password>,
    /// Tells a session that reconnects, whose requests count on, from a restarted client.
    pub run: u64,
    /// The last event that this client has; the server repeats the later ones.
    pub heard: protocol::Serial,
}

/// The gate's one message to the client.
pub type Answer = Result<Token, Denial>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Denial {
    Full,
    TooManyFromAddress,
    Closing,
    DiskFailing,
    NeedsPassword,
    WrongPassword,
    TooManyTries,
    TooManyNewPlayers,
    Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameFault {
    /// The peer speaks this other version of the protocol.
    Version(u16),
    Malformed,
}

pub const MAX_FRAME_BYTES: usize = 2048;

/// Version and length come first and never change shape, so that any two releases can tell that
/// they differ.
pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let body = codec::encode(message);
    [&VERSION.to_be_bytes()[..], &(body.len() as u16).to_be_bytes(), &body].concat()
}

/// `Ok(None)` until `bytes` holds a whole frame.
pub fn unframe<T: DeserializeOwned>(bytes: &[u8]) -> Result<Option<T>, FrameFault> {
    let Some((&[v0, v1, l0, l1], body)) = bytes.split_first_chunk() else { return Ok(None) };
    match (u16::from_be_bytes([v0, v1]), usize::from(u16::from_be_bytes([l0, l1]))) {
        (version, _) if version != VERSION => Err(FrameFault::Version(version)),
        (_, length) if length > MAX_FRAME_BYTES => Err(FrameFault::Malformed),
        (_, length) if body.len() < length => Ok(None),
        _ => codec::decode(body).map(Some).map_err(|_| FrameFault::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_read_once_it_is_whole() {
        let hello = Hello {
            name: Name::new("민수").ok(),
            password: Some(Password::new("x")),
            run: 7,
            heard: Default::default(),
        };
        let bytes = frame(&hello);
        for cut in 0..bytes.len() {
            assert_eq!(unframe::<Hello>(&bytes[..cut]), Ok(None));
        }
        assert_eq!(unframe(&bytes), Ok(Some(hello)));
    }

    #[test]
    fn another_version_is_recognised_whatever_follows() {
        assert_eq!(unframe::<Hello>(&[1, 2, 255, 255]), Err(FrameFault::Version(258)));
    }
}
