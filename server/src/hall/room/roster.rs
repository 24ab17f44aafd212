//! Who is in a room, and where they sit.

use std::collections::BTreeMap;

use bullpen_shared::games::{Seat, Seats};
use bullpen_shared::protocol::Role;
use bullpen_shared::text::Name;

use crate::hall::players::{PlayerId, Players};

pub(super) struct Chair {
    pub occupant: Occupant,
    pub wins: u32,
    /// Turns in a row that timed out with no action.
    pub idle_turns: u8,
    pub wants_rematch: bool,
}

pub(super) enum Occupant {
    Player(PlayerId),
    /// Seats keep their numbers until the next round.
    Gone(Name),
}

impl Chair {
    pub fn player(&self) -> Option<PlayerId> {
        match self.occupant {
            Occupant::Player(id) => Some(id),
            Occupant::Gone(_) => None,
        }
    }

    pub fn name(&self, players: &Players) -> Name {
        match &self.occupant {
            Occupant::Player(id) => players[*id].name.clone(),
            Occupant::Gone(name) => name.clone(),
        }
    }
}

#[derive(Default)]
pub(super) struct Roster {
    /// By seat.
    pub chairs: Vec<Chair>,
    pub newcomers: Vec<Chair>,
    /// With their wins, which a benched player takes back to the table.
    spectators: BTreeMap<PlayerId, u32>,
    /// The latest to be removed by the host. They cannot come back.
    pub removed: Vec<PlayerId>,
}

impl Roster {
    pub fn role(&self, id: PlayerId) -> Option<Role> {
        let place = |chairs: &[Chair]| chairs.iter().position(|chair| chair.player() == Some(id));
        let seated = place(&self.chairs).map(|index| Role::Seated(Seat(index as u8)));
        seated
            .or_else(|| place(&self.newcomers).map(|_| Role::Newcomer))
            .or_else(|| self.is_spectator(id).then_some(Role::Spectator))
    }

    pub fn seat_of(&self, id: PlayerId) -> Option<Seat> {
        self.role(id)?.seat()
    }

    pub fn is_spectator(&self, id: PlayerId) -> bool {
        self.spectators.contains_key(&id)
    }

    pub fn spectators(&self) -> usize {
        self.spectators.len()
    }

    /// Those who have a seat, or will in the next round.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.chairs.iter().chain(&self.newcomers).filter_map(Chair::player)
    }

    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.players().chain(self.spectators.keys().copied())
    }

    pub fn seats_where(&self, test: impl Fn(&Chair) -> bool) -> Seats {
        let seats = (0..).map(Seat).zip(&self.chairs);
        seats.filter(|(_, chair)| chair.player().is_some() && test(chair)).map(|s| s.0).collect()
    }

    pub fn add_newcomer(&mut self, id: PlayerId) {
        let wins = self.spectators.remove(&id).unwrap_or(0);
        let occupant = Occupant::Player(id);
        self.newcomers.push(Chair { occupant, wins, idle_turns: 0, wants_rematch: false });
    }

    /// Takes away any seat that they have, and returns the one that they had in this round.
    pub fn add_spectator(&mut self, id: PlayerId, name: Name) -> Option<Seat> {
        let seat = self.seat_of(id);
        let mut chairs = self.chairs.iter_mut().chain(&mut self.newcomers);
        let wins = chairs.find(|chair| chair.player() == Some(id)).map(|chair| {
            chair.occupant = Occupant::Gone(name);
            chair.wins
        });
        self.newcomers.retain(|chair| chair.player().is_some());
        self.spectators.entry(id).or_insert(wins.unwrap_or(0));
        seat
    }

    /// Returns the seat that they had in this round.
    pub fn remove(&mut self, id: PlayerId, name: Name) -> Option<Seat> {
        let seat = self.add_spectator(id, name);
        self.spectators.remove(&id);
        seat
    }

    /// Closes the gaps and seats the newcomers. Returns where `first` is now, or if it is gone,
    /// the next seat after it.
    pub fn reseat(&mut self, first: Seat) -> Seat {
        let before = self.chairs.iter().take(first.index()).filter_map(Chair::player).count();
        self.chairs.retain(|chair| chair.player().is_some());
        self.chairs.append(&mut self.newcomers);
        Seat(before.checked_rem(self.chairs.len()).unwrap_or(0) as u8)
    }
}
