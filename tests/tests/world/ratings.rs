//! Names that are kept, ratings, the queue's choice, and leaderboards.

use std::sync::Arc;

use bullpen::session::Note;
use bullpen_shared::protocol::Leaders;
use bullpen_tests::Network;

use crate::*;

pub fn leaders(world: &mut World, player: Player, what: &str) -> Arc<Leaders> {
    match world.look_up(player, &format!("/leaderboard {what}")) {
        Ok(Note::Leaders(page)) => page,
        other => panic!("{other:?}"),
    }
}

/// Players of whom the first is Player1, with these ratings at Virus War.
fn rated<const N: usize>(ratings: [i32; N]) -> (World, [Player; N]) {
    let mut world = World::new(1);
    let players = ratings.map(|_| world.connect());
    for (id, rating) in (1..).zip(ratings) {
        world.sql(&format!(
            "INSERT INTO ratings VALUES ({id}, 'virus', {rating}, 60, 0.06, 50, 25, 1893456000)"
        ));
    }
    restart_and_reconnect(&mut world);
    (world, players)
}

#[test]
fn a_name_is_kept_for_its_owner_through_absence_and_restarts() {
    let mut world = World::new(1);
    let tony = world.connect_with(Some("Tony"), Network::PERFECT);
    world.type_line(tony, "/quit");
    world.restart();
    let other = world.connect_with(Some("T0NY"), Network::PERFECT);
    assert_eq!(world.refusals(other), ["name_taken"]);
    assert_refused(&mut world, other, "/name tony", "name_taken");
    let tony = world.connect_again(tony);
    assert_eq!(&*world.snapshot(tony).name, "Tony");
    world.type_line(tony, "/name 토니");
    assert_eq!(world.refusal_of(other, "/name tony"), None);
}

#[test]
fn a_match_from_the_queue_is_rated_once_for_its_game_alone() {
    let mut world = World::new(1);
    let [loser, winner] = world.matched("virus");
    world.type_line(loser, "/resign");
    // Glicko-2 for two new players.
    assert_told(&mut world, loser, "Player2's rating is now 1662? (+162).");
    restart_and_reconnect(&mut world);
    assert_eq!(world.room(winner).info.result.unwrap().rating_changes, Some([-162, 162]));
    world.skip_lines();
    world.type_line(loser, "/leaderboard virus");
    assert_eq!(
        world.lines(loser)[1..],
        ["   1  1662?  Player2  (won 1 of 1)", "   2  1338?  Player1  (won 0 of 1)"]
    );
    assert_eq!(leaders(&mut world, loser, "duel").standings, []);

    [loser, winner].into_iter().for_each(|player| world.type_line(player, "/rematch"));
    world.type_line(winner, "/quit");
    let own = leaders(&mut world, loser, "virus").own.clone().unwrap();
    assert_eq!((own.rank, own.matches, own.wins), (Some(1), 2, 1));
}

#[test]
fn a_made_room_and_a_match_that_never_began_are_not_rated() {
    let mut world = World::new(1);
    let [host, _] = world.room_of("virus public=on");
    world.type_line(host, "/resign");
    assert_eq!(world.room(host).info.result.unwrap().rating_changes, None);
    let slow = world.connect_never_loading();
    [slow, host].into_iter().for_each(|player| world.type_line(player, "/queue virus"));
    world.advance(secs(21));
    assert_eq!(leaders(&mut world, host, "virus").standings, []);
}

#[test]
fn the_queue_takes_the_closest_rating_and_reaches_further_with_waiting() {
    let (mut world, [low, high, middle, master]) = rated([1420, 1560, 1500, 2020]);
    [low, high, middle, master]
        .into_iter()
        .for_each(|player| world.type_line(player, "/queue virus"));
    assert_eq!(world.room(middle).info.code, world.room(high).info.code);
    world.advance(secs(9));
    assert_eq!(world.census().tickets, 2);
    world.advance(secs(1));
    assert_eq!(world.room(low).info.code, world.room(master).info.code);
}

#[test]
fn a_leaderboard_is_paged_and_always_has_the_askers_own_rank() {
    let (mut world, players) = rated::<13>(std::array::from_fn(|n| 2000 - 10 * (n as i32 / 2)));
    let ranks = |page: &Leaders| page.standings.iter().flat_map(|it| it.rank).collect::<Vec<_>>();
    let first = leaders(&mut world, players[11], "virus");
    assert_eq!((ranks(&first), first.more), ((1..=10).collect(), true));
    let second = leaders(&mut world, players[11], "virus 2");
    assert_eq!((ranks(&second), second.more), (vec![11, 12, 13], false));
    assert_eq!(first.own.as_ref(), Some(&second.standings[1]));
    assert!(!second.standings[1].rating.provisional);
}
