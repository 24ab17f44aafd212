//! Judging what a client asks for.

use std::sync::Arc;

use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::{Ending, Event, Notice, Refusal, Request, Stage, ToServer};
use bullpen_shared::text::{Name, Text};

use super::Hall;
use super::queries::{Asker, Query};
use super::room::{Cx, Room};
use crate::clock::Now;
use crate::journal::PlayerId;
use crate::log::Entry;
use crate::rate::Rate;

const MAX_MUTED: usize = 100;
/// A longer line counts as several. The longest still fits the smallest burst, which is five.
const BYTES_PER_LINE: usize = 500;
const LINE_OVERHEAD_BYTES: usize = 80;

impl Hall {
    pub fn handle_request(&mut self, now: Now, client: ClientId, message: ToServer) {
        let Some(id) = self.players.by_client(client) else { return };
        let ToServer { number, request } = message;
        let (asker, player) = (Asker { player: id, client, number }, &mut self.players[id]);
        let repeated = number <= player.judged.number;
        player.judged.number = player.judged.number.max(number);
        let paced =
            if request.is_automatic() { Ok(()) } else { pace(&mut player.requests, now, 1) };
        // Asking the store twice does no harm, and its first answer may have been lost.
        let query = match request {
            Request::Rename(name) => {
                let key = player.key;
                paced.and_then(|()| pace(&mut player.chat, now, 1)).map(|()| Query::IsTaken {
                    asker,
                    key,
                    name,
                })
            }
            Request::LookUp(lookup) => paced
                .and_then(|()| pace(&mut player.lookups, now, 1))
                .map(|()| Query::LookUp { asker, lookup }),
            // One that was judged before a reconnect is only answered again.
            _ if repeated => return self.answer(now, asker, Ok(())),
            request => {
                let verdict = paced.and_then(|()| self.judge(now, id, client, request));
                return self.answer(now, asker, verdict);
            }
        };
        match query {
            Ok(query) => self.players.ask(query),
            Err(refusal) => self.answer(now, asker, Err(refusal)),
        }
    }

    pub(super) fn answer(&mut self, now: Now, asker: Asker, verdict: Result<(), Refusal>) {
        if let Err(refusal) = verdict {
            self.refuse(asker.player, refusal);
        }
        if let Some(update) = self.players.touch(asker.player) {
            update.answers = Some(asker.number);
        }
        self.publish(now);
    }

    pub(super) fn refuse(&mut self, id: PlayerId, refusal: Refusal) {
        let name = self.players[id].name.clone();
        self.players.log(Entry::Refused { name, refusal: refusal.clone() });
        self.players.tell(id, Event::Refused(refusal));
    }

    fn judge(
        &mut self,
        now: Now,
        id: PlayerId,
        client: ClientId,
        request: Request,
    ) -> Result<(), Refusal> {
        match request {
            _ if self.draining && request.begins_a_game() => return Err(Refusal::Draining),
            Request::Say { line, stage } => self.say(now, id, line, stage)?,
            Request::Act { action, stage } => {
                self.ask_room(now, id, |room, cx| room.act(cx, id, action, stage, None))?;
            }
            Request::Join(code) => self.join(now, id, code)?,
            Request::Watch(code) => self.watch(now, id, code)?,
            Request::Create { game, settings } => self.create(now, id, game, &settings)?,
            Request::Leave => self.ask_room(now, id, |room, cx| {
                room.leave(cx, id, Ending::Left);
                Ok(())
            })?,
            Request::Queue(game) => self.queue(now, id, game)?,
            Request::Cancel => self.cancel(id)?,
            Request::Browse(page) => {
                let page = page.filter(|_| self.players[id].room.is_none());
                self.directory.browse(id, page, self.players.present());
            }
            Request::ListRooms(page) => {
                let list = self.directory.list(page, self.players.present());
                self.players.tell(id, Event::Rooms(Arc::new(list)));
            }
            // The wait may be over by now, which is no fault of the client's.
            Request::Loaded => drop(self.ask_room(now, id, |room, cx| room.loaded(cx, id))),
            Request::Start => self.ask_room(now, id, |room, cx| room.start(cx, id))?,
            Request::Resign => self.ask_room(now, id, |room, cx| room.resign(cx, id))?,
            Request::Rematch => self.ask_room(now, id, |room, cx| room.offer_rematch(cx, id))?,
            Request::Bot { level, game } => self.ask_for_bot(now, id, level, game)?,
            Request::Kick(name) => self.ask_room(now, id, |room, cx| room.remove(cx, id, name))?,
            Request::Mute(name) => self.set_muted(id, &name, true)?,
            Request::Unmute(name) => self.set_muted(id, &name, false)?,
            Request::Quit => self.quit(now, id, client),
            Request::Rename(_) | Request::LookUp(_) => unreachable!("these go to the store"),
        }
        Ok(())
    }

    fn say(&mut self, now: Now, id: PlayerId, text: Text, stage: Stage) -> Result<(), Refusal> {
        let room = self.players[id].room;
        let heard =
            room.map(|code| self.in_room(now, code, |room, _| Ok(room.hear(id, &text, stage))));
        if let Some(heard) = heard.transpose()?.flatten() {
            let said = (heard.quoted && !self.is_silenced(id)).then_some(text);
            return self.ask_room(now, id, |room, cx| room.act(cx, id, heard.action, stage, said));
        } else if text.is_empty() {
            return Ok(());
        } else if self.is_silenced(id) {
            return Err(Refusal::Silenced);
        }
        pace(&mut self.players[id].chat, now, 1 + text.len() / BYTES_PER_LINE)?;
        let place = room.and_then(|code| self.rooms.get_mut(&code));
        let recent = place.map_or(&mut self.lobby.recent, |room| &mut room.recent);
        pace(&mut recent.chat_bytes, now, LINE_OVERHEAD_BYTES + text.len())?;
        let chat = Event::Chat { from: self.players[id].name.clone(), text };
        match room {
            Some(code) => self.in_room(now, code, |room, cx| room.chat(cx, id, chat)),
            None => self.lobby.say(&mut self.players, Some(id), chat),
        }
        Ok(())
    }

    pub(super) fn rename(
        &mut self,
        now: Now,
        id: PlayerId,
        name: Name,
        taken: bool,
    ) -> Result<(), Refusal> {
        let old = self.players[id].name.clone();
        if name != old {
            // A name is announced, and so could be used to talk.
            if self.is_silenced(id) {
                return Err(Refusal::Silenced);
            }
            self.players.rename(id, name.clone(), taken)?;
            let notice = Notice::Renamed { old, name };
            match self.players[id].room {
                Some(code) => self.in_room(now, code, |room, cx| room.mention(cx, id, notice)),
                None => self.lobby.mention(&mut self.players, id, notice),
            }
        }
        Ok(())
    }

    fn is_silenced(&self, id: PlayerId) -> bool {
        self.silenced.contains(&self.players[id].key)
    }

    fn set_muted(&mut self, id: PlayerId, name: &Name, mute: bool) -> Result<(), Refusal> {
        let other = self.players.by_name(name)?;
        let name = self.players[other].name.clone();
        let muted = &mut self.players[id].muted;
        muted.retain(|&muted| muted != other);
        if other == id {
            return Err(Refusal::NotYourself);
        } else if mute && muted.len() >= MAX_MUTED {
            return Err(Refusal::TooManyMuted);
        }
        muted.extend(mute.then_some(other));
        self.players
            .notify(id, if mute { Notice::Muted { name } } else { Notice::Unmuted { name } });
        Ok(())
    }

    pub(super) fn ask_room(
        &mut self,
        now: Now,
        id: PlayerId,
        ask: impl FnOnce(&mut Room, &mut Cx) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let code = self.players[id].room.ok_or(Refusal::NotInRoom)?;
        self.in_room(now, code, ask)
    }
}

fn pace(rate: &mut Rate, now: Now, cost: usize) -> Result<(), Refusal> {
    if rate.allows_cost(now.time, cost as u32) { Ok(()) } else { Err(Refusal::TooFast) }
}
