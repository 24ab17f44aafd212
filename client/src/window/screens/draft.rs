//! The chat box: the line being typed, the earlier ones, and the keys that it has no use for.

use std::collections::VecDeque;

use bullpen_shared::text::Text;
use egui::text::{CCursor, CCursorRange};
use egui::{Context, Event, EventFilter, Id, Key, Modifiers, TextEdit, Ui};

use super::text_box::text_box;
use super::{Cx, Intent, focus};
use crate::session::commands;

const EARLIER_LINES: usize = 100;

#[derive(Default)]
pub(super) struct Draft {
    text: String,
    /// The latest first.
    earlier: VecDeque<String>,
    /// Which of those is in the box, and what was there before.
    recalled: Option<(usize, String)>,
    /// Whether the screen has a use for the arrow keys, such as a board's cursor.
    arrows_taken: bool,
    /// Whether the player has begun to use them so. From then on the up arrow is the screen's too.
    steering: bool,
}

fn id() -> Id {
    Id::new("chat")
}

impl Draft {
    /// Call before anything is drawn. Returns the keys that are for the screen.
    pub fn spare_keys(&mut self, ctx: &Context, arrows_taken: bool) -> Vec<Key> {
        // A space presses the button that has the focus.
        let typed = |event: &Event| match event {
            Event::Text(text) => text != " ",
            event => matches!(event, Event::Paste(_)),
        };
        let typing = ctx.input(|input| input.events.iter().any(typed));
        match ctx.memory(|memory| memory.focused()) {
            Some(focused) if focused == id() => {}
            Some(focused) if !typing || focus::is_a_text_box(ctx, focused) => return Vec::new(),
            _ => ctx.memory_mut(|memory| memory.request_focus(id())),
        }
        let pressed = |key| ctx.input(|input| input.key_pressed(key));
        let is_empty = self.text.is_empty() && !typing;
        let sets_off = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowDown].into_iter().any(pressed);
        self.arrows_taken = arrows_taken;
        self.steering =
            arrows_taken && is_empty && !pressed(Key::Escape) && (self.steering || sets_off);
        if !self.steering {
            self.recall(ctx);
        }
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape};
        let keys = [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Enter, Escape];
        keys.into_iter().filter(|&key| is_empty && pressed(key)).collect()
    }

    /// Returns whether Enter was pressed in it.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let entered = text_box(ui, cx, id(), &mut self.text, "chat-hint");
        // From an empty box, the left arrow leads to the controls beside it.
        let horizontal_arrows = self.arrows_taken || !self.text.is_empty();
        let filter = EventFilter { horizontal_arrows, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), filter));
        if entered && !self.text.trim().is_empty() {
            cx.intents.push(Intent::Type(self.text.clone()));
            // One that is refused for its length stays, to be shortened.
            if Text::new(&self.text).is_ok() {
                self.earlier.retain(|line| *line != self.text);
                self.earlier.push_front(std::mem::take(&mut self.text));
                self.earlier.truncate(EARLIER_LINES);
                self.recalled = None;
            }
        }
        entered
    }

    pub fn is_a_command(&self, ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(id())) && commands::continues_in_latin(&self.text)
    }

    fn recall(&mut self, ctx: &Context) {
        let take = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let shown = self.recalled.as_ref().map(|(shown, _)| *shown);
        let wanted = match shown {
            _ if take(Key::ArrowUp) => Some(shown.map_or(0, |shown| shown + 1)),
            Some(shown) if take(Key::ArrowDown) => shown.checked_sub(1),
            _ => return,
        };
        if wanted.is_some_and(|wanted| wanted >= self.earlier.len()) {
            return;
        }
        let unsent = self.recalled.take().map_or_else(|| self.text.clone(), |(_, unsent)| unsent);
        self.text = wanted.map_or(&unsent, |wanted| &self.earlier[wanted]).clone();
        self.recalled = wanted.map(|wanted| (wanted, unsent));
        let mut state = TextEdit::load_state(ctx, id()).unwrap_or_default();
        let end = CCursor::new(self.text.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::one(end)));
        state.store(ctx, id());
    }
}
