//! Number baseball (숫자 야구): guess the secret digits from strikes and balls.

mod digits;
mod hear;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use smol_str::SmolStr;

pub use self::digits::{Digits, Shape, Verdict};
use super::{Context, Format, Game, Heard, Outcome, Seat, Seats, Setting, Settings, Status};

pub const DIGITS: Setting = Setting::number("digits", 3, digits::MAX_LENGTH as u16, 3);
pub const ZERO: Setting = Setting::switch("zero", false);
pub const CHANCES: Setting = Setting::number("chances", 1, 30, 3);
pub const SECONDS: Setting = Setting::number("seconds", 1, 600, 15);
pub const TURNS: Setting = Setting::switch("turns", true);
pub const REVEAL: Setting = Setting::switch("reveal", false);

/// Those of a usual round need no allocation, here or in each view.
pub type Guesses = SmallVec<[Guess; 6]>;
pub type ChancesLeft = SmallVec<[u8; Seats::CAPACITY as usize]>;

/// Digits as they were typed, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt(pub SmolStr);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Guessed { digits: Digits, verdict: Verdict },
    TimedOut,
    OutOfChances,
    Won,
    Drawn,
    Revealed { secret: Digits },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    NoChances,
    BadFormat { length: u8, lowest: u8 },
    RepeatedDigit,
    AlreadyGuessed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    pub seat: Seat,
    pub digits: Digits,
    pub strikes: u8,
    pub balls: u8,
}

impl Guess {
    pub fn verdict(&self) -> Verdict {
        Verdict { strikes: self.strikes, balls: self.balls }
    }

    pub fn allows(&self, secret: Digits) -> bool {
        secret.judge(self.digits) == self.verdict()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub guesses: Guesses,
    pub chances_left: ChancesLeft,
    pub winner: Option<Seat>,
    /// Only once the round is over, and only with `reveal=on`.
    pub secret: Option<Digits>,
}

impl View {
    /// How many secrets were possible before each guess and after it. Until the round is over that
    /// is for the players to work out, and it is empty.
    pub fn narrowing(&self, shape: Shape) -> Vec<[usize; 2]> {
        if self.winner.is_none() && self.chances_left.iter().any(|&left| left > 0) {
            return Vec::new();
        }
        let mut possible = shape.all();
        let narrow = |guess: &Guess| {
            let before = possible.len();
            possible.retain(|&secret| guess.allows(secret));
            [before, possible.len()]
        };
        self.guesses.iter().map(narrow).collect()
    }
}

pub struct Baseball {
    shape: Shape,
    limit: Duration,
    reveal: bool,
    secret: Digits,
    guesses: Guesses,
    chances_left: ChancesLeft,
    /// `None` in the free-for-all, which is one stage from start to end.
    turn: Option<Seat>,
    stage: u32,
    outcome: Option<Outcome>,
}

impl Game for Baseball {
    type Action = Attempt;
    type Event = Event;
    type Refusal = Refusal;
    type View = View;
    type Content = ();

    const FORMAT: Format = Format::Table { seats: Seats::CAPACITY };
    const SETTINGS: &[Setting] = &[DIGITS, ZERO, CHANCES, SECONDS, TURNS, REVEAL];
    const ROUNDS: u8 = 4;
    const ONE_VIEW: bool = true;

    fn new(settings: &Settings, _: &(), seats: u8, opener: Seat, cx: &mut Context<Self>) -> Self {
        let (shape, chances) = (Shape::of(settings), settings.get(&CHANCES));
        let turns = settings.is_on(&TURNS);
        Self {
            shape,
            limit: settings.seconds(&SECONDS) * if turns { 1 } else { chances.into() },
            reveal: settings.is_on(&REVEAL),
            secret: shape.draw(cx.rng),
            guesses: Guesses::new(),
            chances_left: smallvec![chances as u8; seats.into()],
            turn: turns.then_some(opener),
            stage: 0,
            outcome: None,
        }
    }

    fn status(&self) -> Status {
        match self.outcome {
            Some(outcome) => Status::Over(outcome),
            None => {
                Status::Waiting { stage: self.stage, seats: self.to_guess(), limit: self.limit }
            }
        }
    }

    fn hear(settings: &Settings, line: &str, may_act: bool) -> Option<Heard<Attempt>> {
        hear::hear(Shape::of(settings), line, may_act)
    }

    fn barred(&self, seat: Seat, _: &Attempt) -> Option<Refusal> {
        (!self.with_chances().contains(seat)).then_some(Refusal::NoChances)
    }

    fn act(&mut self, seat: Seat, attempt: Attempt, cx: &mut Context<Self>) -> Result<(), Refusal> {
        let digits = self.shape.check(&attempt.0)?;
        if self.guesses.iter().any(|guess| guess.digits == digits) {
            return Err(Refusal::AlreadyGuessed);
        }
        let verdict = self.secret.judge(digits);
        self.guesses.push(Guess { seat, digits, strikes: verdict.strikes, balls: verdict.balls });
        cx.announce(seat, Event::Guessed { digits, verdict });
        if digits == self.secret {
            self.chances_left[seat.index()] -= 1;
            self.end(Outcome::Won(seat), cx);
        } else {
            self.spend_chance(seat, cx);
            self.pass_turn(cx);
        }
        Ok(())
    }

    fn time_out(&mut self, cx: &mut Context<Self>) {
        for seat in self.to_guess().iter() {
            cx.announce(seat, Event::TimedOut);
            match self.turn {
                Some(_) => self.spend_chance(seat, cx),
                None => self.chances_left[seat.index()] = 0,
            }
        }
        self.pass_turn(cx);
    }

    fn forfeit(&mut self, seat: Seat, cx: &mut Context<Self>) {
        let was_to_guess = self.to_guess().contains(seat);
        self.chances_left[seat.index()] = 0;
        if was_to_guess {
            self.pass_turn(cx);
        }
    }

    fn view(&self, _: Option<Seat>) -> View {
        View {
            guesses: self.guesses.clone(),
            chances_left: self.chances_left.clone(),
            winner: self.winner(),
            secret: (self.reveal && self.outcome.is_some()).then_some(self.secret),
        }
    }

    fn secret(&self) -> Option<String> {
        Some(self.secret.as_str().into())
    }
}

impl Baseball {
    fn with_chances(&self) -> Seats {
        (0..)
            .map(Seat)
            .zip(&self.chances_left)
            .filter(|(_, left)| **left > 0)
            .map(|s| s.0)
            .collect()
    }

    fn to_guess(&self) -> Seats {
        self.turn.map_or_else(|| self.with_chances(), Seats::from)
    }

    fn winner(&self) -> Option<Seat> {
        self.outcome?.winner()
    }

    fn spend_chance(&mut self, seat: Seat, cx: &mut Context<Self>) {
        self.chances_left[seat.index()] -= 1;
        if self.chances_left[seat.index()] == 0 {
            cx.announce(seat, Event::OutOfChances);
        }
    }

    fn pass_turn(&mut self, cx: &mut Context<Self>) {
        let able = self.with_chances();
        let Some(first) = able.iter().next() else { return self.end(Outcome::Drawn, cx) };
        if let Some(turn) = &mut self.turn {
            *turn = able.iter().find(|seat| seat > turn).unwrap_or(first);
            self.stage += 1;
        }
    }

    fn end(&mut self, outcome: Outcome, cx: &mut Context<Self>) {
        self.outcome = Some(outcome);
        cx.announce(
            self.winner(),
            if outcome == Outcome::Drawn { Event::Drawn } else { Event::Won },
        );
        if self.reveal {
            cx.announce(None, Event::Revealed { secret: self.secret });
        }
    }
}
