//! Fits text into a box.

use std::sync::Arc;

use egui::epaint::text::{Galley, Row};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, FontId, Painter, Pos2, Rect, TextFormat};

use crate::look::theme::*;

pub(super) type Run<'a> = (&'a str, fn(f32) -> FontId, Color32);

/// Writes as large as fits in `rect`, up to `size`. What doesn't fit even small ends in an ellipsis.
pub(super) fn write(painter: &Painter, rect: Rect, size: f32, align: Align, runs: &[Run]) {
    let (Ok(galley) | Err(galley)) = fit(painter, rect, size, align, runs);
    let x = egui::lerp(rect.x_range(), align.to_factor());
    painter.galley(Pos2::new(x, rect.center().y - galley.size().y / 2.0), galley, CHALK);
}

/// An error holds it at its smallest, cut short or with a word split.
pub(super) fn fit(
    painter: &Painter,
    rect: Rect,
    size: f32,
    align: Align,
    runs: &[Run],
) -> Result<Arc<Galley>, Arc<Galley>> {
    let lay_out = |size: f32| {
        let rows = ((rect.height() / (size * 1.2)) as usize).max(1);
        let wrap =
            TextWrapping { max_width: rect.width().max(1.0), max_rows: rows, ..Default::default() };
        let mut job = LayoutJob { halign: align, wrap, ..Default::default() };
        runs.iter().for_each(|&(text, font, colour)| {
            job.append(text, 0.0, TextFormat::simple(font(size), colour))
        });
        painter.layout_job(job)
    };
    let sizes = (TINY as u8..=size.round() as u8).rev().map(f32::from);
    let splits_a_word = |row: &Row| {
        !row.ends_with_newline && row.glyphs.last().is_some_and(|it| it.chr.is_ascii_alphabetic())
    };
    let fits = |galley: &Arc<Galley>| {
        !galley.elided && !galley.rows.iter().rev().skip(1).any(splits_a_word)
    };
    sizes.map(lay_out).find(fits).ok_or_else(|| lay_out(TINY))
}
