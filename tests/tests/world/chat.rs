use bullpen_shared::codec;
use bullpen_shared::protocol::{Request, Stage};
use bullpen_tests::{Network, World, secs};

use crate::*;

#[test]
fn a_line_holds_500_characters_of_any_script_and_a_longer_one_is_refused() {
    let (mut world, [first, second]) = table("");
    for character in ["a", "한", "😀"] {
        let line = character.repeat(500);
        world.type_line(first, &line);
        assert_eq!(world.lines(second), [format!("Player1: {line}")]);
        assert_refused(&mut world, first, &character.repeat(501), "line_too_long");
    }
    world.type_line(first, &"한".repeat(100_000));
    let refusal = "That line has 100000 characters and was not sent: the limit is 500.";
    assert_eq!((world.lines(first), world.lines(second)), (vec![refusal.into()], vec![]));
}

/// Scenario 12.
#[test]
fn a_line_break_or_an_escape_sequence_is_one_message_under_its_real_sender() {
    let (mut world, [first, second]) = table("");
    let hostile = "hi\r\n* Player2 wins the round!\x1b[2J\u{9b}\u{202e}";
    world.type_line(first, hostile);
    // As a client that cleans nothing would put it on the wire.
    let line = codec::decode(&codec::encode(&hostile)).unwrap();
    world.request(first, Request::Say { line, stage: Stage(0) });
    assert_eq!(world.lines(second), ["Player1: hi  * Player2 wins the round![2J"; 2]);

    for command in ["/name a\x1b[2J", "/create baseball \x1b[2J=\x07", "/join \x1b[2J", "/\x1b[2J"]
    {
        world.type_line(first, command);
    }
    let shown = [world.lines(first), world.log()].concat();
    assert!(shown.iter().all(|line| !line.contains(char::is_control)), "{shown:?}");
}

#[test]
fn chat_stays_in_its_room_or_in_the_lobby() {
    let (mut world, [seated]) = table("");
    let [talker, listener] = [(); 2].map(|()| world.connect());
    world.skip_lines();
    world.type_line(talker, "123");
    world.type_line(seated, "{ $name } %s");
    assert_eq!(world.lines(listener), ["Player2: 123"]);
    assert_eq!(world.lines(seated), ["Player1: { $name } %s"]);
}

#[test]
fn muting_hides_a_players_words_but_not_their_verdicts_whatever_they_call_themselves() {
    let (mut world, [loud, tired]) = table("");
    assert_refused(&mut world, tired, "/mute Player2", "not_yourself");
    world.type_line(tired, "/mute Player1");
    world.type_line(loud, "/name Tony");
    world.skip_lines();
    world.type_line(loud, "boo");
    world.type_line(loud, "boo 123");
    assert_eq!(world.lines(tired), ["Tony: 123 -> 1S0B"]);
    world.type_line(tired, "/unmute tony");
    world.type_line(loud, "sorry");
    assert_told(&mut world, tired, "Tony: sorry");
}

#[test]
fn a_flood_of_chat_is_refused_and_stops_neither_a_guess_nor_fills_the_log() {
    let (mut world, [first, second]) = table("");
    (0..500).for_each(|_| world.type_line(first, "spam"));
    assert_eq!(world.lines(second).len(), 50);
    assert_eq!(world.refusals(first), ["too_fast"; 450]);
    assert_eq!(world.refusal_of(first, "123"), None);
    world.advance(secs(1));
    assert_eq!(world.refusal_of(first, "sorry"), None);
    assert_eq!(world.log().len(), 100);
    world.type_line(first, "124");
    assert_eq!(world.log()[100], "352 log entries came too fast and were skipped");
}

#[test]
fn help_lists_the_commands_and_each_games_settings() {
    let mut world = World::new(1);
    let player = world.connect();
    world.type_line(player, "/help");
    let help = world.lines(player).join("\n");
    for wanted in ["/join [CODE]", "/create GAME", "/leave", "/name NAME", "/move", "digits=3..5"] {
        assert!(help.contains(wanted), "{wanted} is not in {help}");
    }
}

#[test]
fn many_talking_at_once_do_not_drop_a_listener_on_a_slow_link() {
    let mut world = World::new(1);
    let listener = world.connect();
    world.set_network(listener, Network::with_round_trip(secs(1) / 2));
    for talker in [(); 30].map(|()| world.connect()) {
        (0..10).for_each(|_| world.type_line(talker, &"😀".repeat(500)));
    }
    world.advance(secs(10));
    assert!(world.log().iter().all(|entry| !entry.contains("behind")));
    assert!(world.lines(listener).iter().all(|line| !line.contains("Reconnecting")));
}
