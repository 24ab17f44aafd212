//! Reading TOML that people have written, with any fault as one line.

use serde::de::DeserializeOwned;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TomlFault {
    pub line: usize,
    pub cause: String,
}

/// serde speaks of Rust's types.
const PLAIN_WORDS: [(&str, &str); 8] = [
    ("unknown field", "unknown key"),
    ("missing field", "missing key"),
    ("unknown variant", "unknown value"),
    ("expected a nonzero usize", "expected a whole number above zero"),
    ("expected a nonzero u32", "expected a whole number above zero"),
    ("expected usize", "expected a whole number"),
    ("expected i64", "expected a whole number"),
    ("expected u8", "expected a small whole number, not below zero"),
];

impl TomlFault {
    /// `offset` is in bytes from the start of `text`.
    pub fn at(text: &str, offset: usize, cause: &str) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let plain = |cause: String, (rust, plain)| cause.replace(rust, plain);
        Self { line, cause: PLAIN_WORDS.into_iter().fold(super::clean(cause), plain) }
    }
}

pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, TomlFault> {
    toml::from_str(text).map_err(|error| {
        let mut fault =
            TomlFault::at(text, error.span().map_or(0, |span| span.start), error.message());
        // Web pages and word processors put these in, and nobody can see them.
        let line = text.lines().nth(fault.line - 1).unwrap_or_default();
        if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            fault.cause += " (this line has a non-breaking or wide space: type an ordinary one)";
        }
        fault
    })
}
