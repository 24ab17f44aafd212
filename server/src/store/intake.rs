//! Where changes to rooms and matches go in.
//!
//! Usually that is straight into their tables. But a busy server's commit would then write a page
//! for almost every room in it, so a large batch is appended to the table `intake` as one row. Many
//! such are filed together: each room is written once, and each page of an index.

use bullpen_shared::codec;
use bullpen_shared::protocol::RoomCode;
use diesel::prelude::*;
use diesel::result::Error::DeserializationError;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Db;
use super::matches::{MatchRow, SeatRow};
use super::rooms::{self, RoomRow};
use super::schema::intake;
use crate::journal::Audience;

const LARGE_BATCH: usize = 32;
/// Filing this much holds the loop up for about half a tick.
const FILE_AT_BYTES: usize = 2 << 20;
/// A row counts as no less, so that filing also comes soon after a rush has ended.
const LEAST_ROW_BYTES: usize = FILE_AT_BYTES / 256;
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

/// Each method runs in a transaction, and returns what holds if that is committed.
#[derive(Clone, Copy)]
pub(super) struct Intake {
    unfiled_bytes: usize,
    pub large_batch: usize,
}

impl Intake {
    pub fn of(db: &mut Db) -> QueryResult<Self> {
        let rows: i64 = intake::table.count().get_result(db)?;
        let unfiled_bytes = if rows == 0 { 0 } else { FILE_AT_BYTES };
        Ok(Self { unfiled_bytes, large_batch: LARGE_BATCH })
    }

    pub fn is_empty(self) -> bool {
        self.unfiled_bytes == 0
    }

    pub fn take(mut self, db: &mut Db, changes: &[Change]) -> QueryResult<Self> {
        if self.unfiled_bytes >= FILE_AT_BYTES {
            self = self.file(db)?;
        }
        // Nothing may overtake what waits to be filed.
        if self.is_empty() && changes.len() < self.large_batch {
            changes.iter().try_for_each(|change| change.apply(db))?;
        } else if !changes.is_empty() {
            let row = codec::encode_all(changes);
            diesel::insert_into(intake::table).values(intake::changes.eq(&row)).execute(db)?;
            self.unfiled_bytes += row.len().max(LEAST_ROW_BYTES);
        }
        Ok(self)
    }

    pub fn file(self, db: &mut Db) -> QueryResult<Self> {
        let newest_first = intake::table.order(intake::id.desc()).select(intake::changes);
        let (mut standing, mut rooms) = (Vec::new(), FxHashSet::default());
        for row in newest_first.load_iter::<Vec<u8>, _>(db)? {
            let changes =
                codec::decode_all(&row?).map_err(|_| DeserializationError(DAMAGED.into()))?;
            standing.extend(changes.into_iter().rev().filter(|change| match change {
                Change::Room(room) => rooms.insert(room.code),
                _ => true,
            }));
        }
        diesel::delete(intake::table).execute(db)?;
        standing.iter().rev().try_for_each(|change| change.apply(db))?;
        Ok(Self { unfiled_bytes: 0, ..self })
    }
}
