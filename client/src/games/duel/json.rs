//! The duel for scripts: cards spelled out, and each legal action as the line that makes it.

use bullpen_shared::games::duel::{Duel, Keyword, SideView, Step};
use serde_json::{Value, json};

use super::commands::spell_options;
use super::phrases::Face;
use crate::games::Sight;

pub(super) fn view(sight: &Sight<Duel>) -> Value {
    let (view, phrases, own) = (sight.view, sight.phrases(), sight.view.own.as_ref());
    let hand =
        own.iter().flat_map(|own| &own.hand).map(|held| face(sight, &phrases.card(held.card)));
    let offer = own.and_then(|own| own.offer).map(|offer| {
        let faces = |faces: Vec<Face>| faces.iter().map(|it| face(sight, it)).collect::<Vec<_>>();
        let [relics, skills, decks] = phrases.offer(&offer).map(faces);
        json!({"relics": relics, "skills": skills, "decks": decks})
    });
    let mut options = Vec::new();
    if view.step == Step::Turn && sight.room.is_my_turn() {
        options = spell_options(view);
        options.push("/end".into());
    }
    json!({
        "step": view.step,
        "turn": view.turn,
        "opener": view.opener,
        "hand": hand.collect::<Vec<_>>(),
        "offer": offer,
        "sides": view.sides.each_ref().map(|it| side(sight, it)),
        "options": options,
    })
}

fn side(sight: &Sight<Duel>, side: &SideView) -> Value {
    let (open, phrases) = (&side.open, sight.phrases());
    let loadout = open.loadout.map(|loadout| phrases.loadout(loadout).map(|it| face(sight, &it)));
    let [relic, skill, deck] = loadout.unwrap_or_default();
    let board = open.board.iter().map(|creature| {
        let mut object = face(sight, &phrases.creature(creature));
        object["max_health"] = creature.max_health.into();
        object["ready"] = (creature.attack > 0
            && !creature.attacked
            && (!creature.new || creature.keywords.has(Keyword::Charge)))
        .into();
        object
    });
    json!({
        "confirmed": open.confirmed,
        "health": open.health,
        "mana": open.mana,
        "crystals": open.crystals,
        "hand_size": side.hand_size,
        "deck_size": side.deck_size,
        "relic": relic,
        "skill": skill,
        "skill_used": open.skill_used,
        "deck": deck,
        "board": board.collect::<Vec<_>>(),
    })
}

fn face(sight: &Sight<Duel>, face: &Face) -> Value {
    let mut object = json!({"id": face.id, "name": face.name, "text": sight.phrases().rules(face)});
    if let Some(cost) = face.cost {
        object["cost"] = cost.into();
    }
    if let Some([attack, health]) = face.stats {
        (object["attack"], object["health"]) = (attack.into(), health.into());
        object["keywords"] = json!(face.keywords.iter().collect::<Vec<_>>());
    }
    object
}
