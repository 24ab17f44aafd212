//! Writing to the store, and waiting when it cannot be written.
//!
//! Once a commit has failed, its batch is kept and tried again. Until it succeeds the games' clock
//! is frozen, requests are refused, and all that the hall has to say is held back.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

use bullpen_shared::link::{ClientId, Urgency};
use bullpen_shared::protocol::{Date, Event, Notice, Refusal, ToServer, Update};

use super::Engine;
use crate::journal::Record;
use crate::log::Entry;

const RETRY_EVERY: Duration = Duration::from_millis(500);
const DELETE_EVERY: Duration = Duration::from_secs(60);
const DELETE_MORE_AFTER: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Commits {
    batch: Vec<Record>,
    retry_at: Duration,
    /// Each client's latest automatic request since the failure.
    deferred: BTreeMap<ClientId, ToServer>,
    keep_days: Option<NonZeroU32>,
    delete_at: Duration,
}

impl Commits {
    pub fn new(keep_days: Option<NonZeroU32>) -> Self {
        Self { keep_days, ..Self::default() }
    }
}

impl Engine {
    /// Returns whether all that the hall has done is stored.
    pub(super) fn commit(&mut self) -> bool {
        if self.closing || self.clock.uptime() < self.commits.retry_at {
            return false;
        }
        self.hall.take_records(&mut self.commits.batch);
        if self.commits.batch.is_empty() {
            return true;
        }
        let committed = self.store.commit(self.clock.uptime(), &self.commits.batch);
        if let Err(fault) = committed.map(|took| self.metrics.commit_time.note(took)) {
            self.commits.retry_at = self.clock.uptime() + RETRY_EVERY;
            if !std::mem::replace(&mut self.clock.frozen, true) {
                self.note(Entry::CannotStore(fault));
                self.tell_everyone(Notice::CannotStore);
            }
            return false;
        }
        self.commits.batch.clear();
        if !std::mem::take(&mut self.clock.frozen) {
            return true;
        }
        self.note(Entry::StoringAgain);
        self.tell_everyone(Notice::StoringAgain);
        for (client, message) in std::mem::take(&mut self.commits.deferred) {
            self.hall.handle_request(self.clock.now(), client, message);
        }
        self.commit()
    }

    pub(super) fn refuse_for_now(&mut self, client: ClientId, message: ToServer) {
        let refused = match message.request.is_automatic() {
            true => self.commits.deferred.insert(client, message),
            false => Some(message),
        };
        if let Some(ToServer { number, .. }) = refused {
            self.refuse(client, number, Refusal::CannotStore);
        }
    }

    /// The work that no player waits for.
    pub(super) fn tend_store(&mut self) {
        // Nothing is lost if it fails. So will a commit, which tells everyone and logs the cause.
        let _ = self.store.file_if_due(self.clock.uptime());
        self.delete_old_matches();
    }

    fn delete_old_matches(&mut self) {
        let due = self.commits.delete_at <= self.clock.uptime() && !self.clock.frozen;
        let Some(days) = self.commits.keep_days.filter(|_| due) else { return };
        let oldest_kept = Date(self.clock.now().date.0 - i64::from(days.get()) * Date::DAY);
        let more = self.store.delete_some_before(oldest_kept).unwrap_or_else(|fault| {
            self.note(Entry::CannotDelete(fault));
            false
        });
        self.commits.delete_at =
            self.clock.uptime() + if more { DELETE_MORE_AFTER } else { DELETE_EVERY };
    }

    fn tell_everyone(&mut self, notice: Notice) {
        for client in self.admissions.connected() {
            let events = vec![Event::Notice(notice.clone())];
            self.send(client, Update { events, ..Update::default() }, Urgency::News);
        }
    }
}
