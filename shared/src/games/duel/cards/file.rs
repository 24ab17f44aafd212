//! Reads and checks a card file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use toml::Spanned;

use super::*;
use crate::codec;
use crate::games::duel::OFFERED;
use crate::text::{TomlFault, from_toml};

/// A set travels in one message, beside the largest snapshot of any game.
const MAX_SET_BYTES: usize = 8000;
const MAX_ENTRIES: usize = 250;
const MAX_DECKS: usize = 4;
const MAX_EFFECTS: usize = 3;
const MAX_NAME_CHARS: usize = 24;
const MAX_COST: u8 = 10;
const MAX_NUMBER: u8 = 30;

type Effects = Vec<Spanned<EffectEntry>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    bonus_card: Spanned<String>,
    card: Vec<Spanned<CardEntry>>,
    relic: Vec<Spanned<RelicEntry>>,
    skill: Vec<Spanned<SkillEntry>>,
    deck: Vec<Spanned<DeckEntry>>,
}

/// An entry of the file, with the three keys that all kinds share.
macro_rules! entry {
    ($name:ident { $($(#[$attribute:meta])* $key:ident: $type:ty),+ $(,)? }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            id: Spanned<Text>,
            name: Spanned<Bilingual>,
            emblem: Emblem,
            $($(#[$attribute])* $key: $type,)+
        }
    };
}

entry!(CardEntry {
    cost: Spanned<i64>,
    attack: Option<Spanned<i64>>,
    health: Option<Spanned<i64>>,
    #[serde(default)]
    keywords: Vec<Keyword>,
    #[serde(default)]
    effects: Effects,
    #[serde(default)]
    on_death: Effects,
});
entry!(RelicEntry { when: Trigger, effects: Effects });
entry!(SkillEntry { cost: Spanned<i64>, effects: Effects, });
entry!(DeckEntry { blurb: Bilingual, cards: Spanned<BTreeMap<String, Spanned<u8>>>, });

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EffectEntry {
    damage: Option<u8>,
    heal: Option<u8>,
    boost: Option<[u8; 2]>,
    grant: Option<Keyword>,
    destroy: Option<Aim>,
    summon: Option<String>,
    draw: Option<u8>,
    mana: Option<u8>,
    to: Option<Aim>,
    count: Option<u8>,
}

/// Who can say what an effect is aimed at.
#[derive(Clone, Copy, PartialEq)]
enum Aimer {
    Player,
    PlayedCreature,
    Nobody,
}

impl CardSet {
    pub fn parse(text: &str) -> Result<Self, TomlFault> {
        let file: File = from_toml(text)?;
        let mut reader = Reader { text, file: &file, ids: BTreeSet::new() };
        for (kind, count, allowed) in [
            ("cards", file.card.len(), 1..=MAX_ENTRIES),
            ("relics", file.relic.len(), OFFERED..=MAX_ENTRIES),
            ("skills", file.skill.len(), OFFERED..=MAX_ENTRIES),
            ("decks", file.deck.len(), 1..=MAX_DECKS),
        ] {
            if !allowed.contains(&count) {
                let (least, most) = allowed.into_inner();
                return Err(
                    reader.at_end(&format!("there are {count} {kind}, expected {least} to {most}"))
                );
            }
        }
        let set = Self {
            cards: file.card.iter().map(|card| reader.card(card)).collect::<Result<_, _>>()?,
            relics: file.relic.iter().map(|relic| reader.relic(relic)).collect::<Result<_, _>>()?,
            skills: file.skill.iter().map(|skill| reader.skill(skill)).collect::<Result<_, _>>()?,
            decks: file
                .deck
                .iter()
                .map(|deck| reader.deck(deck.as_ref()))
                .collect::<Result<_, _>>()?,
            bonus: reader.card_id(&file.bonus_card, file.bonus_card.as_ref())?,
        };
        match codec::encode(&set).len() {
            ..=MAX_SET_BYTES => Ok(set),
            bytes => Err(reader.at_end(&format!(
                "the set takes {bytes} bytes to send and the limit is {MAX_SET_BYTES}: remove some cards"
            ))),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    file: &'a File,
    ids: BTreeSet<String>,
}

impl Reader<'_> {
    fn card(&mut self, spanned: &Spanned<CardEntry>) -> Result<Card, TomlFault> {
        let card = spanned.as_ref();
        let label = self.label(&card.id, &card.name, card.emblem)?;
        let body = match (&card.attack, &card.health) {
            (Some(attack), Some(health)) => {
                let mut keywords = Keywords::default();
                card.keywords.iter().for_each(|&keyword| keywords.add(keyword));
                let on_death = self.effects(&card.on_death, Aimer::Nobody)?;
                let attack = self.number(attack, "attack", 0, MAX_NUMBER)?;
                let health = self.number(health, "health", 1, MAX_NUMBER)?;
                Some(Body { attack, health, keywords, on_death })
            }
            (None, None) if card.keywords.is_empty() && card.on_death.is_empty() => None,
            _ => return Err(self.at(spanned, "a creature needs both `attack` and `health`")),
        };
        if body.is_none() && card.effects.is_empty() {
            return Err(self.at(spanned, "a card needs `attack` and `health`, or `effects`"));
        }
        let cost = self.number(&card.cost, "cost", 0, MAX_COST)?;
        Ok(Card { label, cost, body, effects: self.effects(&card.effects, Aimer::Player)? })
    }

    fn relic(&mut self, spanned: &Spanned<RelicEntry>) -> Result<Relic, TomlFault> {
        let RelicEntry { id, name, emblem, when, effects } = spanned.as_ref();
        let aimer =
            if *when == Trigger::CreaturePlayed { Aimer::PlayedCreature } else { Aimer::Nobody };
        let effects = self.some_effects(spanned, effects, aimer)?;
        Ok(Relic { label: self.label(id, name, *emblem)?, when: *when, effects })
    }

    fn skill(&mut self, spanned: &Spanned<SkillEntry>) -> Result<Skill, TomlFault> {
        let SkillEntry { id, name, emblem, cost, effects } = spanned.as_ref();
        let effects = self.some_effects(spanned, effects, Aimer::Player)?;
        let cost = self.number(cost, "cost", 0, MAX_COST)?;
        Ok(Skill { label: self.label(id, name, *emblem)?, cost, effects })
    }

    fn deck(&mut self, deck: &DeckEntry) -> Result<Deck, TomlFault> {
        let mut cards = Vec::new();
        for (id, copies) in deck.cards.as_ref() {
            cards.extend(std::iter::repeat_n(self.card_id(copies, id)?, (*copies.as_ref()).into()));
        }
        if cards.len() != DECK_CARDS {
            let cause = format!("this deck has {} cards, expected {DECK_CARDS}", cards.len());
            return Err(self.at(&deck.cards, &cause));
        }
        cards.sort();
        Ok(Deck {
            label: self.label(&deck.id, &deck.name, deck.emblem)?,
            blurb: deck.blurb.clone(),
            cards,
        })
    }

    fn label(
        &mut self,
        id: &Spanned<Text>,
        name: &Spanned<Bilingual>,
        emblem: Emblem,
    ) -> Result<Label, TomlFault> {
        let fits = |text: &Text| (1..=MAX_NAME_CHARS).contains(&text.chars().count());
        if !fits(&name.as_ref().en) || !fits(&name.as_ref().ko) {
            return Err(self.at(name, &format!("a name has 1 to {MAX_NAME_CHARS} characters")));
        } else if !self.ids.insert(id.as_ref().to_string()) {
            return Err(self.at(id, &format!("the id `{}` is used twice", id.as_ref())));
        }
        Ok(Label { id: id.as_ref().clone(), name: name.as_ref().clone(), emblem })
    }

    fn some_effects<T>(
        &self,
        owner: &Spanned<T>,
        entries: &Effects,
        aimer: Aimer,
    ) -> Result<Vec<Effect>, TomlFault> {
        if entries.is_empty() {
            Err(self.at(owner, "`effects` is empty"))
        } else {
            self.effects(entries, aimer)
        }
    }

    fn effects(&self, entries: &Effects, aimer: Aimer) -> Result<Vec<Effect>, TomlFault> {
        let mut effects = Vec::new();
        for entry in entries {
            let effect = self.effect(entry)?;
            let on_heroes = matches!(effect, Effect::Damage { .. } | Effect::Heal { .. });
            let cause = match effect.aim() {
                _ if effects.len() == MAX_EFFECTS => "a list holds at most three effects",
                Some(aim) if aim.may_be_a_hero() && !on_heroes => {
                    "this effect works only on creatures"
                }
                Some(aim) if aim.is_chosen() && aimer != Aimer::Player => {
                    "nobody chooses a target for a relic or on death"
                }
                Some(aim)
                    if aim.is_chosen()
                        && Effect::choice(&effects).is_some_and(|first| first != aim) =>
                {
                    "effects share one chosen target, so they must name the same kind"
                }
                Some(Aim::It) if aimer != Aimer::PlayedCreature => {
                    "`it` is only for a relic with when = \"creature_played\""
                }
                _ => {
                    effects.push(effect);
                    continue;
                }
            };
            return Err(self.at(entry, cause));
        }
        Ok(effects)
    }

    fn effect(&self, spanned: &Spanned<EffectEntry>) -> Result<Effect, TomlFault> {
        let entry = spanned.as_ref();
        let fault = |cause: &str| self.at(spanned, cause);
        let to = || entry.to.ok_or_else(|| fault("this effect needs `to`"));
        let number = |n: u8| match n {
            1..=MAX_NUMBER => Ok(n),
            _ => Err(fault(&format!("an effect's number is 1 to {MAX_NUMBER}"))),
        };
        let summon = |id: &String| {
            let card = self.card_id(spanned, id)?;
            match self.file.card[usize::from(card.0)].as_ref().health {
                Some(_) => Ok(Effect::Summon { card, count: number(entry.count.unwrap_or(1))? }),
                None => Err(fault(&format!("`{id}` is a spell, and cannot be summoned"))),
            }
        };
        let boost = |[attack, health]: [u8; 2]| {
            number(attack.max(health)).and(to()).map(|to| Effect::Boost { attack, health, to })
        };
        let named = [
            entry.damage.map(|amount| Ok(Effect::Damage { amount: number(amount)?, to: to()? })),
            entry.heal.map(|amount| Ok(Effect::Heal { amount: number(amount)?, to: to()? })),
            entry.boost.map(boost),
            entry.grant.map(|keyword| Ok(Effect::Grant { keyword, to: to()? })),
            entry.destroy.map(|to| Ok(Effect::Destroy { to })),
            entry.summon.as_ref().map(summon),
            entry.draw.map(|count| Ok(Effect::Draw { count: number(count)? })),
            entry.mana.map(|amount| Ok(Effect::Mana { amount: number(amount)? })),
        ];
        let mut named = named.into_iter().flatten();
        let (Some(effect), None) = (named.next(), named.next()) else {
            return Err(fault(
                "an effect has exactly one of damage, heal, boost, grant, destroy, summon, draw, mana",
            ));
        };
        let effect = effect?;
        if entry.to.is_some() && (effect.aim().is_none() || entry.destroy.is_some()) {
            return Err(fault("this effect takes no `to`"));
        } else if entry.count.is_some() && entry.summon.is_none() {
            return Err(fault("only `summon` takes a `count`"));
        }
        Ok(effect)
    }

    fn card_id<T>(&self, at: &Spanned<T>, id: &str) -> Result<CardId, TomlFault> {
        let index = self.file.card.iter().position(|card| &**card.as_ref().id.as_ref() == id);
        index
            .map(|index| CardId(index as u8))
            .ok_or_else(|| self.at(at, &format!("there is no card `{id}`")))
    }

    fn number(
        &self,
        value: &Spanned<i64>,
        key: &str,
        least: u8,
        most: u8,
    ) -> Result<u8, TomlFault> {
        let fault = || self.at(value, &format!("`{key}` is {least} to {most}"));
        u8::try_from(*value.as_ref())
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or_else(fault)
    }

    fn at<T>(&self, place: &Spanned<T>, cause: &str) -> TomlFault {
        TomlFault::at(self.text, place.span().start, cause)
    }

    /// For a fault of the set as a whole.
    fn at_end(&self, cause: &str) -> TomlFault {
        TomlFault::at(self.text, self.text.trim_end().len(), cause)
    }
}
