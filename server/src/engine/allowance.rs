//! How often each network may do something, such as giving a wrong password. Unlike a rate limit,
//! it can be asked without being spent.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(3600);
const MAX_NETWORKS: usize = 50_000;

/// An hour's worth may be spent at once, and comes back evenly.
pub(super) struct Allowance {
    each: Duration,
    whole_again_at: HashMap<IpAddr, Duration>,
}

impl Allowance {
    pub fn per_hour(count: u32) -> Self {
        Self { each: HOUR / count, whole_again_at: HashMap::new() }
    }

    pub fn is_spent(&self, now: Duration, network: IpAddr) -> bool {
        self.whole_again_at.get(&network).is_some_and(|&at| at + self.each > now + HOUR)
    }

    pub fn spend(&mut self, now: Duration, network: IpAddr) {
        if self.whole_again_at.len() == MAX_NETWORKS {
            // The half that has spent least is forgiven.
            let mut times: Vec<_> = self.whole_again_at.values().copied().collect();
            let median = *times.select_nth_unstable(MAX_NETWORKS / 2).1;
            self.whole_again_at.retain(|_, at| *at > median);
        }
        let at = self.whole_again_at.entry(network).or_default();
        *at = (now.max(*at) + self.each).min(now + HOUR);
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn it_is_spent_at_once_comes_back_evenly_and_is_not_lost_among_other_networks() {
        let (mut allowance, network) = (Allowance::per_hour(60), |n| Ipv4Addr::from_bits(n).into());
        for _ in 0..60 {
            assert!(!allowance.is_spent(Duration::ZERO, network(0)));
            allowance.spend(Duration::ZERO, network(0));
        }
        (0..1000).for_each(|_| allowance.spend(Duration::ZERO, network(0)));
        (1..200_000).for_each(|other| allowance.spend(Duration::ZERO, network(other)));
        assert!(allowance.whole_again_at.len() <= MAX_NETWORKS);
        let is_spent = |seconds| allowance.is_spent(Duration::from_secs(seconds), network(0));
        assert_eq!([0, 59, 60].map(is_spent), [true, true, false]);
    }
}
