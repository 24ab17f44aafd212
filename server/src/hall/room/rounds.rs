//! Running the game: round after round, action by action.

use bullpen_shared::games::{
    Action, Announcements, Format, Heard, Outcome, Round, Seat, Seats, Status, room,
};
use bullpen_shared::protocol::{Ending, Event, Notice, Phase, Refusal, Stage};
use bullpen_shared::text::Text;

use super::{Cx, Play, Room};
use crate::journal::{Input, PlayerId, Setup};
use crate::log::Entry;

/// This many turns in a row that time out with no action forfeit a match, or bench a player.
const IDLE_TURNS: u8 = 3;
/// Some hundreds of actions. Highlighting a choice is free, and the tape must not grow without end.
const TAPED_BYTES_PER_STAGE: usize = 4096;

impl Room {
    /// A spectator's line is always chat.
    pub fn hear(&self, id: PlayerId, line: &str, stage: Stage) -> Option<Heard<Action>> {
        let may_act = self.roster.seat_of(id).is_some_and(|seat| self.awaits(seat, stage));
        Action::hear(&self.setup.settings, line, may_act).filter(|_| !self.roster.is_spectator(id))
    }

    /// `said` is the line that the action was heard in, if that is to be shown.
    pub fn act(
        &mut self,
        cx: &mut Cx,
        id: PlayerId,
        action: Action,
        stage: Stage,
        said: Option<Text>,
    ) -> Result<(), Refusal> {
        if action.game() != self.game() {
            return Err(Refusal::WrongGame);
        }
        // In the order that the reasons are given.
        let seat = self.roster.seat_of(id).ok_or(Refusal::NotSeated)?;
        if let Some(reason) = self.play.as_ref().and_then(|play| play.round.barred(seat, &action)) {
            return Err(Refusal::Game(reason));
        }
        let awaited = self.awaits(seat, stage);
        let play = self.play.as_mut().filter(|_| awaited).ok_or(Refusal::NotYourTurn)?;
        let (mut announcements, length) = (Vec::new(), self.tape.0.len());
        let input = Input::Act { seat, action: action.clone() };
        self.tape.append(cx.now.time - self.last_input_at, &input);
        let taped = usize::from(play.taped_bytes[seat.index()]) + self.tape.0.len() - length;
        let acted = match taped {
            ..=TAPED_BYTES_PER_STAGE => {
                play.round.act(seat, action, &mut announcements).map_err(Refusal::Game)
            }
            _ => Err(Refusal::TooManyActions),
        };
        acted.inspect_err(|_| self.tape.0.truncate(length))?;
        (play.acted, play.untouched) = (play.acted.with(seat), false);
        play.taped_bytes[seat.index()] = taped as u16;
        self.note_input(cx);
        self.roster.chairs[seat.index()].idle_turns = 0;
        self.relay(cx, announcements, said);
        self.follow_game(cx);
        Ok(())
    }

    pub(super) fn time_out(&mut self, cx: &mut Cx) {
        let Some(play) = &mut self.play else { return };
        for seat in self.turn.waiting_for.iter().filter(|&seat| !play.acted.contains(seat)) {
            let chair = &mut self.roster.chairs[seat.index()];
            chair.idle_turns += u8::from(!play.round.is_setting_up() && !chair.occupant.is_bot());
        }
        let idlers = self.roster.seats_where(|chair| chair.idle_turns >= IDLE_TURNS);
        if !idlers.is_empty() && self.format == Format::Match {
            return self.forfeit_match(cx, idlers, Ending::TimedOut);
        }
        self.record(cx, &Input::TimeOut);
        let (mut announcements, Some(play)) = (Vec::new(), &mut self.play) else { return };
        play.round.time_out(&mut announcements);
        // Whatever the game says, this deadline is spent.
        play.stage = None;
        self.relay(cx, announcements, None);

        idlers.iter().for_each(|seat| self.bench(cx, seat));
        self.follow_game(cx);
    }

    pub(super) fn begin_next_round(&mut self, cx: &mut Cx) {
        self.round_number += 1;
        let next = Seat(self.opener.0 + 1);
        self.begin_round(cx, if self.play.is_some() { next } else { self.match_opener });
        if self.turn.phase == Phase::Waiting {
            self.round_number -= 1;
        }
    }

    pub(super) fn begin_round(&mut self, cx: &mut Cx, opener: Seat) {
        self.opener = self.roster.reseat(opener);
        let seats = self.roster.chairs.len() as u8;
        // Bots don't play on by themselves.
        if self.roster.players().all(PlayerId::is_bot) {
            return self.wait(cx);
        }
        if self.turn.phase == Phase::Playing {
            self.announce(cx, Notice::RoundRestarted);
        } else if self.is_table() || self.game().rounds() > 1 {
            self.announce(cx, Notice::RoundBegan { round: self.round_number });
        }
        let (seed, mut announcements) = (cx.lots.round_seed(), Vec::new());
        if self.is_table() || self.play.is_none() {
            self.begin_tape(cx);
        }
        self.record(cx, &Input::Begin { seats, opener: self.opener, seed });
        let (Setup { settings, content }, opener) = (&self.setup, self.opener);
        let round = Round::new(settings, content, seats, opener, seed, &mut announcements);
        if let Some(secret) = cx.config.log_secrets.then(|| round.secret()).flatten() {
            cx.players.log(Entry::Secret { room: self.code, secret });
        }
        self.play = Some(Play::new(round));
        self.shown.mark_info_stale();
        self.relay(cx, announcements, None);
        self.follow_game(cx);
    }

    /// Clears the board until there are players enough, or the host says so.
    pub(super) fn wait(&mut self, cx: &mut Cx) {
        self.roster.reseat(Seat(0));
        (self.play, self.result) = (None, None);
        self.begin_tape(cx);
        self.shown.mark_info_stale();
        self.shown.mark_views_stale();
        self.enter_stage(cx, Phase::Waiting, Seats::NONE, None);
    }

    pub(super) fn play_on_without(&mut self, cx: &mut Cx, seat: Seat) {
        if self.turn.phase == Phase::Playing {
            self.forfeit_round(cx, seat);
            self.follow_game(cx);
        }
    }

    fn awaits(&self, seat: Seat, stage: Stage) -> bool {
        let current = self.turn.phase == Phase::Playing && self.turn.stage == stage;
        current && self.turn.waiting_for.contains(seat)
    }

    fn bench(&mut self, cx: &mut Cx, seat: Seat) {
        let Some(id) = self.roster.chairs[seat.index()].player() else { return };
        let name = cx.players[id].name.clone();
        self.mention(cx, id, Notice::Benched { name: name.clone() });
        self.roster.add_spectator(id, name);
        self.forfeit_round(cx, seat);
    }

    fn forfeit_round(&mut self, cx: &mut Cx, seat: Seat) {
        let mut announcements = Vec::new();
        if self.play.as_ref().is_some_and(|it| matches!(it.round.status(), Status::Waiting { .. }))
        {
            self.record(cx, &Input::Forfeit { seat });
            self.play.iter_mut().for_each(|play| play.round.forfeit(seat, &mut announcements));
        }
        self.relay(cx, announcements, None);
    }

    /// Passes on what the game announced. `said` goes with the first of it.
    fn relay(&mut self, cx: &mut Cx, announcements: Announcements, mut said: Option<Text>) {
        self.shown.mark_views_stale();
        for (about, event) in announcements {
            let chair = about.and_then(|seat| self.roster.chairs.get(seat.index()));
            let (by, speaker) = (chair.map(|c| c.name(cx.players)), chair.and_then(|c| c.player()));
            self.broadcast(cx, speaker, Event::Game { by, said: said.take(), event });
        }
    }

    /// Brings the deadline and the phase into line with the game.
    fn follow_game(&mut self, cx: &mut Cx) {
        let Some(play) = &mut self.play else { return };
        match play.round.status() {
            Status::Waiting { stage, seats, .. } if play.stage == Some(stage) => {
                self.turn.waiting_for = seats;
            }
            Status::Waiting { stage, seats, limit } => {
                (play.stage, play.acted) = (Some(stage), Seats::NONE);
                play.taped_bytes = Default::default();
                self.enter_stage(cx, Phase::Playing, seats, Some(limit));
            }
            Status::Over(outcome) => self.end_round(cx, outcome),
        }
    }

    fn end_round(&mut self, cx: &mut Cx, outcome: Outcome) {
        if let Outcome::Won(seat) = outcome {
            self.roster.chairs[seat.index()].wins += 1;
            self.shown.mark_info_stale();
        }
        // A round at a table is a match of its own, if anybody played.
        if self.is_table() && self.play.as_ref().is_some_and(|play| !play.untouched) {
            self.archive(cx, outcome.winner(), Ending::Played, None);
        }
        if self.is_table() || self.round_number < self.game().rounds().into() {
            let pause = self.setup.settings.seconds(&room::PAUSE);
            self.enter_stage(cx, Phase::Over, Seats::NONE, Some(pause));
        } else {
            self.decide_match(cx, outcome);
        }
    }
}
