//! What the generated players do. They come in groups, each led by the one who opens its room.

use bullpen_server::bots::any_action;
use bullpen_shared::games::{GameKind, Generator, Seat};
use bullpen_shared::protocol::{Request, RoomCode, Snapshot, Stage};
use bullpen_shared::text::{Level, Text};
use serde::Serialize;

const SPECTATORS: usize = 1000;
/// In a lobby, this many keep opening and leaving public rooms.
const ROOM_OPENERS: usize = 10;
const BEATS_PER_QUEUED_MATCH: u64 = 5;
const BEATS_PER_STAY: u64 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scenario {
    /// Pairs who watch the countdown
    Idle,
    /// Pairs who make one move every 2 s
    Paced,
    /// Pairs who move as soon as they may
    Saturate,
    /// Paced pairs with 1,000 spectators each
    Audience,
    /// Everyone reads the lobby, with a line of chat every 2 s and a list of rooms that changes
    Lobby,
    /// Everyone queues, resigns after 10 s and queues again
    Queue,
    /// Paced pairs who all connect again as the measuring begins
    Reconnect,
    /// Paced pairs who quit after 30 s, for new players to take their place
    Churn,
    /// Each plays a hard bot, one move every 2 s
    Bots,
}

#[derive(Clone, Copy)]
pub(super) struct Script {
    pub scenario: Scenario,
    pub game: GameKind,
}

impl Script {
    pub fn group_size(self) -> usize {
        match self.scenario {
            Scenario::Audience => 2 + SPECTATORS,
            Scenario::Lobby | Scenario::Queue | Scenario::Bots => 1,
            _ => 2,
        }
    }

    /// The first request of a group's `member`. All but the leader are told its `room`.
    pub fn entrance(self, member: usize, room: Option<RoomCode>) -> Request {
        match (self.scenario, room) {
            (Scenario::Lobby, _) => Request::Browse(Some(0)),
            (Scenario::Queue, _) => Request::Queue(self.game),
            (Scenario::Bots, _) => Request::Bot { level: Level::Hard, game: Some(self.game) },
            (_, None) => Request::Create { game: self.game, settings: Vec::new() },
            (_, Some(code)) if member == 1 => Request::Join(Some(code)),
            (_, Some(code)) => Request::Watch(code),
        }
    }

    /// What a player asks for without waiting for a beat.
    pub fn reflex(self, me: &Snapshot, rng: &mut Generator) -> Option<Request> {
        let Some(room) = &me.room else {
            let has_left_a_room = self.scenario == Scenario::Lobby && me.rooms.is_none();
            return has_left_a_room.then_some(Request::Browse(Some(0)));
        };
        let seat = room.info.seat(room.role.seat()?)?;
        match (room.info.result, self.scenario) {
            (Some(_), Scenario::Queue) => Some(Request::Queue(self.game)),
            (Some(_), _) => (!seat.wants_rematch).then_some(Request::Rematch),
            (None, Scenario::Saturate) => any_move(me, rng),
            (None, _) => None,
        }
    }

    /// What a member asks for on a group's `beat`, which comes every two seconds.
    pub fn beat(
        self,
        group: usize,
        beat: u64,
        me: &Snapshot,
        rng: &mut Generator,
    ) -> Option<Request> {
        match self.scenario {
            Scenario::Idle | Scenario::Saturate => None,
            Scenario::Lobby if group == 0 => Some(Request::Say {
                line: Text::excerpt("한 판 하실 분? Anyone?"),
                stage: Stage(0),
            }),
            Scenario::Lobby if group > ROOM_OPENERS => None,
            Scenario::Lobby if me.room.is_some() => Some(Request::Leave),
            Scenario::Lobby => {
                let settings = vec![(Text::excerpt("public"), Text::excerpt("on"))];
                Some(Request::Create { game: self.game, settings })
            }
            Scenario::Queue => {
                let room = me.room.as_ref().filter(|room| room.view.is_some())?;
                let is_time = (beat + group as u64).is_multiple_of(BEATS_PER_QUEUED_MATCH);
                (is_time && room.role.seat() == Some(Seat(0))).then_some(Request::Resign)
            }
            _ => any_move(me, rng),
        }
    }

    /// Whether a beat on which nobody in a running game could move was missed.
    pub fn moves_on_every_beat(self) -> bool {
        matches!(self.scenario, Scenario::Paced | Scenario::Audience)
    }

    pub fn ends_stay(self, group: usize, beat: u64) -> bool {
        self.scenario == Scenario::Churn && (beat + group as u64).is_multiple_of(BEATS_PER_STAY)
    }
}

fn any_move(me: &Snapshot, rng: &mut Generator) -> Option<Request> {
    let room = me.room.as_ref().filter(|room| room.is_my_turn())?;
    let action = any_action(&room.info.settings, room.view.as_deref()?, rng);
    Some(Request::Act { action, stage: room.turn.stage })
}
