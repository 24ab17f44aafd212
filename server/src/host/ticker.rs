//! The tick thread: wait for a datagram or the next tick, step the engine, repeat.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Instant, UNIX_EPOCH};

use bullpen_shared::protocol::Date;
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};

use super::Shared;
use super::thinkers::Thinkers;
use crate::engine::Wire;

pub(super) struct Ticker {
    poll: Poll,
    socket: Socket,
    thinkers: Thinkers,
    shared: Arc<Shared>,
}

impl Ticker {
    pub fn new(socket: std::net::UdpSocket, shared: Arc<Shared>) -> io::Result<Self> {
        let (poll, mut socket) = (Poll::new()?, UdpSocket::from_std(socket));
        poll.registry().register(&mut socket, Token(0), Interest::READABLE)?;
        Ok(Self { poll, socket: Socket(socket), thinkers: Thinkers::start()?, shared })
    }

    pub fn run(mut self) {
        let (start, mut events, mut log) = (Instant::now(), Events::with_capacity(1), Vec::new());
        let mut closing = false;
        loop {
            let mut engine = self.shared.engine();
            if self.shared.is_stopping() && !std::mem::replace(&mut closing, true) {
                engine.close();
            }
            engine.set_date(today());
            self.thinkers.exchange(&mut engine);
            let (began, tick) = (start.elapsed(), engine.now().tick);
            let wake_at = engine.step(began, &mut self.socket);
            if engine.now().tick != tick {
                engine.metrics().tick_time.note(start.elapsed() - began);
            }
            self.thinkers.exchange(&mut engine);
            log.extend(std::iter::from_fn(|| engine.poll_log()));
            let closed = engine.has_closed();
            drop(engine);
            for entry in log.drain(..) {
                if entry.is_warning() {
                    tracing::warn!("{entry}")
                } else {
                    tracing::info!("{entry}")
                }
            }
            if closed {
                return;
            }
            // An interrupted wait only brings the next step forward.
            let _ = self.poll.poll(&mut events, Some(wake_at.saturating_sub(start.elapsed())));
        }
    }
}

pub(super) fn today() -> Date {
    Date(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64)
}

struct Socket(UdpSocket);

impl Wire for Socket {
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        match self.0.recv_from(buffer) {
            Ok(received) => Some(received),
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Windows reports a vanished peer or an oversize datagram here. It counts as garbage.
            Err(_) => Some((0, SocketAddr::from(([0; 4], 0)))),
        }
    }

    /// A datagram that cannot be sent is lost like any other, and the link resends it.
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        let _ = self.0.send_to(datagram, to);
    }
}
