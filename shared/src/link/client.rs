//! The client's end of a link. The caller sends its datagrams to the address that it dialled, from
//! a fresh socket: netcode ignores a request from an address that it still knows.

use std::collections::VecDeque;
use std::time::Duration;

use renet::Bytes;
use renetcode::{ClientAuthentication, NetcodeClient};

use super::cipher::Cipher;
use super::connection::{Connection, Urgency};
use super::datagram::{self, Header};
use super::{Fault, Token};

/// How often renetcode repeats a handshake packet.
const HANDSHAKE_RESEND: Duration = Duration::from_millis(250);

#[expect(clippy::large_enum_variant, reason = "it is soon open, and a box is one more cache miss")]
enum Progress {
    Handshake { netcode: Box<NetcodeClient>, send_at: Duration },
    Open(Connection),
}

pub struct ClientLink {
    progress: Progress,
    cipher: Cipher,
    inbox: VecDeque<Bytes>,
}

impl ClientLink {
    pub fn new(now: Duration, token: &Token) -> Result<Self, Fault> {
        let connect_token = token.open().ok_or(Fault::Malformed)?;
        let cipher = Cipher::of_client(&connect_token);
        let netcode = NetcodeClient::new(now, ClientAuthentication::Secure { connect_token })
            .map_err(|_| Fault::Malformed)?;
        let progress = Progress::Handshake { netcode: Box::new(netcode), send_at: now };
        Ok(Self { progress, cipher, inbox: VecDeque::new() })
    }

    /// Takes any datagram at all.
    pub fn handle_datagram(&mut self, now: Duration, datagram: &mut [u8]) -> Result<(), Fault> {
        let Some(header) = datagram::header(datagram) else { return Ok(()) };
        match (&mut self.progress, header) {
            (Progress::Handshake { netcode, send_at }, _) => {
                netcode.process_packet(datagram);
                *send_at = now;
                if netcode.is_connected() {
                    self.progress = Progress::Open(Connection::new(now));
                }
            }
            (Progress::Open(connection), Header::Sealed { sequence }) => {
                if let Some(payload) = self.cipher.open(sequence, datagram) {
                    connection.handle_payload(now, payload, |it| self.inbox.push_back(it))?;
                }
            }
            (Progress::Open(_), _) => {}
        }
        Ok(())
    }

    pub fn poll_message(&mut self) -> Option<Bytes> {
        self.inbox.pop_front()
    }

    /// Queues a message until the next [`flush`](Self::flush). The server must have spoken.
    pub fn send(&mut self, message: Vec<u8>) -> Result<(), Fault> {
        let Progress::Open(connection) = &mut self.progress else { return Err(Fault::Closed) };
        connection.send(message, Urgency::News)
    }

    pub fn flush(&mut self, now: Duration, mut send: impl FnMut(&[u8])) -> Result<(), Fault> {
        match &mut self.progress {
            Progress::Open(connection) => connection.flush(now, |payload| {
                let mut datagram = Vec::new();
                self.cipher.seal(payload, &mut datagram);
                send(&datagram);
            }),
            Progress::Handshake { netcode, .. } if netcode.is_disconnected() => Err(Fault::Closed),
            Progress::Handshake { netcode, send_at } => {
                let elapsed = now.saturating_sub(netcode.current_time());
                if let Some((datagram, _)) = netcode.update(elapsed) {
                    // The payloads share these packets' key, and so must go on from their numbers.
                    self.cipher.sent = datagram::sequence(datagram).unwrap_or(self.cipher.sent);
                    send(datagram);
                }
                *send_at = now + HANDSHAKE_RESEND;
                Ok(())
            }
        }
    }

    /// When [`flush`](Self::flush) next has something to do.
    pub fn next_wake(&self) -> Duration {
        match &self.progress {
            Progress::Handshake { send_at, .. } => *send_at,
            Progress::Open(connection) => connection.next_wake(),
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.connection()?.round_trip()
    }

    /// Whether a heartbeat has failed to come.
    pub fn is_overdue(&self, now: Duration) -> bool {
        self.connection().is_some_and(|connection| connection.is_overdue(now))
    }

    fn connection(&self) -> Option<&Connection> {
        match &self.progress {
            Progress::Open(connection) => Some(connection),
            Progress::Handshake { .. } => None,
        }
    }
}
