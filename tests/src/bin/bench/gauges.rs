//! What Linux and the server say of a process.

use std::path::Path;
use std::process::Command;

use bullpen_server::host::admin::{self, Order};

/// `USER_HZ`, which Linux fixes.
const TICKS_PER_SECOND: f64 = 100.0;

/// User and system time, of all its threads.
pub fn cpu_seconds(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).expect("it is running");
    let fields = stat.rsplit(") ").next().expect("a name in brackets").split(' ');
    fields.skip(11).take(2).map(|it| it.parse::<f64>().expect("a number")).sum::<f64>()
        / TICKS_PER_SECOND
}

pub fn is_on_a_disk(folder: &Path) -> bool {
    let kind =
        Command::new("stat").args(["-f", "-c", "%T"]).arg(folder).output().expect("stat runs");
    !["tmpfs", "ramfs"].contains(&String::from_utf8_lossy(&kind.stdout).trim())
}

/// Each bound in milliseconds, and how many ticks so far were no later than that.
pub struct Lateness(Vec<(f64, u64)>);

impl Lateness {
    pub fn of(data: &Path) -> Result<Self, String> {
        let bucket = |line: &str| {
            let rest = line.strip_prefix("bullpen_tick_lateness_seconds_bucket{le=\"")?;
            let (bound, count) = rest.split_once("\"} ")?;
            Some((bound.parse::<f64>().ok()? * 1000.0, count.parse().ok()?))
        };
        Ok(Self(admin::order(data, Order::Metrics)?.lines().filter_map(bucket).collect()))
    }

    /// The lowest bound that this share of the ticks since `before` kept.
    pub fn bound_ms(&self, before: &Self, share: f64) -> Option<f64> {
        let since = || self.0.iter().zip(&before.0).map(|(now, then)| (now.0, now.1 - then.1));
        let all = since().next_back()?.1;
        since().find(|&(_, count)| count as f64 >= share * all as f64).map(|(bound, _)| bound)
    }
}
