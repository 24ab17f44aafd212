//! One JSON object a line, for scripts and bots. Names here are a promise: add, never rename.

use bullpen_shared::address::Address;
use bullpen_shared::games::{Content, Seat, Values};
use bullpen_shared::protocol::{Presence, Role, RoomSnapshot, SeatInfo, Snapshot};
use serde_json::{Map, Value, json};

use crate::games;
use crate::session::{Note, Output, Quality, Status};
use crate::wording::{Line, Voice};
use crate::words::{Words, split_variant};

#[derive(Default)]
pub struct Json {
    quality: Quality,
    content: Option<Content>,
}

impl Json {
    pub fn lines(&mut self, words: &Words, server: &Address, output: &Output) -> Vec<String> {
        let objects = match output {
            Output::Change { snapshot: changed, notes } => {
                self.content =
                    changed.as_ref().map_or(self.content.take(), |me| me.content.clone());
                let lines = notes
                    .iter()
                    .flat_map(|note| words.lines(note, self.content.as_ref()))
                    .map(line);
                let found = notes.iter().filter_map(|note| found(words, note));
                changed.iter().map(|me| snapshot(words, me)).chain(found).chain(lines).collect()
            }
            &Output::Status(Status::Online { quality, round_trip }) if quality != self.quality => {
                self.quality = quality;
                let round_trip_ms = round_trip.as_millis() as u64;
                vec![
                    json!({"type": "connection", "quality": quality, "round_trip_ms": round_trip_ms}),
                ]
            }
            Output::Status(Status::Ended(Err(failure))) => {
                let (reason, text) =
                    (split_variant(failure).0, words.failure(failure, Some(server)));
                vec![json!({"type": "line", "text": text, "kind": "ended", "reason": reason})]
            }
            Output::Status(_) | Output::Invite(_) => Vec::new(),
        };
        objects.iter().map(Value::to_string).collect()
    }
}

fn line(Line { voice, text }: Line) -> Value {
    match voice {
        Voice::Chat(from) => json!({"type": "line", "text": text, "kind": "chat", "from": from}),
        Voice::Game => json!({"type": "line", "text": text, "kind": "game"}),
        Voice::Notice => json!({"type": "line", "text": text, "kind": "notice"}),
        Voice::Refused { reason } => json!({"type": "refused", "reason": reason, "text": text}),
    }
}

fn found(words: &Words, note: &Note) -> Option<Value> {
    Some(match note {
        Note::History(page) => {
            json!({"type": "history", "matches": page.matches, "older": page.older})
        }
        Note::Leaders(page) => json!({
            "type": "leaderboard",
            "game": page.game,
            "page": u32::from(page.page) + 1,
            "more": page.more,
            "standings": page.standings,
            "own": page.own,
        }),
        Note::Replay { recording, .. } => {
            let steps = recording.steps.iter().enumerate().map(|(index, step)| {
                let told = recording
                    .notes(index)
                    .flat_map(|note| words.lines(&note, Some(&recording.replay.content)));
                let lines: Vec<_> = told.map(|line| line.text).collect();
                let view = games::json(words, &recording.snapshot(index));
                json!({"after_ms": step.after_ms, "lines": lines, "view": view})
            });
            json!({"type": "replay", "match": recording.replay.summary, "steps": steps.collect::<Vec<_>>()})
        }
        _ => return None,
    })
}

fn snapshot(words: &Words, snapshot: &Snapshot) -> Value {
    let room = snapshot.room.as_ref().map(|it| room(it, games::json(words, snapshot)));
    let mut object = json!({"type": "snapshot", "name": snapshot.name, "room": room});
    if let Some(ticket) = snapshot.ticket {
        object["queue"] = json!(ticket);
    }
    object
}

fn room(room: &RoomSnapshot, view: Option<Value>) -> Value {
    let info = &room.info;
    let settings = info.settings.iter().map(|(setting, value)| {
        let value = match setting.values {
            Values::Number { .. } => value.into(),
            values => values.spell(value).into(),
        };
        (setting.key.to_owned(), value)
    });
    json!({
        "code": info.code,
        "game": info.settings.game(),
        "phase": room.turn.phase,
        "seat": room.role.seat(),
        "waiting_for": room.turn.waiting_for.iter().collect::<Vec<Seat>>(),
        "seconds_left": room.seconds_left,
        "view": view.unwrap_or(json!({})),
        "role": match room.role {
            Role::Seated(_) => "seated",
            Role::Newcomer => "newcomer",
            Role::Spectator => "spectator",
        },
        "stage": room.turn.stage,
        "round": info.round,
        "rounds": info.rounds,
        "players": info.seats.iter().map(player).collect::<Vec<_>>(),
        "newcomers": info.newcomers,
        "spectators": info.spectators,
        "host": info.host,
        "result": info.result,
        "settings": settings.collect::<Map<_, _>>(),
    })
}

fn player(seat: &SeatInfo) -> Value {
    let (presence, _) = split_variant(&seat.presence);
    let mut object = json!({
        "name": seat.name,
        "wins": seat.wins,
        "presence": presence,
        "wants_rematch": seat.wants_rematch,
        "bot": seat.bot,
        "rating": seat.rating,
    });
    if let Presence::Away { seconds_left } = seat.presence {
        object["seconds_left"] = seconds_left.into();
    }
    object
}
