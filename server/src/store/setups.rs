//! Settings and content, each stored once however many matches use it.

use std::collections::HashMap;

use bullpen_shared::codec;
use bullpen_shared::games::{Content, GameKind, Settings};
use diesel::prelude::*;
use ring::digest::{SHA256, digest};

use super::Db;
use super::schema::{contents, setups};
use crate::journal::{Setup, Unreadable};

/// Players can make millions of combinations.
const MAX_CACHED: usize = 1000;

#[derive(Default)]
pub(super) struct Setups {
    ids: foldhash::HashMap<Settings, (Content, i64)>,
    /// By hash. Rooms share these, and there is one for each card file that an operator has used.
    contents: HashMap<Vec<u8>, Content>,
}

impl Setups {
    pub fn known_id(&self, setup: &Setup) -> Option<i64> {
        self.ids.get(&setup.settings).filter(|it| it.0 == setup.content).map(|it| it.1)
    }

    pub fn id_of(&mut self, db: &mut Db, setup: &Setup) -> QueryResult<i64> {
        if let Some(id) = self.known_id(setup) {
            return Ok(id);
        }
        let (game, bytes) = (setup.settings.game(), codec::encode(&setup.content));
        let hash = hash(&bytes);
        diesel::insert_into(contents::table)
            .values((contents::hash.eq(&hash), contents::bytes.eq(&bytes)))
            .on_conflict(contents::hash)
            .do_update()
            .set(contents::bytes.eq(&bytes))
            .execute(db)?;
        // By name, so that a later release may add settings or reorder them.
        let row = (
            setups::game.eq(game.to_string()),
            setups::rules_version.eq(i32::from(game.rules_version())),
            setups::settings.eq(setup.settings.spelled()),
            setups::content.eq(&hash),
        );
        diesel::insert_into(setups::table)
            .values(row.clone())
            .on_conflict_do_nothing()
            .execute(db)?;
        let same = row.0.and(row.1).and(row.2).and(row.3);
        let id = setups::table.filter(same).select(setups::id).first(db)?;
        if self.ids.len() == MAX_CACHED {
            self.ids.clear();
        }
        self.ids.insert(setup.settings.clone(), (setup.content.clone(), id));
        Ok(id)
    }

    pub fn load(&mut self, db: &mut Db, id: i64) -> Result<Setup, Unreadable> {
        let (_, game, version, spelled, hash): (i64, String, i32, String, Vec<u8>) =
            setups::table.find(id).first(db)?;
        let game: GameKind = game.parse().map_err(Unreadable::because)?;
        if version != i32::from(game.rules_version()) {
            return Err(Unreadable(format!("it was played by version {version} of the rules")));
        }
        let settings = Settings::from_spelled(game, &spelled).map_err(Unreadable::because)?;
        let content = Some(self.content(db, hash)?).filter(|content| content.game() == game);
        Ok(Setup {
            settings,
            content: content.ok_or(Unreadable::because("it has another game's content"))?,
        })
    }

    fn content(&mut self, db: &mut Db, wanted: Vec<u8>) -> Result<Content, Unreadable> {
        if let Some(content) = self.contents.get(&wanted) {
            return Ok(content.clone());
        }
        let bytes: Vec<u8> = contents::table.find(&wanted).select(contents::bytes).first(db)?;
        let content = codec::decode::<Content>(&bytes).ok().filter(|_| hash(&bytes) == wanted);
        let content = content.ok_or(Unreadable::because("its content is damaged"))?;
        Ok(self.contents.entry(wanted).or_insert(content).clone())
    }
}

pub(super) fn game_of(db: &mut Db, id: i64) -> Result<GameKind, Unreadable> {
    let game: String = setups::table.find(id).select(setups::game).first(db)?;
    game.parse().map_err(Unreadable::because)
}

fn hash(bytes: &[u8]) -> Vec<u8> {
    digest(&SHA256, bytes).as_ref().to_vec()
}
