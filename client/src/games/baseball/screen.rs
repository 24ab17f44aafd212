//! The scoreboard: the secret, and every guess with its lamps.

use bullpen_shared::games::Seat;
use bullpen_shared::games::baseball::{Attempt, Baseball, Guess, Shape, View};
use egui::{Align2, Color32, Key, Margin, Painter, Rect, RichText, Sense, Ui, vec2};

use crate::games::Sight;
use crate::window::Drawn;
use crate::window::theme::*;
use crate::window::widgets::*;

/// More chances than this are shown as a number.
const CHANCE_LAMPS: u8 = 9;

impl Drawn for Baseball {
    /// A guess is a line of chat.
    const LOGS_APART: bool = false;

    /// Guesses are typed into the chat, so this only shows.
    fn screen(ui: &mut Ui, sight: &Sight<Self>, _: &[Key]) -> Option<Attempt> {
        let (words, info, view) = (sight.words, &sight.room.info, sight.view);
        let length = Shape::of(&info.settings).length;
        card().fill(PANEL).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            ui.vertical_centered(|ui| {
                let winning = view.winner.and(view.guesses.last()).map(|guess| guess.digits);
                match view.secret.or(winning) {
                    Some(secret) => tiles(ui, secret.as_str(), 56.0, AMBER, NIGHT),
                    None => tiles(ui, &"?".repeat(length.into()), 56.0, NIGHT, MUTED),
                }
                match view.winner.and_then(|seat| info.seat(seat)) {
                    Some(winner) => {
                        let won = words.with("baseball-won", &[("name", (&*winner.name).into())]);
                        one_line(ui, strong(won, BODY).color(AMBER))
                    }
                    None => {
                        ui.label(RichText::new(super::shape(words, &info.settings)).color(MUTED))
                    }
                };
                ui.add_space(GAP / 2.0);
                if view.guesses.is_empty() && sight.room.role.seat().is_some() {
                    ui.add_space(GAP * 4.0);
                    ui.label(RichText::new(words.get("baseball-how")).color(MUTED));
                }
            });
            let narrowing = sight.narrowing();
            if !narrowing.is_empty() {
                ui.label(muted(words.get("baseball-narrowing")).color(SKY));
            }
            following(ui, info.round, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                for (index, guess) in view.guesses.iter().enumerate() {
                    let (name, narrowed) = (sight.name(guess.seat), narrowing.get(index));
                    card()
                        .inner_margin(Margin::symmetric(10, 4))
                        .show(ui, |ui| entry(ui, name, guess, length, narrowed));
                }
            });
        });
        None
    }

    fn badge(ui: &mut Ui, view: &View, seat: Seat) {
        let left = view.chances_left.get(seat.index()).copied().unwrap_or(0);
        if left > CHANCE_LAMPS {
            ui.label(muted(format!("×{left}")));
        }
        let shown = if left > CHANCE_LAMPS { 1 } else { left };
        lamps(ui, shown, shown, 7.0, CHALK);
    }

    fn emblem(painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, RADIUS, NIGHT);
        let at =
            |column: f32, row: f32| rect.lerp_inside(vec2(0.2 + 0.2 * column, 0.24 + 0.26 * row));
        for (row, (letter, lit, colour)) in
            [("S", 2, AMBER), ("B", 1, GREEN), ("O", 0, RED)].into_iter().enumerate()
        {
            painter.text(at(0.0, row as f32), Align2::CENTER_CENTER, letter, bold(SMALL), colour);
            for lamp in 1..=3 {
                let colour = if lamp <= lit { colour } else { RAISED };
                painter.circle_filled(at(lamp as f32, row as f32), rect.width() * 0.075, colour);
            }
        }
    }
}

fn entry(ui: &mut Ui, name: &str, guess: &Guess, length: u8, narrowed: Option<&[usize; 2]>) {
    let out = guess.strikes == 0 && guess.balls == 0;
    let left = |ui: &mut Ui, _: &mut ()| {
        tiles(ui, guess.digits.as_str(), 30.0, NIGHT, CHALK);
        ui.add_space(GAP);
        one_line(ui, RichText::new(name).color(MUTED));
    };
    row(ui, 30.0, &mut (), left, |ui, _| {
        let verdict =
            strong(guess.verdict().to_string(), HEADING).color(if out { RED } else { CHALK });
        ui.add_sized([54.0, 30.0], egui::Label::new(verdict));
        if let Some([before, after]) = narrowed {
            return drop(ui.label(RichText::new(format!("{before} → {after}")).color(SKY)));
        }
        ui.spacing_mut().item_spacing.x = 3.0;
        let diameter = if length == 3 { 12.0 } else { 8.0 };
        for (letter, lit, colour) in [("B", guess.balls, GREEN), ("S", guess.strikes, AMBER)] {
            lamps(ui, length, lit, diameter, colour);
            ui.label(strong(letter, SMALL).color(colour));
            ui.add_space(GAP / 2.0);
        }
    });
}

fn tiles(ui: &mut Ui, digits: &str, height: f32, fill: Color32, ink: Color32) {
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
