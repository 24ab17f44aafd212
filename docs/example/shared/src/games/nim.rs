//! Nim: take one to three sticks. Whoever takes the last one wins.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Context, Format, Game, Outcome, Seat, Setting, Settings, Status};

pub const STICKS: Setting = Setting::number("sticks", 4, 40, 15);
pub const SECONDS: Setting = Setting::number("seconds", 1, 600, 20);
pub const MOST: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Take(pub u8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Took { count: u8 },
    TimedOut,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    BadCount { most: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub sticks: u8,
}

pub struct Nim {
    sticks: u8,
    mover: Seat,
    limit: Duration,
}

impl Game for Nim {
    type Action = Take;
    type Event = Event;
    type Refusal = Refusal;
    type View = View;
    type Content = ();

    const FORMAT: Format = Format::Match;
    const SETTINGS: &[Setting] = &[STICKS, SECONDS];

    fn new(settings: &Settings, _: &(), _: u8, opener: Seat, _: &mut Context<Self>) -> Self {
        let (sticks, limit) = (settings.get(&STICKS) as u8, settings.seconds(&SECONDS));
        Self { sticks, mover: opener, limit }
    }

    fn status(&self) -> Status {
        let (seats, limit) = (self.mover.into(), self.limit);
        match self.sticks {
            0 => Status::Over(Outcome::Won(self.mover.opponent())),
            // Each turn has another count, so that serves as its number.
            sticks => Status::Waiting { stage: sticks.into(), seats, limit },
        }
    }

    fn act(&mut self, _: Seat, Take(count): Take, cx: &mut Context<Self>) -> Result<(), Refusal> {
        let most = self.sticks.min(MOST);
        if !(1..=most).contains(&count) {
            return Err(Refusal::BadCount { most });
        }
        self.take(count, cx);
        Ok(())
    }

    fn time_out(&mut self, cx: &mut Context<Self>) {
        cx.announce(self.mover, Event::TimedOut);
        self.take(1, cx);
    }

    fn view(&self, _: Option<Seat>) -> View {
        View { sticks: self.sticks }
    }
}

impl Nim {
    fn take(&mut self, count: u8, cx: &mut Context<Self>) {
        cx.announce(self.mover, Event::Took { count });
        (self.sticks, self.mover) = (self.sticks - count, self.mover.opponent());
    }
}
