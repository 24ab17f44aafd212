//! The gate's thread: TLS handshakes, many at once, so that none of them delays a tick.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bullpen_shared::gate::{self, FrameFault, Identity, MAX_FRAME_BYTES};
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use rustls::{ServerConfig, ServerConnection};

use super::Shared;
use crate::engine::network_of;

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// When the gate is crowded, a visitor who has had this long makes way for a new one.
const CROWDED_TIME_LIMIT: Duration = Duration::from_secs(1);
const CHECK_EVERY: Duration = Duration::from_millis(100);
/// Several times an honest handshake.
const MAX_VISIT_BYTES: usize = 4 * MAX_FRAME_BYTES;
const LISTENER: Token = Token(0);

pub(super) struct Gate {
    poll: Poll,
    listener: TcpListener,
    tls: Arc<ServerConfig>,
    /// Oldest first.
    visits: BTreeMap<Token, Visit>,
    last_token: Token,
    capacity: usize,
    shared: Arc<Shared>,
}

impl Gate {
    pub fn new(
        poll: Poll,
        listener: std::net::TcpListener,
        identity: &Identity,
        capacity: usize,
        shared: Arc<Shared>,
    ) -> io::Result<Self> {
        let mut listener = TcpListener::from_std(listener);
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        let (tls, visits) = (gate::server_tls(identity), BTreeMap::new());
        Ok(Self { poll, listener, tls, visits, last_token: LISTENER, capacity, shared })
    }

    pub fn run(mut self) {
        let (mut events, mut more_knocking) = (Events::with_capacity(256), false);
        while !self.shared.is_stopping() {
            let busy = more_knocking || !self.visits.is_empty();
            // An interrupted wait is simply tried again.
            let _ = self.poll.poll(&mut events, busy.then_some(CHECK_EVERY));
            for token in events.iter().map(|event| event.token()) {
                more_knocking |= token == LISTENER;
                let visit = self.visits.get_mut(&token);
                if visit.is_some_and(|visit| !visit.advance(&self.shared).unwrap_or(false)) {
                    self.visits.remove(&token);
                }
            }
            self.expire();
            more_knocking = more_knocking && self.accept();
        }
    }

    fn expire(&mut self) {
        while let Some((_, oldest)) = self.visits.first_key_value() {
            let crowded = self.visits.len() >= self.capacity;
            if oldest.began.elapsed() < if crowded { CROWDED_TIME_LIMIT } else { TIME_LIMIT } {
                break;
            }
            self.visits.pop_first();
        }
    }

    /// Returns whether others may still be waiting.
    fn accept(&mut self) -> bool {
        while self.visits.len() < self.capacity {
            match self.listener.accept() {
                // A visitor who cannot be set up is dropped, and their client says so.
                Ok((stream, from)) => drop(self.begin_visit(stream, from.ip())),
                Err(error) => return error.kind() != ErrorKind::WouldBlock,
            }
        }
        true
    }

    /// One network may have half of the gate, so that stalling cannot keep the others waiting.
    /// Beyond that, its newest visitor takes the place of its oldest.
    fn make_way_for(&mut self, from: IpAddr) {
        let (half, network) = (self.capacity.div_ceil(2), network_of(from));
        let mut theirs = self.visits.iter().filter(|(_, visit)| network_of(visit.from) == network);
        if let Some((&oldest, _)) = theirs.next().filter(|_| 1 + theirs.count() >= half) {
            self.visits.remove(&oldest);
        }
    }

    fn begin_visit(&mut self, mut stream: TcpStream, from: IpAddr) -> io::Result<()> {
        self.make_way_for(from);
        self.last_token.0 += 1;
        stream.set_nodelay(true)?;
        let interest = Interest::READABLE | Interest::WRITABLE;
        self.poll.registry().register(&mut stream, self.last_token, interest)?;
        let tls = ServerConnection::new(self.tls.clone()).map_err(io::Error::other)?;
        let (began, hello) = (Instant::now(), Vec::new());
        let visit = Visit { stream, from, tls, began, bytes_read: 0, hello, answered: false };
        self.visits.insert(self.last_token, visit);
        Ok(())
    }
}

struct Visit {
    stream: TcpStream,
    from: IpAddr,
    tls: ServerConnection,
    began: Instant,
    bytes_read: usize,
    hello: Vec<u8>,
    answered: bool,
}

impl Visit {
    /// Does all that can be done without waiting. Returns whether the visit goes on.
    fn advance(&mut self, shared: &Shared) -> io::Result<bool> {
        loop {
            let progress = if self.tls.wants_write() {
                self.tls.write_tls(&mut self.stream)
            } else if self.answered {
                return Ok(false);
            } else {
                self.read(shared)
            };
            match progress {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(true),
                Ok(0) => return Ok(false),
                other => other?,
            };
        }
    }

    fn read(&mut self, shared: &Shared) -> io::Result<usize> {
        let allowed = (MAX_VISIT_BYTES - self.bytes_read) as u64;
        let read = self.tls.read_tls(&mut (&mut self.stream).take(allowed))?;
        self.bytes_read += read;
        let state = self.tls.process_new_packets().map_err(io::Error::other)?;
        let ready = state.plaintext_bytes_to_read() as u64;
        self.tls.reader().take(ready).read_to_end(&mut self.hello)?;
        let answer = match (gate::unframe(&self.hello), gate::peer_key(&self.tls)) {
            (Ok(None), _) => return Ok(read),
            (Ok(Some(hello)), Some(key)) => {
                gate::frame(&shared.engine().admit(key, self.from, hello))
            }
            // The frame's header tells the client our version.
            (Err(FrameFault::Version(_)), _) => gate::frame(&()),
            _ => return Err(ErrorKind::InvalidData.into()),
        };
        self.tls.writer().write_all(&answer)?;
        self.tls.send_close_notify();
        self.answered = true;
        Ok(read)
    }
}
