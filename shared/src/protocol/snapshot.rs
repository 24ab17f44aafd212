//! What one viewer sees, and how it is sent as the parts that changed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Phase, Role, RoomInfo, RoomList, Turn};
use crate::games::{Content, GameKind, Settings, View};
use crate::text::Name;

/// Large parts are shared between viewers, so comparing an unchanged one compares two pointers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub name: Name,
    pub ticket: Option<Ticket>,
    /// Present while the viewer browses.
    pub rooms: Option<Arc<RoomList>>,
    pub room: Option<RoomSnapshot>,
    /// Of the last game entered that has any. It stays, so that it is sent once.
    pub content: Option<Content>,
    /// What a new room of each game starts from on this server. It is sent once.
    pub room_defaults: Arc<[Settings]>,
}

/// A place in a game's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub game: GameKind,
    pub seconds_waited: u32,
}

impl Ticket {
    /// The wait after which a bot is offered.
    pub const BOT_OFFER_SECONDS: u32 = 15;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSnapshot {
    pub info: Arc<RoomInfo>,
    pub role: Role,
    pub turn: Turn,
    pub seconds_left: Option<u16>,
    /// Absent until a round has begun.
    pub view: Option<Arc<View>>,
}

impl RoomSnapshot {
    /// Whether the room waits for this viewer to play.
    pub fn is_my_turn(&self) -> bool {
        self.turn.phase == Phase::Playing && self.waits_for_me()
    }

    pub fn waits_for_me(&self) -> bool {
        self.role.seat().is_some_and(|seat| self.turn.waiting_for.contains(seat))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Whole(Box<Snapshot>),
    Name(Name),
    Ticket(Option<Ticket>),
    Rooms(Option<Arc<RoomList>>),
    Content(Option<Content>),
    Room(Option<RoomSnapshot>),
    Info(Arc<RoomInfo>),
    Role(Role),
    Turn(Turn),
    Countdown(Option<u16>),
    View(Option<Arc<View>>),
}

impl Snapshot {
    /// Adds the parts that turn `old` into this.
    pub fn list_changes_since(&self, old: Option<&Self>, parts: &mut Vec<Part>) {
        let Some(old) = old else { return parts.push(Part::Whole(Box::new(self.clone()))) };
        let Self { name, ticket, rooms, room, content, room_defaults: _ } = self;
        parts.extend(changed(name, &old.name, Part::Name));
        parts.extend(changed(ticket, &old.ticket, Part::Ticket));
        parts.extend(changed(rooms, &old.rooms, Part::Rooms));
        parts.extend(changed(content, &old.content, Part::Content));
        if let (Some(room), Some(old)) = (room, &old.room) {
            let RoomSnapshot { info, role, turn, seconds_left, view } = room;
            parts.extend(changed(info, &old.info, Part::Info));
            parts.extend(changed(role, &old.role, Part::Role));
            parts.extend(changed(turn, &old.turn, Part::Turn));
            // A step may have been lost, so a new turn doesn't count on the last one's.
            let is_new = *seconds_left != old.seconds_left || turn.stage != old.turn.stage;
            parts.extend(is_new.then_some(Part::Countdown(*seconds_left)));
            parts.extend(changed(view, &old.view, Part::View));
        } else {
            parts.extend(changed(room, &old.room, Part::Room));
        }
    }

    /// A part of a room that the replica isn't in, which no honest server sends, is ignored.
    pub fn apply(replica: &mut Option<Self>, part: Part) {
        match (part, replica) {
            (Part::Whole(whole), replica) => *replica = Some(*whole),
            (Part::Name(name), Some(me)) => me.name = name,
            (Part::Ticket(ticket), Some(me)) => me.ticket = ticket,
            (Part::Rooms(rooms), Some(me)) => me.rooms = rooms,
            (Part::Content(content), Some(me)) => me.content = content,
            (Part::Room(room), Some(me)) => me.room = room,
            (Part::Info(info), Some(Self { room: Some(room), .. })) => room.info = info,
            (Part::Role(role), Some(Self { room: Some(room), .. })) => room.role = role,
            (Part::Turn(turn), Some(Self { room: Some(room), .. })) => room.turn = turn,
            (Part::Countdown(left), Some(Self { room: Some(room), .. })) => {
                room.seconds_left = left
            }
            (Part::View(view), Some(Self { room: Some(room), .. })) => room.view = view,
            _ => {}
        }
    }
}

fn changed<T: Clone + PartialEq>(new: &T, old: &T, part: fn(T) -> Part) -> Option<Part> {
    (new != old).then(|| part(new.clone()))
}
