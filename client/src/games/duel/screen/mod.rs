//! The duel in the window.

mod card;
mod emblem;
mod lettering;
mod setup;
mod table;

use bullpen_shared::games::Seat;
use bullpen_shared::games::duel::{Action, Cards, Colour, Duel, Emblem, Motif, Step, View};
use bullpen_shared::protocol::Stage;
use egui::{Align2, Key, Painter, Rect, Ui, vec2};

use super::phrases::Phrases;
use crate::games::Sight;
use crate::games::drawn::Drawn;
use crate::look::theme::*;
use crate::look::widgets::spot;
use crate::words::Words;

impl Drawn for Duel {
    fn screen(ui: &mut Ui, sight: &Sight<Self>, _: &[Key]) -> Option<Action> {
        match sight.view.own.as_ref().filter(|_| sight.room.is_my_turn()) {
            _ if sight.view.step == Step::Turn => table::show(ui, sight),
            Some(own) if sight.view.step == Step::Loadout => {
                setup::loadout(ui, sight, own.offer.as_ref()?)
            }
            Some(own) => setup::mulligan(ui, sight, own),
            None => {
                setup::waiting(ui, sight);
                None
            }
        }
    }

    fn badge(ui: &mut Ui, view: &View, seat: Seat) {
        let centre = spot(ui, 22.0);
        card::badge(ui.painter(), centre, 10.0, BLOOD, view.side(seat).open.health, CHALK);
    }

    fn emblem(painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, RADIUS, NIGHT);
        for (x, y, emblem) in [
            (0.36, 0.45, Emblem(Motif::Swords, Colour::Violet)),
            (0.62, 0.56, Emblem(Motif::Chalice, Colour::Gold)),
        ] {
            let card = Rect::from_center_size(
                rect.lerp_inside(vec2(x, y)),
                vec2(0.46, 0.66) * rect.width(),
            );
            painter.rect(
                card,
                4,
                emblem::ground(emblem.1),
                (1.5, emblem::hue(emblem.1)),
                egui::StrokeKind::Inside,
            );
            emblem::emblem(painter, card.shrink(4.0), emblem);
        }
    }

    fn example(ui: &mut Ui, words: &Words) {
        let (cards, area) = (Cards::default(), ui.max_rect());
        let phrases = Phrases { words, cards: &cards };
        let face = phrases.card(cards.find_card("haetae").expect("a built-in card"));
        let painter = ui.painter();
        painter.rect_filled(area, RADIUS, NIGHT);
        let rect = Rect::from_center_size(area.center(), vec2(1.0, card::SHAPE) * 128.0);
        card::card(painter, rect, phrases, &face);
        for (id, at, anchor, colour) in [
            ("duel-example-cost", rect.left_top() - vec2(0.0, 5.0), Align2::LEFT_BOTTOM, SKY),
            ("duel-example-attack", rect.left_bottom() + vec2(0.0, 4.0), Align2::LEFT_TOP, AMBER),
            ("duel-example-health", rect.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, RED),
        ] {
            painter.text(at, anchor, words.get(id), bold(SMALL), colour);
        }
    }
}

/// What the user has picked on the screen in this stage. It shows at once, however slow the link.
fn remembered<T: Clone + Send + Sync + 'static, R>(
    ui: &mut Ui,
    sight: &Sight<Duel>,
    at_first: T,
    show: impl FnOnce(&mut Ui, &mut T) -> R,
) -> R {
    let (id, stage) = (egui::Id::new("duel"), sight.room.turn.stage);
    let kept =
        ui.data(|data| data.get_temp::<(Stage, T)>(id)).filter(|(kept_in, _)| *kept_in == stage);
    let mut picked = kept.map_or(at_first, |(_, picked)| picked);
    let result = show(ui, &mut picked);
    ui.data_mut(|data| data.insert_temp(id, (stage, picked)));
    result
}

/// `count` places of this size in a centred row. They overlap if they must.
fn spread(row: Rect, count: usize, size: egui::Vec2) -> impl Iterator<Item = Rect> {
    let gaps = count.saturating_sub(1) as f32;
    let pitch = (size.x + GAP).min((row.width() - size.x) / gaps.max(1.0));
    (0..count).map(move |n| {
        Rect::from_center_size(row.center() + vec2((n as f32 - gaps / 2.0) * pitch, 0.0), size)
    })
}
