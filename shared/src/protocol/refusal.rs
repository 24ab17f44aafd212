use serde::{Deserialize, Serialize};

use super::{MatchId, RoomCode};
use crate::games::{GameRefusal, SettingFault};
use crate::text::{Name, NameFault, Text, TooLong};

/// Why a request changed nothing. A variant's name is the `reason` that scripts see.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    /// Goes by the name of the game's own reason.
    Game(GameRefusal),
    NotSeated,
    NotYourTurn,
    WrongGame,
    LineTooLong {
        length: u32,
        limit: u32,
    },
    TooFast,
    TooManyActions,
    NotInRoom,
    UnknownRoom {
        code: Text,
    },
    RoomFull {
        code: RoomCode,
    },
    TooManySpectators,
    TooManyRooms,
    TooManyBots,
    NoPlaceForBot,
    AlreadySeated,
    AlreadyWatching,
    InMatch,
    RemovedFromRoom,
    UnknownSetting {
        key: Text,
        known: Text,
    },
    BadSetting {
        key: Text,
        value: Text,
        expected: Text,
    },
    NotHost,
    NothingToStart,
    NoMatch,
    MatchNotOver,
    OpponentLeft,
    NotQueued,
    UnknownPlayer {
        name: Name,
    },
    NotYourself,
    TooManyMuted,
    NameBlank,
    NameTooLong {
        limit: u32,
    },
    NameBadCharacter {
        character: Text,
    },
    NameTaken {
        name: Name,
    },
    NameReserved {
        name: Name,
    },
    TooManyWrongCodes,
    Voided,
    Silenced,
    Draining,
    CannotStore,
    CannotRead,
    /// Also if it is private, so that nobody learns which of the two.
    UnknownMatch {
        id: MatchId,
    },
}

impl From<TooLong> for Refusal {
    fn from(TooLong { length }: TooLong) -> Self {
        Self::LineTooLong { length, limit: Text::MAX_CHARS as u32 }
    }
}

impl From<NameFault> for Refusal {
    fn from(fault: NameFault) -> Self {
        match fault {
            NameFault::Blank => Self::NameBlank,
            NameFault::TooLong => Self::NameTooLong { limit: Name::MAX_CHARS as u32 },
            NameFault::Character(c) => {
                // By its number, since it may well be invisible.
                let number = format!("U+{:04X}", u32::from(c));
                let shown = if c.is_ascii_graphic() { c.to_string() } else { number };
                Self::NameBadCharacter { character: Text::excerpt(&shown) }
            }
        }
    }
}

impl From<SettingFault> for Refusal {
    fn from(fault: SettingFault) -> Self {
        match fault {
            SettingFault::Unknown { key, known } => Self::UnknownSetting { key, known },
            SettingFault::Value { key, value, expected } => {
                Self::BadSetting { key, value, expected }
            }
        }
    }
}
