//! Connecting, dropping, coming back and leaving. Seats belong to players, not to connections.

use std::time::Duration;

use bullpen_shared::gate::{Fingerprint, Hello};
use bullpen_shared::link::{ClientId, Fault};
use bullpen_shared::protocol::{Ending, Goodbye, Notice, Serial};

use super::players::Presence;
use super::queries::{Arrival, Query};
use super::{Alarm, Hall};
use crate::clock::{Countdown, Now};
use crate::journal::{Account, Judged, PlayerId};
use crate::log::Entry;

pub(super) const SEAT_KEPT: Duration = Duration::from_secs(60);

impl Hall {
    pub fn handle_connect(&mut self, client: ClientId, key: Fingerprint, hello: Hello) {
        self.players.ask(Query::Arrival(Arrival { client, key, hello }));
    }

    pub fn handle_arrival(
        &mut self,
        now: Now,
        arrival: Arrival,
        account: Option<Account>,
        name_taken: bool,
    ) {
        let Arrival { client, key, hello } = arrival;
        let id = self.players.by_key(key).unwrap_or_else(|| {
            let account = account.unwrap_or_else(|| self.players.open_account(key));
            self.players.load(account, &self.config.limits)
        });
        let player = &mut self.players[id];
        if player.replaced_run == Some(hello.run) && player.is_present() {
            return self.players.dismiss(client, Goodbye::Replaced);
        }
        // A run that only reconnects may not have heard of its latest name.
        let name =
            hello.name.filter(|_| player.judged.run != hello.run && !self.silenced.contains(&key));
        if player.judged.run != hello.run {
            player.replaced_run = Some(player.judged.run);
            player.judged = Judged { run: hello.run, number: 0 };
        }
        // What they heard before a restart was numbered by the server before this one.
        let heard =
            if std::mem::take(&mut player.recovered) { Serial::default() } else { hello.heard };
        let before = self.players.connect(id, client);
        self.directory.browse(id, None, 0);
        let named = match before {
            Presence::Absent(_) => {
                let named = name.map(|name| self.players.rename(id, name, name_taken));
                self.enter_lobby(id);
                self.welcome(id);
                let name = self.players[id].name.clone();
                self.lobby.mention(&mut self.players, id, Notice::Arrived { name });
                self.schedule_directory(now);
                named
            }
            before => {
                self.resume(now, id, &before, heard);
                name.map(|name| self.rename(now, id, name, name_taken))
            }
        };
        if let Some(Err(refusal)) = named {
            self.refuse(id, refusal);
        }
        self.players.log(Entry::Connected { name: self.players[id].name.clone(), key });
        self.publish(now);
    }

    /// A connection has ended. One that was already replaced or dismissed changes nothing.
    pub fn handle_drop(&mut self, now: Now, client: ClientId, fault: Fault) {
        let Some(id) = self.players.by_client(client) else { return };
        self.players.log(Entry::Dropped { name: self.players[id].name.clone(), fault });
        self.players.set_away(id, Countdown::start(now, SEAT_KEPT));
        self.directory.browse(id, None, 0);
        match (self.players[id].room, self.players[id].ticket) {
            (Some(code), _) => self.in_room(now, code, |room, cx| room.note_presence(cx, id)),
            (None, Some(ticket)) => self.matchmaker.withdraw(ticket),
            (None, None) => self.depart(now, id, Ending::Left),
        }
        self.schedule_player(now, id);
        self.publish(now);
    }

    /// A connected client sent something that is no request.
    pub fn handle_nonsense(&mut self, now: Now, client: ClientId) {
        if self.players.by_client(client).is_some() {
            self.players.dismiss(client, Goodbye::Misbehaved);
            self.handle_drop(now, client, Fault::Malformed);
        }
    }

    pub(super) fn quit(&mut self, now: Now, id: PlayerId, client: ClientId) {
        self.players.dismiss(client, Goodbye::Quit);
        self.depart(now, id, Ending::Left);
    }

    /// Another second of a player's absence, or of their wait for a match, has passed.
    pub(super) fn count_second(&mut self, now: Now, id: PlayerId) {
        match (&self.players[id].presence, self.players[id].room) {
            (Presence::Away(kept), _) if kept.is_over(now) => {
                self.depart(now, id, Ending::NeverReturned);
            }
            (Presence::Away(_), Some(code)) => {
                self.in_room(now, code, |room, _| room.redescribe(id))
            }
            _ => self.keep_waiting(now, id),
        }
        self.schedule_player(now, id);
    }

    pub(super) fn schedule_player(&mut self, now: Now, id: PlayerId) {
        let player = &self.players[id];
        let at = match &player.presence {
            Presence::Away(kept) => Some(kept.next_step(now)),
            _ => player.ticket.map(|ticket| now.next_second_since(ticket.since)),
        };
        self.agenda.set(Alarm::Player(id), at);
    }

    fn resume(&mut self, now: Now, id: PlayerId, before: &Presence, heard: Serial) {
        if let Presence::Online(replaced) = before {
            self.players.dismiss(replaced.client, Goodbye::Replaced);
        }
        self.publish(now);
        self.recap(now, id, heard);
        self.schedule_player(now, id);
        match (before, self.players[id].room, self.players[id].ticket) {
            (Presence::Away(_), Some(code), _) => {
                self.in_room(now, code, |room, cx| room.note_presence(cx, id));
            }
            (Presence::Away(_), None, Some(ticket)) => self.enter_queue(now, ticket),
            _ => {}
        }
    }

    /// Repeats what they missed, an update each: together it could pass the size of a message.
    fn recap(&mut self, now: Now, id: PlayerId, heard: Serial) {
        let since = heard.max(self.players[id].entered);
        let missed: Vec<_> = match self.players[id].room {
            Some(code) => self.rooms[&code].said_to(id, since).cloned().collect(),
            None => self.lobby.recent.after(since).cloned().collect(),
        };
        for said in missed {
            self.players.relay(id, &said);
            self.publish(now);
        }
    }

    pub(super) fn depart(&mut self, now: Now, id: PlayerId, ending: Ending) {
        let name = self.players[id].name.clone();
        let room = self.players[id].room;
        self.players.set_absent(id);
        self.tear_up_ticket(id);
        self.directory.browse(id, None, 0);
        if let Some(code) = room {
            self.in_room(now, code, |room, cx| room.leave(cx, id, ending));
        } else {
            self.lobby.members.remove(&id);
            self.lobby.mention(&mut self.players, id, Notice::Left { name: name.clone() });
        }
        self.agenda.set(Alarm::Player(id), None);
        self.schedule_directory(now);
        self.players.log(Entry::Left { name });
    }
}
