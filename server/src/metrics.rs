//! The server's figures, in Prometheus's text format. No label holds anything that a player typed.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Registry, Unit};

use crate::hall::Census;

const BOUNDS_MS: [f64; 14] =
    [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 20.0, 50.0, 100.0, 300.0, 1000.0];

pub struct Timing(Histogram);

impl Default for Timing {
    fn default() -> Self {
        Self(Histogram::new(BOUNDS_MS.map(|ms| ms / 1000.0)))
    }
}

impl Timing {
    pub fn note(&self, time: Duration) {
        self.0.observe(time.as_secs_f64());
    }
}

#[derive(Default)]
pub struct Metrics {
    pub tick_time: Timing,
    pub tick_lateness: Timing,
    pub round_trip: Timing,
    pub commit_time: Timing,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Metrics {
    pub(crate) fn count_refusal(&self, reason: &'static str) {
        self.refusals.get_or_create(&[("reason", reason)]).inc();
    }

    pub fn render(&self, census: Census) -> String {
        let mut registry = Registry::with_prefix("bullpen");
        for (name, help, count) in [
            ("players", "Players who are connected or have a seat kept", census.players),
            ("bots", "Computer players", census.bots),
            ("rooms", "Open rooms", census.rooms),
            ("queued", "Players who wait for a match", census.tickets),
        ] {
            registry.register(name, help, ConstGauge::new(count as i64));
        }
        for (name, help, timing) in [
            ("tick", "How long a pass of the loop took in which a tick fell", &self.tick_time),
            ("tick_lateness", "How long after its time a tick was run", &self.tick_lateness),
            ("round_trip", "Round trips to players", &self.round_trip),
            ("commit", "How long a write to the journal took", &self.commit_time),
        ] {
            registry.register_with_unit(name, help, Unit::Seconds, timing.0.clone());
        }
        registry.register("refusals", "Refused requests and connections", self.refusals.clone());
        let mut text = String::new();
        encode(&mut text, &registry).expect("a string takes any write");
        text
    }
}
