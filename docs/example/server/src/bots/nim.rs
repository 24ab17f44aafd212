use bullpen_shared::games::nim::{MOST, Nim, Take, View};
use bullpen_shared::games::{Generator, Settings};
use bullpen_shared::text::Level;
use rand::RngExt;

use super::{Bot, Sight};

impl Bot for Nim {
    fn any(_: &Settings, view: &View, rng: &mut Generator) -> Take {
        Take(rng.random_range(1..=view.sticks.min(MOST)))
    }

    /// Leaving a multiple of four wins. A weaker bot sees that only near the end.
    fn choose(sight: &Sight<Self>, level: Level, rng: &mut Generator) -> Take {
        let foresight = match level {
            Level::Easy => MOST,
            Level::Normal => 8,
            Level::Hard => u8::MAX,
        };
        match sight.view.sticks % (MOST + 1) {
            count @ 1.. if sight.view.sticks <= foresight => Take(count),
            _ => Self::any(sight.settings, sight.view, rng),
        }
    }
}
