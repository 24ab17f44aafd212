//! The pieces that screens are made of.

use std::sync::Arc;

use egui::text::TextWrapping;
use egui::{
    Align, Button, Color32, FontSelection, Frame, Galley, Key, Label, Layout, Pos2, Response,
    RichText, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetText, WidgetType, vec2,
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

/// As much smaller as it must be to fit, and at the worst on two tiny lines.
pub fn one_line(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(fitted(ui, text, ui.available_width())))
}

fn fitted(ui: &Ui, text: RichText, max_width: f32) -> Arc<Galley> {
    let mut job =
        WidgetText::from(text).into_layout_job(ui.style(), FontSelection::Default, Align::Center);
    loop {
        let size = job.sections[0].format.font_id.size;
        let max_rows = if size > TINY { 1 } else { 2 };
        job.wrap = TextWrapping { max_width, max_rows, break_anywhere: true, ..Default::default() };
        let galley = ui.fonts(|fonts| fonts.layout_job(job.clone()));
        if !galley.elided || size <= TINY {
            return galley;
        }
        job.sections[0].format.font_id.size = size - 1.0;
    }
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
            if lamp < lit { colour } else { colour.gamma_multiply(0.2) },
        );
    }
}

/// A square button that shows a sign, and is read out and explained as `label`.
pub fn sign(ui: &mut Ui, sign: &str, label: String) -> Response {
    let response = tight(ui, Vec2::splat(CONTROL_HEIGHT), Button::new(strong(sign, HEADING)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    response.on_hover_text(label)
}

/// A button of just this size.
pub fn tight(ui: &mut Ui, size: Vec2, button: Button) -> Response {
    let centred = Layout::centered_and_justified(egui::Direction::LeftToRight);
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = Vec2::ZERO;
        ui.add(button)
    };
    ui.allocate_ui_with_layout(size, centred, add).inner
}

/// A wide button with a line of detail under its title.
pub fn way(ui: &mut Ui, height: f32, title: &str, detail: &str, likeliest: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), title));
    let (fill, ink, faint) = if likeliest { (AMBER, NIGHT, CARD) } else { (RAISED, CHALK, MUTED) };
    let fill = fill.lerp_to_gamma(CHALK, if response.hovered() { 0.12 } else { 0.0 });
    ui.painter().rect_filled(rect, RADIUS, fill);
    let [title, detail] = [strong(title, BODY).color(ink), muted(detail).color(faint)]
        .map(|text| fitted(ui, text, rect.width() - 28.0));
    let between = rect.left_center() + vec2(14.0, (title.size().y - detail.size().y) / 2.0);
    ui.painter().galley(between - vec2(0.0, title.size().y), title, ink);
    ui.painter().galley(between + vec2(0.0, 1.0), detail, faint);
    response
}

/// A scrolling list that keeps the keyboard's focus in view.
pub fn scrolling(ui: &mut Ui, salt: impl std::hash::Hash, entries: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, |ui| {
        entries(ui);
        let focused = ui.memory(|memory| memory.focused());
        let (id, ctx) = (ui.id().with("focused"), ui.ctx());
        let before =
            ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), focused));
        let moved_to = focused.filter(|_| focused != before).and_then(|it| ctx.read_response(it));
        if let Some(it) = moved_to.filter(|it| ui.min_rect().contains(it.rect.center())) {
            ui.scroll_to_rect(it.rect.expand(GAP), None);
        }
    });
}

/// A scrolling list that follows its newest entry, unless the user has scrolled back. Returns
/// whether it is at its end.
pub fn following(ui: &mut Ui, salt: impl std::hash::Hash, entries: impl FnOnce(&mut Ui)) -> bool {
    // egui lets go of the end only for the pointer.
    let sticks = !ui.input(|input| input.key_pressed(Key::PageUp));
    let area =
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(sticks).min_scrolled_height(0.0);
    let shown = area.animated(false).id_salt(salt).show(ui, entries);
    // egui moves to the bottom after it has drawn, and asks for no frame to show that.
    let (id, offset) = (shown.id.with("offset"), shown.state.offset.y);
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0.0), offset)) != offset {
        ui.ctx().request_repaint();
    }
    offset + shown.inner_rect.height() + 1.0 >= shown.content_size.y
}
