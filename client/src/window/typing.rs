//! Turns key presses into edits of whichever text box has the focus.
//!
//! The character being composed is real text in the box, replaced at each press. So nothing is
//! pending when Enter, a click or a change of focus comes, and nothing can be lost or sent twice.

use egui::{Event, Key, Modifiers};

use super::hangul::{self, Composer};
use super::platform::HAS_INPUT_METHOD;

/// Each kind of box keeps its own mode, so that chatting in Korean garbles no address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Field {
    #[default]
    Words,
    Code,
    /// A chat box in which a command is being typed: Latin in either mode.
    Command,
}

#[derive(Debug, Default)]
pub(super) struct Typing {
    korean_words: bool,
    korean_codes: bool,
    composer: Composer,
    /// What has the focus.
    pub field: Field,
}

impl Typing {
    /// `None` where the system's input method is used instead.
    pub fn is_korean(&self, field: Field) -> Option<bool> {
        (!HAS_INPUT_METHOD).then_some(if field == Field::Code {
            self.korean_codes
        } else {
            self.korean_words
        })
    }

    pub fn is_composing(&self) -> bool {
        self.composer.current().is_some()
    }

    pub fn toggle(&mut self) {
        *if self.field == Field::Code { &mut self.korean_codes } else { &mut self.korean_words } ^=
            true;
        self.finish();
    }

    /// Leaves the character being composed as it stands.
    pub fn finish(&mut self) {
        self.composer = Composer::default();
    }

    pub fn press(&mut self, key: char, shift: bool, edits: &mut Vec<Event>) {
        let composes = self.field != Field::Command && self.is_korean(self.field) == Some(true);
        if key == ' ' && shift && !HAS_INPUT_METHOD {
            self.toggle();
        } else if let Some(letter) = hangul::letter(key, shift).filter(|_| composes) {
            edits.extend(self.is_composing().then(erase));
            let finished = self.composer.push(letter);
            edits.push(Event::Text(finished.into_iter().chain(self.composer.current()).collect()));
        } else {
            self.finish();
            edits.push(Event::Text(key.into()));
        }
    }

    pub fn backspace(&mut self, edits: &mut Vec<Event>) {
        self.composer.pop();
        edits.push(erase());
        edits.extend(self.composer.current().map(|rest| Event::Text(rest.into())));
    }
}

fn erase() -> Event {
    press(Key::Backspace)
}

pub(super) fn press(key: Key) -> Event {
    let modifiers = Modifiers::NONE;
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}
