//! Open rooms. Each is one row, written whole, so an action costs one page and a start reads
//! nothing else.

use bullpen_shared::protocol::RoomCode;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Binary};
use serde::{Deserialize, Serialize};

use super::prepared::statement;
use super::schema::{audiences, rooms, unreadable_rooms};
use super::setups::Setups;
use super::{Db, accounts, sealed};
use crate::journal::{Audience, RecoveredRoom, SavedRoom, Tape, Unreadable};

#[derive(Queryable, Serialize, Deserialize)]
pub(super) struct RoomRow {
    pub code: i64,
    setup: i64,
    #[serde(with = "serde_bytes")]
    state: Vec<u8>,
    #[serde(with = "serde_bytes")]
    tape: Vec<u8>,
}

statement!(
    RoomRow,
    "INSERT INTO rooms (code, setup, state, tape) VALUES (" code: BigInt,
    ", " setup: BigInt,
    ", " state: Binary,
    ", " tape: Binary,
    => ") ON CONFLICT (code) DO UPDATE
        SET setup = excluded.setup, state = excluded.state, tape = excluded.tape"
);

impl RoomRow {
    pub fn of(room: &SavedRoom, setup: i64) -> Self {
        let (state, tape) = (sealed::encode(&room.state), sealed::seal(&room.tape.0));
        Self { code: number(room.code), setup, state, tape }
    }
}

pub(super) fn save_audience(db: &mut Db, code: RoomCode, audience: &Audience) -> QueryResult<()> {
    let row = (audiences::code.eq(number(code)), audiences::audience.eq(sealed::encode(audience)));
    diesel::replace_into(audiences::table).values(row).execute(db).map(drop)
}

pub(super) fn close(db: &mut Db, code: RoomCode) -> QueryResult<()> {
    diesel::delete(rooms::table.find(number(code))).execute(db)?;
    diesel::delete(audiences::table.find(number(code))).execute(db).map(drop)
}

pub(super) fn set_aside(db: &mut Db, code: RoomCode) -> QueryResult<()> {
    let row = rooms::table.filter(rooms::code.eq(number(code)));
    row.insert_into(unreadable_rooms::table)
        .into_columns(unreadable_rooms::all_columns)
        .execute(db)?;
    close(db, code)
}

pub(super) fn recover(
    db: &mut Db,
    setups: &mut Setups,
) -> QueryResult<Vec<(RoomCode, Result<RecoveredRoom, Unreadable>)>> {
    let numbers: Vec<i64> = rooms::table.select(rooms::code).order(rooms::code).load(db)?;
    let codes = numbers
        .into_iter()
        .filter_map(|number| RoomCode::parse(str::from_utf8(&number.to_be_bytes()[2..]).ok()?));
    Ok(codes.map(|code| (code, load(db, setups, code))).collect())
}

fn load(db: &mut Db, setups: &mut Setups, code: RoomCode) -> Result<RecoveredRoom, Unreadable> {
    let row: RoomRow = rooms::table.find(number(code)).first(db)?;
    let audience =
        audiences::table.find(row.code).select(audiences::audience).first(db).optional()?;
    let audience: Audience = audience.map(sealed::decode).transpose()?.unwrap_or_default();
    let saved = SavedRoom {
        code,
        setup: setups.load(db, row.setup)?,
        state: sealed::decode(row.state)?,
        tape: Tape(sealed::unseal(row.tape)?),
    };
    let members = saved
        .players()
        .map(|chair| chair.player)
        .filter(|id| !id.is_bot())
        .chain(audience.spectators.iter().map(|it| it.0));
    let accounts = members.map(|id| accounts::load(db, id)).collect::<Result<_, _>>()?;
    Ok(RecoveredRoom { saved, audience, accounts })
}

fn number(code: RoomCode) -> i64 {
    code.as_str().bytes().fold(0, |number, character| number << 8 | i64::from(character))
}
