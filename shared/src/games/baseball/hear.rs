//! Tells a guess from chat.

use super::{Attempt, Shape};
use crate::games::Heard;
use crate::text::narrow;

pub(super) fn hear(shape: Shape, line: &str, may_guess: bool) -> Option<Heard<Attempt>> {
    let line = narrow(line);
    if line.chars().all(|c| c.is_ascii_digit() || c == ' ' || c == ',') {
        let digits: String = line.chars().filter(char::is_ascii_digit).collect();
        return (!digits.is_empty())
            .then_some(Heard { action: Attempt(digits.into()), quoted: false });
    }
    let ending = &line[line.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let is_guess = may_guess && shape.check(ending).is_ok();
    is_guess.then(|| Heard { action: Attempt(ending.into()), quoted: true })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_attempts_or_chat() {
        // The line, what it is in turn, and what it is out of turn.
        for (line, in_turn, out_of_turn) in [
            ("123", Some("123"), Some("123")),
            ("1 2 3", Some("123"), Some("123")),
            ("1, 2, 3", Some("123"), Some("123")),
            ("１，２，３", Some("123"), Some("123")),
            ("1234", Some("1234"), Some("1234")),
            ("112", Some("112"), Some("112")),
            ("정답은123", Some("123"), None),
            ("maybe ４７９", Some("479"), None),
            ("see you at 1230", None, None),
            ("see you at 1234", None, None),
            ("call 911", None, None),
            ("room 102", None, None),
            ("123?", None, None),
            (",", None, None),
            ("gg", None, None),
        ] {
            let shape = Shape { length: 3, zero: false };
            let heard = |may_guess| hear(shape, line, may_guess).map(|heard| heard.action.0);
            assert_eq!(heard(true).as_deref(), in_turn, "{line}");
            assert_eq!(heard(false).as_deref(), out_of_turn, "{line}");
        }
    }
}
