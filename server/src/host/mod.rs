//! The real world: the clock, the sockets, the threads and the files.

pub mod admin;
mod gate;
mod gathering;
mod invites;
mod lan;
mod monitor;
mod side_door;
mod sockets;
mod thinkers;
mod ticker;
mod wire;

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use bullpen_shared::address::Address;
use bullpen_shared::gate::Fingerprint;
use mio::{Poll, Token, Waker};

pub use self::lan::{Lan, Nearby};
pub use self::sockets::ListenFault;
use crate::config::Config;
use crate::engine::{Census, Engine};
use crate::files::{self, FileFault};
use crate::store::{DATABASE, Store};

#[derive(Debug, thiserror::Error)]
pub enum StartFault {
    #[error(transparent)]
    File(#[from] FileFault),
    #[error(transparent)]
    Listen(#[from] ListenFault),
    #[error("The server could not start: {0}.")]
    System(#[from] io::Error),
}

/// What the tick thread, the gate's thread and the owner share.
struct Shared {
    engine: Mutex<Engine>,
    stopping: AtomicBool,
}

impl Shared {
    fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().expect("the engine has not panicked")
    }

    fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }
}

/// A running server. Dropping it tells the players, and waits up to a second for them to hear.
pub struct Server {
    address: SocketAddr,
    public: Option<Address>,
    key: Fingerprint,
    shared: Arc<Shared>,
    gate_waker: Waker,
    threads: Vec<JoinHandle<()>>,
    _announcement: Option<Lan>,
}

impl Server {
    /// Accepts players from the moment it returns. `data` is the folder for its key and database.
    pub fn start(config: Config, data: &Path) -> Result<Self, StartFault> {
        let store = Store::open(data)?;
        let identity = files::identity(&data.join("server.key"))?;
        let (tcp, udp) = config.listen.bind()?;
        let address = udp.local_addr()?;
        let public = config.public_address.as_ref().map(|it| it.with_default_port(address.port()));
        let handshakes = config.limits.handshakes.get();
        let announced = config.announce.0.then(|| config.name.clone());
        let engine = Engine::new(config, rand::random(), store, ticker::today());
        let engine = Mutex::new(
            engine.map_err(|fault| FileFault::new(&data.join(DATABASE), fault.as_damage()))?,
        );
        let shared = Arc::new(Shared { engine, stopping: AtomicBool::new(false) });

        let gate_poll = Poll::new()?;
        let gate_waker = Waker::new(gate_poll.registry(), Token(usize::MAX))?;
        let gate = gate::Gate::new(gate_poll, tcp, &identity, handshakes, shared.clone())?;
        let ticker = ticker::Ticker::new(udp, shared.clone())?;
        let threads = vec![
            thread::Builder::new().name("tick".into()).spawn(|| ticker.run())?,
            thread::Builder::new().name("gate".into()).spawn(|| gate.run())?,
        ];
        let _announcement = announced.and_then(|name| {
            Lan::announce(address, name.as_deref().filter(|it| !it.is_empty()).unwrap_or("Bullpen"))
                .inspect_err(|fault| tracing::warn!("not announced on the LAN: {fault}"))
                .ok()?
        });
        let key = identity.fingerprint();
        Ok(Self { address, public, key, shared, gate_waker, threads, _announcement })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The addresses that others can use, likeliest first, each with the server's key.
    pub fn invites(&self) -> Vec<Address> {
        if let Some(public) = &self.public {
            return vec![self.invite(public.clone())];
        }
        invites::reachable(self.address).into_iter().map(|at| self.invite(at.into())).collect()
    }

    /// The way in from this computer.
    pub fn local_invite(&self) -> Address {
        self.invite(invites::local(self.address).into())
    }

    fn invite(&self, address: Address) -> Address {
        Address { key: Some(self.key), ..address }
    }

    pub fn census(&self) -> Census {
        self.shared.engine().census()
    }

    /// Whether it was told to drain, and its last game has ended.
    pub fn is_drained(&self) -> bool {
        self.shared.engine().is_drained()
    }

    /// False once one of its threads has panicked.
    pub fn is_running(&self) -> bool {
        !self.threads.iter().any(JoinHandle::is_finished)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopping.store(true, Ordering::Relaxed);
        let _ = self.gate_waker.wake();
        for thread in self.threads.drain(..) {
            // A thread that panicked has already said why.
            let _ = thread.join();
        }
    }
}
