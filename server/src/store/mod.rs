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

use std::fs::File;
use std::time::{Duration, Instant};

use diesel::connection::SimpleConnection;
use diesel::prelude::*;

pub use self::audit::Audited;
pub use self::backup::back_up;
use self::intake::{Change, Intake};
use self::keeper::Keeper;
pub(crate) use self::matches::StoredMatch;
use self::matches::{MatchRow, SeatRow};
use self::rooms::RoomRow;
use self::setups::Setups;
use crate::journal::{Record, Recovered, Unreadable};

/// In the data folder.
pub const DATABASE: &str = "bullpen.db";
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
    commits: u64,
    _lock: Option<File>,
}

impl Store {
    /// Stores all of `batch`, or none of it. Once it returns, killing the process loses nothing.
    /// Returns how long it took.
    pub fn commit(&mut self, now: Duration, batch: &[Record]) -> Result<Duration, StoreFault> {
        let began = Instant::now();
        self.keeper.as_ref().map_or(Ok(()), Keeper::last_sync)?;
        let Self { db, setups, intake, .. } = self;
        // The usual batch. One statement is a transaction by itself, and a cheaper one.
        let is_one_statement = !intake.is_full()
            && matches!(batch, [Record::Room(room)] if setups.known_id(&room.setup).is_some());
        let mut write = |db: &mut Db| {
            let mut changes = Vec::with_capacity(batch.len());
            batch.iter().try_for_each(|record| enter(db, setups, record, &mut changes))?;
            intake.take(now, db, &changes)
        };
        let committed = if is_one_statement { write(db) } else { prepared::transaction(db, write) };
        if committed.is_err() {
            // It may name rows that were rolled back.
            *setups = Setups::default();
        }
        self.commits += u64::from(committed.is_ok());
        self.note_write();
        self.intake = committed?;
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
            self.intake = prepared::transaction(&mut self.db, |db| self.intake.file(db))?;
            self.note_write();
        }
        Ok(())
    }

    fn filed(&mut self) -> Result<&mut Db, StoreFault> {
        self.file_intake().map(|()| &mut self.db)
    }

    fn note_write(&self) {
        self.keeper.iter().for_each(Keeper::note_write);
    }
}

/// Writes what the record says of players, and adds the rest to `changes`.
fn enter(
    db: &mut Db,
    setups: &mut Setups,
    record: &Record,
    changes: &mut Vec<Change>,
) -> QueryResult<()> {
    match record {
        Record::Player { id, key, name } => accounts::save(db, *id, *key, name)?,
        Record::Room(room) => changes.push(Change::Room(RoomRow::of(db, setups, room)?)),
        Record::Audience(code, audience) => changes.push(Change::Audience(*code, audience.clone())),
        Record::Closed(code) => changes.push(Change::Closed(*code)),
        Record::SetAside(code) => changes.push(Change::SetAside(*code)),
        Record::Match(finished) => {
            changes.push(Change::Match(MatchRow::of(db, setups, finished)?));
            changes.extend(SeatRow::all_of(finished).map(Change::Seat));
            for player in &finished.players {
                if let Some([_, after]) = &player.skills {
                    accounts::save_skill(db, player.id, finished.setup.settings.game(), after)?;
                }
            }
        }
    }
    Ok(())
}
