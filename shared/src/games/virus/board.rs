//! The rules of Ataxx, on bitboards.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Attempt, Cell, Cells};

/// This many half-moves without a clone is a draw.
const QUIET_LIMIT: u16 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Moves first.
    X,
    O,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Which neighbour is copied makes no difference.
    Clone {
        to: Cell,
    },
    Jump {
        from: Cell,
        to: Cell,
    },
    /// Legal only when nothing else is.
    Pass,
}

/// `b7` for a clone, `a8c6` for a jump and `0000` for a pass, as Ataxx programs write them.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clone { to } => write!(f, "{to}"),
            Self::Jump { from, to } => write!(f, "{from}{to}"),
            Self::Pass => f.write_str("0000"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Won(Side),
    Drawn,
}

/// A position. It is written as its FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Board {
    pub(super) size: u8,
    /// The cells that are on the board and not blocked.
    pub(super) open: Cells,
    pub(super) viruses: [Cells; 2],
    pub(super) to_move: Side,
    pub(super) quiet_moves: u16,
    pub(super) move_number: u16,
}

impl Board {
    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// Half-moves since the last clone.
    pub fn quiet_moves(&self) -> u16 {
        self.quiet_moves
    }

    pub fn viruses(&self, side: Side) -> Cells {
        self.viruses[side as usize]
    }

    pub fn side_at(&self, cell: Cell) -> Option<Side> {
        [Side::X, Side::O].into_iter().find(|&side| self.viruses(side).contains(cell))
    }

    pub fn blocked(&self) -> Cells {
        Cells::square(self.size) & !self.open
    }

    pub fn empty(&self) -> Cells {
        self.open & !(self.viruses[0] | self.viruses[1])
    }

    pub fn clone_targets(&self, from: Cells) -> Cells {
        from.grown() & self.empty()
    }

    pub fn jump_targets(&self, from: Cell) -> Cells {
        let near = Cells::from(from).grown();
        near.grown() & !near & self.empty()
    }

    /// What the side to move would infect by landing on `to`.
    pub fn infected_by(&self, to: Cell) -> Cells {
        Cells::from(to).grown() & self.viruses(self.to_move.other())
    }

    pub fn can_move(&self, side: Side) -> bool {
        !(self.viruses(side).grown().grown() & self.empty()).is_empty()
    }

    /// Every legal move: none once the game is over, and a pass when there is no other.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (board, playing) = (*self, self.finish().is_none());
        let mine = if playing { self.viruses(self.to_move) } else { Cells::NONE };
        let clones = self.clone_targets(mine).iter().map(|to| Move::Clone { to });
        let jumps =
            move |from| board.jump_targets(from).iter().map(move |to| Move::Jump { from, to });
        let pass = (playing && !self.can_move(self.to_move)).then_some(Move::Pass);
        clones.chain(mine.iter().flat_map(jumps)).chain(pass)
    }

    /// The legal move that this is written for.
    pub fn read_move(&self, text: &str) -> Option<Move> {
        let attempted = Attempt::parse(text).and_then(|attempt| attempt.check(self).ok());
        let read = if text == Move::Pass.to_string() { Move::Pass } else { attempted? };
        self.moves().find(|&legal| legal == read)
    }

    /// The position after one of its [`moves`](Self::moves).
    #[inline]
    pub fn after(mut self, played: Move) -> Self {
        let (mover, other) = (self.to_move as usize, self.to_move.other() as usize);
        self.quiet_moves = self.quiet_moves.saturating_add(1);
        match played {
            Move::Clone { .. } => self.quiet_moves = 0,
            Move::Jump { from, .. } => self.viruses[mover] = self.viruses[mover] ^ from.into(),
            Move::Pass => {}
        }
        if let Move::Clone { to } | Move::Jump { to, .. } = played {
            let infected = self.infected_by(to);
            self.viruses[mover] = self.viruses[mover] | infected | to.into();
            self.viruses[other] = self.viruses[other] ^ infected;
        }
        self.move_number = self.move_number.saturating_add((self.to_move == Side::O).into());
        self.to_move = self.to_move.other();
        self
    }

    #[inline]
    pub fn finish(&self) -> Option<Finish> {
        let [x, o] = self.viruses;
        if x.is_empty() || o.is_empty() || !(self.can_move(Side::X) || self.can_move(Side::O)) {
            return Some(match x.len().cmp(&o.len()) {
                Ordering::Greater => Finish::Won(Side::X),
                Ordering::Less => Finish::Won(Side::O),
                Ordering::Equal => Finish::Drawn,
            });
        }
        (self.quiet_moves >= QUIET_LIMIT).then_some(Finish::Drawn)
    }

    /// The number of move sequences of this length, which checks a move generator against others.
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.moves().count() as u64,
            _ => self.moves().map(|played| self.after(played).perft(depth - 1)).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(fen: &str) -> Board {
        fen.parse().unwrap()
    }

    fn cell(name: &str) -> Cell {
        name.to_owned().try_into().unwrap()
    }

    #[test]
    fn a_clone_copies_a_jump_moves_and_both_infect_only_their_neighbours() {
        let start = board("x2o4/3o4/o7/8/8/8/8/7o x 7 3");
        let cloned = start.after(Move::Clone { to: cell("b7") });
        assert_eq!(cloned.to_string(), "x2o4/1x1o4/x7/8/8/8/8/7o o 0 3");
        let jumped = start.after(Move::Jump { from: cell("a8"), to: cell("c7") });
        assert_eq!(jumped.to_string(), "3x4/2xx4/o7/8/8/8/8/7o o 8 3");
    }

    #[test]
    fn moves_do_not_wrap_round_an_edge_or_leave_a_small_board() {
        assert_eq!(board("x6x/8/8/8/8/8/8/o6o x 0 1").moves().count(), 16);
        assert_eq!(board("x5o/7/7/7/7/7/o5x x 0 1").moves().count(), 16);
    }

    #[test]
    fn the_game_ends_by_count_before_it_ends_by_quiet_moves() {
        for (fen, finish) in [
            ("x7/8/8/8/8/8/8/8 o 0 9", Some(Finish::Won(Side::X))),
            ("x--4/---4/---4/7/----3/----3/oo--3 x 100 9", Some(Finish::Won(Side::O))),
            ("xx6/8/8/8/8/8/8/7o x 100 60", Some(Finish::Drawn)),
            ("xx6/8/8/8/8/8/8/7o x 99 60", None),
        ] {
            assert_eq!(board(fen).finish(), finish, "{fen}");
        }
    }
}
