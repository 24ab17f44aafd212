use serde::{Deserialize, Serialize};

use super::{Lookup, RoomCode};
use crate::games::{Action, GameKind};
use crate::text::{Level, Name, Text};

/// One turn or one simultaneous choice. An action names the stage that its sender saw, so a late
/// one never lands on a later turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToServer {
    /// Counts from 1 through a session, so that a request resent after a reconnect acts once.
    pub number: u32,
    pub request: Request,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Chat, unless the room's game hears a move in it.
    Say {
        line: Text,
        stage: Stage,
    },
    Act {
        action: Action,
        stage: Stage,
    },
    /// Take a seat. With no code: at this table, or at any public one.
    Join(Option<RoomCode>),
    Watch(RoomCode),
    Create {
        game: GameKind,
        settings: Vec<(Text, Text)>,
    },
    Leave,
    Queue(GameKind),
    Cancel,
    /// Keep this page of the public rooms in the snapshot, counted from 0.
    Browse(Option<u16>),
    /// Answer once with this page.
    ListRooms(u16),
    Loaded,
    Start,
    Resign,
    Rematch,
    /// A match of `game` against a bot. With none: of the game queued for, or a bot in this room.
    Bot {
        level: Level,
        game: Option<GameKind>,
    },
    Kick(Name),
    Rename(Name),
    Mute(Name),
    Unmute(Name),
    LookUp(Lookup),
    Quit,
}

impl Request {
    pub fn begins_a_game(&self) -> bool {
        use Request::*;
        matches!(self, Join(_) | Create { .. } | Queue(_) | Bot { .. } | Start | Rematch)
    }

    /// A client makes these by itself, and if they were refused would only make them again.
    pub fn is_automatic(&self) -> bool {
        matches!(self, Self::Quit | Self::Loaded | Self::Browse(_))
    }
}
