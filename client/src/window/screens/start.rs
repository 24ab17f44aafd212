//! The start screen: the logo, and the ways to a server.

use std::net::{Ipv4Addr, SocketAddr};

use bullpen_shared::address::{Address, AddressFault, DEFAULT_PORT};
use bullpen_shared::text::Name;
use egui::{Align, Align2, Id, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::text_box::{ADDRESS_BOX, text_box};
use super::{Cx, Intent, Style, bar};
use crate::session::{Failure, commands};
use crate::window::theme::*;
use crate::window::visit::Destination;
use crate::window::widgets::*;

const WIDTH: f32 = 420.0;
/// With room for a problem below.
const HEIGHT: f32 = 540.0;

pub(in crate::window) enum Problem {
    Address(AddressFault),
    Failed(Failure, Option<Address>),
}

#[derive(Default)]
pub(in crate::window) struct Start {
    pub name: String,
    pub address: String,
    pub problem: Option<Problem>,
}

impl Start {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, dialling: Option<&Address>) {
        let screen = ui.max_rect();
        let corner = UiBuilder::new().max_rect(screen).layout(Layout::right_to_left(Align::Min));
        bar::language_button(&mut ui.new_child(corner), cx);

        let top = screen.top() + ((screen.height() - HEIGHT) / 2.0).max(0.0);
        let column = |width: f32| {
            let across = egui::Rangef::point(screen.center().x).expand(width / 2.0);
            Rect::from_x_y_ranges(across, top..=screen.bottom())
        };
        let centred =
            |rect| UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center));
        let mut ui_above = ui.new_child(centred(column(WIDTH)));
        logo(&mut ui_above);
        ui_above.label(RichText::new(cx.words.get("start-tagline")).color(MUTED));
        ui_above.add_space(GAP);
        ui_above.add_enabled_ui(dialling.is_none(), |ui| self.choices(ui, cx));

        let below = column(screen.width().min(680.0)).with_min_y(ui_above.cursor().top() + GAP);
        self.status(&mut ui.new_child(centred(below)), cx, dialling);
    }

    fn choices(&mut self, ui: &mut Ui, cx: &mut Cx) {
        caption(ui, cx.words.get("start-name"));
        text_box(ui, cx, Id::new("name"), &mut self.name, "start-name-hint");
        ui.add_space(GAP / 2.0);
        let local = SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)).into();
        let mut way = |ui: &mut Ui, width, style: Style, id, destination| {
            if ui.add_sized([width, 42.0], style(cx.words.get(id))).clicked() {
                cx.intents.push(Intent::Go(destination));
            }
        };
        ui.horizontal(|ui| {
            way(ui, (WIDTH - GAP) / 2.0, primary, "start-alone", Destination::Alone);
            way(ui, (WIDTH - GAP) / 2.0, primary, "menu-bot", Destination::Offline);
        });
        way(ui, WIDTH, button, "start-host", Destination::Host);
        way(ui, WIDTH, button, "start-local", Destination::Server(local));
        ui.add_space(GAP / 2.0);
        caption(ui, cx.words.get("start-address"));
        let dial = Intent::Dial(self.address.clone());
        let address = |ui: &mut Ui, cx: &mut Cx| {
            if text_box(ui, cx, Id::new(ADDRESS_BOX), &mut self.address, "start-address-hint") {
                cx.intents.push(Intent::Dial(self.address.clone()));
            }
        };
        row(ui, CONTROL_HEIGHT, cx, address, |ui, cx| cx.offer(ui, button, "button-join", dial));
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

fn caption(ui: &mut Ui, text: String) {
    ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(muted(text)));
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
