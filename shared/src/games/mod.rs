//! The games. Each is a plain state machine that knows no names, connections or clocks.

mod any;
mod game;
mod seat;
mod settings;

pub mod baseball;
pub mod duel;
pub mod virus;

pub use game::{Context, Format, Game, Generator, Heard, Outcome, Seed, Status};
pub use seat::{Seat, Seats};
pub use settings::{Setting, SettingFault, Settings, Values, room};

// A new game is its module above and one line at the end here: stored matches count from the top.
any::games! {
    Baseball: baseball::Baseball,
    Virus: virus::Virus,
    Duel: duel::Duel,
}
