//! A replay that has been fetched, or is being.

use std::sync::Arc;

use bullpen_shared::games::Seats;
use bullpen_shared::protocol::{
    Contestant, Event, Lookup, MatchResult, Phase, Presence, Replay, Role, RoomCode, RoomInfo,
    RoomSnapshot, SeatInfo, Snapshot, Stage, Step, Turn,
};
use bullpen_shared::text::Name;

use super::Note;

/// Several times the longest match that the rules allow.
const MAX_STEPS: usize = 50_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub replay: Replay,
    pub steps: Vec<Step>,
}

impl Recording {
    /// What to ask for next.
    pub(super) fn next_part(&self) -> Option<Lookup> {
        let (id, from) = (self.replay.summary.id, self.steps.len());
        (from < MAX_STEPS).then_some(Lookup::Steps { id, from: from as u32 })
    }

    /// The replica as it would be in a room that stood at this step, so that a game draws a replay
    /// as it draws anything else. Steps count from 0.
    pub fn snapshot(&self, step: usize) -> Snapshot {
        let Replay { summary, settings, content } = &self.replay;
        let seat = |player: &Contestant| SeatInfo {
            name: player.name.clone(),
            wins: 0,
            presence: Presence::Here,
            wants_rematch: false,
            bot: None,
            rating: None,
        };
        let (winner, ending, id) = (summary.winner, summary.ending, summary.id);
        let info = RoomInfo {
            code: RoomCode::parse("REPLAY").expect("six letters"),
            settings: settings.clone(),
            host: None,
            seats: summary.players.iter().map(seat).collect(),
            newcomers: Vec::new(),
            spectators: 0,
            round: 1,
            rounds: None,
            result: Some(MatchResult { winner, ending, id, rating_changes: None }),
        };
        let role = summary.seat.map_or(Role::Spectator, Role::Seated);
        let name = role.seat().and_then(|seat| info.seat(seat)).map(|seat| seat.name.clone());
        let room = RoomSnapshot {
            info: Arc::new(info),
            role,
            turn: Turn { phase: Phase::Over, stage: Stage(step as u32), waiting_for: Seats::NONE },
            seconds_left: None,
            view: self.steps.get(step).map(|step| step.view.clone()),
        };
        Snapshot {
            name: name.unwrap_or(Name::numbered(0)),
            ticket: None,
            rooms: None,
            room: Some(room),
            content: Some(content.clone()),
            room_defaults: Arc::default(),
        }
    }

    /// What the game announced at this step.
    pub fn notes(&self, step: usize) -> impl Iterator<Item = Note> {
        let events = self.steps.get(step).into_iter().flat_map(|step| &step.events);
        events.map(|(about, event)| {
            let player = about.and_then(|seat| self.replay.summary.players.get(seat.index()));
            let by = player.map(|player| player.name.clone());
            Note::Event(Event::Game { by, said: None, event: event.clone() })
        })
    }
}
