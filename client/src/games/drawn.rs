use bullpen_shared::games::{Game, Seat};

use super::Sight;
use crate::words::Words;

/// How a game is drawn.
pub(super) trait Drawn: Game {
    /// Whether its events have a log of their own, so that they don't bury the chat.
    const LOGS_APART: bool = true;

    /// Whether a player's arrow keys steer its board. If not, they move the focus.
    const TAKES_ARROWS: bool = false;

    /// Fills `ui`, and returns the action that the user has just made on it. `keys` are the arrows,
    /// Enter and Escape, if pressed while the chat box was empty.
    fn screen(ui: &mut egui::Ui, sight: &Sight<Self>, keys: &[egui::Key]) -> Option<Self::Action>;

    /// A small mark beside a player's name.
    fn badge(_: &mut egui::Ui, _: &Self::View, _: Seat) {}

    /// The game's picture in the main menu. `rect` is square.
    fn emblem(painter: &egui::Painter, rect: egui::Rect);

    /// Fills the square beside the points of its message `GAME-guide`.
    fn example(ui: &mut egui::Ui, _: &Words) {
        Self::emblem(ui.painter(), ui.max_rect());
    }
}
