//! Virus War (세균전): Ataxx for two.

mod board;
mod cell;
mod fen;

use std::time::Duration;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

pub use self::board::{Board, Finish, Move, Side};
pub use self::cell::{Cell, Cells, Coordinates};
pub use self::fen::FenFault;
use super::{Context, Format, Game, Outcome, Seat, Setting, Settings, Status};

pub const BOARD: Setting = Setting::choice("board", &["8x8", "7x7", "pillars", "cross", "lake"]);
pub const SECONDS: Setting = Setting::number("seconds", 1, 600, 30);

/// In the order of [`BOARD`]'s choices.
const STARTS: [&str; 5] = [
    "x6x/8/8/8/8/8/8/o6o x",
    "x5o/7/7/7/7/7/o5x x",
    "x6x/8/2-2-2/8/8/2-2-2/8/o6o x",
    "x2--2x/3--3/8/--4--/--4--/8/3--3/o2--2o x",
    "x6x/8/3--3/2----2/2----2/3--3/8/o6o x",
];

pub fn start_position(settings: &Settings) -> Board {
    STARTS[usize::from(settings.get(&BOARD))].parse().expect("the layouts are valid")
}

/// A move as it was asked for, not yet checked. With no `from` it is a clone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub from: Option<Coordinates>,
    pub to: Coordinates,
}

impl Attempt {
    /// `None` for a pass, which nobody asks for.
    pub fn of(played: Move) -> Option<Self> {
        match played {
            Move::Clone { to } => Some(Self { from: None, to: to.into() }),
            Move::Jump { from, to } => Some(Self { from: Some(from.into()), to: to.into() }),
            Move::Pass => None,
        }
    }

    /// Reads `a8b7`, `A8-B7`, `a8 b7` or `b7`.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, rest) = Coordinates::parse_prefix(text)?;
        match rest.trim_start_matches([' ', '-', '>', ',']) {
            "" => Some(Self { from: None, to: first }),
            rest => {
                let (to, _) =
                    Coordinates::parse_prefix(rest).filter(|(_, rest)| rest.is_empty())?;
                Some(Self { from: Some(first), to })
            }
        }
    }

    pub fn check(self, board: &Board) -> Result<Move, Refusal> {
        let on_board = |typed: Coordinates| typed.on_board(board.size()).ok_or(Refusal::OffBoard);
        let (from, to) = (self.from.map(on_board).transpose()?, on_board(self.to)?);
        let mine = board.viruses(board.to_move());
        match from {
            Some(from) if !mine.contains(from) => Err(Refusal::NotYourPiece),
            _ if !board.empty().contains(to) => Err(Refusal::Occupied),
            _ if board.clone_targets(from.map_or(mine, Cells::from)).contains(to) => {
                Ok(Move::Clone { to })
            }
            Some(from) if board.jump_targets(from).contains(to) => Ok(Move::Jump { from, to }),
            _ => Err(Refusal::TooFar),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Cloned { to: Cell, infected: u8 },
    Jumped { from: Cell, to: Cell, infected: u8 },
    Passed,
    TimedOut,
    Counted { x: u8, o: u8 },
    Stalled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    OffBoard,
    NotYourPiece,
    Occupied,
    TooFar,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastMove {
    /// Only for a jump.
    pub from: Option<Cell>,
    pub to: Cell,
    pub infected: Vec<Cell>,
}

/// Nothing is hidden, so this is the whole state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    #[serde(rename = "fen")]
    pub board: Board,
    /// The seat that plays `x`.
    pub x_seat: Seat,
    pub last_move: Option<LastMove>,
}

impl View {
    pub fn side_of(&self, seat: Seat) -> Side {
        if seat == self.x_seat { Side::X } else { Side::O }
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        if side == Side::X { self.x_seat } else { self.x_seat.opponent() }
    }
}

pub struct Virus {
    view: View,
    limit: Duration,
    stage: u32,
}

impl Game for Virus {
    type Action = Attempt;
    type Event = Event;
    type Refusal = Refusal;
    type View = View;
    type Content = ();

    const ONE_VIEW: bool = true;
    const FORMAT: Format = Format::Match;
    const SETTINGS: &[Setting] = &[BOARD, SECONDS];

    fn new(settings: &Settings, _: &(), _: u8, opener: Seat, _: &mut Context<Self>) -> Self {
        let view = View { board: start_position(settings), x_seat: opener, last_move: None };
        Self { view, limit: settings.seconds(&SECONDS), stage: 0 }
    }

    fn status(&self) -> Status {
        match self.view.board.finish() {
            Some(Finish::Won(side)) => Status::Over(Outcome::Won(self.view.seat_of(side))),
            Some(Finish::Drawn) => Status::Over(Outcome::Drawn),
            None => {
                Status::Waiting { stage: self.stage, seats: self.mover().into(), limit: self.limit }
            }
        }
    }

    fn act(&mut self, _: Seat, attempt: Attempt, cx: &mut Context<Self>) -> Result<(), Refusal> {
        self.play(attempt.check(&self.view.board)?, cx);
        Ok(())
    }

    fn time_out(&mut self, cx: &mut Context<Self>) {
        cx.announce(self.mover(), Event::TimedOut);
        let moves: Vec<_> = self.view.board.moves().collect();
        self.play(*moves.choose(cx.rng).expect("a game that waits has a move"), cx);
    }

    fn view(&self, _: Option<Seat>) -> View {
        self.view.clone()
    }
}

impl Virus {
    fn mover(&self) -> Seat {
        self.view.seat_of(self.view.board.to_move())
    }

    fn play(&mut self, played: Move, cx: &mut Context<Self>) {
        let before = self.view.board;
        let mut land = |from, to| {
            let infected = before.infected_by(to);
            self.view.last_move = Some(LastMove { from, to, infected: infected.iter().collect() });
            infected.len() as u8
        };
        let event = match played {
            Move::Clone { to } => Event::Cloned { to, infected: land(None, to) },
            Move::Jump { from, to } => Event::Jumped { from, to, infected: land(Some(from), to) },
            Move::Pass => Event::Passed,
        };
        cx.announce(self.mover(), event);
        let board = before.after(played);
        (self.view.board, self.stage) = (board, self.stage + 1);

        let [x, o] = [Side::X, Side::O].map(|side| board.viruses(side).len() as u8);
        match board.finish() {
            Some(Finish::Drawn) if board.can_move(Side::X) || board.can_move(Side::O) => {
                cx.announce(None, Event::Stalled);
            }
            Some(_) => cx.announce(None, Event::Counted { x, o }),
            None if !board.can_move(board.to_move()) => self.play(Move::Pass, cx),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests;
