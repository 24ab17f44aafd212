use bullpen_shared::games::baseball::{Attempt, Guess, Shape};
use bullpen_shared::games::{Action, View};

use super::*;

pub(super) fn add_guess(me: &mut Snapshot, digits: &str, [strikes, balls]: [u8; 2]) {
    let room = room_of(me);
    let digits = Shape::of(&room.info.settings).check(digits).unwrap();
    let Some(View::Baseball(view)) = room.view.as_mut().map(Arc::make_mut) else { panic!() };
    view.guesses.push(Guess { seat: Seat(0), digits, strikes, balls });
}

fn tap(harness: &mut Harness<Window>, labels: &[&str]) -> Vec<Intent> {
    labels.iter().flat_map(|label| click(harness, label)).collect()
}

#[test]
fn the_keypad_takes_each_digit_once_and_sends_only_a_whole_guess() {
    let mut harness = window(Language::En, Some(playing(GameKind::Baseball, None)));
    assert_eq!(tap(&mut harness, &["4", "4", "9", "Guess", "Erase", "7", "1", "2"]), []);
    let action = Action::Baseball(Attempt("471".into()));
    let sent = Intent::Send(Request::Act { action, stage: Stage(5) });
    assert_eq!(tap(&mut harness, &["Guess", "Guess"]), [sent]);
}

#[test]
fn the_memo_rules_digits_out_and_in_until_the_next_round() {
    let mut me = playing(GameKind::Baseball, None);
    let mut harness = window(Language::En, Some(me.clone()));
    assert_eq!(tap(&mut harness, &["3 is possible", "5 is possible", "5 is ruled out"]), []);
    harness.get_by_label("3 is ruled out");
    harness.get_by_label("5 is ruled in");
    Arc::make_mut(&mut room_of(&mut me).info).round += 1;
    show(&mut harness, Some(me), Vec::new());
    harness.get_by_label("5 is possible");
}

#[test]
fn the_lamps_show_the_latest_verdict() {
    let mut me = playing(GameKind::Baseball, None);
    window(Language::En, Some(me.clone())).get_by_label("S0 B0 O0");
    for (verdict, lamps) in [([1, 2], "S1 B2 O0"), ([0, 0], "S0 B0 O1")] {
        add_guess(&mut me, "123", verdict);
        window(Language::En, Some(me.clone())).get_by_label(lamps);
    }
}
