//! What the screens show of a session.

use std::collections::VecDeque;
use std::sync::Arc;

use bullpen_shared::address::Address;
use bullpen_shared::protocol::{
    Event, History, Leaders, Notice, Phase, RoomCode, RoomSnapshot, Snapshot,
};

use super::cue::Cue;
use crate::session::{Note, Output, Recording, Status};

pub(super) const LOG_NOTES: usize = 500;

/// What the main menu shows.
#[derive(Default)]
pub(super) enum Tab {
    #[default]
    Games,
    History(Arc<History>),
    Leaders(Arc<Leaders>),
}

pub(super) struct Model {
    pub tab: Tab,
    /// It covers all else. With the step to begin at.
    pub replay: Option<(Arc<Recording>, usize)>,
    pub status: Status,
    pub snapshot: Option<Snapshot>,
    /// Of the room or the lobby that the player is in. Each note has a higher number than the last.
    pub log: VecDeque<(u64, Note)>,
    notes_logged: u64,
    /// The most important one since the last frame.
    pub cue: Option<Cue>,
    /// `None` if nobody else could connect.
    pub invite: Option<Address>,
    pub open_to_others: bool,
}

impl Model {
    pub fn new(open_to_others: bool) -> Self {
        let (status, log) = (Status::Connecting, VecDeque::new());
        Self {
            tab: Tab::Games,
            replay: None,
            status,
            snapshot: None,
            log,
            notes_logged: 0,
            cue: None,
            invite: None,
            open_to_others,
        }
    }

    pub fn room(&self) -> Option<&RoomSnapshot> {
        self.snapshot.as_ref()?.room.as_ref()
    }

    /// The invite that leads to where the player is.
    pub fn invite_here(&self) -> Option<String> {
        Some(Address { room: self.room_code(), ..self.invite.clone()? }.to_string())
    }

    pub fn apply(&mut self, output: Output) {
        match output {
            Output::Change { snapshot, mut notes } => {
                let (was_in, was_my_turn) = (self.room_code(), self.is_my_turn());
                let room = snapshot.as_ref().and_then(|me| me.room.as_ref());
                self.cue = self.cue.max(room.and_then(|room| Cue::between(self.room(), room)));
                self.snapshot = snapshot.or(self.snapshot.take());
                if self.room_code() != was_in || (self.is_my_turn() && !was_my_turn) {
                    (self.tab, self.replay) = (Tab::Games, None);
                }
                notes.retain(|note| !self.opens(note));
                if self.room_code() != was_in {
                    self.log.clear();
                    // Their own leaving is no news in the place that they have come to.
                    notes.retain(|note| {
                        !matches!(note, Note::Event(Event::Notice(Notice::Left { .. })))
                    });
                }
                if self.room().is_some_and(|room| room.turn.phase == Phase::Loading) {
                    self.log.retain(|(_, note)| !note.is_of_the_game() && !note.is_refusal());
                } else if notes.iter().any(Note::is_refusal) {
                    // Only the latest is of any use, and more would crowd out the chat.
                    self.log.retain(|(_, note)| !note.is_refusal());
                }
                for note in notes {
                    self.notes_logged += 1;
                    self.log.push_back((self.notes_logged, note));
                }
                self.log.drain(..self.log.len().saturating_sub(LOG_NOTES));
            }
            Output::Status(status) => self.status = status,
            Output::Invite(address) => self.invite = self.open_to_others.then_some(address),
        }
    }

    /// Returns whether the note has a screen of its own, and so is no line of the log.
    fn opens(&mut self, note: &Note) -> bool {
        (self.tab, self.replay) = match note {
            Note::Replay { recording, step } => {
                (std::mem::take(&mut self.tab), Some((recording.clone(), step.unwrap_or(0))))
            }
            Note::History(page) if self.room().is_none() => (Tab::History(page.clone()), None),
            Note::Leaders(page) if self.room().is_none() => (Tab::Leaders(page.clone()), None),
            _ => return false,
        };
        true
    }

    fn is_my_turn(&self) -> bool {
        self.room().is_some_and(RoomSnapshot::is_my_turn)
    }

    fn room_code(&self) -> Option<RoomCode> {
        Some(self.room()?.info.code)
    }
}
