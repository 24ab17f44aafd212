//! Replication: what each connected player has been sent, and what they are about to be.

use std::collections::VecDeque;

use bullpen_shared::codec::{Bytes, Spool};
use bullpen_shared::link::{ClientId, Urgency};
use bullpen_shared::protocol::{Event, Goodbye, Notice, Part, Serial, Snapshot, ToClient, Update};

use super::Job;
use super::players::{Online, Players};
use super::queries::Query;
use super::recent::Said;
use crate::journal::PlayerId;
use crate::journal::Record;
use crate::log::Entry;

const MAX_EVENTS: usize = 64;
const MAX_SPARE_UPDATES: usize = 16;

pub(crate) enum Effect {
    Send { client: ClientId, message: Bytes, urgency: Urgency },
    Dismiss { client: ClientId, reason: Goodbye },
    Ask(Query),
    Think(Box<Job>),
    Log(Entry),
}

impl Effect {
    pub fn recipient(&self) -> Option<ClientId> {
        if let Self::Send { client, .. } = self { Some(*client) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Outbox {
    pub effects: Vec<Effect>,
    /// To be stored before any of those is carried out.
    pub records: Vec<Record>,
    /// Those for whom something may have changed since their last update.
    pub touched: VecDeque<PlayerId>,
    /// Of the last thing said anywhere.
    pub serial: Serial,
    /// Empty ones, kept for their allocations.
    spare: Vec<Update>,
    spool: Spool,
}

impl Outbox {
    fn new_update(&mut self) -> Update {
        self.spare.pop().unwrap_or_default()
    }

    /// Encoded at once, while what it refers to is still in the processor's cache.
    fn send(&mut self, client: ClientId, update: Update, urgency: Urgency) {
        let sent = ToClient::Update(update);
        self.effects.push(Effect::Send { client, message: self.spool.encode(&sent), urgency });
        if let ToClient::Update(Update { mut parts, mut events, .. }) = sent
            && self.spare.len() < MAX_SPARE_UPDATES
        {
            parts.clear();
            events.clear();
            self.spare.push(Update { parts, events, ..Update::default() });
        }
    }
}

/// One connection's side of replication.
#[derive(Default)]
pub(super) struct Feed {
    sent: Option<Snapshot>,
    next: Option<Update>,
}

impl Players {
    /// The player's next update, which is sent as the present input ends. `None` unless online.
    pub fn touch(&mut self, id: PlayerId) -> Option<&mut Update> {
        if self.online(id)?.feed.next.is_none() {
            self.outbox.touched.push_back(id);
            self.online(id)?.feed.next = Some(self.outbox.new_update());
        }
        self.online(id)?.feed.next.as_mut()
    }

    /// Tells one player, and nobody else.
    pub fn tell(&mut self, id: PlayerId, event: Event) {
        if let Some(update) = self.touch(id) {
            update.events.push(event);
        }
    }

    pub fn notify(&mut self, id: PlayerId, notice: Notice) {
        self.tell(id, Event::Notice(notice));
    }

    /// Passes on what was said in the player's room or lobby, less the words of anyone they muted.
    pub fn relay(&mut self, id: PlayerId, said: &Said) {
        let muted = said.speaker.is_some_and(|speaker| self[id].muted.contains(&speaker));
        let event = match said.event.clone() {
            Event::Chat { .. } if muted => return,
            Event::Game { by, event, .. } if muted => Event::Game { by, said: None, event },
            event => event,
        };
        if let Some(update) = self.touch(id) {
            update.events.push(event);
            update.heard = Some(said.serial);
        }
    }

    pub fn send_update(&mut self, id: PlayerId, snapshot: Snapshot) {
        let Some(online) = self.online(id) else { return };
        let Some(mut update) = online.feed.next.take() else { return };
        snapshot.list_changes_since(online.feed.sent.as_ref(), &mut update.parts);
        online.feed.sent = Some(snapshot);
        if update == Update::default() {
            return;
        }
        // The next second makes up for a lost one.
        let is_step = |part: &Part| matches!(part, Part::Countdown(Some(1..)));
        let urgency = match update.answers {
            Some(_) => Urgency::Answer,
            None if update.events.is_empty() && update.parts.iter().all(is_step) => {
                Urgency::Passing
            }
            None => Urgency::News,
        };
        let client = online.client;
        // A chain of card effects can announce more than one message holds.
        while update.events.len() > MAX_EVENTS {
            let (parts, events) =
                (std::mem::take(&mut update.parts), update.events.drain(..MAX_EVENTS).collect());
            let update = Update { parts, events, ..Update::default() };
            self.outbox.send(client, update, urgency);
        }
        self.outbox.send(client, update, urgency);
    }

    /// For when nothing else has changed, which is most of what a server sends.
    pub fn count_down(&mut self, id: PlayerId, seconds_left: u16) {
        let Some(Online { client, feed, .. }) = self.online(id) else { return };
        let sent = feed.sent.as_mut().and_then(|sent| sent.room.as_mut());
        if sent.is_some_and(|sent| sent.seconds_left.replace(seconds_left) != Some(seconds_left)) {
            let (client, mut update) = (*client, self.outbox.new_update());
            update.parts.push(Part::Countdown(Some(seconds_left)));
            self.outbox.send(client, update, Urgency::Passing);
        }
    }

    pub fn dismiss(&mut self, client: ClientId, reason: Goodbye) {
        self.outbox.effects.push(Effect::Dismiss { client, reason });
    }

    pub fn ask(&mut self, query: Query) {
        self.outbox.effects.push(Effect::Ask(query));
    }

    pub fn log(&mut self, entry: Entry) {
        self.outbox.effects.push(Effect::Log(entry));
    }
}
