//! Who holds each token. A connection's player is looked up here by client id alone: netcode's own
//! `user_data` can be swapped between two handshakes.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::net::{IpAddr, Ipv6Addr};

use bullpen_shared::gate::{Fingerprint, Hello};
use bullpen_shared::link::ClientId;
use rustc_hash::FxHashMap;

struct Admission {
    key: Fingerprint,
    network: IpAddr,
}

#[derive(Default)]
pub(super) struct Admissions {
    admitted: FxHashMap<ClientId, Admission>,
    /// Tokens that have not been used yet: at most one for each player.
    expected: BTreeMap<Fingerprint, (ClientId, Hello)>,
    per_network: HashMap<IpAddr, usize>,
}

impl Admissions {
    pub fn expect(&mut self, client: ClientId, key: Fingerprint, address: IpAddr, hello: Hello) {
        let network = network_of(address);
        *self.per_network.entry(network).or_default() += 1;
        self.admitted.insert(client, Admission { key, network });
        self.expected.insert(key, (client, hello));
    }

    /// Voids the player's unused token, if they have one.
    pub fn withdraw(&mut self, key: Fingerprint) -> Option<ClientId> {
        let &(client, _) = self.expected.get(&key)?;
        self.forget(client);
        Some(client)
    }

    pub fn withdraw_all(&mut self) -> Vec<ClientId> {
        let keys: Vec<_> = self.expected.keys().copied().collect();
        keys.into_iter().filter_map(|key| self.withdraw(key)).collect()
    }

    /// Answers once for each token.
    pub fn arrive(&mut self, client: ClientId) -> Option<(Fingerprint, Hello)> {
        let key = self.admitted.get(&client)?.key;
        self.expected.get(&key).filter(|(expected, _)| *expected == client)?;
        self.expected.remove(&key).map(|(_, hello)| (key, hello))
    }

    pub fn forget(&mut self, client: ClientId) {
        self.arrive(client);
        let Some(admission) = self.admitted.remove(&client) else { return };
        if let Entry::Occupied(mut count) = self.per_network.entry(admission.network) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }

    /// Those whose token has been used, in a fixed order.
    pub fn connected(&self) -> Vec<ClientId> {
        let mut clients: Vec<_> =
            self.admitted.keys().copied().filter(|&it| self.is_connected(it)).collect();
        clients.sort();
        clients
    }

    pub fn is_connected(&self, client: ClientId) -> bool {
        let is_expected =
            |key| self.expected.get(key).is_some_and(|(expected, _)| *expected == client);
        self.admitted.get(&client).is_some_and(|admission| !is_expected(&admission.key))
    }

    pub fn expected(&self) -> usize {
        self.expected.len()
    }

    pub fn connections_from(&self, address: IpAddr) -> usize {
        self.per_network.get(&network_of(address)).copied().unwrap_or(0)
    }

    pub fn network(&self, client: ClientId) -> Option<IpAddr> {
        Some(self.admitted.get(&client)?.network)
    }

    pub fn len(&self) -> usize {
        self.admitted.len()
    }
}

/// One IPv6 household has a whole /64.
pub(crate) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
