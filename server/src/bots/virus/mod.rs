//! Virus War. Easy takes the best of a few moves that catch its eye, normal counts viruses after
//! your best reply, and hard is the engine.

mod evaluate;
mod search;
mod weights;

use bullpen_shared::games::virus::{Attempt, Board, Move, View, Virus};
use bullpen_shared::games::{Generator, Settings};
use bullpen_shared::text::Level;
use rand::seq::{IteratorRandom, SliceRandom};

pub use self::evaluate::{FEATURES, ODDS_UNIT, Weights, features, phases};
pub use self::search::{Engine, Finding, MAX_DEPTH, WON};
pub use self::weights::FITTED;
use super::{Bot, Sight};

const EASY_GLANCES: usize = 4;
const NORMAL_MOVES_WEIGHED: usize = 16;
const HARD_NODES: u64 = 150_000;
const HARD_TABLE_ENTRIES: usize = 1 << 15;

impl Bot for Virus {
    /// A clone if there is one, so that the game comes to an end.
    fn any(_: &Settings, view: &View, rng: &mut Generator) -> Attempt {
        let clone = view.board.moves().filter(|it| matches!(it, Move::Clone { .. })).choose(rng);
        let chosen = clone.or_else(|| view.board.moves().choose(rng));
        chosen.and_then(Attempt::of).expect("a turn has a move")
    }

    fn choose(sight: &Sight<Self>, level: Level, rng: &mut Generator) -> Attempt {
        let board = sight.view.board;
        let mut moves: Vec<_> = board.moves().collect();
        moves.shuffle(rng);
        let chosen = match level {
            Level::Easy => moves.into_iter().take(EASY_GLANCES).max_by_key(|&it| gain(&board, it)),
            Level::Normal => {
                moves.sort_by_key(|&it| -gain(&board, it));
                moves.into_iter().take(NORMAL_MOVES_WEIGHED).min_by_key(|&it| {
                    let after = board.after(it);
                    after.moves().map(|reply| gain(&after, reply)).max().unwrap_or(0)
                        - gain(&board, it)
                })
            }
            Level::Hard => {
                let mut engine = Engine::new(&FITTED, HARD_TABLE_ENTRIES);
                // So that a line which has beaten it once doesn't every time.
                engine.vary(rand::RngExt::random(rng));
                engine
                    .think(&board, MAX_DEPTH, |nodes| nodes >= HARD_NODES, |_| {})
                    .map(|it| it.best)
            }
        };
        chosen.and_then(Attempt::of).expect("a turn has a move, since passes are made for it")
    }
}

/// By how many viruses a move changes the mover's lead.
fn gain(board: &Board, played: Move) -> i32 {
    match played {
        Move::Clone { to } => 2 * board.infected_by(to).len() as i32 + 1,
        Move::Jump { to, .. } => 2 * board.infected_by(to).len() as i32,
        Move::Pass => 0,
    }
}
