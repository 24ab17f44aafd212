//! What can be counted on the fake clock. Times on a real one are the benchmark's.

use bullpen::session::Output;
use bullpen_tests::{Network, millis};

use crate::*;

#[test]
fn with_a_50_ms_round_trip_and_5_percent_loss_99_percent_of_verdicts_come_within_250_ms() {
    let mut world = World::with_config(8, "[games.baseball]\npause = 0");
    let players: [_; 2] = world.baseball_table();
    let network = Network { loss: 0.05, ..Network::with_round_trip(millis(50)) };
    players.into_iter().for_each(|player| world.set_network(player, network));
    let mut waits = Vec::new();
    while waits.len() < 1000 {
        let mover = players.into_iter().find(|&it| world.room(it).is_my_turn());
        let (began, seen) = (world.now(), mover.map_or(0, |it| world.transcript(it).outputs.len()));
        world.play_a_move(mover.as_slice());
        world.advance(secs(1));
        let is_verdict = |output: &Output| matches!(output, Output::Change { notes, .. } if notes.iter().any(|it| it.is_of_the_game()));
        waits.extend(mover.map(|it| {
            let verdict =
                world.transcript(it).outputs[seen..].iter().find(|(_, it)| is_verdict(it));
            verdict.expect("within a second").0 - began
        }));
    }
    waits.sort();
    println!("p50 {:?}, p99 {:?}, worst {:?}", waits[500], waits[990], waits[999]);
    assert!(waits[500] == millis(50) && waits[990] > millis(50) && waits[990] < millis(250));
}

#[test]
fn a_crowd_gathers_without_everyone_hearing_of_everyone() {
    let mut world = World::new(8);
    let [first, _] = world.baseball_table();
    let before = world.transcript(first).outputs.len();
    (0..300).for_each(|_| _ = world.spectator_of(first));
    assert!(world.transcript(first).outputs.len() - before < 80);
    assert!((285..=300).contains(&world.room(first).info.spectators));
}
