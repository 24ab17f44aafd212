//! The server program in the world: running, or stopped with only its store left.

use std::time::Duration;

use bullpen_server::config::Config;
use bullpen_server::engine::Engine;
use bullpen_server::log::Entry;
use bullpen_server::store::Store;
use bullpen_shared::games::{Generator, Seed};
use bullpen_shared::protocol::Date;
use rand::{RngExt, SeedableRng};

use crate::network::ServerSocket;

const NEW_YEAR_2030: Date = Date(1_893_456_000);

pub(crate) struct Server {
    pub config: Config,
    /// The date when the world's time was zero.
    pub first_date: Date,
    pub crashes_after_commit: bool,
    /// There is always either this or `left`.
    engine: Option<Engine>,
    left: Option<Store>,
    started_at: Duration,
    seed: Seed,
}

impl Server {
    pub fn new(config: Config, seed: Seed, store: Store) -> Self {
        let mut server = Self {
            first_date: NEW_YEAR_2030,
            crashes_after_commit: false,
            engine: None,
            left: Some(store),
            started_at: Duration::ZERO,
            config,
            seed,
        };
        server.start(Duration::ZERO);
        server
    }

    pub fn start(&mut self, now: Duration) {
        self.stop();
        let store = self.left.take().expect("a stopped server leaves its store");
        let engine = Engine::new(self.config.clone(), self.seed, store, self.date(now));
        (self.engine, self.started_at) = (Some(engine.expect("the store can be read")), now);
        self.seed = Generator::from_seed(self.seed).random();
    }

    pub fn stop(&mut self) {
        self.left = self.engine.take().map(Engine::into_store).or(self.left.take());
        self.crashes_after_commit = false;
    }

    /// Returns when to call it again.
    pub fn step(
        &mut self,
        now: Duration,
        socket: &mut ServerSocket,
        log: &mut Vec<Entry>,
    ) -> Duration {
        let date = self.date(now);
        let Some(engine) = &mut self.engine else {
            socket.inbox.clear();
            return now + Duration::from_secs(1);
        };
        let commits = engine.store().commits();
        engine.set_date(date);
        let wakes = self.started_at + engine.step(now - self.started_at, socket);
        // Thinking takes no time here, and is acted on in the next tick.
        while let Some(job) = engine.poll_job() {
            engine.handle_thought(job.think(false));
        }
        log.extend(std::iter::from_fn(|| engine.poll_log()));
        if self.crashes_after_commit && engine.store().commits() > commits {
            socket.outbox.clear();
            self.stop();
        }
        wakes
    }

    pub fn running(&mut self) -> Option<&mut Engine> {
        self.engine.as_mut()
    }

    #[track_caller]
    pub fn engine(&self) -> &Engine {
        self.engine.as_ref().expect("the server is running")
    }

    #[track_caller]
    pub fn engine_mut(&mut self) -> &mut Engine {
        self.running().expect("the server is running")
    }

    pub fn store(&mut self) -> &mut Store {
        self.engine.as_mut().map(Engine::store).or(self.left.as_mut()).expect("one of them has it")
    }

    fn date(&self, now: Duration) -> Date {
        Date(self.first_date.0 + now.as_secs() as i64)
    }
}
