//! What a player can look up about finished matches.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Ending;
use crate::games::{Announcements, Content, GameKind, Seat, Settings, View};
use crate::text::Name;

/// A finished match, or a finished round at a table. Counted from 1 on each server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchId(pub u64);

/// Seconds since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub i64);

impl Date {
    pub const DAY: i64 = 24 * 60 * 60;
}

/// A rating as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub points: i16,
    /// It rests on too few matches, or too old ones, to mean much.
    pub provisional: bool,
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{}{}", self.points, if self.provisional { "?" } else { "" }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lookup {
    /// The asker's own matches, newest first.
    History { before: Option<MatchId> },
    /// Pages count from 0.
    Leaders { game: GameKind, page: u16 },
    /// What a replay is of. Its steps are asked for next.
    Replay(MatchId),
    /// As many of a replay's steps as one message holds.
    Steps { id: MatchId, from: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Found {
    History(Arc<History>),
    Leaders(Arc<Leaders>),
    Replay(Box<Replay>),
    Steps { id: MatchId, from: u32, steps: Vec<Step>, more: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub today: Date,
    pub before: Option<MatchId>,
    pub matches: Vec<Summary>,
    /// The `before` of the next page, if there is one.
    pub older: Option<MatchId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: MatchId,
    pub game: GameKind,
    pub ended_at: Date,
    /// By seat.
    pub players: Vec<Contestant>,
    /// The asker's.
    pub seat: Option<Seat>,
    pub winner: Option<Seat>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    /// As they were called then.
    pub name: Name,
    /// After a rated match.
    pub rating: Option<i16>,
    pub rating_change: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaders {
    pub game: GameKind,
    pub page: u16,
    pub more: bool,
    pub standings: Vec<Standing>,
    /// The asker's, once they have played a rated match.
    pub own: Option<Standing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Counted from 1. `None` below the end of the leaderboard.
    pub rank: Option<u16>,
    pub name: Name,
    pub rating: Rating,
    pub matches: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub summary: Summary,
    pub settings: Settings,
    pub content: Content,
}

/// One change, as the asker saw it at the time, or a spectator did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Since the step before.
    pub after_ms: u32,
    pub events: Announcements,
    pub view: Arc<View>,
}
