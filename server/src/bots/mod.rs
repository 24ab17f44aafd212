//! Computer players. One is given what its seat sees and nothing else, and works to a budget of
//! steps and not of time, so the same puzzle always gets the same action.

mod baseball;
mod duel;
pub mod virus;

use std::sync::Arc;
use std::time::Duration;

use bullpen_shared::games::{
    self as rules, Action, Content, Game, GameKind, Generator, Seat, Seed, Settings, View,
};
use bullpen_shared::text::Level;
use rand::SeedableRng;

use crate::journal::Setup;

/// All that a bot has to go on.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub level: Level,
    pub setup: Setup,
    pub seat: Seat,
    pub view: Arc<View>,
    /// For its own whims. It has nothing to do with the round's.
    pub seed: Seed,
}

struct Sight<'a, G: Game> {
    settings: &'a Settings,
    content: &'a G::Content,
    view: &'a G::View,
    seat: Seat,
}

trait Bot: Game {
    /// Before each action, so that people can follow.
    fn pause(_: &Settings) -> Duration {
        Duration::from_millis(800)
    }

    /// Any legal action, at once. Tests and the load generator play with it.
    fn any(settings: &Settings, view: &Self::View, rng: &mut Generator) -> Self::Action;

    /// A legal action for a seat that is waited for. Below `Hard` it must take about a
    /// millisecond at most: that is what a busy server falls back on.
    fn choose(sight: &Sight<Self>, level: Level, rng: &mut Generator) -> Self::Action;
}

macro_rules! bots {
    ($($name:ident: $game:ty,)+) => {
        pub(crate) fn pause(settings: &Settings) -> Duration {
            match settings.game() { $(GameKind::$name => <$game>::pause(settings)),+ }
        }

        /// For the seat whose view this is, when it is waited for.
        pub fn any_action(settings: &Settings, view: &View, rng: &mut Generator) -> Action {
            match view { $(View::$name(view) => Action::$name(<$game>::any(settings, view, rng))),+ }
        }

        impl Puzzle {
            pub fn solve(&self) -> Action {
                let (Setup { settings, content }, seat) = (&self.setup, self.seat);
                let rng = &mut Generator::from_seed(self.seed);
                match (&*self.view, content) {
                    $((View::$name(view), Content::$name(content)) => {
                        let sight = Sight { settings, content, view, seat };
                        Action::$name(<$game>::choose(&sight, self.level, rng))
                    })+
                    _ => panic!("a room's view and its content are of one game"),
                }
            }
        }
    };
}

// A new game is its module above and one line here.
bots! {
    Baseball: rules::baseball::Baseball,
    Virus: rules::virus::Virus,
    Duel: rules::duel::Duel,
}
