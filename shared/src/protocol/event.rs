use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ending, Found, Part, Rating, Refusal, RoomCode, RoomList};
use crate::games::{GameEvent, GameKind};
use crate::text::{Name, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    Update(Update),
    Goodbye(Goodbye),
}

/// All that one input changed for one viewer. It is applied as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub parts: Vec<Part>,
    pub events: Vec<Event>,
    /// How far `events` goes in what a returning client would be told again.
    pub heard: Option<Serial>,
    /// The number of the request that this answers.
    pub answers: Option<u32>,
    /// What that request looked up.
    pub found: Option<Box<Found>>,
}

/// Orders the events that were said in rooms and in the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(pub u64);

/// Something that happened. The client words it in its own language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Chat {
        from: Name,
        text: Text,
    },
    /// `said` is the chat line that the move was heard in, if there was more to it than the move.
    Game {
        by: Option<Name>,
        said: Option<Text>,
        event: GameEvent,
    },
    Notice(Notice),
    Refused(Refusal),
    Rooms(Arc<RoomList>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Notice {
    Arrived { name: Name },
    Left { name: Name },
    Renamed { old: Name, name: Name },
    Entered { code: RoomCode },
    Watching { name: Name },
    SeatedNextRound { name: Name },
    Away { name: Name, seconds: u16 },
    Returned { name: Name },
    Benched { name: Name },
    Removed { name: Name },
    NewHost { name: Name },
    RoundBegan { round: u32 },
    RoundRestarted,
    Queued { game: GameKind },
    BotOffered,
    LeftQueue,
    Matched { name: Name },
    NeverLoaded { name: Name },
    CalledOff,
    MatchWon { name: Name, ending: Ending },
    MatchDrawn { ending: Ending },
    Rated { name: Name, rating: Rating, change: i16 },
    RematchOffered { name: Name },
    RematchLapsed,
    Muted { name: Name },
    Unmuted { name: Name },
    CannotStore,
    StoringAgain,
    Voided,
    Operator { text: Text },
    Welcome { server: Text },
    Greeting { text: Text },
    Draining,
}

/// Why the server ends a connection. The client comes back by itself only after the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goodbye {
    Quit,
    Replaced,
    Misbehaved,
    Kicked,
    Banned,
    ShuttingDown,
    DiskFailing,
}
