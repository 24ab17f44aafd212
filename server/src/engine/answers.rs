//! Answers the hall's queries from the store.

use std::sync::Arc;

use bullpen_shared::protocol::{Found, Goodbye, Lookup, MatchId, Refusal, Replay};

use super::Engine;
use crate::contain::contain;
use crate::hall::Query;
use crate::journal::{PlayerId, Setup, Unreadable, replay};
use crate::log::Entry;
use crate::store::{StoreFault, StoredMatch};

impl Engine {
    pub(super) fn answer(&mut self, query: Query) {
        let now = self.clock.now();
        match query {
            Query::Arrival(arrival) if !self.admissions.is_connected(arrival.client) => {}
            Query::Arrival(arrival) => {
                let (key, name) = (arrival.key, arrival.hello.name.as_ref());
                let taken = name.map_or(Ok(false), |name| self.store.is_taken(name, key));
                let found = taken.and_then(|taken| Ok((self.store.account(key)?, taken)));
                match self.read(found) {
                    Ok((account, taken)) => self.hall.handle_arrival(now, arrival, account, taken),
                    Err(_) => self.dismiss(arrival.client, Goodbye::DiskFailing),
                }
            }
            Query::IsTaken { asker, key, name } => {
                let taken = self.store.is_taken(&name, key);
                let taken = self.read(taken);
                self.hall.handle_name(now, asker, name, taken);
            }
            Query::LookUp { asker, lookup } => {
                let found = self.look_up(asker.player, lookup);
                self.hall.handle_found(now, asker, found);
            }
        }
    }

    fn look_up(&mut self, asker: PlayerId, lookup: Lookup) -> Result<Found, Refusal> {
        let today = self.clock.now().date;
        if !matches!(lookup, Lookup::Leaders { .. }) {
            // If this fails so will the next commit, which tells everyone and logs the cause.
            self.store.file_intake().or(Err(Refusal::CannotStore))?;
        }
        let found = match lookup {
            Lookup::History { before } => {
                self.store.history(asker, before, today).map(Arc::new).map(Found::History)
            }
            Lookup::Leaders { game, page } => {
                self.store.leaders(asker, game, page, today).map(Arc::new).map(Found::Leaders)
            }
            Lookup::Replay(id) => {
                let StoredMatch { summary, setup: Setup { settings, content }, .. } =
                    self.stored_match(asker, id)?;
                Ok(Found::Replay(Box::new(Replay { summary, settings, content })))
            }
            Lookup::Steps { id, from } => {
                let StoredMatch { summary, setup, tape } = self.stored_match(asker, id)?;
                let steps = contain(|| replay::steps(&setup, &tape, summary.seat, from))
                    .unwrap_or_else(|cause| Err(Unreadable::because(&*cause)));
                steps
                    .map(|(steps, more)| Found::Steps { id, from, steps, more })
                    .map_err(Into::into)
            }
        };
        self.read(found)
    }

    fn stored_match(&mut self, asker: PlayerId, id: MatchId) -> Result<StoredMatch, Refusal> {
        let stored = self.store.stored_match(asker, id);
        self.read(stored)?.ok_or(Refusal::UnknownMatch { id })
    }

    /// The operator gets the cause, and the player a refusal.
    pub(super) fn read<T>(&mut self, result: Result<T, StoreFault>) -> Result<T, Refusal> {
        result.map_err(|fault| {
            self.note(Entry::CannotRead(fault));
            Refusal::CannotRead
        })
    }
}
