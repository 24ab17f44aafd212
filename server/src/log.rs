//! What the engine has to tell the operator. It only makes these; the host writes them.

use std::fmt;
use std::time::Duration;

use bullpen_shared::gate::{Denial, Fingerprint};
use bullpen_shared::link::Fault;
use bullpen_shared::protocol::{Refusal, RoomCode};
use bullpen_shared::text::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Connected {
        name: Name,
        key: Fingerprint,
    },
    Dropped {
        name: Name,
        fault: Fault,
    },
    Left {
        name: Name,
    },
    Denied {
        key: Fingerprint,
        denial: Denial,
    },
    Refused {
        name: Name,
        refusal: Refusal,
    },
    Stalled(Duration),
    /// This many entries came too fast to be logged.
    Skipped(u64),
    Secret {
        room: RoomCode,
        secret: String,
    },
}

impl Entry {
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::Secret { .. } | Self::Stalled(_) | Self::Skipped(_))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Connected { name, key } => write!(f, "{name} connected, with key {key}"),
            Self::Dropped { name, fault } => write!(f, "{name}'s connection {fault}"),
            Self::Left { name } => write!(f, "{name} left"),
            Self::Denied { key, denial } => write!(f, "turned away key {key}: {denial:?}"),
            Self::Refused { name, refusal } => write!(f, "refused {name}: {refusal:?}"),
            Self::Stalled(gap) => write!(f, "stalled for {gap:.1?}, which no player is charged"),
            Self::Skipped(count) => write!(f, "{count} log entries came too fast and were skipped"),
            Self::Secret { room, secret } => write!(f, "the secret in room {room} is {secret}"),
        }
    }
}
