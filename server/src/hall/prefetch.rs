//! Asking for the memory that requests and alarms are about to touch.

use bullpen_shared::cache::{TOGETHER, prefetch};
use bullpen_shared::link::ClientId;

use super::players::Player;
use super::room::Room;
use super::{Alarm, Hall};
use crate::clock::Now;

impl Hall {
    /// For `client`'s request, and those that follow it. A player leads to a room, and that to its
    /// parts, so the further off a request is, the earlier a link of that chain is asked for.
    pub fn prefetch(&self, client: ClientId, upcoming: impl Iterator<Item = ClientId>) {
        // A request is mostly two events, of which the other is a round trip.
        let mut upcoming = upcoming.skip(1).step_by(2).map(|client| self.player_of(client));
        let [next, second, third] = [(); 3].map(|()| upcoming.next().flatten());
        third.into_iter().for_each(prefetch);
        second.and_then(|player| self.room_of(player)).into_iter().for_each(prefetch);
        next.and_then(|player| self.room_of(player)).into_iter().for_each(Room::prefetch_parts);
        let Some(player) = self.player_of(client) else { return };
        prefetch(player);
        if let Some(room) = self.room_of(player) {
            prefetch(room);
            room.prefetch_parts();
            room.prefetch_rest(&self.players);
        }
    }

    /// For the next rooms to ring. Each link of the chain is asked for in all of them at once.
    pub(super) fn prefetch_alarms(&self, now: Now) {
        let alarms = self.agenda.next_due(now.tick).take(TOGETHER);
        let rooms = alarms.clone().filter_map(|alarm| match alarm {
            Alarm::Room(code) => self.rooms.get(&code).map(Box::as_ref),
            _ => None,
        });
        rooms.clone().for_each(prefetch);
        alarms.for_each(|alarm| self.agenda.prefetch(alarm));
        rooms.clone().for_each(Room::prefetch_chairs);
        rooms.for_each(|room| room.prefetch_players(&self.players));
    }

    fn player_of(&self, client: ClientId) -> Option<&Player> {
        Some(&self.players[self.players.by_client(client)?])
    }

    fn room_of(&self, player: &Player) -> Option<&Room> {
        self.rooms.get(&player.room?).map(Box::as_ref)
    }
}
