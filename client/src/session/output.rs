//! What a session has to show.

use std::sync::Arc;
use std::time::Duration;

use bullpen_shared::address::Address;
use bullpen_shared::gate::Denial;
use bullpen_shared::protocol::{Event, History, Leaders, Snapshot};
use bullpen_shared::text::Text;
use serde::Serialize;

use super::Recording;

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// One change, whole. `snapshot` is there if the replica changed.
    Change {
        snapshot: Option<Snapshot>,
        notes: Vec<Note>,
    },
    Status(Status),
    /// The address to give to others, once the server's key is known.
    Invite(Address),
}

/// An entry in the chat log, not yet in any language.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Event(Event),
    Mistake(Mistake),
    Help,
    Invite(Address),
    /// What was just typed waits for the connection.
    Held,
    Reconnecting,
    Reconnected,
    SeatLost,
    ServerStopped,
    History(Arc<History>),
    Leaders(Arc<Leaders>),
    /// `step` is the one that was asked for, counted from 0.
    Replay {
        recording: Arc<Recording>,
        step: Option<usize>,
    },
}

impl Note {
    pub fn is_of_the_game(&self) -> bool {
        matches!(self, Self::Event(Event::Game { .. }))
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Event(Event::Refused(_)) | Self::Mistake(_))
    }
}

/// A line that was refused without being sent.
#[derive(Clone, Debug, PartialEq, Serialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mistake {
    UnknownCommand { command: Text },
    Usage { usage: &'static str },
    UnknownGame { game: Text, known: String },
    UnknownLevel { level: Text },
    NotUtf8,
    TooManyUnsent,
    NoSuchStep { steps: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Connecting,
    Online {
        quality: Quality,
        round_trip: Duration,
    },
    Reconnecting,
    /// `Ok` if the player quit.
    Ended(Result<(), Failure>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    #[default]
    Good,
    Slow,
    /// A heartbeat is overdue.
    Unsteady,
}

/// Why there is no connection, or no client at all.
#[derive(Clone, Debug, PartialEq, Serialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Failure {
    UnknownHost,
    ServerDown,
    NoAnswer,
    NotBullpen,
    ServerOlder,
    ServerNewer,
    Full,
    TooManyFromAddress,
    NeedsPassword,
    WrongPassword,
    TooManyTries,
    TooManyNewPlayers,
    Banned,
    Kicked,
    UdpBlocked,
    /// Not the key that was pinned. `invite` is the address that accepts the new one.
    KeyChanged {
        invite: String,
    },
    /// Not the key that the address carries.
    WrongKey {
        invite: String,
    },
    Replaced,
    ShutDown,
    DiskFailing,
    Garbled,
    Lost,
    File {
        path: String,
        cause: String,
    },
    System {
        cause: String,
    },
    NoDisplay,
    MissingLibrary {
        library: &'static str,
        package: &'static str,
    },
}

impl Failure {
    /// Whether a session that was once online should try again.
    pub(super) fn may_pass(&self) -> bool {
        use Failure::*;
        !matches!(
            self,
            NeedsPassword
                | WrongPassword
                | Banned
                | ServerOlder
                | ServerNewer
                | KeyChanged { .. }
                | WrongKey { .. }
                | File { .. }
        )
    }
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::Full => Self::Full,
            Denial::TooManyFromAddress => Self::TooManyFromAddress,
            Denial::Closing => Self::ShutDown,
            Denial::DiskFailing => Self::DiskFailing,
            Denial::NeedsPassword => Self::NeedsPassword,
            Denial::WrongPassword => Self::WrongPassword,
            Denial::TooManyTries => Self::TooManyTries,
            Denial::TooManyNewPlayers => Self::TooManyNewPlayers,
            Denial::Banned => Self::Banned,
        }
    }
}
