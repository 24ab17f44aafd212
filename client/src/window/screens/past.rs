//! The main menu's other tabs: the player's history, and the leaderboards.

use bullpen_shared::games::GameKind;
use bullpen_shared::protocol::{Date, History, Leaders, Lookup, Request, Standing, Summary};
use bullpen_shared::text::Name;
use egui::{Frame, Label, Margin, Rect, RichText, Ui, Vec2};

use super::{Cx, Intent};
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;

const EMBLEM: f32 = 40.0;

pub(super) fn history(ui: &mut Ui, cx: &mut Cx, page: &History) {
    scrolling(ui, page.before.map(|id| id.0), |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if page.matches.is_empty() {
            ui.label(muted(cx.words.get("past-none")).size(BODY));
        }
        for summary in &page.matches {
            ui.push_id(summary.id.0, |ui| {
                strip(false).show(ui, |ui| played(ui, cx, summary, page.today))
            });
        }
        let newest = page.before.map(|_| Lookup::History { before: None });
        let older = page.older.map(|id| Lookup::History { before: Some(id) });
        pager(
            ui,
            cx,
            [(cx.words.get("button-newer"), newest), (cx.words.get("button-older"), older)],
        );
    });
}

pub(super) fn leaders(ui: &mut Ui, cx: &mut Cx, leaders: &Leaders, me: &Name) {
    let Leaders { game, page, .. } = *leaders;
    ui.horizontal_wrapped(|ui| {
        for &other in GameKind::ALL {
            if ui.add(choice(cx.words.game(other), other == game)).clicked() {
                look_up(cx, Lookup::Leaders { game: other, page: 0 });
            }
        }
    });
    scrolling(ui, "leaders", |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let own = leaders.own.iter().filter(|own| !leaders.standings.contains(own));
        for standing in leaders.standings.iter().chain(own) {
            strip(standing.name == *me).show(ui, |ui| ranked(ui, cx, standing));
        }
        if leaders.standings.is_empty() {
            ui.label(muted(cx.words.get("leaders-none")).size(BODY));
        } else if leaders.standings.iter().any(|standing| standing.rating.provisional) {
            ui.label(muted(cx.words.get("leaders-provisional")));
        }
        let to = |page: Option<u16>| page.map(|page| Lookup::Leaders { game, page });
        let next = page.checked_add(1).filter(|_| leaders.more);
        pager(ui, cx, [("←".into(), to(page.checked_sub(1))), ("→".into(), to(next))]);
    });
}

fn strip(own: bool) -> Frame {
    card().fill(if own { RAISED } else { PANEL }).inner_margin(Margin::symmetric(12, 6))
}

fn played(ui: &mut Ui, cx: &mut Cx, summary: &Summary, today: Date) {
    let describe = |ui: &mut Ui, cx: &mut Cx| {
        let square = Rect::from_center_size(spot(ui, EMBLEM), Vec2::splat(EMBLEM));
        games::emblem(ui.painter(), summary.game, square);
        let colour = match summary.winner {
            None => MUTED,
            winner if winner == summary.seat => GREEN,
            Some(_) => RED,
        };
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.horizontal(|ui| {
                ui.label(strong(cx.words.outcome(summary), BODY).color(colour));
                one_line(ui, cx.words.company(summary).into());
            });
            let (game, when) = (cx.words.game(summary.game), cx.words.ago(summary.ended_at, today));
            one_line(ui, muted(format!("{game} · {when} · #{}", summary.id.0)));
        });
    };
    row(ui, EMBLEM, cx, describe, |ui, cx| {
        cx.offer_request(ui, button, "button-replay", Request::LookUp(Lookup::Replay(summary.id)));
        if let Some(rating) = cx.words.rating_after(summary) {
            ui.label(muted(rating));
        }
    });
}

fn ranked(ui: &mut Ui, cx: &Cx, standing: &Standing) {
    const HEIGHT: f32 = 24.0;
    let left = |ui: &mut Ui, _: &mut ()| {
        let rank = strong(standing.rank.map_or("–".into(), |rank| rank.to_string()), BODY);
        let medal = standing.rank.is_some_and(|rank| rank <= 3);
        ui.add_sized([38.0, HEIGHT], Label::new(rank.color(if medal { AMBER } else { MUTED })));
        one_line(ui, RichText::new(&*standing.name));
    };
    row(ui, HEIGHT, &mut (), left, |ui, _| {
        ui.add_sized([54.0, HEIGHT], Label::new(strong(standing.rating.to_string(), BODY)));
        ui.label(muted(cx.words.record(standing)));
    });
}

fn pager(ui: &mut Ui, cx: &mut Cx, ways: [(String, Option<Lookup>); 2]) {
    if ways.iter().any(|(_, to)| to.is_some()) {
        ui.horizontal(|ui| {
            for (label, to) in ways {
                let clicked = ui.add_enabled(to.is_some(), button(label)).clicked();
                to.into_iter().filter(|_| clicked).for_each(|to| look_up(cx, to));
            }
        });
    }
}

fn look_up(cx: &mut Cx, lookup: Lookup) {
    cx.intents.push(Intent::Send(Request::LookUp(lookup)));
}
