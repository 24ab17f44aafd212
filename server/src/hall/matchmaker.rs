//! The queues: one for each game, longest wait first.

use std::collections::BTreeSet;

use bullpen_shared::games::{GameKind, room};
use bullpen_shared::protocol::{Notice, Refusal};

use super::Hall;
use super::players::PlayerId;
use super::room::Origin;
use crate::clock::{Now, Tick};

/// A player has at most one, so they can never be matched with themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub game: GameKind,
    pub since: Tick,
    pub holder: PlayerId,
}

/// The tickets of connected players. One who is away keeps theirs, but out of the queue.
#[derive(Default)]
pub(super) struct Matchmaker(BTreeSet<Ticket>);

impl Matchmaker {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn withdraw(&mut self, ticket: Ticket) {
        self.0.remove(&ticket);
    }

    /// Takes an opponent's ticket out of the queue, or else puts this one in.
    fn pair(&mut self, ticket: Ticket) -> Option<Ticket> {
        let first = Ticket { since: Tick(0), holder: PlayerId::FIRST, ..ticket };
        let opponent = self.0.range(first..).next().filter(|t| t.game == ticket.game).copied();
        match opponent {
            Some(opponent) => self.0.remove(&opponent),
            None => self.0.insert(ticket),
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
        let id = ticket.holder;
        self.players[id].ticket = Some(ticket);
        self.players.touch(id);
        self.schedule_player(now, id);
        if self.players.online(id).is_none() {
            return;
        }
        let Some(opponent) = self.matchmaker.pair(ticket) else { return };
        let mut settings = self.config.room_defaults(ticket.game);
        settings.switch_on(&room::PUBLIC);
        let mut tickets = [opponent, ticket];
        tickets.sort_by_key(|ticket| ticket.since);
        let code = self.open_room(settings, Origin::Queue(tickets.map(Some)));
        tickets.iter().for_each(|ticket| self.step_into(code, ticket.holder));
        self.in_room(now, code, |room, cx| room.seat_pair(cx, tickets.map(|t| t.holder)));
    }

    pub(super) fn tear_up_ticket(&mut self, id: PlayerId) -> Option<Ticket> {
        let ticket = self.players[id].ticket.take()?;
        self.matchmaker.withdraw(ticket);
        self.players.touch(id);
        Some(ticket)
    }
}
