//! What viewers see of a room. The large parts are built once per change, not once per viewer.

use std::sync::Arc;

use bullpen_shared::cache::prefetch;
use bullpen_shared::games::{Seat, View, room};
use bullpen_shared::protocol::{self, Listing, Role, RoomInfo, RoomSnapshot, SeatInfo};

use super::roster::Chair;
use super::{Cx, Room};
use crate::clock::Now;
use crate::hall::directory::Listed;
use crate::hall::players::Presence;
use crate::journal::PlayerId;

/// A stale part is `None` or empty until [`Room::show`].
#[derive(Default)]
pub(super) struct Shown {
    info: Option<Arc<RoomInfo>>,
    /// The game's one view; or each seat's, and then if anybody has none, the spectators'.
    views: Vec<Arc<View>>,
    changed: bool,
}

impl Shown {
    pub fn prefetch_parts(&self) {
        self.info.iter().for_each(|info| prefetch(&**info));
        prefetch(&self.views[..]);
    }

    pub fn prefetch_views(&self) {
        self.views.iter().for_each(|view| prefetch(&**view));
    }

    pub fn mark_changed(&mut self) {
        self.changed = true;
    }

    pub fn mark_info_stale(&mut self) {
        self.info = None;
        self.changed = true;
    }

    /// Told of each one, a thousand spectators would cost a million updates to gather. So a crowd's
    /// size is told when it has changed by a twentieth.
    pub fn note_crowd(&mut self, spectators: usize) {
        let told = self.info.as_ref().map_or(0, |info| info.spectators as usize);
        if told.abs_diff(spectators) * 20 >= told {
            self.mark_info_stale();
        }
    }

    pub fn mark_views_stale(&mut self) {
        self.views.clear();
        self.changed = true;
    }
}

impl Room {
    /// The seconds that a member's seat is kept for have changed.
    pub fn redescribe(&mut self, id: PlayerId) {
        if self.roster.seat_of(id).is_some() {
            self.shown.mark_info_stale();
        }
    }

    /// Rebuilds what is stale, and has it sent. Returns whether the room was described anew.
    pub fn show(&mut self, cx: &mut Cx) -> bool {
        if !std::mem::take(&mut self.shown.changed) {
            return false;
        }
        for member in self.roster.members() {
            cx.players.touch(member);
        }
        if let Some(play) = &self.play {
            let seats = (0..self.seats_with_a_view() as u8).map(|seat| Some(Seat(seat)));
            let is_watched = self.game().has_one_view()
                || self.roster.spectators() + self.roster.newcomers.len() > 0;
            let viewers = seats.chain(is_watched.then_some(None)).skip(self.shown.views.len());
            self.shown.views.extend(viewers.map(|viewer| Arc::new(play.round.view(viewer))));
        }
        let stale = self.shown.info.is_none();
        if stale {
            self.shown.info = Some(Arc::new(self.describe(cx)));
        }
        stale
    }

    pub fn snapshot(&self, now: Now, viewer: PlayerId) -> RoomSnapshot {
        let role = self.roster.role(viewer).unwrap_or(Role::Spectator);
        let own_view = role.seat().map(Seat::index).filter(|&seat| seat < self.seats_with_a_view());
        RoomSnapshot {
            info: self.shown.info.clone().expect("a room is shown after every change"),
            role,
            turn: self.turn,
            seconds_left: self.deadline.map(|deadline| deadline.countdown.seconds_left(now)),
            view: self.shown.views.get(own_view.unwrap_or(self.seats_with_a_view())).cloned(),
        }
    }

    fn seats_with_a_view(&self) -> usize {
        if self.game().has_one_view() { 0 } else { self.roster.chairs.len() }
    }

    /// Its entry in the list of public rooms.
    pub fn listed(&self) -> Option<Listed> {
        let public = self.setup.settings.is_on(&room::PUBLIC) && !self.is_empty();
        let info = self.shown.info.as_ref().filter(|_| public)?;
        let seated = info.seats.iter().filter(|seat| seat.presence != protocol::Presence::Gone);
        let players = seated.map(|seat| &seat.name).chain(&info.newcomers).cloned().collect();
        let (game, free_seats) = (self.game(), self.free_seats());
        let listing = Listing { code: self.code, game, players, free_seats };
        Some(Listed { listing, drop_in: self.is_table() })
    }

    fn describe(&self, cx: &Cx) -> RoomInfo {
        let describe_seat = |chair: &Chair| SeatInfo {
            name: chair.name(cx.players),
            wins: chair.wins,
            wants_rematch: chair.wants_rematch,
            bot: chair.player().and_then(|id| cx.players[id].level()),
            rating: chair
                .player()
                .filter(|_| self.is_rated())
                .map(|id| cx.players[id].skill(self.game()).shown(cx.now.date)),
            presence: match chair.player().map(|id| &cx.players[id].presence) {
                Some(Presence::Away(kept)) => {
                    protocol::Presence::Away { seconds_left: kept.seconds_left(cx.now) }
                }
                Some(_) => protocol::Presence::Here,
                None => protocol::Presence::Gone,
            },
        };
        RoomInfo {
            code: self.code,
            settings: self.setup.settings.clone(),
            host: self.host.map(|host| cx.players[host].name.clone()),
            seats: self.roster.chairs.iter().map(describe_seat).collect(),
            newcomers: self.roster.newcomers.iter().map(|chair| chair.name(cx.players)).collect(),
            spectators: self.roster.spectators() as u32,
            round: self.round_number,
            rounds: (!self.is_table()).then(|| self.game().rounds()),
            result: self.result,
        }
    }
}
