//! A consistent copy of a data folder, whether or not its server is running.
//!
//! A reader keeps the write-ahead log from being emptied, so one long read would let it grow with
//! the size of the history. Finished matches never change, so they are copied a few at a time, and
//! only the last of them and the other tables in one read.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Nullable, Text};

use super::tray::{Mark, Tray};
use super::{DATABASE, Db, StoreFault, TRAY, intake, open};
use crate::files::{self, FileFault};

const MATCHES_AT_ONCE: i64 = 1000;
/// Long enough for a busy server to commit, which is when it empties its log.
const REST: Duration = Duration::from_millis(5);

/// Makes `target`, which must not exist, a data folder that a server can start on. `config`
/// becomes its config file.
pub fn back_up(data: &Path, config: Option<&Path>, target: &Path) -> Result<(), FileFault> {
    let source = data.join(DATABASE);
    if open::size_of(&source) == 0 {
        return Err(FileFault::new(
            data,
            "no server has run on it; name the data folder with --data",
        ));
    } else if target.exists() {
        return Err(FileFault::new(target, "it exists; name a new folder for the backup"));
    }
    open::inspect(&source).map_err(|fault| FileFault::new(&source, fault))?;
    let at_target = |error| FileFault::new(target, error);
    // Under another name until it is whole.
    let beside = std::path::absolute(target).map_err(at_target)?.with_file_name("");
    files::make_folder(&beside).map_err(at_target)?;
    let mut staging = tempfile::Builder::new()
        .prefix("unfinished-backup-")
        .tempdir_in(beside)
        .map_err(at_target)?;
    let copy = staging.path().join(DATABASE);
    files::create(&copy, &[])?;
    copy_database(&source, &copy).map_err(|fault| FileFault::new(target, fault))?;
    File::options().write(true).open(&copy).and_then(|file| file.sync_all()).map_err(at_target)?;

    for entry in fs::read_dir(data).map_err(|error| FileFault::new(data, error))?.flatten() {
        if entry.path().extension().is_some_and(|kind| kind == "key" || kind == "toml") {
            let bytes =
                fs::read(entry.path()).map_err(|error| FileFault::new(&entry.path(), error))?;
            files::create(&staging.path().join(entry.file_name()), &bytes)?;
        }
    }
    if let Some(config) = config.filter(|config| config.exists()) {
        let bytes = fs::read(config).map_err(|error| FileFault::new(config, error))?;
        files::replace(&staging.path().join("config.toml"), &bytes)?;
    }
    fs::rename(staging.path(), target).map_err(at_target)?;
    staging.disable_cleanup(true);
    Ok(())
}

fn copy_database(source: &Path, target: &Path) -> Result<(), StoreFault> {
    let mut db = open::connect(target, "mode=rw")?;
    db.batch_execute(&format!(
        "PRAGMA page_size = {}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
         PRAGMA cache_size = -65536;",
        open::PAGE_BYTES,
    ))?;
    diesel::sql_query("ATTACH ? AS live")
        .bind::<Text, _>(open::uri(source, "mode=rw"))
        .execute(&mut db)?;
    // The source's own schema, which may be an older release's. Indexes come after their rows.
    define(&mut db, "table")?;
    let mut copied = 0;
    while let Some(last) = end_of_next_few(&mut db, copied)? {
        db.transaction(|db| copy_matches(db, copied, last))?;
        copied = last;
        std::thread::sleep(REST);
    }
    let tray = read_tray(source)?;
    db.transaction(|db| {
        copy_matches(db, copied, i64::MAX)?;
        let others = "name FROM main.sqlite_schema WHERE type = 'table' AND name NOT IN ('matches', 'seats')";
        texts(db, others)?.iter().try_for_each(|table| {
            db.batch_execute(&format!(r#"INSERT INTO main."{table}" SELECT * FROM live."{table}""#))
        })
    })?;
    if let Some((mark, tray)) = tray {
        // Under any later mark, the database has taken those rows in.
        if Mark::of(&mut db)? == mark {
            intake::insert(&mut db, tray.rows())?;
        }
        // Or the copy, put in the original's place, would take them again.
        db.execute_returning_count(&tray.next_mark(None))?;
    }
    define(&mut db, "index")?;
    Ok(db.batch_execute(&format!("PRAGMA main.application_id = {}", open::APPLICATION_ID))?)
}

/// `None` if there is nothing in it. An older release's database has no mark.
fn read_tray(database: &Path) -> Result<Option<(Mark, Tray)>, StoreFault> {
    let path = database.with_file_name(TRAY);
    let mut db = open::connect(database, "mode=rw")?;
    let has_mark = !texts(&mut db, "name FROM sqlite_schema WHERE name = 'tray'")?.is_empty();
    if !has_mark || open::size_of(&path) == 0 {
        return Ok(None);
    }
    let mark = Mark::of(&mut db)?;
    Ok(Some((mark, Tray::read(&path, mark).map_err(StoreFault::because)?)))
}

fn define(db: &mut Db, kind: &str) -> QueryResult<()> {
    let ours = "sql IS NOT NULL AND name NOT LIKE 'sqlite_%'";
    let definitions =
        texts(db, &format!("sql FROM live.sqlite_schema WHERE type = '{kind}' AND {ours}"))?;
    definitions.iter().try_for_each(|definition| db.batch_execute(definition))
}

fn end_of_next_few(db: &mut Db, after: i64) -> QueryResult<Option<i64>> {
    let nth = format!(
        "(SELECT id FROM live.matches WHERE id > {after} ORDER BY id LIMIT 1 OFFSET {MATCHES_AT_ONCE})"
    );
    diesel::select(sql::<Nullable<BigInt>>(&nth)).get_result(db)
}

fn copy_matches(db: &mut Db, after: i64, last: i64) -> QueryResult<()> {
    db.batch_execute(&format!(
        "INSERT INTO main.matches SELECT * FROM live.matches WHERE id > {after} AND id <= {last};
         INSERT INTO main.seats SELECT * FROM live.seats WHERE match_id > {after} AND match_id <= {last};"
    ))
}

fn texts(db: &mut Db, query: &str) -> QueryResult<Vec<String>> {
    diesel::select(sql::<Text>(query)).load(db)
}
