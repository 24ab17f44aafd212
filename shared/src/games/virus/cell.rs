use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use serde::{Deserialize, Serialize};

/// A cell as it was typed, such as `b7` or `z99`. It may be on no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coordinates {
    /// 0 is `a`.
    pub file: u8,
    /// 1 is the bottom row.
    pub rank: u8,
}

impl Coordinates {
    /// Reads one from the start of `text`, and returns the rest.
    pub fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = Some(&text[1..text.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
        let rank = digits.parse().unwrap_or(u8::MAX);
        Some((Self { file: letter.to_ascii_lowercase() - b'a', rank }, rest))
    }

    pub fn on_board(self, size: u8) -> Option<Cell> {
        Cell::new(self.file, self.rank.checked_sub(1)?).filter(|cell| cell.fits(size))
    }
}

/// A cell of the 8×8 grid. A smaller board is its bottom left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cell(u8);

impl Cell {
    /// Both count from 0, at `a1`.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < 8 && row < 8).then(|| Self(row * 8 + column))
    }

    pub fn column(self) -> u8 {
        self.0 % 8
    }

    pub fn row(self) -> u8 {
        self.0 / 8
    }

    pub fn fits(self, size: u8) -> bool {
        self.column() < size && self.row() < size
    }
}

impl From<Cell> for Coordinates {
    fn from(cell: Cell) -> Self {
        Self { file: cell.column(), rank: cell.row() + 1 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

impl TryFrom<String> for Cell {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let whole = Coordinates::parse_prefix(&text).filter(|(_, rest)| rest.is_empty());
        whole.and_then(|(typed, _)| typed.on_board(8)).ok_or("not a cell")
    }
}

/// A set of cells: a bitboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u64);

impl Cells {
    pub const NONE: Self = Self(0);
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    const FILE_H: u64 = Self::FILE_A << 7;

    pub fn square(size: u8) -> Self {
        Self((Self::FILE_A * ((1 << size) - 1)) >> (8 * (8 - size)))
    }

    /// These cells and the eight around each.
    pub fn grown(self) -> Self {
        let row = self.0 | (self.0 & !Self::FILE_H) << 1 | (self.0 & !Self::FILE_A) >> 1;
        Self(row | row << 8 | row >> 8)
    }

    /// These cells, moved one step in each of the eight directions.
    pub fn shifted_around(self) -> [Self; 8] {
        let (east, west) = ((self.0 & !Self::FILE_H) << 1, (self.0 & !Self::FILE_A) >> 1);
        [east, west, self.0 << 8, self.0 >> 8, east << 8, east >> 8, west << 8, west >> 8].map(Self)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn contains(self, cell: Cell) -> bool {
        !(self & cell.into()).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl Not for Cells {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operators {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Cells {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}

set_operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);
