//! One step of the server's loop. The real server and the tests both run this.

mod admissions;
mod allowance;
mod answers;
mod commits;
mod door;
mod logbook;
mod orders;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use bullpen_shared::cache::TOGETHER;
use bullpen_shared::codec;
use bullpen_shared::games::Seed;
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::link::{ClientId, LinkEvent, MAX_DATAGRAM_BYTES, ServerLink, Urgency};
use bullpen_shared::protocol::{Date, Event, Goodbye, Refusal, Snapshot, ToClient, Update};
use smallvec::SmallVec;

use self::admissions::Admissions;
pub(crate) use self::admissions::network_of;
use self::commits::Commits;
use self::door::Door;
use self::logbook::Logbook;
pub use self::orders::{Order, Reply};
use crate::clock::{Clock, Now};
use crate::config::Config;
pub use crate::hall::{Census, Job, Thought};
use crate::hall::{Effect, Hall};
use crate::journal::{Penalty, Sanction};
use crate::log::Entry;
use crate::metrics::Metrics;
use crate::store::{Store, StoreFault};

/// So few that what they touch stays in the processor's cache until they are answered.
const BATCH_DATAGRAMS: usize = 32;
/// How long ticks and resends wait for a queue of datagrams to be read. A flood must not stop the clocks.
const MAX_CATCH_UP: Duration = Duration::from_millis(500);

/// The engine's socket, real or not.
pub trait Wire {
    /// The next waiting datagram's length and sender. Never blocks.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
    fn send(&mut self, to: SocketAddr, datagram: &[u8]);
}

pub struct Engine {
    clock: Clock,
    link: ServerLink,
    admissions: Admissions,
    hall: Hall,
    store: Store,
    commits: Commits,
    log: Logbook,
    metrics: Metrics,
    door: Door,
    sanctions: BTreeMap<(Fingerprint, Penalty), Sanction>,
    closing: bool,
    caught_up_at: Duration,
    buffer: Vec<u8>,
    effects: Vec<Effect>,
    /// Each bot has at most one in either.
    jobs: VecDeque<Job>,
    thoughts: Vec<Thought>,
}

impl Engine {
    /// Opens again the rooms that `store` holds. Its time starts at zero, and everything that the
    /// hall leaves to chance follows from `seed`.
    pub fn new(
        config: Config,
        seed: Seed,
        mut store: Store,
        date: Date,
    ) -> Result<Self, StoreFault> {
        let mut clock = Clock::new(config.tick_rate);
        clock.set_date(date);
        let sanctions = store.sanctions()?;
        let mut engine = Self {
            link: ServerLink::default(),
            admissions: Admissions::default(),
            log: Logbook::default(),
            metrics: Metrics::default(),
            door: Door::new(&config),
            sanctions: BTreeMap::new(),
            commits: Commits::new(config.keep_days),
            hall: Hall::new(clock.now(), config, seed, store.recover()?),
            closing: false,
            caught_up_at: Duration::ZERO,
            buffer: vec![0; BATCH_DATAGRAMS * MAX_DATAGRAM_BYTES],
            effects: Vec::new(),
            jobs: VecDeque::new(),
            thoughts: Vec::new(),
            clock,
            store,
        };
        sanctions.into_iter().for_each(|sanction| engine.enforce(sanction));
        Ok(engine)
    }

    pub fn set_date(&mut self, date: Date) {
        self.clock.set_date(date);
    }

    /// Runs everything that is due at `now`, and returns when to call it again if no datagram comes.
    pub fn step(&mut self, now: Duration, wire: &mut impl Wire) -> Duration {
        if let Some(stall) = self.clock.observe(now) {
            self.note(Entry::Stalled(stall));
        }
        // Datagrams first, so that the server's own lateness costs nobody a turn.
        let more_waiting = self.read_batch(wire);
        self.dispatch_link_events();
        if !self.clock.frozen {
            self.thoughts
                .drain(..)
                .for_each(|thought| self.hall.handle_thought(self.clock.now(), thought));
        }
        let caught_up = !more_waiting || self.clock.uptime() > self.caught_up_at + MAX_CATCH_UP;
        if caught_up {
            self.caught_up_at = self.clock.uptime();
        }
        while let Some(late) = self.clock.lateness().filter(|_| caught_up) {
            self.metrics.tick_lateness.note(late);
            self.clock.advance_tick();
            self.hall.handle_tick(self.clock.now());
        }
        loop {
            // Nothing leaves before its commit, and the store's answers may change more.
            while self.commit() && self.carry_out_effects() {}
            self.link.flush(self.clock.uptime(), caught_up, |to, datagram| wire.send(to, datagram));
            if !self.dispatch_link_events() {
                break;
            }
        }
        self.tend_store();
        if more_waiting { now } else { self.clock.next_wake() }
    }

    /// Says goodbye to everyone, and leaves their rooms as they are stored. Keep stepping until
    /// [`has_closed`](Self::has_closed).
    pub fn close(&mut self) {
        (self.closing, self.clock.frozen) = (true, true);
        let now = self.clock.uptime();
        self.admissions.withdraw_all().into_iter().for_each(|unused| self.link.close(now, unused));
        for client in self.admissions.connected() {
            self.dismiss(client, Goodbye::ShuttingDown);
        }
    }

    pub fn has_closed(&self) -> bool {
        self.closing && self.admissions.len() == 0
    }

    /// A bot's next action, to be thought out on another thread.
    pub fn poll_job(&mut self) -> Option<Job> {
        self.jobs.pop_front()
    }

    /// It is acted on in the next step.
    pub fn handle_thought(&mut self, thought: Thought) {
        self.thoughts.push(thought);
    }

    pub fn poll_log(&mut self) -> Option<Entry> {
        self.log.poll()
    }

    pub fn now(&self) -> Now {
        self.clock.now()
    }

    pub fn census(&self) -> Census {
        self.hall.census()
    }

    /// Tokens and connections, whether or not they have a player yet.
    pub fn connections(&self) -> usize {
        self.link.peers().max(self.admissions.len())
    }

    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// What this player's replica should hold.
    pub fn snapshot(&self, key: Fingerprint) -> Option<Snapshot> {
        self.hall.snapshot_by_key(self.clock.now(), key)
    }

    /// For tests: every round from now on starts from this seed.
    pub fn fix_round_seed(&mut self, seed: Seed) {
        self.hall.fix_round_seed(seed);
    }

    /// For tests, which look into it or make it fail.
    pub fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    /// For tests: what a crash leaves.
    pub fn into_store(self) -> Store {
        self.store
    }

    /// Returns whether more datagrams may be waiting.
    fn read_batch(&mut self, wire: &mut impl Wire) -> bool {
        // All are read first: the kernel's work and ours are both quicker when not taking turns.
        let (now, mut free) = (self.clock.uptime(), &mut self.buffer[..]);
        let mut batch = SmallVec::<[_; BATCH_DATAGRAMS]>::new();
        let more_waiting = loop {
            if batch.len() == BATCH_DATAGRAMS {
                break true;
            }
            let Some((length, from)) = wire.receive(&mut free[..MAX_DATAGRAM_BYTES]) else {
                break false;
            };
            batch.extend(free.split_off_mut(..length).map(|datagram| (from, datagram)));
        };
        batch.iter().for_each(|&(from, _)| self.link.prefetch_from(from));
        for (from, datagram) in batch {
            self.link.handle_datagram(now, from, datagram, |reply| wire.send(from, reply));
        }
        more_waiting
    }

    /// Returns whether there were any.
    fn dispatch_link_events(&mut self) -> bool {
        let (now, mut any) = (self.clock.now(), false);
        while let Some((client, event)) = self.link.poll_event() {
            any = true;
            match event {
                LinkEvent::Ended(_) if self.closing => self.admissions.forget(client),
                _ if self.closing => {}
                LinkEvent::Opened => match self.admissions.arrive(client) {
                    Some((key, _)) if self.is_banned(key, self.admissions.network(client)) => {
                        self.dismiss(client, Goodbye::Banned)
                    }
                    Some((key, hello)) => self.hall.handle_connect(client, key, hello),
                    None => self.link.close(self.clock.uptime(), client),
                },
                LinkEvent::Message(bytes) => self.handle_message(now, client, &bytes),
                LinkEvent::RoundTrip(measured) => {
                    self.metrics.round_trip.note(measured);
                    self.hall.handle_round_trip(client, measured);
                }
                LinkEvent::Ended(fault) => {
                    self.admissions.forget(client);
                    self.hall.handle_drop(now, client, fault);
                }
            }
        }
        any
    }

    fn handle_message(&mut self, now: Now, client: ClientId, bytes: &[u8]) {
        self.hall.prefetch(client, self.link.upcoming());
        match codec::decode(bytes) {
            Ok(message) if self.clock.frozen => self.refuse_for_now(client, message),
            Ok(message) if self.guesses_codes(client, &message.request) => {
                self.refuse(client, message.number, Refusal::TooManyWrongCodes);
            }
            Ok(message) => self.hall.handle_request(now, client, message),
            Err(_) => self.hall.handle_nonsense(now, client),
        }
    }

    /// Returns whether the store was asked anything.
    fn carry_out_effects(&mut self) -> bool {
        let (mut effects, mut asked) = (std::mem::take(&mut self.effects), false);
        self.hall.take_effects(&mut effects);
        let mut rest = effects.drain(..);
        for done in 0.. {
            if done % TOGETHER == 0 {
                let ahead = rest.as_slice().iter().take(TOGETHER);
                ahead.filter_map(Effect::recipient).for_each(|client| self.link.prefetch(client));
            }
            let Some(effect) = rest.next() else { break };
            match effect {
                Effect::Send { client, message, urgency } => {
                    self.link.send(client, message, urgency)
                }
                Effect::Dismiss { client, reason } => self.dismiss(client, reason),
                Effect::Think(job) => self.jobs.push_back(*job),
                Effect::Log(entry) => self.note(entry),
                Effect::Ask(query) => {
                    self.answer(query);
                    asked = true;
                }
            }
        }
        drop(rest);
        self.effects = effects;
        asked
    }

    fn send(&mut self, client: ClientId, update: Update, urgency: Urgency) {
        self.link.send(client, codec::encode(&ToClient::Update(update)), urgency);
    }

    /// For a request that the hall never sees.
    fn refuse(&mut self, client: ClientId, number: u32, refusal: Refusal) {
        self.metrics.count_refusal((&refusal).into());
        let (events, answers) = (vec![Event::Refused(refusal)], Some(number));
        self.send(client, Update { events, answers, ..Update::default() }, Urgency::News);
    }

    fn note(&mut self, entry: Entry) {
        match &entry {
            Entry::Refused { refusal, .. } => self.metrics.count_refusal(refusal.into()),
            Entry::Denied { denial, .. } => self.metrics.count_refusal(denial.into()),
            _ => {}
        }
        self.log.note(self.clock.uptime(), entry);
    }

    fn dismiss(&mut self, client: ClientId, reason: Goodbye) {
        self.link.send(client, codec::encode(&ToClient::Goodbye(reason)), Urgency::News);
        self.link.close(self.clock.uptime(), client);
    }
}
