//! The invariants that are checked throughout.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use bullpen::session::{Failure, Note, Output, Status};
use bullpen_server::log::Entry;
use bullpen_shared::codec;
use bullpen_shared::games::{GameEvent, Seat, View, baseball, duel};
use bullpen_shared::protocol::{Event, MatchId, Phase, Presence, RoomCode, RoomSnapshot, Stage};

use super::{Checked, SLICE, Simulation};
use crate::{millis, secs};

/// The longest grace, and a tick at either end.
const OVERTIME: Duration = millis(340);
const RECOVERED_CLOCKS_WAIT: Duration = secs(60);

#[derive(Default)]
pub(super) struct Watch {
    /// Each room's stage, when it was first seen and how long it then had.
    stages: BTreeMap<RoomCode, (Stage, Duration, Duration)>,
    with_bots: BTreeSet<RoomCode>,
    /// What players were shown with a match's result.
    pub endings: Vec<(MatchId, Option<Seat>, Arc<View>)>,
    log_checked: usize,
}

impl Watch {
    pub fn has_had_bots(&self, code: RoomCode) -> bool {
        self.with_bots.contains(&code)
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    holds.then_some(()).ok_or_else(otherwise)
}

impl Simulation {
    pub(super) fn watch_client(&mut self, number: usize) -> Checked {
        let actor = &mut self.actors[number];
        let program = &self.world.programs[actor.player.0];
        let outputs = &program.transcript.outputs;
        for (at, output) in &outputs[std::mem::replace(&mut actor.checked, outputs.len())..] {
            let (snapshot, notes) = match output {
                Output::Change { snapshot, notes } => (snapshot, notes),
                Output::Status(Status::Ended(Err(Failure::Garbled))) => {
                    return Err(format!("player {number} and the server misunderstood each other"));
                }
                _ => continue,
            };
            let events: Vec<_> = notes
                .iter()
                .filter_map(|it| if let Note::Event(it) = it { Some(it) } else { None })
                .collect();
            let shown = snapshot.as_ref().map(|me| (&me.name, me.ticket, &me.rooms, &me.room));
            (number, at, codec::encode(&(shown, &events))).hash(&mut self.hasher);
            // After a reconnect a request is answered again, but not refused again.
            if notes.iter().any(|note| note.is_refusal() || *note == Note::Reconnecting) {
                actor.awaited = None;
            }
            let Some(me) = snapshot else { continue };
            if let Some(room) = &me.room {
                let said = |fault| format!("player {number} in {}: {fault}", room.info.code);
                keeps_secrets(room, &events).map_err(said)?;
                actor
                    .last_seen
                    .iter()
                    .try_for_each(|before| follows(before, room))
                    .map_err(said)?;
                let ending = room.info.result.zip(room.view.clone());
                self.watch
                    .endings
                    .extend(ending.map(|(result, view)| (result.id, room.role.seat(), view)));
            }
            actor.last_seen = me.room.clone();
        }
        if matches!(program.session.status(), Status::Online { .. }) && program.session.is_settled()
        {
            actor.confirmed.extend(actor.awaited.take());
        }
        Ok(())
    }

    pub(super) fn watch_server(&mut self) -> Checked {
        let log = &self.world.log;
        for entry in &log[std::mem::replace(&mut self.watch.log_checked, log.len())..] {
            let is_fault = matches!(
                entry,
                Entry::Voided { .. } | Entry::SetAside { .. } | Entry::CannotRead(_)
            );
            require(!is_fault, || entry.to_string())?;
        }
        if self.world.server.running().is_none() {
            return Ok(());
        }
        let mut tickets = 0;
        for actor in 0..self.actors.len() {
            let Some(me) = self.world.servers_snapshot(self.actors[actor].player) else { continue };
            tickets += usize::from(me.ticket.is_some());
            me.room.iter().try_for_each(|room| self.watch_clock(room))?;
        }
        let queued = self.world.census().tickets;
        require(queued <= tickets, || {
            format!("{queued} tickets are queued, and only {tickets} are held")
        })
    }

    fn watch_clock(&mut self, room: &RoomSnapshot) -> Checked {
        let (now, code) = (self.world.now(), room.info.code);
        if room
            .info
            .seats
            .iter()
            .map(|seat| &seat.name)
            .chain(&room.info.newcomers)
            .any(|it| it.is_of_a_bot())
        {
            self.watch.with_bots.insert(code);
            // A round that they join may yet be left to them.
            let at_table = |it: &&mut super::Actor| {
                it.last_seen
                    .as_ref()
                    .is_some_and(|it| it.info.code == code && it.info.rounds.is_none())
            };
            self.actors.iter_mut().filter(at_table).for_each(|actor| actor.awaited = None);
        }
        let Some(left) = room.seconds_left else { return Ok(()) };
        let fresh = (room.turn.stage, now, secs(left.into()));
        let (stage, since, limit) = *self.watch.stages.entry(code).or_insert(fresh);
        // By the server's own clock, which stalls and a full disk hold back.
        let is_held = self.faults.has_restarted
            && self.world.server.engine().now().time <= RECOVERED_CLOCKS_WAIT + SLICE;
        if stage != room.turn.stage || is_held || now <= self.faults.disturbed_until + SLICE {
            self.watch.stages.insert(code, fresh);
            return Ok(());
        }
        require(now - since <= limit + OVERTIME, || {
            format!("a stage of {limit:?} in {code} has lasted {:?}: {:?}", now - since, room.turn)
        })
    }
}

fn keeps_secrets(room: &RoomSnapshot, events: &[&Event]) -> Checked {
    match room.view.as_deref() {
        Some(View::Baseball(view)) => {
            let reveals = room.info.settings.is_on(&baseball::REVEAL);
            let is_told = events.iter().any(|it| {
                matches!(
                    it,
                    Event::Game {
                        event: GameEvent::Baseball(baseball::Event::Revealed { .. }),
                        ..
                    }
                )
            });
            let may_show = reveals && room.turn.phase == Phase::Over;
            require((may_show || view.secret.is_none()) && (reveals || !is_told), || {
                "the secret is shown".into()
            })
        }
        Some(View::Duel(view)) => {
            let holder = view.own.as_ref().map(|own| own.seat);
            require(holder == room.role.seat(), || {
                format!("{:?} is shown the hand of {holder:?}", room.role)
            })?;
            let is_early = view.step == duel::Step::Loadout
                && view.sides.iter().any(|it| it.open.loadout.is_some());
            require(!is_early, || "a loadout is shown before both are chosen".into())
        }
        _ => Ok(()),
    }
}

/// Nothing that was seen is undone, and a guess costs one chance.
fn follows(before: &RoomSnapshot, after: &RoomSnapshot) -> Checked {
    let stages = after.turn.stage.0.wrapping_sub(before.turn.stage.0).cast_signed();
    if before.info.code != after.info.code {
        return Ok(());
    }
    require(stages >= 0, || {
        format!("it has gone back from {:?} to {:?}", before.turn, after.turn)
    })?;
    let (Some(View::Baseball(old)), Some(View::Baseball(new))) =
        (before.view.as_deref(), after.view.as_deref())
    else {
        return Ok(());
    };
    match new.guesses.strip_prefix(&old.guesses[..]) {
        Some([guess])
            if stages == 1
                && before.info.round == after.info.round
                && after.info.settings.is_on(&baseball::TURNS) =>
        {
            let [had, has] = [old, new].map(|view| view.chances_left[guess.seat.index()]);
            let has_left = after.info.seats[guess.seat.index()].presence == Presence::Gone;
            require(has + 1 == had || has_left, || format!("a guess took {had} chances to {has}"))
        }
        _ => Ok(()),
    }
}
