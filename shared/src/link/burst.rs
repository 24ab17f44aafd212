//! Datagrams that wait to be sent together: the kernel's work and ours are both quicker when not
//! taking turns.

use std::net::SocketAddr;
use std::ops::Range;

/// So many stay in the processor's cache, and hold the first up for well under a millisecond.
const DATAGRAMS: usize = 256;

#[derive(Default)]
pub(super) struct Burst {
    bytes: Vec<u8>,
    datagrams: Vec<(SocketAddr, Range<usize>)>,
}

impl Burst {
    /// `append` adds one datagram to the bytes that it is given.
    pub fn push(&mut self, to: SocketAddr, append: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        append(&mut self.bytes);
        self.datagrams.push((to, start..self.bytes.len()));
    }

    pub fn is_full(&self) -> bool {
        self.datagrams.len() >= DATAGRAMS
    }

    pub fn release(&mut self, mut send: impl FnMut(SocketAddr, &[u8])) {
        self.datagrams.drain(..).for_each(|(to, range)| send(to, &self.bytes[range]));
        self.bytes.clear();
    }
}
