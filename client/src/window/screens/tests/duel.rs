use bullpen_shared::games::duel::*;
use bullpen_shared::games::{self, Seats};

use super::*;

fn duel(language: Language, change: impl FnOnce(&mut View)) -> Harness<'static, Window> {
    let mut me = playing(GameKind::Duel, None);
    me.content = Some(Content::built_in(GameKind::Duel));
    let Some(games::View::Duel(view)) = me.room.as_mut().unwrap().view.as_mut().map(Arc::make_mut)
    else {
        panic!("no duel")
    };
    view.own.as_mut().unwrap().offer =
        Some(Offer { relics: [0, 1, 2], skills: [0, 1, 2], highlighted: Loadout::default() });
    change(view);
    window(language, Some(me))
}

fn card(id: &str) -> CardId {
    Cards::default().find_card(id).unwrap()
}

/// Past the loadout, with a Fire Dart, a Pathfinder and a Falling Star in hand.
fn dealt(view: &mut View, step: Step) {
    view.step = step;
    view.sides.iter_mut().for_each(|side| side.open.loadout = Some(Loadout::default()));
    let hand = (1..).zip(["fire_dart", "pathfinder", "falling_star"]);
    view.own.as_mut().unwrap().hand =
        hand.map(|(id, name)| Held { id: HandId(id), card: card(name) }).collect();
}

fn acts(action: Action) -> [Intent; 1] {
    [Intent::Send(Request::Act { action: games::Action::Duel(action), stage: Stage(5) })]
}

#[test]
fn a_click_highlights_a_loadout_and_the_button_confirms_it() {
    let mut harness = duel(Language::Ko, |_| {});
    let choice = Loadout { relic: 1, skill: 0, deck: 0 };
    assert_eq!(click(&mut harness, "태양 거울"), acts(Action::Loadout { choice, confirm: false }));
    click(&mut harness, "밤의 행렬");
    let choice = Loadout { deck: 2, ..choice };
    assert_eq!(click(&mut harness, "확정"), acts(Action::Loadout { choice, confirm: true }));
}

#[test]
fn whoever_has_confirmed_sees_the_waiting_screen() {
    let mut harness = duel(Language::En, |view| view.sides[0].open.confirmed = true);
    let room = harness.state_mut().model.snapshot.as_mut().unwrap().room.as_mut().unwrap();
    room.turn.waiting_for = Seats::from(Seat(1));
    harness.run();
    assert!(harness.query_by_label("You are ready. Waiting for 민수…").is_some());
    assert!(harness.query_by_label("Confirm").is_none());
}

#[test]
fn clicks_mark_and_unmark_cards_for_the_mulligan() {
    let mut harness = duel(Language::En, |view| dealt(view, Step::Mulligan));
    for name in ["Fire Dart", "Falling Star", "Fire Dart"] {
        assert_eq!(click(&mut harness, name).len(), 1);
    }
    assert_eq!(
        click(&mut harness, "Replace 1"),
        acts(Action::Mulligan { replace: vec![HandId(3)], confirm: true })
    );
}

#[test]
fn a_card_with_no_target_is_one_click_and_one_with_a_target_is_two() {
    let (dart, walker) = (Source::Card(HandId(1)), Source::Card(HandId(2)));
    let wisp = Target::Creature(CreatureId(7));
    let mut harness = duel(Language::En, |view| {
        dealt(view, Step::Turn);
        let (id, card, keywords) = (CreatureId(7), card("wisp"), Keywords::default());
        let creature = Creature {
            id,
            card,
            attack: 1,
            health: 1,
            max_health: 1,
            keywords,
            new: false,
            attacked: false,
        };
        view.sides[1].open.board.push(creature);
        let options = [(dart, vec![wisp]), (walker, vec![])];
        view.own.as_mut().unwrap().options =
            options.map(|(source, targets)| Usable { source, targets }).into();
    });
    assert_eq!(
        click(&mut harness, "Pathfinder"),
        acts(Action::Use { source: walker, target: None })
    );
    assert_eq!(click(&mut harness, "Fire Dart"), []);
    assert_eq!(click(&mut harness, "Wisp"), acts(Action::Use { source: dart, target: Some(wisp) }));

    click(&mut harness, "Fire Dart");
    harness.press_key(Key::Escape);
    harness.run();
    assert_eq!(click(&mut harness, "Wisp"), []);
    harness.get_by_label("End turn").click();
    assert_eq!(click(&mut harness, "End turn"), acts(Action::End), "a double click ends one turn");
}

#[test]
fn a_view_that_names_what_the_card_set_lacks_is_drawn_all_the_same() {
    for step in [Step::Loadout, Step::Mulligan, Step::Turn] {
        let harness = duel(Language::En, |view| {
            dealt(view, step);
            view.sides[1].open.loadout = Some(Loadout { relic: 200, skill: 200, deck: 200 });
            let own = view.own.as_mut().unwrap();
            (own.seat, own.hand[0].card) = (Seat(201), CardId(255));
            own.offer.as_mut().unwrap().relics[0] = 200;
        });
        assert!(harness.query_all_by_label("?").next().is_some(), "{step:?}");
    }
}
