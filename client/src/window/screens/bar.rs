//! The bar along the top: where the player is, how the connection is, and the way out.

use bullpen_shared::games::GameKind;
use bullpen_shared::protocol::{Lookup, Phase, Request, RoomSnapshot, Snapshot};
use egui::{Id, Ui};

use super::{Cx, Intent, Question, Style};
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::session::{Quality, Status};
use crate::window::logo::ball;
use crate::window::model::Model;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, model: &Model, me: &Snapshot) {
    let left = |ui: &mut Ui, cx: &mut Cx| {
        let centre = spot(ui, 26.0);
        ball(ui.painter(), centre, 12.0);
        let Some(room) = &me.room else {
            ui.label(strong("Bullpen", HEADING));
            return drop(one_line(ui, muted(&*me.name).size(BODY)));
        };
        ui.label(strong(cx.words.game(room.info.settings.game()), HEADING));
        if let Some(invite) = model.invite_here().filter(|_| room.info.result.is_none()) {
            ui.label(muted(room.info.code.to_string()).size(BODY));
            copy_button(ui, cx, button, invite);
        }
    };
    let right = |ui: &mut Ui, cx: &mut Cx| {
        // Leaving a room takes the server's word, so with no connection the way out is to give up.
        match me.room.as_ref().filter(|_| model.status != Status::Reconnecting) {
            Some(room) => leave_buttons(ui, cx, room),
            None if model.open_to_others => {
                cx.offer(ui, button, "button-disconnect", Intent::Disconnect)
            }
            None => cx.offer(ui, button, "button-back", Intent::Disconnect),
        }
        cx.offer_sign(ui, "⚙", "button-settings", Question::Settings);
        let game = me.room.as_ref().map_or(GameKind::ALL[0], |room| room.info.settings.game());
        cx.offer_sign(ui, "?", "button-guide", Question::Guide(game));
        if model.open_to_others {
            connection(ui, cx, &model.status);
        }
    };
    row(ui, CONTROL_HEIGHT, cx, left, right);
}

/// Says that it has copied for as long as the pointer or the focus stays on it.
pub(super) fn copy_button(ui: &mut Ui, cx: &mut Cx, style: Style, invite: String) {
    let id: Id = ui.next_auto_id().with("copied");
    let copied = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let label = cx.words.get(if copied { "button-copied" } else { "button-copy" });
    let response = tight(ui, egui::vec2(112.0, CONTROL_HEIGHT), style(label));
    if response.clicked() {
        ui.ctx().copy_text(invite);
        cx.intents.push(Intent::Type("/invite".into()));
    }
    let copied = response.clicked() || (copied && (response.hovered() || response.has_focus()));
    ui.data_mut(|data| data.insert_temp(id, copied));
}

fn leave_buttons(ui: &mut Ui, cx: &mut Cx, room: &RoomSnapshot) {
    let begun =
        matches!(room.turn.phase, Phase::Playing | Phase::Over) && room.info.result.is_none();
    if !(begun && room.info.rounds.is_some() && room.role.seat().is_some()) {
        cx.offer_request(ui, button, "button-leave", Request::Leave);
        if let Some(result) = room.info.result {
            cx.offer_request(
                ui,
                button,
                "button-replay",
                Request::LookUp(Lookup::Replay(result.id)),
            );
        }
    } else if ui.add(button(cx.words.get("button-resign"))).clicked() {
        *cx.question = Some(Question::Resign);
    }
}

fn connection(ui: &mut Ui, cx: &Cx, status: &Status) {
    let words = cx.words;
    let (colour, text) = match *status {
        Status::Online { quality, round_trip } => {
            let delay =
                words.with("bar-round-trip", &[("ms", (round_trip.as_millis() as u64).into())]);
            match quality {
                Quality::Good => (GREEN, delay),
                Quality::Slow => (AMBER, format!("{} · {delay}", words.get("quality-slow"))),
                Quality::Unsteady => (RED, words.get("quality-unsteady")),
            }
        }
        _ => (RED, words.get("bar-reconnecting")),
    };
    ui.label(muted(text).color(if colour == GREEN { MUTED } else { colour }));
    lamps(ui, 1, 1, 8.0, colour);
}
