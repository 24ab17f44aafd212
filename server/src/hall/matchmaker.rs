//! The queues: one for each game. The closest rating is chosen, within a reach that grows.

use std::collections::BTreeMap;

use bullpen_shared::games::{GameKind, room};
use bullpen_shared::protocol::{self, Notice, Refusal};

use super::Hall;
use super::room::Origin;
use crate::clock::{Now, Tick};
use crate::journal::PlayerId;

const FIRST_REACH: u32 = 100;
const REACH_PER_SECOND: u32 = 50;

/// A player has at most one, so they can never be matched with themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub game: GameKind,
    pub since: Tick,
    pub holder: PlayerId,
}

impl Ticket {
    /// How far apart in rating its holder's opponent may be.
    fn reach(self, now: Now) -> u32 {
        FIRST_REACH + REACH_PER_SECOND * now.seconds_since(self.since)
    }
}

/// The tickets of connected players, with their ratings. One who is away keeps theirs, but out of
/// the queue.
///
/// Any two are more than the first reach apart, so a queue is short however many use it.
#[derive(Default)]
pub(super) struct Matchmaker(BTreeMap<Ticket, i16>);

impl Matchmaker {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn withdraw(&mut self, ticket: Ticket) {
        self.0.remove(&ticket);
    }

    /// Takes an opponent's ticket out of the queue, or else puts this one in.
    fn pair(&mut self, now: Now, ticket: Ticket, rating: i16) -> Option<Ticket> {
        self.withdraw(ticket);
        let rivals = self.0.iter().filter(|(other, _)| other.game == ticket.game);
        let gaps = rivals.map(|(&other, theirs)| (u32::from(theirs.abs_diff(rating)), other));
        let closest =
            gaps.filter(|&(gap, other)| gap <= other.reach(now).max(ticket.reach(now))).min();
        let opponent = closest.map(|(_, other)| other);
        match opponent {
            Some(opponent) => self.0.remove(&opponent),
            None => self.0.insert(ticket, rating),
        };
        opponent
    }
}

impl Hall {
    pub(super) fn queue(&mut self, now: Now, id: PlayerId, game: GameKind) -> Result<(), Refusal> {
        self.check_free_to_move(id)?;
        self.check_space_for_a_room()?;
        if self.players[id].ticket.is_none_or(|ticket| ticket.game != game) {
            self.leave_room(now, id);
            self.tear_up_ticket(id);
            self.players.notify(id, Notice::Queued { game });
            self.enter_queue(now, Ticket { game, since: now.tick, holder: id });
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.tear_up_ticket(id).ok_or(Refusal::NotQueued)?;
        self.players.notify(id, Notice::LeftQueue);
        Ok(())
    }

    pub(super) fn enter_queue(&mut self, now: Now, ticket: Ticket) {
        if self.draining {
            return;
        }
        let id = ticket.holder;
        self.players[id].ticket = Some(ticket);
        self.players.touch(id);
        self.schedule_player(now, id);
        if self.players.online(id).is_none() {
            return;
        }
        let rating = self.players[id].skill(ticket.game).points();
        let Some(opponent) = self.matchmaker.pair(now, ticket, rating) else { return };
        let mut settings = self.config.room_defaults(ticket.game);
        settings.switch_on(&room::PUBLIC);
        let mut tickets = [opponent, ticket];
        tickets.sort_by_key(|ticket| ticket.since);
        let code = self.open_room(settings, Origin::Queue(tickets.map(Some)));
        tickets.iter().for_each(|ticket| self.step_into(code, ticket.holder));
        self.in_room(now, code, |room, cx| room.seat_pair(cx, tickets.map(|t| t.holder)));
    }

    /// Another second has passed, and the ticket reaches further.
    pub(super) fn keep_waiting(&mut self, now: Now, id: PlayerId) {
        if let Some(ticket) = self.players[id].ticket {
            self.enter_queue(now, ticket);
        }
        let waited = self.players[id].ticket.map(|ticket| now.seconds_since(ticket.since));
        if waited == Some(protocol::Ticket::BOT_OFFER_SECONDS)
            && self.players.bots < self.config.limits.bots
        {
            self.players.notify(id, Notice::BotOffered);
        }
    }

    pub(super) fn tear_up_ticket(&mut self, id: PlayerId) -> Option<Ticket> {
        let ticket = self.players[id].ticket.take()?;
        self.matchmaker.withdraw(ticket);
        self.players.touch(id);
        Some(ticket)
    }
}
