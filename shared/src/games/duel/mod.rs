//! Relic Duel (성유물 대전): a card game for two, which opens with a simultaneous setup.

mod cards;
mod effects;
mod imagined;
mod messages;
mod options;
mod setup;
mod side;
mod turn;
mod view;

#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::cards::*;
pub use self::messages::*;
use self::side::Side;
pub use self::view::*;
use super::{Context, Format, Game, Outcome, Seat, Seats, Seed, Setting, Settings, Status};

pub const SECONDS: Setting = Setting::number("seconds", 1, 600, 60);
pub const SETUP_SECONDS: Setting = Setting::number("setup_seconds", 1, 600, 30);

pub const HERO_HEALTH: u8 = 25;
pub const MAX_CRYSTALS: u8 = 10;
pub const HAND_CARDS: usize = 10;
pub const BOARD_CREATURES: usize = 6;
/// How many relics each player chooses from, and how many skills.
pub const OFFERED: usize = 3;
pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

type Cx<'a> = Context<'a, Duel>;

#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    cards: Cards,
    turn_limit: Duration,
    setup_limit: Duration,
    step: Step,
    turn: u32,
    opener: Seat,
    sides: [Side; 2],
    creatures_placed: u32,
}

impl Game for Duel {
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;
    type View = View;
    type Content = Cards;

    const FORMAT: Format = Format::Match;
    const SETTINGS: &[Setting] = &[SECONDS, SETUP_SECONDS];
    const OPENER_BY_LOT: bool = true;

    fn new(settings: &Settings, cards: &Cards, _: u8, opener: Seat, cx: &mut Cx) -> Self {
        Self {
            cards: cards.clone(),
            turn_limit: settings.seconds(&SECONDS),
            setup_limit: settings.seconds(&SETUP_SECONDS),
            step: Step::Loadout,
            turn: 0,
            opener,
            sides: SEATS.map(|_| Side::new(cards, cx.rng)),
            creatures_placed: 0,
        }
    }

    fn status(&self) -> Status {
        let stage = self.step as u32 + self.turn;
        match (self.outcome(), self.step) {
            (Some(outcome), _) => Status::Over(outcome),
            (None, Step::Turn) => {
                Status::Waiting { stage, seats: self.active().into(), limit: self.turn_limit }
            }
            (None, _) => {
                Status::Waiting { stage, seats: self.unconfirmed(), limit: self.setup_limit }
            }
        }
    }

    fn barred(&self, seat: Seat, action: &Action) -> Option<Refusal> {
        let (step, confirmed) = (step_of(action), self.sides[seat.index()].open.confirmed);
        (step < self.step || (step == self.step && confirmed)).then_some(Refusal::AlreadyChosen)
    }

    fn act(&mut self, seat: Seat, action: Action, cx: &mut Cx) -> Result<(), Refusal> {
        let confirmed = match action {
            _ if step_of(&action) != self.step => return Err(Refusal::WrongStep),
            Action::Loadout { choice, confirm } => {
                self.choose_loadout(seat, choice).map(|()| confirm)?
            }
            Action::Mulligan { replace, confirm } => self.mark(seat, &replace).map(|()| confirm)?,
            Action::Use { source, target } => {
                self.check_use(seat, source, target)?;
                self.use_source(seat, source, target, cx);
                false
            }
            Action::End => {
                self.end_turn(cx);
                false
            }
        };
        if confirmed {
            self.confirm(seat, Event::Confirmed, cx);
        }
        Ok(())
    }

    fn time_out(&mut self, cx: &mut Cx) {
        if self.is_setting_up() {
            self.unconfirmed().iter().for_each(|seat| self.confirm(seat, Event::ChosenFor, cx));
        } else {
            cx.announce(self.active(), Event::TimedOut);
            self.end_turn(cx);
        }
    }

    fn is_setting_up(&self) -> bool {
        self.step != Step::Turn
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let own = |seat: Seat| {
            let side = &self.sides[seat.index()];
            let playing =
                self.step == Step::Turn && self.active() == seat && self.outcome().is_none();
            Own {
                seat,
                hand: side.hand.clone(),
                offer: (self.step == Step::Loadout).then_some(side.offer),
                marked: side.marked.clone(),
                options: if playing { self.options(seat) } else { Vec::new() },
            }
        };
        View {
            step: self.step,
            turn: self.turn,
            opener: (self.step != Step::Loadout).then_some(self.opener),
            sides: self.sides.each_ref().map(Side::view),
            own: viewer.map(own),
        }
    }
}

impl Duel {
    fn outcome(&self) -> Option<Outcome> {
        match self.sides.each_ref().map(|side| side.open.health) {
            [0, 0] => Some(Outcome::Drawn),
            [0, _] => Some(Outcome::Won(Seat(1))),
            [_, 0] => Some(Outcome::Won(Seat(0))),
            _ => None,
        }
    }
}

fn step_of(action: &Action) -> Step {
    match action {
        Action::Loadout { .. } => Step::Loadout,
        Action::Mulligan { .. } => Step::Mulligan,
        Action::Use { .. } | Action::End => Step::Turn,
    }
}
