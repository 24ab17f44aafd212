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
        let clock = self.0.clock();
        clock.advance(now.saturating_sub(clock.now().into()));
        self.0.check().is_ok()
    }
}
