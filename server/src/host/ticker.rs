//! The tick thread: wait for a datagram or the next tick, step the engine, repeat.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use bullpen_shared::protocol::Date;
use mio::{Events, Poll};
use tracing::field::display;

use super::Shared;
use super::gathering::Gathering;
use super::thinkers::Thinkers;
use super::wire::Sockets;
use crate::log::Entry;

pub(super) struct Ticker {
    poll: Poll,
    sockets: Sockets,
    thinkers: Thinkers,
    shared: Arc<Shared>,
}

impl Ticker {
    pub fn new(socket: std::net::UdpSocket, shared: Arc<Shared>) -> io::Result<Self> {
        let poll = Poll::new()?;
        let sockets = Sockets::new(socket, poll.registry())?;
        Ok(Self { poll, sockets, thinkers: Thinkers::start()?, shared })
    }

    pub fn run(mut self) {
        let (start, mut events, mut log) = (Instant::now(), Events::with_capacity(1), Vec::new());
        let (mut closing, mut wake_at) = (false, Duration::ZERO);
        let mut gathering = Gathering::default();
        loop {
            let mut engine = self.shared.engine();
            if self.shared.is_stopping() && !std::mem::replace(&mut closing, true) {
                engine.close();
            }
            engine.set_date(today());
            self.thinkers.exchange(&mut engine);
            let (began, tick) = (start.elapsed(), engine.now().tick);
            self.sockets.begin_step(began >= wake_at);
            wake_at = engine.step(began, &mut self.sockets);
            if engine.now().tick != tick {
                engine.metrics().tick_time.note(start.elapsed() - began);
            }
            self.thinkers.exchange(&mut engine);
            log.extend(std::iter::from_fn(|| engine.poll_log()));
            let closed = engine.has_closed();
            drop(engine);
            log.drain(..).for_each(|entry| write(&entry));
            if closed {
                return;
            }
            std::thread::sleep(gathering.after_step(began, start.elapsed(), wake_at));
            // An interrupted wait only brings the next step forward.
            let _ = self.poll.poll(&mut events, Some(wake_at.saturating_sub(start.elapsed())));
        }
    }
}

pub(super) fn today() -> Date {
    Date(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64)
}

fn write(entry: &Entry) {
    let (event, (player, key, room)) = (<&str>::from(entry), entry.subjects());
    let (player, key, room) = (player.map(|it| &**it), key.map(display), room.map(display));
    if entry.is_warning() {
        tracing::warn!(event, player, key, room, "{entry}")
    } else {
        tracing::info!(event, player, key, room, "{entry}")
    }
}
