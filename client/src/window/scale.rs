//! How many pixels a point takes.

use egui::{Vec2, vec2};

use crate::net::TextSize;

pub(super) const OPENING_SIZE: Vec2 = vec2(1040.0, 700.0);
/// What the screens are laid out for, in points.
pub(super) const SMALLEST: Vec2 = vec2(800.0, 600.0);
/// A larger window shows the same, larger.
const ROOMIEST: Vec2 = vec2(1280.0, 800.0);

impl TextSize {
    fn factor(self) -> f32 {
        match self {
            Self::Small => 0.88,
            Self::Normal => 1.0,
            Self::Large => 1.2,
            Self::Largest => 1.4,
        }
    }
}

/// What the desktop and the player ask for, or less if the window is too small for that.
pub(super) fn pixels_per_point(window: Vec2, desktop: f32, text: TextSize) -> f32 {
    let wanted = desktop.max((window / ROOMIEST).min_elem()) * text.factor();
    wanted.min((window / SMALLEST).min_elem()).max(0.5)
}

/// The size that a window has to grow to for this text.
pub(super) fn room_for(window: Vec2, desktop: f32, text: TextSize) -> Vec2 {
    window.max((SMALLEST * desktop * text.factor()).ceil())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_has_room_for_the_layout_and_a_huge_one_is_not_tiny_print() {
        for window in [SMALLEST, OPENING_SIZE, vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)] {
            for desktop in [1.0, 1.25, 2.0] {
                for text in [TextSize::Small, TextSize::Normal, TextSize::Largest] {
                    let points = window / pixels_per_point(window, desktop, text);
                    assert!(points.x > 799.9 && (599.9..=910.0).contains(&points.y), "{points}");
                }
            }
        }
    }

    #[test]
    fn the_window_grows_to_hold_larger_text() {
        let grown = room_for(OPENING_SIZE, 1.0, TextSize::Largest);
        assert_eq!(pixels_per_point(grown, 1.0, TextSize::Largest), 1.4);
        assert_eq!(room_for(OPENING_SIZE, 1.0, TextSize::Normal), OPENING_SIZE);
    }
}
