//! The start screen: the logo, and the ways to a server.

use std::net::{Ipv4Addr, SocketAddr};

use bullpen_server::host::Nearby;
use bullpen_shared::address::{Address, AddressFault, DEFAULT_PORT};
use bullpen_shared::games::GameKind;
use bullpen_shared::text::Name;
use egui::{Align, Align2, Id, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::text_box::{ADDRESS_BOX, PASSWORD_BOX, text_box};
use super::{Cx, Intent, Question};
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::session::{Failure, commands};
use crate::window::logo::{ball, ballpark};
use crate::window::visit::Destination;
use crate::words::Language;

const WIDTH: f32 = 736.0;
/// With room for a problem below.
const HEIGHT: f32 = 568.0;
const NAME_WIDTH: f32 = 300.0;
const CARD_HEIGHT: f32 = 284.0;

pub(in crate::window) enum Problem {
    Address(AddressFault),
    Failed(Failure, Option<Address>),
}

#[derive(Default)]
pub(in crate::window) struct Start {
    pub name: String,
    pub address: String,
    pub password: String,
    pub problem: Option<Problem>,
}

impl Start {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        nearby: &[Nearby],
        dialling: Option<&Address>,
    ) {
        let screen = ui.max_rect();
        ballpark(ui.painter(), ui.ctx().screen_rect());
        let top = screen.top() + ((screen.height() - HEIGHT) * 0.6).max(0.0);
        let across = egui::Rangef::point(screen.center().x).expand(WIDTH / 2.0);
        let column = Rect::from_x_y_ranges(across, top..=screen.bottom());
        let centred = UiBuilder::new().max_rect(column).layout(Layout::top_down(Align::Center));
        let ui = &mut ui.new_child(centred);
        logo(ui);
        ui.label(RichText::new(cx.words.get("start-tagline")).color(MUTED));
        ui.add_space(GAP / 2.0);
        ui.add_enabled_ui(dialling.is_none(), |ui| {
            ui.allocate_ui(vec2(NAME_WIDTH, CONTROL_HEIGHT), |ui| {
                text_box(ui, cx, Id::new("name"), &mut self.name, "start-name");
            });
            ui.add_space(GAP / 2.0);
            let (both, _) = ui.allocate_exact_size(vec2(WIDTH, CARD_HEIGHT), Sense::hover());
            let (left, right) = both.expand2(vec2(GAP, 0.0)).split_left_right_at_fraction(0.5);
            play(&mut titled(ui, left, cx.words.get("start-play")), cx);
            self.join(&mut titled(ui, right, cx.words.get("start-join")), cx, nearby);
        });
        self.status(ui, cx, dialling);
        let at_right = UiBuilder::new()
            .max_rect(screen.with_max_y(screen.top() + CONTROL_HEIGHT))
            .layout(Layout::right_to_left(Align::Center));
        corner(&mut ui.new_child(at_right), cx);
    }

    fn join(&mut self, ui: &mut Ui, cx: &mut Cx, nearby: &[Nearby]) {
        let dial = Intent::Dial(self.address.clone());
        let address = |ui: &mut Ui, cx: &mut Cx| {
            if text_box(ui, cx, Id::new(ADDRESS_BOX), &mut self.address, "start-address-hint") {
                cx.intents.push(Intent::Dial(self.address.clone()));
            }
        };
        row(ui, CONTROL_HEIGHT, cx, address, |ui, cx| cx.offer(ui, button, "button-join", dial));
        let words = cx.words;
        let local = SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)).to_string();
        let found = nearby.iter().map(|it| {
            let detail = words.with("start-nearby", &[("address", it.address.to_string().into())]);
            (it.name.to_string(), detail, it.address.to_string())
        });
        let mut listed: Vec<_> = found.collect();
        for server in &cx.preferences.recent {
            if *server != local && listed.iter().all(|(.., address)| address != server) {
                listed.push((server.clone(), words.get("start-recent"), server.clone()));
            }
        }
        listed.push((words.get("start-local"), local.clone(), local));
        scrolling(ui, "servers", |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (title, detail, address) in listed {
                if ui.push_id(&address, |ui| way(ui, 50.0, &title, &detail, false)).inner.clicked()
                {
                    cx.intents.push(Intent::Dial(address));
                }
            }
            if nearby.is_empty() {
                ui.add_space(GAP / 2.0);
                ui.label(muted(words.get("start-none-nearby")));
            }
        });
    }

    fn status(&mut self, ui: &mut Ui, cx: &mut Cx, dialling: Option<&Address>) {
        if let Some(address) = dialling {
            ui.label(cx.words.with("start-connecting", &[("address", address.endpoint().into())]));
            return cx.offer(ui, button, "button-cancel", Intent::Disconnect);
        }
        let name_fault = Name::new(&self.name).err().filter(|_| !self.name.trim().is_empty());
        let sentence = match (&self.problem, name_fault) {
            (Some(Problem::Address(fault)), _) => cx.words.bad_address(*fault),
            (Some(Problem::Failed(failure, server)), _) => {
                cx.words.failure(failure, server.as_ref())
            }
            (None, Some(fault)) => {
                cx.words.lines(&commands::refused(fault), None).swap_remove(0).text
            }
            (None, None) => return,
        };
        ui.add(egui::Label::new(RichText::new(sentence).color(RED)).selectable(true));
        if let Some(Problem::Failed(
            Failure::NeedsPassword | Failure::WrongPassword,
            Some(server),
        )) = &self.problem
        {
            let (id, dial) = (Id::new(PASSWORD_BOX), Intent::Dial(server.to_string()));
            if ui.memory(|memory| memory.focused().is_none()) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            let typed = |ui: &mut Ui, cx: &mut Cx| {
                let entered = text_box(ui, cx, id, &mut self.password, "start-password");
                cx.intents.extend(entered.then(|| dial.clone()));
            };
            ui.allocate_ui(vec2(NAME_WIDTH, CONTROL_HEIGHT), |ui| {
                row(ui, CONTROL_HEIGHT, cx, typed, |ui, cx| {
                    cx.offer(ui, primary, "button-join", dial.clone())
                });
            });
        }
        if let Some(Problem::Failed(
            Failure::KeyChanged { invite } | Failure::WrongKey { invite },
            _,
        )) = &self.problem
            && ui.add(button(cx.words.get("start-trust"))).clicked()
        {
            self.address = invite.clone();
            cx.intents.push(Intent::Dial(invite.clone()));
        }
    }
}

fn play(ui: &mut Ui, cx: &mut Cx) {
    let height = (ui.available_height() - 2.0 * GAP) / 3.0;
    for (id, destination) in [
        ("start-bot", Destination::Offline),
        ("start-alone", Destination::Alone),
        ("start-host", Destination::Host),
    ] {
        let [title, detail] = [id, &format!("{id}-blurb")].map(|id| cx.words.get(id));
        if way(ui, height, &title, &detail, destination == Destination::Offline).clicked() {
            cx.intents.push(Intent::Go(destination));
        }
    }
}

/// Draws a card, and returns what is left of it under its title.
fn titled(ui: &mut Ui, place: Rect, title: String) -> Ui {
    let rect = place.shrink2(vec2(GAP, 0.0));
    ui.painter().rect_filled(rect, RADIUS + 4, PANEL);
    let inside = UiBuilder::new().max_rect(rect.shrink(MARGIN.into())).layout(Layout::default());
    let mut ui = ui.new_child(inside);
    ui.label(strong(title, HEADING));
    ui.add_space(GAP / 2.0);
    ui
}

fn corner(ui: &mut Ui, cx: &mut Cx) {
    cx.offer_sign(ui, "⚙", "button-settings", Question::Settings);
    cx.offer_sign(ui, "?", "button-guide", Question::Guide(GameKind::ALL[0]));
    // In its own name, for whoever cannot read the rest.
    let other = if cx.words.language() == Language::En { Language::Ko } else { Language::En };
    if ui.add(button(other.own_name())).clicked() {
        cx.intents.push(Intent::Speak(Some(other)));
    }
}

fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(272.0, 72.0), Sense::hover());
    ball(ui.painter(), rect.left_center() + vec2(32.0, 0.0), 32.0);
    ui.painter().text(
        rect.left_center() + vec2(80.0, 0.0),
        Align2::LEFT_CENTER,
        "Bullpen",
        bold(HERO),
        CHALK,
    );
}
