//! Everyone the hall knows: who they are, what they are called, and whether they are here.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};
use std::time::Duration;

use bullpen_shared::games::GameKind;
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::{Refusal, RoomCode, Serial};
use bullpen_shared::text::Name;
use rustc_hash::FxHashMap;

use super::matchmaker::Ticket;
use super::outbox::{Feed, Outbox};
use crate::clock::Countdown;
use crate::config::Limits;
use crate::rate::Rate;

/// How many players who have left keep their name and number for their return.
const REMEMBERED: usize = 10_000;

/// Counts players from 1, in order of first arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PlayerId(u32);

impl PlayerId {
    pub const FIRST: Self = Self(1);
}

pub(super) struct Player {
    pub key: Fingerprint,
    pub name: Name,
    pub presence: Presence,
    /// With none, a player who is present is in the lobby.
    pub room: Option<RoomCode>,
    pub ticket: Option<Ticket>,
    /// The last game that they entered which has content.
    pub content_of: Option<GameKind>,
    /// What was said before they came into their room or the lobby is not theirs to hear.
    pub entered: Serial,
    pub muted: Vec<PlayerId>,
    /// The client's run, and the number of its last request that was judged.
    pub judged: (u64, u32),
    /// The run before that one. It was replaced, even if it was offline and never heard so.
    pub replaced_run: Option<u64>,
    pub requests: Rate,
    pub chat: Rate,
}

pub(super) enum Presence {
    Online(Box<Online>),
    Away(Countdown),
    /// Holds their place in the order of leaving.
    Absent(u64),
}

pub(super) struct Online {
    pub client: ClientId,
    pub round_trip: Duration,
    pub feed: Feed,
}

impl Player {
    pub fn is_present(&self) -> bool {
        !matches!(self.presence, Presence::Absent(_))
    }

    pub fn round_trip(&self) -> Duration {
        match &self.presence {
            Presence::Online(online) => online.round_trip,
            _ => Duration::ZERO,
        }
    }
}

#[derive(Default)]
pub(super) struct Players {
    all: FxHashMap<PlayerId, Player>,
    by_key: HashMap<Fingerprint, PlayerId>,
    by_client: FxHashMap<ClientId, PlayerId>,
    /// Of those present.
    by_likeness: HashMap<String, PlayerId>,
    absent: BTreeMap<u64, PlayerId>,
    arrivals: u32,
    departures: u64,
    pub outbox: Outbox,
}

impl Players {
    pub fn by_key(&self, key: Fingerprint) -> Option<PlayerId> {
        self.by_key.get(&key).copied()
    }

    pub fn by_client(&self, client: ClientId) -> Option<PlayerId> {
        self.by_client.get(&client).copied()
    }

    /// Finds a player who is present, however their name is spelled.
    pub fn by_name(&self, name: &Name) -> Result<PlayerId, Refusal> {
        let found = self.holders_of(name).next();
        found.ok_or_else(|| Refusal::UnknownPlayer { name: name.clone() })
    }

    pub fn present(&self) -> usize {
        self.all.len() - self.absent.len()
    }

    pub fn connected(&self) -> Vec<PlayerId> {
        self.by_client.values().copied().collect()
    }

    pub fn online(&mut self, id: PlayerId) -> Option<&mut Online> {
        match &mut self[id].presence {
            Presence::Online(online) => Some(online),
            _ => None,
        }
    }

    /// The player that `key` is. A new one starts out absent.
    pub fn identify(&mut self, key: Fingerprint, limits: &Limits) -> PlayerId {
        *self.by_key.entry(key).or_insert_with(|| {
            self.arrivals += 1;
            let player = Player {
                key,
                name: Name::numbered(self.arrivals),
                presence: Presence::Absent(0),
                room: None,
                ticket: None,
                content_of: None,
                entered: Serial::default(),
                muted: Vec::new(),
                judged: (0, 0),
                replaced_run: None,
                requests: Rate::per_second(limits.requests_per_second),
                chat: Rate::per_second(limits.chat_lines_per_second),
            };
            self.all.insert(PlayerId(self.arrivals), player);
            PlayerId(self.arrivals)
        })
    }

    /// Returns what they were before.
    pub fn connect(&mut self, id: PlayerId, client: ClientId) -> Presence {
        let online = Online { client, round_trip: Duration::ZERO, feed: Feed::default() };
        let before = self.set_presence(id, Presence::Online(Box::new(online)));
        self.by_client.insert(client, id);
        if let Presence::Absent(order) = before {
            self.absent.remove(&order);
            if self.rename(id, self[id].name.clone()).is_err() {
                self.hold_name(id, Name::numbered(id.0));
            }
        }
        self.touch(id);
        before
    }

    pub fn set_away(&mut self, id: PlayerId, kept: Countdown) {
        self.set_presence(id, Presence::Away(kept));
    }

    pub fn set_absent(&mut self, id: PlayerId) {
        self.departures += 1;
        self.set_presence(id, Presence::Absent(self.departures));
        self.release_name(id);
        self[id].content_of = None;
        self.absent.insert(self.departures, id);
        if self.absent.len() > REMEMBERED
            && let Some((_, oldest)) = self.absent.pop_first()
            && let Some(forgotten) = self.all.remove(&oldest)
        {
            self.by_key.remove(&forgotten.key);
        }
    }

    pub fn rename(&mut self, id: PlayerId, name: Name) -> Result<(), Refusal> {
        if self.holders_of(&name).any(|holder| holder != id) {
            return Err(Refusal::NameTaken { name });
        } else if name.looks_numbered() && name != Name::numbered(id.0) {
            return Err(Refusal::NameReserved { name });
        }
        self.hold_name(id, name);
        self.touch(id);
        Ok(())
    }

    fn holders_of(&self, name: &Name) -> impl Iterator<Item = PlayerId> + use<'_> {
        name.likenesses()
            .into_iter()
            .filter_map(|likeness| self.by_likeness.get(&likeness).copied())
    }

    fn hold_name(&mut self, id: PlayerId, name: Name) {
        self.release_name(id);
        self.by_likeness.extend(name.likenesses().map(|likeness| (likeness, id)));
        self[id].name = name;
    }

    fn release_name(&mut self, id: PlayerId) {
        for likeness in self[id].name.likenesses() {
            if self.by_likeness.get(&likeness) == Some(&id) {
                self.by_likeness.remove(&likeness);
            }
        }
    }

    fn set_presence(&mut self, id: PlayerId, presence: Presence) -> Presence {
        let before = std::mem::replace(&mut self[id].presence, presence);
        if let Presence::Online(online) = &before {
            self.by_client.remove(&online.client);
        }
        before
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.all[&id]
    }
}

impl IndexMut<PlayerId> for Players {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        self.all.get_mut(&id).expect("nothing refers to a forgotten player")
    }
}
