//! The room's one deadline. It serves a turn, a simultaneous choice, the loading wait, the pause
//! between rounds and a rematch offer alike.

use std::time::Duration;

use bullpen_shared::games::Seats;
use bullpen_shared::protocol::{Phase, Stage, Turn};

use super::{Cx, Room};
use crate::clock::{Countdown, Now, Tick};

const DRAINING_PAUSE: Duration = Duration::from_secs(5);
const MAX_GRACE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub countdown: Countdown,
    pub limit: Duration,
    /// It stands still for someone who has not come back after a restart.
    held: bool,
    /// Fixed as the timer reaches zero: one round trip later, so that an action made in time on
    /// the player's own screen counts.
    fires_at: Option<Tick>,
}

impl Room {
    /// When [`ring`](Self::ring) is next due.
    pub fn alarm(&self, now: Now) -> Option<Tick> {
        let Deadline { countdown, fires_at, .. } = self.deadline?;
        Some(fires_at.unwrap_or_else(|| countdown.next_step(now)))
    }

    pub fn time_left(&self, now: Now) -> Duration {
        self.deadline.map_or(Duration::ZERO, |deadline| {
            now.until(deadline.countdown.deadline).min(deadline.limit)
        })
    }

    pub fn ring(&mut self, cx: &mut Cx) {
        let Some(deadline) = &mut self.deadline else { return };
        if !deadline.countdown.is_over(cx.now) {
            let seconds_left = deadline.countdown.seconds_left(cx.now);
            return self.roster.members().for_each(|id| cx.players.count_down(id, seconds_left));
        }
        self.shown.mark_changed();
        let fires_at = *deadline.fires_at.get_or_insert_with(|| {
            let waiting = self.turn.waiting_for.iter();
            let players = waiting.filter_map(|seat| self.roster.chairs[seat.index()].player());
            let slowest = players.map(|id| cx.players[id].round_trip()).max().unwrap_or_default();
            cx.now.after(deadline.countdown.deadline, slowest.min(MAX_GRACE))
        });
        match self.turn.phase {
            _ if cx.now.tick < fires_at => {}
            Phase::Loading => self.give_up_loading(cx),
            Phase::Playing => self.time_out(cx),
            Phase::Over if self.result.is_some() => self.lapse_rematch(cx),
            // The table stays in its pause, and so goes on when the server is started again.
            Phase::Over if cx.draining && self.is_table() => {
                self.enter_stage(cx, Phase::Over, Seats::NONE, Some(DRAINING_PAUSE))
            }
            Phase::Over | Phase::Waiting => self.begin_next_round(cx),
        }
    }

    pub(super) fn enter_stage(
        &mut self,
        cx: &Cx,
        phase: Phase,
        waiting_for: Seats,
        limit: Option<Duration>,
    ) {
        self.turn = Turn { phase, stage: Stage(self.turn.stage.0.wrapping_add(1)), waiting_for };
        self.set_deadline(cx, limit);
        self.unsaved = true;
    }

    pub fn set_deadline(&mut self, cx: &Cx, limit: Option<Duration>) {
        let held = cx.now.tick < self.clocks_wait_until && self.lacks_a_recovered_player(cx);
        self.deadline = limit.map(|limit| {
            let countdown = match held {
                true => Countdown::start_at(cx.now, self.clocks_wait_until, limit),
                false => Countdown::start(cx.now, limit),
            };
            Deadline { countdown, limit, held, fires_at: None }
        });
        self.shown.mark_changed();
    }

    /// Starts a held deadline if nobody is lacking any more.
    pub fn review_deadline(&mut self, cx: &Cx) {
        let held = self.deadline.filter(|it| it.held && cx.now.tick < self.clocks_wait_until);
        if let Some(Deadline { limit, .. }) = held.filter(|_| !self.lacks_a_recovered_player(cx)) {
            self.set_deadline(cx, Some(limit));
        }
    }

    /// A pause waits for nobody in particular, and so for everybody.
    fn lacks_a_recovered_player(&self, cx: &Cx) -> bool {
        let awaited = self.turn.waiting_for;
        let lacking = self
            .roster
            .seats_where(|chair| chair.player().is_some_and(|id| cx.players[id].recovered));
        lacking.iter().any(|seat| awaited.is_empty() || awaited.contains(seat))
    }
}
