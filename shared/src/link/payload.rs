//! What one datagram carries: a flag byte, up to two timestamps, then length-prefixed renet
//! packets. renet gives data and acks as separate packets; sharing a datagram nearly halves them.

use std::time::Duration;

use octets::Octets;
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;

use super::Fault;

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
pub(super) struct Stamps {
    /// "Ack now, and send this back."
    pub probe: Option<Stamp>,
    pub echo: Option<Stamp>,
}

const PROBE: u8 = 1;
const ECHO: u8 = 2;
const MAX_HEADER_BYTES: usize = 5;
const LENGTH_BYTES: usize = 2;
const ROOM: usize = NETCODE_MAX_PAYLOAD_BYTES - MAX_HEADER_BYTES;

/// Emits at least one payload. Only the last has the stamps, so that its ack covers them all.
pub(super) fn pack(
    mut packets: &[Vec<u8>],
    stamps: Stamps,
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
        emit(&write(these, bytes, if rest.is_empty() { stamps } else { Stamps::default() }));
        if rest.is_empty() {
            return Ok(());
        }
        packets = rest;
    }
}

fn write(packets: &[Vec<u8>], bytes: usize, stamps: Stamps) -> Vec<u8> {
    let mut payload = Vec::with_capacity(MAX_HEADER_BYTES + bytes);
    payload.push(stamps.probe.map_or(0, |_| PROBE) | stamps.echo.map_or(0, |_| ECHO));
    for stamp in [stamps.probe, stamps.echo].into_iter().flatten() {
        payload.extend(stamp.0.to_be_bytes());
    }
    for packet in packets {
        payload.extend((packet.len() as u16).to_be_bytes());
        payload.extend(packet);
    }
    payload
}

pub(super) fn unpack(
    payload: &[u8],
    mut take: impl FnMut(&[u8]) -> Result<(), Fault>,
) -> Result<Stamps, Fault> {
    let mut reader = Octets::with_slice(payload);
    let flags = reader.get_u8()?;
    let mut stamp = |flag| (flags & flag != 0).then(|| reader.get_u16().map(Stamp)).transpose();
    let stamps = Stamps { probe: stamp(PROBE)?, echo: stamp(ECHO)? };
    while reader.cap() > 0 {
        take(reader.get_bytes_with_u16_length()?.buf())?;
    }
    Ok(stamps)
}
