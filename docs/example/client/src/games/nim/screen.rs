use bullpen_shared::games::nim::{MOST, Nim, Take};
use egui::{Key, Painter, Rect, Sense, Ui, vec2};

use crate::games::Sight;
use crate::games::drawn::Drawn;
use crate::look::theme::*;
use crate::look::widgets::*;

impl Drawn for Nim {
    fn screen(ui: &mut Ui, sight: &Sight<Self>, _: &[Key]) -> Option<Take> {
        let (table, _) = ui.allocate_exact_size(vec2(ui.available_width(), 200.0), Sense::hover());
        sticks(ui.painter(), table, sight.view.sticks);
        let mut taken = None;
        ui.horizontal(|ui| {
            for count in 1..=sight.view.sticks.min(MOST) {
                let label = sight.words.with("nim-take", &[("count", count.into())]);
                if ui.add_enabled(sight.room.is_my_turn(), primary(label)).clicked() {
                    taken = Some(Take(count));
                }
            }
        });
        taken
    }

    fn emblem(painter: &Painter, rect: Rect) {
        sticks(painter, rect, 3);
    }
}

fn sticks(painter: &Painter, rect: Rect, count: u8) {
    painter.rect_filled(rect, RADIUS, PANEL);
    for stick in 1..=count {
        let x = egui::lerp(rect.x_range(), f32::from(stick) / (f32::from(count) + 1.0));
        painter.vline(x, rect.y_range().shrink(rect.height() / 5.0), (6.0, AMBER));
    }
}
