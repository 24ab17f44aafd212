//! The chat log and its box.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{self, Snapshot};
use bullpen_shared::text::Text;
use egui::text::LayoutJob;
use egui::{Align, Context, Event, Id, Key, Label, Layout, TextFormat, Ui};

use super::text_box::text_box;
use super::{Cx, Intent};
use crate::games;
use crate::session::{Note, commands};
use crate::window::model::Model;
use crate::window::theme::*;
use crate::window::widgets::*;
use crate::words::{Line, Voice};

#[derive(Default)]
pub(super) struct Chat {
    draft: String,
}

fn id() -> Id {
    Id::new("chat")
}

impl Chat {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, model: &Model, me: &Snapshot) {
        let apart = me.room.as_ref().is_some_and(|room| {
            room.view.is_some() && games::logs_apart(room.info.settings.game())
        });
        if apart && model.replay.is_none() {
            game_log(ui, cx, model.log.iter(), me);
        }
        let lines = model.log.iter().filter(|note| !(apart && note.is_of_the_game()));
        let lines: Vec<_> =
            lines.flat_map(|note| cx.words.lines(note, me.content.as_ref())).collect();
        ui.label(strong(
            cx.words.get(if me.room.is_some() { "chat-room" } else { "chat-lobby" }),
            BODY,
        ));
        // Typing goes here unless the user has put the focus somewhere else.
        if cx.question.is_none() && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let entered = text_box(ui, cx, id(), &mut self.draft, "chat-hint");
            if entered && !self.draft.trim().is_empty() {
                cx.intents.push(Intent::Type(self.draft.clone()));
                // One that is refused for its length stays, to be shortened.
                if Text::new(&self.draft).is_ok() {
                    self.draft.clear();
                }
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                following(ui, me.room.as_ref().map(|room| room.info.code), |ui| {
                    ui.spacing_mut().item_spacing.y = 5.0;
                    for line in lines {
                        ui.add(Label::new(styled(&line, me)).selectable(true));
                    }
                    if entered {
                        ui.scroll_to_cursor(Some(Align::Max));
                    }
                });
            });
        });
    }

    /// The keys that an empty chat box has no use for.
    pub fn spare_keys(&self, ctx: &Context) -> Vec<Key> {
        let elsewhere =
            ctx.memory(|memory| memory.focused().is_some_and(|focused| focused != id()));
        ctx.input(|input| {
            let typing =
                input.events.iter().any(|event| matches!(event, Event::Text(_) | Event::Paste(_)));
            let keys = [
                Key::ArrowLeft,
                Key::ArrowRight,
                Key::ArrowUp,
                Key::ArrowDown,
                Key::Enter,
                Key::Escape,
            ];
            let spare = self.draft.is_empty() && !typing && !elsewhere;
            keys.into_iter().filter(|&key| spare && input.key_pressed(key)).collect()
        })
    }

    pub fn is_typing_a_command(&self, ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(id())) && commands::continues_in_latin(&self.draft)
    }
}

/// Each line has the colour of the player that it is about.
pub(super) fn game_log<'a>(
    ui: &mut Ui,
    cx: &Cx,
    notes: impl Iterator<Item = &'a Note>,
    me: &Snapshot,
) {
    ui.label(strong(cx.words.get("chat-log"), BODY));
    ui.allocate_ui(egui::vec2(ui.available_width(), ui.available_height() * 0.52), |ui| {
        following(ui, "game", |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let first = me
                .room
                .as_ref()
                .and_then(|room| room.info.seat(room.role.seat().unwrap_or(Seat(0))));
            for note in notes {
                let Note::Event(protocol::Event::Game { by, .. }) = note else { continue };
                let colour = by.as_ref().map_or(AMBER, |by| {
                    if first.is_some_and(|it| it.name == *by) { GREEN } else { SKY }
                });
                for line in cx.words.lines(note, me.content.as_ref()) {
                    ui.label(muted(line.text).color(colour));
                }
            }
        });
    });
    ui.separator();
}

/// Players' words are white after a coloured name. The server's are never white.
fn styled(line: &Line, me: &Snapshot) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |text, font, colour| job.append(text, 0.0, TextFormat::simple(font, colour));
    match &line.voice {
        Voice::Chat(from) => {
            let (name, text) = line.text.split_at(from.len() + 1);
            add(name, bold(BODY), if *from == me.name { GREEN } else { SKY });
            add(text, regular(BODY), CHALK);
        }
        Voice::Game => add(&line.text, regular(BODY), AMBER),
        Voice::Notice => add(&line.text, regular(SMALL), MUTED),
        Voice::Refused { .. } => add(&line.text, regular(BODY), RED),
    }
    job
}
