//! The hall: players, the lobby, the queues and the rooms. It knows no particular game.
//!
//! Inputs come in through `handle_*` and each ends by sending every viewer that it touched one
//! update. What goes out is records to store, and effects to carry out once they are stored.

mod bots;
mod directory;
mod lobby;
mod matchmaker;
mod moves;
mod operator;
mod outbox;
mod players;
mod prefetch;
mod presence;
mod queries;
mod recent;
mod recovery;
mod requests;
mod room;
mod voiding;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bullpen_shared::agenda::Agenda;
use bullpen_shared::cache::TOGETHER;
use bullpen_shared::games::{self, GameKind, Generator, Seed, Settings};
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::{MatchId, RoomCode, Snapshot, Ticket};
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

pub use self::bots::{Job, Thought};
use self::directory::Directory;
use self::lobby::Lobby;
use self::matchmaker::Matchmaker;
pub(crate) use self::outbox::Effect;
use self::players::Players;
pub(crate) use self::queries::Query;
use self::room::{Cx, Room};
use self::voiding::OrVoided;
use crate::clock::{Now, Tick};
use crate::config::Config;
use crate::contain::contain;
use crate::journal::{PlayerId, Record, Recovered};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Alarm {
    /// The next second of a player's absence or of their wait in a queue.
    Player(PlayerId),
    /// The end of its pause.
    Bot(PlayerId),
    Room(RoomCode),
    Directory,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Connected, or away with their place kept.
    pub players: usize,
    pub bots: usize,
    pub rooms: usize,
    pub tickets: usize,
}

/// The source of everything that is left to chance.
struct Lots {
    rng: Generator,
    fixed_seed: Option<Seed>,
}

impl Lots {
    fn round_seed(&mut self) -> Seed {
        let drawn = self.rng.random();
        self.fixed_seed.unwrap_or(drawn)
    }
}

pub(crate) struct Hall {
    config: Config,
    room_defaults: Arc<[Settings]>,
    lots: Lots,
    players: Players,
    lobby: Lobby,
    matchmaker: Matchmaker,
    rooms: FxHashMap<RoomCode, Box<Room>>,
    /// Rooms that have changed or closed since their records were last taken, some more than once.
    unsaved: Vec<RoomCode>,
    last_match: MatchId,
    /// No game may begin.
    draining: bool,
    /// By the operator.
    pub silenced: HashSet<Fingerprint>,
    directory: Directory,
    agenda: Agenda<Alarm, Tick>,
}

impl Hall {
    pub fn new(now: Now, config: Config, seed: Seed, recovered: Recovered) -> Self {
        let mut hall = Self {
            lots: Lots { rng: Generator::from_seed(seed), fixed_seed: None },
            players: Players::after(recovered.last_player),
            lobby: Lobby::default(),
            matchmaker: Matchmaker::default(),
            rooms: FxHashMap::default(),
            unsaved: Vec::new(),
            last_match: MatchId(recovered.last_match),
            draining: false,
            silenced: HashSet::new(),
            directory: Directory::default(),
            agenda: Agenda::default(),
            room_defaults: GameKind::ALL.iter().map(|&game| config.room_defaults(game)).collect(),
            config,
        };
        hall.recover(now, recovered.rooms);
        hall
    }

    pub fn handle_tick(&mut self, now: Now) {
        for rung in 0.. {
            if rung % TOGETHER == 0 {
                self.prefetch_alarms(now);
            }
            let Some(alarm) = self.agenda.pop_due(now.tick) else { return };
            match alarm {
                Alarm::Player(player) => self.count_second(now, player),
                Alarm::Bot(bot) => self.end_pause(now, bot),
                Alarm::Room(code) => self.in_room(now, code, Room::ring),
                Alarm::Directory => self.refresh_directory(now),
            }
            self.publish(now);
        }
    }

    pub fn handle_round_trip(&mut self, client: ClientId, measured: Duration) {
        if let Some(online) = self.players.by_client(client).and_then(|id| self.players.online(id))
        {
            online.round_trip = measured;
        }
    }

    /// A room gives one record however often it has changed.
    pub fn take_records(&mut self, batch: &mut Vec<Record>) {
        batch.append(&mut self.players.outbox.records);
        for code in self.unsaved.drain(..) {
            match self.rooms.get_mut(&code) {
                Some(room) if room.is_unsaved() => room.save(&self.players, batch),
                Some(_) => {}
                None => batch.push(Record::Closed(code)),
            }
        }
    }

    /// Only once the records are stored.
    pub fn take_effects(&mut self, effects: &mut Vec<Effect>) {
        effects.append(&mut self.players.outbox.effects);
    }

    pub fn census(&self) -> Census {
        let (players, rooms) = (self.players.present(), self.rooms.len());
        Census { players, bots: self.players.bots, rooms, tickets: self.matchmaker.len() }
    }

    pub fn is_present(&self, key: Fingerprint) -> bool {
        self.players.by_key(key).is_some_and(|id| self.players[id].is_present())
    }

    /// `None` if there is no such room.
    pub fn is_listed(&self, code: RoomCode) -> Option<bool> {
        Some(self.rooms.get(&code)?.setup().settings.is_on(&games::room::PUBLIC))
    }

    pub fn snapshot_by_key(&self, now: Now, key: Fingerprint) -> Option<Snapshot> {
        self.players.by_key(key).map(|id| self.snapshot(now, id))
    }

    pub fn fix_round_seed(&mut self, seed: Seed) {
        self.lots.fixed_seed = Some(seed);
    }

    fn snapshot(&self, now: Now, id: PlayerId) -> Snapshot {
        let player = &self.players[id];
        Snapshot {
            name: player.name.clone(),
            ticket: player.ticket.map(|ticket| Ticket {
                game: ticket.game,
                seconds_waited: now.seconds_since(ticket.since),
            }),
            rooms: self.directory.page_seen_by(id),
            room: player.room.map(|code| self.rooms[&code].snapshot(now, id)),
            content: player.content.clone(),
            room_defaults: self.room_defaults.clone(),
        }
    }

    /// Sends each player who was touched what has changed for them.
    fn publish(&mut self, now: Now) {
        while let Some(id) = self.players.outbox.touched.pop_front() {
            let snapshot = self.snapshot(now, id);
            self.players.send_update(id, snapshot);
        }
    }

    /// The one way to change a room, so that what depends on it is never left behind.
    fn in_room<T: OrVoided>(
        &mut self,
        now: Now,
        code: RoomCode,
        change: impl FnOnce(&mut Room, &mut Cx) -> T,
    ) -> T {
        let Some(room) = self.rooms.get_mut(&code) else { return T::voided() };
        let Self { players, lots, config, last_match, .. } = self;
        let mut cx = Cx { now, players, lots, config, last_match, draining: self.draining };
        let changed = contain(|| {
            let result = change(room, &mut cx);
            room.review_deadline(&cx);
            (result, room.show(&mut cx))
        });
        let (result, described_anew) = match changed {
            Ok(changed) => changed,
            Err(cause) => {
                self.void(now, code, cause);
                return T::voided();
            }
        };
        let (departures, alarm, empty) = (room.take_departures(), room.alarm(now), room.is_empty());
        if room.is_unsaved() || empty {
            self.unsaved.push(code);
        }
        if (described_anew || empty) && self.directory.update(code, room.listed()) {
            self.schedule_directory(now);
        }
        self.agenda.set(Alarm::Room(code), alarm.filter(|_| !empty));
        if !empty {
            self.wake_bots(now, code);
        } else if let Some(closed) = self.rooms.remove(&code) {
            closed.bots().for_each(|bot| self.remove_bot(bot));
        }
        self.receive_departures(now, departures);
        if !empty && alarm.is_some_and(|at| at <= now.tick) {
            // A pause of no length: the round's last view still goes out before the next begins.
            self.publish(now);
            self.in_room(now, code, Room::ring);
        }
        result
    }
}
