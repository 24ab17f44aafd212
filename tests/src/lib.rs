//! Bullpen on a fake clock.
//!
//! A [`World`] holds the real server engine, the real encrypted link and real client sessions,
//! joined by an in-memory network. Time passes only when a test says so.
//!
//! ```
//! use bullpen_tests::{World, secs};
//!
//! let mut world = World::new(7);
//! let [first, second] = world.baseball_table();
//! world.advance(secs(14));
//! assert_eq!(world.timer(first), ["Time left 00:01", "Your turn / 3 chances left"]);
//! world.advance(secs(1));
//! assert_eq!(world.timer(second), ["Time left 00:15", "Your turn / 3 chances left"]);
//! ```

pub mod arena;
pub mod fuzz;
mod moves;
mod network;
mod observe;
mod player;
pub mod programs;
mod server;
mod setups;
pub mod simulator;
mod world;

use std::time::{Duration, Instant};

pub use network::{Network, Way};
pub use player::{Player, Transcript};
pub use world::World;

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub const fn millis(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// For benchmarks: times `work` on each sample's number, and prints the median and the p99.
pub fn report(what: &str, samples: usize, mut work: impl FnMut(usize)) {
    let time = |sample| {
        let start = Instant::now();
        work(sample);
        start.elapsed()
    };
    report_times(what, (0..samples).map(time).collect());
}

pub fn report_times(what: &str, mut times: Vec<Duration>) {
    let samples = times.len();
    times.sort();
    println!("{what}: median {:.2?}, p99 {:.2?}", times[samples / 2], times[samples * 99 / 100]);
}

/// Runs the example in the testing guide.
#[cfg(doctest)]
#[doc = include_str!("../../docs/testing.md")]
struct Guide;
