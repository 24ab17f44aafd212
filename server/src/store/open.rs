//! Opening the database. One that is refused is only ever read.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::migration::MigrationSource;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel::sqlite::Sqlite;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use super::intake::Intake;
use super::keeper::Keeper;
use super::tray::{Mark, Tray};
use super::{DATABASE, Db, LOG_LIMIT_BYTES, Store, StoreFault, TRAY};
use crate::files::{self, FileFault};

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();
pub(super) const APPLICATION_ID: i64 = 0x4255_4c4c;
/// A commit writes whole pages, each with its own system calls, and most change one short row.
pub(super) const PAGE_BYTES: u64 = 2048;
/// A larger database has only what a start reads checked, so that history never slows a start.
const CHECKED_WHOLE_BYTES: u64 = 32 << 20;
/// Room for the pages that filing the intake changes, or it would write some twice.
const CACHE_KIB: u32 = 8 << 10;

impl Store {
    /// For tests.
    pub fn in_memory() -> Self {
        let mut db = Db::establish(":memory:").expect("there is memory");
        migrate(&mut db).expect("our migrations are valid");
        let tray = Tray::in_memory(Mark::of(&mut db).expect("a new database has a mark"));
        Self::on(db, tray).expect("a new database can be read")
    }

    /// Takes the data folder for this server alone, and brings its database up to date.
    pub fn open(folder: &Path) -> Result<Self, FileFault> {
        let (lock, path) = (lock(folder)?, folder.join(DATABASE));
        let refuse = |fault| FileFault::new(&path, fault);
        inspect(&path).map_err(refuse)?;
        let tray = folder.join(TRAY);
        // SQLite makes its other two files with the first one's permissions.
        [&path, &tray].into_iter().try_for_each(|file| files::create(file, &[]))?;
        let files = [&path, &tray, &log_of(&path), &folder.join(format!("{DATABASE}-shm"))];
        files.iter().filter(|file| file.exists()).try_for_each(|file| files::keep_private(file))?;
        let mut db = open_for_writing(&path).map_err(refuse)?;
        let mark =
            Mark::of(&mut db).map_err(|error| refuse(StoreFault::from(error).as_damage()))?;
        let tray = Tray::read(&tray, mark).map_err(|error| FileFault::new(&tray, error))?;
        let mut store = Self::on(db, tray).map_err(refuse)?;
        store.file_intake().map_err(refuse)?;
        (store.keeper, store._lock) = (Some(Keeper::start(&path).map_err(refuse)?), Some(lock));
        Ok(store)
    }

    fn on(mut db: Db, tray: Tray) -> Result<Self, StoreFault> {
        let (intake, setups) = (Intake::of(&mut db, tray.rows())?, Default::default());
        Ok(Self { keeper: None, db, setups, intake, tray, commits: 0, _lock: None })
    }
}

pub(super) fn migrate(db: &mut Db) -> Result<(), StoreFault> {
    db.run_pending_migrations(MIGRATIONS).map(drop).map_err(StoreFault::because)
}

/// `query` is as in SQLite's URIs.
pub(super) fn uri(path: &Path, query: &str) -> String {
    format!(
        "file:{}?{query}",
        percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)
    )
}

pub(super) fn connect(path: &Path, query: &str) -> Result<Db, StoreFault> {
    let mut db = Db::establish(&uri(path, query)).map_err(StoreFault::because)?;
    db.batch_execute("PRAGMA busy_timeout = 5000")?;
    Ok(db)
}

pub(super) fn log_of(path: &Path) -> PathBuf {
    path.with_file_name(format!("{DATABASE}-wal"))
}

pub(super) fn size_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

/// Refuses a database that this release must not write to.
pub(super) fn inspect(path: &Path) -> Result<(), StoreFault> {
    let damaged = |cause: &dyn ToString| StoreFault(cause.to_string()).as_damage();
    let (size, logged) = (size_of(path), size_of(&log_of(path)) > 0);
    if size == 0 {
        // SQLite would delete the log.
        return if logged { Err(damaged(&"only its write-ahead log is left")) } else { Ok(()) };
    }
    // Closing any other connection would move the log into the database. But a read-only one
    // cannot remove the empty log that it makes.
    let mut db = connect(path, if log_of(path).exists() { "mode=ro" } else { "mode=rw" })?;
    let mut number = |query| diesel::select(sql::<BigInt>(query)).get_result::<i64>(&mut db);
    let id =
        number("application_id FROM pragma_application_id").map_err(|error| damaged(&error))?;
    let others = "count(*) FROM sqlite_schema WHERE tbl_name != '__diesel_schema_migrations'";
    if id != APPLICATION_ID {
        // A first start may have been killed before its first migration.
        let empty = number(others).map_err(|error| damaged(&error))? == 0;
        return if empty {
            Ok(())
        } else {
            Err(StoreFault::because("it is another program's database"))
        };
    }
    let known = MigrationSource::<Sqlite>::migrations(&MIGRATIONS).map_err(StoreFault::because)?;
    let applied = db.applied_migrations().map_err(|error| damaged(&error))?;
    if applied.iter().any(|version| known.iter().all(|it| it.name().version() != *version)) {
        return Err(StoreFault::because(
            "a newer release of Bullpen has written it; run that release",
        ));
    }
    let scope = if size <= CHECKED_WHOLE_BYTES { "" } else { "'rooms'" };
    let check = diesel::select(sql::<Text>(&format!("* FROM pragma_quick_check({scope})")));
    match check.get_result::<String>(&mut db).unwrap_or_else(|error| error.to_string()).as_str() {
        "ok" => Ok(()),
        findings => Err(damaged(
            &findings.lines().find(|line| !line.starts_with("***")).unwrap_or(findings),
        )),
    }
}

fn open_for_writing(path: &Path) -> Result<Db, StoreFault> {
    let mut db = connect(path, "mode=rw")?;
    // A commit reaches the operating system and waits for no disk: the keeper syncs.
    db.batch_execute(&format!(
        "PRAGMA page_size = {PAGE_BYTES};
         PRAGMA journal_mode = WAL;
         PRAGMA synchronous = NORMAL;
         PRAGMA cache_size = -{CACHE_KIB};
         PRAGMA wal_autocheckpoint = {};
         PRAGMA journal_size_limit = {};",
        LOG_LIMIT_BYTES / PAGE_BYTES,
        LOG_LIMIT_BYTES * 9 / 8,
    ))?;
    migrate(&mut db)?;
    // The tick thread waits for no other program: the commit fails, and is tried again.
    db.batch_execute("PRAGMA busy_timeout = 20")?;
    Ok(db)
}

fn lock(folder: &Path) -> Result<File, FileFault> {
    let file = files::make_folder(folder).and_then(|()| File::create(folder.join("server.lock")));
    let file = file.map_err(|error| FileFault::new(folder, error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileFault::new(
            folder,
            "another server is running on it; stop that one, or choose another folder with --data",
        )),
        Err(TryLockError::Error(error)) => Err(FileFault::new(folder, error)),
    }
}
