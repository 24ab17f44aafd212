//! The screens. They do no I/O: they draw a scene and return what the user asked for.

mod bar;
mod chat;
mod dialogs;
mod draft;
mod focus;
mod guide;
mod menu;
mod past;
mod players;
mod replay;
mod room;
mod settings;
mod start;
mod text_box;

#[cfg(test)]
mod tests;

use bullpen_server::host::Nearby;
use bullpen_shared::address::Address;
use bullpen_shared::games::GameKind;
use bullpen_shared::protocol::{Request, RoomSnapshot};
use bullpen_shared::text::Level;
use egui::{CentralPanel, Context, Frame, Key, SidePanel, TopBottomPanel};

pub(super) use self::dialogs::Question;
pub(super) use self::start::Problem;
use super::model::Model;
use super::typing::{Field, Typing};
use super::visit::Destination;
use crate::games;
use crate::look::theme::*;
use crate::net::{Preferences, TextSize};
use crate::words::{Language, Words};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    Go(Destination),
    /// An address as it was typed.
    Dial(String),
    Type(String),
    Send(Request),
    Browse(u16),
    ShowGames,
    CloseReplay,
    /// Ends the visit, after asking if others would lose their games.
    Disconnect,
    EndVisit,
    Quit,
    ToggleKorean,
    /// With none, the system's language.
    Speak(Option<Language>),
    Resize(TextSize),
    Mute(bool),
}

pub(super) struct Scene<'a> {
    pub words: &'a Words,
    pub typing: &'a Typing,
    pub preferences: &'a Preferences,
    pub nearby: &'a [Nearby],
    /// The session, and the address that it dials.
    pub visit: Option<(&'a Model, &'a Address)>,
    pub hosting: bool,
}

/// What every part of a screen is handed.
struct Cx<'a> {
    words: &'a Words,
    typing: &'a Typing,
    preferences: &'a Preferences,
    intents: Vec<Intent>,
    question: &'a mut Option<Question>,
}

impl Cx<'_> {
    /// A button that carries an intent, labelled with the message `id`.
    fn offer(&mut self, ui: &mut egui::Ui, style: Style, id: &str, intent: Intent) {
        if ui.add(style(self.words.get(id))).clicked() {
            self.intents.push(intent);
        }
    }

    /// A button that opens a dialog.
    fn offer_sign(&mut self, ui: &mut egui::Ui, sign: &str, id: &str, question: Question) {
        if crate::look::widgets::sign(ui, sign, self.words.get(id)).clicked() {
            *self.question = Some(question);
        }
    }

    /// A button that asks for a bot's level. See [`Request::Bot`] for `game`.
    fn offer_bot(&mut self, ui: &mut egui::Ui, style: Style, id: &str, game: Option<GameKind>) {
        if ui.add(style(self.words.get(id))).clicked() {
            *self.question = Some(Question::Bot { game, level: Level::Easy });
        }
    }

    fn offer_request(&mut self, ui: &mut egui::Ui, style: Style, id: &str, request: Request) {
        self.offer(ui, style, id, Intent::Send(request));
    }
}

type Style = fn(String) -> egui::Button<'static>;

/// What the user has typed or opened, and not yet sent.
#[derive(Default)]
pub(super) struct Screens {
    pub start: start::Start,
    pub question: Option<Question>,
    menu: menu::Menu,
    chat: chat::Chat,
    draft: draft::Draft,
    viewer: Option<replay::Viewer>,
}

impl Screens {
    pub fn show(&mut self, ctx: &Context, scene: &Scene) -> Vec<Intent> {
        let Scene { words, typing, preferences, nearby, visit, hosting } = *scene;
        let question = &mut self.question;
        let mut cx = Cx { words, typing, preferences, intents: Vec::new(), question };
        let padded = |fill| Frame::new().fill(fill).inner_margin(MARGIN);
        let online = visit.and_then(|(model, _)| Some((model, model.snapshot.as_ref()?)));
        let room = online.and_then(|(_, me)| me.room.as_ref());
        if ctx.input(|input| input.key_pressed(Key::F1)) {
            let game = room.map_or(GameKind::ALL[0], |room| room.info.settings.game());
            *cx.question = Some(Question::Guide(game));
        } else if ctx.input(|input| input.key_pressed(Key::F2)) {
            *cx.question = Some(Question::Settings);
        }

        if let Some((model, me)) = online {
            replay::follow(&mut self.viewer, model);
            let steers = |room: &RoomSnapshot| {
                let plays = room.role.seat().is_some() && room.view.is_some();
                plays
                    && room.info.result.is_none()
                    && games::takes_arrows(room.info.settings.game())
            };
            let arrows_taken = self.viewer.is_some() || room.is_some_and(steers);
            let keys = match cx.question {
                None => self.draft.spare_keys(ctx, arrows_taken),
                Some(_) => Vec::new(),
            };
            let bar = padded(PANEL).inner_margin(egui::Margin::symmetric(MARGIN, GAP as i8));
            TopBottomPanel::top("bar").frame(bar).show(ctx, |ui| bar::show(ui, &mut cx, model, me));
            let width = (ctx.screen_rect().width() * 0.36).clamp(300.0, 460.0);
            let side = SidePanel::right("side").exact_width(width).resizable(false);
            side.frame(padded(PANEL)).show(ctx, |ui| {
                if let Some(viewer) = &self.viewer {
                    viewer.log(ui, &cx);
                } else if let Some(room) = room {
                    players::show(ui, &mut cx, &me.name, room);
                }
                self.chat.show(ui, &mut cx, &mut self.draft, model, me);
            });
            CentralPanel::default().frame(padded(NIGHT)).show(ctx, |ui| {
                match (&mut self.viewer, room) {
                    (Some(viewer), _) => viewer.show(ui, &mut cx, &keys),
                    (_, Some(room)) => room::show(ui, &mut cx, model, me, room, &keys),
                    _ => self.menu.show(ui, &mut cx, model, me, hosting),
                }
            });
        } else {
            let dialling = visit.map(|(_, address)| address);
            CentralPanel::default()
                .frame(padded(NIGHT))
                .show(ctx, |ui| self.start.show(ui, &mut cx, nearby, dialling));
        }
        dialogs::show(ctx, &mut cx);
        focus::ring(ctx);
        cx.intents
    }

    pub fn focused_field(&self, ctx: &Context) -> Field {
        match ctx.memory(|memory| memory.focused()) {
            _ if self.draft.is_a_command(ctx) => Field::Command,
            focused => focused.map(text_box::field_of).unwrap_or_default(),
        }
    }

    pub fn forget_visit(&mut self) {
        *self = Self { start: std::mem::take(&mut self.start), ..Self::default() };
    }
}
