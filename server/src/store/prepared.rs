//! The statements that run for every action. diesel would parse its own `BEGIN` and `COMMIT` each
//! time, and spends as long on walking an insert's columns as SQLite does on running it.

use diesel::prelude::*;

use super::Db;

/// A struct of values that follow the SQL, each after its own piece of it.
macro_rules! statement {
    ($name:ident $(<$life:lifetime>)?, $($before:literal $field:ident: $rust:ty as $sql:ty,)* => $end:literal) => {
        struct $name $(<$life>)? { $($field: $rust),* }

        const _: () = {
            use diesel::query_builder::{AstPass, QueryFragment, QueryId};
            use diesel::sqlite::Sqlite;

            struct Id;

            impl $(<$life>)? QueryId for $name $(<$life>)? {
                type QueryId = Id;
            }

            impl $(<$life>)? QueryFragment<Sqlite> for $name $(<$life>)? {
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

statement!(Begin, => "BEGIN IMMEDIATE");
statement!(Commit, => "COMMIT");
statement!(Rollback, => "ROLLBACK");

pub(super) fn transaction(
    db: &mut Db,
    changes: impl FnOnce(&mut Db) -> QueryResult<()>,
) -> QueryResult<()> {
    db.execute_returning_count(&Begin {})?;
    let written = changes(db).and_then(|()| db.execute_returning_count(&Commit {}));
    // It fails only where SQLite has rolled back by itself.
    written.map(drop).inspect_err(|_| drop(db.execute_returning_count(&Rollback {})))
}
