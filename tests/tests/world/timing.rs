//! Deadlines, lateness and lag.

use std::time::Duration;

use bullpen::session::{Quality, Status};
use bullpen_server::clock::Tick;
use bullpen_shared::games::Generator;
use bullpen_tests::{Network, Player, World, millis, secs};
use rand::{RngExt, SeedableRng};

use crate::*;

const TICK: Duration = millis(20);

/// When the player's timer first showed each figure, since `from`.
fn countdown(world: &World, player: Player, from: Duration) -> Vec<(Duration, u16)> {
    let seen = world.snapshots(player).filter(|(at, _)| *at >= from);
    seen.filter_map(|(at, snapshot)| Some((at, snapshot.room.as_ref()?.seconds_left?))).collect()
}

#[test]
fn the_first_second_is_a_whole_second_wherever_the_turn_began() {
    for rate in [50, 60, 13] {
        for offset in (1..1000).step_by(37).map(millis) {
            let mut world = World::with_config(1, &format!("tick_rate = {rate}"));
            let [player] = world.room_of("baseball digits=4");
            world.advance(offset);
            world.type_line(player, "1234");
            world.advance(secs(16));
            let steps = countdown(&world, player, offset);
            assert!(steps.iter().map(|step| step.1).take(16).eq((1..=15).rev().chain([15])));
            let first = steps[1].0 - steps[0].0;
            assert!(secs(1) <= first && first < secs(1) + secs(1) / rate, "{rate} Hz, {offset:?}");
            assert!(steps[1..16].windows(2).all(|pair| pair[1].0 - pair[0].0 == secs(1)));
        }
    }
}

#[test]
fn a_guess_on_the_last_tick_counts() {
    let (mut world, [first, _]) = table("");
    world.advance(secs(15) - TICK);
    world.type_line(first, "123");
    world.step();
    assert_eq!(world.lines(first), ["Player1: 123 -> 1S0B"]);
    assert_eq!(chances(&world, first), [2, 3]);
}

#[test]
fn a_guess_on_the_first_tick_too_late_is_refused_and_the_turn_spends_one_chance() {
    let (mut world, [first, _]) = table("");
    world.advance(secs(15) - TICK);
    world.step();
    assert_refused(&mut world, first, "123", "not_your_turn");
    assert_eq!(chances(&world, first), [2, 3]);
}

#[test]
fn a_day_of_jittery_wake_ups_leaves_no_drift() {
    let (mut world, mut rng) = (World::new(1), Generator::seed_from_u64(1));
    let waiter = world.connect();
    world.type_line(waiter, "/queue virus");
    let day = secs(24 * 60 * 60);
    while world.now() < day {
        let late = Duration::from_micros(rng.random_range(1..=950_000)).min(day - world.now());
        world.stall(late);
        world.advance(late);
        if late >= TICK {
            assert_eq!(world.tick(), Tick((world.now().as_nanos() / TICK.as_nanos()) as u64));
        }
    }
    assert_eq!(world.snapshot(waiter).ticket.unwrap().seconds_waited, 86_400);
    let [first, second] = world.baseball_table();
    world.advance(secs(15) - TICK);
    assert!(world.room(first).is_my_turn());
    world.step();
    assert!(world.room(second).is_my_turn());
}

#[test]
fn a_guess_that_waited_for_a_late_server_beats_the_deadline() {
    let (mut world, [first, second]) = table("");
    world.advance(millis(14_800));
    world.stall(millis(700));
    world.type_line(first, "123");
    world.advance(millis(700));
    assert_eq!(world.lines(first), ["Player1: 123 -> 1S0B"]);
    world.advance(secs(15) - TICK);
    assert!(world.room(second).is_my_turn(), "the next turn counts from when it was shown");
}

#[test]
fn a_stall_of_over_a_second_is_taken_off_the_clocks() {
    for stall in [millis(1100), secs(3), secs(120)] {
        let (mut world, [first, _]) = table("");
        world.advance(secs(5));
        world.stall(stall);
        world.advance(stall + secs(3));
        assert_eq!(
            world.timer(first),
            ["Time left 00:07", "Your turn / 3 chances left"],
            "{stall:?}"
        );
    }
}

/// A solo table on a slow link, just as the player's own screen has shown the last second.
fn slow_table(round_trip: Duration) -> (World, Player) {
    let mut world = World::new(1);
    world.fix_secret("425");
    let player = world.connect_with(None, Network::with_round_trip(round_trip));
    world.advance(secs(4));
    world.type_line(player, "/join");
    world.advance(secs(2));
    while world.room(player).seconds_left != Some(1) {
        world.advance(millis(1));
    }
    world.skip_lines();
    (world, player)
}

#[test]
fn on_a_slow_link_a_guess_made_in_time_on_the_players_own_screen_counts() {
    for round_trip in [40, 200, 300].map(millis) {
        let (mut world, player) = slow_table(round_trip);
        world.advance(millis(999));
        assert_eq!(world.timer(player)[0], "Time left 00:01");
        world.type_line(player, "123");
        world.advance(secs(1));
        assert_eq!(world.lines(player), ["Player1: 123 -> 1S0B"], "{round_trip:?}");
    }
}

#[test]
fn the_timer_shows_zero_for_one_round_trip_of_at_most_300_ms() {
    for (round_trip, grace) in [(100, 100), (600, 300)] {
        let (mut world, player) = slow_table(millis(round_trip));
        let from = world.now() + TICK;
        world.advance(secs(2));
        let steps = countdown(&world, player, from);
        assert_eq!((steps[0].1, steps[1].1, steps[1].0 - steps[0].0), (0, 15, millis(grace)));
    }
}

#[test]
fn a_late_guess_never_lands_on_the_same_players_next_turn() {
    let (mut world, player) = slow_table(millis(200));
    world.advance(millis(1030));
    world.type_line(player, "123");
    world.advance(secs(1));
    assert_eq!(world.lines(player), ["Player1 ran out of time.", "It is not your turn."]);
    assert_eq!(chances(&world, player), [2]);
}

#[test]
fn a_late_guess_after_the_last_chance_is_refused_for_the_chances() {
    let (mut world, [first, _]) = table("chances=1");
    world.advance(millis(14_900));
    world.set_network(first, Network::with_round_trip(secs(1)));
    world.type_line(first, "123");
    world.advance(secs(2));
    assert_eq!(world.refusals(first), ["no_chances"]);
}

#[test]
fn the_player_is_shown_the_connections_quality() {
    let (mut world, player) = slow_table(millis(200));
    assert_eq!(
        *world.status(player),
        Status::Online { quality: Quality::Slow, round_trip: millis(200) }
    );
    world.set_network(player, Network::DOWN);
    world.advance(secs(3));
    assert!(matches!(world.status(player), Status::Online { quality: Quality::Unsteady, .. }));
}

#[test]
fn a_countdown_costs_one_small_datagram_a_second() {
    let (mut world, [player]) = table("");
    world.advance(secs(12));
    let received = &world.transcript(player).datagram_lengths;
    let lengths: Vec<_> = received.iter().filter(|(at, _)| *at > secs(2)).map(|d| d.1).collect();
    assert!(lengths.len() == 10 && lengths.iter().all(|&length| length < 80), "{lengths:?}");
}
