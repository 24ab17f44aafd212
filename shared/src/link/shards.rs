//! netcode servers for the handshakes under way. Each takes only so many at once.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use renetcode::{NETCODE_KEY_BYTES, NetcodeServer, ServerAuthentication, ServerConfig};

use super::token::{PROTOCOL_ID, SEALED_ADDRESS};

const SLOTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shard(usize);

pub(super) struct Shards {
    pub key: [u8; NETCODE_KEY_BYTES],
    servers: Vec<(NetcodeServer, usize)>,
    with_room: BTreeSet<Shard>,
}

impl Shards {
    pub fn new() -> Self {
        let key = renetcode::generate_random_bytes();
        Self { key, servers: Vec::new(), with_room: BTreeSet::new() }
    }

    /// Holds a slot until it is [released](Self::release), so a token is never turned away.
    pub fn reserve(&mut self) -> Shard {
        let shard = self.with_room.pop_first().unwrap_or_else(|| self.add());
        let (_, reserved) = &mut self.servers[shard.0];
        *reserved += 1;
        if *reserved < SLOTS {
            self.with_room.insert(shard);
        }
        shard
    }

    pub fn release(&mut self, shard: Shard) {
        self.servers[shard.0].1 -= 1;
        self.with_room.insert(shard);
    }

    fn add(&mut self) -> Shard {
        let server = NetcodeServer::new(ServerConfig {
            current_time: Default::default(),
            // A client is taken out as soon as it has been accepted.
            max_clients: 1,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![SEALED_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: self.key },
        });
        self.servers.push((server, 0));
        Shard(self.servers.len() - 1)
    }
}

impl Index<Shard> for Shards {
    type Output = NetcodeServer;

    fn index(&self, shard: Shard) -> &NetcodeServer {
        &self.servers[shard.0].0
    }
}

impl IndexMut<Shard> for Shards {
    fn index_mut(&mut self, shard: Shard) -> &mut NetcodeServer {
        &mut self.servers[shard.0].0
    }
}
