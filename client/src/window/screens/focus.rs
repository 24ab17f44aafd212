//! Showing where the keyboard is.

use egui::{Context, Id, LayerId, Order, Stroke, StrokeKind, TextEdit};

use crate::look::theme::*;

pub(super) fn is_a_text_box(ctx: &Context, id: Id) -> bool {
    TextEdit::load_state(ctx, id).is_some()
}

/// One ring serves every control, a game's own too. A text box shows its focus itself.
pub(super) fn ring(ctx: &Context) {
    let focused = ctx.memory(|memory| memory.focused()).filter(|&id| !is_a_text_box(ctx, id));
    if let Some(control) = focused.and_then(|id| ctx.read_response(id)) {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus")));
        let (rect, stroke) = (control.interact_rect.expand(2.0), Stroke::new(2.0, SKY));
        painter.rect_stroke(rect, RADIUS + 2, stroke, StrokeKind::Outside);
    }
}
