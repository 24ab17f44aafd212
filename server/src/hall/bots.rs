//! Bots as players. One that is waited for pauses, has its move thought out elsewhere, and then
//! asks the room for it as anyone would.

use std::time::Duration;

use bullpen_shared::games::{Action, GameKind};
use bullpen_shared::protocol::{Refusal, RoomCode, Stage};
use bullpen_shared::text::{Level, Name, Text};
use rand::RngExt;

use super::room::Origin;
use super::{Alarm, Effect, Hall};
use crate::bots::{self, Puzzle};
use crate::clock::Now;
use crate::contain::contain;
use crate::journal::PlayerId;

/// Of the time that is left, a pause takes at most this part, and so does the wait for a thread.
const SHARE_OF_TIME_LEFT: u32 = 6;
const MAX_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Bot {
    pub level: Level,
    /// Pausing or thinking.
    busy: bool,
}

/// One action to think out.
#[derive(Debug)]
pub struct Job {
    bot: PlayerId,
    stage: Stage,
    puzzle: Puzzle,
    /// If it has waited this long for a thread, it should be [hurried](Self::think).
    pub patience: Duration,
}

#[derive(Debug)]
pub struct Thought {
    bot: PlayerId,
    stage: Stage,
    /// Or why the bot panicked.
    action: Result<Action, Text>,
}

impl Job {
    /// In a hurry, hard plays as normal does.
    pub fn think(mut self, hurried: bool) -> Thought {
        if hurried && self.puzzle.level == Level::Hard {
            self.puzzle.level = Level::Normal;
        }
        Thought { bot: self.bot, stage: self.stage, action: contain(|| self.puzzle.solve()) }
    }
}

impl Hall {
    pub fn handle_thought(&mut self, now: Now, Thought { bot: id, stage, action }: Thought) {
        let Some(bot) = self.players.bot(id) else { return };
        bot.busy = false;
        match (action, self.players[id].room) {
            // It is refused if the game has moved on meanwhile, and then thinks again.
            (Ok(action), _) => {
                drop(self.ask_room(now, id, |room, cx| room.act(cx, id, action, stage, None)))
            }
            (Err(cause), room) => {
                room.into_iter().for_each(|code| self.void(now, code, cause.clone()))
            }
        }
        self.publish(now);
    }

    pub(super) fn ask_for_bot(
        &mut self,
        now: Now,
        asker: PlayerId,
        level: Level,
        game: Option<GameKind>,
    ) -> Result<(), Refusal> {
        if self.players.bots >= self.config.limits.bots {
            return Err(Refusal::TooManyBots);
        }
        if let Some(game) = game.or(self.players[asker].ticket.map(|ticket| ticket.game)) {
            self.found_room(
                now,
                asker,
                self.config.room_defaults(game),
                Origin::AgainstBot(Some(asker)),
            )?;
        }
        let code = self.players[asker].room.ok_or(Refusal::NoPlaceForBot)?;
        self.in_room(now, code, |room, cx| room.make_place_for_bot(cx, asker))?;
        let taken: Vec<_> = self.rooms[&code].bots().map(|id| &self.players[id].name).collect();
        let name =
            (1..).map(|number| Name::of_bot(level, number)).find(|name| !taken.contains(&name));
        let mut ids = std::iter::repeat_with(|| {
            PlayerId(self.lots.rng.random::<u32>() | PlayerId::FIRST_BOT.0)
        });
        let id = ids.find(|&id| self.players.bot(id).is_none()).expect("numbers never run out");
        self.add_bot(code, id, level, name.expect("numbers never run out"));
        self.in_room(now, code, |room, cx| room.seat(cx, id));
        Ok(())
    }

    pub(super) fn add_bot(&mut self, code: RoomCode, id: PlayerId, level: Level, name: Name) {
        self.players.add_bot(id, name, Bot { level, busy: false }, &self.config.limits);
        self.players[id].room = Some(code);
    }

    pub(super) fn remove_bot(&mut self, id: PlayerId) {
        self.players.remove_bot(id);
        self.agenda.set(Alarm::Bot(id), None);
    }

    /// Begins the pause of each idle bot that the room waits for.
    pub(super) fn wake_bots(&mut self, now: Now, code: RoomCode) {
        let room = &self.rooms[&code];
        for id in room.awaited_bots() {
            if self.players.bot(id).is_some_and(|bot| !std::mem::replace(&mut bot.busy, true)) {
                let pause = bots::pause(&room.setup().settings)
                    .min(room.time_left(now) / SHARE_OF_TIME_LEFT);
                self.agenda.set(Alarm::Bot(id), Some(now.after(now.tick, pause)));
            }
        }
    }

    pub(super) fn end_pause(&mut self, now: Now, id: PlayerId) {
        let room = &self.rooms[&self.players[id].room.expect("a bot is always in a room")];
        let (seen, Some(bot)) = (room.snapshot(now, id), self.players.bot(id)) else { return };
        bot.busy = seen.is_my_turn();
        if let (true, Some(seat), Some(view)) = (bot.busy, seen.role.seat(), seen.view) {
            let puzzle = Puzzle {
                level: bot.level,
                setup: room.setup().clone(),
                seat,
                view,
                seed: self.lots.rng.random(),
            };
            let patience = MAX_PATIENCE.min(room.time_left(now) / SHARE_OF_TIME_LEFT);
            self.players.outbox.effects.push(Effect::Think(Box::new(Job {
                bot: id,
                stage: seen.turn.stage,
                puzzle,
                patience,
            })));
        }
    }
}
