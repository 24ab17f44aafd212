//! Relic Duel. Easy does whatever is legal and not plainly harmful, normal takes the best next
//! action, and hard plans its whole turn against the attacks that will answer it.

mod plan;
mod setup;
mod worth;

use bullpen_shared::games::duel::{Action, Duel, Loadout, OFFERED, Step, View};
use bullpen_shared::games::{Generator, Settings};
use bullpen_shared::text::Level;
use rand::RngExt;
use rand::seq::IteratorRandom;

use self::plan::Planner;
use super::{Bot, Sight};

impl Bot for Duel {
    fn any(_: &Settings, view: &View, rng: &mut Generator) -> Action {
        let own = view.own.as_ref().expect("a seat's view");
        let [relic, skill] = [(); 2].map(|()| rng.random_range(0..OFFERED as u8));
        match view.step {
            // Every card set has a first deck.
            Step::Loadout => {
                Action::Loadout { choice: Loadout { relic, skill, deck: 0 }, confirm: true }
            }
            Step::Mulligan => Action::Mulligan { replace: vec![own.hand[0].id], confirm: true },
            Step::Turn => {
                own.options.iter().flat_map(|it| it.actions()).choose(rng).unwrap_or(Action::End)
            }
        }
    }

    fn choose(sight: &Sight<Self>, level: Level, rng: &mut Generator) -> Action {
        let (cards, own) = (sight.content, sight.view.own.as_ref().expect("a seat's view"));
        match (sight.view.step, &own.offer) {
            (Step::Loadout, Some(offer)) => {
                Action::Loadout { choice: setup::loadout(cards, offer, level, rng), confirm: true }
            }
            (Step::Loadout | Step::Mulligan, _) => {
                let replace = if level == Level::Easy {
                    Vec::new()
                } else {
                    setup::mulligan(cards, &own.hand)
                };
                Action::Mulligan { replace, confirm: true }
            }
            (Step::Turn, _) => {
                let duel = Duel::as_seen(sight.view, cards).expect("a seat's view of a turn");
                let mut planner = Planner::new(cards, &duel, sight.seat, rng);
                let action = match level {
                    Level::Easy => planner.whim(&duel),
                    Level::Normal => planner.best_next(&duel, sight.seat).map(|next| next.first),
                    Level::Hard => planner.plan(&duel),
                };
                action.unwrap_or(Action::End)
            }
        }
    }
}
