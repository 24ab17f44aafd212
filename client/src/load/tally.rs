//! What a load has seen. Those of several processes add up.

use std::time::Duration;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// From a move to its verdict.
    pub actions: Times,
    /// From dialling to having a place.
    pub joins: Times,
    pub rejected: u64,
    pub skipped: u64,
    pub disconnects: u64,
    pub bot_timeouts: u64,
    pub updates: u64,
    pub down: Traffic,
    pub up: Traffic,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Traffic {
    pub datagrams: u64,
    /// With no UDP or IP headers.
    pub bytes: u64,
}

/// In microseconds, to three digits.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, u64)>", into = "Vec<(u64, u64)>")]
pub struct Times(Histogram<u64>);

impl Tally {
    pub fn add(&mut self, other: &Self) {
        self.actions.0 += &other.actions.0;
        self.joins.0 += &other.joins.0;
        self.rejected += other.rejected;
        self.skipped += other.skipped;
        self.disconnects += other.disconnects;
        self.bot_timeouts += other.bot_timeouts;
        self.updates += other.updates;
        for (mine, theirs) in [(&mut self.down, other.down), (&mut self.up, other.up)] {
            mine.datagrams += theirs.datagrams;
            mine.bytes += theirs.bytes;
        }
    }
}

impl Traffic {
    pub(super) fn note(&mut self, bytes: usize) {
        self.datagrams += 1;
        self.bytes += bytes as u64;
    }
}

impl Times {
    pub(super) fn note(&mut self, time: Duration) {
        self.0 += time.as_micros() as u64;
    }

    pub fn count(&self) -> u64 {
        self.0.len()
    }

    pub fn percentile_ms(&self, percentile: f64) -> Option<f64> {
        (self.count() > 0).then(|| self.0.value_at_percentile(percentile) as f64 / 1000.0)
    }
}

impl Default for Times {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three digits are allowed"))
    }
}

impl From<Vec<(u64, u64)>> for Times {
    fn from(counts: Vec<(u64, u64)>) -> Self {
        let mut times = Self::default();
        for (micros, count) in counts {
            times.0.record_n(micros, count).expect("it grows to hold any time");
        }
        times
    }
}

impl From<Times> for Vec<(u64, u64)> {
    fn from(times: Times) -> Self {
        times.0.iter_recorded().map(|it| (it.value_iterated_to(), it.count_at_value())).collect()
    }
}
