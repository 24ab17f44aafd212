//! Opening again the rooms that were open when the server stopped.

use std::time::Duration;

use bullpen_shared::protocol::RoomCode;

use super::Hall;
use super::presence::SEAT_KEPT;
use super::room::Room;
use crate::clock::{Countdown, Now};
use crate::contain::contain;
use crate::journal::{Record, RecoveredRoom, Unreadable};
use crate::log::Entry;

/// How long a recovered room's clock waits for its players. Their seats are kept as usual after it.
const CLOCKS_WAIT: Duration = Duration::from_secs(60);

impl Hall {
    pub(super) fn recover(
        &mut self,
        now: Now,
        rooms: Vec<(RoomCode, Result<RecoveredRoom, Unreadable>)>,
    ) {
        for (code, stored) in rooms {
            if let Err(cause) = stored.and_then(|stored| self.reopen(now, stored)) {
                self.players.outbox.records.push(Record::SetAside(code));
                self.players.log(Entry::SetAside { room: code, cause });
            }
        }
        if !self.rooms.is_empty() {
            self.players.log(Entry::Recovered { rooms: self.rooms.len() });
        }
    }

    fn reopen(&mut self, now: Now, stored: RecoveredRoom) -> Result<(), Unreadable> {
        let RecoveredRoom { saved, audience, accounts } = stored;
        if accounts.iter().any(|account| self.players.by_key(account.key).is_some()) {
            return Err(Unreadable::because("one of its players is in another room"));
        }
        let chairs: Vec<_> = saved.players().cloned().collect();
        let (code, limit) =
            (saved.code, saved.state.limit_ms.map(|ms| Duration::from_millis(ms.into())));
        let restore = || Room::restore(saved, audience, now.after(now.tick, CLOCKS_WAIT));
        let room = contain(restore).map_err(|cause| Unreadable::because(&*cause))??;
        self.rooms.insert(code, Box::new(room));
        for account in accounts {
            let id = self.players.load(account, &self.config.limits);
            self.players.set_away(id, Countdown::start(now, CLOCKS_WAIT + SEAT_KEPT));
            self.players[id].recovered = true;
            self.step_into(code, id);
            self.schedule_player(now, id);
        }
        for chair in chairs {
            match chair.bot {
                Some((level, name)) => self.add_bot(code, chair.player, level, name),
                None => self.players[chair.player].judged = chair.judged,
            }
        }
        self.in_room(now, code, |room, cx| room.set_deadline(cx, limit));
        Ok(())
    }
}
