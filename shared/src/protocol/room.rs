//! What everyone in a room may know about it.

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize, Serializer};

use super::{MatchId, Rating, Stage};
use crate::games::{GameKind, Seat, Seats, Settings};
use crate::text::{Level, Name};

/// Six characters, none of which is misread as another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode([u8; 6]);

impl RoomCode {
    const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

    pub fn random(rng: &mut impl Rng) -> Self {
        Self([(); 6].map(|()| *Self::ALPHABET.choose(rng).expect("the alphabet is not empty")))
    }

    /// Takes any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let code: [u8; 6] = text.as_bytes().try_into().ok()?;
        code.iter()
            .all(u8::is_ascii_alphanumeric)
            .then(|| Self(code.map(|c| c.to_ascii_uppercase())))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a code is ASCII")
    }
}

impl TryFrom<String> for RoomCode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a room code")
    }
}

impl Serialize for RoomCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    pub code: RoomCode,
    pub settings: Settings,
    pub host: Option<Name>,
    pub seats: Vec<SeatInfo>,
    /// Seated from the next round.
    pub newcomers: Vec<Name>,
    pub spectators: u32,
    /// Counted from 1; 0 before the first.
    pub round: u32,
    /// How many rounds make the match. A table has no end.
    pub rounds: Option<u8>,
    pub result: Option<MatchResult>,
}

impl RoomInfo {
    pub fn seat(&self, seat: Seat) -> Option<&SeatInfo> {
        self.seats.get(seat.index())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatInfo {
    pub name: Name,
    pub wins: u32,
    pub presence: Presence,
    pub wants_rematch: bool,
    pub bot: Option<Level>,
    /// In a rated room.
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    /// The connection dropped, and the seat is kept for this much longer.
    Away {
        seconds_left: u16,
    },
    /// The seat is still shown, because the round's history names it.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub winner: Option<Seat>,
    pub ending: Ending,
    pub id: MatchId,
    /// By seat, if the match was rated.
    pub rating_changes: Option<[i16; 2]>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    Played,
    Resigned,
    Left,
    NeverReturned,
    TimedOut,
    /// The host removed a player. Nobody wins.
    Removed,
    /// Neither player came back after the server was restarted. Nobody wins.
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Seated(Seat),
    /// Seated from the next round.
    Newcomer,
    Spectator,
}

impl Role {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seated(seat) => Some(seat),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Waiting,
    Loading,
    Playing,
    Over,
}

/// What the room is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub phase: Phase,
    pub stage: Stage,
    pub waiting_for: Seats,
}

/// One page of the public rooms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList {
    /// Counted from 0.
    pub page: u16,
    pub pages: u16,
    pub players_online: u32,
    pub rooms: Vec<Listing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub code: RoomCode,
    pub game: GameKind,
    pub players: Vec<Name>,
    pub free_seats: u8,
}
