use bullpen_shared::games::Seat;
use bullpen_tests::{World, secs};

#[test]
fn whoever_takes_the_last_stick_wins() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("nim sticks=5");
    assert_eq!(world.refusal_of(first, "/take 4").as_deref(), Some("bad_count"));
    for (player, line) in [(first, "/take 1"), (second, "/take 3"), (first, "/take 1")] {
        assert_eq!(world.refusal_of(player, line), None);
    }
    assert_eq!(world.room(second).info.result.unwrap().winner, Some(Seat(0)));
}

#[test]
fn a_turn_that_runs_out_takes_one_stick() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("nim");
    world.advance(secs(19));
    assert_eq!(world.timer(first), ["Time left 00:01", "Your turn"]);
    world.advance(secs(1));
    assert_eq!(world.lines(second), ["Player1 ran out of time.", "Player1 takes 1."]);
}

#[test]
fn a_match_against_a_bot_survives_a_crash_and_can_be_replayed() {
    let mut world = World::new(1);
    let player = world.connect();
    world.type_line(player, "/bot hard nim");
    world.type_line(player, "/take 1");
    world.restart();
    world.advance(secs(8));
    world.play_out(&[player]);
    assert_eq!(world.room(player).info.result.unwrap().winner, Some(Seat(1)));
    assert!(world.look_up(player, "/replay 1").is_ok());
}
