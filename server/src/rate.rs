//! Rate limits that run on the server's time.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::{Clock, FakeRelativeClock};
use governor::middleware::NoOpMiddleware;
use governor::nanos::Nanos;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(5).unwrap();

pub struct Rate(RateLimiter<NotKeyed, InMemoryState, FakeRelativeClock, NoOpMiddleware<Nanos>>);

impl Rate {
    pub fn per_second(rate: NonZeroU32) -> Self {
        let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self(RateLimiter::direct_with_clock(quota, FakeRelativeClock::default()))
    }

    pub fn allows(&mut self, now: Duration) -> bool {
        self.allows_cost(now, 1)
    }

    /// A cost above the whole burst is never allowed.
    pub fn allows_cost(&mut self, now: Duration, cost: u32) -> bool {
        let clock = self.0.clock();
        clock.advance(now.saturating_sub(clock.now().into()));
        NonZeroU32::new(cost).is_none_or(|cost| matches!(self.0.check_n(cost), Ok(Ok(()))))
    }
}
