//! Checks a packet before renet sees it. A connected peer could otherwise panic renet with a bad
//! slice number, or pass its memory cap with empty messages that arrive out of order.

use octets::Octets;

use super::{Fault, MAX_MESSAGE_BYTES};

/// renet cuts a longer message into slices of this size.
pub(super) const SLICE_BYTES: usize = 1200;
/// No sender has more messages than this on their way.
pub(super) const WINDOW_MESSAGES: u64 = 256;

/// Each packet that comes out of order can lengthen renet's list of acks, which it neither limits
/// nor searches quickly. A flush checks that list; between two, only this many get through.
const MAX_STRAGGLERS: u32 = 64;

const MESSAGES: u8 = 0;
const SLICE: u8 = 2;
const ACK: u8 = 4;

#[derive(Debug, Default)]
pub(super) struct Inspector {
    delivered: u64,
    highest_sequence: u64,
    stragglers: u32,
    /// Each unfinished message's id and slice count: renet trusts every slice to repeat the count.
    sliced: Vec<(u64, u64)>,
}

impl Inspector {
    /// Returns whether renet may have it. One that is held back counts as lost.
    pub fn admits(&mut self, packet: &[u8]) -> Result<bool, Fault> {
        let mut reader = Octets::with_slice(packet);
        let (kind, sequence) = (reader.get_u8()?, reader.get_varint()?);
        let straggler = sequence < self.highest_sequence;
        if straggler && self.stragglers == MAX_STRAGGLERS {
            return Ok(false);
        }
        self.stragglers += u32::from(straggler);
        self.highest_sequence = self.highest_sequence.max(sequence);
        self.check_body(kind, reader).map(|()| true)
    }

    pub fn note_flush(&mut self) {
        self.stragglers = 0;
    }

    fn check_body(&mut self, kind: u8, mut reader: Octets) -> Result<(), Fault> {
        if kind == ACK {
            return Ok(());
        }
        let _channel = reader.get_u8()?;
        match kind {
            MESSAGES => (0..reader.get_u16()?).try_for_each(|_| {
                self.check_id(reader.get_varint()?)?;
                require(!reader.get_bytes_with_varint_length()?.is_empty())
            }),
            SLICE => {
                self.check_slice(reader.get_varint()?, reader.get_varint()?, reader.get_varint()?)
            }
            _ => Err(Fault::Malformed),
        }
    }

    pub fn note_delivery(&mut self) {
        self.delivered += 1;
        self.sliced.retain(|&(id, _)| id >= self.delivered);
    }

    fn check_id(&self, id: u64) -> Result<(), Fault> {
        require(id < self.delivered + WINDOW_MESSAGES)
    }

    fn check_slice(&mut self, id: u64, index: u64, count: u64) -> Result<(), Fault> {
        self.check_id(id)?;
        require(index < count && count <= MAX_MESSAGE_BYTES.div_ceil(SLICE_BYTES) as u64)?;
        if let Some(&(_, first_count)) = self.sliced.iter().find(|&&(other, _)| other == id) {
            return require(count == first_count);
        }
        if id >= self.delivered {
            self.sliced.push((id, count));
        }
        Ok(())
    }
}

pub(super) fn is_an_ack(packet: &[u8]) -> bool {
    packet.first() == Some(&ACK)
}

fn require(sound: bool) -> Result<(), Fault> {
    if sound { Ok(()) } else { Err(Fault::Malformed) }
}
