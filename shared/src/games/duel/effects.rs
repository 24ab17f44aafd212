//! Carrying out effects. Whoever is at 0 health stays there, until the dead are buried.

use rand::seq::IndexedRandom;

use super::*;

/// Where an effect comes from.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub seat: Seat,
    /// Its Drain and Lethal go with all the damage that it does.
    pub creature: Option<Creature>,
    pub chosen: Option<Target>,
}

impl Duel {
    pub(super) fn apply(&mut self, effects: &[Effect], cause: Cause, cx: &mut Cx) {
        let seat = cause.seat;
        for &effect in effects {
            match effect {
                Effect::Summon { card, count } => {
                    for _ in (0..count).map_while(|_| self.place(seat, card)) {
                        cx.announce(seat, Event::Summoned { card });
                    }
                }
                Effect::Draw { count } => {
                    let drawn = count.min(self.sides[seat.index()].deck.len() as u8);
                    if drawn > 0 {
                        cx.announce(seat, Event::Drew { count: drawn });
                    }
                    (0..count).for_each(|_| self.draw(seat, cx));
                }
                Effect::Mana { amount } => {
                    let mana = &mut self.sides[seat.index()].open.mana;
                    *mana = mana.saturating_add(amount);
                }
                _ => {
                    let mut targets = self.struck_by(effect, cause);
                    if effect.aim() == Some(Aim::RandomEnemyCreature) {
                        targets = Vec::from_iter(targets.choose(cx.rng).copied());
                    }
                    targets.into_iter().for_each(|target| self.strike(effect, target, cause, cx));
                }
            }
        }
    }

    /// A relic that would do nothing keeps quiet.
    pub(super) fn would_matter(&self, effects: &[Effect], cause: Cause) -> bool {
        let unhurt = self.sides[cause.seat.index()].open.health == HERO_HEALTH;
        effects.iter().any(|&effect| match effect {
            Effect::Heal { to: Aim::OwnHero, .. } => !unhurt,
            _ => effect.aim().is_none() || !self.struck_by(effect, cause).is_empty(),
        })
    }

    /// Puts a creature on the board, if the card is one and there is room.
    pub(super) fn place(&mut self, seat: Seat, card: CardId) -> Option<Creature> {
        let board = &mut self.sides[seat.index()].open.board;
        let living = board.iter().filter(|creature| creature.health > 0).count();
        let body = self.cards[card].body.as_ref().filter(|_| living < BOARD_CREATURES)?;
        self.creatures_placed += 1;
        let (id, &Body { attack, health, keywords, .. }) =
            (CreatureId(self.creatures_placed), body);
        board.push(Creature {
            id,
            card,
            attack,
            health,
            max_health: health,
            keywords,
            new: true,
            attacked: false,
        });
        board.last().copied()
    }

    pub(super) fn draw(&mut self, seat: Seat, cx: &mut Cx) {
        let side = &mut self.sides[seat.index()];
        match side.deck.pop() {
            Some(_) if side.hand.len() >= HAND_CARDS => cx.announce(seat, Event::HandFull),
            Some(card) => side.take(card),
            None if side.open.health == 0 => {}
            None => {
                side.open.fatigue = side.open.fatigue.saturating_add(1);
                side.open.health = side.open.health.saturating_sub(side.open.fatigue);
                cx.announce(seat, Event::DeckEmpty { amount: side.open.fatigue });
            }
        }
    }

    pub(super) fn damage(&mut self, target: Target, amount: u8, cause: Cause, cx: &mut Cx) {
        let has = |keyword| cause.creature.is_some_and(|creature| creature.keywords.has(keyword));
        match (target, self.creature(target)) {
            _ if amount == 0 => return,
            (_, Some((owner, creature))) => {
                if creature.keywords.remove(Keyword::Ward) {
                    return cx.announce(owner, Event::Warded { card: creature.card });
                }
                creature.health =
                    if has(Keyword::Lethal) { 0 } else { creature.health.saturating_sub(amount) };
                cx.announce(owner, Event::Damaged { card: Some(creature.card), amount });
            }
            (Target::Hero(seat), _) => {
                let health = &mut self.sides[seat.index()].open.health;
                *health = health.saturating_sub(amount);
                cx.announce(seat, Event::Damaged { card: None, amount });
            }
            (Target::Creature(_), None) => return,
        }
        if has(Keyword::Drain) {
            self.heal(Target::Hero(cause.seat), amount, cx);
        }
    }

    /// A creature on the board, and its owner.
    pub(super) fn creature(&mut self, target: Target) -> Option<(Seat, &mut Creature)> {
        SEATS.into_iter().zip(&mut self.sides).find_map(|(seat, side)| {
            Some((seat, side.open.board.iter_mut().find(|it| Target::Creature(it.id) == target)?))
        })
    }

    /// For a random aim, all that the lot is drawn from.
    fn struck_by(&self, effect: Effect, cause: Cause) -> Vec<Target> {
        let Some(aim) = effect.aim() else { return Vec::new() };
        let (mut targets, itself) =
            (self.reach(cause.seat, aim), cause.creature.map(|it| Target::Creature(it.id)));
        let pointed_at = aim.is_chosen() || aim == Aim::It;
        targets.retain(|&target| {
            Some(target) != itself && (!pointed_at || Some(target) == cause.chosen)
        });
        targets
    }

    fn strike(&mut self, effect: Effect, target: Target, cause: Cause, cx: &mut Cx) {
        match (effect, self.creature(target)) {
            (Effect::Damage { amount, .. }, _) => self.damage(target, amount, cause, cx),
            (Effect::Heal { amount, .. }, _) => self.heal(target, amount, cx),
            (Effect::Boost { attack, health, .. }, Some((owner, creature))) => {
                creature.attack = creature.attack.saturating_add(attack);
                creature.health = creature.health.saturating_add(health);
                creature.max_health = creature.max_health.saturating_add(health);
                cx.announce(owner, Event::Boosted { card: creature.card, attack, health });
            }
            (Effect::Grant { keyword, .. }, Some((owner, creature)))
                if !creature.keywords.has(keyword) =>
            {
                creature.keywords.add(keyword);
                cx.announce(owner, Event::Granted { card: creature.card, keyword });
            }
            (Effect::Destroy { .. }, Some((_, creature))) => creature.health = 0,
            _ => {}
        }
    }

    fn heal(&mut self, target: Target, amount: u8, cx: &mut Cx) {
        let (owner, card, health, most) = match target {
            Target::Hero(seat) => {
                (seat, None, &mut self.sides[seat.index()].open.health, HERO_HEALTH)
            }
            Target::Creature(_) => match self.creature(target) {
                Some((owner, it)) => (owner, Some(it.card), &mut it.health, it.max_health),
                None => return,
            },
        };
        let amount = amount.min(most - *health);
        if *health > 0 && amount > 0 {
            *health += amount;
            cx.announce(owner, Event::Healed { card, amount });
        }
    }
}
