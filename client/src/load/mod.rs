//! The load generator: thousands of real sessions on one thread. `bullpen load` and the benchmark
//! both run it.

pub mod command;
mod diallers;
mod player;
mod scenario;
mod tally;

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use bullpen_shared::address::Address;
use bullpen_shared::agenda::Agenda;
use bullpen_shared::games::{GameKind, Generator};
use bullpen_shared::gate::{Identity, Password};
use bullpen_shared::protocol::{Phase, RoomCode};
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token, Waker};
use rand::{RngExt, SeedableRng};

use self::diallers::{Caller, Dialled, Diallers};
use self::player::Player;
pub use self::scenario::Scenario;
use self::scenario::Script;
pub use self::tally::{Tally, Times, Traffic};
use crate::net::local_ip;
use crate::session::{Failure, Note, Options, Session, Status};

const JOINS_IN_FLIGHT: usize = 16;
const BEAT: Duration = Duration::from_secs(2);
/// Few enough that a beat is not held up behind them.
const EVENTS_AT_ONCE: usize = 256;
const DIALLED: Token = Token(usize::MAX);

#[derive(Clone)]
pub struct Plan {
    pub server: Address,
    pub password: Option<Password>,
    pub scenario: Scenario,
    pub game: GameKind,
    pub clients: usize,
    /// The address to send from. Each has ports for some 28,000 players.
    pub source: Option<IpAddr>,
}

/// Why a player could not take its place, or stay.
#[derive(Debug)]
pub enum Stop {
    Failed(Failure),
    Refused(Note),
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.into())
    }
}

pub struct Load {
    plan: Plan,
    script: Script,
    poll: Poll,
    diallers: Diallers,
    start: Instant,
    rng: Generator,
    players: Vec<Option<Player>>,
    /// Who is to connect next, and the room of their group if it has one.
    waiting: VecDeque<(usize, Option<RoomCode>)>,
    entrances: Vec<Option<Option<RoomCode>>>,
    joining: usize,
    wakes: Agenda<usize, Duration>,
    /// When play began, and how many beats the groups have had in all.
    beats: Option<(Duration, u64)>,
    tally: Tally,
}

impl Load {
    pub fn new(plan: Plan) -> Result<Self, Stop> {
        // Each player has a socket, and the usual soft limit is 1,024 files.
        #[cfg(unix)]
        {
            use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
            let maximum = getrlimit(Resource::Nofile).maximum;
            let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
        }
        let (script, poll) = (Script { scenario: plan.scenario, game: plan.game }, Poll::new()?);
        let waker = Waker::new(poll.registry(), DIALLED)?;
        let leaders = (0..plan.clients).step_by(script.group_size());
        Ok(Self {
            diallers: Diallers::start(JOINS_IN_FLIGHT, &plan.server, waker)?,
            start: Instant::now(),
            rng: Generator::from_seed(rand::random()),
            players: (0..plan.clients).map(|_| None).collect(),
            waiting: leaders.map(|leader| (leader, None)).collect(),
            entrances: vec![None; plan.clients],
            joining: 0,
            wakes: Agenda::default(),
            beats: None,
            tally: Tally::default(),
            plan,
            script,
            poll,
        })
    }

    /// Whether everyone has their place.
    pub fn has_joined(&self) -> bool {
        self.joining + self.waiting.len() == 0
    }

    pub fn begin_play(&mut self) -> Result<(), Stop> {
        self.beats = Some((self.start.elapsed(), 0));
        (0..self.players.len()).try_for_each(|index| self.attend(index))
    }

    /// What has been seen since it was last taken.
    pub fn take_tally(&mut self) -> Tally {
        std::mem::take(&mut self.tally)
    }

    /// Drops what was seen in the warm-up, and returns it.
    pub fn begin_measuring(&mut self) -> Tally {
        if self.plan.scenario == Scenario::Reconnect {
            for index in 0..self.players.len() {
                self.players[index].iter_mut().for_each(|player| player.socket = None);
                self.wakes.set(index, None);
                self.waiting.push_back((index, None));
            }
        }
        self.take_tally()
    }

    /// Has everyone quit, so that no seat is kept for them.
    pub fn leave(mut self) -> Result<(), Stop> {
        (self.beats, self.script.scenario) = (None, Scenario::Idle);
        self.waiting.clear();
        for index in 0..self.players.len() {
            self.quit(index)?;
            if index % EVENTS_AT_ONCE == 0 {
                self.run_for(Duration::from_millis(10))?;
            }
        }
        self.run_for(Duration::from_millis(200))
    }

    pub fn run_for(&mut self, time: Duration) -> Result<(), Stop> {
        let (end, mut events) =
            (self.start.elapsed() + time, Events::with_capacity(EVENTS_AT_ONCE));
        while self.start.elapsed() < end {
            while let Ok((caller, dialled)) = self.diallers.answers.try_recv() {
                self.pass_gate(caller, dialled)?;
            }
            while self.joining < JOINS_IN_FLIGHT
                && let Some((index, room)) = self.waiting.pop_front()
            {
                self.connect(index, room)?;
            }
            let next_beat = self.play_beats()?;
            while let Some(index) = self.wakes.pop_due(self.start.elapsed()) {
                self.attend(index)?;
            }
            let wake_at =
                [next_beat, self.wakes.next_time()].into_iter().flatten().fold(end, Ord::min);
            // An interrupted wait only brings the next pass forward.
            let _ = self.poll.poll(&mut events, Some(wake_at.saturating_sub(self.start.elapsed())));
            for event in events.iter().filter(|event| event.token() != DIALLED) {
                if let Some(player) = &mut self.players[event.token().0] {
                    player.receive(self.start.elapsed(), &mut self.tally);
                    self.attend(event.token().0)?;
                }
            }
        }
        Ok(())
    }

    /// Someone who has not quit comes back as the same player, and has their place already.
    fn connect(&mut self, index: usize, room: Option<RoomCode>) -> Result<(), Stop> {
        let returning =
            self.players[index].take().filter(|_| self.plan.scenario == Scenario::Reconnect);
        self.entrances[index] = returning.is_none().then_some(room);
        let fresh = || Identity::from_pkcs8(&Identity::generate_pkcs8()).expect("a key of our own");
        let identity = returning.map_or_else(fresh, |player| player.identity);
        let (now, address) =
            (self.start.elapsed(), Address { room: None, ..self.plan.server.clone() });
        let options = Options {
            name: None,
            password: self.plan.password,
            address,
            run: self.rng.random(),
            loads_itself: true,
        };
        self.players[index] = Some(Player::new(now, identity, Session::new(now, options)));
        self.joining += 1;
        self.attend(index)
    }

    fn pass_gate(&mut self, (index, attempt): Caller, dialled: Dialled) -> Result<(), Stop> {
        let Some(player) = &mut self.players[index] else { return Ok(()) };
        let server = dialled.as_ref().ok().map(|(_, server)| *server);
        let passed =
            player.session.handle_gate(self.start.elapsed(), attempt, dialled.map(|it| it.0));
        if let Some(server) = server.filter(|_| passed) {
            let source = self.plan.source.unwrap_or(local_ip(server.ip()));
            let mut socket = UdpSocket::bind(SocketAddr::new(source, 0))?;
            self.poll.registry().register(&mut socket, Token(index), Interest::READABLE)?;
            player.socket = Some((socket, server));
        }
        self.attend(index)
    }

    /// Does whatever a player has to do now.
    fn attend(&mut self, index: usize) -> Result<(), Stop> {
        let (now, size) = (self.start.elapsed(), self.script.group_size());
        let Some(player) = &mut self.players[index] else { return Ok(()) };
        if let Some(refusal) = player.take_stock(now, &mut self.tally)
            && player.joining_since.is_some()
        {
            return Err(Stop::Refused(refusal));
        }
        if player.joining_since.is_some() {
            // It is a flush that finds a session to be online.
            player.send(now, &mut self.tally);
        }
        if let Some(me) = player.at_leisure() {
            let room = me.room.as_ref().map(|room| room.info.code);
            let reflex = self.beats.and_then(|_| self.script.reflex(me, &mut self.rng));
            if let Some(room) = self.entrances[index].take() {
                player.ask(now, self.script.entrance(index % size, room));
            } else if let Some(since) = player.joining_since.take() {
                self.tally.joins.note(now - since);
                self.joining -= 1;
                let leads = index.is_multiple_of(size)
                    && (self.beats.is_none() || self.plan.scenario == Scenario::Churn);
                let followers =
                    (index + 1..(index + size).min(self.plan.clients)).filter(|_| leads);
                followers.rev().for_each(|follower| self.waiting.push_front((follower, room)));
            } else if let Some(request) = reflex {
                player.ask(now, request);
            }
        }
        player.send(now, &mut self.tally);
        if let Some((attempt, hello)) = player.session.poll_dial(now) {
            let _ = self.diallers.calls.send(((index, attempt), player.identity.clone(), hello));
        }
        match player.session.status() {
            Status::Ended(Err(failure)) => return Err(Stop::Failed(failure.clone())),
            Status::Ended(Ok(())) => {
                self.players[index] = None;
                self.wakes.set(index, None);
                let first = index / size * size;
                let has_left = self.players[first..].iter().take(size).all(Option::is_none);
                self.waiting.extend((has_left && self.beats.is_some()).then_some((first, None)));
            }
            _ => player
                .session
                .next_wake()
                .into_iter()
                .for_each(|at| self.wakes.no_later_than(index, at)),
        }
        Ok(())
    }

    /// The groups take evenly spaced places in a fixed schedule. Returns when the next is due.
    fn play_beats(&mut self) -> Result<Option<Duration>, Stop> {
        let groups = self.plan.clients.div_ceil(self.script.group_size()) as u64;
        while let Some((began, count)) = self.beats {
            let due = began + BEAT.mul_f64(count as f64 / groups as f64);
            if due > self.start.elapsed() {
                return Ok(Some(due));
            }
            self.beats = Some((began, count + 1));
            self.play_beat((count % groups) as usize, count / groups)?;
        }
        Ok(None)
    }

    fn play_beat(&mut self, group: usize, beat: u64) -> Result<(), Stop> {
        let first = group * self.script.group_size();
        let seated = first..(first + self.script.group_size().min(2)).min(self.plan.clients);
        let is_placed = |it: &Option<Player>| {
            it.as_ref().is_some_and(|it| it.joining_since.is_none() && it.socket.is_some())
        };
        if !self.players[seated.clone()].iter().all(is_placed) {
            return Ok(());
        } else if self.script.ends_stay(group, beat) {
            return seated.into_iter().try_for_each(|index| self.quit(index));
        }
        let mut is_playing = false;
        for index in seated {
            let Some(player) = &mut self.players[index] else { continue };
            let room = player.session.replica().and_then(|me| me.room.as_ref());
            is_playing |= room.is_some_and(|room| room.turn.phase == Phase::Playing);
            let request =
                player.at_leisure().and_then(|me| self.script.beat(group, beat, me, &mut self.rng));
            if let Some(request) = request {
                player.ask(self.start.elapsed(), request);
                return self.attend(index);
            }
        }
        self.tally.skipped += u64::from(is_playing && self.script.moves_on_every_beat());
        Ok(())
    }

    fn quit(&mut self, index: usize) -> Result<(), Stop> {
        self.players[index].iter_mut().for_each(|it| it.session.quit(self.start.elapsed()));
        self.attend(index)
    }
}
