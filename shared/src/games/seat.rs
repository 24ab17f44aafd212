use serde::{Deserialize, Serialize};

/// A place in one round, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The other seat of a game for two.
    pub fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u8);

impl Seats {
    pub const CAPACITY: u8 = 8;
    pub const NONE: Self = Self(0);

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & Self::from(seat).0 != 0
    }

    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::from(seat).0)
    }

    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::from(seat).0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..Self::CAPACITY).map(Seat).filter(move |&seat| self.contains(seat))
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self(1u8.checked_shl(seat.0.into()).unwrap_or(0))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
