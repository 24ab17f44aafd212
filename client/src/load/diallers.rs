//! The threads that visit the gate for the generated players.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use bullpen_shared::address::Address;
use bullpen_shared::gate::{Hello, Identity};
use mio::Waker;

use crate::net::dial;
use crate::session::{Attempt, Failure, Pass};

/// Which player, and which of their attempts.
pub(super) type Caller = (usize, Attempt);
pub(super) type Dialled = Result<(Pass, SocketAddr), Failure>;

/// A session has one attempt at a time, which limits both queues.
pub(super) struct Diallers {
    pub calls: Sender<(Caller, Identity, Hello)>,
    pub answers: Receiver<(Caller, Dialled)>,
}

impl Diallers {
    pub fn start(threads: usize, server: &Address, waker: Waker) -> io::Result<Self> {
        let ((calls, waiting), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::new((Mutex::new(waiting), server.clone(), waker));
        for _ in 0..threads {
            let (shared, answer) = (shared.clone(), answer.clone());
            std::thread::Builder::new().name("dial".into()).spawn(move || {
                let (waiting, server, waker) = &*shared;
                let next = || waiting.lock().ok()?.recv().ok();
                while let Some((caller, identity, hello)) = next() {
                    let _ = (
                        answer.send((caller, dial(server, &identity, None, &hello))),
                        waker.wake(),
                    );
                }
            })?;
        }
        Ok(Self { calls, answers })
    }
}
