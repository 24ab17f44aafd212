//! A server that is killed comes back with every room where it was.

use bullpen::session::Status;
use bullpen_shared::games::Content;
use bullpen_shared::games::duel::{Action, CardSet, Loadout, Step};
use bullpen_shared::protocol::Phase;
use bullpen_tests::millis;

use crate::*;

/// Scenario 2.
#[test]
fn ten_moves_are_all_there_five_minutes_later_and_nobody_is_charged() {
    for game in ["baseball chances=9", "virus", "duel"] {
        let mut world = World::new(1);
        let players: [_; 2] = world.room_of(game);
        let watcher = world.spectator_of(players[0]);
        (0..10).for_each(|_| assert!(world.play_a_move(&players)));
        let before = [players[0], players[1], watcher].map(|it| (it, world.snapshot(it).clone()));
        world.advance(secs(9));
        world.crash();
        world.advance(secs(300));
        world.restart();
        while players.iter().chain([&watcher]).any(|&it| *world.status(it) == Status::Reconnecting)
        {
            world.step();
        }
        for (player, snapshot) in before {
            assert_eq!(*world.snapshot(player), snapshot, "{game}");
        }
        world.play_out(&players);
    }
}

#[test]
fn the_secret_the_tally_and_a_newcomer_come_back() {
    let (mut world, [first, second]) = table("");
    world.type_line(first, "425");
    world.advance(secs(3));
    world.type_line(second, "123");
    let newcomer = world.connect();
    world.join(newcomer, first);
    restart_and_reconnect(&mut world);
    world.type_line(first, "425");
    assert_told(&mut world, second, "Player1: 425 -> 3S0B");
    world.advance(secs(3));
    let tally: Vec<_> = world.room(newcomer).info.seats.iter().map(|seat| seat.wins).collect();
    assert_eq!(tally, [2, 0, 0]);
}

#[test]
fn a_restart_between_the_two_setup_choices_keeps_the_first_and_a_highlight() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("duel");
    let offered = |world: &World, player, choice| {
        duel::view(world, player).own.as_ref()?.offer?.resolve(choice)
    };
    let choices =
        [Loadout { relic: 2, skill: 1, deck: 1 }, Loadout { relic: 1, skill: 2, deck: 2 }];
    let expected = [offered(&world, first, choices[0]), offered(&world, second, choices[1])];
    world.type_line(first, "/loadout 3 2 2");
    duel::act(&mut world, second, Action::Loadout { choice: choices[1], confirm: false });
    restart_and_reconnect(&mut world);
    assert_refused(&mut world, first, "/loadout 1 1", "already_chosen");
    world.advance(secs(27));
    assert_eq!(duel::view(&world, first).step, Step::Loadout);
    world.advance(secs(3));
    assert_eq!(duel::view(&world, first).sides.each_ref().map(|side| side.open.loadout), expected);
}

#[test]
fn a_recovered_turn_starts_when_its_player_is_back_or_after_a_minute() {
    for (back_after, starts_after) in [(40, 40), (70, 60)] {
        let mut world = World::new(1);
        let [mover, other] = world.matched("virus");
        world.kill(mover);
        world.restart();
        world.advance(secs(starts_after));
        assert_eq!(world.room(other).seconds_left, Some(30));
        world.advance(secs(back_after - starts_after));
        let mover = world.connect_again(mover);
        world.advance(secs(starts_after + 29 - back_after));
        assert_eq!(world.timer(mover)[0], "Time left 00:01");
        world.advance(secs(1));
        assert!(world.room(other).is_my_turn());
    }
}

#[test]
fn who_never_comes_back_loses_but_if_neither_does_nobody_is_rated() {
    let mut world = World::new(1);
    let ([gone, stayer], both_gone) = (world.matched("virus"), world.matched("duel"));
    [gone, both_gone[0], both_gone[1]].into_iter().for_each(|player| world.kill(player));
    world.restart();
    world.advance(secs(121));
    assert_eq!(result(&world, stayer), Some((Some(Seat(1)), Ending::NeverReturned)));
    assert_eq!(world.census().rooms, 1);
    let late = world.connect_again(both_gone[0]);
    let summary = &history::page(&mut world, late, "/history").matches[0];
    assert_eq!(
        (summary.ending, summary.winner, summary.players[0].rating),
        (Ending::Abandoned, None, None)
    );
}

#[test]
fn a_request_that_was_stored_but_never_answered_acts_once() {
    let (mut world, [first, second]) = table("");
    world.crash_after_next_commit();
    world.type_line(first, "maybe 123");
    assert_eq!(world.lines(second), NOTHING);
    restart_and_reconnect(&mut world);
    assert_eq!(chances(&world, second), [2, 3]);
    assert_eq!(world.refusals(first), NOTHING);
    assert!(world.lines(second).iter().all(|line| !line.contains("maybe")));
}

#[test]
fn a_request_that_the_server_never_stored_is_sent_again() {
    let (mut world, [first, second]) = table("");
    world.crash();
    world.type_line(first, "123");
    restart_and_reconnect(&mut world);
    assert_eq!(chances(&world, second), [2, 3]);
}

#[test]
fn a_waiting_room_keeps_its_code_its_host_and_whom_it_removed() {
    let (mut world, [host, removed]) = table("start=host public=on");
    let join = format!("/join {}", world.room(host).info.code);
    world.type_line(host, "/kick Player2");
    restart_and_reconnect(&mut world);
    assert_refused(&mut world, removed, &join, "removed_from_room");
    let guest = world.connect();
    world.type_line(guest, "/join");
    assert_eq!(
        (&*world.snapshot(guest).name, world.room(guest).turn.phase),
        ("Player3", Phase::Waiting)
    );
    world.type_line(host, "/start");
    assert_eq!(chances(&world, guest), [3, 3]);
}

#[test]
fn a_place_in_the_queue_is_taken_again() {
    let mut world = World::new(1);
    let waiting = world.connect();
    world.type_line(waiting, "/queue virus");
    restart_and_reconnect(&mut world);
    assert_eq!(world.census().tickets, 1);
}

#[test]
fn a_running_duel_keeps_its_cards_when_the_server_comes_back_with_others() {
    let mut world = World::new(1);
    let players = world.matched("duel");
    (0..8).for_each(|_| assert!(world.play_a_move(&players)));
    let old = world.snapshot(players[0]).content.clone();
    let other = CardSet::parse(&CardSet::BUILT_IN.replace("cost = 2", "cost = 9")).unwrap();
    world.config().set_content(Content::Duel(other.into()));
    restart_and_reconnect(&mut world);
    assert_eq!(world.snapshot(players[0]).content, old);
    world.play_out(&players);
    let [newcomer, _] = world.matched("duel");
    assert_ne!(world.snapshot(newcomer).content, old);
    assert_eq!(Some(&history::replay(&mut world, newcomer, 1).replay.content), old.as_ref());
}

#[test]
fn one_unreadable_room_is_set_aside_and_the_others_go_on() {
    const VIRUS: &str = "(SELECT id FROM setups WHERE game = 'virus')";
    for damage in [
        format!("UPDATE rooms SET tape = substr(tape, 2) WHERE setup = {VIRUS}"),
        format!("UPDATE rooms SET state = x'00' WHERE setup = {VIRUS}"),
        format!("UPDATE rooms SET tape = (SELECT tape FROM rooms WHERE setup != {VIRUS}) WHERE setup = {VIRUS}"),
        "UPDATE setups SET rules_version = 99 WHERE game = 'virus'".into(),
        "UPDATE contents SET bytes = x'02' WHERE hash = (SELECT content FROM setups WHERE game = 'virus')".into(),
        "DELETE FROM setups WHERE game = 'virus'".into(),
    ] {
        let (mut world, [first, _]) = table("");
        let [unlucky, _] = world.matched("virus");
        world.type_line(first, "123");
        let code = world.room(unlucky).info.code;
        world.sql(&damage);
        restart_and_reconnect(&mut world);
        assert_eq!(chances(&world, first), [2, 3], "{damage}");
        assert_told(&mut world, unlucky, "Your place in the room could not be kept.");
        restart_and_reconnect(&mut world);
        let complaint = format!("room {code} cannot be recovered");
        assert_eq!(world.log().iter().filter(|line| line.starts_with(&complaint)).count(), 1);
    }
}

#[test]
fn highlighting_without_end_is_stopped_and_costs_no_later_step() {
    let mut world = World::new(1);
    let [fidget, _] = world.room_of("duel");
    for relic in (0..3).cycle().take(600) {
        let choice = Loadout { relic, ..Loadout::default() };
        duel::act(&mut world, fidget, Action::Loadout { choice, confirm: false });
        world.advance(millis(10));
    }
    assert_eq!(world.refusals(fidget).last().unwrap(), "too_many_actions");
    world.advance(secs(25));
    assert_eq!(world.refusal_of(fidget, "/mulligan 1"), None);
}
