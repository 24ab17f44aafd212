//! The rules, checked on the fake clock.

mod baseball;
mod bots;
mod chat;
mod connecting;
mod disk;
mod duel;
mod history;
mod intake;
mod layers;
mod limits;
mod lobby;
mod matches;
mod names;
mod panics;
mod published;
mod ratings;
mod reconnecting;
mod recovery;
mod secrecy;
mod simulated;
mod speed;
mod stored_folder;
mod table;
mod timing;
mod tray;
mod virus;

use bullpen_shared::games::{Seat, View};
use bullpen_shared::protocol::Ending;
use bullpen_tests::{Player, World, secs};

/// A world whose secret is 425, and players at a table with these settings.
fn table<const N: usize>(settings: &str) -> (World, [Player; N]) {
    let mut world = World::new(1);
    world.fix_secret("425");
    let players = world.room_of(&format!("baseball {settings}"));
    (world, players)
}

fn baseball_view(world: &World, player: Player) -> &bullpen_shared::games::baseball::View {
    match world.room(player).view.as_deref() {
        Some(View::Baseball(view)) => view,
        other => panic!("no baseball round: {other:?}"),
    }
}

fn virus_view(world: &World, player: Player) -> &bullpen_shared::games::virus::View {
    match world.room(player).view.as_deref() {
        Some(View::Virus(view)) => view,
        other => panic!("no Virus War: {other:?}"),
    }
}

fn result(world: &World, player: Player) -> Option<(Option<Seat>, Ending)> {
    world.room(player).info.result.map(|result| (result.winner, result.ending))
}

/// Long enough for clients to notice that the server has gone, and to come back.
fn restart_and_reconnect(world: &mut World) {
    world.crash();
    world.advance(secs(6));
    world.restart();
    world.advance(secs(2));
}

fn chances(world: &World, player: Player) -> &[u8] {
    &baseball_view(world, player).chances_left
}

#[track_caller]
fn assert_refused(world: &mut World, player: Player, line: &str, reason: &str) {
    let before = world.snapshot(player).clone();
    assert_eq!(world.refusal_of(player, line).as_deref(), Some(reason), "{line}");
    assert_eq!(*world.snapshot(player), before, "{line} was refused, yet changed something");
}

#[track_caller]
fn assert_told(world: &mut World, player: Player, line: &str) {
    let lines = world.lines(player);
    assert!(lines.iter().any(|told| told == line), "{line:?} is not in {lines:#?}");
}

const NOTHING: [&str; 0] = [];
