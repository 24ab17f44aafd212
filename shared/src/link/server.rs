//! The server's end of every link.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use renet::Bytes;
use renetcode::ServerResult;
use rustc_hash::FxHashMap;

use super::Fault;
use super::burst::Burst;
use super::cipher::Cipher;
use super::connection::{Connection, Urgency};
use super::datagram::{self, Header, Nonce};
use super::shards::{Shard, Shards};
use super::token::{self, Token};
use crate::agenda::Agenda;
use crate::cache::{TOGETHER, prefetch};

/// How long a closing connection may take to deliver its last messages.
const LINGER: Duration = Duration::from_secs(1);

/// Alarms are rounded up to this, so that they share the agenda's slots.
const ALARM_GRAIN_MS: u128 = 10;

/// One token, and the connection made with it. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The client has spoken. Until then it may have lost our accept, and could read nothing.
    Opened,
    Message(Bytes),
    RoundTrip(Duration),
    /// The last event of every id, also of one whose token was never used.
    Ended(Fault),
}

/// A repeated handshake packet gets the same answer again, byte for byte, so that each key meets
/// only one of netcode's challenge numbers.
#[expect(clippy::large_enum_variant, reason = "most are open, and a box is one more cache miss")]
enum Progress {
    Invited { shard: Shard, nonce: Nonce },
    Challenged { shard: Shard, challenge: Vec<u8> },
    Accepted { accept: Vec<u8> },
    Open(Connection),
}

struct Peer {
    address: Option<SocketAddr>,
    progress: Progress,
    cipher: Cipher,
    /// The end of the handshake's time, or of the last words'.
    expires_at: Option<Duration>,
    awaits_flush: bool,
    /// A copy of its time in the agenda, which is slow to look up. `None` once it has rung.
    alarm: Option<Duration>,
}

pub struct ServerLink {
    shards: Shards,
    peers: FxHashMap<ClientId, Box<Peer>>,
    /// netcode would take a token twice. Only these are let through, each until it is challenged.
    unspent: HashMap<Nonce, ClientId>,
    /// Apart from the routes, since a new socket may have the address of one that has just gone.
    greetings: foldhash::HashMap<SocketAddr, ClientId>,
    routes: foldhash::HashMap<SocketAddr, ClientId>,
    agenda: Agenda<ClientId, Duration>,
    to_flush: VecDeque<ClientId>,
    events: VecDeque<(ClientId, LinkEvent)>,
    last_id: u64,
    burst: Burst,
}

impl Default for ServerLink {
    fn default() -> Self {
        Self {
            shards: Shards::new(),
            peers: FxHashMap::default(),
            unspent: HashMap::new(),
            greetings: HashMap::default(),
            routes: HashMap::default(),
            agenda: Agenda::default(),
            to_flush: VecDeque::new(),
            events: VecDeque::new(),
            last_id: 0,
            burst: Burst::default(),
        }
    }
}

impl ServerLink {
    pub fn invite(&mut self, now: Duration) -> (ClientId, Token) {
        self.last_id += 1;
        let id = ClientId(self.last_id);
        let (token, nonce, cipher) = Token::issue(now, id.0, &self.shards.key);
        let peer = Peer {
            address: None,
            progress: Progress::Invited { shard: self.shards.reserve(), nonce },
            cipher,
            expires_at: Some(now + token::LIFETIME),
            awaits_flush: false,
            alarm: Some(now + token::LIFETIME),
        };
        self.agenda.set(id, peer.expires_at);
        self.unspent.insert(nonce, id);
        self.peers.insert(id, Box::new(peer));
        (id, token)
    }

    /// Takes any datagram at all. `reply` is called only during a handshake.
    pub fn handle_datagram(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &mut [u8],
        reply: impl FnOnce(&[u8]),
    ) {
        let Some(header) = datagram::header(datagram) else { return };
        let id = match &header {
            Header::Request { nonce } => self.greetings.get(&from).or(self.unspent.get(nonce)),
            Header::Response => self.greetings.get(&from),
            Header::Sealed { .. } => self.routes.get(&from),
        };
        let Some((&id, peer)) = id.and_then(|id| Some((id, self.peers.get(id)?))) else { return };
        match (&peer.progress, header) {
            (Progress::Invited { .. }, Header::Request { .. }) => {
                self.challenge(now, id, from, datagram, reply);
            }
            (Progress::Challenged { challenge, .. }, Header::Request { .. }) => reply(challenge),
            (Progress::Challenged { .. }, Header::Response) => {
                self.accept(id, from, datagram, reply);
            }
            (Progress::Accepted { accept }, Header::Response) => reply(accept),
            (Progress::Accepted { .. } | Progress::Open(_), Header::Sealed { sequence }) => {
                if let Err(fault) = self.receive(now, id, sequence, datagram) {
                    self.end(id, fault);
                }
            }
            _ => {}
        }
    }

    /// Says that something is about to be sent to this client.
    pub fn prefetch(&self, id: ClientId) {
        self.peers.get(&id).into_iter().for_each(|peer| prefetch(&**peer));
    }

    /// Says that a datagram from there is about to be handled.
    pub fn prefetch_from(&self, address: SocketAddr) {
        self.routes.get(&address).into_iter().for_each(|&id| self.prefetch(id));
    }

    pub fn peers(&self) -> usize {
        self.peers.len()
    }

    pub fn poll_event(&mut self) -> Option<(ClientId, LinkEvent)> {
        self.events.pop_front()
    }

    /// Whose events [`poll_event`](Self::poll_event) will give next.
    pub fn upcoming(&self) -> impl Iterator<Item = ClientId> {
        self.events.iter().map(|&(id, _)| id)
    }

    /// Queues a message until the next [`flush`](Self::flush).
    pub fn send(&mut self, id: ClientId, message: impl Into<Bytes>, urgency: Urgency) {
        if let Some(Progress::Open(connection)) = self.peers.get_mut(&id).map(|it| &mut it.progress)
        {
            match connection.send(message, urgency) {
                Ok(()) => self.mark(id),
                Err(fault) => self.end(id, fault),
            }
        }
    }

    /// Ends a connection once what was sent to it has arrived, or after a second.
    pub fn close(&mut self, now: Duration, id: ClientId) {
        if let Some(peer) = self.peers.get_mut(&id) {
            let open = matches!(peer.progress, Progress::Open(_));
            peer.expires_at = Some(if open { now + LINGER } else { now });
            self.mark(id);
        }
    }

    /// Sends to the connections that have news. With `upkeep` it also resends, sends heartbeats and
    /// ends the silent: that must wait while acks may be lying unread.
    pub fn flush(&mut self, now: Duration, upkeep: bool, mut send: impl FnMut(SocketAddr, &[u8])) {
        loop {
            while let Some(id) = self.to_flush.pop_front() {
                self.to_flush.get(1).into_iter().for_each(|&ahead| self.prefetch(ahead));
                if let Err(fault) = self.flush_peer(now, id) {
                    self.end(id, fault);
                }
                if self.burst.is_full() {
                    self.burst.release(&mut send);
                }
            }
            let due = std::iter::from_fn(|| upkeep.then(|| self.agenda.pop_due(now))?);
            self.to_flush.extend(due.take(TOGETHER));
            if self.to_flush.is_empty() {
                return self.burst.release(send);
            }
            self.to_flush.iter().for_each(|&id| self.prefetch(id));
            for id in &self.to_flush {
                self.peers.get_mut(id).into_iter().for_each(|peer| peer.alarm = None);
            }
        }
    }

    fn challenge(
        &mut self,
        now: Duration,
        id: ClientId,
        from: SocketAddr,
        request: &mut [u8],
        reply: impl FnOnce(&[u8]),
    ) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Progress::Invited { shard, nonce } = peer.progress else { return };
        let netcode = &mut self.shards[shard];
        netcode.update(now.saturating_sub(netcode.current_time()));
        // Number 0 is the accept's, so an instance's first challenge is thrown away.
        let challenge = loop {
            match netcode.process_packet(from, request) {
                ServerResult::PacketToSend { payload, .. } => match datagram::sequence(payload) {
                    Some(0) => {}
                    _ => break payload.to_vec(),
                },
                _ => return,
            }
        };
        reply(&challenge);
        self.unspent.remove(&nonce);
        self.greetings.insert(from, id);
        peer.address = Some(from);
        peer.cipher.challenge_sequence = datagram::sequence(&challenge);
        peer.progress = Progress::Challenged { shard, challenge };
    }

    fn accept(
        &mut self,
        id: ClientId,
        from: SocketAddr,
        response: &mut [u8],
        reply: impl FnOnce(&[u8]),
    ) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Progress::Challenged { shard, .. } = peer.progress else { return };
        let netcode = &mut self.shards[shard];
        let ServerResult::ClientConnected { client_id, payload, .. } =
            netcode.process_packet(from, response)
        else {
            return;
        };
        let accept = payload.to_vec();
        netcode.disconnect(client_id);
        // Otherwise netcode still remembered an older token from this address.
        if client_id == id.0 {
            reply(&accept);
            peer.progress = Progress::Accepted { accept };
            self.shards.release(shard);
            // Only now has it shown that it receives there.
            if let Some(gone) = self.routes.insert(from, id) {
                self.end(gone, Fault::Silent);
            }
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        id: ClientId,
        sequence: u64,
        datagram: &mut [u8],
    ) -> Result<(), Fault> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        let Some(payload) = peer.cipher.open(sequence, datagram) else { return Ok(()) };
        if let Progress::Accepted { .. } = peer.progress {
            peer.progress = Progress::Open(Connection::new(now));
            peer.expires_at = None;
            peer.address.iter().for_each(|address| _ = self.greetings.remove(address));
            self.events.push_back((id, LinkEvent::Opened));
        }
        let Progress::Open(connection) = &mut peer.progress else { return Ok(()) };
        let before = connection.round_trip();
        connection.handle_payload(now, payload, |message| {
            self.events.push_back((id, LinkEvent::Message(message)));
        })?;
        if let Some(measured) = connection.round_trip().filter(|&now| Some(now) != before) {
            self.events.push_back((id, LinkEvent::RoundTrip(measured)));
        }
        self.mark(id);
        Ok(())
    }

    fn flush_peer(&mut self, now: Duration, id: ClientId) -> Result<(), Fault> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        peer.awaits_flush = false;
        let mut wake_by = |at: Duration| {
            let at = in_company(at);
            if peer.alarm.is_none_or(|alarm| at < alarm) {
                peer.alarm = Some(at);
                self.agenda.set(id, peer.alarm);
            }
        };
        if let Some(expires_at) = peer.expires_at {
            if expires_at <= now {
                return Err(Fault::Closed);
            }
            wake_by(expires_at);
        }
        let (Progress::Open(connection), Some(to)) = (&mut peer.progress, peer.address) else {
            return Ok(());
        };
        connection
            .flush(now, |payload| self.burst.push(to, |out| peer.cipher.seal(payload, out)))?;
        if peer.expires_at.is_some() && connection.all_acked() {
            return Err(Fault::Closed);
        }
        wake_by(connection.next_wake());
        Ok(())
    }

    fn mark(&mut self, id: ClientId) {
        if let Some(peer) = self.peers.get_mut(&id).filter(|peer| !peer.awaits_flush) {
            peer.awaits_flush = true;
            self.to_flush.push_back(id);
        }
    }

    fn end(&mut self, id: ClientId, fault: Fault) {
        let Some(peer) = self.peers.remove(&id) else { return };
        if let Progress::Invited { shard, .. } | Progress::Challenged { shard, .. } = peer.progress
        {
            self.shards.release(shard);
        }
        if let Progress::Invited { nonce, .. } = peer.progress {
            self.unspent.remove(&nonce);
        }
        for table in [&mut self.greetings, &mut self.routes] {
            let own = peer.address.filter(|address| table.get(address) == Some(&id));
            own.iter().for_each(|address| _ = table.remove(address));
        }
        self.agenda.set(id, None);
        self.events.push_back((id, LinkEvent::Ended(fault)));
    }
}

fn in_company(at: Duration) -> Duration {
    let millis = at.as_nanos().div_ceil(1_000_000).next_multiple_of(ALARM_GRAIN_MS);
    Duration::from_millis(millis as u64)
}
