//! The messages that cross the link.

mod archive;
mod event;
mod refusal;
mod request;
mod room;
mod snapshot;

pub use archive::{
    Contestant, Date, Found, History, Leaders, Lookup, MatchId, Rating, Replay, Standing, Step,
    Summary,
};
pub use event::{Event, Goodbye, Notice, Serial, ToClient, Update};
pub use refusal::Refusal;
pub use request::{Request, Stage, ToServer};
pub use room::{
    Ending, Listing, MatchResult, Phase, Presence, Role, RoomCode, RoomInfo, RoomList, SeatInfo,
    Turn,
};
pub use snapshot::{Part, RoomSnapshot, Snapshot, Ticket};

/// Raised with any change to a message, a game's types or the link.
const REVISION: u16 = 1;
/// The gate compares it. A build with one more game is a newer one.
pub const VERSION: u16 = REVISION << 8 | crate::games::GameKind::ALL.len() as u16;
