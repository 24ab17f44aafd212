//! What is stored of a room: itself while it is open, and each match as it ends.

use bullpen_shared::games::{Seat, Status, room};
use bullpen_shared::protocol::{Ending, MatchId, Phase};

use super::roster::{Chair, Roster};
use super::{Cx, Origin, Play, Room};
use crate::clock::Tick;
use crate::hall::matchmaker::Ticket;
use crate::hall::players::Players;
use crate::journal::{
    Audience, FinishedMatch, Input, Participant, Playback, Recipe, Record, RoomOrigin, RoomState,
    SavedChair, SavedRoom, Skill, Unreadable,
};

impl Room {
    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub fn save(&mut self, players: &Players, batch: &mut Vec<Record>) {
        self.unsaved = false;
        let saved = |chair: &Chair| SavedChair {
            player: chair.occupant,
            gone: chair.gone.clone(),
            bot: chair
                .player()
                .and_then(|id| Some((players[id].level()?, players[id].name.clone()))),
            wins: chair.wins,
            idle_turns: chair.idle_turns,
            wants_rematch: chair.wants_rematch,
            judged: chair.player().map(|id| players[id].judged).unwrap_or_default(),
        };
        let state = RoomState {
            origin: match self.origin {
                Origin::Created(_) | Origin::DropIn => RoomOrigin::Direct,
                Origin::AgainstBot(_) => RoomOrigin::AgainstBot,
                Origin::Queue([None, None]) => RoomOrigin::Rematch,
                Origin::Queue(_) => RoomOrigin::Queue,
            },
            host: self.host,
            awaits_host: self.awaits_host,
            chairs: self.roster.chairs.iter().map(saved).collect(),
            newcomers: self.roster.newcomers.iter().map(saved).collect(),
            turn: self.turn,
            limit_ms: self.deadline.map(|deadline| deadline.limit.as_millis() as u32),
            acted: self.play.as_ref().map(|play| play.acted).unwrap_or_default(),
            round_number: self.round_number,
            opener: self.opener,
            match_opener: self.match_opener,
            result: self.result,
        };
        let (setup, tape) = (self.setup.clone(), self.tape.clone());
        batch.push(Record::Room(SavedRoom { code: self.code, setup, state, tape }));

        let audience = Audience {
            spectators: self.roster.spectators.iter().map(|(&id, &wins)| (id, wins)).collect(),
            removed: self.roster.removed.clone(),
            visitors: self.roster.visitors.clone(),
        };
        if audience != self.saved_audience {
            batch.push(Record::Audience(self.code, audience.clone()));
            self.saved_audience = audience;
        }
    }

    /// The caller must give it its members and its deadline.
    pub fn restore(
        saved: SavedRoom,
        audience: Audience,
        clocks_wait_until: Tick,
    ) -> Result<Self, Unreadable> {
        let play = replay(&saved)?;
        let SavedRoom { code, setup, state, tape } = saved;
        let origin = match state.origin {
            RoomOrigin::Direct => state.host.map_or(Origin::DropIn, Origin::Created),
            RoomOrigin::AgainstBot => Origin::AgainstBot(state.host),
            RoomOrigin::Rematch => Origin::Queue([None; 2]),
            RoomOrigin::Queue => Origin::Queue([0, 1].map(|seat| {
                Some(Ticket {
                    game: setup.settings.game(),
                    since: Tick(0),
                    holder: state.chairs.get(seat)?.player,
                })
            })),
        };
        let chairs = |saved: Vec<SavedChair>| {
            let chair = |SavedChair { player, gone, wins, idle_turns, wants_rematch, .. }| Chair {
                occupant: player,
                gone,
                wins,
                idle_turns,
                wants_rematch,
            };
            saved.into_iter().map(chair).collect()
        };
        Ok(Self {
            awaits_host: state.awaits_host,
            roster: Roster {
                chairs: chairs(state.chairs),
                newcomers: chairs(state.newcomers),
                spectators: audience.spectators.iter().copied().collect(),
                removed: audience.removed.clone(),
                visitors: audience.visitors.clone(),
            },
            turn: state.turn,
            round_number: state.round_number,
            opener: state.opener,
            match_opener: state.match_opener,
            result: state.result,
            saved_audience: audience,
            play,
            tape,
            clocks_wait_until,
            ..Self::new(code, setup, origin, state.turn.stage)
        })
    }

    /// An input goes on the tape before the game is given it, so this leads up to any panic.
    pub fn recipe(&self) -> Recipe {
        Recipe { settings: self.setup.settings.clone(), tape: self.tape.clone() }
    }

    pub(super) fn begin_tape(&mut self, cx: &Cx) {
        self.tape.0.clear();
        self.last_input_at = cx.now.time;
        self.roster.visitors.clear();
    }

    pub(super) fn record(&mut self, cx: &Cx, input: &Input) {
        self.tape.append(cx.now.time - self.last_input_at, input);
        self.note_input(cx);
    }

    pub(super) fn note_input(&mut self, cx: &Cx) {
        (self.last_input_at, self.unsaved) = (cx.now.time, true);
    }

    /// Puts the match on the tape into the history. `skills` are each seat's, before and after.
    pub(super) fn archive(
        &self,
        cx: &mut Cx,
        winner: Option<Seat>,
        ending: Ending,
        skills: Option<[[Skill; 2]; 2]>,
    ) -> MatchId {
        cx.last_match.0 += 1;
        let players = self.roster.chairs.iter().enumerate().map(|(seat, chair)| Participant {
            id: chair.occupant,
            name: chair.name(cx.players),
            skills: skills.map(|both| both[seat]),
        });
        let unseated = self.roster.members().filter(|&id| self.roster.seat_of(id).is_none());
        let witnesses = unseated.chain(self.roster.visitors.iter().copied());
        let finished = FinishedMatch {
            id: *cx.last_match,
            setup: self.setup.clone(),
            ended_at: cx.now.date,
            winner,
            ending,
            players: players.collect(),
            witnesses: (!self.setup.settings.is_on(&room::PUBLIC)).then(|| witnesses.collect()),
            tape: self.tape.clone(),
        };
        cx.players.outbox.records.push(Record::Match(Box::new(finished)));
        *cx.last_match
    }
}

/// The game as the tape leaves it, which must be as the room had it.
fn replay(SavedRoom { setup, state, tape, .. }: &SavedRoom) -> Result<Option<Play>, Unreadable> {
    let mut playback = Playback::new(setup, tape);
    while playback.advance(&mut Vec::new())?.is_some() {}
    let Playback { round, seats, touched, .. } = playback;
    let stage = match (round.as_ref().map(|round| round.status()), state.turn.phase) {
        (None, Phase::Waiting | Phase::Loading) => return Ok(None),
        (Some(Status::Waiting { stage, seats, .. }), Phase::Playing)
            if seats == state.turn.waiting_for =>
        {
            Some(stage)
        }
        (Some(_), Phase::Over) => None,
        _ => return Err(Unreadable::because("its moves do not lead to its turn")),
    };
    let round = round.filter(|_| usize::from(seats) == state.chairs.len());
    let round = round.ok_or(Unreadable::because("its moves do not fit its seats"))?;
    Ok(Some(Play { stage, acted: state.acted, untouched: !touched, ..Play::new(round) }))
}
