//! Typed commands. They count places on the screen from 1; the server is sent ids, so a command
//! that is sent twice does not reach whatever has moved into that place.

use bullpen_shared::games::Seat;
use bullpen_shared::games::duel::*;

/// Ids count from 1. Sending this leaves it to the server to give the reason, in its own order.
const NO_SUCH: u32 = 0;

pub(super) fn parse(name: &str, argument: &str, view: Option<&View>) -> Option<Action> {
    let argument = argument.to_lowercase().replace(',', " ");
    let words: Vec<_> = argument.split_whitespace().collect();
    let screen = Screen { view, own: view.and_then(|view| view.own.as_ref()) };
    let (source, target) = match (name, &words[..]) {
        ("loadout", [relic, skill, deck @ ..]) if deck.len() < 2 => {
            let [relic, skill, deck] = [*relic, *skill, deck.first().unwrap_or(&"1")].map(place);
            let choice = Loadout { relic: relic?, skill: skill?, deck: deck? };
            return Some(Action::Loadout { choice, confirm: true });
        }
        ("mulligan", cards) => {
            let replace = cards.iter().map(|card| screen.held(card)).collect::<Option<_>>()?;
            return Some(Action::Mulligan { replace, confirm: true });
        }
        ("end", []) => return Some(Action::End),
        ("play", [card, target @ ..]) => (Source::Card(screen.held(card)?), target),
        ("attack", [creature, target @ ..]) => {
            let attacker =
                screen.creature(screen.seat(), creature.strip_prefix('m').unwrap_or(creature))?;
            (Source::Attacker(attacker), if target.is_empty() { &["e"][..] } else { target })
        }
        ("skill", target) => (Source::Skill, target),
        _ => return None,
    };
    match target {
        [] => Some(Action::Use { source, target: None }),
        [target] => Some(Action::Use { source, target: Some(screen.target(source, target)?) }),
        _ => None,
    }
}

/// The command for each thing that the viewer can do now, but for ending the turn.
pub(super) fn spell_options(view: &View) -> Vec<String> {
    let Some(own) = &view.own else { return Vec::new() };
    let spell = |option: &Usable| {
        let verb = match option.source {
            Source::Card(id) => {
                format!("/play {}", 1 + own.hand.iter().position(|held| held.id == id)?)
            }
            Source::Attacker(id) => {
                format!("/attack {}", &target_label(view, own.seat, Target::Creature(id))?[1..])
            }
            Source::Skill => "/skill".into(),
        };
        let targets =
            option.targets.iter().filter_map(|&target| target_label(view, own.seat, target));
        let aimed: Vec<_> = targets.map(|target| format!("{verb} {target}")).collect();
        Some(if aimed.is_empty() { vec![verb] } else { aimed })
    };
    own.options.iter().filter_map(spell).flatten().collect()
}

/// `m` or `e` for a hero, and `m1` or `e2` for a creature, as seen from `near`.
pub(super) fn target_label(view: &View, near: Seat, target: Target) -> Option<String> {
    [(near, 'm'), (near.opponent(), 'e')].into_iter().find_map(|(seat, letter)| match target {
        Target::Hero(hero) => (hero == seat).then(|| letter.into()),
        Target::Creature(id) => {
            let place = view.side(seat).open.board.iter().position(|creature| creature.id == id)?;
            Some(format!("{letter}{}", place + 1))
        }
    })
}

/// From 0. A number that is no place at all becomes one that nothing has.
fn place(number: &str) -> Option<u8> {
    let number: u32 = number.parse().ok()?;
    Some(number.wrapping_sub(1).try_into().unwrap_or(u8::MAX))
}

#[derive(Clone, Copy)]
struct Screen<'a> {
    view: Option<&'a View>,
    own: Option<&'a Own>,
}

impl Screen<'_> {
    fn seat(self) -> Seat {
        self.own.map_or(Seat(0), |own| own.seat)
    }

    fn held(self, number: &str) -> Option<HandId> {
        let place = usize::from(place(number)?);
        Some(self.own.and_then(|own| own.hand.get(place)).map_or(HandId(NO_SUCH), |held| held.id))
    }

    fn creature(self, seat: Seat, number: &str) -> Option<CreatureId> {
        let place = usize::from(place(number)?);
        let creature = self.view.and_then(|view| view.side(seat).open.board.get(place));
        Some(creature.map_or(CreatureId(NO_SUCH), |creature| creature.id))
    }

    /// A bare number is an enemy creature, unless only one's own can be chosen.
    fn target(self, source: Source, word: &str) -> Option<Target> {
        let (mine, theirs) = (self.seat(), self.seat().opponent());
        let (seat, number) = match (word, word.split_at_checked(1)) {
            ("e" | "enemy" | "hero" | "face", _) => return Some(Target::Hero(theirs)),
            ("m" | "me", _) => return Some(Target::Hero(mine)),
            (_, Some(("e", number))) => (theirs, number),
            (_, Some(("m", number))) => (mine, number),
            _ => {
                let legal = self.own.and_then(|own| own.targets_of(source)).unwrap_or_default();
                let is_mine = |&target| {
                    self.view
                        .and_then(|view| target_label(view, mine, target))
                        .is_some_and(|it| it.starts_with('m'))
                };
                (if !legal.is_empty() && legal.iter().all(is_mine) { mine } else { theirs }, word)
            }
        };
        self.creature(seat, number).map(Target::Creature)
    }
}
