//! What only a match for two has: the loading wait, a result, resigning and the rematch.

use std::cmp::Ordering;
use std::time::Duration;

use bullpen_shared::games::{Outcome, Seat, Seats};
use bullpen_shared::protocol::{Ending, MatchResult, Notice, Phase, Refusal};

use rand::RngExt;

use super::{Cx, Departure, Origin, Room};
use crate::journal::{PlayerId, Skill};

const LOADING_LIMIT: Duration = Duration::from_secs(20);
const REMATCH_LIMIT: Duration = Duration::from_secs(30);

impl Room {
    pub fn seat_pair(&mut self, cx: &mut Cx, pair: [PlayerId; 2]) {
        for (id, opponent) in pair.into_iter().zip(pair.into_iter().rev()) {
            cx.players.notify(id, Notice::Matched { name: cx.players[opponent].name.clone() });
            self.roster.add_newcomer(id);
        }
        self.gather(cx);
    }

    /// Whether leaving would cost this player a match.
    pub fn binds(&self, id: PlayerId) -> bool {
        self.match_is_running() && self.roster.seat_of(id).is_some()
    }

    pub fn loaded(&mut self, cx: &mut Cx, id: PlayerId) -> Result<(), Refusal> {
        let seat = self.roster.seat_of(id).filter(|_| self.turn.phase == Phase::Loading);
        self.turn.waiting_for = self.turn.waiting_for.without(seat.ok_or(Refusal::NoMatch)?);
        self.shown.mark_changed();
        self.unsaved = true;
        if self.turn.waiting_for.is_empty() {
            self.begin_next_round(cx);
        }
        Ok(())
    }

    pub fn resign(&mut self, cx: &mut Cx, id: PlayerId) -> Result<(), Refusal> {
        let begun = self.match_is_running() && self.turn.phase != Phase::Loading;
        let seat = self.roster.seat_of(id).filter(|_| begun).ok_or(Refusal::NoMatch)?;
        self.forfeit_match(cx, seat.into(), Ending::Resigned);
        Ok(())
    }

    pub fn offer_rematch(&mut self, cx: &mut Cx, id: PlayerId) -> Result<(), Refusal> {
        let seat = self.roster.seat_of(id).filter(|_| self.result.is_some());
        let seat = seat.ok_or(Refusal::MatchNotOver)?;
        let opponent = &self.roster.chairs[seat.opponent().index()];
        opponent.player().ok_or(Refusal::OpponentLeft)?;
        if opponent.wants_rematch || opponent.occupant.is_bot() {
            self.match_opener = self.match_opener.opponent();
            if let Origin::Queue(tickets) = &mut self.origin {
                *tickets = [None; 2];
            }
            self.begin_loading(cx);
        } else if !std::mem::replace(&mut self.roster.chairs[seat.index()].wants_rematch, true) {
            self.mention(cx, id, Notice::RematchOffered { name: cx.players[id].name.clone() });
            self.enter_stage(cx, Phase::Over, Seats::NONE, Some(REMATCH_LIMIT));
        }
        Ok(())
    }

    pub(super) fn match_is_running(&self) -> bool {
        !self.is_table() && self.turn.phase != Phase::Waiting && self.result.is_none()
    }

    /// Starts afresh with whoever is seated, and begins loading if they are two.
    pub(super) fn gather(&mut self, cx: &mut Cx) {
        let by_lot = self.game().opener_by_lot();
        self.match_opener = Seat(if by_lot { cx.lots.rng.random_range(0..2) } else { 0 });
        self.roster.chairs.iter_mut().for_each(|chair| chair.wins = 0);
        self.begin_loading(cx);
    }

    fn begin_loading(&mut self, cx: &mut Cx) {
        // A tally of whole matches lasts through a rematch; a tally of rounds cannot.
        let keep_tally = self.game().rounds() == 1;
        self.wait(cx);
        self.round_number = 0;
        for chair in &mut self.roster.chairs {
            (chair.idle_turns, chair.wants_rematch) = (0, false);
            chair.wins *= u32::from(keep_tally);
        }
        if self.roster.chairs.len() == 2 {
            let people = self.roster.seats_where(|chair| !chair.occupant.is_bot());
            self.enter_stage(cx, Phase::Loading, people, Some(LOADING_LIMIT));
        }
    }

    pub(super) fn give_up_loading(&mut self, cx: &mut Cx) {
        let late = self.turn.waiting_for.iter().map(|seat| &self.roster.chairs[seat.index()]);
        for id in late.filter_map(|chair| chair.player()).collect::<Vec<_>>() {
            self.announce(cx, Notice::NeverLoaded { name: cx.players[id].name.clone() });
            self.show_out(cx, Departure { player: id, ticket: None });
        }
        self.call_off(cx);
    }

    pub(super) fn lose_player(&mut self, cx: &mut Cx, seat: Seat, ending: Ending) {
        match self.turn.phase {
            Phase::Loading => self.call_off(cx),
            _ if self.result.is_some() => self.withdraw_rematch(cx),
            // Or a host who is losing could win by removing the opponent.
            _ if ending == Ending::Removed => self.end_match(cx, None, ending),
            _ => self.forfeit_match(cx, seat.into(), ending),
        }
    }

    pub(super) fn forfeit_match(&mut self, cx: &mut Cx, losers: Seats, ending: Ending) {
        let winner = [Seat(0), Seat(1)].into_iter().find(|&seat| !losers.contains(seat));
        let not_back = |seat: Seat| cx.players[self.roster.chairs[seat.index()].occupant].recovered;
        if winner.is_some_and(not_back)
            && matches!(ending, Ending::NeverReturned | Ending::TimedOut)
        {
            return self.end_match(cx, None, Ending::Abandoned);
        }
        if let Some(winner) = winner.filter(|_| self.game().rounds() == 1) {
            self.roster.chairs[winner.index()].wins += 1;
        }
        self.end_match(cx, winner, ending);
    }

    pub(super) fn decide_match(&mut self, cx: &mut Cx, last_round: Outcome) {
        let winner = match self.roster.chairs[0].wins.cmp(&self.roster.chairs[1].wins) {
            _ if self.game().rounds() == 1 => last_round.winner(),
            Ordering::Greater => Some(Seat(0)),
            Ordering::Less => Some(Seat(1)),
            Ordering::Equal => None,
        };
        self.end_match(cx, winner, Ending::Played);
    }

    pub(super) fn lapse_rematch(&mut self, cx: &mut Cx) {
        self.announce(cx, Notice::RematchLapsed);
        self.withdraw_rematch(cx);
    }

    fn withdraw_rematch(&mut self, cx: &mut Cx) {
        self.roster.chairs.iter_mut().for_each(|chair| chair.wants_rematch = false);
        self.shown.mark_info_stale();
        self.enter_stage(cx, Phase::Over, Seats::NONE, None);
    }

    fn end_match(&mut self, cx: &mut Cx, winner: Option<Seat>, ending: Ending) {
        let decided = winner.is_some() || ending == Ending::Played;
        let skills = (self.is_rated() && decided).then(|| self.rate(cx, winner));
        let rating_changes =
            skills.map(|both| both.map(|[before, after]| after.points() - before.points()));
        let id = self.archive(cx, winner, ending, skills);
        self.result = Some(MatchResult { winner, ending, id, rating_changes });
        let notice = match winner.map(|seat| self.roster.chairs[seat.index()].name(cx.players)) {
            Some(name) => Notice::MatchWon { name, ending },
            None => Notice::MatchDrawn { ending },
        };
        self.announce(cx, notice);
        for (seat, [before, after]) in skills.into_iter().flatten().enumerate() {
            let (name, rating) =
                (self.roster.chairs[seat].name(cx.players), after.shown(cx.now.date));
            self.announce(
                cx,
                Notice::Rated { name, rating, change: after.points() - before.points() },
            );
        }
        self.withdraw_rematch(cx);
    }

    /// Returns each seat's skill before and after.
    fn rate(&self, cx: &mut Cx, winner: Option<Seat>) -> [[Skill; 2]; 2] {
        let ids = [0, 1].map(|seat| self.roster.chairs[seat].occupant);
        let before = ids.map(|id| cx.players[id].skill(self.game()));
        let after = Skill::after_match(before, winner, cx.now.date);
        [0, 1].map(|seat| {
            cx.players[ids[seat]].set_skill(self.game(), after[seat]);
            [before[seat], after[seat]]
        })
    }

    /// A match that never began. A room from the queue closes, and its player goes back there.
    fn call_off(&mut self, cx: &mut Cx) {
        self.gather(cx);
        let Origin::Queue(tickets) = self.origin else { return };
        self.announce(cx, Notice::CalledOff);
        for player in self.roster.members().collect::<Vec<_>>() {
            let matched = !self.roster.is_spectator(player);
            let ticket =
                tickets.into_iter().flatten().find(|ticket| matched && ticket.holder == player);
            self.show_out(cx, Departure { player, ticket });
        }
    }
}
