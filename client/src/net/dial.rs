//! One visit to a server's gate.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use bullpen_shared::address::Address;
use bullpen_shared::gate::{self, Answer, Fingerprint, FrameFault, Hello, Identity, KeyCheck};
use bullpen_shared::protocol::VERSION;
use rustls::pki_types::ServerName;
use rustls::{ClientConnection, Stream};

use super::Profile;
use crate::session::{Failure, Pass};

/// The session has its own, overall limit. This one ends the thread.
const PATIENCE: Duration = Duration::from_secs(3);

/// Returns the pass, and the address that the datagrams go to. `pins` keeps the server's key.
pub(crate) fn dial(
    address: &Address,
    identity: &Identity,
    pins: Option<&Profile>,
    hello: &Hello,
) -> Result<(Pass, SocketAddr), Failure> {
    let (mut stream, server) = connect(address)?;
    // Many different servers come and go on this computer's own ports.
    let pins = pins.filter(|_| !server.ip().to_canonical().is_loopback());
    let check = KeyCheck::new(match (address.key, pins) {
        (None, Some(pins)) => pins.pinned(&address.endpoint())?,
        (key, _) => key,
    });
    let (answer, server_key) = greet(&mut stream, identity, &check, hello).map_err(|failure| {
        let Some(key) = check.refused() else { return failure };
        let invite = Address { key: Some(key), ..address.clone() }.to_string();
        match address.key {
            Some(_) => Failure::WrongKey { invite },
            None => Failure::KeyChanged { invite },
        }
    })?;
    if let Some(pins) = pins {
        pins.pin(&address.endpoint(), server_key)?;
    }
    Ok((Pass { token: answer?, server_key }, server))
}

fn connect(address: &Address) -> Result<(TcpStream, SocketAddr), Failure> {
    let resolved = (address.host.as_str(), address.port).to_socket_addrs();
    let candidates: Vec<_> = resolved.map_err(|_| Failure::UnknownHost)?.take(3).collect();
    let mut failure = Failure::UnknownHost;
    for candidate in &candidates {
        match TcpStream::connect_timeout(
            candidate,
            PATIENCE * 2 / (candidates.len() as u32 * 2 + 1),
        ) {
            Ok(stream) => {
                stream.set_nodelay(true)?;
                stream.set_read_timeout(Some(PATIENCE))?;
                // Not the candidate: 0.0.0.0 and [::] lead to this computer's loopback.
                return Ok(stream.peer_addr().map(|server| (stream, server))?);
            }
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                failure = Failure::ServerDown
            }
            Err(_) if failure == Failure::ServerDown => {}
            Err(_) => failure = Failure::NoAnswer,
        }
    }
    Err(failure)
}

fn greet(
    stream: &mut TcpStream,
    identity: &Identity,
    check: &Arc<KeyCheck>,
    hello: &Hello,
) -> Result<(Answer, Fingerprint), Failure> {
    let broken = |error: io::Error| match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => Failure::NoAnswer,
        _ => Failure::NotBullpen,
    };
    // The key identifies the server, so the name is a formality.
    let name = ServerName::from(stream.peer_addr()?.ip());
    let config = gate::client_tls(identity, check.clone());
    let mut tls = ClientConnection::new(config, name).map_err(io::Error::other)?;
    // Queued before the handshake, it leaves with the handshake's last flight.
    tls.writer().write_all(&gate::frame(hello))?;
    let (mut frame, limit) = (Vec::new(), 2 * gate::MAX_FRAME_BYTES as u64);
    Stream::new(&mut tls, stream).take(limit).read_to_end(&mut frame).map_err(broken)?;
    match (gate::unframe(&frame), gate::peer_key(&tls)) {
        (Ok(Some(answer)), Some(key)) => Ok((answer, key)),
        (Err(FrameFault::Version(theirs)), _) if theirs < VERSION => Err(Failure::ServerOlder),
        (Err(FrameFault::Version(_)), _) => Err(Failure::ServerNewer),
        _ => Err(Failure::NotBullpen),
    }
}
