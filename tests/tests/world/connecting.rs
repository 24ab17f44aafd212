use bullpen::session::{Failure, Status};
use bullpen_tests::{Network, World, millis, secs};

use crate::*;

fn ended(failure: Failure) -> Status {
    Status::Ended(Err(failure))
}

#[test]
fn a_silent_gate_and_blocked_udp_are_told_apart_within_five_seconds() {
    for (network, failure) in
        [(Network::DOWN, Failure::NoAnswer), (Network::UDP_BLOCKED, Failure::UdpBlocked)]
    {
        let mut world = World::new(1);
        let player = world.connect_with(None, network);
        world.advance(millis(4600));
        assert_eq!(*world.status(player), ended(failure));
    }
}

#[test]
fn a_full_server_turns_away_strangers_but_not_its_own_players() {
    let mut world = World::with_config(1, "[limits]\nplayers = 1");
    let [first] = world.baseball_table();
    world.kill(first);
    world.advance(secs(10));
    let stranger = world.connect();
    assert_eq!(*world.status(stranger), ended(Failure::Full));
    let back = world.connect_again(first);
    assert!(world.room(back).is_my_turn());
    world.type_line(back, "/quit");
    let next = world.connect();
    assert!(matches!(world.status(next), Status::Online { .. }));
}

#[test]
fn a_token_that_is_never_used_gives_its_place_back() {
    let mut world = World::with_config(1, "[limits]\nplayers = 1");
    world.connect_with(None, Network::UDP_BLOCKED);
    let early = world.connect();
    world.advance(secs(10));
    let late = world.connect();
    assert_eq!(*world.status(early), ended(Failure::Full));
    assert!(matches!(world.status(late), Status::Online { .. }));
}

#[test]
fn shutting_down_tells_everyone_and_decides_no_match() {
    let mut world = World::new(1);
    let players = world.matched("virus");
    world.shut_down();
    for player in players {
        assert_eq!(*world.status(player), Status::Reconnecting);
        assert!(
            matches!(&world.lines(player)[..], [only] if only.starts_with("The server has shut down"))
        );
    }
    let late = world.connect();
    assert_eq!(*world.status(late), ended(Failure::ShutDown));
    world.restart();
    world.advance(secs(1));
    assert_eq!(world.timer(players[0])[0], "Time left 00:30");
}

#[test]
fn a_second_connection_replaces_the_first_which_does_not_fight_back() {
    let (mut world, [old, other]) = table("");
    let new = world.connect_again(old);
    assert_eq!(*world.status(old), ended(Failure::Replaced));
    world.advance(secs(10));
    assert_eq!(world.timer(new), ["Time left 00:05", "Your turn / 3 chances left"]);
    assert_eq!(world.lines(other), NOTHING);
}
