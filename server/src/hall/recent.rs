//! What was lately said in a room or the lobby, kept for those who drop and come back.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use bullpen_shared::cache::prefetch;
use bullpen_shared::protocol::{Event, Serial};

use super::players::Players;
use crate::journal::PlayerId;
use crate::rate::Rate;

/// For all speakers together. Its burst fits what the link holds for a listener, who would
/// otherwise be dropped for what others say.
const CHAT_BYTES_PER_SECOND: NonZeroU32 = NonZeroU32::new(32 * 1024).unwrap();

/// Of chat, and as many again of all else, so that a busy game does not push the chat out.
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

pub(super) struct Recent {
    chat: VecDeque<Said>,
    other: VecDeque<Said>,
    pub chat_bytes: Rate,
}

impl Default for Recent {
    fn default() -> Self {
        Self {
            chat: VecDeque::new(),
            other: VecDeque::new(),
            chat_bytes: Rate::per_second(CHAT_BYTES_PER_SECOND),
        }
    }
}

impl Recent {
    pub fn broadcast(
        &mut self,
        players: &mut Players,
        said: Said,
        audience: impl Iterator<Item = PlayerId>,
    ) {
        audience.for_each(|listener| players.relay(listener, &said));
        let is_chat = matches!(said.event, Event::Chat { .. });
        let alike = if is_chat { &mut self.chat } else { &mut self.other };
        if alike.len() == KEPT {
            alike.pop_front();
        }
        alike.push_back(said);
    }

    /// The next event takes the oldest one's place.
    pub fn prefetch(&self) {
        self.other.front().into_iter().for_each(prefetch);
    }

    pub fn after(&self, serial: Serial) -> impl Iterator<Item = &Said> {
        let both = self.chat.iter().chain(&self.other);
        let mut missed: Vec<_> = both.filter(|said| said.serial > serial).collect();
        missed.sort_by_key(|said| said.serial);
        missed.into_iter()
    }
}
