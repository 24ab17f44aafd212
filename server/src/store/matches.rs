//! Finished matches: the history, what a replay is made from, and retention.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{Contestant, Date, History, MatchId, Summary};
use diesel::dsl::max;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Binary, Nullable, SmallInt, Text};
use serde::{Deserialize, Serialize};

use super::prepared::statement;
use super::schema::{matches, retention, seats};
use super::{Db, Store, StoreFault, accounts, sealed, setups};
use crate::journal::{FinishedMatch, PlayerId, Setup, Tape, Unreadable};

const PAGE_MATCHES: usize = 10;
/// About a millisecond's work.
const DELETED_AT_ONCE: i64 = 100;

#[derive(Queryable, Serialize, Deserialize)]
pub(super) struct MatchRow {
    id: i64,
    setup: i64,
    ended_at: i64,
    winner: Option<i16>,
    ending: String,
    #[serde(with = "serde_bytes")]
    witnesses: Option<Vec<u8>>,
    #[serde(with = "serde_bytes")]
    tape: Vec<u8>,
}

statement!(
    MatchRow,
    "INSERT INTO matches (id, setup, ended_at, winner, ending, witnesses, tape) VALUES (" id: BigInt,
    ", " setup: BigInt,
    ", " ended_at: BigInt,
    ", " winner: Nullable<SmallInt>,
    ", " ending: Text,
    ", " witnesses: Nullable<Binary>,
    ", " tape: Binary,
    => ")"
);

#[derive(Queryable, Serialize, Deserialize)]
pub(super) struct SeatRow {
    match_id: i64,
    seat: i16,
    pub player: i64,
    name: String,
    rating: Option<i16>,
    rating_change: Option<i16>,
}

statement!(
    SeatRow,
    "INSERT INTO seats (match_id, seat, player, name, rating, rating_change) VALUES (" match_id: BigInt,
    ", " seat: SmallInt,
    ", " player: BigInt,
    ", " name: Text,
    ", " rating: Nullable<SmallInt>,
    ", " rating_change: Nullable<SmallInt>,
    => ")"
);

pub(crate) struct StoredMatch {
    pub summary: Summary,
    pub setup: Setup,
    pub tape: Tape,
}

impl Store {
    pub fn history(
        &mut self,
        asker: PlayerId,
        before: Option<MatchId>,
        today: Date,
    ) -> Result<History, StoreFault> {
        let db = self.filed()?;
        let ids: Vec<i64> = seats::table
            .filter(seats::player.eq(i64::from(asker.0)))
            .filter(seats::match_id.lt(before.map_or(i64::MAX, number)))
            .order(seats::match_id.desc())
            .select(seats::match_id)
            .limit(PAGE_MATCHES as i64 + 1)
            .load(db)?;
        // One that cannot be read is left out, so that it doesn't hide the others.
        let matches = ids.iter().take(PAGE_MATCHES).filter_map(|&id| {
            let row = matches::table.find(id).first(db).ok()?;
            summary(db, &row, asker).ok()
        });
        let older = (ids.len() > PAGE_MATCHES).then(|| MatchId(ids[PAGE_MATCHES - 1] as u64));
        Ok(History { today, before, matches: matches.collect(), older })
    }

    /// `None` if there is no such match, or `asker` may not see it.
    pub(crate) fn stored_match(
        &mut self,
        asker: PlayerId,
        id: MatchId,
    ) -> Result<Option<StoredMatch>, StoreFault> {
        let db = self.filed()?;
        let Some(row) = matches::table.find(number(id)).first(db).optional()? else {
            return Ok(None);
        };
        let summary = summary(db, &row, asker)?;
        let witnesses: Option<Vec<PlayerId>> = row.witnesses.map(sealed::decode).transpose()?;
        if summary.seat.is_none() && witnesses.is_some_and(|witnesses| !witnesses.contains(&asker))
        {
            return Ok(None);
        }
        let (setup, tape) =
            (self.setups.load(&mut self.db, row.setup)?, Tape(sealed::unseal(row.tape)?));
        Ok(Some(StoredMatch { summary, setup, tape }))
    }

    /// Deletes a few of the matches that ended before `date`. Returns whether there were any.
    pub(crate) fn delete_some_before(&mut self, date: Date) -> Result<bool, StoreFault> {
        let deleted = self.db.transaction(|db| {
            // Matches are numbered as they end, so the dates need no index.
            let oldest = matches::table.order(matches::id).limit(DELETED_AT_ONCE);
            let oldest: Vec<(i64, i64)> =
                oldest.select((matches::id, matches::ended_at)).load(db)?;
            let ids: Vec<_> = oldest.iter().filter(|row| row.1 < date.0).map(|row| row.0).collect();
            let Some(&last) = ids.last() else { return QueryResult::Ok(false) };
            diesel::delete(matches::table.filter(matches::id.eq_any(&ids))).execute(db)?;
            diesel::delete(seats::table.filter(seats::match_id.eq_any(&ids))).execute(db)?;
            let mark = retention::table.filter(retention::last_deleted.lt(last));
            diesel::update(mark).set(retention::last_deleted.eq(last)).execute(db)?;
            Ok(true)
        })?;
        self.note_write();
        Ok(deleted)
    }
}

impl MatchRow {
    pub fn of(finished: &FinishedMatch, setup: i64) -> Self {
        Self {
            id: number(finished.id),
            setup,
            ended_at: finished.ended_at.0,
            winner: finished.winner.map(|seat| seat.0.into()),
            ending: <&str>::from(finished.ending).into(),
            witnesses: finished.witnesses.as_ref().map(sealed::encode),
            tape: sealed::seal(&finished.tape.0),
        }
    }
}

impl SeatRow {
    pub fn all_of(finished: &FinishedMatch) -> impl Iterator<Item = Self> {
        (0..).zip(&finished.players).map(|(seat, player)| Self {
            match_id: number(finished.id),
            seat,
            player: player.id.0.into(),
            name: player.name.to_string(),
            rating: player.skills.map(|[_, after]| after.points()),
            rating_change: player.skills.map(|[before, after]| after.points() - before.points()),
        })
    }
}

pub(super) fn last_id(db: &mut Db) -> QueryResult<u64> {
    let stored: Option<i64> = matches::table.select(max(matches::id)).first(db)?;
    let deleted: i64 = retention::table.select(retention::last_deleted).first(db)?;
    Ok(deleted.max(stored.unwrap_or(0)) as u64)
}

fn summary(db: &mut Db, row: &MatchRow, asker: PlayerId) -> Result<Summary, Unreadable> {
    let seats: Vec<SeatRow> =
        seats::table.filter(seats::match_id.eq(row.id)).order(seats::seat).load(db)?;
    let own = seats.iter().find(|seat| seat.player == i64::from(asker.0));
    Ok(Summary {
        id: MatchId(row.id as u64),
        game: setups::game_of(db, row.setup)?,
        ended_at: Date(row.ended_at),
        seat: own.map(|own| Seat(own.seat as u8)),
        winner: row.winner.map(|seat| Seat(seat as u8)),
        ending: row.ending.parse().map_err(Unreadable::because)?,
        players: seats.into_iter().map(contestant).collect(),
    })
}

fn contestant(SeatRow { player, name, rating, rating_change, .. }: SeatRow) -> Contestant {
    Contestant { name: accounts::name_of(player, Some(name)), rating, rating_change }
}

fn number(id: MatchId) -> i64 {
    id.0.try_into().unwrap_or(i64::MAX)
}
