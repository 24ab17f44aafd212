//! Paints cards, creatures and tiles, at any size.

use bullpen_shared::games::duel::{Colour, Creature, Emblem, Keyword, Motif};
use egui::{
    Align, Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, WidgetType, vec2,
};

use super::super::phrases::{Face, Phrases};
use super::emblem::{emblem, ground, hue};
use super::lettering::{Run, fit, write};
use crate::look::theme::*;
use crate::look::widgets::{muted, strong};

/// Height over width.
pub(super) const SHAPE: f32 = 1.45;
const EXPLAINED_WIDTH: f32 = 180.0;
const TWO_LINE_WIDTH: f32 = 90.0;

/// Something on the screen that can be clicked and pointed at, and is read out as `label`.
pub(super) fn touch(ui: &Ui, rect: Rect, id: impl std::hash::Hash, label: &str) -> Response {
    let response = ui.interact(rect, ui.id().with(id), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    response
}

/// Shown while it is pointed at, or has the keyboard's focus.
pub(super) fn tip(response: &Response, show: impl FnOnce(&mut Ui)) {
    if response.has_focus() {
        response.show_tooltip_ui(show);
    } else {
        response.clone().on_hover_ui(show);
    }
}

/// While it is pointed at, shows the card large, with what its keywords mean.
pub(super) fn explain(response: &Response, phrases: Phrases, face: &Face, note: Option<String>) {
    tip(response, |ui| {
        ui.set_max_width(EXPLAINED_WIDTH);
        let (rect, _) = ui.allocate_exact_size(vec2(1.0, SHAPE) * EXPLAINED_WIDTH, Sense::hover());
        card(ui.painter(), rect, phrases, face);
        ui.spacing_mut().item_spacing.y = 2.0;
        for keyword in face.keywords.iter() {
            ui.label(strong(phrases.keyword(keyword), SMALL).color(AMBER));
            ui.label(muted(phrases.words.variant("meaning", &keyword, &[])));
        }
        note.into_iter().for_each(|note| drop(ui.label(muted(note))));
    });
}

/// Every card that a deck starts with, and what it does.
pub(super) fn deck_list(ui: &mut Ui, phrases: Phrases, place: u8) {
    let Some(deck) = phrases.cards.decks.get(usize::from(place)) else { return };
    let mut faces: Vec<_> = deck
        .cards
        .chunk_by(|a, b| a == b)
        .map(|same| (phrases.card(same[0]), same.len()))
        .collect();
    faces.sort_by_key(|(face, _)| face.cost);
    ui.label(strong(phrases.deck(place).name, BODY));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    egui::Grid::new("deck").spacing([GAP, 1.0]).min_col_width(0.0).show(ui, |ui| {
        for (face, copies) in faces {
            ui.label(strong(face.cost.unwrap_or(0).to_string(), SMALL).color(SKY));
            ui.label(muted(format!("{} ×{copies}", face.name)).color(CHALK));
            let kind = face.stats.map(|[attack, health]| format!("{attack}/{health}"));
            ui.label(muted(kind.unwrap_or_else(|| phrases.words.get("duel-spell"))).color(AMBER));
            ui.label(muted(phrases.rules(&face)));
            ui.end_row();
        }
    });
}

/// A card that is narrower than its [`SHAPE`] gives its name two lines.
pub(super) fn card(painter: &Painter, rect: Rect, phrases: Phrases, face: &Face) {
    let (width, colour) = (rect.width(), face.emblem.1);
    let (radius, margin) = ((width * 0.125).clamp(9.0, 17.0), width * 0.05);
    // A coloured edge would be mistaken for the mark of what can be used.
    painter.rect(rect, RADIUS, CARD, Stroke::new(1.5, LINE), StrokeKind::Inside);
    let inner = rect.shrink(margin);
    let size = (width * 0.125).max(12.0);
    let name_height = size * if width < TWO_LINE_WIDTH { 2.3 } else { 1.5 };
    let places = |art_share: f32| {
        let art_height = (rect.height() * art_share).min(width * 0.85);
        let (art, rest) = inner.split_top_bottom_at_y(inner.top() + art_height);
        let (name, rest) = rest.split_top_bottom_at_y(rest.top() + name_height);
        [art, name, rest.with_max_y(rest.bottom() - face.stats.map_or(0.0, |_| radius * 1.7))]
    };
    let (keywords, rules_size) = (phrases.keywords(face), (width * 0.11).clamp(11.0, BODY));
    let gap = if keywords.is_empty() || face.text.is_empty() { "" } else { "\n" };
    let rules: [Run; 3] =
        [(&keywords, bold, AMBER), (gap, regular, CHALK), (&face.text, regular, CHALK)];
    // The picture makes way for the rules. If that is not enough, they show when it is pointed at.
    let roomy = [0.4, 0.24]
        .map(places)
        .into_iter()
        .find(|[.., rest]| fit(painter, *rest, rules_size, Align::Center, &rules).is_ok());
    let [art, name, rest] = roomy.unwrap_or(places(0.4));
    // A creature stands in an arch, and a spell in a frame.
    let top = if face.stats.is_some() { width * 0.3 } else { 4.0 } as u8;
    painter.rect_filled(art, egui::CornerRadius { nw: top, ne: top, sw: 3, se: 3 }, ground(colour));
    emblem(painter, art.shrink(margin), face.emblem);
    write(
        painter,
        name.expand2(vec2(margin * 0.7, 0.0)),
        size,
        Align::Center,
        &[(&face.name, bold, CHALK)],
    );
    let more = if face.text.is_empty() { "" } else { "•••" };
    let brief = [rules[0], rules[1], (more, regular, MUTED)];
    write(painter, rest, rules_size, Align::Center, if roomy.is_some() { &rules } else { &brief });

    face.cost
        .into_iter()
        .for_each(|cost| crystal(painter, rect.min + Vec2::splat(radius), radius, cost));
    stats(painter, rect, radius, face, false);
}

pub(super) fn creature(painter: &Painter, rect: Rect, phrases: Phrases, creature: &Creature) {
    let (face, unit) = (phrases.creature(creature), rect.width());
    let has = |keyword| creature.keywords.has(keyword);
    let edge = match has(Keyword::Guard) {
        true => Stroke::new(unit * 0.06, hue(Colour::Steel)),
        false => Stroke::new(1.5, LINE),
    };
    let (top, bottom) =
        if has(Keyword::Guard) { (unit * 0.06, unit * 0.3) } else { (unit * 0.3, unit * 0.08) };
    let corners =
        egui::CornerRadius { nw: top as u8, ne: top as u8, sw: bottom as u8, se: bottom as u8 };
    painter.rect(rect, corners, ground(face.emblem.1), edge, StrokeKind::Inside);
    let band = |top: f32, bottom: f32| {
        Rect::from_min_max(rect.lerp_inside(vec2(0.07, top)), rect.lerp_inside(vec2(0.93, bottom)))
    };
    // A small one needs two lines for its name.
    let (art, name) = if unit < TWO_LINE_WIDTH { (0.38, 0.36) } else { (0.48, 0.49) };
    emblem(painter, band(0.08, art), face.emblem);
    if has(Keyword::Ward) {
        painter.circle(
            band(0.08, art).center(),
            rect.height() * art / 2.0,
            SKY.gamma_multiply(0.15),
            Stroke::new(2.0, SKY),
        );
    }
    write(painter, band(name, 0.63), unit * 0.14, Align::Center, &[(&face.name, bold, CHALK)]);
    write(
        painter,
        band(0.62, 0.75),
        unit * 0.125,
        Align::Center,
        &[(&phrases.keywords(&face), bold, AMBER)],
    );
    if is_resting(creature) {
        painter.text(
            rect.lerp_inside(vec2(0.86, 0.16)),
            Align2::CENTER_CENTER,
            "zZ",
            bold(SMALL),
            MUTED,
        );
    }
    stats(painter, rect.expand(2.0), unit * 0.15, &face, creature.health < creature.max_health);
}

pub(super) fn is_resting(creature: &Creature) -> bool {
    creature.new && !creature.keywords.has(Keyword::Charge)
}

/// A relic, a skill or a deck: its emblem and name, and under them its rules.
pub(super) fn tile(painter: &Painter, rect: Rect, face: &Face) {
    painter.rect_filled(rect, RADIUS, CARD);
    let inner = rect.shrink(GAP);
    let side = (inner.height() - 50.0).clamp(24.0, 56.0);
    medallion(painter, Rect::from_min_size(inner.min, Vec2::splat(side)), face);
    let (above, below) = inner.split_top_bottom_at_y(inner.top() + side);
    write(
        painter,
        above.with_min_x(inner.left() + side + GAP),
        17.0,
        Align::Min,
        &[(&face.name, bold, CHALK)],
    );
    write(
        painter,
        below.with_min_y(below.top() + 3.0),
        BODY - 1.0,
        Align::Min,
        &[(&face.text, regular, MUTED)],
    );
}

/// The emblem alone, with its cost if it has one.
pub(super) fn medallion(painter: &Painter, rect: Rect, face: &Face) {
    painter.rect_filled(rect, RADIUS, ground(face.emblem.1));
    emblem(painter, rect.shrink(rect.width() * 0.14), face.emblem);
    face.cost.into_iter().for_each(|cost| crystal(painter, rect.min + Vec2::splat(4.0), 9.0, cost));
}

pub(super) fn outline(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, RADIUS, Stroke::new(2.0, colour), StrokeKind::Outside);
}

/// Marks a legal target by shape as well as by colour.
pub(super) fn crosshair(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, RADIUS, RED.gamma_multiply(0.16));
    outline(painter, rect, RED);
    let mark = Rect::from_center_size(rect.right_top() + vec2(-8.0, 8.0), Vec2::splat(22.0));
    painter.circle_filled(mark.center(), 12.0, ground(Colour::Ember));
    emblem(painter, mark, Emblem(Motif::Crosshair, Colour::Ember));
}

pub(super) fn badge(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    fill: Color32,
    number: u8,
    ink: Color32,
) {
    painter.circle(centre, radius, fill, Stroke::new(1.5, NIGHT));
    painter.text(centre, Align2::CENTER_CENTER, number, bold((radius * 1.3).round()), ink);
}

pub(super) fn diamond(centre: Pos2, radius: f32) -> Vec<Pos2> {
    [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius).into()
}

fn crystal(painter: &Painter, centre: Pos2, radius: f32, cost: u8) {
    painter.add(Shape::convex_polygon(
        diamond(centre, radius * 1.25),
        MANA,
        Stroke::new(1.5, NIGHT),
    ));
    painter.text(centre, Align2::CENTER_CENTER, cost, bold((radius * 1.3).round()), CHALK);
}

fn stats(painter: &Painter, rect: Rect, radius: f32, face: &Face, hurt: bool) {
    let (fill, ink) = if hurt { (CHALK, BLOOD) } else { (BLOOD, CHALK) };
    let Some([attack, health]) = face.stats else { return };
    badge(painter, rect.left_bottom() + vec2(radius, -radius), radius, BRONZE, attack, CHALK);
    badge(painter, rect.right_bottom() - Vec2::splat(radius), radius, fill, health, ink);
}
