//! The terminal client's lines for people. Chat is `Name: text`; all else starts with a mark or an
//! indent, which no name can.

use bullpen_shared::protocol::{Phase, RoomSnapshot, Snapshot};

use crate::games::{self, Moment};
use crate::session::{Note, Output, Quality, Status};
use crate::wording::{Voice, clock};
use crate::words::Words;

/// The timer is printed as a turn begins, and once more at this many seconds.
const WARNING_SECONDS: u16 = 5;
const QUEUE_REMINDER_SECONDS: u32 = 30;

#[derive(Default)]
pub struct Plain {
    shown: Option<Snapshot>,
    quality: Quality,
}

impl Plain {
    pub fn lines(&mut self, words: &Words, output: &Output) -> Vec<String> {
        match output {
            Output::Change { snapshot, notes } => {
                let content =
                    snapshot.as_ref().or(self.shown.as_ref()).and_then(|me| me.content.as_ref());
                let lines = notes.iter().flat_map(|note| words.lines(note, content));
                let mut lines: Vec<_> = lines
                    .map(|line| match line.voice {
                        Voice::Chat(_) => line.text,
                        Voice::Game | Voice::Notice => format!("* {}", line.text),
                        Voice::Refused { .. } => format!("! {}", line.text),
                    })
                    .collect();
                lines.extend(
                    notes
                        .iter()
                        .flat_map(|note| replayed_board(words, note))
                        .map(|s| format!("  {s}")),
                );
                if let Some(snapshot) = snapshot {
                    let before = self.shown.replace(snapshot.clone());
                    lines.extend(
                        state(words, before.as_ref(), snapshot).iter().map(|s| format!("  {s}")),
                    );
                }
                lines
            }
            &Output::Status(Status::Online { quality, .. }) if quality != self.quality => {
                self.quality = quality;
                vec![format!("* {}", words.variant("quality", &quality, &[]))]
            }
            Output::Status(_) | Output::Invite(_) => Vec::new(),
        }
    }
}

/// At the step that was asked for, or else at the end.
fn replayed_board(words: &Words, note: &Note) -> Vec<String> {
    let Note::Replay { recording, step } = note else { return Vec::new() };
    let step = step.unwrap_or(recording.steps.len().saturating_sub(1));
    games::board(words, &recording.snapshot(step), Moment::Replayed).unwrap_or_default()
}

/// What is worth saying about a change of the replica.
fn state(words: &Words, before: Option<&Snapshot>, now: &Snapshot) -> Vec<String> {
    let room_before = before.and_then(|before| before.room.as_ref());
    match (&now.room, now.ticket) {
        (Some(room), _) => {
            let before = room_before.filter(|before| before.info.code == room.info.code);
            [board(words, before, now), progress(words, before, room)].concat()
        }
        (None, Some(ticket)) => {
            let waited = ticket.seconds_waited;
            let new = before.is_none_or(|before| before.ticket != now.ticket);
            let due = new && waited > 0 && waited % QUEUE_REMINDER_SECONDS == 0;
            Vec::from_iter(
                due.then(|| words.with("text-waited", &[("time", clock(waited).into())])),
            )
        }
        (None, None) if before.is_none() || room_before.is_some() => {
            vec![words.with("text-lobby", &[("name", (&*now.name).into())])]
        }
        (None, None) => Vec::new(),
    }
}

fn board(words: &Words, before: Option<&RoomSnapshot>, now: &Snapshot) -> Vec<String> {
    let moment = match before.filter(|before| before.view.is_some()).zip(now.room.as_ref()) {
        None => Moment::First,
        Some((before, room)) if before.view == room.view => return Vec::new(),
        Some((before, room)) if before.turn.stage == room.turn.stage => Moment::SameStage,
        Some(_) => Moment::NewStage,
    };
    games::board(words, now, moment).unwrap_or_default()
}

/// The timer, the tally or the result.
fn progress(words: &Words, before: Option<&RoomSnapshot>, room: &RoomSnapshot) -> Vec<String> {
    let [time, awaited] = words.timer(room);
    let timer = format!("{time} | {awaited}");
    if let Some(before) = before.filter(|before| before.turn.stage == room.turn.stage) {
        let stepped = before.seconds_left != room.seconds_left;
        let warn = stepped && room.is_my_turn() && room.seconds_left == Some(WARNING_SECONDS);
        let chose = before.is_my_turn() && !room.is_my_turn();
        return Vec::from_iter((warn || chose).then_some(timer));
    }
    let mut lines = Vec::new();
    match (room.turn.phase, room.info.result) {
        (Phase::Over, Some(_)) if before.is_some_and(|before| before.info.result.is_some()) => {}
        (Phase::Over, Some(result)) => {
            let [headline, _] = words.result(room, result);
            lines.extend(
                [headline].into_iter().chain(room.role.seat().map(|_| words.get("text-over"))),
            );
        }
        (Phase::Over, None) => {
            let tally = room.info.seats.iter().map(|seat| format!("{} {}", seat.name, seat.wins));
            let tally = tally.collect::<Vec<_>>().join(", ");
            lines.push(words.with("text-tally", &[("tally", tally.into())]));
        }
        (Phase::Waiting, _) => lines.push(format!("{awaited}. {}", words.get("text-waiting"))),
        (Phase::Loading | Phase::Playing, _) => lines.push(timer),
    }
    lines
}
