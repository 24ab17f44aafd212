//! Relic Duel through the hall: its setup, and its turns. The cards are tested in `shared`.

use bullpen_shared::games::duel::{Action, CardSet, Loadout, Step, View};
use bullpen_shared::games::{self, Content, Seat};
use bullpen_shared::protocol::{Ending, Request};
use bullpen_tests::{Network, Player, World, millis, secs};

use crate::*;

pub fn view(world: &World, player: Player) -> &View {
    match world.room(player).view.as_deref() {
        Some(games::View::Duel(view)) => view,
        other => panic!("no duel: {other:?}"),
    }
}

/// As a click in the window does.
pub fn act(world: &mut World, player: Player, action: Action) {
    let stage = world.room(player).turn.stage;
    world.request(player, Request::Act { action: games::Action::Duel(action), stage });
}

fn hand(world: &World, player: Player) -> Vec<u32> {
    view(world, player).own.iter().flat_map(|own| &own.hand).map(|held| held.id.0).collect()
}

fn at_loadout() -> (World, [Player; 2]) {
    let mut world = World::new(1);
    let players = world.room_of("duel");
    (world, players)
}

fn both_type(world: &mut World, players: [Player; 2], line: &str) {
    players.into_iter().for_each(|player| assert_eq!(world.refusal_of(player, line), None));
}

fn opener_first(world: &World, players: [Player; 2]) -> [Player; 2] {
    let opener = view(world, players[0]).opener.unwrap();
    [opener, opener.opponent()].map(|seat| players[seat.index()])
}

/// The opener first.
fn at_mulligan() -> (World, [Player; 2]) {
    let (mut world, mut players) = at_loadout();
    both_type(&mut world, players, "/loadout 1 1");
    players = opener_first(&world, players);
    (world, players)
}

fn at_first_turn() -> (World, [Player; 2]) {
    let (mut world, players) = at_mulligan();
    both_type(&mut world, players, "/mulligan");
    world.skip_lines();
    (world, players)
}

/// What `choice` means for this player, by what they are offered.
fn offered(world: &World, player: Player, choice: Loadout) -> Option<Loadout> {
    view(world, player).own.as_ref()?.offer?.resolve(choice)
}

fn loadouts(world: &World, viewer: Player) -> [Option<Loadout>; 2] {
    view(world, viewer).sides.each_ref().map(|side| side.open.loadout)
}

#[test]
fn whoever_confirms_first_waits_and_when_both_have_the_loadouts_are_shown() {
    let (mut world, [first, second]) = at_loadout();
    let picks = [
        (first, Loadout { relic: 1, skill: 2, deck: 2 }),
        (second, Loadout { relic: 2, skill: 0, deck: 0 }),
    ];
    let expected = picks.map(|(player, choice)| offered(&world, player, choice));
    world.advance(secs(4));
    world.type_line(first, "/loadout 2 3 3");
    assert_eq!(world.timer(first), ["Time left 00:26", "Waiting for Player2 to choose"]);
    assert_eq!(world.timer(second), ["Time left 00:26", "Choose a relic, a skill and a deck"]);
    assert_eq!(loadouts(&world, second), [None; 2]);
    world.type_line(second, "/loadout 3 1");
    assert_eq!((view(&world, first).step, loadouts(&world, first)), (Step::Mulligan, expected));
}

#[test]
fn at_the_deadline_a_late_player_gets_what_they_had_highlighted() {
    let (mut world, [first, second]) = at_loadout();
    let choice = Loadout { relic: 2, skill: 1, deck: 1 };
    let expected = offered(&world, second, choice);
    world.type_line(first, "/loadout 1 1");
    act(&mut world, second, Action::Loadout { choice, confirm: false });
    world.advance(millis(29_980));
    assert_eq!(view(&world, first).step, Step::Loadout);
    world.step();
    assert_told(&mut world, first, "Player2 ran out of time, so the server confirmed for them.");
    assert_eq!(loadouts(&world, first)[1], expected);
}

#[test]
fn at_the_deadline_the_marked_cards_are_replaced() {
    let (mut world, [opener, other]) = at_mulligan();
    world.type_line(opener, "/mulligan 1 3");
    let replace = vec![view(&world, other).own.as_ref().unwrap().hand[1].id];
    act(&mut world, other, Action::Mulligan { replace, confirm: false });
    assert_eq!([hand(&world, opener), hand(&world, other)], [vec![1, 2, 3], vec![1, 2, 3, 4]]);
    world.advance(secs(30));
    assert_eq!(
        [hand(&world, opener), hand(&world, other)],
        [vec![2, 4, 5, 6], vec![1, 3, 4, 5, 6]]
    );
}

#[test]
fn when_neither_confirms_each_gets_the_first_of_each_and_only_turns_count_towards_a_forfeit() {
    let (mut world, players) = at_loadout();
    let expected = players.map(|player| offered(&world, player, Loadout::default()));
    world.advance(secs(30));
    assert_eq!(loadouts(&world, players[0]), expected);
    world.advance(secs(30));
    assert_eq!((view(&world, players[0]).turn, world.room(players[0]).seconds_left), (1, Some(60)));
    world.advance(secs(4 * 60));
    assert_eq!((view(&world, players[0]).turn, world.room(players[0]).info.result), (5, None));
    world.advance(secs(60));
    assert_eq!(world.room(players[0]).info.result.unwrap().ending, Ending::TimedOut);
}

#[test]
fn a_second_confirmation_is_refused_and_never_stands_in_for_the_opponents() {
    let (mut world, [first, second]) = at_loadout();
    for (line, step) in [("/loadout 1 1", Step::Loadout), ("/mulligan 1", Step::Mulligan)] {
        world.type_line(first, line);
        assert_refused(&mut world, first, line, "already_chosen");
        assert_eq!(view(&world, second).step, step);
        // The first of these ends the step, and the second must not reach into the next.
        world
            .with_session(second, |session, now| (0..2).for_each(|_| session.type_line(now, line)));
        assert_eq!(world.refusals(second), ["already_chosen"]);
    }
}

#[test]
fn a_choice_that_was_not_offered_or_comes_too_early_changes_nothing() {
    let (mut world, [player, _]) = at_loadout();
    for choice in ["4 1", "1 4", "1 1 4", "0 1", "1 1 300"] {
        assert_refused(&mut world, player, &format!("/loadout {choice}"), "not_offered");
    }
    for line in ["/mulligan", "/play 1", "/end"] {
        assert_refused(&mut world, player, line, "wrong_step");
    }
    let (mut world, [opener, _]) = at_mulligan();
    assert_refused(&mut world, opener, "/mulligan 1 4", "not_in_hand");
}

#[test]
fn leaving_during_the_setup_forfeits() {
    for (mut world, [stayer, leaver]) in [at_loadout(), at_mulligan()] {
        world.type_line(leaver, "/leave");
        let won = (world.room(stayer).role.seat(), Ending::Left);
        assert_eq!((result(&world, stayer), world.room(stayer).seconds_left), (Some(won), None));
    }
}

/// Scenario 1.
#[test]
fn the_mulligan_and_the_first_turn_each_start_with_their_full_time() {
    let (mut world, [quick, slow]) = at_loadout();
    for line in ["/loadout 1 1", "/mulligan"] {
        assert_eq!(world.timer(quick)[0], "Time left 00:30");
        world.type_line(quick, line);
        world.advance(secs(29));
        assert_eq!(world.refusal_of(slow, line), None);
    }
    world.advance(millis(59_980));
    assert_eq!((view(&world, quick).turn, world.room(quick).seconds_left), (1, Some(1)));
}

/// Scenario 4.
#[test]
fn confirming_in_the_same_tick_in_either_order_gives_the_same_game() {
    let game = |order: [usize; 2]| {
        let (mut world, players) = at_loadout();
        for lines in [["/loadout 1 2 3", "/loadout 3 2 1"], ["/mulligan 1 2", "/mulligan 3"]] {
            world.stall(millis(10));
            order.into_iter().for_each(|seat| world.type_line(players[seat], lines[seat]));
            world.step();
        }
        assert!(players.iter().all(|&player| world.refusals(player).is_empty()));
        world.advance(secs(4 * 60));
        players.map(|player| view(&world, player).clone())
    };
    assert_eq!(game([0, 1])[0].turn, 5);
    assert_eq!(game([0, 1]), game([1, 0]));
}

/// Scenario 3.
#[test]
fn end_turn_takes_effect_at_most_once_on_the_turn_that_it_was_meant_for() {
    let (mut world, [opener, other]) = at_first_turn();
    world.with_session(opener, |session, now| (0..2).for_each(|_| session.type_line(now, "/end")));
    assert_eq!(
        (view(&world, other).turn, world.refusals(opener)),
        (2, vec!["not_your_turn".into()])
    );

    // It arrives, its answer is lost, and it is resent once the turn has come round again.
    world.set_network(other, Network::with_round_trip(millis(20)));
    world.type_line(other, "/end");
    world.set_network(other, Network::DOWN);
    world.advance(secs(6));
    world.type_line(opener, "/end");
    world.set_network(other, Network::PERFECT);
    world.advance(secs(3));
    assert_eq!((view(&world, other).turn, world.refusals(other)), (4, vec![]));

    let stage = world.room(other).turn.stage;
    both_type(&mut world, [other, opener], "/end");
    world.request(other, Request::Act { action: games::Action::Duel(Action::End), stage });
    assert_eq!(
        (view(&world, other).turn, world.refusals(other)),
        (6, vec!["not_your_turn".into()])
    );
}

#[test]
fn a_card_played_twice_is_refused_and_does_not_play_the_one_that_took_its_place() {
    let (mut world, [opener, other]) = at_first_turn();
    world.type_line(opener, "/end");
    world
        .with_session(other, |session, now| (0..2).for_each(|_| session.type_line(now, "/play 5")));
    assert_eq!(world.refusals(other), ["not_in_hand"]);
    assert_eq!(
        (hand(&world, other).len(), world.timer(other)[1].as_str()),
        (5, "Your turn / your mana 2/1")
    );
}

/// Scenario 6.
#[test]
fn a_player_who_drops_in_the_mulligan_comes_back_to_where_it_stands() {
    let (mut world, [opener, other]) = at_mulligan();
    let dealt = view(&world, opener).clone();
    world.kill(opener);
    world.advance(secs(8));
    let opener = world.connect_again(opener);
    assert_eq!((view(&world, opener), world.room(opener).seconds_left), (&dealt, Some(22)));

    world.type_line(opener, "/mulligan 2");
    world.kill(opener);
    world.advance(secs(8));
    let opener = world.connect_again(opener);
    assert_refused(&mut world, opener, "/mulligan 1", "already_chosen");

    world.kill(opener);
    world.type_line(other, "/mulligan");
    world.advance(secs(8));
    let opener = world.connect_again(opener);
    assert_eq!(
        (hand(&world, opener), world.room(opener).seconds_left),
        (vec![1, 3, 4, 5], Some(52))
    );
    assert_eq!(world.refusal_of(opener, "/end"), None);
}

#[test]
fn the_opener_is_drawn_by_lot_and_a_rematch_passes_it_on() {
    let openers = (0..12).map(|seed| {
        let mut world = World::new(seed);
        let players = world.matched("duel");
        let [first, second] = [(); 2].map(|()| {
            both_type(&mut world, players, "/loadout 1 1");
            let opener = view(&world, players[0]).opener.unwrap();
            world.type_line(players[0], "/resign");
            both_type(&mut world, players, "/rematch");
            opener
        });
        assert_eq!(second, first.opponent());
        first
    });
    assert_eq!(openers.collect::<std::collections::BTreeSet<_>>(), [Seat(0), Seat(1)].into());
}

#[test]
fn clients_get_the_operators_card_set_from_the_server_once() {
    let renamed = CardSet::parse(&CardSet::BUILT_IN.replace("Ember Raid", "Red Tide")).unwrap();
    let mut world = World::with_content(1, Content::Duel(renamed.into()));
    let players = world.room_of("duel");
    both_type(&mut world, players, "/loadout 1 1 1");
    assert!(world.lines(players[0]).iter().any(|line| line.ends_with("the deck Red Tide.")));

    let received = |world: &World| {
        world.transcript(players[0]).datagram_lengths.iter().map(|d| d.1).sum::<usize>()
    };
    let first_time = received(&world);
    world.type_line(players[0], "/leave");
    world.type_line(players[0], "/create duel");
    assert!(
        first_time > 3000 && received(&world) - first_time < 500,
        "{first_time}, {}",
        received(&world)
    );
}

#[test]
fn a_busy_duel_does_not_push_the_chat_out_of_what_a_returning_player_is_told() {
    let (mut world, players) = at_first_turn();
    world.type_line(players[0], "good luck");
    (0..20).for_each(|_| both_type(&mut world, players, "/end"));
    let back = world.connect_again(players[1]);
    assert!(world.lines(back)[0].ends_with(": good luck"));
}

#[test]
fn a_chain_of_effects_longer_than_one_message_reaches_everyone() {
    let hydra = "attack = 1\nhealth = 6\neffects = [{ summon = 'lucky_coin', count = 5 }]\n\
        on_death = [{ summon = 'lucky_coin', count = 6 }, { boost = [1, 0], to = 'all_creatures' }, { damage = 1, to = 'all_creatures' }]";
    let file = CardSet::BUILT_IN.replace("effects = [{ mana = 1 }]", hydra);
    let file = file.replace(
        "cost = 2\neffects = [{ damage = 1, to = \"any_target\" }]",
        "cost = 0\neffects = [{ damage = 6, to = \"all_creatures\" }]",
    );
    let set = (0..).map(|seed| {
        let mut world =
            World::with_content(seed, Content::Duel(CardSet::parse(&file).unwrap().into()));
        let players: [Player; 2] = world.room_of("duel");
        (world, players)
    });
    let has_snipe =
        |world: &World, player| offered(world, player, Loadout::default()).unwrap().skill == 0;
    let (mut world, mut players) = set
        .into_iter()
        .find(|(world, players)| players.iter().all(|&it| has_snipe(world, it)))
        .unwrap();
    both_type(&mut world, players, "/loadout 1 1");
    players = opener_first(&world, players);
    world.type_line(players[1], "/name 가나다라마바사아자차카타파하가나");
    both_type(&mut world, players, "/mulligan");
    world.type_line(players[0], "/end");
    ["/play 5", "/skill"].into_iter().for_each(|line| world.type_line(players[1], line));
    let told = world.lines(players[0]);
    assert!(
        told.len() > 250 && told.iter().all(|line| !line.contains("Reconnecting")),
        "{}",
        told.len()
    );
    assert_eq!(Some(world.snapshot(players[0])), world.servers_snapshot(players[0]).as_ref());
}

#[test]
fn the_largest_card_set_beside_the_largest_table_still_fits_one_snapshot() {
    let filler = |n| {
        format!(
            "\n[[card]]\nid = 'c{n}'\nname = {{ en = 'Twenty-four letters long', ko = '가나다라' }}\n\
    emblem = ['sun', 'sky']\ncost = 1\nattack = 1\nhealth = 1"
        )
    };
    let set = |count: usize| {
        CardSet::parse(
            &(0..count).map(filler).fold(CardSet::BUILT_IN.to_owned(), |file, card| file + &card),
        )
    };
    let fitting = Vec::from_iter(0..200).partition_point(|&count| set(count).is_ok()) - 1;
    let mut world = World::with_content(1, Content::Duel(set(fitting).unwrap().into()));
    world.fix_secret("98765");
    let players: [Player; 8] = world.room_of("baseball digits=5 chances=30");
    for (seat, player) in players.into_iter().enumerate() {
        assert_eq!(world.refusal_of(player, &format!("/name {}{seat}", "뷁".repeat(15))), None);
    }
    let shape = games::baseball::Shape { length: 5, zero: false };
    let guesses = (12345..).map(|n: u32| n.to_string()).filter(|guess| shape.check(guess).is_ok());
    guesses
        .take(239)
        .enumerate()
        .for_each(|(turn, guess)| world.type_line(players[turn % 8], &guess));
    let [watcher] = world.room_of("duel");
    world.type_line(watcher, &format!("/watch {}", world.room(players[0]).info.code));
    let restarted = world.connect_again(watcher);
    assert!(world.snapshot(restarted).content.is_some());
    assert_eq!(baseball_view(&world, restarted).guesses.len(), 239);
}
