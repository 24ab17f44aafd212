//! What a duel is asked, and what it says.

use serde::{Deserialize, Serialize};

use super::{CardId, Keyword};
use crate::games::Seat;

/// One copy of a card in a hand. Only its holder ever sees this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandId(pub u32);

/// A creature on the board. It is numbered as it arrives, so nothing ties it to a hand or a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CreatureId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Hero(Seat),
    Creature(CreatureId),
}

/// Something that a player can use in their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Card(HandId),
    Attacker(CreatureId),
    Skill,
}

/// Places counted from 0: among those offered in a choice, and in the card set once it is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    pub relic: u8,
    pub skill: u8,
    pub deck: u8,
}

/// Without `confirm`, a choice is only highlighted: it is what the deadline confirms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Loadout { choice: Loadout, confirm: bool },
    Mulligan { replace: Vec<HandId>, confirm: bool },
    Use { source: Source, target: Option<Target> },
    End,
}

/// In the events that have one, `card` is the creature concerned, or `None` for the hero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Confirmed,
    ChosenFor,
    Equipped(Loadout),
    Opens,
    TurnBegan { turn: u32 },
    TimedOut,
    Played { card: CardId },
    UsedSkill { skill: u8 },
    RelicStirred { relic: u8 },
    Attacked { card: CardId, defender: Option<CardId> },
    Damaged { card: Option<CardId>, amount: u8 },
    Healed { card: Option<CardId>, amount: u8 },
    Warded { card: CardId },
    Boosted { card: CardId, attack: u8, health: u8 },
    Granted { card: CardId, keyword: Keyword },
    Summoned { card: CardId },
    Died { card: CardId },
    Drew { count: u8 },
    HandFull,
    DeckEmpty { amount: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    AlreadyChosen,
    WrongStep,
    NotOffered,
    NotInHand,
    NotEnoughMana { cost: u8, mana: u8 },
    BoardFull,
    SkillUsed,
    NotYourCreature,
    NotReady,
    AlreadyAttacked,
    NoAttack,
    NeedsTarget,
    NoTargets,
    IllegalTarget,
    Guarded,
}
