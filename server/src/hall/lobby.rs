//! Where everyone is who is in no room.

use std::collections::BTreeSet;

use bullpen_shared::protocol::{Event, Notice};

use super::players::Players;
use super::recent::{Recent, Said};
use crate::journal::PlayerId;

/// In a larger crowd, comings and goings would bury the chat.
pub(super) const SMALL_CROWD: usize = 20;

#[derive(Default)]
pub(super) struct Lobby {
    pub members: BTreeSet<PlayerId>,
    pub recent: Recent,
}

impl Lobby {
    pub fn say(&mut self, players: &mut Players, speaker: Option<PlayerId>, event: Event) {
        let said = Said::new(players, speaker, event);
        self.recent.broadcast(players, said, self.members.iter().copied());
    }

    /// Tells the lobby while it is small, and otherwise only the player that it is about.
    pub fn mention(&mut self, players: &mut Players, about: PlayerId, notice: Notice) {
        if self.members.len() <= SMALL_CROWD {
            self.say(players, None, Event::Notice(notice));
        } else {
            players.notify(about, notice);
        }
    }
}
