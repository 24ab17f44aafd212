//! The loadout, the mulligan, and the wait for whoever is slower.

use bullpen_shared::games::duel::{Action, Duel, Held, Loadout, Offer, Own, SEATS, Step};
use egui::{Align, Align2, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

use super::super::phrases::Face;
use super::card::{self, SHAPE, explain, outline, tile, touch};
use super::lettering::write;
use super::{remembered, spread};
use crate::games::Sight;
use crate::look::theme::*;
use crate::look::widgets::*;

const KINDS: [&str; 3] = ["relic", "skill", "deck"];
const HEADING_HEIGHT: f32 = 18.0;
const FOOTER: f32 = CONTROL_HEIGHT + GAP;
const LARGEST_CARD: f32 = 190.0;

pub(super) fn loadout(ui: &mut Ui, sight: &Sight<Duel>, offer: &Offer) -> Option<Action> {
    remembered(ui, sight, offer.highlighted, |ui, choice| {
        let before = *choice;
        let height = ((ui.available_height() - FOOTER) / 3.0 - HEADING_HEIGHT - 2.0 * GAP)
            .clamp(60.0, 150.0);
        let Loadout { relic, skill, deck } = choice;
        for ((kind, faces), chosen) in
            KINDS.into_iter().zip(sight.phrases().offer(offer)).zip([relic, skill, deck])
        {
            let heading = |ui: &mut Ui, _: &mut ()| {
                ui.label(strong(sight.words.get(&format!("duel-{kind}")), BODY));
                ui.label(muted(sight.words.get(&format!("duel-{kind}-help"))));
            };
            row(ui, HEADING_HEIGHT, &mut (), heading, |_, _| {});
            for (place, (rect, response)) in (0..=u8::MAX).zip(tiles(ui, kind, &faces, height)) {
                if kind == "deck" {
                    card::tip(&response, |ui| card::deck_list(ui, sight.phrases(), place));
                } else {
                    explain(&response, sight.phrases(), &faces[usize::from(place)], None);
                }
                if response.clicked() {
                    *chosen = place;
                }
                if *chosen == place || response.hovered() {
                    outline(
                        ui.painter(),
                        rect.shrink(3.0),
                        if *chosen == place { AMBER } else { LINE },
                    );
                }
            }
        }
        let confirm = footer(ui, String::new(), sight.words.get("duel-confirm"));
        (confirm || *choice != before).then_some(Action::Loadout { choice: *choice, confirm })
    })
}

pub(super) fn mulligan(ui: &mut Ui, sight: &Sight<Duel>, own: &Own) -> Option<Action> {
    loadouts(ui, sight);
    ui.vertical_centered(|ui| ui.label(strong(sight.phrases().order(sight.view, own.seat), BODY)));
    remembered(ui, sight, own.marked.clone(), |ui, marked| {
        let mut changed = false;
        for (held, rect, response) in hand(ui, sight, &own.hand, ui.available_height() - FOOTER) {
            if response.clicked() {
                changed = true;
                match marked.iter().position(|&id| id == held.id) {
                    Some(place) => drop(marked.remove(place)),
                    None => marked.push(held.id),
                }
            }
            if marked.contains(&held.id) {
                ui.painter().rect_filled(rect, RADIUS, NIGHT.gamma_multiply(0.6));
                let ribbon = Rect::from_center_size(
                    rect.lerp_inside(vec2(0.5, 0.25)),
                    vec2(rect.width(), 30.0),
                );
                ui.painter().rect_filled(ribbon, 0, RED);
                ui.painter().text(
                    ribbon.center(),
                    Align2::CENTER_CENTER,
                    sight.words.get("duel-replace"),
                    bold(BODY),
                    NIGHT,
                );
                outline(ui.painter(), rect, RED);
            }
        }
        let label = match marked.len() {
            0 => sight.words.get("duel-keep"),
            count => sight.words.with("duel-replace-count", &[("count", count.into())]),
        };
        let confirm = footer(ui, sight.words.get("duel-mulligan-help"), label);
        (confirm || changed).then(|| Action::Mulligan { replace: marked.clone(), confirm })
    })
}

/// For whoever has confirmed, and for spectators.
pub(super) fn waiting(ui: &mut Ui, sight: &Sight<Duel>) {
    let (view, words, phrases) = (sight.view, sight.words, sight.phrases());
    loadouts(ui, sight);
    ui.vertical_centered(|ui| {
        ui.add_space(if view.step == Step::Loadout { ui.available_height() * 0.15 } else { 0.0 });
        if let Some(own) = view.own.as_ref().filter(|_| sight.room.info.result.is_none()) {
            let name = sight.name(own.seat.opponent()).into();
            ui.label(strong(words.with("duel-waiting", &[("name", name)]), HEADING).color(GREEN));
        }
        for seat in
            SEATS.into_iter().filter(|_| view.own.is_none() && sight.room.info.result.is_none())
        {
            let (id, colour) = if view.side(seat).open.confirmed {
                ("room-ready", GREEN)
            } else {
                ("duel-choosing", AMBER)
            };
            ui.add_space(GAP * 2.0);
            one_line(ui, strong(sight.name(seat), TITLE));
            ui.label(RichText::new(words.get(id)).color(colour));
        }
    });
    let Some(own) = &view.own else { return };
    if let Some(chosen) = own.offer.and_then(|offer| offer.resolve(offer.highlighted)) {
        ui.add_space(GAP * 2.0);
        tiles(ui, "chosen", &phrases.loadout(chosen), 130.0);
    } else {
        let kept: Vec<_> =
            own.hand.iter().copied().filter(|held| !own.marked.contains(&held.id)).collect();
        hand(ui, sight, &kept, ui.available_height());
    }
}

/// Both players' loadouts, once they are known.
fn loadouts(ui: &mut Ui, sight: &Sight<Duel>) {
    for seat in [sight.near().opponent(), sight.near()] {
        let Some(loadout) = sight.view.side(seat).open.loadout else { continue };
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, PANEL);
        let mut columns = spread(rect.shrink(6.0), 4, vec2(rect.width() / 4.0 - GAP - 2.0, 34.0));
        let colour = if seat == sight.near() { GREEN } else { SKY };
        let id = if sight.view.opener == Some(seat) { "duel-opener" } else { "duel-follower" };
        let name = sight.words.with(id, &[("name", sight.name(seat).into())]);
        columns
            .next()
            .into_iter()
            .for_each(|at| write(ui.painter(), at, BODY, Align::Min, &[(&name, bold, colour)]));
        for (at, face) in columns.zip(sight.phrases().loadout(loadout)) {
            card::medallion(
                ui.painter(),
                Rect::from_min_size(at.min, Vec2::splat(at.height())),
                &face,
            );
            write(
                ui.painter(),
                at.with_min_x(at.left() + at.height() + 6.0),
                SMALL + 1.0,
                Align::Min,
                &[(&face.name, regular, CHALK)],
            );
            explain(&touch(ui, at, (seat.0, &face.id), &face.name), sight.phrases(), &face, None);
        }
    }
}

fn tiles(ui: &mut Ui, salt: &str, faces: &[Face], height: f32) -> Vec<(Rect, Response)> {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let size = vec2((row.width() + GAP) / faces.len().max(3) as f32 - GAP, height);
    let show = |(rect, face): (Rect, &Face)| {
        tile(ui.painter(), rect, face);
        (rect, touch(ui, rect, (salt, &face.id), &face.name))
    };
    spread(row, faces.len(), size).zip(faces).map(show).collect()
}

fn hand(
    ui: &mut Ui,
    sight: &Sight<Duel>,
    hand: &[Held],
    height: f32,
) -> Vec<(Held, Rect, Response)> {
    let (row, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), height.max(60.0)), Sense::hover());
    let width = (row.width() / 4.0 - GAP).min((row.height() - GAP) / SHAPE).min(LARGEST_CARD);
    let show = |(rect, &held): (Rect, &Held)| {
        let face = sight.phrases().card(held.card);
        card::card(ui.painter(), rect, sight.phrases(), &face);
        let response = touch(ui, rect, held.id.0, &face.name);
        if face.keywords.iter().next().is_some() {
            explain(&response, sight.phrases(), &face, None);
        }
        (held, rect, response)
    };
    spread(row, hand.len(), vec2(1.0, SHAPE) * width).zip(hand).map(show).collect()
}

/// Returns whether its button was pressed.
fn footer(ui: &mut Ui, hint: String, label: String) -> bool {
    let mut pressed = false;
    let hint = |ui: &mut Ui, _: &mut bool| drop(one_line(ui, muted(hint)));
    row(ui, CONTROL_HEIGHT, &mut pressed, hint, |ui, pressed| {
        *pressed = ui.add_sized([150.0, CONTROL_HEIGHT], primary(label)).clicked();
    });
    pressed
}
