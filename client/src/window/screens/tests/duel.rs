use bullpen_shared::games::duel::*;
use bullpen_shared::games::{self, Seats};

use super::*;

fn duel(language: Language, change: impl FnOnce(&mut View)) -> Harness<'static, Window> {
    window(language, Some(duelling(change)))
}

pub(super) fn duelling(change: impl FnOnce(&mut View)) -> Snapshot {
    let mut me = playing(GameKind::Duel, None);
    me.content = Some(Content::built_in(GameKind::Duel));
    let Some(games::View::Duel(view)) = me.room.as_mut().unwrap().view.as_mut().map(Arc::make_mut)
    else {
        panic!("no duel")
    };
    view.own.as_mut().unwrap().offer =
        Some(Offer { relics: [0, 1, 2], skills: [0, 1, 2], highlighted: Loadout::default() });
    change(view);
    me
}

fn card(id: &str) -> CardId {
    Cards::default().find_card(id).unwrap()
}

/// Past the loadout, with a Fire Dart, a Pathfinder and a Falling Star in hand.
pub(super) fn dealt(view: &mut View, step: Step) {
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

pub(super) fn creature(id: u32, card: CardId) -> Creature {
    let keywords = Cards::default()[card].body.as_ref().unwrap().keywords;
    let (id, attack, health) = (CreatureId(id), 1, 1);
    Creature { id, card, attack, health, max_health: 1, keywords, new: false, attacked: false }
}

const DART: Source = Source::Card(HandId(1));
const WALKER: Source = Source::Card(HandId(2));
const WISP: Target = Target::Creature(CreatureId(7));

fn facing_a_wisp() -> Harness<'static, Window> {
    duel(Language::En, |view| {
        dealt(view, Step::Turn);
        view.sides[1].open.board.push(creature(7, card("wisp")));
        let options = [(DART, vec![WISP]), (WALKER, vec![])];
        view.own.as_mut().unwrap().options =
            options.map(|(source, targets)| Usable { source, targets }).into();
    })
}

#[test]
fn the_arrows_lead_to_a_card_and_enter_takes_it_to_its_target() {
    use Key::{ArrowLeft, Enter};
    let mut harness = facing_a_wisp();
    assert_eq!(keys(&mut harness, &[ArrowLeft, ArrowLeft, ArrowLeft, Enter]), []);
    assert_eq!(
        keys(&mut harness, &[Enter]),
        acts(Action::Use { source: DART, target: Some(WISP) })
    );
}

#[test]
fn a_card_with_no_target_is_one_click_and_one_with_a_target_is_two() {
    let mut harness = facing_a_wisp();
    assert_eq!(
        click(&mut harness, "Pathfinder"),
        acts(Action::Use { source: WALKER, target: None })
    );
    assert_eq!(click(&mut harness, "Fire Dart"), []);
    assert_eq!(click(&mut harness, "Wisp"), acts(Action::Use { source: DART, target: Some(WISP) }));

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
