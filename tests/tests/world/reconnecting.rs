use bullpen::session::{Failure, Status};
use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{Ending, Presence};
use bullpen_tests::{Network, World, millis, secs};

use crate::*;

#[test]
fn a_client_notices_silence_says_so_and_resumes_with_what_it_missed() {
    let (mut world, [first, second]) = table("seconds=60");
    world.type_line(second, "before");
    world.set_network(first, Network::DOWN);
    world.type_line(second, "during");
    world.advance(secs(5));
    assert_eq!(*world.status(first), Status::Reconnecting);
    world.advance(secs(10));
    world.set_network(first, Network::PERFECT);
    world.advance(secs(3));
    assert_eq!(
        world.lines(first),
        [
            "Player2: before",
            "The connection was lost. Reconnecting…",
            "Connected again.",
            "Player2: during",
            "Player1 lost the connection. The seat is kept for 60 s.",
            "Player1 is back.",
        ]
    );
    assert_eq!(world.timer(first), ["Time left 00:42", "Your turn / 3 chances left"]);
}

#[test]
fn a_client_whose_address_changes_is_back_within_five_seconds() {
    let (mut world, [first, _]) = table("");
    world.change_address(first);
    world.advance(secs(5));
    assert_eq!(world.refusal_of(first, "123"), None);
    assert_eq!(chances(&world, first), [2, 3]);
}

#[test]
fn the_opponent_sees_who_is_away_and_for_how_long() {
    let mut world = World::new(1);
    let [first, second] = world.matched("virus");
    world.kill(first);
    world.advance(secs(25));
    assert_eq!(world.room(second).info.seats[0].presence, Presence::Away { seconds_left: 40 });
    world.connect_again(first);
    assert_eq!(world.room(second).info.seats[0].presence, Presence::Here);
}

/// Scenario 7.
#[test]
fn a_restarted_client_has_its_seat_at_once_and_the_old_connections_timeout_changes_nothing() {
    let mut world = World::new(1);
    let [first, second] = world.matched("virus");
    world.type_line(second, "good luck");
    world.kill(first);
    world.advance(secs(1));
    world.skip_lines();
    let back = world.connect_again(first);
    assert_eq!(world.timer(back), ["Time left 00:29", "Your turn / you have 2 viruses"]);
    assert_told(&mut world, back, "Player2: good luck");
    world.advance(secs(20));
    assert_eq!(world.lines(second), NOTHING);
    assert_eq!(world.refusal_of(back, "/move b7"), None);
}

/// Scenario 5.
#[test]
fn when_a_player_goes_silent_for_good_the_other_sees_a_countdown_and_wins() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("virus seconds=600");
    world.kill(first);
    for _ in 0..64 {
        world.advance(secs(1));
        assert!(world.room(second).seconds_left.is_some());
    }
    world.advance(secs(1));
    let won = (Some(Seat(1)), Ending::NeverReturned);
    assert_eq!(result(&world, second), Some(won));
    assert_told(&mut world, second, "Player2 wins the match: the opponent did not come back.");
}

/// Scenario 5.
#[test]
fn when_both_go_silent_the_room_is_freed() {
    let mut world = World::new(1);
    world.matched("virus").into_iter().for_each(|player| world.kill(player));
    world.advance(secs(65));
    assert_eq!(world.census(), Default::default());
}

#[test]
fn a_client_that_comes_back_too_late_is_told_that_its_seat_is_gone() {
    let (mut world, [first, _]) = table("seconds=600");
    world.set_network(first, Network::DOWN);
    world.advance(secs(70));
    world.set_network(first, Network::PERFECT);
    world.advance(secs(3));
    assert_told(&mut world, first, "Your place in the room could not be kept.");
    assert_eq!(world.snapshot(first).room, None);
}

#[test]
fn a_client_gives_up_after_ten_minutes() {
    let (mut world, [player]) = table("");
    world.set_network(player, Network::DOWN);
    world.advance(secs(600));
    assert_eq!(*world.status(player), Status::Reconnecting);
    world.advance(secs(10));
    assert_eq!(*world.status(player), Status::Ended(Err(Failure::Lost)));
}

/// Scenario 3.
#[test]
fn two_guesses_sent_in_one_tick_spend_one_chance() {
    for second_guess in ["123", "124"] {
        let (mut world, [player]) = table("");
        world.with_session(player, |session, now| {
            session.type_line(now, "123");
            session.type_line(now, second_guess);
        });
        assert_eq!(world.lines(player), ["Player1: 123 -> 1S0B", "It is not your turn."]);
        assert_eq!(chances(&world, player), [2]);
    }
}

/// Scenario 3.
#[test]
fn what_was_judged_but_not_answered_is_resent_after_a_reconnect_and_acts_once() {
    for (game, action) in [("baseball", "123"), ("virus", "/move b7")] {
        let mut world = World::new(1);
        let [first, second] = world.room_of(game);
        world.set_network(first, Network::with_round_trip(millis(20)));
        world.type_line(first, action);
        world.type_line(first, "hello");
        world.set_network(first, Network::UDP_BLOCKED);
        world.advance(secs(1));
        let once = world.lines(second);
        world.change_address(first);
        world.set_network(first, Network::PERFECT);
        world.advance(secs(5));
        assert_eq!(once.len(), 2);
        assert_eq!(world.lines(first)[2..4], once, "{game}");
        assert!(world.lines(second).iter().all(|line| !once.contains(line)));
        assert!(world.room(second).is_my_turn());
    }
}

/// Scenario 3.
#[test]
fn an_action_typed_while_offline_lands_on_its_own_turn_or_not_at_all() {
    for (game, action) in [("baseball", "123"), ("virus", "/move a8a6")] {
        for (outage, refusals) in [(6, &[][..]), (21, &["not_your_turn"])] {
            let mut world = World::new(1);
            let [first, _] = world.room_of(&format!("{game} seconds=10"));
            world.set_network(first, Network::DOWN);
            world.type_line(first, action);
            world.advance(secs(outage));
            world.set_network(first, Network::PERFECT);
            world.advance(secs(3));
            assert_eq!(world.refusals(first), refusals, "{game}");
            assert_eq!(world.room(first).is_my_turn(), !refusals.is_empty(), "{game}");
        }
    }
}

#[test]
fn lines_typed_offline_are_kept_up_to_a_limit_and_then_refused() {
    let mut world = World::with_config(1, "[limits]\nchat_lines_per_second = 100");
    let [first, second] = world.baseball_table();
    world.set_network(first, Network::DOWN);
    (0..65).for_each(|n| world.type_line(first, &format!("{}{n}.", "😀".repeat(495))));
    assert_eq!(world.refusals(first), ["too_many_unsent"]);
    world.advance(secs(6));
    world.set_network(first, Network::PERFECT);
    world.advance(secs(3));
    assert_eq!(world.lines(second).iter().filter(|line| line.contains('😀')).count(), 64);
}

#[test]
fn a_reconnect_does_not_undo_a_new_name_whose_answer_was_lost() {
    let mut world = World::new(1);
    let player = world.connect_with(Some("Tony"), Network::PERFECT);
    world.set_network(player, Network::with_round_trip(millis(20)));
    world.type_line(player, "/name Bob");
    world.set_network(player, Network::DOWN);
    world.advance(secs(6));
    world.set_network(player, Network::PERFECT);
    world.advance(secs(3));
    assert_eq!(&*world.snapshot(player).name, "Bob");
}

#[test]
fn a_client_that_was_replaced_while_offline_does_not_fight_its_way_back() {
    let (mut world, [old, _]) = table("seconds=60");
    world.set_network(old, Network::DOWN);
    world.advance(secs(6));
    let new = world.connect_again(old);
    world.set_network(old, Network::PERFECT);
    world.advance(secs(3));
    assert_eq!(*world.status(old), Status::Ended(Err(Failure::Replaced)));
    assert_eq!(world.refusal_of(new, "123"), None);
    assert_eq!(chances(&world, new), [2, 3]);
}

#[test]
fn a_script_that_ends_during_an_outage_waits_for_its_lines_to_arrive() {
    let (mut world, [script, other]) = table("seconds=60");
    world.set_network(script, Network::DOWN);
    world.advance(secs(6));
    world.type_line(script, "last words");
    assert_told(&mut world, script, "That will be sent as soon as the connection is back.");
    world.with_session(script, |session, _| session.finish());
    world.set_network(script, Network::PERFECT);
    world.advance(secs(3));
    assert_told(&mut world, other, "Player1: last words");
    assert_eq!(*world.status(script), Status::Ended(Ok(())));
}
