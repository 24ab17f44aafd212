//! All that a card, a relic or a skill can do.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::CardId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    Damage {
        amount: u8,
        to: Aim,
    },
    Heal {
        amount: u8,
        to: Aim,
    },
    Boost {
        attack: u8,
        health: u8,
        to: Aim,
    },
    Grant {
        keyword: Keyword,
        to: Aim,
    },
    Destroy {
        to: Aim,
    },
    Summon {
        card: CardId,
        count: u8,
    },
    Draw {
        count: u8,
    },
    /// For this turn only.
    Mana {
        amount: u8,
    },
}

impl Effect {
    pub fn aim(self) -> Option<Aim> {
        match self {
            Self::Damage { to, .. }
            | Self::Heal { to, .. }
            | Self::Boost { to, .. }
            | Self::Grant { to, .. }
            | Self::Destroy { to } => Some(to),
            Self::Summon { .. } | Self::Draw { .. } | Self::Mana { .. } => None,
        }
    }

    /// What the player must choose for these effects, which all share one chosen target.
    pub fn choice(effects: &[Self]) -> Option<Aim> {
        effects.iter().filter_map(|effect| effect.aim()).find(|aim| aim.is_chosen())
    }
}

/// Whom an effect reaches, as its owner sees it. A creature's own effects pass it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Aim {
    AnyTarget,
    AnyCreature,
    EnemyCreature,
    OwnCreature,
    EnemyHero,
    OwnHero,
    EnemyCreatures,
    OwnCreatures,
    AllCreatures,
    RandomEnemyCreature,
    /// The creature whose playing set off a relic.
    It,
}

impl Aim {
    pub fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::AnyTarget | Self::AnyCreature | Self::EnemyCreature | Self::OwnCreature
        )
    }

    pub fn may_be_a_hero(self) -> bool {
        matches!(self, Self::AnyTarget | Self::EnemyHero | Self::OwnHero)
    }
}

/// What sets off a relic. Each is something of its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trigger {
    TurnEnds,
    CreaturePlayed,
    CreatureDies,
    SpellCast,
    SkillUsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Keyword {
    /// Must be attacked first.
    Guard,
    /// Attacks at once.
    Charge,
    /// Ignores the next damage.
    Ward,
    /// Its damage heals its owner.
    Drain,
    /// Kills any creature that it damages.
    Lethal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keywords(u8);

impl Keywords {
    pub fn has(self, keyword: Keyword) -> bool {
        self.0 & 1 << keyword as u8 != 0
    }

    pub fn add(&mut self, keyword: Keyword) {
        self.0 |= 1 << keyword as u8;
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, keyword: Keyword) -> bool {
        let had = self.has(keyword);
        self.0 &= !(1 << keyword as u8);
        had
    }

    pub fn iter(self) -> impl Iterator<Item = Keyword> {
        Keyword::VARIANTS.iter().copied().filter(move |&keyword| self.has(keyword))
    }
}
