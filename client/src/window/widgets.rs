//! The pieces that screens are made of.

use egui::{
    Align, Button, Color32, Frame, Label, Layout, Painter, Pos2, Response, RichText, ScrollArea,
    Sense, Shape, Stroke, Ui, Vec2, vec2,
};

use super::theme::*;

pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(RADIUS + 2).inner_margin(MARGIN)
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size)).color(CHALK)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL).color(MUTED)
}

/// Cut short with an ellipsis if it doesn't fit.
pub fn one_line(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).truncate())
}

pub fn button(text: impl Into<String>) -> Button<'static> {
    Button::new(text.into()).min_size(vec2(0.0, CONTROL_HEIGHT))
}

pub fn small(text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).size(SMALL))
}

/// For the likeliest next step.
pub fn primary(text: impl Into<String>) -> Button<'static> {
    Button::new(strong(text, BODY).color(NIGHT)).fill(AMBER).min_size(vec2(0.0, CONTROL_HEIGHT))
}

/// One of several pages. The open one is underlined.
pub fn tab(ui: &mut Ui, text: String, open: bool) -> Response {
    let text = strong(text, BODY).color(if open { CHALK } else { MUTED });
    let response = ui.add(Button::new(text).fill(Color32::TRANSPARENT));
    if open {
        let span = response.rect.x_range().shrink(GAP);
        ui.painter().hline(span, response.rect.bottom(), Stroke::new(2.0, AMBER));
    }
    response
}

/// One of several values. The chosen one is filled.
pub fn choice(text: String, chosen: bool) -> Button<'static> {
    let (ink, fill) = if chosen { (NIGHT, CHALK) } else { (CHALK, RAISED) };
    Button::new(RichText::new(text).color(ink)).fill(fill)
}

/// A row of this height. `right` is laid out first, from the right; `left` gets what remains.
pub fn row<State>(
    ui: &mut Ui,
    height: f32,
    state: &mut State,
    left: impl FnOnce(&mut Ui, &mut State),
    right: impl FnOnce(&mut Ui, &mut State),
) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        right(ui, state);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| left(ui, state));
    });
}

/// Takes up a square, and returns its centre.
pub fn spot(ui: &mut Ui, side: f32) -> Pos2 {
    ui.allocate_exact_size(Vec2::splat(side), Sense::hover()).0.center()
}

/// A row of scoreboard lamps, `lit` of them on.
pub fn lamps(ui: &mut Ui, count: u8, lit: u8, diameter: f32, colour: Color32) {
    let pitch = diameter * 1.35;
    let (rect, _) =
        ui.allocate_exact_size(vec2(pitch * f32::from(count), diameter), Sense::hover());
    for lamp in 0..count {
        let centre = rect.left_center() + vec2(pitch * (f32::from(lamp) + 0.5), 0.0);
        ui.painter().circle_filled(
            centre,
            diameter / 2.0,
            if lamp < lit { colour } else { RAISED },
        );
    }
}

/// A baseball: Bullpen's mark.
pub fn ball(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle_filled(centre, radius, CHALK);
    let stroke = Stroke::new((radius / 14.0).max(1.0), Color32::from_rgb(0xd8, 0x43, 0x3a));
    let tilt = egui::emath::Rot2::from_angle(0.5);
    for side in [-1.0, 1.0] {
        // A point on a seam: an arc about a centre outside the ball.
        let seam = |along: f32, out: f32| {
            let arc = Vec2::angled(along * 0.78) * (0.9 + out);
            centre + tilt * vec2(side * (1.32 - arc.x), arc.y) * radius
        };
        painter.add(Shape::line((-8..=8).map(|n| seam(n as f32 / 8.0, 0.0)).collect(), stroke));
        for stitch in (-2..=2).map(|n| n as f32 / 2.7).filter(|_| radius > 16.0) {
            painter.line_segment([seam(stitch, -0.11), seam(stitch, 0.11)], stroke);
        }
    }
}

/// A scrolling list that follows its newest entry, unless the user has scrolled back.
pub fn following(ui: &mut Ui, salt: impl std::hash::Hash, entries: impl FnOnce(&mut Ui)) {
    let area =
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
    let shown = area.id_salt(salt).show(ui, entries);
    // egui moves to the bottom after it has drawn, and asks for no frame to show that.
    let (id, offset) = (shown.id.with("offset"), shown.state.offset.y);
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0.0), offset)) != offset {
        ui.ctx().request_repaint();
    }
}
