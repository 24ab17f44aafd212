//! Where changes to rooms and matches go in.
//!
//! Usually that is straight into their tables. But that writes a page for almost every room, seat
//! and match, so in a rush each batch becomes one row, in the tray or in the table `intake`. Many
//! such are filed together: each room is written once, and each page of an index.

use std::time::Duration;

use bullpen_shared::codec;
use bullpen_shared::protocol::RoomCode;
use diesel::prelude::*;
use diesel::result::Error::DeserializationError;
use diesel::sql_types::Binary;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Db;
use super::matches::{MatchRow, SeatRow};
use super::prepared::statement;
use super::rooms::{self, RoomRow};
use super::schema::intake;
use crate::journal::{Audience, Record, Setup};

/// This many changes within one spell are a rush.
const RUSH_CHANGES: usize = 32;
const SPELL: Duration = Duration::from_millis(250);
/// Filing this much holds the loop up for about a tick. Only an overloaded server's rows reach it.
const FILE_AT_BYTES: usize = 4 << 20;
/// A row counts as no less, so that any other server is held up for a few milliseconds.
const LEAST_ROW_BYTES: usize = FILE_AT_BYTES / 512;
const FILE_AFTER: Duration = Duration::from_secs(5);
const DAMAGED: &str = "it is damaged (in the table `intake`); restore a backup";

/// Stored by position. A migration that alters these tables must read the old shape.
#[derive(Serialize, Deserialize)]
pub(super) enum Change {
    Room(RoomRow),
    Audience(RoomCode, Audience),
    Closed(RoomCode),
    SetAside(RoomCode),
    Match(MatchRow),
    Seat(SeatRow),
}

impl Change {
    /// All but what the batch says of players.
    pub fn all_of<E>(
        batch: &[Record],
        mut id_of: impl FnMut(&Setup) -> Result<i64, E>,
    ) -> Result<Vec<Self>, E> {
        let mut changes = Vec::with_capacity(batch.len());
        for record in batch {
            match record {
                Record::Player { .. } => {}
                Record::Room(room) => {
                    changes.push(Self::Room(RoomRow::of(room, id_of(&room.setup)?)))
                }
                Record::Audience(code, audience) => {
                    changes.push(Self::Audience(*code, audience.clone()))
                }
                Record::Closed(code) => changes.push(Self::Closed(*code)),
                Record::SetAside(code) => changes.push(Self::SetAside(*code)),
                Record::Match(finished) => {
                    changes.push(Self::Match(MatchRow::of(finished, id_of(&finished.setup)?)));
                    changes.extend(SeatRow::all_of(finished).map(Self::Seat));
                }
            }
        }
        Ok(changes)
    }

    /// Table by table and along the index of seats, which is quicker. A room's keep their order.
    fn filing_order(&self) -> (u8, i64) {
        match self {
            Self::Room(_) | Self::Audience(..) | Self::Closed(_) | Self::SetAside(_) => (0, 0),
            Self::Match(_) => (1, 0),
            Self::Seat(seat) => (2, seat.player),
        }
    }

    fn apply(&self, db: &mut Db) -> QueryResult<()> {
        match self {
            Self::Room(row) => db.execute_returning_count(row).map(drop),
            Self::Audience(code, audience) => rooms::save_audience(db, *code, audience),
            Self::Closed(code) => rooms::close(db, *code),
            Self::SetAside(code) => rooms::set_aside(db, *code),
            Self::Match(row) => db.execute_returning_count(row).map(drop),
            Self::Seat(row) => db.execute_returning_count(row).map(drop),
        }
    }
}

struct Row {
    changes: Vec<u8>,
}

statement!(Row, "INSERT INTO intake (changes) VALUES (" changes: Binary, => ")");

/// Adds these to the table, as one.
pub(super) fn insert(db: &mut Db, rows: &[Vec<u8>]) -> QueryResult<()> {
    if rows.is_empty() {
        return Ok(());
    }
    db.execute_returning_count(&Row { changes: rows.concat() }).map(drop)
}

/// Each method that writes runs in a transaction, and returns what holds if that is committed.
#[derive(Clone, Copy)]
pub(super) struct Intake {
    unfiled_bytes: usize,
    file_at: Duration,
    spell_ends_at: Duration,
    changes_in_spell: usize,
    pub rush_changes: usize,
}

impl Intake {
    pub fn of(db: &mut Db, tray: &[Vec<u8>]) -> QueryResult<Self> {
        let rows: i64 = intake::table.count().get_result(db)?;
        Ok(Self {
            unfiled_bytes: if rows == 0 && tray.is_empty() { 0 } else { FILE_AT_BYTES },
            file_at: Duration::ZERO,
            spell_ends_at: Duration::ZERO,
            changes_in_spell: 0,
            rush_changes: RUSH_CHANGES,
        })
    }

    pub fn is_empty(self) -> bool {
        self.unfiled_bytes == 0
    }

    /// Whether it must be filed before it takes more.
    fn is_full(self) -> bool {
        self.unfiled_bytes >= FILE_AT_BYTES
    }

    /// Whether its oldest row has waited long enough. It says so again only after as long a wait.
    pub fn take_alarm(&mut self, now: Duration) -> bool {
        let rings = !self.is_empty() && self.file_at <= now;
        if rings {
            self.file_at = now + FILE_AFTER;
        }
        rings
    }

    pub fn note_batch(&mut self, now: Duration, changes: usize) {
        if self.spell_ends_at <= now {
            (self.spell_ends_at, self.changes_in_spell) = (now + SPELL, 0);
        }
        self.changes_in_spell += changes;
    }

    /// Whether the next batch is to be a row. Nothing may overtake what waits to be filed.
    pub fn wants_a_row(self) -> bool {
        !self.is_full() && (!self.is_empty() || self.changes_in_spell >= self.rush_changes)
    }

    pub fn count_row(mut self, now: Duration, row: &[u8]) -> Self {
        if self.is_empty() {
            self.file_at = now + FILE_AFTER;
        }
        self.unfiled_bytes += row.len().max(LEAST_ROW_BYTES);
        self
    }

    /// Stores the tray's rows, and after them the changes.
    pub fn take(
        mut self,
        now: Duration,
        db: &mut Db,
        tray: &[Vec<u8>],
        changes: &[Change],
    ) -> QueryResult<Self> {
        if self.is_full() {
            self = self.file(db, tray)?;
        } else {
            insert(db, tray)?;
        }
        if !self.wants_a_row() || changes.is_empty() {
            return changes.iter().try_for_each(|change| change.apply(db)).map(|()| self);
        }
        let row = Row { changes: codec::encode_all(changes) };
        db.execute_returning_count(&row)?;
        Ok(self.count_row(now, &row.changes))
    }

    pub fn file(self, db: &mut Db, tray: &[Vec<u8>]) -> QueryResult<Self> {
        let older: Vec<Vec<u8>> =
            intake::table.order(intake::id).select(intake::changes).load(db)?;
        let (mut standing, mut rooms) = (Vec::new(), FxHashSet::default());
        for row in older.iter().chain(tray).rev() {
            let changes =
                codec::decode_all(row).map_err(|_| DeserializationError(DAMAGED.into()))?;
            standing.extend(changes.into_iter().rev().filter(|change| match change {
                Change::Room(room) => rooms.insert(room.code),
                _ => true,
            }));
        }
        diesel::delete(intake::table).execute(db)?;
        standing.reverse();
        standing.sort_by_cached_key(Change::filing_order);
        standing.iter().try_for_each(|change| change.apply(db))?;
        Ok(Self { unfiled_bytes: 0, ..self })
    }
}
