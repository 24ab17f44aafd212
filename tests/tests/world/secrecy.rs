//! Scenario 10: a viewer's messages do not depend on what is hidden from them.

use bullpen_shared::games::Content;
use bullpen_shared::games::duel::{Action, CardSet, HandId, Loadout};
use bullpen_tests::{Network, Transcript, World, secs};

use crate::duel;

/// Neither guess tells 425 from 625.
fn observed(secret: &str, settings: &str, last_guess: &str) -> Vec<Transcript> {
    let mut world = World::new(1);
    world.fix_secret(secret);
    let [first, second] = world.room_of(&format!("baseball chances=2 {settings}"));
    let spectator = world.spectator_of(first);
    world.type_line(first, "123");
    world.type_line(second, "123");
    world.set_network(second, Network::DOWN);
    world.advance(secs(8));
    world.set_network(second, Network::PERFECT);
    world.kill(first);
    let restarted = world.connect_again(first);
    world.advance(secs(8));
    world.type_line(restarted, "789");
    world.type_line(second, last_guess);
    world.advance(secs(5));
    assert_eq!(world.room(spectator).info.round, 2);
    [first, second, spectator, restarted].map(|player| world.transcript(player).clone()).into()
}

#[test]
fn two_rounds_that_differ_only_in_their_secret_look_the_same_reconnects_included() {
    assert!(observed("425", "", "152") == observed("625", "", "152"));
}

#[test]
fn they_differ_once_the_rules_reveal_it() {
    assert!(observed("425", "", "452") != observed("625", "", "452"));
    assert!(observed("425", "reveal=on", "152") != observed("625", "reveal=on", "152"));
}

/// A timeout in Virus War draws from the match's seed, which nobody may learn before.
#[test]
fn a_virus_wars_seed_shows_in_nothing_until_the_server_moves() {
    let observed = |seed, wait| {
        let mut world = World::new(1);
        world.fix_round_seed([seed; 32]);
        let [first, second] = world.matched("virus");
        world.type_line(first, "/move b7");
        world.kill(second);
        let restarted = world.connect_again(second);
        world.advance(secs(wait));
        [first, restarted].map(|player| world.transcript(player).clone())
    };
    assert!(observed(1, 29) == observed(2, 29));
    assert!(observed(1, 30) != observed(2, 30));
}

/// What seat 1 and a spectator observe of a duel in which seat 0 makes these secret choices and
/// then plays nothing. Both viewers are restarted on the way.
fn observed_duel(highlight: u8, deck: u8, mulligan: &str, seed: u8) -> [Vec<Transcript>; 2] {
    // With only three of each on offer, "the first" is the same relic and skill whatever the seed.
    let entries = CardSet::BUILT_IN.split("\n\n").collect::<Vec<_>>();
    let spare = |kind| entries.iter().filter(move |entry| entry.starts_with(kind)).skip(3);
    let file = spare("[[relic]]")
        .chain(spare("[[skill]]"))
        .fold(CardSet::BUILT_IN.to_owned(), |file, entry| file.replace(entry, ""));
    let mut world = World::with_content(1, Content::Duel(CardSet::parse(&file).unwrap().into()));
    world.fix_round_seed([seed; 32]);
    let [hider, opponent] = world.room_of("duel");
    let spectator = world.spectator_of(hider);
    for relic in 0..highlight {
        let choice = Loadout { relic, ..Loadout::default() };
        duel::act(&mut world, hider, Action::Loadout { choice, confirm: false });
    }
    world.type_line(hider, &format!("/loadout 1 1 {deck}"));
    world.advance(secs(2));
    let mut viewers = [opponent, spectator].map(|viewer| vec![viewer, world.connect_again(viewer)]);
    world.type_line(viewers[0][1], "/loadout 1 1");
    for id in 1..=highlight {
        duel::act(
            &mut world,
            hider,
            Action::Mulligan { replace: vec![HandId(id.into())], confirm: false },
        );
    }
    world.type_line(hider, mulligan);
    world.type_line(viewers[0][1], "/mulligan 1 2");
    world.advance(secs(4 * 60));
    viewers.iter_mut().for_each(|programs| programs.push(world.connect_again(programs[1])));
    assert_eq!(duel::view(&world, hider).turn, 5);
    viewers.map(|programs| programs.into_iter().map(|it| world.transcript(it).clone()).collect())
}

#[test]
fn a_duels_highlights_mulligan_and_hand_show_to_neither_the_opponent_nor_a_spectator() {
    let plain = observed_duel(0, 1, "/mulligan", 1);
    assert!(plain == observed_duel(3, 1, "/mulligan", 1));
    assert!(plain == observed_duel(0, 1, "/mulligan 1 2 3", 1));
}

#[test]
fn a_spectator_learns_nothing_of_either_hand_or_deck() {
    let ([opponent, spectator], shuffled) =
        (observed_duel(0, 1, "/mulligan", 1), observed_duel(0, 1, "/mulligan", 2));
    assert!(spectator == shuffled[1]);
    assert!(opponent != shuffled[0], "a player does see their own cards");
}

#[test]
fn a_loadout_shows_only_once_both_are_confirmed() {
    let [one, other] = [1, 2].map(|deck| observed_duel(0, deck, "/mulligan", 1));
    for (one, other) in one.iter().zip(&other) {
        assert!(one[0] == other[0] && one[1].outputs[..2] == other[1].outputs[..2]);
        assert!(one[1] != other[1]);
    }
}

/// Replacing cards gives those in the hand other ids, and here every card is the same creature.
#[test]
fn nothing_ties_a_played_card_to_its_place_in_a_hand() {
    let observed = |mulligan, play| {
        let decks = CardSet::BUILT_IN.find("[[deck]]").unwrap();
        let deck = "[[deck]]\nid = 'd'\nname = { en = 'D', ko = '덱' }\nemblem = ['sun', 'sky']\n\
    blurb = { en = '', ko = '' }\ncards = { wisp = 30 }";
        let cards = CardSet::parse(&format!("{}{deck}", &CardSet::BUILT_IN[..decks])).unwrap();
        let mut world = World::with_content(1, Content::Duel(cards.into()));
        let [hider, opponent] = world.room_of("duel");
        let spectator = world.spectator_of(hider);
        for (player, line) in [
            (hider, "/loadout 1 1"),
            (opponent, "/loadout 1 1"),
            (hider, mulligan),
            (opponent, "/mulligan"),
            (opponent, "/end"),
        ] {
            world.type_line(player, line);
        }
        assert_eq!(world.refusal_of(hider, play), None);
        [opponent, spectator].map(|viewer| world.transcript(viewer).clone())
    };
    assert!(observed("/mulligan", "/play 1") == observed("/mulligan 1 2 3", "/play 3"));
}
