//! Rate limits that run on the server's time.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::middleware::NoOpMiddleware;
use governor::nanos::Nanos;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(5).unwrap();

/// The latest time that a limit was told.
#[derive(Default)]
struct Told(Cell<Duration>);

impl Clock for Told {
    type Instant = Nanos;

    fn now(&self) -> Nanos {
        self.0.get().into()
    }
}

pub struct Rate(RateLimiter<NotKeyed, InMemoryState, Told, NoOpMiddleware<Nanos>>);

impl Rate {
    pub fn per_second(rate: NonZeroU32) -> Self {
        let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self(RateLimiter::direct_with_clock(quota, Told::default()))
    }

    pub fn allows(&mut self, now: Duration) -> bool {
        self.allows_cost(now, 1)
    }

    /// A cost above the whole burst is never allowed.
    pub fn allows_cost(&mut self, now: Duration, cost: u32) -> bool {
        self.0.clock().0.update(|told| told.max(now));
        NonZeroU32::new(cost).is_none_or(|cost| matches!(self.0.check_n(cost), Ok(Ok(()))))
    }
}
