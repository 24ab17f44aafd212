use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

/// Every action that names a card in the hand or on the board, and any target or none.
fn conceivable(view: &View) -> Vec<Action> {
    let creatures =
        || view.sides.iter().flat_map(|side| &side.open.board).map(|creature| creature.id);
    let hand = view.own.iter().flat_map(|own| &own.hand).map(|held| Source::Card(held.id));
    let targets = SEATS.map(Target::Hero).into_iter().chain(creatures().map(Target::Creature));
    let targets: Vec<_> = targets.map(Some).chain([None]).collect();
    let sources = hand.chain(creatures().map(Source::Attacker)).chain([Source::Skill]);
    sources
        .flat_map(|source| targets.iter().map(move |&target| Action::Use { source, target }))
        .collect()
}

/// A card is in the deck or the hand, was played or was lost; a creature is on the board or died.
fn assert_conserved(table: &Table, seat: Seat) {
    let (side, cards) = (&table.duel.sides[seat.index()], &table.duel.cards);
    let mut unseen = cards.decks[usize::from(side.loadout().deck)].cards.clone();
    unseen.extend((seat != table.duel.opener).then_some(cards.bonus));
    let (mut lost, mut creatures) = (0, 0);
    let mut see = |card| {
        unseen.swap_remove(unseen.iter().position(|&it| it == card).expect("a card from nowhere"))
    };
    for (_, event) in table.events.iter().filter(|(about, _)| *about == Some(seat)) {
        match *event {
            Event::Played { card } => creatures += usize::from(cards[see(card)].body.is_some()),
            Event::Summoned { .. } => creatures += 1,
            Event::Died { .. } => creatures -= 1,
            Event::HandFull => lost += 1,
            _ => {}
        }
    }
    for card in side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied()) {
        see(card);
    }
    assert_eq!((unseen.len(), creatures), (lost, side.open.board.len()));
    assert!(
        side.hand.len() <= HAND_CARDS
            && creatures <= BOARD_CREATURES
            && side.open.health <= HERO_HEALTH
    );
    assert!(side.open.board.iter().all(|it| (1..=it.max_health).contains(&it.health)));
}

#[test]
fn random_games_end_conserve_their_cards_and_accept_exactly_what_they_offer() {
    for seed in 0..150 {
        let (mut table, mut rng) =
            (Table::at_loadout(&Cards::default(), seed), Generator::seed_from_u64(!seed));
        for seat in SEATS {
            let [relic, skill, deck] = [(); 3].map(|()| rng.random_range(0..3));
            table
                .act(
                    seat,
                    Action::Loadout { choice: Loadout { relic, skill, deck }, confirm: true },
                )
                .unwrap();
        }
        for seat in SEATS {
            let replace =
                table.side(seat).hand.iter().map(|held| held.id).filter(|_| rng.random()).collect();
            table.act(seat, Action::Mulligan { replace, confirm: true }).unwrap();
        }
        // Some players are lazy, so that hands fill and decks run out.
        let laziness = [0.02, 0.3, 0.9][seed as usize % 3];
        while table.duel.outcome().is_none() {
            let (seat, view) = (table.duel.active(), table.duel.view(Some(table.duel.active())));
            let offered: Vec<_> =
                view.own.iter().flat_map(|own| &own.options).flat_map(Usable::actions).collect();
            let any = conceivable(&view)
                .choose(&mut rng)
                .cloned()
                .filter(|action| !offered.contains(action));
            assert!(any.is_none_or(|action| table.act(seat, action).is_err()), "seed {seed}");
            let action = offered.choose(&mut rng).filter(|_| !rng.random_bool(laziness));
            assert_eq!(
                table.act(seat, action.cloned().unwrap_or(Action::End)),
                Ok(()),
                "seed {seed}"
            );
            SEATS.into_iter().for_each(|seat| assert_conserved(&table, seat));
            assert!(table.duel.turn < 100, "seed {seed}");
        }
    }
}
