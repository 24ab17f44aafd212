//! Every data folder in `tests/data` must open, whole, in every later release.
//!
//! To add one for a new format: `BULLPEN_WRITE=format-N cargo test --workspace stored_folder`.
//! A released one is never written again.

use std::fs;
use std::path::Path;

use bullpen_server::store::{DATABASE, Store, TRAY};
use serde_json::{Value, json};

use crate::*;

const GAMES: [&str; 3] = ["baseball", "virus", "duel"];
const EXPECTED: &str = "expected.json";

fn open(store: Store) -> World {
    World::with_store(5, Default::default(), store)
}

/// Each pair of players has finished one match and is in the middle of another. Timeouts are among
/// the inputs, so that every kind of lot is drawn.
fn write(folder: &Path) {
    let data = tempfile::tempdir().unwrap();
    let mut world = open(intake::busy_store(data.path()));
    let pairs = GAMES.map(|game| {
        let pair = world.matched(game);
        world.type_line(pair[0], &format!("/name {game} 민수"));
        world.advance(secs(31));
        world.play_out(&pair);
        pair
    });
    for (game, pair) in
        ["baseball digits=4 chances=9", "virus board=lake", "duel"].into_iter().zip(&pairs)
    {
        world.type_line(pair[0], &format!("/create {game}"));
        world.join(pair[1], pair[0]);
        (0..12).for_each(|_| assert!(world.play_a_move(pair)));
    }
    world.type_line(pairs[0][0], "/history");
    // One more match, and a move in a running one, stay unfiled.
    let pair = world.matched("virus");
    world.spectator_of(pair[0]);
    pair.into_iter().for_each(|player| world.type_line(player, "/leave"));
    intake::assert_sql(&mut world, "EXISTS (SELECT * FROM intake)");
    world.connect();
    // This one is only in the tray.
    assert!(world.play_a_move(&pairs[2]));
    world.sql("PRAGMA wal_checkpoint(TRUNCATE)");
    copy(data.path(), folder);
}

fn copy(from: &Path, to: &Path) {
    for name in [DATABASE, TRAY].into_iter().filter(|name| from.join(name).exists()) {
        fs::copy(from.join(name), to.join(name)).unwrap();
    }
}

/// All that the six players can get out of a copy of it.
fn observe(folder: &Path) -> Value {
    let data = tempfile::tempdir().unwrap();
    copy(folder, data.path());
    let mut world = open(Store::open(data.path()).unwrap());
    let players = [(); 6].map(|()| world.connect());
    let room = |world: &World, player| {
        let room = world.room(player);
        json!({"code": room.info.code, "seat": room.role.seat(), "view": room.view})
    };
    let mut seen = Vec::new();
    for (index, player) in players.into_iter().enumerate() {
        let summary = history::page(&mut world, player, "/history").matches[0].clone();
        let steps = history::replay(&mut world, player, summary.id.0).steps.clone();
        seen.push(json!({
            "name": world.snapshot(player).name,
            "standing": ratings::leaders(&mut world, player, GAMES[index / 2]).own,
            "finished": summary,
            "events": steps.iter().filter(|_| index % 2 == 0).map(|step| &step.events).collect::<Vec<_>>(),
            "last_view": steps.last().unwrap().view,
            "running": room(&world, player),
        }));
    }
    // What is still hidden shows in what happens next.
    world.type_line(players[0], "1234");
    world.advance(secs(61));
    seen.extend(players[2..].iter().map(|&player| room(&world, player)));
    seen.push(json!(baseball_view(&world, players[0]).guesses));
    seen.into()
}

/// A later release may show more.
fn assert_holds(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(key, value)| {
                assert_holds(&found[key], value, &format!("{path}.{key}"))
            });
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_holds(found, expected, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(found, expected, "{path}"),
    }
}

#[test]
fn every_stored_folder_recovers_and_replays_as_it_did() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    if let Some(folder) = std::env::var_os("BULLPEN_WRITE").map(|name| data.join(name)) {
        fs::create_dir(&folder).expect("a new folder");
        write(&folder);
        fs::write(folder.join(EXPECTED), observe(&folder).to_string() + "\n").unwrap();
    }
    let folders: Vec<_> = fs::read_dir(data).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let expected = serde_json::from_slice(&fs::read(folder.join(EXPECTED)).unwrap()).unwrap();
        assert_holds(&observe(&folder), &expected, &folder.display().to_string());
    }
}
