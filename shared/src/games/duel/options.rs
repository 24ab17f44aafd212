//! What may be used, and on what. Both the view's options and the refusals come from here, so that
//! nothing is offered and then refused.

use super::*;

impl Duel {
    pub fn options(&self, seat: Seat) -> Vec<Usable> {
        let side = &self.sides[seat.index()];
        let cards = side.hand.iter().map(|held| Source::Card(held.id));
        let attackers = side.open.board.iter().map(|creature| Source::Attacker(creature.id));
        let usable = |source| Some(Usable { source, targets: self.targets(seat, source).ok()? });
        cards.chain(attackers).chain([Source::Skill]).filter_map(usable).collect()
    }

    pub(super) fn check_use(
        &self,
        seat: Seat,
        source: Source,
        target: Option<Target>,
    ) -> Result<(), Refusal> {
        let targets = self.targets(seat, source)?;
        match (target, source) {
            (None, _) if targets.is_empty() => Ok(()),
            (None, _) => Err(Refusal::NeedsTarget),
            (Some(target), _) if targets.contains(&target) => Ok(()),
            (Some(target), Source::Attacker(_))
                if self.characters(seat.opponent()).any(|c| c == target) =>
            {
                Err(Refusal::Guarded)
            }
            _ => Err(Refusal::IllegalTarget),
        }
    }

    /// Everyone whom `aim` could reach for this player.
    pub(super) fn reach(&self, seat: Seat, aim: Aim) -> Vec<Target> {
        let (own, enemy) = (self.characters(seat), self.characters(seat.opponent()));
        match aim {
            Aim::AnyTarget => enemy.chain(own).collect(),
            Aim::AnyCreature | Aim::AllCreatures => enemy.skip(1).chain(own.skip(1)).collect(),
            Aim::EnemyCreature | Aim::EnemyCreatures | Aim::RandomEnemyCreature => {
                enemy.skip(1).collect()
            }
            Aim::OwnCreature | Aim::OwnCreatures | Aim::It => own.skip(1).collect(),
            Aim::EnemyHero => enemy.take(1).collect(),
            Aim::OwnHero => own.take(1).collect(),
        }
    }

    /// The hero, then the living creatures.
    fn characters(&self, seat: Seat) -> impl Iterator<Item = Target> {
        let living =
            self.sides[seat.index()].open.board.iter().filter(|creature| creature.health > 0);
        [Target::Hero(seat)].into_iter().chain(living.map(|creature| Target::Creature(creature.id)))
    }

    /// Empty if it takes no target.
    fn targets(&self, seat: Seat, source: Source) -> Result<Vec<Target>, Refusal> {
        let side = &self.sides[seat.index()];
        let (cost, effects, is_creature) = match source {
            Source::Attacker(id) => return self.defenders(seat, id),
            Source::Skill if side.open.skill_used => return Err(Refusal::SkillUsed),
            Source::Skill => {
                let skill = &self.cards.skills[usize::from(side.loadout().skill)];
                (skill.cost, &skill.effects, false)
            }
            Source::Card(id) => {
                let card = &self.cards[side.held(id)?];
                (card.cost, &card.effects, card.body.is_some())
            }
        };
        let only_summons = effects.iter().all(|effect| matches!(effect, Effect::Summon { .. }));
        if cost > side.open.mana {
            return Err(Refusal::NotEnoughMana { cost, mana: side.open.mana });
        } else if (is_creature || only_summons) && side.open.board.len() >= BOARD_CREATURES {
            return Err(Refusal::BoardFull);
        }
        match Effect::choice(effects).map(|aim| self.reach(seat, aim)) {
            // A creature with nobody to aim at just arrives.
            Some(targets) if targets.is_empty() && !is_creature => Err(Refusal::NoTargets),
            targets => Ok(targets.unwrap_or_default()),
        }
    }

    fn defenders(&self, seat: Seat, id: CreatureId) -> Result<Vec<Target>, Refusal> {
        let attacker =
            self.sides[seat.index()].open.board.iter().find(|creature| creature.id == id);
        match attacker.ok_or(Refusal::NotYourCreature)? {
            Creature { attacked: true, .. } => return Err(Refusal::AlreadyAttacked),
            Creature { new: true, keywords, .. } if !keywords.has(Keyword::Charge) => {
                return Err(Refusal::NotReady);
            }
            Creature { attack: 0, .. } => return Err(Refusal::NoAttack),
            _ => {}
        }
        let enemies = self.sides[seat.opponent().index()].open.board.iter();
        let guards = enemies.filter(|creature| creature.keywords.has(Keyword::Guard));
        let guards: Vec<_> = guards.map(|guard| Target::Creature(guard.id)).collect();
        Ok(if guards.is_empty() { self.characters(seat.opponent()).collect() } else { guards })
    }
}
