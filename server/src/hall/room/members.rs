//! Letting people into a room and out of it.

use bullpen_shared::games::{Format, Seat};
use bullpen_shared::protocol::{Ending, Notice, Phase, Refusal, Role};
use bullpen_shared::text::Name;

use super::roster::remember;
use super::{Cx, Departure, Origin, Room};
use crate::hall::players::Presence;
use crate::journal::PlayerId;

impl Room {
    pub fn free_seats(&self) -> u8 {
        let seats = match (self.format, &self.origin) {
            (Format::Table { seats }, _) => seats,
            (Format::Match, Origin::Queue(_)) => 0,
            (Format::Match, _) => 2,
        };
        seats.saturating_sub(self.roster.players().count() as u8)
    }

    pub fn check_seat_for(&self, id: PlayerId) -> Result<(), Refusal> {
        match self.roster.role(id) {
            Some(Role::Seated(_) | Role::Newcomer) => Err(Refusal::AlreadySeated),
            _ if self.roster.removed.contains(&id) => Err(Refusal::RemovedFromRoom),
            _ if self.free_seats() == 0 => Err(Refusal::RoomFull { code: self.code }),
            _ => Ok(()),
        }
    }

    pub fn check_watching_for(&self, id: PlayerId, limit: usize) -> Result<(), Refusal> {
        match self.roster.role(id) {
            Some(Role::Spectator) => Err(Refusal::AlreadyWatching),
            _ if self.roster.removed.contains(&id) => Err(Refusal::RemovedFromRoom),
            _ if self.roster.spectators() >= limit => Err(Refusal::TooManySpectators),
            _ => Ok(()),
        }
    }

    pub fn seat(&mut self, cx: &mut Cx, id: PlayerId) {
        self.greet(cx, id);
        self.roster.add_newcomer(id);
        let name = cx.players[id].name.clone();
        self.mention(cx, id, Notice::Arrived { name: name.clone() });
        let untouched = self.play.as_ref().is_some_and(|play| play.untouched);
        match self.turn.phase {
            _ if !self.is_table() => self.gather(cx),
            Phase::Waiting if self.awaits_host => self.wait(cx),
            Phase::Waiting => self.begin_next_round(cx),
            Phase::Playing if untouched => self.begin_round(cx, self.opener),
            _ => self.announce(cx, Notice::SeatedNextRound { name }),
        }
    }

    pub fn watch(&mut self, cx: &mut Cx, id: PlayerId) {
        self.greet(cx, id);
        let name = cx.players[id].name.clone();
        if self.roster.role(id).is_some() {
            self.shown.mark_info_stale();
        }
        let seat = self.roster.add_spectator(id, name.clone());
        self.mention(cx, id, Notice::Watching { name });
        self.vacate(cx, seat, Ending::Left);
    }

    pub fn leave(&mut self, cx: &mut Cx, id: PlayerId, ending: Ending) {
        let name = cx.players[id].name.clone();
        let notice = match ending {
            Ending::Removed => Notice::Removed { name },
            _ => Notice::Left { name },
        };
        self.mention(cx, id, notice);
        let seat = self.show_out(cx, Departure { player: id, ticket: None });
        self.vacate(cx, seat, ending);
    }

    pub fn remove(&mut self, cx: &mut Cx, by: PlayerId, name: Name) -> Result<(), Refusal> {
        let bot = self.bots().find(|&bot| cx.players[bot].name.eq_ignore_ascii_case(&name));
        if let Some(bot) = bot {
            return self.check_keeper_of_bots(by).map(|()| self.leave(cx, bot, Ending::Removed));
        }
        self.check_host(by)?;
        let id = cx.players.by_name(&name)?;
        if id == by {
            return Err(Refusal::NotYourself);
        }
        self.roster.role(id).ok_or(Refusal::UnknownPlayer { name })?;
        remember(&mut self.roster.removed, id);
        self.leave(cx, id, Ending::Removed);
        Ok(())
    }

    pub fn start(&mut self, cx: &mut Cx, by: PlayerId) -> Result<(), Refusal> {
        self.check_host(by)?;
        if !self.awaits_host || self.roster.players().all(PlayerId::is_bot) {
            return Err(Refusal::NothingToStart);
        }
        self.awaits_host = false;
        self.begin_next_round(cx);
        Ok(())
    }

    /// A member's connection has dropped, or has come back.
    pub fn note_presence(&mut self, cx: &mut Cx, id: PlayerId) {
        if !self.roster.is_spectator(id) {
            let name = cx.players[id].name.clone();
            let notice = match cx.players[id].presence {
                Presence::Away(kept) => Notice::Away { name, seconds: kept.seconds_left(cx.now) },
                _ => Notice::Returned { name },
            };
            self.mention(cx, id, notice);
        }
    }

    /// Takes someone off the roster, and returns the seat that they had in this round.
    pub(super) fn show_out(&mut self, cx: &mut Cx, departure: Departure) -> Option<Seat> {
        let id = departure.player;
        self.departures.push(departure);
        self.note_change_of(id);
        let seat = self.roster.remove(id, cx.players[id].name.clone());
        if self.host == Some(id) {
            self.host = self.roster.members().find(|id| !id.is_bot());
            if let Some(host) = self.host {
                self.announce(cx, Notice::NewHost { name: cx.players[host].name.clone() });
            }
        }
        seat
    }

    fn vacate(&mut self, cx: &mut Cx, seat: Option<Seat>, ending: Ending) {
        match (seat, self.turn.phase) {
            (None, _) => {}
            (Some(_), Phase::Waiting) => self.wait(cx),
            (Some(seat), _) if self.is_table() => self.play_on_without(cx, seat),
            (Some(seat), _) => self.lose_player(cx, seat, ending),
        }
    }

    fn greet(&mut self, cx: &mut Cx, id: PlayerId) {
        if self.roster.role(id).is_none() {
            cx.players.notify(id, Notice::Entered { code: self.code });
        }
    }

    pub(super) fn check_host(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.host == Some(id) { Ok(()) } else { Err(Refusal::NotHost) }
    }
}
