//! Bans and mutes.

use bullpen_shared::gate::Fingerprint;
use bullpen_shared::text::Text;
use diesel::prelude::*;

use super::schema::sanctions;
use super::{Db, Store, StoreFault};
use crate::journal::{Penalty, Sanction};

impl Store {
    pub(crate) fn sanctions(&mut self) -> Result<Vec<Sanction>, StoreFault> {
        let rows: Vec<(Vec<u8>, String, String, Option<String>)> =
            sanctions::table.load(&mut self.db)?;
        let read = |(key, kind, name, network): (Vec<u8>, String, String, Option<String>)| {
            Some(Sanction {
                key: Fingerprint(key.try_into().ok()?),
                penalty: kind.parse().ok()?,
                name: Text::excerpt(&name),
                network: network.map(|it| it.parse()).transpose().ok()?,
            })
        };
        rows.into_iter()
            .map(read)
            .collect::<Option<_>>()
            .ok_or(StoreFault::because("a ban cannot be read"))
    }

    pub(crate) fn impose(&mut self, sanction: &Sanction) -> Result<(), StoreFault> {
        let row = (
            sanctions::key.eq(&sanction.key.0[..]),
            sanctions::kind.eq(<&str>::from(sanction.penalty)),
            sanctions::name.eq(&*sanction.name),
            sanctions::network.eq(sanction.network.map(|it| it.to_string())),
        );
        self.write(|db| diesel::replace_into(sanctions::table).values(row).execute(db))
    }

    pub(crate) fn lift(&mut self, key: Fingerprint, penalty: Penalty) -> Result<(), StoreFault> {
        let row = sanctions::table.find((&key.0[..], <&str>::from(penalty)));
        self.write(|db| diesel::delete(row).execute(db))
    }

    fn write(
        &mut self,
        statement: impl FnOnce(&mut Db) -> QueryResult<usize>,
    ) -> Result<(), StoreFault> {
        statement(&mut self.db)?;
        self.note_write();
        Ok(())
    }
}
