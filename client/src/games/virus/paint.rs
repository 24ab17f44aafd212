//! The shapes of Virus War. The sides differ in outline as well as in colour.

use std::f32::consts::TAU;

use bullpen_shared::games::virus::Side;
use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::look::theme::*;

pub(super) fn colour(side: Side) -> Color32 {
    if side == Side::X { RED } else { SKY }
}

/// `x` is round with spikes, and `o` is a hexagon.
pub(super) fn virus(painter: &Painter, side: Side, centre: Pos2, radius: f32, opacity: f32) {
    let (skin, core) = (colour(side).gamma_multiply(opacity), NIGHT.gamma_multiply(0.45 * opacity));
    let around = |count: u8, reach: f32| {
        (0..count).map(move |n| {
            centre + Vec2::angled(TAU * (f32::from(n) / f32::from(count) - 0.25)) * reach
        })
    };
    match side {
        Side::X => {
            for (root, tip) in around(8, radius * 0.66).zip(around(8, radius * 0.9)) {
                painter.line_segment([root, tip], Stroke::new(radius * 0.13, skin));
                painter.circle_filled(tip, radius * 0.13, skin);
            }
            painter.circle_filled(centre, radius * 0.68, skin);
            for (offset, size) in
                [(vec2(-0.24, -0.18), 0.16), (vec2(0.26, -0.06), 0.11), (vec2(0.0, 0.3), 0.13)]
            {
                painter.circle_filled(centre + offset * radius, radius * size, core);
            }
        }
        Side::O => {
            painter.add(Shape::convex_polygon(
                around(6, radius * 0.94).collect(),
                skin,
                Stroke::NONE,
            ));
            painter.add(Shape::closed_line(
                around(6, radius * 0.46).collect(),
                Stroke::new(radius * 0.15, core),
            ));
        }
    }
}

/// A dot for a clone, and a ring for a jump.
pub(super) fn target(painter: &Painter, centre: Pos2, radius: f32, jump: bool) {
    if jump {
        painter.circle_stroke(centre, radius, Stroke::new(radius * 0.3, AMBER));
    } else {
        painter.circle_filled(centre, radius, GREEN);
    }
}
