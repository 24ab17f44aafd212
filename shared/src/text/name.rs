use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, skeleton};

use super::{Level, narrow};

/// A player's name. It has no `:` or `*`, so a chat line cannot pass for someone else's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "SmolStr")]
pub struct Name(SmolStr);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameFault {
    #[error("a blank name")]
    Blank,
    #[error("a name that is too long")]
    TooLong,
    #[error("a name with {0:?} in it")]
    Character(char),
}

const UNNAMED: &str = "Player";
/// No person's name has brackets, so a bot is known for one wherever its name goes.
const BOT_MARK: &str = "[bot]";

impl Name {
    pub const MAX_CHARS: usize = 16;

    pub fn new(raw: &str) -> Result<Self, NameFault> {
        let composed: String = narrow(raw).nfc().collect();
        let name = composed.split_whitespace().collect::<Vec<_>>().join(" ");
        let unmarked = name.strip_suffix(BOT_MARK).unwrap_or(&name);
        if let Some(character) = unmarked.chars().find(|&c| !allowed(c)) {
            Err(NameFault::Character(character))
        } else if !name.chars().any(char::is_alphanumeric) {
            Err(NameFault::Blank)
        } else if name.chars().count() > Self::MAX_CHARS {
            Err(NameFault::TooLong)
        } else {
            Ok(Self(name.into()))
        }
    }

    /// The name of the `number`th player to arrive, until they choose one.
    pub fn numbered(number: u32) -> Self {
        Self(format!("{UNNAMED}{number}").into())
    }

    /// The name of a room's `number`th bot of this level.
    pub fn of_bot(level: Level, number: u8) -> Self {
        let number = if number > 1 { number.to_string() } else { String::new() };
        Self(format!("{level:?}{number}{BOT_MARK}").into())
    }

    pub fn is_of_a_bot(&self) -> bool {
        self.ends_with(BOT_MARK)
    }

    /// Whether this could be taken for a [numbered](Self::numbered) name.
    pub fn looks_numbered(&self) -> bool {
        // The skeletons of 0 and 1 are the letters O and l.
        let digit = |c: char| c.is_ascii_digit() || matches!(c, 'o' | 'l');
        self.likenesses().iter().any(|likeness| {
            let number = likeness.strip_prefix(&UNNAMED.to_lowercase());
            number.is_some_and(|number| !number.is_empty() && number.chars().all(digit))
        })
    }

    /// Two names could be confused if they share one of these. Case is folded both before and
    /// after look-alikes are, because `I` is the capital of `i` and also looks like `l`.
    pub fn likenesses(&self) -> [String; 2] {
        let letters: String = self.nfkc().filter(|&c| c != ' ').collect();
        [letters.to_lowercase(), letters].map(|s| skeleton(&s).collect::<String>().to_lowercase())
    }
}

/// Unicode's identifier characters (UTS 39), and the lone jamo that Korean nicknames use.
fn allowed(c: char) -> bool {
    match c {
        ':' | '\u{200c}' | '\u{200d}' => false,
        ' ' | 'ㄱ'..='ㅣ' => true,
        _ => c.identifier_allowed(),
    }
}

impl TryFrom<SmolStr> for Name {
    type Error = NameFault;

    /// Every move comes with a name, and most need none of Unicode's tables.
    fn try_from(raw: SmolStr) -> Result<Self, NameFault> {
        let is_plain = raw.chars().all(|c| c.is_ascii_alphanumeric() || ('가'..='힣').contains(&c));
        match raw.chars().count() {
            1..=Self::MAX_CHARS if is_plain => Ok(Self(raw)),
            _ => Self::new(&raw),
        }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alike(a: &str, b: &str) -> bool {
        let [a, b] = [a, b].map(|raw| Name::new(raw).unwrap().likenesses());
        a.iter().any(|likeness| b.contains(likeness))
    }

    #[test]
    fn ordinary_names_stay_as_typed() {
        for name in ["Tony", "민수", "김 철수", "ㅋㅋ맨", "O'Neil", "José", "x_1", "李雷"]
        {
            assert_eq!(&*Name::new(name).unwrap(), name);
        }
    }

    #[test]
    fn a_name_from_a_peer_is_judged_like_a_typed_one() {
        let characters = ('\0'..='ÿ').chain('\u{abf0}'..='\u{d7ff}').map(|c| format!("a{c}"));
        let lengths = (0..20).flat_map(|count| ["가", "a"].map(|it| it.repeat(count)));
        for raw in characters.chain(lengths) {
            assert_eq!(Name::try_from(SmolStr::new(&raw)), Name::new(&raw), "{raw:?}");
        }
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(Name::new(" \t"), Err(NameFault::Blank));
        assert_eq!(Name::new("--"), Err(NameFault::Blank));
        assert_eq!(Name::new(&"가".repeat(17)), Err(NameFault::TooLong));
        for mark in ['\u{200b}', '\u{200d}', '\u{3164}', '\u{2800}', '\u{fe0f}', '\x1b', ':', '*'] {
            assert_eq!(Name::new(&format!("Tony{mark}")), Err(NameFault::Character(mark)));
        }
    }

    #[test]
    fn spellings_of_one_name_are_alike() {
        for other in ["tony", "TONY", "T\u{43e}ny", "Ｔｏｎｙ", "T0ny", "To ny"] {
            assert!(alike("Tony", other), "{other}");
        }
        assert!(alike("Bill", "BiII") && alike("Tim", "TIM"));
        assert!(alike("민수", "\u{1106}\u{1175}\u{11ab}\u{1109}\u{116e}"));
        assert!(!alike("민수", "민서") && !alike("Tony", "Toni") && !alike("Ali", "All"));
    }

    #[test]
    fn numbered_names_are_recognised_in_any_spelling() {
        let numbered = |raw| Name::new(raw).unwrap().looks_numbered();
        assert!(numbered("Player10") && numbered("player 7") && numbered("P1ayerI"));
        assert!(!numbered("Player") && !numbered("PlayerOne") && !numbered("Tony1"));
    }
}
