//! A busy server's latest commits, which are in a file beside the database.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use bullpen_server::store::{DATABASE, Store, TRAY, back_up};
use bullpen_shared::games::View;
use tempfile::{TempDir, tempdir};

use crate::intake::{busy_store, on};
use crate::*;

const LOG: &str = "bullpen.db-wal";

type Views = [Option<Arc<View>>; 2];

fn in_play(data: &Path) -> (World, [Player; 2]) {
    let mut world = on(busy_store(data));
    let pair = world.room_of("virus");
    (world, pair)
}

fn play(world: &mut World, pair: [Player; 2]) -> Views {
    assert!(world.play_a_move(&pair));
    pair.map(|player| world.room(player).view.clone())
}

fn copy(names: &[&str], from: &Path, to: &Path) {
    names.iter().for_each(|name| _ = fs::copy(from.join(name), to.join(name)).unwrap());
}

/// What `kill -9` would leave.
fn left_by_a_crash(data: &Path) -> TempDir {
    let left = tempdir().unwrap();
    copy(&[DATABASE, LOG, TRAY], data, left.path());
    left
}

fn recovered(data: &Path) -> Views {
    let mut world = on(Store::open(data).unwrap());
    [(); 2].map(|()| world.connect()).map(|player| world.room(player).view.clone())
}

#[test]
fn its_commits_survive_a_crash_and_one_while_recovering() {
    let data = tempdir().unwrap();
    let (mut world, pair) = in_play(data.path());
    play(&mut world, pair);
    let views = play(&mut world, pair);
    let left = left_by_a_crash(data.path());
    let _reopened = Store::open(left.path()).unwrap();
    assert_eq!(recovered(left_by_a_crash(left.path()).path()), views);
}

#[test]
fn a_power_cut_that_loses_a_transaction_loses_all_that_followed_it() {
    let data = tempdir().unwrap();
    let (mut world, pair) = in_play(data.path());
    let left = left_by_a_crash(data.path());
    let before_the_newcomer = play(&mut world, pair);
    // The room now names a player whom the old database has never heard of.
    world.spectator_of(pair[0]);
    play(&mut world, pair);
    copy(&[TRAY], data.path(), left.path());
    assert_eq!(recovered(left.path()), before_the_newcomer);
}

#[test]
fn a_power_cut_that_loses_the_tray_keeps_all_before_the_last_transaction() {
    let data = tempdir().unwrap();
    let (mut world, pair) = in_play(data.path());
    let before_the_newcomer = play(&mut world, pair);
    world.connect();
    play(&mut world, pair);
    let left = left_by_a_crash(data.path());
    fs::write(left.path().join(TRAY), []).unwrap();
    assert_eq!(recovered(left.path()), before_the_newcomer);
}

#[test]
fn a_stopped_servers_database_is_whole_by_itself() {
    let data = tempdir().unwrap();
    let (mut world, pair) = in_play(data.path());
    let views = play(&mut world, pair);
    drop(world);
    assert!(fs::read(data.path().join(TRAY)).unwrap().is_empty());
    assert_eq!(recovered(data.path()), views);
}

#[test]
fn a_stop_that_cannot_write_leaves_its_commits_where_they_are() {
    let data = tempdir().unwrap();
    let (mut world, pair) = in_play(data.path());
    let views = play(&mut world, pair);
    world.set_disk_full(true);
    drop(world);
    assert_eq!(recovered(data.path()), views);
}

#[test]
fn a_refused_start_leaves_both_files_as_they_are() {
    let data = tempdir().unwrap();
    let (mut world, pair) = in_play(data.path());
    play(&mut world, pair);
    world.sql("INSERT INTO intake (changes) VALUES (x'ff'); PRAGMA wal_checkpoint(TRUNCATE)");
    let left = left_by_a_crash(data.path());
    let contents = || [DATABASE, TRAY].map(|name| fs::read(left.path().join(name)).unwrap());
    let before = contents();
    assert!(Store::open(left.path()).is_err());
    assert!(contents() == before);
}

#[test]
fn an_older_database_that_is_put_back_beside_it_can_be_backed_up() {
    let (data, stored) = (tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("data"));
    copy(&[DATABASE], &stored.join("format-2"), data.path());
    copy(&[TRAY], &stored.join("format-3"), data.path());
    let backup = data.path().join("backup");
    back_up(data.path(), None, &backup).unwrap();
    assert_eq!(Store::open(&backup).unwrap().finished_matches().unwrap().len(), 4);
}

#[test]
fn a_backup_has_its_commits_once_also_when_put_back_beside_it() {
    let (data, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let backup = elsewhere.path().join("backup");
    let (mut world, pair) = in_play(data.path());
    play(&mut world, pair);
    world.type_line(pair[0], "/resign");
    back_up(data.path(), None, &backup).unwrap();
    copy(&[TRAY], data.path(), &backup);
    assert_eq!(Store::open(&backup).unwrap().finished_matches().unwrap().len(), 1);
}
