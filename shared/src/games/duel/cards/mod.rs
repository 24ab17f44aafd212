//! A card set: what the duel is played with. It is data, built from a small set of effects.

mod effect;
mod emblem;
mod file;

use std::ops::{Deref, Index};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use self::effect::{Aim, Effect, Keyword, Keywords, Trigger};
pub use self::emblem::{Colour, Emblem, Motif};
use crate::text::Text;

pub const DECK_CARDS: usize = 30;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardSet {
    pub cards: Vec<Card>,
    pub relics: Vec<Relic>,
    pub skills: Vec<Skill>,
    pub decks: Vec<Deck>,
    /// What the player who goes second gets after the mulligan.
    pub bonus: CardId,
}

/// A card's place in its set. It says which card, never which copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CardId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bilingual {
    pub en: Text,
    pub ko: Text,
}

/// What every card, relic, skill and deck has.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub id: Text,
    pub name: Bilingual,
    pub emblem: Emblem,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub label: Label,
    pub cost: u8,
    /// A card with none is a spell.
    pub body: Option<Body>,
    /// When it is played from the hand.
    pub effects: Vec<Effect>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub attack: u8,
    pub health: u8,
    pub keywords: Keywords,
    pub on_death: Vec<Effect>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relic {
    pub label: Label,
    pub when: Trigger,
    pub effects: Vec<Effect>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    pub label: Label,
    pub cost: u8,
    pub effects: Vec<Effect>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    pub label: Label,
    pub blurb: Bilingual,
    pub cards: Vec<CardId>,
}

impl CardSet {
    pub const BUILT_IN: &str = include_str!("built_in.toml");

    /// For a client, which cannot trust the server's ids. The server's own are checked at start.
    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.cards.get(usize::from(id.0))
    }

    pub fn find_card(&self, id: &str) -> Option<CardId> {
        self.cards.iter().position(|card| &*card.label.id == id).map(|index| CardId(index as u8))
    }
}

impl Index<CardId> for CardSet {
    type Output = Card;

    fn index(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id.0)]
    }
}

/// A card set that many matches and viewers share. The default is the built-in one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cards(Arc<CardSet>);

impl Default for Cards {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Cards> = LazyLock::new(|| {
            CardSet::parse(CardSet::BUILT_IN).expect("the built-in set is valid").into()
        });
        BUILT_IN.clone()
    }
}

impl From<CardSet> for Cards {
    fn from(set: CardSet) -> Self {
        Self(Arc::new(set))
    }
}

impl Deref for Cards {
    type Target = CardSet;

    fn deref(&self) -> &CardSet {
        &self.0
    }
}
