//! Who may add and remove a room's bots, and when they are wanted.

use bullpen_shared::protocol::{Ending, Phase, Refusal, Role};

use super::{Cx, Room};
use crate::journal::PlayerId;

impl Room {
    pub fn bots(&self) -> impl Iterator<Item = PlayerId> {
        self.roster.players().filter(|id| id.is_bot())
    }

    pub fn awaited_bots(&self) -> impl Iterator<Item = PlayerId> {
        let awaited = self.turn.waiting_for.iter().filter(|_| self.turn.phase == Phase::Playing);
        awaited
            .filter_map(|seat| self.roster.chairs[seat.index()].player())
            .filter(|id| id.is_bot())
    }

    /// After a match, its bot makes way for the next.
    pub fn make_place_for_bot(&mut self, cx: &mut Cx, asker: PlayerId) -> Result<(), Refusal> {
        self.check_keeper_of_bots(asker)?;
        if self.roster.is_spectator(asker) {
            return Err(Refusal::NotSeated);
        }
        let beaten = self.bots().next().filter(|_| self.result.is_some());
        if let Some(bot) = beaten {
            self.leave(cx, bot, Ending::Left);
        }
        if self.free_seats() == 0 { Err(Refusal::RoomFull { code: self.code }) } else { Ok(()) }
    }

    /// The host, or where there is none, any player.
    pub(super) fn check_keeper_of_bots(&self, id: PlayerId) -> Result<(), Refusal> {
        match (self.host, self.roster.role(id)) {
            (None, Some(Role::Seated(_) | Role::Newcomer)) => Ok(()),
            (None, _) => Err(Refusal::NotSeated),
            (Some(_), _) => self.check_host(id),
        }
    }
}
