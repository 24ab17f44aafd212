//! A turn: its beginning, its actions, and what follows from them.

use super::effects::Cause;
use super::*;

/// Deaths in one chain beyond this many set nothing off. A card file could make an endless one.
const MAX_CHAIN: usize = 40;
const PLAYED_SHOWN: usize = 4;

impl Duel {
    pub(super) fn active(&self) -> Seat {
        if self.turn % 2 == 1 { self.opener } else { self.opener.opponent() }
    }

    pub(super) fn begin_turn(&mut self, cx: &mut Cx) {
        self.turn += 1;
        let seat = self.active();
        cx.announce(seat, Event::TurnBegan { turn: self.turn });
        let open = &mut self.sides[seat.index()].open;
        open.crystals = (open.crystals + 1).min(MAX_CRYSTALS);
        (open.mana, open.skill_used, open.played) = (open.crystals, false, Vec::new());
        open.board
            .iter_mut()
            .for_each(|creature| (creature.new, creature.attacked) = (false, false));
        self.draw(seat, cx);
    }

    pub(super) fn end_turn(&mut self, cx: &mut Cx) {
        self.stir_relic(self.active(), Trigger::TurnEnds, None, cx);
        self.bury(cx);
        if self.outcome().is_none() {
            self.begin_turn(cx);
        }
    }

    /// Carries out what [`check_use`](Self::check_use) has allowed.
    pub(super) fn use_source(
        &mut self,
        seat: Seat,
        source: Source,
        target: Option<Target>,
        cx: &mut Cx,
    ) {
        let (cards, side) = (self.cards.clone(), &mut self.sides[seat.index()]);
        let cause = Cause { seat, creature: None, chosen: target };
        match (source, target) {
            (Source::Card(id), _) => {
                let played = side.held(id).expect("a card is checked to be in the hand");
                side.hand.retain(|held| held.id != id);
                side.open.mana -= cards[played].cost;
                side.open.played.push(played);
                side.open.played.drain(..side.open.played.len().saturating_sub(PLAYED_SHOWN));
                cx.announce(seat, Event::Played { card: played });
                let creature = self.place(seat, played);
                self.apply(&cards[played].effects, Cause { creature, ..cause }, cx);
                let trigger =
                    if creature.is_some() { Trigger::CreaturePlayed } else { Trigger::SpellCast };
                self.stir_relic(seat, trigger, creature.map(|it| Target::Creature(it.id)), cx);
            }
            (Source::Skill, _) => {
                let place = side.loadout().skill;
                let skill = &cards.skills[usize::from(place)];
                (side.open.mana, side.open.skill_used) = (side.open.mana - skill.cost, true);
                cx.announce(seat, Event::UsedSkill { skill: place });
                self.apply(&skill.effects, cause, cx);
                self.stir_relic(seat, Trigger::SkillUsed, None, cx);
            }
            (Source::Attacker(id), target) => {
                self.attack(id, target.expect("an attack has a target"), cx)
            }
        }
        self.bury(cx);
    }

    fn attack(&mut self, id: CreatureId, target: Target, cx: &mut Cx) {
        let (seat, attacker) = self.creature(Target::Creature(id)).expect("an attacker is checked");
        attacker.attacked = true;
        let attacker = *attacker;
        // Copied before either is hurt, since they damage each other at the same moment.
        let defender = self.creature(target).map(|(_, defender)| *defender);
        cx.announce(
            seat,
            Event::Attacked { card: attacker.card, defender: defender.map(|it| it.card) },
        );
        let by = |seat, creature| Cause { seat, creature: Some(creature), chosen: None };
        self.damage(target, attacker.attack, by(seat, attacker), cx);
        if let Some(defender) = defender {
            self.damage(Target::Creature(id), defender.attack, by(seat.opponent(), defender), cx);
        }
    }

    fn stir_relic(&mut self, seat: Seat, trigger: Trigger, it: Option<Target>, cx: &mut Cx) {
        let (cards, place) = (self.cards.clone(), self.sides[seat.index()].loadout().relic);
        let (relic, cause) =
            (&cards.relics[usize::from(place)], Cause { seat, creature: None, chosen: it });
        // Those who die together all have their say, also if the first of them fells a hero.
        let in_time = self.outcome().is_none() || trigger == Trigger::CreatureDies;
        if relic.when == trigger && in_time && self.would_matter(&relic.effects, cause) {
            cx.announce(seat, Event::RelicStirred { relic: place });
            self.apply(&relic.effects, cause, cx);
        }
    }

    /// Removes the dead, all at once, and sets off what their deaths do; then whoever that killed.
    fn bury(&mut self, cx: &mut Cx) {
        let (cards, mut deaths) = (self.cards.clone(), 0..);
        loop {
            let mut dead = Vec::new();
            for seat in [self.active(), self.active().opponent()] {
                let board = &mut self.sides[seat.index()].open.board;
                dead.extend(
                    board.extract_if(.., |creature| creature.health == 0).map(|it| (seat, it)),
                );
            }
            dead.iter().for_each(|&(seat, it)| cx.announce(seat, Event::Died { card: it.card }));
            if dead.is_empty() || self.outcome().is_some() {
                return;
            }
            for ((seat, creature), _) in
                dead.into_iter().zip(&mut deaths).filter(|(_, nth)| *nth < MAX_CHAIN)
            {
                let on_death =
                    cards[creature.card].body.as_ref().map_or(&[][..], |body| &body.on_death);
                self.apply(on_death, Cause { seat, creature: Some(creature), chosen: None }, cx);
                self.stir_relic(seat, Trigger::CreatureDies, None, cx);
            }
        }
    }
}
