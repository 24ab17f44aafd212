//! A disk that cannot be written.

use bullpen::session::{Failure, Status};
use bullpen_tests::millis;

use crate::*;

const PAUSED: &str =
    "The server cannot write to its disk. All games are paused, and no clock is running.";

#[test]
fn nothing_is_shown_until_it_is_stored_and_no_clock_runs_meanwhile() {
    let (mut world, [first, second]) = table("");
    let [elsewhere, _] = world.matched("virus");
    world.advance(secs(5));
    world.set_disk_full(true);
    world.type_line(first, "123");
    world.advance(secs(600));
    for player in [first, second, elsewhere] {
        assert_eq!(world.lines(player), [PAUSED]);
    }
    assert_eq!(chances(&world, first), [3, 3]);
    assert_eq!(world.timer(elsewhere)[0], "Time left 00:25");
    assert_refused(&mut world, elsewhere, "/move b7", "cannot_store");
    let newcomer = world.connect();
    assert_eq!(*world.status(newcomer), Status::Ended(Err(Failure::DiskFailing)));

    world.set_disk_full(false);
    world.advance(millis(500));
    assert_eq!(
        world.lines(second),
        ["The server can write again, and the games go on.", "Player1: 123 -> 1S0B"]
    );
    assert_eq!(world.timer(second), ["Time left 00:15", "Your turn / 3 chances left"]);
    assert_eq!(world.refusal_of(elsewhere, "/move b7"), None);
    assert_eq!(
        world.log().iter().filter(|line| line.contains("cannot write to the database")).count(),
        1
    );
}

#[test]
fn an_action_that_a_crash_catches_unstored_is_sent_again() {
    let (mut world, [first, second]) = table("");
    world.set_disk_full(true);
    world.type_line(first, "123");
    assert_refused(&mut world, first, "hello", "cannot_store");
    world.crash();
    world.set_disk_full(false);
    restart_and_reconnect(&mut world);
    assert_eq!(chances(&world, second), [2, 3]);
}

#[test]
fn a_result_is_not_stored_without_its_ratings() {
    let mut world = World::new(1);
    let [loser, winner] = world.matched("virus");
    world.sql("CREATE TRIGGER fail BEFORE INSERT ON ratings WHEN new.wins = 1 BEGIN SELECT RAISE(ABORT, 'no'); END");
    world.type_line(loser, "/resign");
    assert_eq!(world.lines(winner), [PAUSED]);
    world.kill(loser);
    world.sql("DROP TRIGGER fail");
    restart_and_reconnect(&mut world);
    assert_eq!(result(&world, winner), None);
    assert_eq!(history::page(&mut world, winner, "/history").matches, []);
    assert_eq!(ratings::leaders(&mut world, winner, "virus").standings, []);
}

#[test]
fn a_player_who_quits_meanwhile_has_left_once_it_is_over() {
    let mut world = World::new(1);
    let [mover, quitter] = world.matched("virus");
    world.set_disk_full(true);
    world.type_line(mover, "/move b7");
    world.type_line(quitter, "/quit");
    world.set_disk_full(false);
    world.advance(millis(500));
    assert_eq!(result(&world, mover), Some((Some(Seat(0)), Ending::Left)));
}
