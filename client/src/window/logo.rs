//! Bullpen's mark, a baseball: on the screens, and as the window's icon.

use std::f32::consts::FRAC_PI_4;

use egui::emath::Rot2;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use macroquad::miniquad::conf::Icon;

use crate::look::theme::*;

/// Each seam is an arc about a centre outside the ball. In radii of the ball.
const SEAM_CENTRE: f32 = 1.32;
const SEAM_RADIUS: f32 = 0.9;
const TILT: f32 = 0.5;

pub fn ball(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle_filled(centre, radius, CHALK);
    let stroke = Stroke::new((radius / 14.0).max(1.0), STITCH);
    for side in [-1.0, 1.0] {
        let seam = |along: f32, out: f32| {
            let arc = Vec2::angled(along * 0.78) * (SEAM_RADIUS + out);
            centre + Rot2::from_angle(TILT) * vec2(side * (SEAM_CENTRE - arc.x), arc.y) * radius
        };
        painter.add(Shape::line((-8..=8).map(|n| seam(n as f32 / 8.0, 0.0)).collect(), stroke));
        for stitch in (-2..=2).map(|n| n as f32 / 2.7).filter(|_| radius > 16.0) {
            painter.line_segment([seam(stitch, -0.11), seam(stitch, 0.11)], stroke);
        }
    }
}

/// A field seen from behind home plate, faint enough to lie under a screen.
pub fn ballpark(painter: &Painter, screen: Rect) {
    let (home, reach) = (screen.center_bottom() + vec2(0.0, 40.0), screen.height());
    let towards = |turn: f32, far: f32| home + Vec2::angled((turn - 2.0) * FRAC_PI_4) * far * reach;
    for band in (1..=7).rev() {
        let edge = (-24..=24).map(|n| towards(n as f32 / 24.0, 0.3 + 0.1 * band as f32));
        let grass = NIGHT.lerp_to_gamma(GREEN, if band % 2 == 0 { 0.03 } else { 0.05 });
        painter.add(Shape::convex_polygon(edge.chain([home]).collect(), grass, Stroke::NONE));
    }
    for side in [-1.0, 1.0] {
        painter.line_segment([home, towards(side, 1.0)], Stroke::new(2.0, CARD));
    }
}

pub(super) fn icon() -> Icon {
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}

fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    let (mut image, side) = ([0; BYTES], (BYTES / 4).isqrt());
    let radius = side as f32 / 2.0;
    // How much of a pixel lies inside an edge that is this far off.
    let coverage = |inside: f32| (inside * radius + 0.5).clamp(0.0, 1.0);
    for (index, pixel) in image.chunks_mut(4).enumerate() {
        let at = vec2((index % side) as f32 + 0.5, (index / side) as f32 + 0.5) / radius;
        let at = Rot2::from_angle(-TILT) * (at - Vec2::splat(1.0));
        let off_seam = (vec2(SEAM_CENTRE - at.x.abs(), at.y).length() - SEAM_RADIUS).abs();
        let colour: Color32 = CHALK
            .lerp_to_gamma(STITCH, coverage(0.07 - off_seam))
            .lerp_to_gamma(NIGHT, coverage(at.length() - 0.93));
        let opacity = (coverage(1.0 - at.length()) * 255.0) as u8;
        pixel.copy_from_slice(&[colour.r(), colour.g(), colour.b(), opacity]);
    }
    image
}
