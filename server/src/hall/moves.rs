//! Moving players between the lobby and the rooms. A refused move leaves them where they were.

use bullpen_shared::games::{Format, GameKind, Settings, room};
use bullpen_shared::protocol::{Ending, Refusal, RoomCode, Stage};
use bullpen_shared::text::Text;
use rand::RngExt;

use super::Hall;
use super::room::{Departure, Origin, Room};
use crate::clock::Now;
use crate::journal::{PlayerId, Setup};

impl Hall {
    pub(super) fn join(
        &mut self,
        now: Now,
        id: PlayerId,
        code: Option<RoomCode>,
    ) -> Result<(), Refusal> {
        let at_table = self.players[id].room.filter(|code| self.rooms[code].is_table());
        let Some(code) = code.or(at_table).or_else(|| self.open_table_for(id)) else {
            let is_table = |game: &&GameKind| matches!(game.format(), Format::Table { .. });
            let game = *GameKind::ALL.iter().find(is_table).ok_or(Refusal::NotInRoom)?;
            let mut settings = self.config.room_defaults(game);
            settings.switch_on(&room::PUBLIC);
            return self.found_room(now, id, settings, Origin::DropIn);
        };
        self.room(code)?.check_seat_for(id)?;
        self.move_into(now, id, code)?;
        self.in_room(now, code, |room, cx| room.seat(cx, id));
        Ok(())
    }

    pub(super) fn watch(&mut self, now: Now, id: PlayerId, code: RoomCode) -> Result<(), Refusal> {
        self.room(code)?.check_watching_for(id, self.config.limits.spectators_per_room)?;
        self.move_into(now, id, code)?;
        self.in_room(now, code, |room, cx| room.watch(cx, id));
        Ok(())
    }

    pub(super) fn create(
        &mut self,
        now: Now,
        id: PlayerId,
        game: GameKind,
        changes: &[(Text, Text)],
    ) -> Result<(), Refusal> {
        let mut settings = self.config.room_defaults(game);
        changes.iter().try_for_each(|(key, value)| settings.set(key, value))?;
        self.found_room(now, id, settings, Origin::Created(id))
    }

    pub(super) fn leave_room(&mut self, now: Now, id: PlayerId) {
        if let Some(code) = self.players[id].room {
            self.in_room(now, code, |room, cx| room.leave(cx, id, Ending::Left));
        }
    }

    /// Only `/leave` and `/resign` give up a match; no other command does it by the way.
    pub(super) fn check_free_to_move(&self, id: PlayerId) -> Result<(), Refusal> {
        let bound = self.players[id].room.is_some_and(|code| self.rooms[&code].binds(id));
        if bound { Err(Refusal::InMatch) } else { Ok(()) }
    }

    pub(super) fn check_space_for_a_room(&self) -> Result<(), Refusal> {
        if self.rooms.len() < self.config.limits.rooms.get() {
            Ok(())
        } else {
            Err(Refusal::TooManyRooms)
        }
    }

    /// The caller must put someone into it.
    pub(super) fn open_room(&mut self, settings: Settings, origin: Origin) -> RoomCode {
        let mut codes = std::iter::repeat_with(|| RoomCode::random(&mut self.lots.rng));
        let code = codes.find(|code| !self.rooms.contains_key(code)).expect("codes never run out");
        // So that an action meant for another room fits no stage of this one.
        let stage = Stage(self.lots.rng.random());
        let setup = Setup { content: self.config.content(settings.game()), settings };
        self.rooms.insert(code, Box::new(Room::new(code, setup, origin, stage)));
        code
    }

    /// The hall's half of going from the lobby into a room.
    pub(super) fn step_into(&mut self, code: RoomCode, id: PlayerId) {
        self.tear_up_ticket(id);
        self.lobby.members.remove(&id);
        self.directory.browse(id, None, 0);
        self.players[id].room = Some(code);
        let content = &self.rooms[&code].setup().content;
        if content.game().has_content() {
            self.players[id].content = Some(content.clone());
        }
        self.players[id].entered = self.players.outbox.serial;
    }

    pub(super) fn enter_lobby(&mut self, id: PlayerId) {
        self.lobby.members.insert(id);
        self.players[id].entered = self.players.outbox.serial;
        self.players.touch(id);
    }

    pub(super) fn receive_departures(&mut self, now: Now, departures: Vec<Departure>) {
        for &Departure { player, .. } in &departures {
            self.players[player].room = None;
            if player.is_bot() {
                self.remove_bot(player);
            } else if self.players[player].is_present() {
                self.enter_lobby(player);
            }
        }
        for ticket in departures.into_iter().filter_map(|departure| departure.ticket) {
            self.enter_queue(now, ticket);
        }
    }

    fn room(&self, code: RoomCode) -> Result<&Room, Refusal> {
        let unknown = || Refusal::UnknownRoom { code: Text::excerpt(&code.to_string()) };
        self.rooms.get(&code).map(Box::as_ref).ok_or_else(unknown)
    }

    fn open_table_for(&self, id: PlayerId) -> Option<RoomCode> {
        let mut codes = self.directory.open_tables().map(|listing| listing.code);
        codes.find(|code| self.rooms[code].check_seat_for(id).is_ok())
    }

    pub(super) fn found_room(
        &mut self,
        now: Now,
        id: PlayerId,
        settings: Settings,
        origin: Origin,
    ) -> Result<(), Refusal> {
        self.check_free_to_move(id)?;
        self.check_space_for_a_room()?;
        self.leave_room(now, id);
        let code = self.open_room(settings, origin);
        self.step_into(code, id);
        self.in_room(now, code, |room, cx| room.seat(cx, id));
        Ok(())
    }

    fn move_into(&mut self, now: Now, id: PlayerId, code: RoomCode) -> Result<(), Refusal> {
        self.check_free_to_move(id)?;
        if self.players[id].room != Some(code) {
            self.leave_room(now, id);
            self.step_into(code, id);
        }
        Ok(())
    }
}
