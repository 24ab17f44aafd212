//! One round of number baseball.

use bullpen::words::{Language, Words};
use bullpen_shared::protocol::Phase;
use bullpen_tests::{World, secs};

use crate::*;

#[test]
fn everyone_sees_each_verdict_and_the_turn_passes() {
    let (mut world, [first, second]) = table("");
    let spectator = world.spectator_of(first);
    world.type_line(first, "456");
    world.type_line(second, "789");
    world.type_line(first, "142");
    for viewer in [first, second, spectator] {
        let verdicts = ["Player1: 456 -> 1S1B", "Player2: 789 -> OUT", "Player1: 142 -> 0S2B"];
        assert_eq!(world.lines(viewer), verdicts);
        assert_eq!(chances(&world, viewer), [1, 2]);
    }
}

#[test]
fn the_timer_shows_the_viewers_own_chances_in_both_languages() {
    let (mut world, [first, second]) = table("");
    let spectator = world.spectator_of(first);
    world.type_line(first, "123");
    world.advance(secs(3));
    assert_eq!(world.timer(first), ["Time left 00:12", "Player2's turn / 2 chances left"]);
    assert_eq!(world.timer(second), ["Time left 00:12", "Your turn / 3 chances left"]);
    assert_eq!(world.timer(spectator), ["Time left 00:12", "Player2's turn"]);
    let korean = |player| Words::new(Language::Ko).timer(world.room(player));
    assert_eq!(korean(first), ["남은 시간 00:12", "Player2님의 턴 / 내 남은 기회 2회"]);
    assert_eq!(korean(second), ["남은 시간 00:12", "내 턴 / 내 남은 기회 3회"]);
}

#[test]
fn an_attempt_is_checked_in_order() {
    let (mut world, [first, second, third]) = table("chances=1");
    world.type_line(first, "123");
    let newcomer = world.connect();
    world.join(newcomer, first);
    // Each line fails its own check and as many of the later ones as it can.
    assert_refused(&mut world, newcomer, "1100", "not_seated");
    assert_refused(&mut world, first, "1100", "no_chances");
    assert_refused(&mut world, third, "1100", "not_your_turn");
    assert_refused(&mut world, second, "1122", "bad_format");
    assert_refused(&mut world, second, "110", "bad_format");
    assert_refused(&mut world, second, "12", "bad_format");
    assert_refused(&mut world, second, "112", "repeated_digit");
    assert_refused(&mut world, second, "123", "already_guessed");
}

#[test]
fn a_refusal_is_private_and_free_but_the_clock_runs_on() {
    let (mut world, [first, second]) = table("");
    world.advance(secs(10));
    let heard = world.transcript(second).clone();
    world.type_line(first, "112");
    assert_eq!(world.lines(first), ["A guess cannot use a digit twice."]);
    assert_eq!(*world.transcript(second), heard);
    assert_eq!(world.timer(first), ["Time left 00:05", "Your turn / 3 chances left"]);
    assert_eq!(world.log().last().unwrap(), "refused Player1: Game(Baseball(RepeatedDigit))");
}

#[test]
fn a_guess_may_be_spaced_full_width_or_end_a_sentence() {
    let (mut world, [player]) = table("chances=9");
    for line in ["1 2 3", "１２４", "1,2,5", "정답은126", "maybe 479", "see you at 1230"] {
        world.type_line(player, line);
    }
    let shown =
        ["123 -> 1S0B", "124 -> 1S1B", "125 -> 2S0B", "정답은126 -> 1S0B", "maybe 479 -> 1S0B"];
    let shown = shown.into_iter().chain(["see you at 1230"]).map(|text| format!("Player1: {text}"));
    assert_eq!(world.lines(player), shown.collect::<Vec<_>>());
}

#[test]
fn a_sentence_out_of_turn_and_any_line_of_a_spectator_are_chat() {
    let (mut world, [first, second]) = table("");
    let spectator = world.spectator_of(first);
    world.type_line(second, "maybe 479");
    world.type_line(spectator, "425");
    assert_eq!(world.lines(first), ["Player2: maybe 479", "Player3: 425"]);
    assert_eq!(chances(&world, first), [3, 3]);
}

#[test]
fn a_timeout_spends_one_chance_and_everyone_sees_it() {
    let (mut world, [first, second]) = table("chances=1");
    world.advance(secs(15));
    assert_eq!(world.lines(second), ["Player1 ran out of time.", "Player1 has no chances left."]);
    assert_eq!(chances(&world, first), [0, 1]);
    assert_eq!(world.timer(second), ["Time left 00:15", "Your turn / 1 chance left"]);
}

#[test]
fn all_strikes_wins_and_the_next_round_starts_by_itself_with_the_next_seat_opening() {
    let (mut world, [first, second]) = table("");
    world.type_line(first, "425");
    assert_eq!(world.lines(second), ["Player1: 425 -> 3S0B", "Player1 wins the round!"]);
    assert_eq!(world.timer(second), ["Time left 00:03", "Waiting for the next round"]);
    assert_refused(&mut world, second, "123", "not_your_turn");
    world.advance(secs(3));
    assert_eq!(world.timer(second), ["Time left 00:15", "Your turn / 3 chances left"]);
    assert_eq!(baseball_view(&world, first).guesses[..], []);
    let tally: Vec<_> = world.room(first).info.seats.iter().map(|seat| seat.wins).collect();
    assert_eq!(tally, [1, 0]);
    assert_eq!(world.refusal_of(second, "425"), None, "last round's guesses are free again");
}

#[test]
fn when_every_chance_is_spent_the_round_is_a_draw_that_keeps_its_secret() {
    let (mut world, [first, second]) = table("chances=1");
    world.type_line(first, "123");
    world.type_line(second, "789");
    assert_eq!(world.lines(first).last().unwrap(), "Nobody found the secret. The round is a draw.");
    assert_eq!(baseball_view(&world, first).secret, None);
    assert!(world.room(first).info.seats.iter().all(|seat| seat.wins == 0));
    assert!(world.log().iter().all(|entry| !entry.contains("secret")));
}

#[test]
fn reveal_names_the_secret_only_once_the_round_is_over() {
    let (mut world, [player]) = table("chances=1 reveal=on");
    assert_eq!(baseball_view(&world, player).secret, None);
    world.type_line(player, "123");
    assert_told(&mut world, player, "The secret was 425.");
    assert_eq!(baseball_view(&world, player).secret.unwrap().as_str(), "425");
}

#[test]
fn each_round_has_a_new_secret_which_is_logged_on_request() {
    let mut world = World::with_config(1, "log_secrets = true");
    let [player] = world.room_of("baseball pause=0");
    let mut secrets = std::collections::BTreeSet::new();
    for round in 1..=10 {
        let secret = world.log().last().unwrap().rsplit(' ').next().unwrap().to_owned();
        world.type_line(player, &secret);
        assert_eq!(world.room(player).info.seats[0].wins, round);
        secrets.insert(secret);
    }
    assert!(secrets.len() >= 9, "{secrets:?}");
}

#[test]
fn with_no_pause_a_rounds_last_view_is_still_shown() {
    let (mut world, [player]) = table("pause=0");
    world.type_line(player, "425");
    let phases =
        world.snapshots(player).filter_map(|(_, seen)| Some(seen.room.as_ref()?.turn.phase));
    assert_eq!(phases.collect::<Vec<_>>(), [Phase::Playing, Phase::Over, Phase::Playing]);
}

#[test]
fn digits_zero_chances_seconds_and_pause_are_settings() {
    let mut world = World::new(1);
    world.fix_secret("90817");
    let [player] = world.room_of("baseball digits=5 zero=on chances=2 seconds=75 pause=10");
    assert_eq!(world.timer(player), ["Time left 01:15", "Your turn / 2 chances left"]);
    assert_refused(&mut world, player, "123", "bad_format");
    world.type_line(player, "09812");
    world.type_line(player, "90817");
    assert_eq!(world.lines(player)[..2], ["Player1: 09812 -> 2S2B", "Player1: 90817 -> 5S0B"]);
    assert_eq!(world.timer(player)[0], "Time left 00:10");
}

#[test]
fn in_the_free_for_all_anyone_may_guess_under_one_deadline() {
    let (mut world, [first, second]) = table("turns=off chances=2");
    world.advance(secs(10));
    world.type_line(second, "123");
    world.type_line(second, "maybe 124");
    assert_refused(&mut world, second, "125", "no_chances");
    assert_refused(&mut world, first, "123", "already_guessed");
    assert_eq!(world.timer(first), ["Time left 00:20", "Your turn / 2 chances left"]);
    world.advance(secs(20));
    assert_eq!(
        world.lines(first),
        ["Player1 ran out of time.", "Nobody found the secret. The round is a draw."]
    );
}

#[test]
fn two_guesses_that_cross_in_the_free_for_all_both_count() {
    let (mut world, [first, second]) = table("turns=off");
    world.stall(secs(1) / 2);
    world.type_line(first, "123");
    world.type_line(second, "789");
    world.advance(secs(1));
    assert_eq!(chances(&world, first), [2, 2]);
}
