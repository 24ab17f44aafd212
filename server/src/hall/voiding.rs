//! What becomes of a room whose game has panicked.

use bullpen_shared::protocol::{Notice, Refusal, RoomCode};
use bullpen_shared::text::Text;

use super::room::Departure;
use super::{Alarm, Hall};
use crate::clock::Now;
use crate::log::Entry;

/// What a change to a room returns if there is no room any more.
pub(super) trait OrVoided {
    fn voided() -> Self;
}

impl OrVoided for () {
    fn voided() {}
}

impl<T> OrVoided for Result<T, Refusal> {
    fn voided() -> Self {
        Err(Refusal::Voided)
    }
}

impl Hall {
    /// Nothing in the room is trusted, not even its roster. Its match has no result.
    pub(super) fn void(&mut self, now: Now, code: RoomCode, cause: Text) {
        let Some(room) = self.rooms.remove(&code) else { return };
        self.players.log(Entry::Voided { room: code, cause, recipe: room.recipe() });
        self.unsaved.push(code);
        self.agenda.set(Alarm::Room(code), None);
        self.directory.update(code, None);
        self.schedule_directory(now);
        let members = self.players.select(|player| player.room == Some(code));
        members.iter().for_each(|&member| self.players.notify(member, Notice::Voided));
        let leave = |player| Departure { player, ticket: None };
        self.receive_departures(now, members.into_iter().map(leave).collect());
    }
}
