//! A transaction whose statements are prepared once. diesel's own parses them each time, and there
//! are thousands of commits a second.

use diesel::prelude::*;
use diesel::query_builder::{AstPass, QueryFragment, QueryId};
use diesel::sqlite::Sqlite;

use super::Db;

macro_rules! statement {
    ($name:ident, $sql:literal) => {
        #[derive(QueryId)]
        struct $name;

        impl QueryFragment<Sqlite> for $name {
            fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Sqlite>) -> QueryResult<()> {
                out.push_sql($sql);
                Ok(())
            }
        }
    };
}

statement!(Begin, "BEGIN IMMEDIATE");
statement!(Commit, "COMMIT");
statement!(Rollback, "ROLLBACK");

pub(super) fn write(
    db: &mut Db,
    changes: impl FnOnce(&mut Db) -> QueryResult<()>,
) -> QueryResult<()> {
    db.execute_returning_count(&Begin)?;
    let written = changes(db).and_then(|()| db.execute_returning_count(&Commit));
    // It fails only where SQLite has rolled back by itself.
    written.map(drop).inspect_err(|_| drop(db.execute_returning_count(&Rollback)))
}
