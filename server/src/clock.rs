//! The server's time. Tick *n* falls at *n* / rate seconds, so lateness never accumulates.

use std::time::Duration;

use bullpen_shared::protocol::Date;
use serde::Deserialize;

/// A longer gap between two steps is a stall (a suspend, a debugger), and no time at all.
const STALL: Duration = Duration::from_secs(1);
const NANOS_PER_SECOND: u128 = 1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u64);

/// Ticks per second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub struct TickRate(u64);

impl Default for TickRate {
    fn default() -> Self {
        Self(50)
    }
}

impl TryFrom<i64> for TickRate {
    type Error = &'static str;

    fn try_from(hertz: i64) -> Result<Self, Self::Error> {
        let valid = (10..=1000).contains(&hertz);
        valid.then_some(Self(hertz as u64)).ok_or("expected 10 to 1000 ticks a second")
    }
}

impl TickRate {
    fn time_of(self, tick: Tick) -> Duration {
        // Rounded down, so that a turn begun on a tick is a whole number of ticks long.
        Duration::from_nanos((u128::from(tick.0) * NANOS_PER_SECOND / u128::from(self.0)) as u64)
    }

    fn ticks_covering(self, time: Duration) -> u64 {
        (time.as_nanos() * u128::from(self.0)).div_ceil(NANOS_PER_SECOND) as u64
    }
}

/// The tick that is being played, and the present time, which may be later.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    pub tick: Tick,
    pub time: Duration,
    /// Only for what is stored. No deadline depends on it.
    pub date: Date,
    rate: TickRate,
}

impl Now {
    /// The first tick that is at least `wait` after `tick`.
    pub(crate) fn after(self, tick: Tick, wait: Duration) -> Tick {
        Tick(tick.0 + self.rate.ticks_covering(wait))
    }

    pub(crate) fn until(self, tick: Tick) -> Duration {
        self.rate.time_of(tick).saturating_sub(self.time)
    }

    pub(crate) fn seconds_since(self, start: Tick) -> u32 {
        ((self.tick.0 - start.0) / self.rate.0) as u32
    }

    /// When [`seconds_since`](Self::seconds_since) next changes.
    pub(crate) fn next_second_since(self, start: Tick) -> Tick {
        Tick(start.0 + u64::from(self.seconds_since(start) + 1) * self.rate.0)
    }
}

/// A deadline, and the seconds left that are derived from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Countdown {
    pub deadline: Tick,
    seconds: u16,
}

impl Countdown {
    /// Counts from the present time and rounds up, so that every wait gets its full length.
    pub fn start(now: Now, limit: Duration) -> Self {
        let start = Tick(now.rate.ticks_covering(now.time));
        Self::start_at(now, if limit.is_zero() { now.tick } else { start }, limit)
    }

    /// Stands at its full time until `start`.
    pub fn start_at(now: Now, start: Tick, limit: Duration) -> Self {
        Self {
            deadline: now.after(start, limit),
            seconds: limit.as_millis().div_ceil(1000).try_into().unwrap_or(u16::MAX),
        }
    }

    pub fn seconds_left(self, now: Now) -> u16 {
        let ticks = self.deadline.0.saturating_sub(now.tick.0);
        ticks.div_ceil(now.rate.0).min(self.seconds.into()) as u16
    }

    pub fn is_over(self, now: Now) -> bool {
        self.deadline <= now.tick
    }

    /// When the seconds left next change.
    pub fn next_step(self, now: Now) -> Tick {
        let whole_seconds = self.seconds_left(now).saturating_sub(1);
        Tick(self.deadline.0.saturating_sub(u64::from(whole_seconds) * now.rate.0))
    }
}

/// Turns the host's time into ticks.
#[derive(Debug)]
pub(crate) struct Clock {
    now: Now,
    host_time: Duration,
    uptime: Duration,
    /// While it is, connections' time goes on and the games' does not.
    pub frozen: bool,
}

impl Clock {
    pub fn new(rate: TickRate) -> Self {
        let now = Now { tick: Tick(0), time: Duration::ZERO, date: Date::default(), rate };
        Self { now, host_time: Duration::ZERO, uptime: Duration::ZERO, frozen: false }
    }

    pub fn now(&self) -> Now {
        self.now
    }

    /// The host's time less the stalls.
    pub fn uptime(&self) -> Duration {
        self.uptime
    }

    pub fn set_date(&mut self, date: Date) {
        self.now.date = date;
    }

    /// Moves the present time. Returns the length of the stall, if this was the end of one.
    pub fn observe(&mut self, host_time: Duration) -> Option<Duration> {
        let gap = host_time.saturating_sub(self.host_time);
        self.host_time += gap;
        if gap > STALL {
            return Some(gap);
        }
        self.uptime += gap;
        if !self.frozen {
            self.now.time += gap;
        }
        None
    }

    /// How long the next tick has been due, if it is.
    pub fn lateness(&self) -> Option<Duration> {
        self.now.time.checked_sub(self.next_tick_time()).filter(|_| !self.frozen)
    }

    pub fn advance_tick(&mut self) {
        self.now.tick.0 += 1;
    }

    /// When the next tick falls, in the host's time.
    pub fn next_wake(&self) -> Duration {
        let until_next = self.next_tick_time().saturating_sub(self.now.time);
        self.host_time + if self.frozen { self.now.rate.time_of(Tick(1)) } else { until_next }
    }

    fn next_tick_time(&self) -> Duration {
        self.now.rate.time_of(Tick(self.now.tick.0 + 1))
    }
}
