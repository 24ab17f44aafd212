//! The chat log, and the log of a game's events.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{self, RoomCode, Snapshot};
use egui::text::LayoutJob;
use egui::{Align, Frame, Key, Label, Layout, Margin, Rect, Stroke, TextFormat, Ui, vec2};

use super::Cx;
use super::draft::Draft;
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::session::Note;
use crate::window::model::{LOG_NOTES, Model};
use crate::wording::{Line, Voice};

#[derive(Default)]
pub(super) struct Chat {
    reading: Option<Reading>,
}

/// The log while the player is scrolled back. Nothing is taken out of it, so that nothing moves.
struct Reading {
    room: Option<RoomCode>,
    notes: Vec<(u64, Note)>,
    has_news: bool,
}

impl Chat {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        draft: &mut Draft,
        model: &Model,
        me: &Snapshot,
    ) {
        let apart = me.room.as_ref().is_some_and(|room| {
            room.view.is_some() && games::logs_apart(room.info.settings.game())
        });
        if apart && model.replay.is_none() {
            game_log(ui, cx, model.log.iter().map(|(_, note)| note), me);
        }
        let notes = model.log.iter().filter(|(_, note)| !(apart && note.is_of_the_game()));
        let title = if me.room.is_some() { "chat-room" } else { "chat-lobby" };
        ui.label(strong(cx.words.get(title), BODY));
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let entered = draft.show(ui, cx);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                self.log(ui, cx, notes.collect(), me, entered);
            });
        });
    }

    fn log(&mut self, ui: &mut Ui, cx: &Cx, notes: Vec<&(u64, Note)>, me: &Snapshot, to_end: bool) {
        let room = me.room.as_ref().map(|room| room.info.code);
        self.reading.take_if(|reading| reading.room != room);
        if let Some(Reading { notes: kept, has_news, .. }) = &mut self.reading {
            let last = kept.last().map_or(0, |(number, _)| *number);
            let news = notes.iter().filter(|(number, _)| *number > last);
            *has_news |= news.clone().next().is_some();
            kept.extend(news.take((3 * LOG_NOTES).saturating_sub(kept.len())).copied().cloned());
        }
        let shown = self.reading.as_ref().map_or(notes, |reading| reading.notes.iter().collect());
        let area = ui.available_rect_before_wrap();
        let way_down =
            self.reading.as_ref().map(|it| if it.has_news { "chat-news" } else { "chat-latest" });
        let at_end = following(ui, room, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            for (_, note) in &shown {
                for line in cx.words.lines(note, me.content.as_ref()) {
                    entry(ui, &line, me);
                }
            }
            let pages = |key| ui.input(|input| input.num_presses(key)) as f32;
            let back = (pages(Key::PageUp) - pages(Key::PageDown)) * area.height() * 0.8;
            if to_end || way_down.is_some_and(|id| floating(ui, cx.words.get(id), area)) {
                ui.scroll_to_cursor(Some(Align::Max));
            } else if back != 0.0 {
                ui.scroll_with_delta(vec2(0.0, back));
            }
        });
        if !at_end && self.reading.is_none() {
            let notes = shown.into_iter().cloned().collect();
            self.reading = Some(Reading { room, notes, has_news: false });
        } else if at_end && self.reading.take().is_some() {
            ui.ctx().request_repaint();
        }
    }
}

/// A button over the foot of the log. Returns whether it was pressed.
fn floating(ui: &mut Ui, label: String, area: Rect) -> bool {
    let rect = Rect::from_center_size(area.center_bottom() - vec2(0.0, 20.0), vec2(160.0, 30.0));
    let mut above = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    tight(&mut above, rect.size(), choice(label, true)).clicked()
}

/// Only players' words begin at the margin. The server's stand behind a bar, which none can type.
fn entry(ui: &mut Ui, line: &Line, me: &Snapshot) {
    let job = styled(line, me);
    let (colour, label) = (job.sections[0].format.color, Label::new(job).selectable(true));
    if matches!(line.voice, Voice::Chat(_)) {
        ui.add(label);
    } else {
        let indented = Frame::new().inner_margin(Margin { left: 9, ..Margin::ZERO });
        let rect = indented.show(ui, |ui| ui.add(label)).response.rect;
        let bar = Stroke::new(2.0, colour.gamma_multiply(0.5));
        ui.painter().vline(rect.left() + 1.0, rect.y_range(), bar);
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
