//! Choosing a turn's next action, by trying actions on the duel as it is seen.

use bullpen_shared::games::duel::{Action, CardSet, Duel, HandId, Held, Source};
use bullpen_shared::games::{Context, Game, Generator, Seat, Status};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::worth;

/// How many half-made plans are followed further.
const BEAM: usize = 6;
/// How many finished ones are tried against the opponent's answer.
const FINALISTS: usize = 6;
const MAX_TRIES: u32 = 3000;
/// Easy lets an action cost it this much, and ends a turn early this often.
const EASY_BLUNDER: f32 = 2.0;
const EASY_FORGETS: f64 = 0.12;

#[derive(Clone)]
pub struct Line {
    pub first: Action,
    duel: Duel,
    lead: f32,
}

pub struct Planner<'a> {
    cards: &'a CardSet,
    seat: Seat,
    /// Any later card has only been imagined, and is not played.
    last_seen: HandId,
    rng: &'a mut Generator,
    tries: u32,
}

impl<'a> Planner<'a> {
    pub fn new(cards: &'a CardSet, duel: &Duel, seat: Seat, rng: &'a mut Generator) -> Self {
        let last_seen = HandId(duel.hand(seat).iter().map(|held| held.id.0).max().unwrap_or(0));
        Self { cards, seat, last_seen, rng, tries: 0 }
    }

    pub fn whim(&mut self, duel: &Duel) -> Option<Action> {
        let (least, lines) =
            (self.lead(duel, self.seat) - EASY_BLUNDER, self.next_lines(duel, self.seat));
        let chosen = lines.into_iter().filter(|line| line.lead > least).choose(self.rng)?;
        (!self.rng.random_bool(EASY_FORGETS)).then_some(chosen.first)
    }

    /// `None` if no action is better than stopping.
    pub fn best_next(&mut self, duel: &Duel, seat: Seat) -> Option<Line> {
        let best =
            self.next_lines(duel, seat).into_iter().max_by(|a, b| a.lead.total_cmp(&b.lead))?;
        (best.lead > self.lead(duel, seat)).then_some(best)
    }

    /// The first action of the best turn.
    pub fn plan(&mut self, duel: &Duel) -> Option<Action> {
        let stop =
            Line { first: Action::End, duel: duel.clone(), lead: self.lead(duel, self.seat) };
        let (mut plans, mut beam) = (vec![stop], self.next_lines(duel, self.seat));
        while !beam.is_empty() {
            keep_best(&mut beam, BEAM, self.seat);
            let mut longer = Vec::new();
            for line in beam {
                if self.tries < MAX_TRIES {
                    let next = self.next_lines(&line.duel, self.seat).into_iter();
                    longer.extend(next.map(|next| Line { first: line.first.clone(), ..next }));
                }
                plans.push(line);
            }
            beam = longer;
        }
        keep_best(&mut plans, FINALISTS, self.seat);
        let judged = plans
            .into_iter()
            .map(|plan| (plan.lead + self.lead_once_answered(plan.duel), plan.first));
        // Of equals the first, which is the shortest.
        judged.min_by(|a, b| b.0.total_cmp(&a.0)).map(|best| best.1)
    }

    /// After the opponent has made its best attacks. What it holds is not known.
    fn lead_once_answered(&mut self, mut duel: Duel) -> f32 {
        if is_running(&duel) {
            self.apply(&mut duel, self.seat, Action::End);
        }
        while let Some(next) = self.best_next(&duel, self.seat.opponent()) {
            duel = next.duel;
        }
        self.lead(&duel, self.seat)
    }

    fn next_lines(&mut self, duel: &Duel, seat: Seat) -> Vec<Line> {
        let mut options = if is_running(duel) { duel.options(seat) } else { Vec::new() };
        options.retain(|option| match option.source {
            Source::Card(id) => seat == self.seat && id.0 <= self.last_seen.0,
            Source::Skill => seat == self.seat,
            Source::Attacker(_) => true,
        });
        let line = |first: Action| {
            let mut duel = duel.clone();
            self.apply(&mut duel, seat, first.clone());
            Line { first, lead: self.lead(&duel, seat), duel }
        };
        options.iter().flat_map(|option| option.actions()).map(line).collect()
    }

    fn apply(&mut self, duel: &mut Duel, seat: Seat, action: Action) {
        self.tries += 1;
        duel.act(seat, action, &mut Context::new(self.rng, &mut |_, _| {}))
            .expect("what is offered is accepted");
    }

    fn lead(&self, duel: &Duel, seat: Seat) -> f32 {
        worth::lead(self.cards, duel, seat, |held: &Held| {
            seat == self.seat && held.id.0 <= self.last_seen.0
        })
    }
}

fn is_running(duel: &Duel) -> bool {
    matches!(duel.status(), Status::Waiting { .. })
}

/// The same actions in another order would crowd out the rest.
fn keep_best(lines: &mut Vec<Line>, count: usize, seat: Seat) {
    lines.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    lines.dedup_by(|a, b| {
        (a.lead - b.lead).abs() < 0.001 && a.duel.open(seat).mana == b.duel.open(seat).mana
    });
    lines.truncate(count);
}
