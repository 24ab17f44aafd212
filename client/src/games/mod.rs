//! Each game's side of the client: its words, its commands, its text board and its screen.

mod any;
mod baseball;
mod virus;

use bullpen_shared::games::{self as rules, Game, Seat};
use bullpen_shared::protocol::RoomSnapshot;
use bullpen_shared::text::Text;

use crate::words::Words;

// A new game is its module above and one line here.
any::games! {
    Baseball: rules::baseball::Baseball,
    Virus: rules::virus::Virus,
}

/// How a game is put into words. Its messages are `GAME-name`, `GAME-blurb`, `GAME-how`,
/// `GAME-EVENT` and `GAME-refused-REASON`.
trait Worded: Game {
    /// Fluent sources: English, then Korean.
    const WORDS: [&str; 2];
    /// Its commands as they are used, such as `/move CELL`. Each has the message `help-NAME`.
    const USAGES: &[&str] = &[];

    /// `None` if the command is not this game's, or is misused.
    fn command(_name: &str, _argument: &str) -> Option<Self::Action> {
        None
    }

    /// Words an event that needs more than its own fields and `$name`.
    fn tell(_: &Words, _: &Self::Event, _name: &str, _said: Option<&Text>) -> Option<String> {
        None
    }

    /// The viewer's own part of the timer's second line.
    fn standing(words: &Words, view: &Self::View, seat: Seat) -> Option<String>;

    /// What the terminal prints as a turn begins. `fresh` if this round has not been shown before.
    fn board(words: &Words, room: &RoomSnapshot, view: &Self::View, fresh: bool) -> Vec<String>;
}
