//! Playing with no pointer.

use Key::*;

use super::*;

/// What Tab reaches before it comes round again.
fn tab_stops(harness: &mut Harness<Window>) -> Vec<String> {
    let mut stops = Vec::new();
    for _ in 0..80 {
        keys(harness, &[Tab]);
        stops
            .extend(harness.query_all_by(|node| node.is_focused()).filter_map(|node| node.label()));
    }
    stops
}

#[test]
fn tab_reaches_every_button_of_every_screen() {
    let rooms = GameKind::ALL.iter().flat_map(|&game| [waiting(game), playing(game, None)]);
    let duel = duel::duelling(|view| duel::dealt(view, bullpen_shared::games::duel::Step::Turn));
    for me in rooms.chain([lobby(), duel]).map(Some).chain([None]) {
        let mut harness = window(Language::En, me);
        let stops = tab_stops(&mut harness);
        let buttons = harness.query_all_by_role(egui::accesskit::Role::Button);
        let labels = buttons.filter(|node| !node.is_disabled()).filter_map(|node| node.label());
        // The Korean switch has a key of its own.
        let missed: Vec<_> = labels.filter(|it| it != "A" && !stops.contains(it)).collect();
        assert!(missed.is_empty() && stops.len() > 3, "{missed:?} of {stops:?}");
    }
}

#[test]
fn typing_goes_to_the_chat_wherever_the_focus_was() {
    let mut harness = window(Language::En, Some(playing(GameKind::Baseball, None)));
    keys(&mut harness, &[Tab, Tab]);
    press(&mut harness, "123");
    assert_eq!(keys(&mut harness, &[Enter]), [typed("123")]);
}

#[test]
fn enter_answers_a_question_the_harmless_way_and_escape_closes_the_guide() {
    let mut harness = window(Language::En, Some(playing(GameKind::Virus, None)));
    click(&mut harness, "Resign");
    assert_eq!(keys(&mut harness, &[Enter]), []);
    assert!(harness.state().screens.question.is_none());
    keys(&mut harness, &[F1]);
    harness.get_by_label_contains("Every enemy virus next to where you land");
    keys(&mut harness, &[Escape]);
    press(&mut harness, "back");
    assert_eq!(keys(&mut harness, &[Enter]), [typed("back")]);
}

#[test]
fn at_a_board_the_up_arrow_recalls_a_line_until_the_cursor_is_in_use() {
    let mut harness = window(Language::En, Some(playing(GameKind::Virus, None)));
    press(&mut harness, "hi⏎");
    assert_eq!(keys(&mut harness, &[ArrowUp, Enter]), [typed("hi"), typed("hi")]);
    let action = crate::games::command("move", "a7", None).unwrap();
    assert_eq!(
        keys(&mut harness, &[ArrowLeft, ArrowDown, ArrowDown, ArrowUp, Enter]),
        [Intent::Send(Request::Act { action, stage: Stage(5) })]
    );
}
