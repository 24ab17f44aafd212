//! Players, their names and their ratings.

use bullpen_shared::games::GameKind;
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::protocol::{Date, Leaders, Standing};
use bullpen_shared::text::Name;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Binary, Nullable, Text};
use skillratings::glicko2::Glicko2Rating;

use super::prepared::statement;
use super::schema::{players, ratings};
use super::{Db, Store, StoreFault};
use crate::journal::{Account, PlayerId, Record, Skill, Unreadable};

const PAGE_STANDINGS: u16 = 10;
/// A rank costs its own size to find.
const LAST_RANK: u16 = 1000;

struct PlayerRow {
    id: i64,
    key: Vec<u8>,
    name: Option<String>,
    likeness_a: Option<String>,
    likeness_b: Option<String>,
}

statement!(
    PlayerRow,
    "INSERT INTO players (id, key, name, likeness_a, likeness_b) VALUES (" id: BigInt,
    ", " key: Binary,
    ", " name: Nullable<Text>,
    ", " likeness_a: Nullable<Text>,
    ", " likeness_b: Nullable<Text>,
    => ") ON CONFLICT (id) DO UPDATE SET
        name = excluded.name, likeness_a = excluded.likeness_a, likeness_b = excluded.likeness_b"
);

#[derive(Queryable, Insertable, AsChangeset)]
#[diesel(table_name = ratings, primary_key(player, game), treat_none_as_default_value = false)]
struct RatingRow {
    player: i64,
    game: String,
    rating: f64,
    deviation: f64,
    volatility: f64,
    matches: i64,
    wins: i64,
    rated_at: i64,
}

impl RatingRow {
    fn skill(&self) -> Skill {
        let Self { rating, deviation, volatility, .. } = *self;
        Skill {
            glicko: Glicko2Rating { rating, deviation, volatility },
            matches: self.matches as u32,
            wins: self.wins as u32,
            rated_at: Date(self.rated_at),
        }
    }

    fn standing(&self, db: &mut Db, rank: u16, today: Date) -> QueryResult<Standing> {
        let name = players::table.find(self.player).select(players::name).first(db)?;
        let skill = self.skill();
        Ok(Standing {
            rank: (rank <= LAST_RANK).then_some(rank),
            name: name_of(self.player, name),
            rating: skill.shown(today),
            matches: skill.matches,
            wins: skill.wins,
        })
    }
}

impl Store {
    pub(crate) fn account(&mut self, key: Fingerprint) -> Result<Option<Account>, StoreFault> {
        let id = players::table.filter(players::key.eq(&key.0[..])).select(players::id);
        let id: Option<i64> = id.first(&mut self.db).optional()?;
        Ok(id.map(|id| load(&mut self.db, PlayerId(id as u32))).transpose()?)
    }

    /// Whether anyone but `asker` has this name, or one that looks like it.
    pub(crate) fn is_taken(&mut self, name: &Name, asker: Fingerprint) -> Result<bool, StoreFault> {
        let [one, other] = name.likenesses();
        let alike =
            |likeness| players::likeness_a.eq(likeness).or(players::likeness_b.eq(likeness));
        let holders = players::table
            .filter(alike(&one).or(alike(&other)))
            .filter(players::key.ne(&asker.0[..]));
        Ok(diesel::select(diesel::dsl::exists(holders)).get_result(&mut self.db)?)
    }

    pub(crate) fn account_named(&mut self, name: &Name) -> Result<Option<Account>, StoreFault> {
        let [one, other] = name.likenesses();
        let number = name.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0);
        let number = if *name == Name::numbered(number) { number } else { 0 };
        let unnamed = players::id.eq(i64::from(number)).and(players::name.is_null());
        let holders = players::table
            .filter(players::likeness_a.eq(one).or(players::likeness_b.eq(other)).or(unnamed));
        let id: Option<i64> = holders.select(players::id).first(&mut self.db).optional()?;
        Ok(id.map(|id| load(&mut self.db, PlayerId(id as u32))).transpose()?)
    }

    pub fn leaders(
        &mut self,
        asker: PlayerId,
        game: GameKind,
        page: u16,
        today: Date,
    ) -> Result<Leaders, StoreFault> {
        let (db, game_name) = (&mut self.db, game.to_string());
        let page = page.min(LAST_RANK / PAGE_STANDINGS - 1);
        let above = page * PAGE_STANDINGS;
        let ranked = ratings::table
            .filter(ratings::game.eq(&game_name))
            .order((ratings::rating.desc(), ratings::player));
        let rows: Vec<RatingRow> =
            ranked.offset(above.into()).limit((PAGE_STANDINGS + 1).into()).load(db)?;
        let more = rows.len() > PAGE_STANDINGS.into() && above + PAGE_STANDINGS < LAST_RANK;
        let standings = rows.iter().zip(above + 1..=above + PAGE_STANDINGS);
        let standings =
            standings.map(|(row, rank)| row.standing(db, rank, today)).collect::<Result<_, _>>()?;

        let own: Option<RatingRow> =
            ratings::table.find((i64::from(asker.0), &game_name)).first(db).optional()?;
        let own = own.map(|own| {
            let top: Vec<i64> = ranked
                .filter(ratings::rating.ge(own.rating))
                .select(ratings::player)
                .limit(LAST_RANK.into())
                .load(db)?;
            let ahead = top.iter().take_while(|&&player| player != own.player).count();
            own.standing(db, ahead as u16 + 1, today)
        });
        Ok(Leaders { game, page, more, standings, own: own.transpose()? })
    }
}

pub(super) fn are_changed_by(record: &Record) -> bool {
    match record {
        Record::Player { .. } => true,
        Record::Match(finished) => finished.players.iter().any(|player| player.skills.is_some()),
        _ => false,
    }
}

/// Writes what the record says of players.
pub(super) fn enter(db: &mut Db, record: &Record) -> QueryResult<()> {
    match record {
        Record::Player { id, key, name } => save(db, *id, *key, name),
        Record::Match(finished) => finished.players.iter().try_for_each(|player| {
            let Some([_, after]) = &player.skills else { return Ok(()) };
            save_skill(db, player.id, finished.setup.settings.game(), after)
        }),
        _ => Ok(()),
    }
}

fn save(db: &mut Db, id: PlayerId, key: Fingerprint, name: &Name) -> QueryResult<()> {
    let chosen = Some(name).filter(|name| **name != Name::numbered(id.0));
    let [likeness_a, likeness_b] = chosen.map_or([None, None], |name| name.likenesses().map(Some));
    let row = PlayerRow {
        id: id.0.into(),
        key: key.0.into(),
        name: chosen.map(|name| name.to_string()),
        likeness_a,
        likeness_b,
    };
    db.execute_returning_count(&row).map(drop)
}

fn save_skill(db: &mut Db, id: PlayerId, game: GameKind, skill: &Skill) -> QueryResult<()> {
    let Glicko2Rating { rating, deviation, volatility } = skill.glicko;
    let row = RatingRow {
        player: id.0.into(),
        game: game.to_string(),
        rating,
        deviation,
        volatility,
        matches: skill.matches.into(),
        wins: skill.wins.into(),
        rated_at: skill.rated_at.0,
    };
    let insert = diesel::insert_into(ratings::table).values(&row);
    insert.on_conflict((ratings::player, ratings::game)).do_update().set(&row).execute(db).map(drop)
}

pub(super) fn load(db: &mut Db, id: PlayerId) -> Result<Account, Unreadable> {
    let number = i64::from(id.0);
    let (key, name): (Vec<u8>, _) =
        players::table.find(number).select((players::key, players::name)).first(db)?;
    let key = key.try_into().or(Err(Unreadable::because("a player's key is damaged")))?;
    let rows: Vec<RatingRow> = ratings::table.filter(ratings::player.eq(number)).load(db)?;
    let skills =
        rows.iter().filter_map(|row| Some((row.game.parse().ok()?, row.skill()))).collect();
    Ok(Account { id, key: Fingerprint(key), name: name_of(number, name), skills })
}

pub(super) fn last_id(db: &mut Db) -> QueryResult<u32> {
    let last: Option<i64> = players::table.select(diesel::dsl::max(players::id)).first(db)?;
    Ok(last.unwrap_or(0) as u32)
}

/// Checked again, since anyone with the file can have edited it.
pub(super) fn name_of(id: i64, stored: Option<String>) -> Name {
    stored.and_then(|name| Name::new(&name).ok()).unwrap_or_else(|| Name::numbered(id as u32))
}
