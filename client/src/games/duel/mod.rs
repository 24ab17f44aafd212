mod commands;
mod json;
mod phrases;
#[cfg(feature = "window")]
mod screen;
mod text_board;

use bullpen_shared::games::Seat;
use bullpen_shared::games::duel::{Action, Cards, Duel, Event, Step, View};
use bullpen_shared::text::Text;
use serde_json::Value;

use self::phrases::Phrases;
use super::{Moment, Sight, Worded};
use crate::words::Words;

impl Worded for Duel {
    const WORDS: [&str; 2] = [include_str!("en.ftl"), include_str!("ko.ftl")];
    const USAGES: &[&str] = &[
        "/loadout RELIC SKILL [DECK]",
        "/mulligan [CARD ...]",
        "/play CARD [TARGET]",
        "/attack CREATURE [TARGET]",
        "/skill [TARGET]",
        "/end",
    ];

    fn command(name: &str, argument: &str, on_screen: Option<&View>) -> Option<Action> {
        commands::parse(name, argument, on_screen)
    }

    fn tell(
        words: &Words,
        cards: &Cards,
        event: &Event,
        name: &str,
        _: Option<&Text>,
    ) -> Option<String> {
        Some(Phrases { words, cards }.event(event, name))
    }

    fn prompt(view: &View) -> Option<&'static str> {
        match view.step {
            Step::Loadout => Some("duel-choose-loadout"),
            Step::Mulligan => Some("duel-choose-mulligan"),
            Step::Turn => None,
        }
    }

    fn standing(words: &Words, view: &View, seat: Seat) -> Option<String> {
        let open = &view.side(seat).open;
        let mana = [("mana", open.mana.into()), ("crystals", open.crystals.into())];
        (open.crystals > 0).then(|| words.with("duel-standing", &mana))
    }

    fn board(sight: &Sight<Self>, moment: Moment) -> Vec<String> {
        text_board::lines(sight, moment)
    }

    fn json(sight: &Sight<Self>) -> Value {
        json::view(sight)
    }
}

impl Sight<'_, Duel> {
    fn phrases(&self) -> Phrases<'_> {
        Phrases { words: self.words, cards: self.content }
    }

    /// The viewer's seat, or for a spectator the first.
    fn near(&self) -> Seat {
        self.view.own.as_ref().map_or(Seat(0), |own| own.seat)
    }
}
