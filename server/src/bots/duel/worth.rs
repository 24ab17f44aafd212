//! What things are worth, in points of a creature's attack. It knows effects and no particular
//! card, so it serves any card set.

use bullpen_shared::games::Seat;
use bullpen_shared::games::duel::{Aim, CardSet, Creature, Duel, Effect, Held, Keyword, Open};

const DECIDED: f32 = 1000.0;
const FACING_DEATH: f32 = 15.0;
const UNSEEN_CARD: f32 = 2.0;
/// More would be lost to the next draw.
const USEFUL_HAND: usize = 9;

/// How far `seat` is ahead, with its opponent about to move.
pub fn lead(cards: &CardSet, duel: &Duel, seat: Seat, is_seen: impl Fn(&Held) -> bool) -> f32 {
    let (own, enemy) = (duel.open(seat), duel.open(seat.opponent()));
    if own.health == 0 || enemy.health == 0 {
        return DECIDED * (f32::from(own.health.min(1)) - f32::from(enemy.health.min(1)));
    }
    let held = |held: &Held| {
        if is_seen(held) { 1.2 + 0.25 * f32::from(cards[held.card].cost) } else { UNSEEN_CARD }
    };
    let hand: f32 = duel.hand(seat).iter().take(USEFUL_HAND).map(held).sum();
    let danger = if can_finish(enemy, own) { FACING_DEATH } else { 0.0 };
    hand + side(cards, own) - side(cards, enemy) - danger
}

fn side(cards: &CardSet, open: &Open) -> f32 {
    // Each point of health counts for more as they run out.
    4.5 * f32::from(open.health).sqrt()
        + open.board.iter().map(|it| creature(cards, it)).sum::<f32>()
}

fn creature(cards: &CardSet, creature: &Creature) -> f32 {
    let (attack, health) = (f32::from(creature.attack), f32::from(creature.health));
    let keywords = creature.keywords.iter().map(|keyword| match keyword {
        Keyword::Guard => 0.3 + 0.1 * health,
        Keyword::Charge => 0.0,
        Keyword::Ward => 0.8 + 0.5 * attack,
        Keyword::Drain => 0.3 * attack,
        Keyword::Lethal => 2.0,
    });
    let last_words =
        cards[creature.card].body.as_ref().map_or(0.0, |body| effects(cards, &body.on_death));
    0.6 + attack + 0.8 * health + keywords.sum::<f32>() + 0.7 * last_words
}

fn can_finish(attacker: &Open, defender: &Open) -> bool {
    let attack: u32 = attacker.board.iter().map(|it| u32::from(it.attack)).sum();
    let guards = defender.board.iter().filter(|it| it.keywords.has(Keyword::Guard));
    attack >= guards.map(|it| u32::from(it.health)).sum::<u32>() + u32::from(defender.health)
}

/// On a typical board.
pub fn effects(cards: &CardSet, effects: &[Effect]) -> f32 {
    let worth = |effect: &Effect| {
        let each = match *effect {
            Effect::Damage { amount, .. } => f32::from(amount),
            Effect::Heal { amount, .. } => 0.4 * f32::from(amount),
            Effect::Boost { attack, health, .. } => f32::from(attack) + f32::from(health),
            Effect::Grant { .. } => 1.5,
            Effect::Destroy { .. } => 6.0,
            Effect::Summon { card, count } => {
                f32::from(count)
                    * cards[card]
                        .body
                        .as_ref()
                        .map_or(0.0, |it| f32::from(it.attack) + f32::from(it.health))
            }
            Effect::Draw { count } => UNSEEN_CARD * f32::from(count),
            Effect::Mana { amount } => f32::from(amount),
        };
        let harms = matches!(effect, Effect::Damage { .. } | Effect::Destroy { .. });
        each * match effect.aim() {
            Some(Aim::OwnHero | Aim::OwnCreature | Aim::OwnCreatures | Aim::It) if harms => -0.5,
            Some(Aim::EnemyHero | Aim::OwnHero) => 0.5,
            Some(Aim::EnemyCreatures | Aim::OwnCreatures) => 2.0,
            Some(Aim::AnyTarget | Aim::AnyCreature) => 1.3,
            _ => 1.0,
        }
    };
    effects.iter().map(worth).sum()
}
