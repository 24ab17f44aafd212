//! A one-line text box with its 한/영 button.

use egui::text::CCursor;
use egui::{Button, Frame, Id, Key, Margin, Rect, RichText, Sense, Stroke, TextEdit, Ui, vec2};

use super::{Cx, Intent};
use crate::look::theme::*;
use crate::look::widgets::{row, strong, tight};
use crate::window::typing::Field;

/// Well over any limit, so that too long a line is refused with its reason and not just cut.
const MAX_CHARS: usize = 5000;

pub(super) const ADDRESS_BOX: &str = "address";
pub(super) const PASSWORD_BOX: &str = "password";
pub(super) const CODE_BOX: &str = "code";

pub(super) fn field_of(id: Id) -> Field {
    if [ADDRESS_BOX, PASSWORD_BOX, CODE_BOX].map(Id::new).contains(&id) {
        Field::Code
    } else {
        Field::Words
    }
}

/// Fills the available width. Returns whether Enter was pressed in it.
pub(super) fn text_box(ui: &mut Ui, cx: &mut Cx, id: Id, text: &mut String, hint: &str) -> bool {
    let focused = ui.memory(|memory| memory.has_focus(id));
    let frame = Frame::new()
        .fill(NIGHT)
        .stroke(Stroke::new(1.0, if focused { AMBER } else { LINE }))
        .corner_radius(RADIUS)
        .inner_margin(Margin { left: 8, right: 4, top: 0, bottom: 0 });
    let edit = |ui: &mut Ui, cx: &mut Cx| {
        let hint = RichText::new(cx.words.get(hint)).color(MUTED.gamma_multiply(0.7));
        let edit = TextEdit::singleline(text).id(id).hint_text(hint).char_limit(MAX_CHARS);
        let edit = edit.password(id == Id::new(PASSWORD_BOX));
        let shown = edit.frame(false).return_key(None).desired_width(f32::INFINITY).show(ui);
        if let Some(cursor) = shown.cursor_range.filter(|_| focused && cx.typing.is_composing()) {
            let end = cursor.primary.ccursor.index;
            let [from, to] = [end.saturating_sub(1), end]
                .map(|index| shown.galley.pos_from_ccursor(CCursor::new(index)));
            let composing =
                Rect::from_min_max(from.min, to.max).translate(shown.galley_pos.to_vec2());
            let painter = ui.painter().with_clip_rect(shown.text_clip_rect.expand(2.0));
            painter.hline(composing.x_range(), composing.bottom(), Stroke::new(1.5, AMBER));
        }
    };
    let switch = |ui: &mut Ui, cx: &mut Cx| {
        let Some(korean) = cx.typing.is_korean(field_of(id)) else { return };
        let label = if korean { strong("한", SMALL).color(AMBER) } else { strong("A", SMALL) };
        // Tab passes it by: the keyboard has its own switch.
        let button = Button::new(label).corner_radius(5).sense(Sense::CLICK);
        let response = tight(ui, vec2(26.0, 24.0), button);
        if response.on_hover_text(cx.words.get("chat-korean")).clicked() {
            cx.intents.push(Intent::ToggleKorean);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
    };
    frame.show(ui, |ui| row(ui, CONTROL_HEIGHT - 2.0, cx, edit, switch));
    focused && ui.input(|input| input.key_pressed(Key::Enter))
}
