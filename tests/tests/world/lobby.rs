//! The lobby, the list of public rooms, and the queues.

use bullpen_shared::protocol::Phase;
use bullpen_tests::{Network, Player, World, millis, secs};

use crate::*;

fn listed(world: &World, player: Player) -> (u16, u16, usize) {
    let list = world.snapshot(player).rooms.as_ref().unwrap();
    (list.page, list.pages, list.rooms.len())
}

#[test]
fn arrivals_and_departures_are_announced_only_while_the_lobby_is_small() {
    let mut world = World::new(1);
    let [first, second] = [(); 2].map(|()| world.connect());
    world.type_line(second, "/quit");
    assert_eq!(world.lines(first), ["Player1 joined.", "Player2 joined.", "Player2 left."]);
    for _ in 0..30 {
        world.connect();
    }
    assert_eq!(world.lines(first).len(), 19);
}

#[test]
fn public_rooms_are_listed_in_pages_and_private_ones_not_at_all() {
    let mut world = World::new(1);
    let hosts = [(); 7].map(|()| world.room_of::<1>("virus public=on")[0]);
    world.room_of::<1>("virus");
    let reader = world.connect();
    world.with_session(reader, |session, _| session.browse(0));
    assert_eq!(listed(&world, reader), (0, 2, 6));
    world.with_session(reader, |session, _| session.browse(1));
    assert_eq!(listed(&world, reader), (1, 2, 1));
    world.skip_lines();
    world.type_line(reader, "/rooms 2");
    let row = format!("{}  Virus War  Player7  (1 free seat)", world.room(hosts[6]).info.code);
    assert_eq!(world.lines(reader), ["Public rooms, page 2 of 2:", &row]);
    world.type_line(hosts[0], "/leave");
    world.step();
    assert_eq!(listed(&world, reader), (0, 1, 6), "a page that is gone shows the last one");
}

#[test]
fn the_list_changes_at_most_once_a_second_and_only_for_those_looking_at_it() {
    let mut world = World::new(1);
    let [reader, idler, host] = [(); 3].map(|()| world.connect());
    world.with_session(reader, |session, _| session.browse(0));
    for _ in 0..50 {
        world.type_line(host, "/create baseball public=on");
        world.advance(millis(100));
    }
    let changes: Vec<_> = world.snapshots(reader).map(|(at, _)| at).skip(2).collect();
    assert!(
        changes.len() == 5 && changes.windows(2).all(|at| at[1] - at[0] >= secs(1)),
        "{changes:?}"
    );
    assert_eq!(world.snapshots(idler).count(), 1);

    world.join(reader, host);
    world.with_session(reader, |session, _| session.browse(0));
    assert_eq!(world.snapshot(reader).rooms, None);
    world.type_line(reader, "/leave");
    assert_eq!(listed(&world, reader), (0, 1, 1));
}

#[test]
fn each_game_has_its_own_queue_with_the_time_waited_and_a_way_out() {
    let mut world = World::new(1);
    let [first, second, third] = [(); 3].map(|()| world.connect());
    world.type_line(first, "/queue virus");
    world.type_line(second, "/queue baseball");
    world.advance(secs(7));
    assert_eq!(world.snapshot(first).ticket.unwrap().seconds_waited, 7);
    world.type_line(second, "/cancel");
    assert_refused(&mut world, second, "/cancel", "not_queued");
    world.type_line(third, "/queue virus");
    assert_told(&mut world, first, "You are matched with Player3.");
    assert_eq!((world.snapshot(first).ticket, world.census().tickets), (None, 0));
    assert!(world.room(first).is_my_turn());
}

/// Scenario 9.
#[test]
fn a_player_has_one_ticket_and_never_meets_themselves() {
    let mut world = World::new(1);
    let player = world.connect();
    world.with_session(player, |session, now| {
        for line in [
            "/queue virus",
            "/cancel",
            "/queue virus",
            "/queue baseball",
            "/queue virus",
            "/queue virus",
        ] {
            session.type_line(now, line);
        }
    });
    world.advance(secs(2));
    let twin = world.connect_again(player);
    world.type_line(twin, "/queue virus");
    world.advance(secs(8));
    assert_eq!((world.census().tickets, world.census().rooms), (1, 0));
    assert_eq!(world.snapshot(twin).ticket.unwrap().seconds_waited, 10);
}

#[test]
fn a_player_who_is_away_is_not_matched_but_keeps_their_place() {
    let mut world = World::new(1);
    let [away, other] = [(); 2].map(|()| world.connect());
    world.type_line(away, "/queue virus");
    world.set_network(away, Network::DOWN);
    world.advance(secs(10));
    world.type_line(other, "/queue virus");
    assert_eq!(world.snapshot(other).room, None);
    world.set_network(away, Network::PERFECT);
    world.advance(secs(3));
    assert!(world.room(away).is_my_turn());
}

#[test]
fn a_player_who_never_loads_is_removed_and_the_other_returns_to_the_queue_with_their_time() {
    let mut world = World::new(1);
    let [ready, frozen] = [world.connect(), world.connect_never_loading()];
    world.type_line(ready, "/queue virus");
    world.advance(secs(5));
    world.type_line(frozen, "/queue virus");
    world.request(ready, bullpen_shared::protocol::Request::Loaded);
    world.advance(secs(19));
    assert_eq!(world.room(ready).turn.phase, Phase::Loading, "saying so twice counts once");
    assert_eq!(world.timer(ready), ["Time left 00:01", "Waiting for Player2 to load"]);
    world.advance(secs(1));
    assert_told(&mut world, frozen, "Player2 did not load in time and was removed.");
    assert_eq!((&world.snapshot(frozen).room, world.snapshot(frozen).ticket), (&None, None));
    assert_eq!(world.snapshot(ready).ticket.unwrap().seconds_waited, 25);
    assert_eq!(world.census().rooms, 0);
}

#[test]
fn a_private_room_goes_back_to_waiting_when_its_guest_never_loads() {
    let mut world = World::new(1);
    let ([host], frozen) = (world.room_of("virus"), world.connect_never_loading());
    world.join(frozen, host);
    world.advance(secs(20));
    assert_eq!(world.timer(host), ["Time left --:--", "Waiting for an opponent"]);
    assert_eq!(world.snapshot(frozen).room, None);
}

#[test]
fn leaving_while_a_match_loads_loses_nothing_and_requeues_the_other() {
    let mut world = World::new(1);
    let [ready, leaver] = [world.connect(), world.connect_never_loading()];
    [ready, leaver].into_iter().for_each(|player| world.type_line(player, "/queue virus"));
    world.skip_lines();
    world.type_line(leaver, "/leave");
    assert_eq!(world.lines(ready), ["Player2 left.", "The match was called off."]);
    assert_eq!(world.census().tickets, 1);
}

#[test]
fn whoever_queued_first_has_the_first_seat_also_within_one_tick() {
    let mut world = World::new(1);
    let [second, first] = [(); 2].map(|()| world.connect());
    [first, second].into_iter().for_each(|player| world.type_line(player, "/queue virus"));
    assert!(world.room(first).is_my_turn());
}
