//! The statements that run for every action. diesel would parse its own `BEGIN` and `COMMIT` each
//! time, and spends as long on walking an insert's columns as SQLite does on running it.

use diesel::prelude::*;

use super::Db;

/// Makes a struct a statement: each field is bound after its own piece of the SQL.
macro_rules! statement {
    ($name:ty, $($before:literal $field:ident: $sql:ty,)* => $end:literal) => {
        const _: () = {
            use diesel::query_builder::{AstPass, QueryFragment, QueryId};
            use diesel::sqlite::Sqlite;

            impl QueryId for $name {
                type QueryId = Self;
            }

            impl QueryFragment<Sqlite> for $name {
                fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Sqlite>) -> QueryResult<()> {
                    $(
                        out.push_sql($before);
                        out.push_bind_param::<$sql, _>(&self.$field)?;
                    )*
                    out.push_sql($end);
                    Ok(())
                }
            }
        };
    };
}

pub(super) use statement;

struct Begin;
struct Commit;
struct Rollback;

statement!(Begin, => "BEGIN IMMEDIATE");
statement!(Commit, => "COMMIT");
statement!(Rollback, => "ROLLBACK");

pub(super) fn transaction<T>(
    db: &mut Db,
    changes: impl FnOnce(&mut Db) -> QueryResult<T>,
) -> QueryResult<T> {
    db.execute_returning_count(&Begin)?;
    let written = changes(db).and_then(|it| db.execute_returning_count(&Commit).map(|_| it));
    // It fails only where SQLite has rolled back by itself.
    written.inspect_err(|_| drop(db.execute_returning_count(&Rollback)))
}
