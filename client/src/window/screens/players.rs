//! Who is in the room, and the tally.

use bullpen_shared::games::{Format, Seat};
use bullpen_shared::protocol::{Phase, Presence, Request, Role, RoomSnapshot};
use bullpen_shared::text::Name;
use egui::{Frame, Margin, RichText, Ui, vec2};

use super::{Cx, Intent};
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::wording::clock;

const ROW: f32 = 24.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, me: &Name, room: &RoomSnapshot) {
    let (info, words) = (&room.info, cx.words);
    let heading = |ui: &mut Ui, _: &mut ()| {
        ui.label(strong(words.get("room-players"), BODY));
        if info.spectators > 0 {
            ui.label(muted(words.with("room-spectators", &[("count", info.spectators.into())])));
        }
    };
    row(ui, 18.0, &mut (), heading, |ui, _| drop(ui.label(muted(words.get("room-wins")))));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
        for (seat, player) in (0..=u8::MAX).map(Seat).zip(&info.seats) {
            let note = match player.presence {
                Presence::Away { seconds_left } => Some(
                    muted(words.with("room-away", &[("time", clock(seconds_left.into()).into())]))
                        .color(RED),
                ),
                Presence::Gone => Some(muted(words.get("room-gone"))),
                Presence::Here => None,
            };
            let awaited = room.turn.phase == Phase::Playing && room.turn.waiting_for.contains(seat);
            let here = player.presence != Presence::Gone;
            entry(ui, cx, Entry { me, room, name: &player.name, here, awaited }, |ui| {
                ui.add_sized([20.0, ROW], egui::Label::new(strong(player.wins.to_string(), BODY)));
                match (note, &room.view) {
                    (Some(note), _) => drop(ui.label(note)),
                    (None, Some(view)) => games::badge(ui, view, seat),
                    (None, None) => {}
                }
                if let Some(rating) = player.rating {
                    ui.label(muted(rating.to_string()));
                }
            });
        }
        for name in &info.newcomers {
            let newcomer = Entry { me, room, name, here: true, awaited: false };
            entry(ui, cx, newcomer, |ui| drop(ui.label(muted(words.get("room-newcomer")))));
        }
        if has_place_for_bot(me, room) && (info.rounds.is_none() || info.result.is_some()) {
            let id = if info.result.is_some() { "room-other-bot" } else { "room-add-bot" };
            cx.offer_bot(ui, small, id, None);
        }
    });
    ui.separator();
}

pub(super) fn has_place_for_bot(me: &Name, room: &RoomSnapshot) -> bool {
    let info = &room.info;
    let here = || info.seats.iter().filter(|seat| seat.presence != Presence::Gone);
    let free = match (info.settings.game().format(), info.rounds) {
        (Format::Table { seats }, None) => here().count() + info.newcomers.len() < seats.into(),
        _ if info.result.is_some() => here().any(|seat| seat.bot.is_some()),
        _ => room.turn.phase == Phase::Waiting,
    };
    free && keeps_bots(me, room)
}

fn keeps_bots(me: &Name, room: &RoomSnapshot) -> bool {
    room.role != Role::Spectator && room.info.host.as_ref().is_none_or(|host| host == me)
}

struct Entry<'a> {
    me: &'a Name,
    room: &'a RoomSnapshot,
    name: &'a Name,
    here: bool,
    awaited: bool,
}

fn entry(ui: &mut Ui, cx: &mut Cx, entry: Entry, at_right: impl FnOnce(&mut Ui)) {
    let Entry { me, room, name, here, awaited } = entry;
    let left = |ui: &mut Ui, cx: &mut Cx| {
        let host = room.info.host.as_ref();
        let roles = [(name == me, "room-you"), (host == Some(name), "room-host")];
        let roles: Vec<_> =
            roles.iter().filter(|role| role.0 && here).map(|role| cx.words.get(role.1)).collect();
        let text = if roles.is_empty() {
            name.to_string()
        } else {
            format!("{name} ({})", roles.join(", "))
        };
        ui.spacing_mut().button_padding = vec2(5.0, 0.0);
        ui.scope(|ui| {
            // Its space is kept, so that the names line up.
            if name == me || !here || (name.is_of_a_bot() && !keeps_bots(me, room)) {
                ui.set_invisible();
            }
            ui.menu_button(muted("⋯"), |ui| {
                actions(ui, cx, name, host == Some(me) || name.is_of_a_bot())
            });
        });
        one_line(
            ui,
            RichText::new(text).color(if awaited {
                AMBER
            } else if here {
                CHALK
            } else {
                MUTED
            }),
        );
    };
    let frame = Frame::new().corner_radius(5).inner_margin(Margin::symmetric(6, 0));
    let frame = if awaited { frame.fill(CARD) } else { frame };
    frame.show(ui, |ui| row(ui, ROW, cx, left, |ui, _| at_right(ui)));
}

fn actions(ui: &mut Ui, cx: &mut Cx, name: &Name, may_remove: bool) {
    ui.spacing_mut().button_padding = vec2(10.0, 6.0);
    let kick = may_remove.then(|| ("button-kick", Request::Kick(name.clone())));
    let mute = [
        ("button-mute", Request::Mute(name.clone())),
        ("button-unmute", Request::Unmute(name.clone())),
    ];
    for (id, request) in mute.into_iter().filter(|_| !name.is_of_a_bot()).chain(kick) {
        if ui.button(cx.words.get(id)).clicked() {
            cx.intents.push(Intent::Send(request));
            ui.close_menu();
        }
    }
}
