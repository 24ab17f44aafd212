//! A room: the timer widget or the result, and under it the game or the wait for one.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{
    MatchResult, Phase, Presence, Request, Role, RoomSnapshot, Snapshot,
};
use bullpen_shared::text::Name;
use egui::{Color32, Key, Margin, RichText, Stroke, Ui};

use super::{Cx, Intent, Question, bar, players};
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::window::cue::URGENT_SECONDS;
use crate::window::model::Model;
use crate::wording::{clock, signed};

const BANNER_HEIGHT: f32 = 58.0;

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    model: &Model,
    me: &Snapshot,
    room: &RoomSnapshot,
    keys: &[Key],
) {
    match room.info.result {
        Some(result) => self::result(ui, cx, room, result),
        None => timer(ui, cx, room),
    }
    ui.add_space(GAP / 2.0);
    if room.view.is_none() {
        return before_play(ui, cx, model, &me.name, room);
    }
    if let Some(action) = games::screen(ui, cx.words, me, keys) {
        cx.intents.push(Intent::Send(Request::Act { action, stage: room.turn.stage }));
    }
}

/// Two lines in a card, with something at their right.
pub(super) fn banner(
    ui: &mut Ui,
    cx: &mut Cx,
    lines: [RichText; 2],
    outline: Color32,
    right: impl FnOnce(&mut Ui, &mut Cx),
) {
    let left = |ui: &mut Ui, _: &mut Cx| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            lines.into_iter().for_each(|line| drop(one_line(ui, line)));
        });
    };
    let frame = card().fill(CARD.lerp_to_gamma(outline, if outline == RED { 0.16 } else { 0.0 }));
    let frame = frame.stroke(Stroke::new(1.5, outline)).inner_margin(Margin::symmetric(MARGIN, 10));
    frame.show(ui, |ui| row(ui, BANNER_HEIGHT, cx, left, right));
}

fn timer(ui: &mut Ui, cx: &mut Cx, room: &RoomSnapshot) {
    let [time, awaited] = cx.words.timer(room);
    let urgent = room
        .seconds_left
        .filter(|&left| left <= URGENT_SECONDS && room.turn.phase == Phase::Playing);
    let accent = room.is_my_turn().then_some(if urgent.is_some() { RED } else { AMBER });
    let lines = [
        strong(time, TITLE).color(if urgent.is_some() { RED } else { CHALK }),
        strong(awaited, BODY).color(accent.unwrap_or(MUTED)),
    ];
    banner(ui, cx, lines, accent.unwrap_or(CARD), |ui, cx| {
        if let Some(left) = urgent.filter(|_| room.role != Role::Spectator) {
            return lamps(ui, URGENT_SECONDS as u8, left as u8, 12.0, RED);
        }
        let (round, info) = (("round", room.info.round.into()), &room.info);
        match info.rounds {
            None if room.role == Role::Spectator => {
                cx.offer_request(ui, primary, "button-sit", Request::Join(Some(info.code)));
            }
            _ if room.view.is_none() => {}
            None => drop(ui.label(muted(cx.words.with("room-round", &[round])))),
            Some(1) => {}
            Some(rounds) => {
                drop(ui.label(muted(
                    cx.words.with("room-round-of", &[round, ("rounds", rounds.into())]),
                )))
            }
        }
    });
}

fn result(ui: &mut Ui, cx: &mut Cx, room: &RoomSnapshot, result: MatchResult) {
    let [headline, mut detail] = cx.words.result(room, result);
    let seat = room.role.seat();
    let colour = if seat.is_some() && seat == result.winner { GREEN } else { CHALK };
    let [mine, theirs] = [seat, seat.map(Seat::opponent)].map(|seat| room.info.seat(seat?));
    let change = seat.and_then(|seat| result.rating_changes?.get(seat.index()).copied());
    if let Some((rating, change)) = mine.and_then(|mine| mine.rating).zip(change) {
        let args = [("rating", rating.to_string().into()), ("change", signed(change).into())];
        detail = cx.words.with("result-rating", &args);
    }
    if let Some(left) = room.seconds_left {
        detail = cx.words.with("room-offered", &[("time", clock(left.into()).into())]);
    }
    let lines = [strong(headline, TITLE).color(colour), RichText::new(detail).color(MUTED)];
    banner(ui, cx, lines, colour, |ui, cx| {
        cx.offer_request(ui, button, "button-menu", Request::Leave);
        if let (Some(mine), Some(theirs)) = (mine, theirs)
            && !mine.wants_rematch
            && theirs.presence != Presence::Gone
        {
            let id = if theirs.wants_rematch { "button-accept" } else { "button-rematch" };
            cx.offer_request(ui, primary, id, Request::Rematch);
        }
    });
}

fn before_play(ui: &mut Ui, cx: &mut Cx, model: &Model, me: &Name, room: &RoomSnapshot) {
    let info = &room.info;
    card().show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() / 2.0 - 150.0).max(0.0));
            if room.turn.phase == Phase::Loading {
                loading(ui, cx, room);
            } else if let Some(invite) = model.invite_here() {
                ui.label(RichText::new(cx.words.get("room-code")).color(MUTED));
                ui.label(strong(info.code.to_string(), HERO).extra_letter_spacing(6.0));
                bar::copy_button(ui, cx, button, invite);
            }
            if info.rounds.is_some() && players::has_place_for_bot(me, room) {
                cx.offer_bot(ui, button, "room-add-bot", None);
            }
            if info.rounds.is_none() && room.role.seat().is_some() && info.host.as_ref() == Some(me)
            {
                cx.offer_request(ui, primary, "button-start", Request::Start);
            }
            ui.add_space(GAP * 2.0);
            let game = info.settings.game();
            ui.label(RichText::new(cx.words.get(&format!("{game}-how"))).color(MUTED));
            if room.turn.phase == Phase::Waiting
                && ui.add(small(cx.words.get("button-guide"))).clicked()
            {
                *cx.question = Some(Question::Guide(game));
            }
        });
    });
}

fn loading(ui: &mut Ui, cx: &Cx, room: &RoomSnapshot) {
    for (seat, player) in (0..2).map(Seat).zip(&room.info.seats) {
        if seat != Seat(0) {
            ui.label(muted(cx.words.get("room-versus")).size(HEADING));
        }
        one_line(ui, strong(&*player.name, TITLE));
        let (id, colour) = match room.turn.waiting_for.contains(seat) {
            true => ("room-loading", AMBER),
            false => ("room-ready", GREEN),
        };
        ui.label(RichText::new(cx.words.get(id)).color(colour));
    }
}
