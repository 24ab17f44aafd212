use super::*;
use crate::window::model::LOG_NOTES;

/// Scenario 13. A second Enter would send whatever had stayed in the box.
#[cfg(not(windows))]
#[test]
fn enter_while_a_syllable_is_being_composed_sends_one_whole_message_and_empties_the_box() {
    assert_eq!(sent("⇧dkssudgktpdy⏎⏎z⏎"), [typed("안녕하세요"), typed("ㅋ")]);
}

#[cfg(not(windows))]
#[test]
fn backspace_takes_a_letter_while_composing_and_then_whole_characters() {
    assert_eq!(sent("⇧gksrmf⌫⏎gksrmf⌫⌫⌫⌫rk⏎"), [typed("한그"), typed("가")]);
}

#[cfg(not(windows))]
#[test]
fn korean_and_english_mix_and_commands_need_no_switching() {
    assert_eq!(sent("gg⇧ zzz⇧ ok⏎"), [typed("gg ㅋㅋㅋ ok")]);
    assert_eq!(sent("⇧/queue virus⏎/name alstn⏎"), [typed("/queue virus"), typed("/name 민수")]);
}

#[test]
fn too_long_a_line_stays_in_the_box_to_be_shortened() {
    let mut harness = window(Language::En, Some(lobby()));
    harness.input_mut().events.push(Event::Paste("한".repeat(501)));
    press(&mut harness, "⏎⌫⏎⏎");
    assert_eq!(harness.state().intents, [501, 500].map(|length| typed(&"한".repeat(length))));
}

#[test]
fn the_up_arrow_brings_back_earlier_lines_and_the_down_arrow_what_was_being_typed() {
    use Key::{ArrowDown, ArrowUp, Enter};
    let mut harness = window(Language::En, Some(lobby()));
    press(&mut harness, "one⏎two⏎thr");
    keys(&mut harness, &[ArrowUp, ArrowUp, ArrowUp, ArrowDown, ArrowDown]);
    press(&mut harness, "ee");
    assert_eq!(keys(&mut harness, &[Enter, ArrowUp, ArrowUp]), [typed("three")]);
    press(&mut harness, "!");
    assert_eq!(keys(&mut harness, &[Enter]), [typed("two!")]);
}

fn top_of(harness: &Harness<Window>, number: usize) -> f64 {
    harness.get_by_label(&format!("민수: line {number}")).raw_bounds().unwrap().y0
}

fn hear(harness: &mut Harness<Window>, numbers: std::ops::Range<usize>) {
    show(harness, None, numbers.map(|number| said(&format!("line {number}"))).collect());
}

const ABOVE_THE_BOX: std::ops::Range<f64> = 80.0..535.0;

#[test]
fn the_newest_line_is_in_view_once_the_chat_overflows() {
    let mut harness = window(Language::En, Some(lobby()));
    for number in 0..60 {
        hear(&mut harness, number..number + 1);
        assert!(ABOVE_THE_BOX.contains(&top_of(&harness, number)), "line {number}");
    }
}

#[test]
fn a_full_log_stays_put_while_it_is_read_and_a_button_leads_to_what_is_new() {
    let mut harness = window(Language::En, Some(lobby()));
    hear(&mut harness, 0..LOG_NOTES);
    keys(&mut harness, &[Key::PageUp]);
    let (line, last) = (LOG_NOTES - 25, LOG_NOTES + 40);
    let read_at = top_of(&harness, line);
    assert!(ABOVE_THE_BOX.contains(&read_at), "{read_at}");
    hear(&mut harness, LOG_NOTES..last + 1);
    assert_eq!(top_of(&harness, line), read_at);
    click(&mut harness, "New messages ↓");
    assert!(ABOVE_THE_BOX.contains(&top_of(&harness, last)));
    hear(&mut harness, last + 1..last + 9);
    assert!(ABOVE_THE_BOX.contains(&top_of(&harness, last + 8)));
}
