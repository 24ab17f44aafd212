//! The loadout and the mulligan.

use bullpen_shared::games::Generator;
use bullpen_shared::games::duel::{
    CardSet, DECK_CARDS, HandId, Held, Loadout, OFFERED, Offer, Relic, Skill, Trigger,
};
use bullpen_shared::text::Level;
use rand::RngExt;

use super::worth;

const CARDS_A_TURN: f32 = 1.3;
const EARLY_COST: u8 = 3;

/// Any deck, so that games differ. Hard then takes the relic and the skill that do most for it.
pub fn loadout(cards: &CardSet, offer: &Offer, level: Level, rng: &mut Generator) -> Loadout {
    let deck = rng.random_range(0..cards.decks.len());
    let pairs = (0..OFFERED).flat_map(|relic| (0..OFFERED).map(move |skill| (relic, skill)));
    let weighed = pairs.map(|(relic, skill)| {
        let worth = per_turn(
            cards,
            deck,
            &cards.relics[usize::from(offer.relics[relic])],
            &cards.skills[usize::from(offer.skills[skill])],
        );
        let whim: f32 = rng.random_range(0.0..0.2);
        (if level == Level::Hard { worth + whim } else { whim }, relic, skill)
    });
    let (_, relic, skill) =
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).expect("something is offered");
    Loadout { relic: relic as u8, skill: skill as u8, deck: deck as u8 }
}

fn per_turn(cards: &CardSet, deck: usize, relic: &Relic, skill: &Skill) -> f32 {
    let creatures =
        cards.decks[deck].cards.iter().filter(|&&card| cards[card].body.is_some()).count();
    let creatures = CARDS_A_TURN * creatures as f32 / DECK_CARDS as f32;
    // A skill is bought with the mana that cards leave over.
    let skill_uses = 0.8 / f32::from(skill.cost.max(1));
    let triggers = match relic.when {
        Trigger::TurnEnds => 1.0,
        Trigger::CreaturePlayed | Trigger::CreatureDies => creatures,
        Trigger::SpellCast => CARDS_A_TURN - creatures,
        Trigger::SkillUsed => skill_uses,
    };
    triggers * worth::effects(cards, &relic.effects)
        + skill_uses * worth::effects(cards, &skill.effects)
}

/// Keeps what can be put on the board in the first turns.
pub fn mulligan(cards: &CardSet, hand: &[Held]) -> Vec<HandId> {
    let is_early =
        |held: &Held| cards[held.card].body.is_some() && cards[held.card].cost <= EARLY_COST;
    hand.iter().filter(|held| !is_early(held)).map(|held| held.id).collect()
}
