//! Digits, verdicts and lamps. Strikes are amber, balls green and an out red, as at a ballpark.

use bullpen_shared::games::baseball::Verdict;
use egui::text::LayoutJob;
use egui::{Align2, Color32, Label, Rect, Sense, TextFormat, Ui, WidgetInfo, WidgetType, vec2};

use crate::look::theme::*;

pub(super) fn verdict_lamps(ui: &mut Ui, rect: Rect, length: u8, verdict: Option<Verdict>) {
    let Verdict { strikes, balls } = verdict.unwrap_or(Verdict { strikes: 0, balls: 0 });
    let outs = u8::from(verdict.is_some() && strikes + balls == 0);
    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, NIGHT);
    let rows = [("S", length, strikes, AMBER), ("B", length, balls, GREEN), ("O", 1, outs, RED)];
    for (row, (letter, count, lit, colour)) in rows.into_iter().enumerate() {
        let at = |x: f32| rect.left_center() + vec2(x, 28.0 * (row as f32 - 1.0));
        painter.text(at(24.0), Align2::CENTER_CENTER, letter, bold(HEADING), colour);
        for lamp in 0..count {
            let centre = at(60.0 + 30.0 * f32::from(lamp));
            let (glow, glass) = if lamp < lit { (0.25, 1.0) } else { (0.0, 0.14) };
            painter.circle_filled(centre, 13.0, colour.gamma_multiply(glow));
            painter.circle_filled(centre, 9.5, NIGHT.lerp_to_gamma(colour, glass));
        }
    }
    let read_out =
        || WidgetInfo::labeled(WidgetType::Label, true, format!("S{strikes} B{balls} O{outs}"));
    ui.interact(rect, ui.id().with("lamps"), Sense::hover()).widget_info(read_out);
}

/// `1S2B`, in the colours of the lamps.
pub(super) fn call(ui: &mut Ui, verdict: Verdict) {
    let (text, mut job) = (verdict.to_string(), LayoutJob::default());
    for part in text.split_inclusive(['S', 'B']) {
        let colour = match part.as_bytes() {
            [b'0', _] => MUTED,
            [_, b'S'] => AMBER,
            [_, b'B'] => GREEN,
            _ => RED,
        };
        job.append(
            part,
            if job.is_empty() { 0.0 } else { 5.0 },
            TextFormat::simple(bold(HEADING), colour),
        );
    }
    ui.add_sized([58.0, 30.0], Label::new(job).extend());
}

pub(super) fn tiles(ui: &mut Ui, digits: &str, height: f32, fill: Color32, ink: Color32) {
    let (size, gap) = (vec2(height * 0.82, height), height * 0.1);
    let width = (size.x + gap) * digits.len() as f32 - gap;
    let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    for (index, digit) in digits.chars().enumerate() {
        let tile = Rect::from_min_size(rect.min + vec2((size.x + gap) * index as f32, 0.0), size);
        ui.painter().rect_filled(tile, height * 0.14, fill);
        ui.painter().text(
            tile.center(),
            Align2::CENTER_CENTER,
            digit,
            bold((height * 0.62).round()),
            ink,
        );
    }
}
