//! What was lately said in a room or the lobby, kept for those who drop and come back.

use std::collections::VecDeque;

use bullpen_shared::protocol::{Event, Serial};

use super::players::{PlayerId, Players};

const KEPT: usize = 32;

#[derive(Clone)]
pub(super) struct Said {
    pub serial: Serial,
    pub speaker: Option<PlayerId>,
    pub event: Event,
    /// Kept from the players of a rated match.
    pub among_spectators: bool,
}

impl Said {
    pub fn new(players: &mut Players, speaker: Option<PlayerId>, event: Event) -> Self {
        players.outbox.serial.0 += 1;
        Self { serial: players.outbox.serial, speaker, event, among_spectators: false }
    }
}

#[derive(Default)]
pub(super) struct Recent(VecDeque<Said>);

impl Recent {
    pub fn broadcast(
        &mut self,
        players: &mut Players,
        said: Said,
        audience: impl Iterator<Item = PlayerId>,
    ) {
        audience.for_each(|listener| players.relay(listener, &said));
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(said);
    }

    pub fn after(&self, serial: Serial) -> impl Iterator<Item = &Said> {
        self.0.iter().filter(move |said| said.serial > serial)
    }
}
