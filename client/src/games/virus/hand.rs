//! Choosing a move with the pointer or the keyboard.

use bullpen_shared::games::virus::{Attempt, Board, Cell};
use egui::Key;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hand {
    /// The virus that is about to move.
    pub held: Option<Cell>,
    /// Where the keyboard is, once it has been used.
    pub cursor: Option<Cell>,
}

impl Hand {
    /// A click or Enter. The server has the last word, and says why if a held virus cannot go there.
    pub fn choose(&mut self, board: &Board, cell: Cell) -> Option<Attempt> {
        if board.viruses(board.to_move()).contains(cell) {
            self.held = (self.held != Some(cell)).then_some(cell);
            return None;
        }
        let attempt = self.attempt(cell);
        (self.held.take().is_some() || attempt.check(board).is_ok()).then_some(attempt)
    }

    pub fn attempt(&self, to: Cell) -> Attempt {
        Attempt { from: self.held.map(Into::into), to: to.into() }
    }

    pub fn press(&mut self, board: &Board, key: Key) -> Option<Attempt> {
        let Some(cursor) = self.cursor.filter(|cursor| cursor.fits(board.size())) else {
            self.cursor = self.held.or(board.viruses(board.to_move()).iter().next());
            self.held = self.held.filter(|_| key != Key::Escape);
            return None;
        };
        let (right, up) = match key {
            Key::Enter => return self.choose(board, cursor),
            Key::ArrowLeft => (-1, 0),
            Key::ArrowRight => (1, 0),
            Key::ArrowUp => (0, 1),
            Key::ArrowDown => (0, -1),
            _ => {
                self.held = None;
                return None;
            }
        };
        let next = Cell::new(
            cursor.column().wrapping_add_signed(right),
            cursor.row().wrapping_add_signed(up),
        );
        self.cursor = next.filter(|next| next.fits(board.size())).or(self.cursor);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board() -> Board {
        "x5o/7/7/7/7/7/o5x x".parse().unwrap()
    }

    fn clicked(cells: &str) -> Option<Attempt> {
        let mut hand = Hand::default();
        let cells = cells.split(' ').map(|name| Cell::try_from(name.to_owned()).unwrap());
        cells.fold(None, |_, cell| hand.choose(&board(), cell))
    }

    #[test]
    fn a_click_holds_a_virus_and_the_next_moves_it_or_lets_it_go() {
        assert_eq!(clicked("a7 c5"), Attempt::parse("a7c5"));
        assert_eq!(clicked("a7 g1 e1"), Attempt::parse("g1e1"));
        assert_eq!(clicked("a7 a7 c5"), None);
    }

    #[test]
    fn with_nothing_held_only_a_clone_is_one_click() {
        assert_eq!(
            [clicked("b6"), clicked("c5"), clicked("g7")],
            [Attempt::parse("b6"), None, None]
        );
    }

    #[test]
    fn the_keyboard_starts_on_an_own_virus_and_stays_on_the_board() {
        use Key::*;
        let mut hand = Hand::default();
        let keys = [ArrowUp, ArrowRight, ArrowDown, Enter, ArrowLeft, ArrowUp, ArrowUp, Enter];
        assert_eq!(
            keys.into_iter().fold(None, |_, key| hand.press(&board(), key)),
            Attempt::parse("g1f3")
        );
    }
}
