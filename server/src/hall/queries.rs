//! What the hall asks the store. Each answer comes back as an input, after the next commit and
//! before any datagram, so it is never out of date.

use bullpen_shared::gate::{Fingerprint, Hello};
use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::{Found, Lookup, Refusal};
use bullpen_shared::text::Name;

use super::Hall;
use crate::clock::Now;
use crate::journal::PlayerId;

pub(crate) enum Query {
    /// Whose key this is, and whether the name in the hello is taken.
    Arrival(Arrival),
    IsTaken {
        asker: Asker,
        key: Fingerprint,
        name: Name,
    },
    LookUp {
        asker: Asker,
        lookup: Lookup,
    },
}

pub(crate) struct Arrival {
    pub client: ClientId,
    pub key: Fingerprint,
    pub hello: Hello,
}

/// The request that waits for an answer.
#[derive(Clone, Copy)]
pub(crate) struct Asker {
    pub player: PlayerId,
    pub client: ClientId,
    pub number: u32,
}

impl Hall {
    pub fn handle_name(
        &mut self,
        now: Now,
        asker: Asker,
        name: Name,
        taken: Result<bool, Refusal>,
    ) {
        if self.players.by_client(asker.client).is_some() {
            let renamed = taken.and_then(|taken| self.rename(now, asker.player, name, taken));
            self.answer(now, asker, renamed);
        }
    }

    pub fn handle_found(&mut self, now: Now, asker: Asker, found: Result<Found, Refusal>) {
        if self.players.by_client(asker.client).is_some()
            && let Some(update) = self.players.touch(asker.player)
        {
            let verdict = found.map(|found| update.found = Some(Box::new(found)));
            self.answer(now, asker, verdict);
        }
    }
}
