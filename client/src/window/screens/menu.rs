//! The main menu: the games, the queue and the public rooms.

use bullpen_shared::games::{Format, GameKind, Settings};
use bullpen_shared::protocol::{Listing, Lookup, Request, RoomList, Snapshot, Ticket};
use bullpen_shared::text::Name;
use egui::{Id, Label, Margin, Rect, RichText, Stroke, Ui, Vec2};

use super::text_box::{CODE_BOX, text_box};
use super::{Cx, Intent, Question, bar, past};
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::window::model::{Model, Tab};
use crate::wording::clock;

const EMBLEM: f32 = 84.0;
const NAMES_LISTED: usize = 3;

#[derive(Default)]
pub(super) struct Menu {
    code: String,
}

impl Menu {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, model: &Model, me: &Snapshot, hosting: bool) {
        tabs(ui, cx, &model.tab);
        match &model.tab {
            Tab::Games if !model.open_to_others => offline(ui, cx, me),
            Tab::Games => self.games(ui, cx, me, model.invite_here().filter(|_| hosting)),
            Tab::History(page) => past::history(ui, cx, page),
            Tab::Leaders(page) => past::leaders(ui, cx, page, &me.name),
        }
    }

    /// `invite` is there if this window is the host.
    fn games(&mut self, ui: &mut Ui, cx: &mut Cx, me: &Snapshot, invite: Option<String>) {
        scrolling(ui, "games", |ui| {
            if let Some(invite) = invite {
                hosting(ui, cx, invite);
            }
            for defaults in me.room_defaults.iter() {
                let ticket = me.ticket.filter(|ticket| ticket.game == defaults.game());
                game_card(ui, cx, defaults.game(), ticket.is_some(), |ui, cx| match ticket {
                    Some(ticket) => queued(ui, cx, ticket),
                    None => drop(ui.horizontal_wrapped(|ui| ways_to_play(ui, cx, defaults))),
                });
            }
            ui.add_space(GAP / 2.0);
            self.by_code(ui, cx);
            if let Some(list) = &me.rooms {
                rooms(ui, cx, list);
            }
        });
    }

    fn by_code(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let mut chosen = None;
        let code = |ui: &mut Ui, (cx, chosen): &mut (&mut Cx, &mut Option<&str>)| {
            if text_box(ui, cx, Id::new(CODE_BOX), &mut self.code, "menu-code-hint") {
                **chosen = Some("join");
            }
        };
        row(ui, CONTROL_HEIGHT, &mut (&mut *cx, &mut chosen), code, |ui, (cx, chosen)| {
            for command in ["watch", "join"] {
                if ui.add(button(cx.words.get(&format!("button-{command}")))).clicked() {
                    **chosen = Some(command);
                }
            }
        });
        match chosen {
            Some(_) if self.code.trim().is_empty() => {
                ui.memory_mut(|m| m.request_focus(Id::new(CODE_BOX)))
            }
            Some(command) => cx.intents.push(Intent::Type(format!("/{command} {}", self.code))),
            None => {}
        }
    }
}

fn tabs(ui: &mut Ui, cx: &mut Cx, open: &Tab) {
    let look_up = |lookup| Intent::Send(Request::LookUp(lookup));
    let leaders = Lookup::Leaders { game: GameKind::ALL[0], page: 0 };
    ui.horizontal(|ui| {
        for (id, chosen, intent) in [
            ("tab-play", matches!(open, Tab::Games), Intent::ShowGames),
            (
                "tab-history",
                matches!(open, Tab::History(_)),
                look_up(Lookup::History { before: None }),
            ),
            ("tab-leaders", matches!(open, Tab::Leaders(_)), look_up(leaders)),
        ] {
            if tab(ui, cx.words.get(id), chosen).clicked() {
                cx.intents.push(intent);
            }
        }
    });
}

fn hosting(ui: &mut Ui, cx: &mut Cx, invite: String) {
    card().stroke(Stroke::new(1.0, GREEN)).show(ui, |ui| {
        let say = |ui: &mut Ui, cx: &mut Cx| {
            drop(ui.add(Label::new(cx.words.get("menu-hosting")).wrap()))
        };
        row(ui, CONTROL_HEIGHT, cx, say, |ui, cx| bar::copy_button(ui, cx, button, invite.clone()));
        ui.add(Label::new(RichText::new(invite).color(GREEN)).selectable(true));
    });
}

/// Nobody else can come, so there is no queue and no list of rooms.
fn offline(ui: &mut Ui, cx: &mut Cx, me: &Snapshot) {
    scrolling(ui, "games", |ui| {
        for defaults in me.room_defaults.iter() {
            game_card(ui, cx, defaults.game(), false, |ui, cx| {
                ui.horizontal(|ui| {
                    cx.offer_bot(ui, primary, "menu-bot", Some(defaults.game()));
                    offer_room(ui, cx, "menu-custom", defaults);
                });
            });
        }
    });
}

fn game_card(
    ui: &mut Ui,
    cx: &mut Cx,
    game: GameKind,
    queued: bool,
    ways: impl FnOnce(&mut Ui, &mut Cx),
) {
    let outline = Stroke::new(1.0, if queued { AMBER } else { CARD });
    card().stroke(outline).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let square = Rect::from_center_size(spot(ui, EMBLEM), Vec2::splat(EMBLEM));
            games::emblem(ui.painter(), game, square);
            ui.add_space(GAP / 2.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(strong(cx.words.game(game), HEADING));
                ui.label(muted(cx.words.get(&format!("{game}-blurb"))).size(SMALL + 1.0));
                ui.add_space(2.0);
                ways(ui, cx);
            });
        });
    });
}

fn queued(ui: &mut Ui, cx: &mut Cx, ticket: Ticket) {
    let waiting = cx.words.with("menu-waiting", &[("time", clock(ticket.seconds_waited).into())]);
    let say = |ui: &mut Ui, _: &mut Cx| {
        drop(ui.add(Label::new(strong(waiting, BODY).color(AMBER)).wrap()))
    };
    row(ui, CONTROL_HEIGHT, cx, say, |ui, cx| {
        cx.offer_request(ui, button, "button-cancel", Request::Cancel);
        if ticket.seconds_waited >= Ticket::BOT_OFFER_SECONDS {
            cx.offer_bot(ui, primary, "menu-bot", Some(ticket.game));
        }
    });
}

fn ways_to_play(ui: &mut Ui, cx: &mut Cx, defaults: &Settings) {
    ui.spacing_mut().button_padding.x = 10.0;
    let table = matches!(defaults.game().format(), Format::Table { .. });
    if table {
        cx.offer_request(ui, primary, "menu-table", Request::Join(None));
    }
    cx.offer_request(
        ui,
        if table { button } else { primary },
        "menu-queue",
        Request::Queue(defaults.game()),
    );
    cx.offer_bot(ui, button, "menu-bot", Some(defaults.game()));
    offer_room(ui, cx, "menu-create", defaults);
}

fn offer_room(ui: &mut Ui, cx: &mut Cx, id: &str, defaults: &Settings) {
    if ui.add(button(cx.words.get(id))).clicked() {
        *cx.question = Some(Question::Create(defaults.clone()));
    }
}

fn rooms(ui: &mut Ui, cx: &mut Cx, list: &RoomList) {
    let heading = |ui: &mut Ui, cx: &mut Cx| {
        ui.label(strong(cx.words.get("menu-rooms"), BODY));
        ui.label(muted(cx.words.with("menu-online", &[("players", list.players_online.into())])));
    };
    row(ui, CONTROL_HEIGHT, cx, heading, |ui, cx| {
        let (page, pages) = (list.page, list.pages);
        let turn = |ui: &mut Ui, cx: &mut Cx, arrow, to: Option<u16>| {
            if ui.add_enabled(to.is_some(), button(arrow)).clicked() {
                cx.intents.extend(to.map(Intent::Browse));
            }
        };
        if pages > 1 {
            turn(ui, cx, "→", page.checked_add(1).filter(|&next| next < pages));
            ui.label(muted(format!("{} / {pages}", u32::from(page) + 1)));
            turn(ui, cx, "←", page.checked_sub(1));
        }
    });
    if list.rooms.is_empty() {
        ui.label(muted(cx.words.get("rooms-none")).size(BODY));
    }
    for room in &list.rooms {
        let frame = card().fill(PANEL).inner_margin(Margin::symmetric(12, 6));
        ui.push_id(room.code, |ui| frame.show(ui, |ui| listing(ui, cx, room)));
    }
}

fn listing(ui: &mut Ui, cx: &mut Cx, room: &Listing) {
    let describe = |ui: &mut Ui, cx: &mut Cx| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            one_line(
                ui,
                format!("{} · {}", cx.words.game(room.game), cx.words.free_seats(room)).into(),
            );
            let (named, others) = room.players.split_at(room.players.len().min(NAMES_LISTED));
            let others = (!others.is_empty()).then(|| format!("+{}", others.len()));
            let names: Vec<_> = named.iter().map(Name::to_string).chain(others).collect();
            one_line(ui, muted(names.join(", ")));
        });
    };
    row(ui, CONTROL_HEIGHT, cx, describe, |ui, cx| {
        cx.offer_request(ui, button, "button-watch", Request::Watch(room.code));
        if room.free_seats > 0 {
            cx.offer_request(ui, button, "button-join", Request::Join(Some(room.code)));
        }
    });
}
