//! An open room, as it is stored.

use bullpen_shared::games::{Seat, Seats};
use bullpen_shared::protocol::{MatchResult, RoomCode, Turn};
use bullpen_shared::text::{Level, Name};
use serde::{Deserialize, Serialize};

use super::{PlayerId, Setup, Tape};

#[derive(Clone, Debug)]
pub struct SavedRoom {
    pub code: RoomCode,
    pub setup: Setup,
    pub state: RoomState,
    /// Of the match being played, or of the last one. The game's state follows from it.
    pub tape: Tape,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomState {
    pub origin: RoomOrigin,
    pub host: Option<PlayerId>,
    pub awaits_host: bool,
    pub chairs: Vec<SavedChair>,
    pub newcomers: Vec<SavedChair>,
    pub turn: Turn,
    /// The stage's full time.
    pub limit_ms: Option<u32>,
    pub acted: Seats,
    pub round_number: u32,
    pub opener: Seat,
    pub match_opener: Seat,
    pub result: Option<MatchResult>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum RoomOrigin {
    Direct,
    Queue,
    /// A room from the queue that has gone on to a rematch.
    Rematch,
    AgainstBot,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedChair {
    pub player: PlayerId,
    /// Their name, if they have left the seat.
    pub gone: Option<Name>,
    pub bot: Option<(Level, Name)>,
    pub wins: u32,
    pub idle_turns: u8,
    pub wants_rematch: bool,
    pub judged: Judged,
}

/// A client's run, and the number of its last request that was judged. Stored with what that
/// request changed, it keeps a request that is sent again after a crash from acting twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    pub run: u64,
    pub number: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audience {
    /// Each with their wins.
    pub spectators: Vec<(PlayerId, u32)>,
    pub removed: Vec<PlayerId>,
    pub visitors: Vec<PlayerId>,
}

impl SavedRoom {
    /// Those who have a seat, or will in the next round.
    pub fn players(&self) -> impl Iterator<Item = &SavedChair> {
        self.state.chairs.iter().chain(&self.state.newcomers).filter(|chair| chair.gone.is_none())
    }
}
