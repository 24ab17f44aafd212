//! What the engine has to tell the operator. It only makes these; the host writes them.

use std::fmt;
use std::time::Duration;

use bullpen_shared::gate::{Denial, Fingerprint};
use bullpen_shared::link::Fault;
use bullpen_shared::protocol::{Refusal, RoomCode};
use bullpen_shared::text::{Name, Text};

use crate::journal::{Recipe, Unreadable};
use crate::store::StoreFault;

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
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
    /// What the operator has done.
    Ordered(Text),
    Stalled(Duration),
    /// This many entries came too fast to be logged.
    Skipped(u64),
    Secret {
        room: RoomCode,
        secret: String,
    },
    Recovered {
        rooms: usize,
    },
    SetAside {
        room: RoomCode,
        cause: Unreadable,
    },
    Voided {
        room: RoomCode,
        cause: Text,
        recipe: Recipe,
    },
    CannotStore(StoreFault),
    StoringAgain,
    CannotRead(StoreFault),
    CannotDelete(StoreFault),
}

impl Entry {
    pub fn is_warning(&self) -> bool {
        use Entry::*;
        !matches!(
            self,
            Connected { .. }
                | Dropped { .. }
                | Left { .. }
                | Denied { .. }
                | Refused { .. }
                | Recovered { .. }
                | Ordered(_)
        )
    }

    /// The player, the key and the room that it is about, for a log that programs read.
    pub fn subjects(&self) -> (Option<&Name>, Option<Fingerprint>, Option<RoomCode>) {
        use Entry::*;
        match self {
            Connected { name, key } => (Some(name), Some(*key), None),
            Dropped { name, .. } | Left { name } | Refused { name, .. } => (Some(name), None, None),
            Denied { key, .. } => (None, Some(*key), None),
            Secret { room, .. } | SetAside { room, .. } | Voided { room, .. } => {
                (None, None, Some(*room))
            }
            _ => (None, None, None),
        }
    }

    /// No client can cause many of these, and an operator needs every one.
    pub(crate) fn is_never_skipped(&self) -> bool {
        use Entry::*;
        matches!(
            self,
            Ordered(_)
                | Secret { .. }
                | Recovered { .. }
                | SetAside { .. }
                | CannotStore(_)
                | StoringAgain
        )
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
            Self::Ordered(what) => write!(f, "the operator: {}", &**what),
            Self::Stalled(gap) => write!(f, "stalled for {gap:.1?}, which no player is charged"),
            Self::Skipped(count) => write!(f, "{count} log entries came too fast and were skipped"),
            Self::Secret { room, secret } => write!(f, "the secret in room {room} is {secret}"),
            Self::Recovered { rooms } => write!(f, "recovered {rooms} open rooms"),
            Self::SetAside { room, cause } => {
                write!(
                    f,
                    "room {room} cannot be recovered ({cause}); it is kept in the table unreadable_rooms"
                )
            }
            Self::Voided { room, cause, recipe } => write!(
                f,
                "the game in room {room} panicked ({}) and is void; to reproduce it: {recipe}",
                &**cause
            ),
            Self::CannotStore(fault) => {
                write!(
                    f,
                    "cannot write to the database ({fault}); all games are paused until it can"
                )
            }
            Self::StoringAgain => {
                write!(f, "the database can be written again, and the games go on")
            }
            Self::CannotRead(fault) => write!(f, "cannot read from the database ({fault})"),
            Self::CannotDelete(fault) => write!(f, "cannot delete old matches ({fault})"),
        }
    }
}
