//! The fake clock, and everything that happens on it.

use std::net::IpAddr;
use std::time::Duration;

use bullpen::session::{Failure, Options, Pass, Session};
use bullpen_server::config::Config;
use bullpen_server::log::Entry;
use bullpen_server::store::Store;
use bullpen_shared::agenda::Agenda;
use bullpen_shared::games::{Content, Generator, Seed};
use bullpen_shared::gate::{Fingerprint, Password};
use bullpen_shared::protocol::{Date, Request};
use rand::{RngExt, SeedableRng};

use crate::network::{InFlight, Packet, ServerSocket};
use crate::player::Program;
use crate::server::Server;
use crate::{Network, Player, Way};

const MAX_PASSES_AT_ONCE: u32 = 10_000;

/// A server and its players. One seed and one script always give the same messages.
///
/// Every method returns once all that follows from it at this instant has happened. On the
/// [perfect](Network::PERFECT) network that every player starts with, that includes the answer.
pub struct World {
    pub(crate) now: Duration,
    pub(crate) server: Server,
    pub(crate) programs: Vec<Program>,
    pub(crate) log: Vec<Entry>,
    socket: ServerSocket,
    engine_wakes: Duration,
    stalled_until: Duration,
    in_flight: InFlight,
    wakes: Agenda<Player, Duration>,
    runs: u64,
    loads_itself: bool,
    /// What the clients that are started from now on give.
    pub password: Option<Password>,
    /// If set, the gate sees every client come from here.
    pub router: Option<IpAddr>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self::with_config(seed, "")
    }

    /// `config` is the text of a server's config file.
    pub fn with_config(seed: u64, config: &str) -> Self {
        Self::with_store(seed, Config::parse(config).expect("a valid config"), Store::in_memory())
    }

    /// A server that plays one game with other content, such as a card set of your own.
    pub fn with_content(seed: u64, content: Content) -> Self {
        let mut config = Config::default();
        config.set_content(content);
        Self::with_store(seed, config, Store::in_memory())
    }

    /// A server that starts on what `store` holds.
    pub fn with_store(seed: u64, config: Config, store: Store) -> Self {
        let mut rng = Generator::seed_from_u64(seed);
        Self {
            now: Duration::ZERO,
            server: Server::new(config, rng.random(), store),
            programs: Vec::new(),
            log: Vec::new(),
            socket: ServerSocket::default(),
            engine_wakes: Duration::ZERO,
            stalled_until: Duration::ZERO,
            in_flight: InFlight::new(rng),
            wakes: Agenda::default(),
            runs: 0,
            loads_itself: true,
            password: None,
            router: None,
        }
    }

    /// Lets time pass, tick by tick.
    pub fn advance(&mut self, duration: Duration) {
        let (end, mut passes) = (self.now + duration, 0);
        loop {
            while let Some(packet) = self.in_flight.pop_arrived(self.now) {
                self.deliver(packet);
            }
            while let Some(player) = self.wakes.pop_due(self.now) {
                self.run_program(player);
            }
            if self.engine_wakes.max(self.stalled_until) <= self.now {
                self.run_engine();
            }
            let mut next = self.engine_wakes.max(self.stalled_until);
            next = self.in_flight.next_arrival().map_or(next, |at| at.min(next));
            next = self.wakes.next_time().map_or(next, |at| at.min(next));
            if next > end {
                self.now = end;
                return;
            }
            passes = if next > self.now { 0 } else { passes + 1 };
            assert!(
                passes < MAX_PASSES_AT_ONCE,
                "a client and the server answer each other for ever"
            );
            self.now = self.now.max(next);
        }
    }

    /// Advances to the next tick.
    pub fn step(&mut self) {
        self.advance(self.engine_wakes.max(self.stalled_until) - self.now);
    }

    /// The server does nothing for this long from now. Time passes only when you advance it.
    pub fn stall(&mut self, duration: Duration) {
        self.stalled_until = self.now + duration;
    }

    /// As Ctrl-C does.
    pub fn shut_down(&mut self) {
        self.server.engine_mut().close();
        self.engine_wakes = self.now;
        self.advance(Duration::ZERO);
    }

    /// The server stops without a word, as under `kill -9`. What it has committed stays.
    pub fn crash(&mut self) {
        self.server.stop();
    }

    /// The server will crash in its next step that commits anything, before that step sends.
    pub fn crash_after_next_commit(&mut self) {
        self.server.crashes_after_commit = true;
    }

    /// Starts the server on what it has stored, stopping it first if it is running.
    pub fn restart(&mut self) {
        self.server.start(self.now);
        self.socket.inbox.clear();
        (self.engine_wakes, self.stalled_until) = (self.now, self.now);
        self.advance(Duration::ZERO);
    }

    /// The config that the next [`restart`](Self::restart) uses.
    pub fn config(&mut self) -> &mut Config {
        &mut self.server.config
    }

    /// While it is full, every commit fails.
    pub fn set_disk_full(&mut self, full: bool) {
        self.sql(&format!("PRAGMA query_only = {full}"));
    }

    /// Changes the database behind the server's back.
    #[track_caller]
    pub fn sql(&mut self, statements: &str) {
        self.server.store().execute(statements).expect("valid SQL");
    }

    /// The calendar jumps ahead, and no clock does.
    pub fn skip_days(&mut self, days: u32) {
        self.server.first_date.0 += i64::from(days) * Date::DAY;
    }

    /// Every round from now on starts from this seed, and so hides the same things.
    pub fn fix_round_seed(&mut self, seed: Seed) {
        self.server.engine_mut().fix_round_seed(seed);
    }

    /// A new player, with no name chosen, in the lobby.
    pub fn connect(&mut self) -> Player {
        self.connect_with(None, Network::PERFECT)
    }

    /// A new player. On a network with delay, connecting takes time that you must let pass.
    pub fn connect_with(&mut self, name: Option<&str>, network: Network) -> Player {
        let key = Fingerprint::of(&self.programs.len().to_be_bytes());
        self.launch(key, name, network)
    }

    /// A new player whose client never tells a room that it has loaded.
    pub fn connect_never_loading(&mut self) -> Player {
        self.loads_itself = false;
        let player = self.connect();
        self.loads_itself = true;
        player
    }

    /// Another client program with this player's key, at another address. The first is left as it is.
    pub fn connect_again(&mut self, player: Player) -> Player {
        self.launch(self.programs[player.0].key, None, Network::PERFECT)
    }

    /// The program stops without a word, as under `kill -9`.
    pub fn kill(&mut self, player: Player) {
        self.programs[player.0].killed = true;
    }

    /// Applies to what is sent from now on.
    pub fn set_network(&mut self, player: Player, network: Network) {
        self.programs[player.0].network = network;
    }

    /// The player's datagrams come from another port from now on, as when a router forgets them.
    pub fn change_address(&mut self, player: Player) {
        let socket = &mut self.programs[player.0].socket;
        socket.set_port(socket.port().wrapping_add(1));
    }

    /// Any bytes at all, as if from the player or from the server.
    pub fn inject(&mut self, player: Player, way: Way, datagram: &[u8]) {
        let address = self.programs[player.0].socket;
        self.in_flight.send_datagram(self.now, Network::PERFECT, way, address, datagram);
        self.advance(Duration::ZERO);
    }

    /// Chat, a guess or a command, as in the terminal or the chat box.
    pub fn type_line(&mut self, player: Player, line: &str) {
        self.with_session(player, |session, now| session.type_line(now, line));
    }

    /// Sends any request, also one that no typed line would make.
    pub fn request(&mut self, player: Player, request: Request) {
        self.with_session(player, |session, _| session.request(request));
    }

    /// Calls the player's session directly, with the time.
    pub fn with_session(&mut self, player: Player, call: impl FnOnce(&mut Session, Duration)) {
        call(&mut self.programs[player.0].session, self.now);
        self.run_program(player);
        self.advance(Duration::ZERO);
    }

    fn launch(&mut self, key: Fingerprint, name: Option<&str>, network: Network) -> Player {
        let player = Player(self.programs.len());
        self.runs += 1;
        let (name, run, loads_itself) = (name.map(Into::into), self.runs, self.loads_itself);
        let address = "world.test".parse().expect("a host name");
        self.programs.push(Program {
            session: Session::new(
                self.now,
                Options { name, password: self.password, address, run, loads_itself },
            ),
            killed: false,
            socket: player.first_socket(),
            transcript: Default::default(),
            read: 0,
            key,
            network,
        });
        self.with_session(player, |_, _| {});
        player
    }

    fn deliver(&mut self, packet: Packet) {
        let now = self.now;
        match packet {
            Packet::Up { from, datagram } => {
                self.socket.inbox.push_back((from, datagram));
                self.engine_wakes = now;
            }
            Packet::Down { to, mut datagram } => {
                let (player, program) = (Player::at(to), &mut self.programs[Player::at(to).0]);
                if program.socket == to && !program.killed {
                    program.transcript.datagram_lengths.push((now, datagram.len()));
                    program.session.handle_datagram(now, &mut datagram);
                    self.wakes.set(player, Some(now));
                }
            }
            Packet::Knock { .. } if now < self.stalled_until => {
                self.in_flight.deliver_at(self.stalled_until, packet);
            }
            Packet::Knock { player, attempt, hello } => {
                let program = &self.programs[player.0];
                let pass = |token| Pass { token, server_key: Fingerprint::of(b"server") };
                let result = self.server.running().map_or(Err(Failure::ServerDown), |engine| {
                    engine
                        .admit(program.key, self.router.unwrap_or(program.socket.ip()), hello)
                        .map(pass)
                        .map_err(Into::into)
                });
                let answer = Packet::Answer { player, attempt, result };
                self.in_flight.deliver_at(now + program.network.delay, answer);
            }
            Packet::Answer { player, attempt, result } => {
                if self.programs[player.0].session.handle_gate(now, attempt, result) {
                    self.change_address(player);
                }
                self.wakes.set(player, Some(now));
            }
        }
    }

    fn run_program(&mut self, player: Player) {
        let (now, program) = (self.now, &mut self.programs[player.0]);
        let Program { session, network, socket, killed: false, .. } = program else { return };
        session.flush(now, |datagram| {
            self.in_flight.send_datagram(now, *network, Way::Up, *socket, datagram);
        });
        if let Some((attempt, hello)) = session.poll_dial(now).filter(|_| network.reaches_gate) {
            // TCP's round trip and TLS's, then the hello.
            let knock = Packet::Knock { player, attempt, hello };
            self.in_flight.deliver_at(now + network.delay * 5, knock);
        }
        let outputs = std::iter::from_fn(|| session.poll_output());
        program.transcript.outputs.extend(outputs.map(|output| (now, output)));
        self.wakes.set(player, program.session.next_wake());
    }

    fn run_engine(&mut self) {
        self.engine_wakes = self.server.step(self.now, &mut self.socket, &mut self.log);
        for (to, datagram) in self.socket.outbox.drain(..) {
            let network = self.programs[Player::at(to).0].network;
            self.in_flight.send_datagram(self.now, network, Way::Down, to, &datagram);
        }
    }
}
