//! One step of the server's loop. The real server and the tests both run this.

mod admissions;
mod logbook;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use bullpen_shared::games::Seed;
use bullpen_shared::gate::{Answer, Denial, Fingerprint, Hello};
use bullpen_shared::link::{ClientId, LinkEvent, MAX_DATAGRAM_BYTES, ServerLink, Urgency};
use bullpen_shared::protocol::{Goodbye, Snapshot, ToClient, codec};

use self::admissions::Admissions;
use self::logbook::Logbook;
use crate::clock::{Clock, Now};
use crate::config::{Config, Limits};
pub use crate::hall::Census;
use crate::hall::{Effect, Hall};
use crate::log::Entry;

const BATCH_DATAGRAMS: usize = 256;
/// How long ticks wait for a queue of datagrams to be read. A flood must not stop the clocks.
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
    log: Logbook,
    limits: Limits,
    closing: bool,
    buffer: Vec<u8>,
}

impl Engine {
    /// Its time starts at zero. Everything that the hall leaves to chance follows from `seed`.
    pub fn new(config: Config, seed: Seed) -> Self {
        Self {
            clock: Clock::new(config.tick_rate),
            link: ServerLink::default(),
            admissions: Admissions::default(),
            log: Logbook::default(),
            limits: config.limits,
            hall: Hall::new(config, seed),
            closing: false,
            buffer: vec![0; MAX_DATAGRAM_BYTES],
        }
    }

    /// Runs everything that is due at `now`, and returns when to call it again if no datagram comes.
    pub fn step(&mut self, now: Duration, wire: &mut impl Wire) -> Duration {
        if let Some(stall) = self.clock.observe(now) {
            self.log.note(self.clock.now().time, Entry::Stalled(stall));
        }
        // Datagrams first, so that the server's own lateness costs nobody a turn.
        let more_waiting = self.read_batch(wire);
        while self.clock.lateness().is_some_and(|late| !more_waiting || late > MAX_CATCH_UP) {
            self.clock.advance_tick();
            self.hall.handle_tick(self.clock.now());
        }
        loop {
            self.carry_out_effects();
            self.link.flush(self.clock.now().time, |to, datagram| wire.send(to, datagram));
            if !self.dispatch_link_events() {
                break;
            }
        }
        if more_waiting { now } else { self.clock.next_wake() }
    }

    /// Answers a player who has proven `key` at the gate.
    pub fn admit(&mut self, key: Fingerprint, address: IpAddr, hello: Hello) -> Answer {
        let now = self.clock.now().time;
        if let Some(unused) = self.admissions.withdraw(key) {
            self.link.close(now, unused);
        }
        let players = self.hall.census().players + self.admissions.expected();
        let denial = if self.closing {
            Denial::Closing
        } else if self.admissions.connections_from(address)
            >= self.limits.connections_per_address.get()
        {
            Denial::TooManyFromAddress
        } else if players >= self.limits.players.get() && !self.hall.is_present(key) {
            Denial::Full
        } else {
            let (client, token) = self.link.invite(now);
            self.admissions.expect(client, key, address, hello);
            return Ok(token);
        };
        self.log.note(now, Entry::Denied { key, denial });
        Err(denial)
    }

    /// Says goodbye to everyone. Keep stepping until [`has_closed`](Self::has_closed).
    pub fn close(&mut self) {
        self.closing = true;
        let now = self.clock.now().time;
        self.admissions.withdraw_all().into_iter().for_each(|unused| self.link.close(now, unused));
        self.hall.close();
    }

    pub fn has_closed(&self) -> bool {
        self.closing && self.admissions.is_empty()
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

    /// What this player's replica should hold.
    pub fn snapshot(&self, key: Fingerprint) -> Option<Snapshot> {
        self.hall.snapshot_by_key(self.clock.now(), key)
    }

    /// For tests: every round from now on starts from this seed.
    pub fn fix_round_seed(&mut self, seed: Seed) {
        self.hall.fix_round_seed(seed);
    }

    /// Judges each request as it is read. Returns whether more datagrams may be waiting.
    fn read_batch(&mut self, wire: &mut impl Wire) -> bool {
        for _ in 0..BATCH_DATAGRAMS {
            let Some((length, from)) = wire.receive(&mut self.buffer) else { return false };
            let (now, datagram) = (self.clock.now().time, &mut self.buffer[..length]);
            self.link.handle_datagram(now, from, datagram, |reply| wire.send(from, reply));
            self.dispatch_link_events();
        }
        true
    }

    /// Returns whether there were any.
    fn dispatch_link_events(&mut self) -> bool {
        let (now, mut any) = (self.clock.now(), false);
        while let Some((client, event)) = self.link.poll_event() {
            any = true;
            match event {
                LinkEvent::Opened => match self.admissions.arrive(client) {
                    Some((key, hello)) => self.hall.handle_connect(now, client, key, hello),
                    None => self.link.close(now.time, client),
                },
                LinkEvent::Message(bytes) => match codec::decode(&bytes) {
                    Ok(message) => self.hall.handle_request(now, client, message),
                    Err(_) => self.hall.handle_nonsense(now, client),
                },
                LinkEvent::RoundTrip(measured) => self.hall.handle_round_trip(client, measured),
                LinkEvent::Ended(fault) => {
                    self.admissions.forget(client);
                    self.hall.handle_drop(now, client, fault);
                }
            }
        }
        any
    }

    fn carry_out_effects(&mut self) {
        let now = self.clock.now().time;
        while let Some(effect) = self.hall.poll_effect() {
            match effect {
                Effect::Send { client, update, urgency } => {
                    self.link.send(client, codec::encode(&ToClient::Update(update)), urgency);
                }
                Effect::Dismiss { client, reason } => self.dismiss(client, reason),
                Effect::Log(entry) => self.log.note(now, entry),
            }
        }
    }

    fn dismiss(&mut self, client: ClientId, reason: Goodbye) {
        self.link.send(client, codec::encode(&ToClient::Goodbye(reason)), Urgency::News);
        self.link.close(self.clock.now().time, client);
    }
}
