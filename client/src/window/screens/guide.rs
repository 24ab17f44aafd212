//! How to play each game, on one screen.

use bullpen_shared::games::GameKind;
use egui::{Align2, Label, Layout, Sense, Ui, UiBuilder, Vec2};

use super::Cx;
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;

const EXAMPLE: f32 = 240.0;
/// The same for each game, so that the tabs stay where they are.
const HEIGHT: f32 = 300.0;

pub(super) fn show(ui: &mut Ui, cx: &Cx, game: &mut GameKind) {
    let title = |ui: &mut Ui, _: &mut GameKind| {
        drop(ui.label(strong(cx.words.get("button-guide"), HEADING)))
    };
    row(ui, CONTROL_HEIGHT, game, title, |ui, game| {
        for &other in GameKind::ALL.iter().rev() {
            if tab(ui, cx.words.game(other), other == *game).clicked() {
                *game = other;
                ui.ctx().request_repaint();
            }
        }
    });
    ui.add_space(GAP);
    ui.horizontal_top(|ui| {
        ui.set_min_height(HEIGHT);
        let (square, _) = ui.allocate_exact_size(Vec2::splat(EXAMPLE), Sense::hover());
        let within = UiBuilder::new().max_rect(square).layout(Layout::default());
        games::example(&mut ui.new_child(within), cx.words, *game);
        ui.add_space(GAP);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = GAP * 1.5;
            for (number, point) in (1..).zip(cx.words.get(&format!("{game}-guide")).lines()) {
                ui.horizontal_top(|ui| {
                    let centre = spot(ui, 20.0);
                    ui.painter().circle_filled(centre, 10.0, RAISED);
                    ui.painter().text(centre, Align2::CENTER_CENTER, number, bold(SMALL), AMBER);
                    ui.add(Label::new(point).wrap());
                });
            }
        });
    });
    ui.label(muted(cx.words.get("guide-keys")));
}
