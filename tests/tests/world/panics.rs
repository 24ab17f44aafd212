//! A game that panics. Here a card set that no file could give makes Relic Duel do so.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bullpen_server::journal::Recipe;
use bullpen_shared::games::Content;
use bullpen_shared::games::duel::{CardId, CardSet};

use crate::*;

fn broken_cards() -> Content {
    let mut cards = CardSet::parse(CardSet::BUILT_IN).unwrap();
    cards.decks.iter_mut().for_each(|deck| deck.cards.fill(CardId(255)));
    Content::Duel(cards.into())
}

#[test]
fn it_voids_its_own_match_and_no_other_and_the_log_reproduces_it() {
    let mut world = World::with_content(9, broken_cards());
    let (others, duellists) = (world.matched("virus"), world.matched("duel"));
    world.advance(secs(29));
    world.play_a_move(&others);
    while world.snapshot(duellists[0]).room.is_some() {
        assert!(world.play_a_move(&duellists));
    }
    for player in duellists {
        assert!(world.lines(player).iter().any(|line| line.contains("It does not count")));
        assert!(history::page(&mut world, player, "/history").matches.is_empty());
    }
    world.restart();
    world.advance(secs(8));
    assert_eq!(world.census().rooms, 1);
    world.play_out(&others);

    let logged =
        world.log().into_iter().find(|line| line.contains("panicked (index out of bounds"));
    let recipe: Recipe = logged.unwrap().split_once("reproduce it: ").unwrap().1.parse().unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| recipe.play(broken_cards()))).is_err());
}

#[test]
fn a_bot_that_panics_voids_its_match_too() {
    let mut world = World::with_content(9, broken_cards());
    let player = world.connect();
    world.type_line(player, "/bot hard duel");
    world.advance(secs(3));
    assert!(world.snapshot(player).room.is_none());
    assert_eq!((world.census().rooms, world.census().bots), (0, 0));
}
