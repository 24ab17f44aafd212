//! The scoreboard, every guess so far, and the keypad.

mod pad;
mod paint;

use bullpen_shared::games::baseball::{Attempt, Baseball, Shape, Verdict, View};
use bullpen_shared::games::{GameKind, Seat, Settings};
use bullpen_shared::protocol::Phase;
use egui::{Align2, Key, Layout, Margin, Painter, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use self::paint::{call, tiles, verdict_lamps};
use crate::games::Sight;
use crate::games::drawn::Drawn;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::words::Words;

/// More chances than this are shown as a number.
const CHANCE_LAMPS: u8 = 5;
const BOARD_HEIGHT: f32 = 112.0;
const ENTRY_HEIGHT: f32 = 30.0;

impl Drawn for Baseball {
    /// A guess is a line of chat.
    const LOGS_APART: bool = false;

    fn screen(ui: &mut Ui, sight: &Sight<Self>, _: &[Key]) -> Option<Attempt> {
        let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let (board, below) = area.split_top_bottom_at_y(area.top() + BOARD_HEIGHT);
        let below = below.with_min_y(below.top() + GAP);
        scoreboard(ui, board, sight);
        if sight.room.role.seat().is_none() || sight.room.turn.phase != Phase::Playing {
            guesses(&mut panel(ui, below), sight);
            return None;
        }
        let pad_width = (below.width() * 0.36).clamp(176.0, 260.0);
        let (list, pad) = below.split_left_right_at_x(below.right() - pad_width);
        guesses(&mut panel(ui, list.with_max_x(list.right() - GAP)), sight);
        pad::show(&mut panel(ui, pad), sight)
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

    fn example(ui: &mut Ui, words: &Words) {
        let shape = Shape::of(&Settings::defaults(GameKind::Baseball));
        let digits = |text| shape.check(text).expect("three different digits");
        let (secret, ui) = (digits("471"), &mut panel(ui, ui.max_rect()));
        ui.vertical_centered(|ui| {
            ui.label(muted(words.get("baseball-secret")));
            tiles(ui, secret.as_str(), 40.0, AMBER, NIGHT);
        });
        ui.spacing_mut().item_spacing.y = 4.0;
        for guess in ["235", "147", "419", "471"] {
            let left = |ui: &mut Ui, _: &mut ()| tiles(ui, guess, 28.0, NIGHT, CHALK);
            row(ui, ENTRY_HEIGHT, &mut (), left, |ui, _| call(ui, secret.judge(digits(guess))));
        }
    }
}

fn panel(ui: &mut Ui, rect: Rect) -> Ui {
    ui.painter().rect_filled(rect, RADIUS + 2, PANEL);
    ui.new_child(UiBuilder::new().max_rect(rect.shrink(10.0)).layout(Layout::default()))
}

/// The secret, and the lamps for the latest guess.
fn scoreboard(ui: &mut Ui, rect: Rect, sight: &Sight<Baseball>) {
    let (words, info, view) = (sight.words, &sight.room.info, sight.view);
    let (length, latest) = (Shape::of(&info.settings).length, view.guesses.last());
    ui.painter().rect_filled(rect, RADIUS + 2, PANEL);
    let inner = rect.shrink(10.0);
    let (secret, lamps) =
        inner.split_left_right_at_x(inner.right() - 66.0 - 30.0 * f32::from(length));
    verdict_lamps(ui, lamps, length, latest.map(|guess| guess.verdict()));
    let centred =
        UiBuilder::new().max_rect(secret.shrink(3.0)).layout(Layout::top_down(egui::Align::Center));
    let ui = &mut ui.new_child(centred);
    let height = (ui.available_width() / f32::from(length)).min(58.0);
    match view.secret.or(view.winner.and(latest).map(|guess| guess.digits)) {
        Some(secret) => tiles(ui, secret.as_str(), height, AMBER, NIGHT),
        None => tiles(ui, &"?".repeat(length.into()), height, NIGHT, MUTED),
    }
    let caption = match view.winner {
        Some(seat) => {
            let won = words.with("baseball-won", &[("name", sight.name(seat).into())]);
            strong(won, BODY).color(AMBER)
        }
        None => RichText::new(super::shape(words, &info.settings)).color(MUTED),
    };
    one_line(ui, caption);
}

fn guesses(ui: &mut Ui, sight: &Sight<Baseball>) {
    let (words, narrowing) = (sight.words, sight.narrowing());
    if sight.view.guesses.is_empty() && sight.room.role.seat().is_some() {
        ui.label(RichText::new(words.get("baseball-how")).color(MUTED));
    } else if !narrowing.is_empty() {
        ui.label(muted(words.get("baseball-narrowing")).color(SKY));
    }
    following(ui, sight.room.info.round, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (index, guess) in sight.view.guesses.iter().enumerate() {
            let (digits, name) = (guess.digits.as_str(), sight.name(guess.seat));
            card().inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
                entry(ui, digits, name, guess.verdict(), narrowing.get(index));
            });
        }
    });
}

fn entry(ui: &mut Ui, digits: &str, name: &str, verdict: Verdict, narrowed: Option<&[usize; 2]>) {
    let height = (ui.available_width() * 0.4 / digits.len() as f32).min(ENTRY_HEIGHT);
    let left = |ui: &mut Ui, _: &mut ()| {
        tiles(ui, digits, height, NIGHT, CHALK);
        one_line(ui, muted(name));
    };
    row(ui, ENTRY_HEIGHT, &mut (), left, |ui, _| {
        call(ui, verdict);
        if let Some([before, after]) = narrowed {
            ui.label(RichText::new(format!("{before} → {after}")).color(SKY));
        }
    });
}
