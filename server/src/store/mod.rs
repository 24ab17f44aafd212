//! The journal's home: one SQLite database, through diesel.

mod accounts;
mod audit;
mod backup;
mod intake;
mod keeper;
mod matches;
mod open;
mod prepared;
mod rooms;
mod sanctions;
mod schema;
mod sealed;
mod setups;
mod tray;

use std::fs::File;
use std::time::{Duration, Instant};

use bullpen_shared::codec;
use diesel::connection::SimpleConnection;
use diesel::prelude::*;

pub use self::audit::Audited;
pub use self::backup::back_up;
use self::intake::{Change, Intake};
use self::keeper::Keeper;
pub(crate) use self::matches::StoredMatch;
use self::setups::Setups;
use self::tray::Tray;
use crate::journal::{Record, Recovered, Unreadable};

/// In the data folder.
pub const DATABASE: &str = "bullpen.db";
/// Beside it, with a busy server's latest commits.
pub const TRAY: &str = "bullpen.db-tray";
/// Past this, the write-ahead log is emptied into the database between two commits.
pub const LOG_LIMIT_BYTES: u64 = 16 << 20;

type Db = SqliteConnection;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StoreFault(String);

impl StoreFault {
    fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn as_damage(&self) -> Self {
        Self(format!("it is damaged ({self}); restore a backup, or move it away to start afresh"))
    }
}

impl From<diesel::result::Error> for StoreFault {
    fn from(error: diesel::result::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Unreadable> for StoreFault {
    fn from(Unreadable(cause): Unreadable) -> Self {
        Self(cause)
    }
}

impl From<diesel::result::Error> for Unreadable {
    fn from(error: diesel::result::Error) -> Self {
        Self::because(error)
    }
}

/// The fields are dropped in this order, so that the lock is held until the files are closed.
pub struct Store {
    keeper: Option<Keeper>,
    db: Db,
    setups: Setups,
    intake: Intake,
    tray: Tray,
    commits: u64,
    _lock: Option<File>,
}

impl Store {
    /// Stores all of `batch`, or none of it. Once it returns, killing the process loses nothing.
    /// Returns how long it took.
    pub fn commit(&mut self, now: Duration, batch: &[Record]) -> Result<Duration, StoreFault> {
        let began = Instant::now();
        self.keeper.as_ref().map_or(Ok(()), Keeper::last_sync)?;
        self.intake.note_batch(now, batch.len());
        if !self.put_in_tray(now, batch) {
            self.transact(|db, setups, intake, tray| {
                batch.iter().try_for_each(|record| accounts::enter(db, record))?;
                let changes = Change::all_of(batch, |setup| setups.id_of(db, setup))?;
                intake.take(now, db, tray, &changes)
            })?;
        }
        self.commits += 1;
        Ok(began.elapsed())
    }

    pub fn recover(&mut self) -> Result<Recovered, StoreFault> {
        self.file_intake()?;
        let Self { db, setups, .. } = self;
        db.transaction(|db| {
            let (last_player, last_match) = (accounts::last_id(db)?, matches::last_id(db)?);
            Ok(Recovered { last_player, last_match, rooms: rooms::recover(db, setups)? })
        })
    }

    /// How many batches have been stored since it was opened.
    pub fn commits(&self) -> u64 {
        self.commits
    }

    /// For tests, which damage or stop the database with it.
    pub fn execute(&mut self, sql: &str) -> Result<(), StoreFault> {
        self.tray.close();
        Ok(self.db.batch_execute(sql)?)
    }

    /// For tests, which have too few players to make a rush.
    pub fn set_rush(&mut self, changes: usize) {
        self.intake.rush_changes = changes;
    }

    /// Keeps the tables from lagging for long behind what has been committed.
    pub(crate) fn file_if_due(&mut self, now: Duration) -> Result<(), StoreFault> {
        if self.intake.take_alarm(now) { self.file_intake() } else { Ok(()) }
    }

    /// Puts every room and match in its table. Whatever reads those does this first.
    pub(crate) fn file_intake(&mut self) -> Result<(), StoreFault> {
        if !self.intake.is_empty() {
            self.transact(|db, _, intake, tray| intake.file(db, tray))?;
        }
        Ok(())
    }

    fn filed(&mut self) -> Result<&mut Db, StoreFault> {
        self.file_intake().map(|()| &mut self.db)
    }

    /// Returns whether it could go there. What needs the database cannot.
    fn put_in_tray(&mut self, now: Duration, batch: &[Record]) -> bool {
        let Self { setups, intake, tray, .. } = self;
        if !tray.is_open() || !intake.wants_a_row() || batch.iter().any(accounts::are_changed_by) {
            return false;
        }
        let Ok(changes) = Change::all_of(batch, |setup| setups.known_id(setup).ok_or(())) else {
            return false;
        };
        let row = codec::encode_all(&changes);
        let counted = intake.count_row(now, &row);
        let stored = tray.append(row);
        if stored {
            *intake = counted;
            self.note_write();
        }
        stored
    }

    /// `write` must store the tray's rows, which it is given.
    fn transact(
        &mut self,
        write: impl FnOnce(&mut Db, &mut Setups, Intake, &[Vec<u8>]) -> QueryResult<Intake>,
    ) -> Result<(), StoreFault> {
        let Self { keeper, db, setups, intake, tray, .. } = self;
        tray.close();
        let mark = tray.next_mark(keeper.as_ref().and_then(Keeper::synced_lap));
        let committed = prepared::transaction(db, |db| {
            db.execute_returning_count(&mark)?;
            write(db, setups, *intake, tray.rows())
        });
        // It may name rows that were rolled back.
        *intake = committed.inspect_err(|_| *setups = Setups::default())?;
        tray.empty(mark);
        keeper.iter().for_each(|keeper| keeper.note_lap(mark.lap));
        self.note_write();
        Ok(())
    }

    /// So that a stopped server's database is whole by itself, and an empty tray shows it.
    fn clear_tray(&mut self) -> Result<(), StoreFault> {
        if !self.tray.rows().is_empty() {
            self.transact(|db, _, intake, tray| intake::insert(db, tray).map(|()| intake))?;
        }
        self.keeper.take().map_or(Ok(()), Keeper::sync_and_stop)?;
        self.tray.truncate().map_err(StoreFault::because)
    }

    fn note_write(&self) {
        self.keeper.iter().for_each(Keeper::note_write);
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // Without a keeper it is in memory, or was refused.
        if self.keeper.is_some()
            && let Err(fault) = self.clear_tray()
        {
            tracing::warn!("keep {TRAY} with the database, which cannot take it in: {fault}");
        }
    }
}
