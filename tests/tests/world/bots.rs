//! Computer players in rooms. How well they play is measured by the `arena` program.

use bullpen::text::plain::Plain;
use bullpen::words::{Language, Words};
use bullpen_server::journal::Setup;
use bullpen_shared::games::{Content, GameKind, Settings};
use bullpen_shared::protocol::Phase;
use bullpen_shared::text::Level;
use bullpen_tests::arena::{Score, play_match};
use bullpen_tests::{Network, millis};

use crate::*;

fn against(what: &str) -> (World, Player) {
    let mut world = World::new(1);
    let person = world.connect();
    assert_eq!(world.refusal_of(person, &format!("/bot {what}")), None);
    (world, person)
}

fn names(world: &World, player: Player) -> Vec<String> {
    world.room(player).info.seats.iter().map(|seat| seat.name.to_string()).collect()
}

#[test]
fn every_level_plays_every_game_to_a_result_that_is_kept_and_not_rated() {
    for (game, level) in GameKind::ALL.iter().flat_map(|game| Level::ALL.map(|level| (game, level)))
    {
        let (mut world, person) = against(&format!("{level} {game}"));
        world.play_out(&[person]);
        let lines = world.lines(person);
        assert!(!lines.iter().any(|line| line.contains("out of time")), "{lines:#?}");
        assert_eq!(result(&world, person).unwrap().1, Ending::Played);
        let opponent = history::page(&mut world, person, "/history").matches[0].players[1].clone();
        assert_eq!((opponent.name.to_string(), opponent.rating), (format!("{level:?}[bot]"), None));
        assert!(history::replay(&mut world, person, 1).steps.len() > 5);
    }
}

#[test]
fn a_bot_pauses_before_it_moves_but_never_so_long_that_it_runs_out_of_time() {
    let (mut world, person) = against("easy virus");
    world.type_line(person, "/move b7");
    world.advance(millis(700));
    assert!(!world.room(person).is_my_turn());
    world.advance(millis(200));
    assert!(world.room(person).is_my_turn());

    let mut world = World::new(1);
    let [person] = world.room_of("duel seconds=1 setup_seconds=1");
    world.type_line(person, "/bot");
    world.play_out(&[person]);
    assert!(
        !world
            .lines(person)
            .iter()
            .any(|line| line.contains("[bot] ran out") || line.contains("[bot] did not"))
    );
}

#[test]
fn the_queue_offers_a_bot_after_fifteen_seconds_and_goes_on_waiting() {
    let mut world = World::new(1);
    let person = world.connect();
    world.type_line(person, "/queue baseball");
    world.skip_lines();
    world.advance(millis(14_980));
    assert_eq!(world.lines(person), NOTHING);
    world.advance(secs(30));
    assert!(matches!(&world.lines(person)[..], [offer] if offer.contains("/bot easy")));
    world.type_line(person, "/bot hard");
    assert_eq!((world.room(person).info.rounds, world.census().tickets), (Some(4), 0));
    assert_eq!(world.room(person).info.seats[1].bot, Some(Level::Hard));
}

#[test]
fn a_bot_takes_a_rematch_at_once_and_makes_way_for_another_level() {
    let (mut world, person) = against("easy virus");
    assert_refused(&mut world, person, "/bot hard", "room_full");
    assert_refused(&mut world, person, "/bot hard duel", "in_match");
    world.type_line(person, "/resign");
    world.type_line(person, "/rematch");
    world.advance(secs(1));
    assert!(virus_view(&world, person).last_move.is_some());
    world.type_line(person, "/resign");
    world.type_line(person, "/bot hard");
    assert_eq!(
        (names(&world, person), world.census().bots),
        (vec!["Player1".into(), "Hard[bot]".into()], 1)
    );
}

#[test]
fn only_the_host_adds_and_removes_bots_and_a_bot_is_never_host() {
    let (mut world, [host, guest]) = table("");
    assert_refused(&mut world, guest, "/bot", "not_host");
    (0..2).for_each(|_| world.type_line(host, "/bot easy"));
    assert_eq!(names(&world, guest)[2..], ["Easy[bot]", "Easy2[bot]"]);
    assert_refused(&mut world, guest, "/kick Easy[bot]", "not_host");
    let watcher = world.spectator_of(host);
    [host, guest].into_iter().for_each(|player| world.type_line(player, "/leave"));
    assert_eq!(world.refusal_of(watcher, "/kick easy2[bot]"), None);
    assert_eq!(world.census().bots, 1);
}

#[test]
fn bots_neither_play_on_alone_nor_keep_a_room_open() {
    let (mut world, [person]) = table("");
    world.type_line(person, "/bot");
    world.type_line(person, &format!("/watch {}", world.room(person).info.code));
    world.advance(secs(20));
    assert_eq!(
        (world.room(person).turn.phase, &*world.timer(person)[1]),
        (Phase::Waiting, "Waiting for players")
    );
    world.type_line(person, "/quit");
    assert_eq!(world.census(), Default::default());
}

#[test]
fn a_bot_that_cannot_be_had_is_refused_with_its_reason() {
    let mut world = World::with_config(1, "[limits]\nbots = 1");
    let ([rated, _], person) = (world.matched("virus"), world.connect());
    assert_refused(&mut world, rated, "/bot", "room_full");
    assert_refused(&mut world, person, "/bot", "no_place_for_bot");
    assert_refused(&mut world, person, "/bot impossible", "unknown_level");
    assert_refused(&mut world, person, "/bot easy chess", "unknown_game");
    world.type_line(person, "/bot baseball");
    let other = world.connect();
    assert_refused(&mut world, other, "/bot duel", "too_many_bots");
}

#[test]
fn no_person_can_have_a_bots_name() {
    let mut world = World::new(1);
    let person = world.connect_with(Some("Hard[bot]"), Network::PERFECT);
    assert_eq!(world.refusals(person), ["name_reserved"]);
    assert_refused(&mut world, person, "/name Tony［bot］", "name_reserved");
    assert_refused(&mut world, person, "/name Hard[BOT]", "name_bad_character");
}

#[test]
fn a_bot_that_was_about_to_move_does_so_after_a_crash() {
    let (mut world, person) = against("hard virus");
    world.type_line(person, "/move b7");
    restart_and_reconnect(&mut world);
    assert!(world.room(person).is_my_turn());
    assert_eq!(names(&world, person)[1], "Hard[bot]");
}

#[test]
fn a_bot_plays_the_same_whatever_is_hidden_from_it() {
    let first_guess = |secret| {
        let mut world = World::new(1);
        world.fix_secret(secret);
        let [person] = world.room_of("baseball");
        world.type_line(person, "/bot hard");
        world.type_line(person, "123");
        world.advance(secs(2));
        baseball_view(&world, person).guesses[1].digits
    };
    assert_eq!(first_guess("456"), first_guess("987"));
}

#[test]
fn normal_beats_easy_at_every_game() {
    for &game in GameKind::ALL {
        let setup = Setup { settings: Settings::defaults(game), content: Content::built_in(game) };
        let score = Score(
            (0..40).map(|seed| play_match(&setup, [Level::Normal, Level::Easy], seed)).collect(),
        );
        assert!(score.interval()[0] > 0.5, "{game}: {score}");
    }
}

#[test]
fn after_a_round_each_guess_shows_how_many_secrets_were_possible() {
    let (mut world, [person]) = table("");
    ["789", "123", "425"].into_iter().for_each(|guess| world.type_line(person, guess));
    let (words, mut plain) = (Words::new(Language::En), Plain::default());
    let printed: Vec<_> = world
        .transcript(person)
        .outputs
        .iter()
        .flat_map(|(_, output)| plain.lines(&words, output))
        .collect();
    let counts: Vec<_> =
        printed.iter().filter(|line| line.contains('→')).map(|line| line.trim()).collect();
    assert_eq!(
        counts,
        [
            "504 → 120   Player1: 789 -> OUT",
            "120 → 18    Player1: 123 -> 1S0B",
            "18 → 1     Player1: 425 -> 3S0B"
        ]
    );
}
