//! Everyone the hall knows: who they are, what they are called, and whether they are here.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};
use std::time::Duration;

use bullpen_shared::games::{Content, GameKind};
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::{Refusal, RoomCode, Serial};
use bullpen_shared::text::{Level, Name};
use rustc_hash::FxHashMap;

use super::bots::Bot;
use super::matchmaker::Ticket;
use super::outbox::{Feed, Outbox};
use crate::clock::Countdown;
use crate::config::Limits;
use crate::journal::{Account, Judged, PlayerId, Record, Skill};
use crate::rate::Rate;

/// How many players who have left keep their mutes, their rate limits and their last request.
const REMEMBERED: usize = 10_000;

pub(super) struct Player {
    pub key: Fingerprint,
    pub name: Name,
    pub presence: Presence,
    /// With none, a player who is present is in the lobby.
    pub room: Option<RoomCode>,
    pub ticket: Option<Ticket>,
    skills: Vec<(GameKind, Skill)>,
    /// Of the last room that they entered which has any.
    pub content: Option<Content>,
    /// Their place is from before a restart, and they have not connected since.
    pub recovered: bool,
    /// What was said before they came into their room or the lobby is not theirs to hear.
    pub entered: Serial,
    pub muted: Vec<PlayerId>,
    pub judged: Judged,
    /// The run before that one. It was replaced, even if it was offline and never heard so.
    pub replaced_run: Option<u64>,
    pub requests: Rate,
    pub chat: Rate,
    pub lookups: Rate,
}

pub(super) enum Presence {
    Online(Online),
    Away(Countdown),
    Bot(Bot),
    /// Holds their place in the order of leaving.
    Absent(u64),
}

pub(super) struct Online {
    pub client: ClientId,
    pub round_trip: Duration,
    pub feed: Feed,
}

impl Player {
    fn new(
        Account { key, name, skills, .. }: Account,
        presence: Presence,
        limits: &Limits,
    ) -> Self {
        Self {
            key,
            name,
            presence,
            room: None,
            ticket: None,
            skills,
            content: None,
            recovered: false,
            entered: Serial::default(),
            muted: Vec::new(),
            judged: Judged::default(),
            replaced_run: None,
            requests: Rate::per_second(limits.requests_per_second),
            chat: Rate::per_second(limits.chat_lines_per_second),
            lookups: Rate::per_second(limits.lookups_per_second),
        }
    }

    pub fn level(&self) -> Option<Level> {
        match &self.presence {
            Presence::Bot(bot) => Some(bot.level),
            _ => None,
        }
    }

    pub fn is_present(&self) -> bool {
        !matches!(self.presence, Presence::Absent(_))
    }

    pub fn skill(&self, game: GameKind) -> Skill {
        self.skills.iter().find(|it| it.0 == game).map(|it| it.1).unwrap_or_default()
    }

    pub fn set_skill(&mut self, game: GameKind, skill: Skill) {
        self.skills.retain(|it| it.0 != game);
        self.skills.push((game, skill));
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
    all: FxHashMap<PlayerId, Box<Player>>,
    by_key: HashMap<Fingerprint, PlayerId>,
    by_client: FxHashMap<ClientId, PlayerId>,
    /// Of those present.
    by_likeness: HashMap<String, PlayerId>,
    absent: BTreeMap<u64, PlayerId>,
    arrivals: u32,
    departures: u64,
    pub bots: usize,
    pub outbox: Outbox,
}

impl Players {
    /// `arrivals` is how many players the server has ever had.
    pub fn after(arrivals: u32) -> Self {
        Self { arrivals, ..Self::default() }
    }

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

    /// It looks at everybody, and gives them in a fixed order.
    pub fn select(&self, test: impl Fn(&Player) -> bool) -> Vec<PlayerId> {
        let mut ids: Vec<_> =
            self.all.iter().filter(|(_, it)| test(it)).map(|(&id, _)| id).collect();
        ids.sort();
        ids
    }

    pub fn present(&self) -> usize {
        self.all.len() - self.absent.len() - self.bots
    }

    pub fn online(&mut self, id: PlayerId) -> Option<&mut Online> {
        match &mut self[id].presence {
            Presence::Online(online) => Some(online),
            _ => None,
        }
    }

    pub fn open_account(&mut self, key: Fingerprint) -> Account {
        self.arrivals += 1;
        let (id, name) = (PlayerId(self.arrivals), Name::numbered(self.arrivals));
        self.outbox.records.push(Record::Player { id, key, name: name.clone() });
        Account { id, key, name, skills: Vec::new() }
    }

    /// They start out absent, and the caller must change that.
    pub fn load(&mut self, account: Account, limits: &Limits) -> PlayerId {
        let id = account.id;
        self.by_key.insert(account.key, id);
        self.all.insert(id, Player::new(account, Presence::Absent(0), limits).into());
        id
    }

    pub fn add_bot(&mut self, id: PlayerId, name: Name, bot: Bot, limits: &Limits) {
        let account = Account { id, key: Fingerprint([0; 16]), name, skills: Vec::new() };
        self.all.insert(id, Player::new(account, Presence::Bot(bot), limits).into());
        self.bots += 1;
    }

    pub fn remove_bot(&mut self, id: PlayerId) {
        self.bots -= usize::from(self.all.remove(&id).is_some());
    }

    /// `None` for a person, and for a bot that has gone.
    pub fn bot(&mut self, id: PlayerId) -> Option<&mut Bot> {
        match &mut self.all.get_mut(&id)?.presence {
            Presence::Bot(bot) => Some(bot),
            _ => None,
        }
    }

    /// Returns what they were before.
    pub fn connect(&mut self, id: PlayerId, client: ClientId) -> Presence {
        let online = Online { client, round_trip: Duration::ZERO, feed: Feed::default() };
        let before = self.set_presence(id, Presence::Online(online));
        self.by_client.insert(client, id);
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
        (self[id].content, self[id].recovered) = (None, false);
        self.absent.insert(self.departures, id);
        if self.absent.len() > REMEMBERED
            && let Some((_, oldest)) = self.absent.pop_first()
            && let Some(forgotten) = self.all.remove(&oldest)
        {
            self.by_key.remove(&forgotten.key);
        }
    }

    /// `taken` is the store's word, which covers those who are not here.
    pub fn rename(&mut self, id: PlayerId, name: Name, taken: bool) -> Result<(), Refusal> {
        if name == self[id].name {
            return Ok(());
        } else if taken || self.holders_of(&name).any(|holder| holder != id) {
            return Err(Refusal::NameTaken { name });
        } else if name.is_of_a_bot() || (name.looks_numbered() && name != Name::numbered(id.0)) {
            return Err(Refusal::NameReserved { name });
        }
        self.outbox.records.push(Record::Player { id, key: self[id].key, name: name.clone() });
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
        match &before {
            Presence::Online(online) => drop(self.by_client.remove(&online.client)),
            Presence::Away(_) | Presence::Bot(_) => {}
            Presence::Absent(order) => {
                self.absent.remove(order);
                self.hold_name(id, self[id].name.clone());
            }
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
