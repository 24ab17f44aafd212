use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// One line with no control characters, safe for a screen, a terminal or a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line of {length} characters")]
pub struct TooLong {
    pub length: u32,
}

impl Text {
    pub const MAX_CHARS: usize = 500;

    pub fn new(raw: &str) -> Result<Self, TooLong> {
        let line = clean(raw);
        match line.chars().count() {
            ..=Self::MAX_CHARS => Ok(Self(line.into())),
            length => Err(TooLong { length: length.try_into().unwrap_or(u32::MAX) }),
        }
    }

    /// As much of `raw` as an error message needs in order to quote it.
    pub fn excerpt(raw: &str) -> Self {
        Self(clean(raw).chars().take(120).collect::<String>().into())
    }
}

/// Makes one trimmed line of `raw`. Composing it (NFC) makes 한 one character however it was saved.
pub fn clean(raw: &str) -> String {
    let spaced = raw.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let line: String = spaced.filter(|&c| !steers_display(c)).nfc().collect();
    line.trim().to_owned()
}

/// Turns the full-width forms that East Asian keyboards type (`１２３`, `／`) into ASCII.
pub fn narrow(raw: &str) -> String {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - OFFSET) as u8),
        _ => c,
    };
    raw.chars().map(narrow).collect()
}

/// Controls, direction marks, and the zero-width spaces that files and web pages leave behind.
fn steers_display(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

impl TryFrom<String> for Text {
    type Error = TooLong;

    fn try_from(raw: String) -> Result<Self, TooLong> {
        Self::new(&raw)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_holds_500_characters_of_any_script() {
        let decomposed_han = "\u{1112}\u{1161}\u{11ab}";
        for character in ["a", "한", decomposed_han, "я", "😀"] {
            assert!(Text::new(&character.repeat(500)).is_ok(), "{character}");
            assert_eq!(Text::new(&character.repeat(501)), Err(TooLong { length: 501 }));
        }
    }

    #[test]
    fn nothing_that_steers_a_display_survives() {
        assert_eq!(clean("\u{feff} a\nb\u{2028}c\x1b[2J\u{9b}\u{202e}d\r\n"), "a b c[2Jd");
    }

    #[test]
    fn jamo_and_joined_emoji_stay_as_typed() {
        assert_eq!(clean("ㅋㅋㅋ ㅠㅠ 👨\u{200d}👧"), "ㅋㅋㅋ ㅠㅠ 👨\u{200d}👧");
    }
}
