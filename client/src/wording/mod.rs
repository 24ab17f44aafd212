//! Puts what a session holds into words, for window and terminal alike.

mod lines;
mod past;
mod room;
#[cfg(test)]
mod tests;

pub use self::lines::{Line, Voice};
pub use self::past::signed;
pub use self::room::clock;
use crate::games;
use crate::words::{Language, Words, split_variant};

impl Words {
    /// With the common messages and every game's.
    pub fn new(language: Language) -> Self {
        Self::from_sources(language, sources(language))
    }
}

fn sources(language: Language) -> impl Iterator<Item = &'static str> {
    let common = [include_str!("en.ftl"), include_str!("ko.ftl")];
    [common].into_iter().chain(games::words()).map(move |both| both[language as usize])
}
