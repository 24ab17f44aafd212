//! A busy server's commits, which wait in the table `intake` until they are filed.

use std::path::Path;

use bullpen_server::store::{Store, back_up};

use bullpen_tests::{millis, secs};

use crate::*;

/// Each of its commits counts as part of a rush.
pub fn busy_store(folder: &Path) -> Store {
    let mut store = Store::open(folder).unwrap();
    store.set_rush(1);
    store
}

pub fn on(store: Store) -> World {
    World::with_store(1, Default::default(), store)
}

/// SQL that fails unless the condition holds.
pub fn assert_sql(world: &mut World, condition: &str) {
    world.sql(&format!(
        "CREATE TEMP TABLE asserted (holds CHECK (holds)); INSERT INTO asserted SELECT {condition};
         DROP TABLE asserted"
    ));
}

/// The pair has finished one match and is in another, and none of that is filed.
fn play(folder: &Path) -> (World, [Player; 2]) {
    let mut world = on(busy_store(folder));
    let pair = world.matched("virus");
    world.type_line(pair[0], "/resign");
    world.type_line(pair[0], "/create duel");
    world.join(pair[1], pair[0]);
    (0..10).for_each(|_| assert!(world.play_a_move(&pair)));
    assert_sql(
        &mut world,
        "NOT EXISTS (SELECT * FROM rooms) AND NOT EXISTS (SELECT * FROM matches)",
    );
    (world, pair)
}

#[test]
fn what_is_unfiled_is_in_the_history_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let (mut world, pair) = play(folder.path());
    assert!(!history::replay(&mut world, pair[0], 1).steps.is_empty());
    assert_eq!(history::page(&mut world, pair[1], "/history").matches.len(), 1);
    assert_sql(&mut world, "(SELECT count(*) FROM rooms) = 1");
}

#[test]
fn a_full_disk_is_named_as_the_reason_why_the_history_must_wait() {
    let folder = tempfile::tempdir().unwrap();
    let (mut world, pair) = play(folder.path());
    world.set_disk_full(true);
    assert_refused(&mut world, pair[0], "/history", "cannot_store");
    world.set_disk_full(false);
    assert_eq!(history::page(&mut world, pair[0], "/history").matches.len(), 1);
}

#[test]
fn what_is_unfiled_survives_a_crash_and_is_in_a_backup() {
    let folder = tempfile::tempdir().unwrap();
    let [data, backup] = ["data", "backup"].map(|name| folder.path().join(name));
    let (world, pair) = play(&data);
    let views = pair.map(|player| world.room(player).view.clone());
    back_up(&data, None, &backup).unwrap();
    drop(world);
    for folder in [data, backup] {
        let mut world = on(Store::open(&folder).unwrap());
        let pair = [(); 2].map(|()| world.connect());
        assert_eq!(pair.map(|player| world.room(player).view.clone()), views);
        assert_eq!(history::page(&mut world, pair[0], "/history").matches.len(), 1);
    }
}

#[test]
fn it_is_filed_within_five_seconds_also_after_a_full_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (mut world, _) = play(folder.path());
    world.set_disk_full(true);
    world.advance(secs(5));
    world.set_disk_full(false);
    assert_sql(&mut world, "NOT EXISTS (SELECT * FROM matches)");
    world.advance(secs(5));
    assert_sql(&mut world, "(SELECT count(*) FROM matches) = 1");
    assert_sql(&mut world, "NOT EXISTS (SELECT * FROM intake)");
}

#[test]
fn it_is_filed_before_it_grows_long() {
    let mut world = World::with_config(1, "[limits]\nrequests_per_second = 1000");
    let pair: [_; 2] = world.room_of("baseball pause=0");
    (0..1500).for_each(|_| assert!(world.play_a_move(&pair)));
    assert_sql(&mut world, "(SELECT count(*) FROM intake) BETWEEN 1 AND 512");
    assert_sql(&mut world, "(SELECT count(*) FROM matches) > 150");
}

#[test]
fn a_quiet_server_writes_straight_to_its_tables() {
    let mut world = World::new(1);
    let pair: [_; 2] = world.room_of("baseball pause=0");
    for _ in 0..100 {
        assert!(world.play_a_move(&pair));
        world.advance(millis(200));
        assert_sql(&mut world, "NOT EXISTS (SELECT * FROM intake)");
    }
}

#[test]
fn a_row_that_cannot_be_read_is_damage() {
    let folder = tempfile::tempdir().unwrap();
    let (mut world, _) = play(folder.path());
    world.sql("UPDATE intake SET changes = x'ff' WHERE id = 2");
    drop(world);
    for _ in ["refused", "and still there"] {
        let fault = Store::open(folder.path()).err().unwrap().to_string();
        assert!(
            fault.contains("it is damaged (in the table `intake`); restore a backup"),
            "{fault}"
        );
    }
}
