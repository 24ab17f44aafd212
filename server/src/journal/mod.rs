//! What outlives the server, as plain data. The hall makes it and the store keeps it.
//!
//! Whatever is `Serialize` here is stored by position, and so are the games' actions and content.
//! Append variants; any other change needs a migration.

mod rating;
mod recipe;
pub(crate) mod replay;
mod room;
mod tape;

use std::net::IpAddr;

use bullpen_shared::games::{Content, GameKind, Seat, Settings};
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::protocol::{Date, Ending, MatchId, RoomCode};
use bullpen_shared::text::{Name, Text};
use serde::{Deserialize, Serialize};

pub use self::rating::Skill;
pub use self::recipe::Recipe;
pub use self::room::{Audience, Judged, RoomOrigin, RoomState, SavedChair, SavedRoom};
pub use self::tape::{Input, Playback, Tape};

/// Counts players from 1, in order of first arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// Bots have the numbers from here on, each only while it is in its room.
    pub const FIRST_BOT: Self = Self(1 << 31);

    pub fn is_bot(self) -> bool {
        self >= Self::FIRST_BOT
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub id: PlayerId,
    pub key: Fingerprint,
    pub name: Name,
    pub skills: Vec<(GameKind, Skill)>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Penalty {
    Ban,
    Mute,
}

#[derive(Clone, Debug)]
pub struct Sanction {
    pub key: Fingerprint,
    pub penalty: Penalty,
    /// As they were called then.
    pub name: Text,
    pub network: Option<IpAddr>,
}

/// One change to what is stored.
#[derive(Clone, Debug)]
pub enum Record {
    Player {
        id: PlayerId,
        key: Fingerprint,
        name: Name,
    },
    Room(SavedRoom),
    /// Apart from its room, since it may be large and seldom changes.
    Audience(RoomCode, Audience),
    Closed(RoomCode),
    /// A room that could not be recovered. Its bytes are kept.
    SetAside(RoomCode),
    Match(Box<FinishedMatch>),
}

/// What a room is played with.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub settings: Settings,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub struct FinishedMatch {
    pub id: MatchId,
    pub setup: Setup,
    pub ended_at: Date,
    pub winner: Option<Seat>,
    pub ending: Ending,
    /// By seat.
    pub players: Vec<Participant>,
    /// Who else was in the room. `None` if it was public.
    pub witnesses: Option<Vec<PlayerId>>,
    pub tape: Tape,
}

#[derive(Clone, Debug)]
pub struct Participant {
    pub id: PlayerId,
    pub name: Name,
    /// Before and after, if the match was rated.
    pub skills: Option<[Skill; 2]>,
}

/// All that a start needs. It is as large as the open rooms, whatever the history.
#[derive(Debug, Default)]
pub struct Recovered {
    pub last_player: u32,
    pub last_match: u64,
    pub rooms: Vec<(RoomCode, Result<RecoveredRoom, Unreadable>)>,
}

#[derive(Debug)]
pub struct RecoveredRoom {
    pub saved: SavedRoom,
    pub audience: Audience,
    /// Of its players and its spectators. Bots have none.
    pub accounts: Vec<Account>,
}

/// Why one stored room or match cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(pub String);

impl Unreadable {
    pub(crate) fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
