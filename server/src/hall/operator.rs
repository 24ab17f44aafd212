//! What the operator can see of the hall, and do to it.

use bullpen_shared::gate::Fingerprint;
use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::{Ending, Goodbye, Notice, RoomCode};
use bullpen_shared::text::Name;

use super::Hall;
use super::players::Presence;
use crate::clock::Now;
use crate::journal::PlayerId;

pub(crate) struct Present {
    pub name: Name,
    pub key: Fingerprint,
    /// `None` while their seat is kept.
    pub client: Option<ClientId>,
    pub room: Option<RoomCode>,
}

impl Hall {
    pub fn present(&self) -> Vec<Present> {
        let describe = |id: PlayerId| {
            let player = &self.players[id];
            let client =
                if let Presence::Online(it) = &player.presence { Some(it.client) } else { None };
            Present { name: player.name.clone(), key: player.key, client, room: player.room }
        };
        self.people().into_iter().map(describe).collect()
    }

    /// They lose any match that they are in.
    pub fn expel(&mut self, now: Now, key: Fingerprint, reason: Goodbye) {
        let Some(id) = self.players.by_key(key).filter(|_| self.is_present(key)) else { return };
        if let Some(client) = self.players.online(id).map(|online| online.client) {
            self.players.dismiss(client, reason);
        }
        self.depart(now, id, Ending::Left);
        self.publish(now);
    }

    pub fn proclaim(&mut self, now: Now, notice: &Notice) {
        self.people().into_iter().for_each(|id| self.players.notify(id, notice.clone()));
        self.publish(now);
    }

    pub fn drain(&mut self, now: Now) {
        self.draining = true;
        self.people().into_iter().for_each(|id| _ = self.tear_up_ticket(id));
        self.proclaim(now, &Notice::Draining);
    }

    /// While it is draining, how many games are still running.
    pub fn left_to_drain(&self) -> Option<usize> {
        self.draining.then(|| self.rooms.values().filter(|room| room.is_running()).count())
    }

    pub(super) fn welcome(&mut self, id: PlayerId) {
        let [name, greeting] = [&self.config.name, &self.config.greeting]
            .map(|setting| setting.clone().filter(|text| !text.is_empty()));
        let name = name.map(|server| Notice::Welcome { server });
        let greeting = greeting.map(|text| Notice::Greeting { text });
        for notice in
            [name, greeting, self.draining.then_some(Notice::Draining)].into_iter().flatten()
        {
            self.players.notify(id, notice);
        }
    }

    fn people(&self) -> Vec<PlayerId> {
        self.players.select(|player| player.is_present() && player.level().is_none())
    }
}
