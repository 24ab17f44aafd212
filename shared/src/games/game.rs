use std::time::Duration;

use super::{Seat, Seats, Setting, Settings};

/// Named, because rand's `StdRng` may change between versions and a seed must keep its meaning.
pub type Generator = rand::rngs::ChaCha12Rng;
pub type Seed = [u8; 32];

/// One round, secrets included. Never make it `Serialize`: only views and events cross the wire.
///
/// The room owns what surrounds a round: who sits where, the deadline, the pause and the tally.
pub trait Game: Sized {
    type Action;
    /// Public: everyone in the room is told.
    type Event;
    /// A variant's name is the `reason` that scripts see.
    type Refusal;
    type View;
    /// What it is played with, such as a card set. A client is sent it once. Most games have `()`.
    type Content: Default;

    /// Stored with each match. A stored match is its seed and its inputs, so a change to what they
    /// lead to raises this, and must still play the older versions.
    const RULES_VERSION: u16 = 1;
    const FORMAT: Format;
    const SETTINGS: &'static [Setting];
    /// How many rounds make a match for two.
    const ROUNDS: u8 = 1;
    /// Otherwise seat 0 opens a pair's first match.
    const OPENER_BY_LOT: bool = false;
    /// Everyone is given the spectators' view, which is then made only once.
    const ONE_VIEW: bool = false;

    fn new(
        settings: &Settings,
        content: &Self::Content,
        seats: u8,
        opener: Seat,
        cx: &mut Context<Self>,
    ) -> Self;

    fn status(&self) -> Status;

    /// Finds a move in a line of chat. `may_act` says whether its sender could make one now.
    fn hear(_settings: &Settings, _line: &str, _may_act: bool) -> Option<Heard<Self::Action>> {
        None
    }

    /// A reason that outranks `not_your_turn`.
    fn barred(&self, _seat: Seat, _action: &Self::Action) -> Option<Self::Refusal> {
        None
    }

    /// Called only for a seat that [`status`](Self::status) waits for. A refusal must change
    /// nothing, the generator included.
    fn act(
        &mut self,
        seat: Seat,
        action: Self::Action,
        cx: &mut Context<Self>,
    ) -> Result<(), Self::Refusal>;

    /// The deadline has passed. The game must move to another stage, or end.
    fn time_out(&mut self, cx: &mut Context<Self>);

    /// A step of the setup is no turn: letting it time out doesn't count towards a forfeit.
    fn is_setting_up(&self) -> bool {
        false
    }

    /// A player has left a table, and the rest play on. A match for two is ended by its room.
    fn forfeit(&mut self, _seat: Seat, _cx: &mut Context<Self>) {}

    /// What a seat may see, or with `None` a spectator.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// What the server logs under `--log-secrets` as a round begins.
    fn secret(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Players drop in and out, and round follows round.
    Table { seats: u8 },
    /// Two players, from the loading wait to a result.
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// One seat is a turn; several are a simultaneous choice. A new `stage` gets a new deadline,
    /// `limit` away.
    Waiting {
        stage: u32,
        seats: Seats,
        limit: Duration,
    },
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Seat),
    Drawn,
}

impl Outcome {
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Drawn => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard<Action> {
    pub action: Action,
    /// Whether the line had more in it than the move, and is shown whole.
    pub quoted: bool,
}

/// A game's only way to draw lots and to speak.
pub struct Context<'a, G: Game> {
    pub rng: &'a mut Generator,
    announce: &'a mut dyn FnMut(Option<Seat>, G::Event),
}

impl<'a, G: Game> Context<'a, G> {
    pub fn new(
        rng: &'a mut Generator,
        announce: &'a mut dyn FnMut(Option<Seat>, G::Event),
    ) -> Self {
        Self { rng, announce }
    }

    /// Tells the room. The room puts a name to the seat that the event is about.
    pub fn announce(&mut self, about: impl Into<Option<Seat>>, event: G::Event) {
        (self.announce)(about.into(), event);
    }
}
