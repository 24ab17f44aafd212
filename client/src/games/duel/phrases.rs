//! Puts cards and events into words. Rules text comes from the effects, so the two cannot disagree.

use bullpen_shared::games::duel::*;

use crate::words::{Language, Words};

/// Anything that has an emblem, a name and rules, ready to be shown.
#[derive(Clone, Debug)]
pub(super) struct Face {
    pub id: String,
    pub name: String,
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub emblem: Emblem,
    pub cost: Option<u8>,
    /// Attack and health.
    pub stats: Option<[u8; 2]>,
    pub keywords: Keywords,
    /// Without the keywords.
    pub text: String,
}

#[derive(Clone, Copy)]
pub(super) struct Phrases<'a> {
    pub words: &'a Words,
    pub cards: &'a CardSet,
}

impl Phrases<'_> {
    pub fn card(self, id: CardId) -> Face {
        let Some(card) = self.cards.card(id) else { return unknown() };
        let face = Face { cost: Some(card.cost), ..self.labelled(&card.label) };
        let Some(body) = &card.body else {
            return Face { text: self.effects(&card.effects, false), ..face };
        };
        let moments = [("when-played", &card.effects), ("when-dead", &body.on_death)];
        let text = moments.into_iter().filter(|(_, effects)| !effects.is_empty());
        let text: Vec<_> = text
            .map(|(id, effects)| {
                self.words.with(id, &[("effects", self.effects(effects, true).into())])
            })
            .collect();
        Face {
            stats: Some([body.attack, body.health]),
            keywords: body.keywords,
            text: text.join(" "),
            ..face
        }
    }

    /// As it stands on the board.
    pub fn creature(self, creature: &Creature) -> Face {
        let stats = Some([creature.attack, creature.health]);
        Face { stats, keywords: creature.keywords, ..self.card(creature.card) }
    }

    pub fn relic(self, place: u8) -> Face {
        self.cards.relics.get(usize::from(place)).map_or_else(unknown, |relic| {
            let effects = [("effects", self.effects(&relic.effects, false).into())];
            Face {
                text: self.words.variant("when", &relic.when, &effects),
                ..self.labelled(&relic.label)
            }
        })
    }

    pub fn skill(self, place: u8) -> Face {
        self.cards.skills.get(usize::from(place)).map_or_else(unknown, |skill| {
            let text = self.effects(&skill.effects, false);
            Face { cost: Some(skill.cost), text, ..self.labelled(&skill.label) }
        })
    }

    pub fn deck(self, place: u8) -> Face {
        let deck = self.cards.decks.get(usize::from(place));
        deck.map_or_else(unknown, |deck| Face {
            text: self.local(&deck.blurb),
            ..self.labelled(&deck.label)
        })
    }

    pub fn loadout(self, loadout: Loadout) -> [Face; 3] {
        [self.relic(loadout.relic), self.skill(loadout.skill), self.deck(loadout.deck)]
    }

    /// The relics, the skills and the decks to choose from.
    pub fn offer(self, offer: &Offer) -> [Vec<Face>; 3] {
        [
            offer.relics.map(|place| self.relic(place)).into(),
            offer.skills.map(|place| self.skill(place)).into(),
            (0..=u8::MAX).take(self.cards.decks.len()).map(|place| self.deck(place)).collect(),
        ]
    }

    pub fn keyword(self, keyword: Keyword) -> String {
        self.words.variant("keyword", &keyword, &[])
    }

    /// `Guard, Ward`
    pub fn keywords(self, face: &Face) -> String {
        face.keywords.iter().map(|keyword| self.keyword(keyword)).collect::<Vec<_>>().join(", ")
    }

    /// The keywords and the rest, on one line.
    pub fn rules(self, face: &Face) -> String {
        match self.keywords(face) {
            keywords if keywords.is_empty() => face.text.clone(),
            keywords => format!("{keywords}. {}", face.text).trim_end().into(),
        }
    }

    /// Who opens, as the viewer in `seat` is told in the mulligan.
    pub fn order(self, view: &View, seat: bullpen_shared::games::Seat) -> String {
        let id = if view.opener == Some(seat) { "duel-first" } else { "duel-second" };
        self.words.with(id, &[("card", self.card_name(self.cards.bonus).into())])
    }

    pub fn sizes(self, side: &SideView) -> String {
        self.words
            .with("duel-sizes", &[("hand", side.hand_size.into()), ("deck", side.deck_size.into())])
    }

    pub fn event(self, event: &Event, name: &str) -> String {
        let who = |card: Option<CardId>| {
            let owned = |card| [("name", name.into()), ("card", self.card_name(card).into())];
            ("who", card.map_or(name.into(), |card| self.words.with("duel-owned", &owned(card))))
        };
        let named = match *event {
            Event::Equipped(loadout) => ["relic", "skill", "deck"]
                .into_iter()
                .zip(self.loadout(loadout).map(|face| face.name))
                .collect(),
            Event::Played { card } => match self.card(card) {
                // A spell leaves nothing on the board to point at, so the log says what it does.
                Face { stats: None, name: card, text, .. } => {
                    return self.words.with(
                        "duel-cast",
                        &[("name", name.into()), ("card", card.into()), ("rules", text.into())],
                    );
                }
                creature => vec![("card", creature.name)],
            },
            Event::UsedSkill { skill } => vec![("skill", self.skill(skill).name)],
            Event::RelicStirred { relic } => vec![("relic", self.relic(relic).name)],
            Event::Attacked { card, defender } => {
                let hero = || self.words.get("duel-the-hero");
                vec![
                    who(Some(card)),
                    ("defender", defender.map_or_else(hero, |it| self.card_name(it))),
                ]
            }
            Event::Damaged { card, .. } | Event::Healed { card, .. } => vec![who(card)],
            Event::Granted { card, keyword } => {
                vec![who(Some(card)), ("keyword", self.keyword(keyword))]
            }
            Event::Warded { card }
            | Event::Boosted { card, .. }
            | Event::Summoned { card }
            | Event::Died { card } => {
                vec![who(Some(card))]
            }
            _ => Vec::new(),
        };
        let named = named.into_iter().map(|(key, text)| (key, text.into()));
        self.words.variant("duel", event, &named.chain([("name", name.into())]).collect::<Vec<_>>())
    }

    fn effects(self, effects: &[Effect], of_a_creature: bool) -> String {
        let sentence = |(index, effect): (usize, &Effect)| {
            let mut named = Vec::new();
            if let Some(aim) = effect.aim() {
                let to = match effects[..index]
                    .iter()
                    .rposition(|it| aim.is_chosen() && it.aim() == Some(aim))
                {
                    Some(earlier) if earlier + 1 == index => self.words.get("aim-it"),
                    Some(_) => self.words.get("aim-chosen"),
                    None => self.words.variant(
                        "aim",
                        &aim,
                        &[("others", u8::from(of_a_creature).into())],
                    ),
                };
                named.push(("to", to.into()));
            }
            match *effect {
                Effect::Grant { keyword, .. } => {
                    named.push(("keyword", self.keyword(keyword).into()))
                }
                Effect::Summon { card, .. } => {
                    let body = self.cards.card(card).and_then(|card| card.body.as_ref());
                    let stats = body.map(|body| format!("{}/{}", body.attack, body.health));
                    named.extend([
                        ("card", self.card_name(card).into()),
                        ("stats", stats.unwrap_or_default().into()),
                    ]);
                }
                _ => {}
            }
            self.words.variant("effect", effect, &named)
        };
        effects.iter().enumerate().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn card_name(self, id: CardId) -> String {
        self.cards.card(id).map_or_else(|| unknown().name, |card| self.local(&card.label.name))
    }

    fn labelled(self, label: &Label) -> Face {
        Face {
            id: label.id.to_string(),
            name: self.local(&label.name),
            emblem: label.emblem,
            ..unknown()
        }
    }

    fn local(self, text: &Bilingual) -> String {
        if self.words.language() == Language::Ko { &text.ko } else { &text.en }.to_string()
    }
}

/// For something that the server names and its card set lacks.
fn unknown() -> Face {
    let (emblem, keywords) = (Emblem(Motif::Mask, Colour::Steel), Keywords::default());
    Face {
        id: String::new(),
        name: "?".into(),
        emblem,
        cost: None,
        stats: None,
        keywords,
        text: String::new(),
    }
}

#[cfg(test)]
mod tests {
    use strum::{VariantArray, VariantNames};

    use super::*;

    fn rules(language: Language, file: &str, card: &str) -> String {
        let (words, cards) = (&Words::new(language), &CardSet::parse(file).unwrap());
        let phrases = Phrases { words, cards };
        phrases.rules(&phrases.card(cards.find_card(card).unwrap()))
    }

    #[test]
    fn rules_text_is_derived_from_the_effects() {
        for (card, english, korean) in [
            ("fire_dart", "Deal 2 damage to any target.", "대상 하나에게 2 피해."),
            ("haetae", "Guard, Ward.", "수호, 보호막."),
            (
                "old_mountain",
                "Guard. On play: Restore 4 health to your hero.",
                "수호. 등장: 내 영웅의 체력 4 회복.",
            ),
            (
                "raid_drummer",
                "On play: Give your other creatures +1/+0.",
                "등장: 다른 모든 아군 소환수에게 +1/+0.",
            ),
            (
                "restless_bones",
                "On death: Summon Wisp (1/1).",
                "쓰러질 때: 도깨비불(1/1) 1기 소환.",
            ),
            (
                "jade_skin",
                "Give a friendly creature +1/+3. Give it Guard.",
                "아군 소환수 하나에게 +1/+3. 그 대상에게 수호 부여.",
            ),
        ] {
            assert_eq!(
                [Language::En, Language::Ko].map(|it| rules(it, CardSet::BUILT_IN, card)),
                [english, korean]
            );
        }
        let stronger = CardSet::BUILT_IN
            .replace("damage = 2, to = \"any_target\"", "damage = 7, to = \"own_hero\"");
        assert_eq!(rules(Language::En, &stronger, "fire_dart"), "Deal 7 damage to your hero.");
    }

    #[test]
    fn every_effect_aim_trigger_and_keyword_has_its_words() {
        let words = Words::new(Language::En);
        for (prefix, names) in
            [("effect", Effect::VARIANTS), ("aim", Aim::VARIANTS), ("when", Trigger::VARIANTS)]
        {
            let defined = |name| include_str!("en.ftl").contains(&format!("\n{prefix}-{name} = "));
            assert!(names.iter().all(defined), "{prefix}");
        }
        for keyword in Keyword::VARIANTS {
            assert_ne!(
                words.variant("keyword", keyword, &[]),
                words.variant("meaning", keyword, &[])
            );
        }
    }
}
