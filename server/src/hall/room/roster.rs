//! Who is in a room, and where they sit.

use std::collections::BTreeMap;

use bullpen_shared::games::{Seat, Seats};
use bullpen_shared::protocol::Role;
use bullpen_shared::text::Name;

use crate::hall::players::Players;
use crate::journal::PlayerId;

/// How many who have left a room are remembered, of each kind.
const REMEMBERED: usize = 256;

pub(super) struct Chair {
    pub occupant: PlayerId,
    /// Their name, once they have left it. Seats keep their numbers until the next round.
    pub gone: Option<Name>,
    pub wins: u32,
    /// Turns in a row that timed out with no action.
    pub idle_turns: u8,
    pub wants_rematch: bool,
}

impl Chair {
    pub fn player(&self) -> Option<PlayerId> {
        self.gone.is_none().then_some(self.occupant)
    }

    pub fn name(&self, players: &Players) -> Name {
        self.gone.clone().unwrap_or_else(|| players[self.occupant].name.clone())
    }
}

pub(super) fn remember(latest: &mut Vec<PlayerId>, id: PlayerId) {
    if !latest.contains(&id) {
        latest.drain(..latest.len().saturating_sub(REMEMBERED - 1));
        latest.push(id);
    }
}

#[derive(Default)]
pub(super) struct Roster {
    /// By seat.
    pub chairs: Vec<Chair>,
    pub newcomers: Vec<Chair>,
    /// With their wins, which a benched player takes back to the table.
    pub spectators: BTreeMap<PlayerId, u32>,
    /// The latest to be removed by the host. They cannot come back.
    pub removed: Vec<PlayerId>,
    /// Those who were here for part of this match without a seat in it. They may see its replay.
    pub visitors: Vec<PlayerId>,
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
        self.newcomers.push(Chair {
            occupant: id,
            gone: None,
            wins,
            idle_turns: 0,
            wants_rematch: false,
        });
    }

    /// Takes away any seat that they have, and returns the one that they had in this round.
    pub fn add_spectator(&mut self, id: PlayerId, name: Name) -> Option<Seat> {
        let seat = self.seat_of(id);
        let mut chairs = self.chairs.iter_mut().chain(&mut self.newcomers);
        let wins = chairs.find(|chair| chair.player() == Some(id)).map(|chair| {
            chair.gone = Some(name);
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
        if seat.is_none() {
            remember(&mut self.visitors, id);
        }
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
