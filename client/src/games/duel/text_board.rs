//! The duel in the terminal.

use bullpen_shared::games::Seat;
use bullpen_shared::games::duel::{Duel, Own, Source, Step, Target};

use super::commands::target_label;
use super::phrases::Face;
use crate::games::{Moment, Sight};

/// A player sees the table after each of their own actions; anyone else, once a turn.
pub(super) fn lines(sight: &Sight<Duel>, moment: Moment) -> Vec<String> {
    let (view, words, choosing) = (sight.view, sight.words, sight.room.is_my_turn());
    let mut lines = Vec::from_iter((moment == Moment::First).then(|| words.get("duel-how")));
    match (view.step, view.own.as_ref().filter(|_| choosing)) {
        (Step::Turn, _) if choosing || moment != Moment::SameStage => lines.extend(table(sight)),
        _ if moment == Moment::SameStage => {}
        (Step::Loadout, Some(Own { offer: Some(offer), .. })) => {
            for (kind, faces) in
                ["relic", "skill", "deck"].into_iter().zip(sight.phrases().offer(offer))
            {
                lines.push(format!(
                    "{} ({})",
                    words.get(&format!("duel-{kind}")),
                    words.get(&format!("duel-{kind}-help"))
                ));
                lines.extend(
                    (1..).zip(faces).map(|(number, face)| entry(sight, false, number, &face)),
                );
            }
            lines.push(words.get("duel-type-loadout"));
        }
        (Step::Mulligan, Some(own)) => {
            lines.push(sight.phrases().order(view, own.seat));
            lines.extend(hand(sight, own));
            lines.push(words.get("duel-type-mulligan"));
        }
        _ if moment == Moment::Replayed => {
            lines.extend(view.own.iter().flat_map(|own| hand(sight, own)))
        }
        _ => {}
    }
    lines
}

fn table(sight: &Sight<Duel>) -> Vec<String> {
    let mut lines = [side(sight, sight.near().opponent()), side(sight, sight.near())].concat();
    lines.extend(sight.view.own.iter().flat_map(|own| hand(sight, own)));
    lines.extend(sight.room.is_my_turn().then(|| sight.words.get("duel-type-turn")));
    lines
}

fn side(sight: &Sight<Duel>, seat: Seat) -> Vec<String> {
    let (side, phrases) = (sight.view.side(seat), sight.phrases());
    let own = sight.view.own.as_ref().filter(|own| own.seat == seat);
    let usable = |source| own.is_some_and(|own| own.targets_of(source).is_some());
    let label = |target| target_label(sight.view, sight.near(), target).unwrap_or_default();
    let open = &side.open;
    let figures = [("health", open.health), ("mana", open.mana), ("crystals", open.crystals)];
    let args: Vec<_> = figures
        .map(|(key, n)| (key, n.into()))
        .into_iter()
        .chain([("name", sight.name(seat).into())])
        .collect();
    let hero = format!(
        "{}  {}  {}",
        label(Target::Hero(seat)),
        sight.words.with("duel-hero", &args),
        phrases.sizes(side)
    );
    let mut lines = vec![hero];
    if let Some([relic, skill, _]) = open.loadout.map(|loadout| phrases.loadout(loadout)) {
        lines.push(entry(sight, false, sight.words.get("duel-relic") + ":", &relic));
        lines.push(entry(
            sight,
            usable(Source::Skill),
            sight.words.get("duel-skill") + ":",
            &skill,
        ));
    }
    lines.extend(open.board.iter().map(|creature| {
        let face = Face { cost: None, ..phrases.creature(creature) };
        entry(
            sight,
            usable(Source::Attacker(creature.id)),
            label(Target::Creature(creature.id)),
            &face,
        )
    }));
    lines
}

fn hand(sight: &Sight<Duel>, own: &Own) -> Vec<String> {
    let cards = (1..).zip(&own.hand).map(|(number, held)| {
        entry(
            sight,
            own.targets_of(Source::Card(held.id)).is_some(),
            number,
            &sight.phrases().card(held.card),
        )
    });
    [sight.words.get("duel-hand")].into_iter().chain(cards).collect()
}

/// ` > 2  Cinder Hawk 2/2 (2 mana)  Charge.`
fn entry(sight: &Sight<Duel>, usable: bool, label: impl ToString, face: &Face) -> String {
    let stats =
        face.stats.map(|[attack, health]| format!(" {attack}/{health}")).unwrap_or_default();
    let cost = face
        .cost
        .map(|cost| format!(" ({})", sight.words.with("duel-cost", &[("cost", cost.into())])));
    let (mark, label, rules) =
        (if usable { '>' } else { ' ' }, label.to_string(), sight.phrases().rules(face));
    format!(" {mark} {label:<2} {}{stats}{}  {rules}", face.name, cost.unwrap_or_default())
        .trim_end()
        .into()
}
