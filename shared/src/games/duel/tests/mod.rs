//! A duel arranged card by card. Seat 0 ("me") has the turn, with ten mana.

mod card_file;
mod content;
mod random_games;
mod rules;

use rand::SeedableRng;

use super::*;
use crate::games::{GameKind, Generator};

const ME: Seat = Seat(0);
const FOE: Seat = Seat(1);

struct Table {
    duel: Duel,
    rng: Generator,
    events: Vec<(Option<Seat>, Event)>,
}

impl Table {
    fn at_loadout(cards: &Cards, seed: u64) -> Self {
        let (mut rng, settings) =
            (Generator::seed_from_u64(seed), Settings::defaults(GameKind::Duel));
        let duel = Duel::new(&settings, cards, 2, ME, &mut Context::new(&mut rng, &mut |_, _| {}));
        Self { duel, rng, events: Vec::new() }
    }

    /// Both heroes have 20 health, empty hands, and a relic that only their skill sets off.
    fn with(mine: &[&str], theirs: &[&str]) -> Self {
        Self::of(&Cards::default(), mine, theirs)
    }

    fn of(cards: &Cards, mine: &[&str], theirs: &[&str]) -> Self {
        let mut table = Self::at_loadout(cards, 1);
        (0..2).for_each(|_| table.call(Duel::time_out));
        for (seat, board) in [(ME, mine), (FOE, theirs)] {
            board.iter().for_each(|id| {
                assert!(table.duel.place(seat, cards.find_card(id).unwrap()).is_some())
            });
            table.equip(seat, "thunder_shard", "snipe");
            let side = table.side(seat);
            (side.hand, side.open.health, side.open.mana) = (Vec::new(), 20, 10);
            side.open.board.iter_mut().for_each(|creature| creature.new = false);
        }
        table
    }

    fn equip(&mut self, seat: Seat, relic: &str, skill: &str) {
        let relic =
            self.duel.cards.relics.iter().position(|it| &*it.label.id == relic).unwrap() as u8;
        let skill =
            self.duel.cards.skills.iter().position(|it| &*it.label.id == skill).unwrap() as u8;
        self.side(seat).open.loadout = Some(Loadout { relic, skill, deck: 0 });
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut Duel, &mut Cx) -> T) -> T {
        let mut announce = |seat, event| self.events.push((seat, event));
        call(&mut self.duel, &mut Context::new(&mut self.rng, &mut announce))
    }

    /// Also checks that a refusal changes nothing.
    fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let before = (self.duel.clone(), self.rng.get_word_pos(), self.events.len());
        let result = self.call(|duel, cx| duel.act(seat, action, cx));
        assert!(
            result.is_ok()
                || before == (self.duel.clone(), self.rng.get_word_pos(), self.events.len())
        );
        result
    }

    fn side(&mut self, seat: Seat) -> &mut Side {
        &mut self.duel.sides[seat.index()]
    }

    /// `m` and `e` are my hero and the enemy's; `m1` and `e2` are creatures.
    fn target(&self, name: &str) -> Option<Target> {
        let seat = if name.chars().next()? == 'm' { ME } else { FOE };
        let creature =
            |place: usize| Target::Creature(self.duel.sides[seat.index()].open.board[place - 1].id);
        Some(name[1..].parse().map_or(Target::Hero(seat), creature))
    }

    fn play(&mut self, card: &str, target: &str) -> Result<(), Refusal> {
        let card = self.duel.cards.find_card(card).unwrap();
        self.side(ME).take(card);
        let source = Source::Card(self.side(ME).hand.last().unwrap().id);
        self.act(ME, Action::Use { source, target: self.target(target) })
    }

    fn attack(&mut self, attacker: &str, target: &str) -> Result<(), Refusal> {
        let Some(Target::Creature(id)) = self.target(attacker) else {
            panic!("{attacker} is no creature")
        };
        self.act(ME, Action::Use { source: Source::Attacker(id), target: self.target(target) })
    }

    fn skill(&mut self, target: &str) -> Result<(), Refusal> {
        self.act(ME, Action::Use { source: Source::Skill, target: self.target(target) })
    }

    fn end_turns(&mut self, count: usize) {
        (0..count).for_each(|_| self.act(self.duel.active(), Action::End).unwrap());
    }

    /// Each hero's health and creatures, mine first: `20 3/2 | 18`.
    fn state(&self) -> String {
        let side = |side: &Side| {
            let creatures =
                side.open.board.iter().map(|it| format!(" {}/{}", it.attack, it.health));
            format!("{}{}", side.open.health, creatures.collect::<String>())
        };
        self.duel.sides.each_ref().map(side).join(" | ")
    }
}

/// The built-in set with more entries.
fn extended(entries: &str) -> Cards {
    CardSet::parse(&format!("{}\n{entries}", CardSet::BUILT_IN)).unwrap().into()
}

fn card_entry(id: &str, keys: &str) -> String {
    format!(
        "[[card]]\nid = '{id}'\nname = {{ en = 'A', ko = '가' }}\nemblem = ['sun', 'sky']\ncost = 0\n{keys}\n"
    )
}

/// The built-in set and the relic `trial`.
fn with_relic(when: &str, effect: &str) -> Cards {
    let label = "id = 'trial'\nname = { en = 'A', ko = '가' }\nemblem = ['sun', 'sky']";
    extended(&format!("[[relic]]\n{label}\nwhen = '{when}'\neffects = [{effect}]"))
}
