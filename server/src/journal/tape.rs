//! A match as its seeds and accepted inputs. Recovery and replays both play it again.

use std::time::Duration;

use bullpen_shared::codec;
use bullpen_shared::games::{Action, Announcements, Format, Round, Seat, Seed, Status};
use serde::{Deserialize, Serialize};

use super::{Setup, Unreadable};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Begin { seats: u8, opener: Seat, seed: Seed },
    Act { seat: Seat, action: Action },
    TimeOut,
    Forfeit { seat: Seat },
}

/// Inputs, each after the milliseconds since the one before. It is held as it is stored, so that
/// saving it after every action is a copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape(pub Vec<u8>);

impl Tape {
    pub fn append(&mut self, after: Duration, input: &Input) {
        codec::append(&(u32::try_from(after.as_millis()).unwrap_or(u32::MAX), input), &mut self.0);
    }

    /// Each with the milliseconds since the one before.
    pub fn inputs(&self) -> Result<Vec<(u32, Input)>, Unreadable> {
        codec::decode_all(&self.0).map_err(Unreadable::because)
    }
}

/// Plays a tape. It trusts nothing on it, since a game panics on what a room never gives it.
pub struct Playback<'a> {
    setup: &'a Setup,
    rest: &'a [u8],
    pub round: Option<Round>,
    pub seats: u8,
    /// Whether anybody has acted in this round.
    pub touched: bool,
}

impl<'a> Playback<'a> {
    pub fn new(setup: &'a Setup, tape: &'a Tape) -> Self {
        Self { setup, rest: &tape.0, round: None, seats: 0, touched: false }
    }

    /// Applies the next input, and returns how many milliseconds it came after the one before.
    pub fn advance(&mut self, out: &mut Announcements) -> Result<Option<u32>, Unreadable> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let (after_ms, input) = codec::decode_next(&mut self.rest).map_err(Unreadable::because)?;
        self.apply(input, out).ok_or(Unreadable::because("an input does not fit the rules"))?;
        Ok(Some(after_ms))
    }

    fn apply(&mut self, input: Input, out: &mut Announcements) -> Option<()> {
        let Setup { settings, content } = self.setup;
        let awaited = match self.round.as_ref().map(Round::status) {
            Some(Status::Waiting { seats, .. }) => Some(seats),
            _ => None,
        };
        match input {
            Input::Begin { seats, opener, seed } => {
                let fits = match settings.game().format() {
                    Format::Table { seats: most } => seats <= most,
                    Format::Match => seats == 2,
                };
                (fits && opener.0 < seats).then_some(())?;
                self.round = Some(Round::new(settings, content, seats, opener, seed, out));
                (self.seats, self.touched) = (seats, false);
            }
            Input::Act { seat, action } => {
                let round = self.round.as_mut().filter(|_| action.game() == settings.game())?;
                (awaited?.contains(seat) && round.barred(seat, &action).is_none()).then_some(())?;
                round.act(seat, action, out).ok()?;
                self.touched = true;
            }
            Input::TimeOut => awaited.and(self.round.as_mut())?.time_out(out),
            Input::Forfeit { seat } => {
                awaited.and(self.round.as_mut()).filter(|_| seat.0 < self.seats)?.forfeit(seat, out)
            }
        }
        Some(())
    }
}
