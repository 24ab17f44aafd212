//! The keypad, and the memo grid for ruling digits in and out. Each round starts both afresh.

use bullpen_shared::games::baseball::{Attempt, Baseball, Shape};
use egui::{Button, Color32, Id, Response, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::paint::tiles;
use crate::games::Sight;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::words::Words;

const SPACING: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Mark {
    #[default]
    Open,
    Out,
    In,
}

#[derive(Clone, Default)]
struct Pad {
    entry: String,
    memo: [Mark; 10],
}

pub(super) fn show(ui: &mut Ui, sight: &Sight<Baseball>) -> Option<Attempt> {
    let (id, info) = (Id::new("baseball"), &sight.room.info);
    let (shape, round) = (Shape::of(&info.settings), (info.code, info.round));
    let kept =
        ui.data(|data| data.get_temp(id)).filter(|(kept_in, _): &(_, Pad)| round.eq(kept_in));
    let mut pad = kept.map(|(_, pad)| pad).unwrap_or_default();
    ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
    // The entry, four rows of keys, and a title and two lower rows for the memo.
    let height = ((ui.available_height() - 24.0) / 6.8 - SPACING).clamp(24.0, 54.0);
    let blanks = format!("{:1$}", pad.entry, shape.length.into());
    let tile = height.min(ui.available_width() / f32::from(shape.length));
    ui.vertical_centered(|ui| tiles(ui, &blanks, tile, NIGHT, AMBER));
    let attempt = pad.keys(ui, sight, shape, height);
    ui.add_space(SPACING);
    one_line(ui, muted(sight.words.get("baseball-memo")));
    pad.memo(ui, sight.words, shape, height * 0.9);
    ui.data_mut(|data| data.insert_temp(id, (round, pad)));
    attempt
}

impl Pad {
    fn keys(
        &mut self,
        ui: &mut Ui,
        sight: &Sight<Baseball>,
        shape: Shape,
        height: f32,
    ) -> Option<Attempt> {
        let size = vec2((ui.available_width() - 2.0 * SPACING) / 3.0, height);
        for digits in [[1, 2, 3], [4, 5, 6], [7, 8, 9]] {
            ui.horizontal(|ui| digits.into_iter().for_each(|it| self.digit(ui, shape, it, size)));
        }
        let last_row = |ui: &mut Ui| {
            let erase = tight(ui, size, Button::new(strong("←", HEADING)));
            name(&erase, sight.words.get("baseball-erase"));
            if erase.clicked() {
                self.entry.pop();
            }
            if shape.lowest() == 0 {
                self.digit(ui, shape, 0, size);
            }
            let ready = self.entry.len() == usize::from(shape.length) && sight.room.is_my_turn();
            let (ink, fill) = if ready { (NIGHT, AMBER) } else { (MUTED, CARD) };
            let guess = Button::new(strong(sight.words.get("baseball-guess"), BODY).color(ink));
            let pressed = tight(ui, vec2(ui.available_width(), height), guess.fill(fill)).clicked();
            (pressed && ready).then(|| Attempt(std::mem::take(&mut self.entry).into()))
        };
        ui.horizontal(last_row).inner
    }

    /// A key that can't be used stays enabled, or the keyboard's focus would fall off it.
    fn digit(&mut self, ui: &mut Ui, shape: Shape, digit: u8, size: Vec2) {
        let typed = char::from(b'0' + digit);
        let is_used = self.entry.contains(typed);
        let ink = if is_used { LINE } else { self.memo[usize::from(digit)].ink() };
        let key = Button::new(strong(typed, HEADING).color(ink));
        let key = if is_used { key.fill(CARD) } else { key };
        if tight(ui, size, key).clicked() && !is_used && self.entry.len() < shape.length.into() {
            self.entry.push(typed);
        }
    }

    fn memo(&mut self, ui: &mut Ui, words: &Words, shape: Shape, height: f32) {
        let size = vec2((ui.available_width() - 4.0 * SPACING) / 5.0, height);
        for digits in [[1, 2, 3, 4, 5], [6, 7, 8, 9, 0]] {
            ui.horizontal(|ui| {
                for digit in digits.into_iter().filter(|&digit| digit >= shape.lowest()) {
                    let mark = &mut self.memo[usize::from(digit)];
                    let cell = Button::new(strong(digit.to_string(), BODY).color(mark.ink()));
                    let cell = tight(ui, size, cell.fill(NIGHT));
                    name(&cell, words.variant("baseball-memo", mark, &[("digit", digit.into())]));
                    mark.paint(ui, &cell);
                    if cell.clicked() {
                        *mark = mark.next();
                    }
                }
            });
        }
    }
}

impl Mark {
    fn next(self) -> Self {
        match self {
            Self::Open => Self::Out,
            Self::Out => Self::In,
            Self::In => Self::Open,
        }
    }

    fn ink(self) -> Color32 {
        match self {
            Self::Open => CHALK,
            Self::Out => MUTED.gamma_multiply(0.6),
            Self::In => GREEN,
        }
    }

    fn paint(self, ui: &Ui, cell: &Response) {
        let (centre, reach) = (cell.rect.center(), cell.rect.size().min_elem() * 0.4);
        let slant = vec2(0.8, -0.8) * reach;
        ui.painter().add(match self {
            Self::Open => egui::Shape::Noop,
            Self::Out => egui::Shape::line_segment([centre - slant, centre + slant], (2.0, RED)),
            Self::In => egui::Shape::circle_stroke(centre, reach, (2.0, GREEN)),
        });
    }
}

fn name(control: &Response, name: String) {
    control.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
}
