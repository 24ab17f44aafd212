//! What a viewer sees. The public parts of the duel's own state are these same types.

use serde::{Deserialize, Serialize};

use super::{Action, CardId, CreatureId, HandId, Keywords, Loadout, OFFERED, Source, Target};
use crate::games::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Loadout,
    Mulligan,
    Turn,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub step: Step,
    /// Counted from 1; 0 in the setup.
    pub turn: u32,
    /// Known from the mulligan on.
    pub opener: Option<Seat>,
    pub sides: [SideView; 2],
    /// A spectator has none.
    pub own: Option<Own>,
}

impl View {
    pub fn side(&self, seat: Seat) -> &SideView {
        &self.sides[seat.index() % 2]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideView {
    pub open: Open,
    pub hand_size: u8,
    pub deck_size: u8,
}

/// What everyone knows of one player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Open {
    /// In this step of the setup.
    pub confirmed: bool,
    pub loadout: Option<Loadout>,
    pub health: u8,
    pub mana: u8,
    pub crystals: u8,
    pub skill_used: bool,
    /// What the last draw from an empty deck cost.
    pub fatigue: u8,
    pub board: Vec<Creature>,
    /// The last few cards played in their latest turn.
    pub played: Vec<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    pub id: CreatureId,
    pub card: CardId,
    pub attack: u8,
    pub health: u8,
    pub max_health: u8,
    pub keywords: Keywords,
    /// It has arrived since its owner's turn last began.
    pub new: bool,
    pub attacked: bool,
}

/// What only the viewer knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Own {
    pub seat: Seat,
    pub hand: Vec<Held>,
    /// Until both loadouts are shown.
    pub offer: Option<Offer>,
    /// For replacing, in the mulligan.
    pub marked: Vec<HandId>,
    /// All that can be used now. Ending the turn is always possible besides.
    pub options: Vec<Usable>,
}

impl Own {
    pub fn targets_of(&self, source: Source) -> Option<&[Target]> {
        self.options.iter().find(|option| option.source == source).map(|option| &option.targets[..])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub id: HandId,
    pub card: CardId,
}

/// Relics and skills by their places in the card set. Every deck is on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub relics: [u8; OFFERED],
    pub skills: [u8; OFFERED],
    pub highlighted: Loadout,
}

impl Offer {
    /// `None` if that is not on offer.
    pub fn resolve(&self, choice: Loadout) -> Option<Loadout> {
        let relic = *self.relics.get(usize::from(choice.relic))?;
        Some(Loadout { relic, skill: *self.skills.get(usize::from(choice.skill))?, ..choice })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usable {
    pub source: Source,
    /// Empty if it takes no target.
    pub targets: Vec<Target>,
}

impl Usable {
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let targets =
            self.targets.iter().copied().map(Some).chain(self.targets.is_empty().then_some(None));
        targets.map(|target| Action::Use { source: self.source, target })
    }
}
