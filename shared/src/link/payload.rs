//! What one datagram carries: a flag byte, up to two timestamps, a passing message, then length-prefixed renet
//! packets. renet gives data and acks as separate packets; sharing a datagram nearly halves them.

use std::time::Duration;

use octets::Octets;
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;
use smallvec::SmallVec;

use super::{Fault, UNHURRIED_BYTES};

/// The low 16 bits of the sender's clock, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp(u16);

impl Stamp {
    pub fn at(now: Duration) -> Self {
        Self(now.as_millis() as u16)
    }

    pub fn age(self, now: Duration) -> Duration {
        Duration::from_millis(Self::at(now).0.wrapping_sub(self.0).into())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Header<'a> {
    /// "Ack now, and send this back."
    pub probe: Option<Stamp>,
    pub echo: Option<Stamp>,
    pub passing: Option<Passing<'a>>,
}

/// A message that is never resent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passing<'a> {
    /// How many reliable messages came before it.
    pub after: u16,
    pub number: u16,
    pub message: &'a [u8],
}

pub(super) const MAX_PASSING_BYTES: usize = 16;

const PROBE: u8 = 1;
const ECHO: u8 = 2;
const PASSING: u8 = 4;
const MAX_HEADER_BYTES: usize = 10 + MAX_PASSING_BYTES;
const USUAL_BYTES: usize = 512;
const LENGTH_BYTES: usize = 2;
const ROOM: usize = NETCODE_MAX_PAYLOAD_BYTES - MAX_HEADER_BYTES;

/// What netcode adds, at the least.
const SEAL_BYTES: usize = 17;

pub(super) fn is_one(packets: &[Vec<u8>]) -> bool {
    packets.iter().map(|packet| LENGTH_BYTES + packet.len()).sum::<usize>() <= ROOM
}

/// Emits at least one payload. Only the last has the header, so that its ack covers them all.
pub(super) fn pack(
    mut packets: &[Vec<u8>],
    header: Header,
    mut emit: impl FnMut(&[u8]),
) -> Result<(), Fault> {
    loop {
        let (mut count, mut bytes) = (0, 0);
        while let Some(next) = packets.get(count).filter(|p| bytes + LENGTH_BYTES + p.len() <= ROOM)
        {
            bytes += LENGTH_BYTES + next.len();
            count += 1;
        }
        let (these, rest) = packets.split_at(count);
        if these.is_empty() && !rest.is_empty() {
            // Only a peer that scatters its sequence numbers makes our ack packet this long.
            return Err(Fault::Malformed);
        }
        let header = if rest.is_empty() { header } else { Header::default() };
        let mut payload = SmallVec::new();
        write(these, header, &mut payload);
        emit(&payload);
        if rest.is_empty() {
            return Ok(());
        }
        packets = rest;
    }
}

fn write(packets: &[Vec<u8>], header: Header, out: &mut SmallVec<[u8; USUAL_BYTES]>) {
    out.push(
        header.probe.map_or(0, |_| PROBE)
            | header.echo.map_or(0, |_| ECHO)
            | header.passing.map_or(0, |_| PASSING),
    );
    for stamp in [header.probe, header.echo].into_iter().flatten() {
        out.extend(stamp.0.to_be_bytes());
    }
    if let Some(Passing { after, number, message }) = header.passing {
        out.extend(after.to_be_bytes());
        out.extend(number.to_be_bytes());
        out.push(message.len() as u8);
        out.extend_from_slice(message);
    }
    for packet in packets {
        out.extend((packet.len() as u16).to_be_bytes());
        out.extend_from_slice(packet);
    }
    // Empty packets, so that what asks for an answer is never left waiting.
    while header.probe.is_some() && SEAL_BYTES + out.len() <= UNHURRIED_BYTES {
        out.extend([0; LENGTH_BYTES]);
    }
}

pub(super) fn unpack(
    payload: &[u8],
    mut take: impl FnMut(&[u8]) -> Result<(), Fault>,
) -> Result<Header<'_>, Fault> {
    let mut reader = Octets::with_slice(payload);
    let flags = reader.get_u8()?;
    let mut stamp = |flag| (flags & flag != 0).then(|| reader.get_u16().map(Stamp)).transpose();
    let mut header = Header { probe: stamp(PROBE)?, echo: stamp(ECHO)?, passing: None };
    if flags & PASSING != 0 {
        let (after, number) = (reader.get_u16()?, reader.get_u16()?);
        let message = Some(reader.get_bytes_with_u8_length()?.buf())
            .filter(|it| (1..=MAX_PASSING_BYTES).contains(&it.len()));
        header.passing = Some(Passing { after, number, message: message.ok_or(Fault::Malformed)? });
    }
    while reader.cap() > 0 {
        match reader.get_bytes_with_u16_length()?.buf() {
            [] => {}
            packet => take(packet)?,
        }
    }
    Ok(header)
}
