//! The two steps before the first turn. Both players choose at once, and nothing is carried out
//! until the step ends, so the order of their confirmations makes no difference.

use super::*;

const OPENERS_HAND: usize = 3;

impl Duel {
    pub(super) fn choose_loadout(&mut self, seat: Seat, choice: Loadout) -> Result<(), Refusal> {
        let offer = &mut self.sides[seat.index()].offer;
        if offer.resolve(choice).is_none() || usize::from(choice.deck) >= self.cards.decks.len() {
            return Err(Refusal::NotOffered);
        }
        offer.highlighted = choice;
        Ok(())
    }

    pub(super) fn mark(&mut self, seat: Seat, replace: &[HandId]) -> Result<(), Refusal> {
        let side = &mut self.sides[seat.index()];
        replace.iter().try_for_each(|&id| side.held(id).map(drop))?;
        side.marked =
            side.hand.iter().map(|held| held.id).filter(|id| replace.contains(id)).collect();
        Ok(())
    }

    /// `event` says whether the player did it, or the server for them.
    pub(super) fn confirm(&mut self, seat: Seat, event: Event, cx: &mut Cx) {
        self.sides[seat.index()].open.confirmed = true;
        cx.announce(seat, event);
        if self.unconfirmed().is_empty() {
            self.sides.iter_mut().for_each(|side| side.open.confirmed = false);
            if self.step == Step::Loadout { self.begin_mulligan(cx) } else { self.begin_duel(cx) }
        }
    }

    pub(super) fn unconfirmed(&self) -> Seats {
        SEATS.into_iter().filter(|seat| !self.sides[seat.index()].open.confirmed).collect()
    }

    fn begin_mulligan(&mut self, cx: &mut Cx) {
        self.step = Step::Mulligan;
        for (seat, side) in SEATS.into_iter().zip(&mut self.sides) {
            let hand_size = OPENERS_HAND + usize::from(seat != self.opener);
            cx.announce(seat, Event::Equipped(side.equip(&self.cards, hand_size)));
        }
        cx.announce(self.opener, Event::Opens);
    }

    fn begin_duel(&mut self, cx: &mut Cx) {
        self.step = Step::Turn;
        self.sides.iter_mut().for_each(Side::replace_marked);
        self.sides[self.opener.opponent().index()].take(self.cards.bonus);
        self.begin_turn(cx);
    }
}
