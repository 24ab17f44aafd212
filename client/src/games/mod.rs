//! Each game's side of the client: its words, its commands, its text board and its screen.

mod any;
mod baseball;
#[cfg(feature = "window")]
mod drawn;
mod duel;
mod virus;

use bullpen_shared::games::{self as rules, Game, Seat};
use bullpen_shared::protocol::RoomSnapshot;
use bullpen_shared::text::Text;
use serde::Serialize;
use serde_json::Value;

use crate::words::Words;

// A new game is its module above and one line here.
any::games! {
    Baseball: rules::baseball::Baseball,
    Virus: rules::virus::Virus,
    Duel: rules::duel::Duel,
}

/// A round as one viewer has it.
pub(crate) struct Sight<'a, G: Game> {
    pub words: &'a Words,
    pub room: &'a RoomSnapshot,
    pub view: &'a G::View,
    pub content: &'a G::Content,
}

impl<G: Game> Sight<'_, G> {
    pub fn name(&self, seat: Seat) -> &str {
        self.room.info.seat(seat).map_or("", |seat| &seat.name)
    }
}

/// When the view has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    /// This viewer has been shown none before.
    First,
    NewStage,
    SameStage,
    /// One step of a replay, on its own.
    Replayed,
}

/// How a game is put into words. Its messages are `GAME-name`, `GAME-blurb`, `GAME-how`,
/// `GAME-guide`, `GAME-EVENT` and `GAME-refused-REASON`.
trait Worded: Game<View: Serialize> {
    /// Fluent sources: English, then Korean.
    const WORDS: [&str; 2];
    /// Its commands as they are used, such as `/move CELL`. Each has the message `help-NAME`.
    const USAGES: &[&str] = &[];

    /// `None` if the command is not this game's, or is misused.
    fn command(
        _name: &str,
        _argument: &str,
        _on_screen: Option<&Self::View>,
    ) -> Option<Self::Action> {
        None
    }

    /// Words an event that needs more than its own fields and `$name`.
    fn tell(
        _: &Words,
        _: &Self::Content,
        _: &Self::Event,
        _name: &str,
        _said: Option<&Text>,
    ) -> Option<String> {
        None
    }

    /// For a stage that is not a turn, the message that the timer shows to those it waits for.
    fn prompt(_: &Self::View) -> Option<&'static str> {
        None
    }

    /// The viewer's own part of the timer's second line.
    fn standing(_: &Words, _: &Self::View, _: Seat) -> Option<String> {
        None
    }

    /// What the terminal prints.
    fn board(sight: &Sight<Self>, moment: Moment) -> Vec<String>;

    /// The `view` of `--json`.
    fn json(sight: &Sight<Self>) -> Value {
        serde_json::json!(sight.view)
    }
}
