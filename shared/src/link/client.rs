//! The client's end of a link. The caller sends its datagrams to the address that it dialled, from
//! a fresh socket: netcode ignores a request from an address that it still knows.

use std::collections::VecDeque;
use std::time::Duration;

use renet::Bytes;
use renetcode::{ClientAuthentication, NetcodeClient};

use super::connection::{Connection, Urgency};
use super::{Fault, Token, datagram};

/// How often renetcode repeats a handshake packet.
const HANDSHAKE_RESEND: Duration = Duration::from_millis(250);

pub struct ClientLink {
    netcode: NetcodeClient,
    handshake_at: Duration,
    connection: Option<Connection>,
    inbox: VecDeque<Bytes>,
}

impl ClientLink {
    pub fn new(now: Duration, token: &Token) -> Result<Self, Fault> {
        let connect_token = token.open().ok_or(Fault::Malformed)?;
        let netcode = NetcodeClient::new(now, ClientAuthentication::Secure { connect_token })
            .map_err(|_| Fault::Malformed)?;
        Ok(Self { netcode, handshake_at: now, connection: None, inbox: VecDeque::new() })
    }

    /// Takes any datagram at all.
    pub fn handle_datagram(&mut self, now: Duration, datagram: &mut [u8]) -> Result<(), Fault> {
        if datagram::header(datagram).is_none() {
            return Ok(());
        }
        match (self.netcode.process_packet(datagram), &mut self.connection) {
            (Some(payload), Some(connection)) => {
                connection.handle_payload(now, payload, |message| self.inbox.push_back(message))?;
            }
            (_, None) if self.netcode.is_connected() => {
                self.connection = Some(Connection::new(now));
            }
            (_, None) => self.handshake_at = now,
            (None, Some(_)) => {}
        }
        Ok(())
    }

    pub fn poll_message(&mut self) -> Option<Bytes> {
        self.inbox.pop_front()
    }

    /// Queues a message until the next [`flush`](Self::flush). The server must have spoken.
    pub fn send(&mut self, message: Vec<u8>) -> Result<(), Fault> {
        self.connection.as_mut().ok_or(Fault::Closed)?.send(message, Urgency::News)
    }

    pub fn flush(&mut self, now: Duration, mut send: impl FnMut(&[u8])) -> Result<(), Fault> {
        match &mut self.connection {
            _ if self.netcode.is_disconnected() => Err(Fault::Closed),
            // Once connected renetcode is never updated, or it would send four keep-alives a second.
            Some(connection) => connection.flush(now, |payload| {
                if let Ok((_, datagram)) = self.netcode.generate_payload_packet(payload) {
                    send(datagram);
                }
            }),
            None => {
                let elapsed = now.saturating_sub(self.netcode.current_time());
                if let Some((datagram, _)) = self.netcode.update(elapsed) {
                    send(datagram);
                }
                self.handshake_at = now + HANDSHAKE_RESEND;
                Ok(())
            }
        }
    }

    /// When [`flush`](Self::flush) next has something to do.
    pub fn next_wake(&self) -> Duration {
        self.connection.as_ref().map_or(self.handshake_at, Connection::next_wake)
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.as_ref()?.round_trip()
    }

    /// Whether a heartbeat has failed to come.
    pub fn is_overdue(&self, now: Duration) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.is_overdue(now))
    }
}
