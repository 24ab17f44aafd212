//! Holds log entries for the host, at a rate that no client can raise.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::time::Duration;

use crate::log::Entry;
use crate::rate::Rate;

const ENTRIES_PER_SECOND: NonZeroU32 = NonZeroU32::new(20).unwrap();

pub(super) struct Logbook {
    entries: VecDeque<Entry>,
    rate: Rate,
    skipped: u64,
}

impl Default for Logbook {
    fn default() -> Self {
        Self { entries: VecDeque::new(), rate: Rate::per_second(ENTRIES_PER_SECOND), skipped: 0 }
    }
}

impl Logbook {
    pub fn note(&mut self, now: Duration, entry: Entry) {
        if !entry.is_never_skipped() && !self.rate.allows(now) {
            self.skipped += 1;
            return;
        }
        if self.skipped > 0 {
            self.entries.push_back(Entry::Skipped(std::mem::take(&mut self.skipped)));
        }
        self.entries.push_back(entry);
    }

    pub fn poll(&mut self) -> Option<Entry> {
        self.entries.pop_front()
    }
}
