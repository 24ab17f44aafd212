//! The client without I/O: the replica, the requests that await an answer, and coming back after a
//! drop. It never counts down or judges by itself.
//!
//! After any input, call [`Session::flush`], then the two `poll_*` methods until they are empty.

pub(crate) mod commands;
mod dialler;
mod lookups;
mod output;
mod recording;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use bullpen_shared::address::Address;
use bullpen_shared::cache::prefetch;
use bullpen_shared::codec;
use bullpen_shared::gate::{Fingerprint, Hello, Password};
use bullpen_shared::link::Token;
use bullpen_shared::protocol::{
    Goodbye, Lookup, Part, Phase, Request, Serial, Snapshot, ToClient, ToServer, Update,
};
use bullpen_shared::text::Name;

use self::commands::Command;
pub use self::dialler::Attempt;
use self::dialler::Dialler;
use self::lookups::Lookups;
pub use self::output::{Failure, Mistake, Note, Output, Quality, Status};
pub use self::recording::Recording;

const MAX_UNANSWERED: usize = 64;
const SLOW_ROUND_TRIP: Duration = Duration::from_millis(150);
/// How long quitting waits for the server to hear of it.
const QUIT_LIMIT: Duration = Duration::from_secs(1);

pub struct Options {
    /// As typed. If it is refused, the session says why and goes on without it.
    pub name: Option<String>,
    pub password: Option<Password>,
    /// What others should dial. If it names a room, the session joins that room.
    pub address: Address,
    /// A random number, different for each session.
    pub run: u64,
    /// Whether to tell a loading room at once that this client is ready.
    pub loads_itself: bool,
}

/// What the gate gives.
pub struct Pass {
    pub token: Token,
    pub server_key: Fingerprint,
}

pub struct Session {
    options: Options,
    dialler: Dialler,
    status: Status,
    replica: Option<Snapshot>,
    heard: Serial,
    /// Sent again after a reconnect; the server judges each number once.
    unanswered: VecDeque<ToServer>,
    requests_made: u32,
    page: Option<u16>,
    lookups: Lookups,
    /// Why the server said that it is ending this connection for now.
    farewell: Option<Failure>,
    script_ended: bool,
    quit_by: Option<Duration>,
    outputs: VecDeque<Output>,
}

impl Session {
    pub fn new(now: Duration, options: Options) -> Self {
        Self {
            options,
            dialler: Dialler::new(now),
            status: Status::Connecting,
            replica: None,
            heard: Serial::default(),
            unanswered: VecDeque::new(),
            requests_made: 0,
            page: None,
            lookups: Lookups::default(),
            farewell: None,
            script_ended: false,
            quit_by: None,
            outputs: VecDeque::new(),
        }
    }

    pub fn replica(&self) -> Option<&Snapshot> {
        self.replica.as_ref()
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.status, Status::Ended(_))
    }

    /// Whether the next line of a script may be typed. While reconnecting it may: held back, it
    /// would be taken for a move in a later turn.
    pub fn is_settled(&self) -> bool {
        match self.status {
            Status::Connecting => false,
            Status::Online { .. } => self.unanswered.is_empty(),
            Status::Reconnecting => self.unanswered.len() < MAX_UNANSWERED,
            Status::Ended(_) => true,
        }
    }

    /// Chat, a guess or a command.
    pub fn type_line(&mut self, now: Duration, line: &str) {
        let room = self.replica.as_ref().and_then(|replica| replica.room.as_ref());
        match commands::parse(line, room) {
            Ok(Command::Send(request)) => self.request(request),
            Ok(Command::Replay { id, step }) => {
                self.lookups.wanted_step = step;
                self.request(Request::LookUp(Lookup::Replay(id)));
            }
            Ok(Command::Help) => self.note(Note::Help),
            Ok(Command::Invite) => {
                let room = room.map(|room| room.info.code);
                self.note(Note::Invite(Address { room, ..self.options.address.clone() }));
            }
            Ok(Command::Quit) => self.quit(now),
            Ok(Command::Nothing) => {}
            Err(note) => self.note(note),
        }
    }

    pub fn request(&mut self, request: Request) {
        if self.unanswered.len() >= MAX_UNANSWERED && request != Request::Quit {
            return self.note(Note::Mistake(Mistake::TooManyUnsent));
        }
        let cut_off = matches!(
            self.status,
            Status::Reconnecting | Status::Online { quality: Quality::Unsteady, .. }
        );
        if cut_off && matches!(request, Request::Say { .. } | Request::Act { .. }) {
            self.note(Note::Held);
        }
        self.requests_made += 1;
        self.unanswered.push_back(ToServer { number: self.requests_made, request });
        self.send_from(self.unanswered.len() - 1);
    }

    /// Keeps this page of the public rooms in the replica whenever the player is in the lobby.
    pub fn browse(&mut self, page: u16) {
        self.page = Some(page);
        if self.dialler.is_online() {
            self.request(Request::Browse(self.page));
        }
    }

    pub fn quit(&mut self, now: Duration) {
        if !self.dialler.is_online() {
            self.end(Ok(()));
        } else if self.quit_by.is_none() {
            self.quit_by = Some(now + QUIT_LIMIT);
            self.request(Request::Quit);
        }
    }

    /// Quits once every request has been answered, however many reconnects that takes.
    pub fn finish(&mut self) {
        self.script_ended = true;
    }

    /// Adds an entry to the log.
    pub fn note(&mut self, note: Note) {
        self.outputs.push_back(Output::Change { snapshot: None, notes: vec![note] });
    }

    /// A visit to the gate that should begin now.
    pub fn poll_dial(&mut self, now: Duration) -> Option<(Attempt, Hello)> {
        let attempt = (!self.has_ended()).then(|| self.dialler.poll_attempt(now))??;
        let name = match &self.replica {
            Some(replica) => Some(replica.name.clone()).filter(|name| !name.looks_numbered()),
            None => self.options.name.as_deref().and_then(|name| Name::new(name).ok()),
        };
        let Options { password, run, .. } = self.options;
        Some((attempt, Hello { name, password, run, heard: self.heard }))
    }

    /// Returns whether a new link begins, which needs a fresh socket.
    pub fn handle_gate(
        &mut self,
        now: Duration,
        attempt: Attempt,
        result: Result<Pass, Failure>,
    ) -> bool {
        if !self.dialler.awaits(attempt) {
            return false;
        }
        let begun = result.and_then(|Pass { token, server_key }| {
            self.options.address.key = Some(server_key);
            self.dialler.use_token(now, &token)
        });
        begun.map_err(|failure| self.fail(now, failure)).is_ok()
    }

    pub fn handle_datagram(&mut self, now: Duration, datagram: &mut [u8]) {
        let Some(link) = self.dialler.link() else { return };
        let handled = link.handle_datagram(now, datagram);
        while let Some(message) = self.dialler.link().and_then(|link| link.poll_message()) {
            match codec::decode(&message) {
                _ if self.has_ended() => {}
                Ok(ToClient::Update(update)) => self.apply(update),
                Ok(ToClient::Goodbye(Goodbye::Quit)) => self.end(Ok(())),
                Ok(ToClient::Goodbye(Goodbye::Replaced)) => self.end(Err(Failure::Replaced)),
                Ok(ToClient::Goodbye(Goodbye::Kicked)) => self.end(Err(Failure::Kicked)),
                Ok(ToClient::Goodbye(Goodbye::Banned)) => self.end(Err(Failure::Banned)),
                Ok(ToClient::Goodbye(Goodbye::ShuttingDown)) => {
                    self.farewell = Some(Failure::ShutDown)
                }
                Ok(ToClient::Goodbye(Goodbye::DiskFailing)) => {
                    self.farewell = Some(Failure::DiskFailing)
                }
                Ok(ToClient::Goodbye(Goodbye::Misbehaved)) | Err(_) => {
                    self.end(Err(Failure::Garbled))
                }
            }
        }
        if handled.is_err() {
            self.fail(now, Failure::Garbled);
        }
    }

    /// For whoever runs thousands of sessions: a datagram for this one is about to be handled.
    pub fn prefetch(&mut self) {
        prefetch(self);
        self.dialler.link().into_iter().for_each(|link| prefetch(link));
        if let Some(room) = self.replica.as_ref().and_then(|me| me.room.as_ref()) {
            prefetch(&*room.info);
            room.view.iter().for_each(|view| prefetch(&**view));
        }
    }

    /// Sends what is due. After the end it still acks the server's goodbye.
    pub fn flush(&mut self, now: Duration, send: impl FnMut(&[u8])) {
        if self.script_ended && self.unanswered.is_empty() {
            self.quit(now);
        }
        let flushed = self.dialler.link().map_or(Ok(()), |link| link.flush(now, send));
        if self.quit_by.is_some_and(|by| by <= now) {
            self.end(Ok(()));
        } else if let Some(failure) = self.farewell.take() {
            self.fail(now, failure);
        } else if let Err(failure) =
            self.dialler.check_time(now).and(flushed.or(Err(Failure::Lost)))
        {
            self.fail(now, failure);
        } else if self.dialler.is_online()
            && let Some(link) = self.dialler.link()
        {
            let round_trip = link.round_trip().unwrap_or_default();
            let quality = match round_trip {
                _ if link.is_overdue(now) => Quality::Unsteady,
                slow if slow >= SLOW_ROUND_TRIP => Quality::Slow,
                _ => Quality::Good,
            };
            self.set_status(Status::Online { quality, round_trip });
        }
    }

    /// When to [`flush`](Self::flush) next, if nothing happens before.
    pub fn next_wake(&self) -> Option<Duration> {
        let at = self.dialler.next_wake();
        (!self.has_ended()).then(|| self.quit_by.map_or(at, |by| by.min(at)))
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn apply(&mut self, update: Update) {
        let Update { parts, events, heard, answers, found } = update;
        let arrived = matches!(parts.first(), Some(Part::Whole(_))) && !self.dialler.is_online();
        let before = self.replica.clone();
        parts.into_iter().for_each(|part| Snapshot::apply(&mut self.replica, part));
        self.heard = heard.unwrap_or(self.heard);
        self.unanswered.retain(|sent| Some(sent.number) != answers);

        let mut notes = if arrived { self.arrive(before.as_ref()) } else { Vec::new() };
        notes.extend(events.into_iter().map(Note::Event));
        match found.and_then(|found| self.lookups.take(*found)) {
            Some(ControlFlow::Break(note)) => notes.push(note),
            Some(ControlFlow::Continue(next)) => self.request(Request::LookUp(next)),
            None => {}
        }
        let snapshot = (self.replica != before).then(|| self.replica.clone()).flatten();
        if snapshot.is_some() || !notes.is_empty() {
            self.outputs.push_back(Output::Change { snapshot, notes });
        }
        if let Some(request) = self.standing_request()
            && self.unanswered.iter().all(|sent| sent.request != request)
        {
            self.request(request);
        }
    }

    /// A connection has brought its first snapshot. `before` is what the last one left.
    fn arrive(&mut self, before: Option<&Snapshot>) -> Vec<Note> {
        self.dialler.go_online();
        self.send_from(0);
        let room = |snapshot: Option<&Snapshot>| Some(snapshot?.room.as_ref()?.info.code);
        let (was_in, is_in) = (room(before), room(self.replica.as_ref()));
        if let Some(before) = before {
            // A server that was restarted has no queues.
            let idle =
                is_in.is_none() && self.replica.as_ref().is_some_and(|me| me.ticket.is_none());
            let stays = |sent: &ToServer| {
                matches!(
                    sent.request,
                    Request::Say { .. } | Request::Browse(_) | Request::LookUp(_)
                )
            };
            if let Some(ticket) =
                before.ticket.filter(|_| idle && self.unanswered.iter().all(stays))
            {
                self.request(Request::Queue(ticket.game));
            }
            let lost = (was_in.is_some() && is_in.is_none()).then_some(Note::SeatLost);
            return [Note::Reconnected].into_iter().chain(lost).collect();
        }
        let invited_to = self.options.address.room.take();
        self.outputs.push_back(Output::Invite(self.options.address.clone()));
        if invited_to.is_some() && invited_to != is_in {
            self.request(Request::Join(invited_to));
        }
        let fault = self.options.name.as_deref().and_then(|name| Name::new(name).err());
        fault.map(commands::refused).into_iter().collect()
    }

    /// What the replica shows to be wanted, with no word from the player.
    fn standing_request(&self) -> Option<Request> {
        match self.replica.as_ref()? {
            Snapshot { room: Some(room), .. } => {
                let loading = room.turn.phase == Phase::Loading && room.waits_for_me();
                (loading && self.options.loads_itself).then_some(Request::Loaded)
            }
            Snapshot { rooms: None, .. } => self.page.map(|page| Request::Browse(Some(page))),
            _ => None,
        }
    }

    fn send_from(&mut self, first: usize) {
        if self.dialler.is_online()
            && let Some(link) = self.dialler.link()
        {
            for message in self.unanswered.range(first..) {
                // Fails only if the server answers without acking. A reconnect sends it again.
                let _ = link.send(codec::encode(message));
            }
        }
    }

    fn fail(&mut self, now: Duration, failure: Failure) {
        let was_online = self.dialler.is_online();
        let note =
            if failure == Failure::ShutDown { Note::ServerStopped } else { Note::Reconnecting };
        match self.dialler.retry(now, failure) {
            _ if self.has_ended() => {}
            _ if self.quit_by.is_some() => self.end(Ok(())),
            Ok(()) if was_online => {
                self.set_status(Status::Reconnecting);
                self.note(note);
            }
            Ok(()) => {}
            Err(failure) => self.end(Err(failure)),
        }
    }

    fn end(&mut self, result: Result<(), Failure>) {
        self.set_status(Status::Ended(result));
    }

    fn set_status(&mut self, status: Status) {
        if status != self.status && !self.has_ended() {
            self.status = status.clone();
            self.outputs.push_back(Output::Status(status));
        }
    }
}
