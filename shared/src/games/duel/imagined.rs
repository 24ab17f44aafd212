//! A duel rebuilt from one player's view, for trying out actions. It holds no secret.

use super::*;

impl Duel {
    /// Every unseen card is the bonus card, and in a hand has a higher id than any that is seen.
    /// `None` for a spectator's view, or in the setup.
    pub fn as_seen(view: &View, cards: &Cards) -> Option<Self> {
        let own = view.own.as_ref().filter(|_| view.step == Step::Turn)?;
        let creatures = view.sides.iter().flat_map(|side| &side.open.board);
        let side = |seat| {
            Side::as_seen(
                view.side(seat),
                if seat == own.seat { &own.hand } else { &[] },
                cards.bonus,
            )
        };
        Some(Self {
            cards: cards.clone(),
            turn_limit: Duration::ZERO,
            setup_limit: Duration::ZERO,
            step: view.step,
            turn: view.turn,
            opener: view.opener?,
            sides: SEATS.map(side),
            creatures_placed: creatures.map(|creature| creature.id.0).max().unwrap_or(0),
        })
    }

    pub fn open(&self, seat: Seat) -> &Open {
        &self.sides[seat.index()].open
    }

    pub fn hand(&self, seat: Seat) -> &[Held] {
        &self.sides[seat.index()].hand
    }
}
