//! One end of a reliable connection, above encryption.
//!
//! renet acks acks, so a pair that flushes freely never falls silent. This flushes only for a new
//! message, a requested ack, a resend or a heartbeat. renet repeats all that is unacked whenever its
//! clock has moved, so the link times resends by moving it.

use std::collections::VecDeque;
use std::time::Duration;

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::inspect::{self, Inspector, SLICE_BYTES, WINDOW_MESSAGES};
use super::payload::{self, Header, MAX_PASSING_BYTES, Passing, Stamp};
use super::{Fault, MAX_MESSAGE_BYTES};

/// A peer that has sent nothing authentic for this long is gone.
pub const SILENCE_LIMIT: Duration = Duration::from_millis(4750);
/// A little over two countdown steps, so that one that is sent on a step makes it needless.
const HEARTBEAT: Duration = Duration::from_millis(2100);
/// Once a heartbeat is overdue we keep asking, so that losing two in a row ends nothing.
const OVERDUE: Duration = Duration::from_millis(2500);
const ASK_EVERY: Duration = Duration::from_millis(150);
const UNMEASURED_ROUND_TRIP: Duration = Duration::from_millis(150);
const RESEND_MARGIN: Duration = Duration::from_millis(20);
const MAX_RESEND_WAIT: Duration = Duration::from_secs(1);

/// News takes the unacked messages along, but in a burst no more often than this.
const REPEAT_EVERY: Duration = Duration::from_millis(50);

const CHANNEL: u8 = 0;
const WINDOW_BYTES: usize = 2 * MAX_MESSAGE_BYTES;
const MAX_BACKLOG_BYTES: usize = 256 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// For what the next such message replaces: a countdown step. It is sent once, past renet, and
    /// is dropped if it would arrive out of order.
    Passing,
    /// News for a peer who has just asked. It travels with the ack that they are waiting for, and
    /// if that is lost they ask again, so it needs no ack of its own.
    Answer,
    /// Acked at once, and resent until it is.
    News,
}

/// What has been handed to renet since everything was last acked. Limiting it limits what the
/// receiver can have to hold out of order, so the receiver can refuse a peer that sends more.
#[derive(Debug, Default)]
struct Window {
    messages: u64,
    bytes: usize,
}

impl Window {
    fn cost(message: &Bytes) -> usize {
        match message.len() {
            length @ ..=SLICE_BYTES => length,
            length => length.next_multiple_of(SLICE_BYTES),
        }
    }

    fn fits(&self, message: &Bytes) -> bool {
        self.messages < WINDOW_MESSAGES && self.bytes + Self::cost(message) <= WINDOW_BYTES
    }
}

#[derive(Debug, Default)]
struct Counts {
    reliable: u16,
    passing: u16,
}

#[derive(Debug)]
pub struct Connection {
    renet: RenetClient,
    renet_time: Duration,
    inspector: Inspector,
    window: Window,
    backlog: VecDeque<Bytes>,
    backlog_bytes: usize,
    unflushed: Option<Urgency>,
    passing: Option<Bytes>,
    /// The low bits of how many messages of each kind have been sent, and have arrived.
    sent: Counts,
    arrived: Counts,
    owes_ack: bool,
    echo: Option<Stamp>,
    /// Whether a message has come that no flush has acked yet.
    owes_first_ack: bool,
    sent_at: Duration,
    heard_at: Duration,
    ask_at: Duration,
    resend_at: Option<Duration>,
    resends: u32,
    round_trip: Option<Duration>,
}

impl Connection {
    /// It asks for an answer until it has heard from its peer.
    pub fn new(now: Duration) -> Self {
        let channels = vec![ChannelConfig {
            channel_id: CHANNEL,
            max_memory_usage_bytes: WINDOW_BYTES,
            send_type: SendType::ReliableOrdered { resend_time: Duration::from_nanos(1) },
        }];
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: u64::MAX,
            server_channels_config: channels.clone(),
            client_channels_config: channels,
        });
        renet.set_connected();
        Self {
            renet,
            renet_time: now,
            inspector: Inspector::default(),
            window: Window::default(),
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            unflushed: None,
            passing: None,
            sent: Counts::default(),
            arrived: Counts::default(),
            owes_ack: false,
            echo: None,
            owes_first_ack: false,
            sent_at: now,
            heard_at: now,
            ask_at: now,
            resend_at: None,
            resends: 0,
            round_trip: None,
        }
    }

    pub fn send(&mut self, message: impl Into<Bytes>, urgency: Urgency) -> Result<(), Fault> {
        let message = message.into();
        if urgency == Urgency::Passing && message.len() <= MAX_PASSING_BYTES {
            self.passing = Some(message);
            return Ok(());
        } else if let Some(earlier) = self.passing.take() {
            self.queue(earlier, urgency)?;
        }
        self.queue(message, urgency)
    }

    fn queue(&mut self, message: Bytes, urgency: Urgency) -> Result<(), Fault> {
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(Fault::Oversize);
        } else if self.backlog_bytes + message.len() > MAX_BACKLOG_BYTES {
            return Err(Fault::Backlog);
        }
        self.sent.reliable = self.sent.reliable.wrapping_add(1);
        if self.backlog.is_empty() {
            if self.window.fits(&message) {
                self.hand_over(message, urgency);
                return Ok(());
            }
            // A message that has to wait needs the acks that make room for it.
            self.unflushed = Some(Urgency::News);
        }
        self.backlog_bytes += message.len();
        // A copy, or a slow peer would keep all that shares an allocation with it.
        self.backlog.push_back(Bytes::copy_from_slice(&message));
        Ok(())
    }

    pub fn handle_payload(
        &mut self,
        now: Duration,
        payload: &[u8],
        mut deliver: impl FnMut(Bytes),
    ) -> Result<(), Fault> {
        // After a sleep, what waited in the socket says nothing of a peer who has given up since.
        if now >= self.heard_at + SILENCE_LIMIT {
            return Err(Fault::Silent);
        }
        let mut has_packets = false;
        let header = payload::unpack(payload, |packet| {
            has_packets = true;
            if self.inspector.admits(packet)? {
                self.renet.process_packet(packet);
            }
            if !inspect::is_an_ack(packet) {
                self.owes_ack = true;
                while let Some(message) = self.renet.receive_message(CHANNEL) {
                    self.inspector.note_delivery();
                    self.arrived.reliable = self.arrived.reliable.wrapping_add(1);
                    self.owes_first_ack = true;
                    deliver(message);
                }
            }
            self.check_renet()
        })?;
        if let Some(Passing { after, number, message }) = header.passing
            && after == self.arrived.reliable
            && number.wrapping_sub(self.arrived.passing).cast_signed() > 0
        {
            self.arrived.passing = number;
            deliver(Bytes::copy_from_slice(message));
        }
        self.heard_at = now;
        self.ask_at = now + OVERDUE;
        self.echo = header.probe.or(self.echo);
        // renet's own figure counts the acks that were in no hurry, and reads seconds too high.
        if let Some(sample) = header.echo.map(|echo| echo.age(now).min(SILENCE_LIMIT)) {
            self.round_trip = Some(self.round_trip.map_or(sample, |old| (old * 3 + sample) / 4));
        }
        if has_packets && self.renet.channel_available_memory(CHANNEL) == WINDOW_BYTES {
            (self.window, self.resend_at, self.resends) = (Window::default(), None, 0);
            self.fill_window();
        }
        Ok(())
    }

    /// Emits payloads if anything is due.
    pub fn flush(&mut self, now: Duration, emit: impl FnMut(&[u8])) -> Result<(), Fault> {
        if now < self.next_wake() {
            return Ok(());
        } else if now >= self.heard_at + SILENCE_LIMIT {
            return Err(Fault::Silent);
        }
        let (resending, asking) = (self.resend_at.is_some_and(|at| at <= now), self.ask_at <= now);
        let passing = self.passing.take();
        let has_data =
            self.unflushed.is_some() || resending || (passing.is_none() && !self.all_acked());
        let mut packets = Vec::new();
        if has_data || self.owes_ack || self.echo.is_some() {
            self.inspector.note_flush();
            let is_burst =
                self.unflushed == Some(Urgency::News) && now < self.renet_time + REPEAT_EVERY;
            if resending || !is_burst {
                self.renet.update(now.saturating_sub(self.renet_time));
                self.renet_time = now;
            }
            (packets, self.owes_ack) = (self.renet.get_packets_to_send(), false);
            self.check_renet()?;
        }
        let rides_on_ack = std::mem::take(&mut self.owes_first_ack) && payload::is_one(&packets);
        let is_news = match self.unflushed.take() {
            Some(Urgency::Answer) => !rides_on_ack,
            urgency => urgency.is_some(),
        };
        let probing = is_news || resending || asking;
        self.resends = self.resends.saturating_add(resending.into());
        if probing && !self.all_acked() {
            self.resend_at = Some(now + self.resend_wait());
        }
        if asking {
            self.ask_at = now + ASK_EVERY;
        }
        self.sent_at = now;
        self.sent.passing = self.sent.passing.wrapping_add(passing.is_some().into());
        let (after, number) = (self.sent.reliable, self.sent.passing);
        let passing = passing.as_deref().map(|message| Passing { after, number, message });
        let header =
            Header { probe: probing.then(|| Stamp::at(now)), echo: self.echo.take(), passing };
        payload::pack(&packets, header, emit)
    }

    /// When [`flush`](Self::flush) next has something to do.
    pub fn next_wake(&self) -> Duration {
        if self.unflushed.is_some() || self.passing.is_some() || self.echo.is_some() {
            return Duration::ZERO;
        }
        let upkeep = (self.sent_at + HEARTBEAT).min(self.ask_at).min(self.heard_at + SILENCE_LIMIT);
        self.resend_at.map_or(upkeep, |at| at.min(upkeep))
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// Whether a heartbeat has failed to come.
    pub fn is_overdue(&self, now: Duration) -> bool {
        now >= self.heard_at + OVERDUE
    }

    pub fn all_acked(&self) -> bool {
        self.window.messages == 0
    }

    fn fill_window(&mut self) {
        while let Some(message) = self.backlog.pop_front_if(|message| self.window.fits(message)) {
            self.backlog_bytes -= message.len();
            self.hand_over(message, Urgency::News);
        }
    }

    fn hand_over(&mut self, message: Bytes, urgency: Urgency) {
        self.window.messages += 1;
        self.window.bytes += Window::cost(&message);
        self.renet.send_message(CHANNEL, message);
        self.unflushed = self.unflushed.max(Some(urgency));
    }

    /// The first few resends come at full speed: one loss is seldom congestion.
    fn resend_wait(&self) -> Duration {
        let wait = self.round_trip.unwrap_or(UNMEASURED_ROUND_TRIP) * 9 / 8 + RESEND_MARGIN;
        (wait * (1 << self.resends.saturating_sub(2).min(6))).min(MAX_RESEND_WAIT)
    }

    fn check_renet(&self) -> Result<(), Fault> {
        if self.renet.is_disconnected() { Err(Fault::Malformed) } else { Ok(()) }
    }
}
