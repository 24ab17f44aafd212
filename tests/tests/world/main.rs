//! The rules, checked on the fake clock.

mod baseball;
mod chat;
mod connecting;
mod duel;
mod lobby;
mod matches;
mod names;
mod published;
mod random_play;
mod reconnecting;
mod secrecy;
mod table;
mod timing;
mod virus;

use bullpen_shared::games::View;
use bullpen_tests::{Player, World};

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
