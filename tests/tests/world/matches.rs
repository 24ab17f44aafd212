//! A match for two, from its start to the rematch.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{Ending, Phase};
use bullpen_tests::{Player, World, secs};

use crate::*;

fn result(world: &World, player: Player) -> Option<(Option<Seat>, Ending)> {
    world.room(player).info.result.map(|result| (result.winner, result.ending))
}

#[test]
fn a_game_for_two_starts_when_both_seats_are_taken_and_takes_no_third() {
    let mut world = World::new(1);
    let [host] = world.room_of("virus");
    assert_refused(&mut world, host, "/move b7", "not_your_turn");
    let [guest, third] = [(); 2].map(|()| world.connect());
    let join = format!("/join {}", world.room(host).info.code).to_lowercase();
    world.type_line(guest, &join);
    let phases = world.snapshots(host).filter_map(|(_, seen)| Some(seen.room.as_ref()?.turn.phase));
    assert_eq!(
        phases.collect::<Vec<_>>(),
        [Phase::Waiting, Phase::Loading, Phase::Loading, Phase::Playing]
    );
    assert_refused(&mut world, third, &join, "room_full");
}

#[test]
fn resigning_leaving_and_quitting_forfeit() {
    for (line, ending) in
        [("/resign", Ending::Resigned), ("/leave", Ending::Left), ("/quit", Ending::Left)]
    {
        let mut world = World::new(1);
        let [first, second] = world.matched("virus");
        world.type_line(second, line);
        assert_eq!(result(&world, first), Some((Some(Seat(0)), ending)));
        assert_refused(&mut world, first, "/move b7", "not_your_turn");
    }
}

#[test]
fn no_other_command_gives_up_a_match_by_the_way() {
    let mut world = World::new(1);
    let [player, _] = world.matched("virus");
    let watch = format!("/watch {}", world.room(player).info.code);
    for line in ["/join", "/create virus", "/queue baseball", &watch] {
        assert_refused(&mut world, player, line, "in_match");
    }
    assert_refused(&mut world, player, "/rematch", "match_not_over");
}

#[test]
fn three_timeouts_in_a_row_forfeit() {
    let mut world = World::new(1);
    world.fix_secret("425");
    let [_, second] = world.matched("baseball");
    for guess in ["123", "124"] {
        world.advance(secs(15));
        world.type_line(second, guess);
    }
    assert_eq!(result(&world, second), None);
    world.advance(secs(15));
    assert_eq!(result(&world, second), Some((Some(Seat(1)), Ending::TimedOut)));
}

#[test]
fn a_baseball_match_is_four_rounds_and_most_wins_takes_it() {
    for (winners, winner) in [([0, 0, 1, 0], Some(Seat(0))), ([0, 1, 0, 1], None)] {
        let mut world = World::new(1);
        world.fix_secret("425");
        let players = world.matched("baseball");
        for (round, round_winner) in winners.into_iter().enumerate() {
            assert_eq!(result(&world, players[0]), None);
            if round % 2 != round_winner {
                assert_eq!(world.refusal_of(players[round % 2], "123"), None);
            }
            assert_eq!(world.refusal_of(players[round_winner], "425"), None);
            world.advance(secs(3));
        }
        assert_eq!(result(&world, players[0]), Some((winner, Ending::Played)));
    }
}

#[test]
fn a_rematch_needs_both_and_the_other_player_opens() {
    let mut world = World::new(1);
    let [first, second] = world.matched("virus");
    for opener in [second, first] {
        world.type_line(first, "/resign");
        world.type_line(first, "/rematch");
        world.type_line(first, "/rematch");
        assert_eq!(world.timer(first), ["Time left 00:30", "Waiting for an answer to the rematch"]);
        world.type_line(second, "/rematch");
        assert_eq!(virus_view(&world, opener).board.to_string(), "x6x/8/8/8/8/8/8/o6o x 0 1");
        assert_eq!(world.refusal_of(opener, "/move a8b7"), None);
    }
    let tally: Vec<_> = world.room(first).info.seats.iter().map(|seat| seat.wins).collect();
    assert_eq!(tally, [0, 2]);
}

#[test]
fn a_rematch_offer_lapses_and_cannot_be_made_to_someone_who_left() {
    let mut world = World::new(1);
    let [first, second] = world.matched("virus");
    world.type_line(first, "/resign");
    world.type_line(first, "/rematch");
    world.advance(secs(30));
    assert_told(&mut world, first, "The rematch offer has lapsed.");
    world.type_line(second, "/rematch");
    assert_eq!(world.room(first).turn.phase, Phase::Over);
    world.type_line(second, "/queue virus");
    assert_refused(&mut world, first, "/rematch", "opponent_left");
    assert_eq!(result(&world, first), Some((Some(Seat(1)), Ending::Resigned)));
}

#[test]
fn a_spectator_sees_the_board_but_cannot_play() {
    let mut world = World::new(1);
    let [first, _] = world.matched("virus");
    let spectator = world.spectator_of(first);
    assert_refused(&mut world, spectator, "/move b7", "not_seated");
    assert_refused(&mut world, spectator, "/resign", "no_match");
    world.type_line(first, "/move b7");
    assert_eq!(virus_view(&world, spectator), virus_view(&world, first));
    assert_eq!(world.room(first).info.spectators, 1);
}

#[test]
fn the_players_of_a_queue_match_never_see_what_its_spectators_said_during_it() {
    let mut world = World::new(1);
    let [first, second] = world.matched("virus");
    let [coach, fan] = [(); 2].map(|()| world.spectator_of(first));
    world.type_line(coach, "play b7");
    assert_eq!((world.lines(fan), world.lines(first)), (vec!["Player3: play b7".into()], vec![]));
    let restarted = world.connect_again(first);
    assert!(world.lines(restarted).iter().all(|line| !line.contains("b7")));
    world.type_line(second, "/resign");
    world.type_line(coach, "gg");
    assert_told(&mut world, restarted, "Player3: gg");
}

#[test]
fn a_host_does_not_win_by_removing_the_opponent() {
    let mut world = World::new(1);
    let [host, _] = world.room_of("virus");
    world.type_line(host, "/kick Player2");
    assert_eq!(result(&world, host), Some((None, Ending::Removed)));
    let next = world.connect();
    world.join(next, host);
    assert!(world.room(host).is_my_turn());
}
