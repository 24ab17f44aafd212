//! Coming to a baseball table and leaving it.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{Phase, Role};
use bullpen_tests::{World, secs};

use crate::*;

#[test]
fn eight_players_take_turns_in_seat_order_and_a_ninth_is_refused() {
    let (mut world, players) = table::<8>("");
    let ninth = world.connect();
    let join = format!("/join {}", world.room(players[0]).info.code);
    assert_refused(&mut world, ninth, &join, "room_full");
    for (turn, guess) in
        ["123", "124", "125", "126", "127", "128", "129", "132", "134"].iter().enumerate()
    {
        assert_eq!(world.refusal_of(players[turn % 8], guess), None);
    }
    assert_eq!(chances(&world, players[0]), [1, 2, 2, 2, 2, 2, 2, 2]);
}

#[test]
fn join_with_no_code_fills_a_public_table_before_opening_another() {
    let mut world = World::new(1);
    let [private] = world.baseball_table();
    let players = [(); 9].map(|()| world.connect());
    players.iter().for_each(|&player| world.type_line(player, "/join"));
    let code = |player| world.room(player).info.code;
    assert!(players[..8].iter().all(|&player| code(player) == code(players[0])));
    assert!(code(players[8]) != code(players[0]) && code(players[0]) != code(private));
    assert_refused(&mut world, players[0], "/join", "already_seated");
    assert_refused(&mut world, players[0], "/kick Player3", "not_host");
}

#[test]
fn a_newcomer_restarts_a_round_in_which_nobody_has_guessed() {
    let (mut world, [first]) = table("");
    world.advance(secs(20));
    let second = world.connect();
    world.join(second, first);
    assert_eq!(world.timer(first), ["Time left 00:15", "Your turn / 3 chances left"]);
    assert_eq!(
        (world.room(second).role, world.room(second).info.round),
        (Role::Seated(Seat(1)), 1)
    );
}

#[test]
fn after_a_guess_a_newcomer_is_seated_from_the_next_round() {
    let (mut world, [first]) = table("");
    world.type_line(first, "123");
    let second = world.connect();
    world.join(second, first);
    assert_told(&mut world, second, "Player2 plays from the next round.");
    assert_eq!(chances(&world, second), [2]);
    world.type_line(first, "425");
    world.advance(secs(3));
    assert_eq!(world.timer(second), ["Time left 00:15", "Your turn / 3 chances left"]);
}

#[test]
fn when_a_player_leaves_the_rest_play_on_and_skip_the_seat() {
    let (mut world, [first, second, third]) = table("");
    world.advance(secs(5));
    world.type_line(second, "/leave");
    assert_eq!(world.snapshot(second).room, None);
    assert_eq!(world.lines(third), ["Player2 left."]);
    assert_eq!(world.timer(first)[0], "Time left 00:10", "another's leaving restarts no clock");
    world.type_line(first, "123");
    assert_eq!(world.timer(third), ["Time left 00:15", "Your turn / 3 chances left"]);
    world.advance(secs(5));
    world.type_line(third, "/quit");
    assert_eq!(world.timer(first), ["Time left 00:15", "Your turn / 2 chances left"]);
}

#[test]
fn the_opening_passes_round_the_table_also_when_the_opener_leaves() {
    let (mut world, [first, second, third]) = table("pause=0");
    world.type_line(first, "425");
    world.type_line(second, "123");
    world.type_line(second, "/leave");
    world.type_line(third, "425");
    assert_eq!(world.room(third).role, Role::Seated(Seat(1)));
    assert_eq!(world.refusal_of(third, "425"), None);
    assert!(world.room(first).is_my_turn());
}

#[test]
fn three_timeouts_in_a_row_bench_a_player_until_they_sit_down_again() {
    let (mut world, [player]) = table("chances=9 pause=0");
    world.type_line(player, "425");
    world.advance(secs(30));
    world.type_line(player, "123");
    world.advance(secs(44));
    assert_eq!(world.room(player).role, Role::Seated(Seat(0)), "a guess starts the count again");
    world.advance(secs(1));
    assert_eq!(world.room(player).role, Role::Spectator);
    assert_eq!(world.timer(player), ["Time left --:--", "Waiting for players"]);
    world.advance(secs(60));
    world.type_line(player, "/join");
    assert_eq!(world.timer(player), ["Time left 00:15", "Your turn / 9 chances left"]);
    assert_eq!(world.room(player).info.seats[0].wins, 1);
}

#[test]
fn with_start_host_the_table_waits_for_its_host() {
    let (mut world, [host, guest]) = table("start=host");
    world.advance(secs(60));
    assert_eq!(world.timer(guest), ["Time left --:--", "Waiting for the host to start"]);
    assert_refused(&mut world, host, "123", "not_your_turn");
    assert_refused(&mut world, guest, "/start", "not_host");
    world.type_line(host, "/start");
    assert_eq!(world.room(guest).turn.phase, Phase::Playing);
    assert_refused(&mut world, host, "/start", "nothing_to_start");
}

#[test]
fn a_table_whose_host_leaves_can_be_started_by_the_next() {
    let (mut world, [host, guest]) = table("start=host");
    world.type_line(host, "/leave");
    assert_eq!(world.lines(guest), ["Player1 left.", "Player2 is now the host."]);
    world.type_line(guest, "/start");
    assert!(world.room(guest).is_my_turn());
}

#[test]
fn the_host_can_remove_someone_who_then_stays_out() {
    let (mut world, [host, guest]) = table("public=on");
    let code = world.room(host).info.code;
    assert_refused(&mut world, guest, "/kick Player1", "not_host");
    assert_refused(&mut world, host, "/kick Player1", "not_yourself");
    assert_refused(&mut world, host, "/kick Nobody", "unknown_player");
    world.type_line(host, "/kick player2");
    assert_eq!(world.lines(guest), ["The host removed Player2."]);
    assert_refused(&mut world, guest, &format!("/join {code}"), "removed_from_room");
    assert_refused(&mut world, guest, &format!("/watch {code}"), "removed_from_room");
    world.type_line(guest, "/join");
    assert_ne!(world.room(guest).info.code, code);
}

#[test]
fn a_refused_move_to_another_room_leaves_the_player_seated() {
    let (mut world, [player]) = table("");
    for (line, reason) in [
        ("/join AAAAAA", "unknown_room"),
        ("/watch 방", "unknown_room"),
        ("/create chess", "unknown_game"),
        ("/create baseball digits=6", "bad_setting"),
        ("/create baseball seconds=0", "bad_setting"),
        ("/create virus board=9x9", "bad_setting"),
        ("/create baseball board=7x7", "unknown_setting"),
        ("/move a8b7", "wrong_game"),
        ("/resign", "no_match"),
        ("/dance", "unknown_command"),
    ] {
        assert_refused(&mut world, player, line, reason);
    }
    world.type_line(player, "/create baseball digits=6");
    assert_eq!(world.lines(player), ["digits cannot be 6. It takes 3..5."]);
}

#[test]
fn the_last_to_leave_frees_the_room() {
    let (mut world, [player]) = table("");
    world.type_line(player, "/leave");
    assert_eq!(world.census().rooms, 0);
    assert_refused(&mut world, player, "/leave", "not_in_room");
}

#[test]
fn rooms_start_from_the_operators_settings_and_keep_to_their_limits() {
    let config = "[limits]\nrooms = 1\nspectators_per_room = 1\n[games.baseball]\nseconds = 40";
    let mut world = World::with_config(1, config);
    let [player] = world.baseball_table();
    assert_eq!(world.timer(player)[0], "Time left 00:40");
    world.spectator_of(player);
    let (other, code) = (world.connect(), world.room(player).info.code);
    assert_refused(&mut world, other, "/create virus", "too_many_rooms");
    assert_refused(&mut world, other, "/queue virus", "too_many_rooms");
    assert_refused(&mut world, other, &format!("/watch {code}"), "too_many_spectators");
}
