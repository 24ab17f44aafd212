//! One generated player: a real session on a socket of its own.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use bullpen_shared::gate::Identity;
use bullpen_shared::link::MAX_DATAGRAM_BYTES;
use bullpen_shared::protocol::{Event, Request, Snapshot};
use mio::net::UdpSocket;

use super::Tally;
use crate::session::{Note, Output, Session, Status};
use crate::words::split_variant;

pub(super) struct Player {
    pub identity: Identity,
    pub session: Session,
    pub socket: Option<(UdpSocket, SocketAddr)>,
    /// When it began to dial, until it has its place.
    pub joining_since: Option<Duration>,
    /// When it made the move that awaits its verdict.
    moved_at: Option<Duration>,
}

impl Player {
    pub fn new(now: Duration, identity: Identity, session: Session) -> Self {
        Self { identity, session, socket: None, joining_since: Some(now), moved_at: None }
    }

    /// Its replica, if it is connected and awaits no answer.
    pub fn at_leisure(&self) -> Option<&Snapshot> {
        let is_online = matches!(self.session.status(), Status::Online { .. });
        self.session.replica().filter(|_| is_online && self.session.is_settled())
    }

    pub fn ask(&mut self, now: Duration, request: Request) {
        self.moved_at = matches!(request, Request::Act { .. }).then_some(now);
        self.session.request(request);
    }

    pub fn receive(&mut self, now: Duration, tally: &mut Tally) {
        self.session.prefetch();
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        while let Some((socket, _)) = &self.socket {
            match socket.recv_from(&mut buffer) {
                Ok((length, _)) => {
                    tally.down.note(length);
                    self.session.handle_datagram(now, &mut buffer[..length]);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports a vanished peer here.
                Err(_) => {}
            }
        }
    }

    pub fn send(&mut self, now: Duration, tally: &mut Tally) {
        self.session.flush(now, |datagram| {
            tally.up.note(datagram.len());
            // A datagram that cannot be sent is lost like any other.
            let _ = self.socket.as_ref().map(|(socket, server)| socket.send_to(datagram, *server));
        });
    }

    /// Counts what the session has to show. Returns a refusal, if there was one.
    pub fn take_stock(&mut self, now: Duration, tally: &mut Tally) -> Option<Note> {
        let mut refusal = None;
        while let Some(output) = self.session.poll_output() {
            let Output::Change { snapshot, notes } = output else { continue };
            tally.updates += u64::from(snapshot.is_some());
            for note in notes {
                match &note {
                    Note::Reconnecting | Note::ServerStopped => tally.disconnects += 1,
                    Note::Event(Event::Game { by: Some(by), event, .. }) if by.is_of_a_bot() => {
                        let (what, _) = split_variant(&split_variant(event).1);
                        tally.bot_timeouts += u64::from(what == "timed_out");
                    }
                    note if note.is_refusal() => {
                        (self.moved_at, refusal) = (None, Some(note.clone()));
                        tally.rejected += 1;
                    }
                    _ => {}
                }
            }
        }
        if let Some(moved_at) = self.moved_at.take_if(|_| self.session.is_settled()) {
            tally.actions.note(now - moved_at);
        }
        refusal
    }
}
