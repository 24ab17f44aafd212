//! Carries out what the user asks for on the screens.

use std::sync::Arc;
use std::time::Duration;

use bullpen_shared::address::Address;

use super::model::Tab;
use super::screens::{Intent, Problem, Question, Scene, Screens};
use super::typing::Typing;
use super::visit::{Destination, Visit};
use super::waker::Waker;
use crate::net::{Preferences, Profile};
use crate::session::{Session, Status, commands};
use crate::words::{Language, Words};

pub(super) struct App {
    pub typing: Typing,
    profile: Arc<Profile>,
    preferences: Preferences,
    words: Words,
    screens: Screens,
    visit: Option<Visit>,

    quit: bool,
    waker: Waker,
}

impl App {
    pub fn new(
        profile: Profile,
        preferences: Preferences,
        language: Language,
        address: Option<String>,
        waker: Waker,
    ) -> Self {
        let mut screens = Screens::default();
        let dial = address.clone().or(preferences.unfinished.clone());
        screens.start.name = preferences.name.clone().unwrap_or_default();
        screens.start.address = address.clone().or(preferences.address.clone()).unwrap_or_default();
        let mut app = Self {
            typing: Typing::default(),
            profile: Arc::new(profile),
            words: Words::new(language),
            visit: None,
            quit: false,
            preferences,
            screens,
            waker,
        };
        if let Some(address) = dial {
            app.carry_out(Intent::Dial(address));
        }
        app
    }

    pub fn frame(&mut self, ctx: &egui::Context) {
        self.follow_session();
        let intents = {
            let model = self.visit.as_ref().map(Visit::model);
            let scene = Scene {
                words: &self.words,
                typing: &self.typing,
                visit: model.as_deref().zip(self.visit.as_ref().map(|visit| &visit.address)),
                hosting: self.visit.as_ref().is_some_and(Visit::is_hosting),
            };
            self.screens.show(ctx, &scene)
        };
        self.typing.field = self.screens.focused_field(ctx);
        for intent in intents {
            self.carry_out(intent);
            ctx.request_repaint();
        }
    }

    /// The close button was pressed.
    pub fn ask_to_quit(&mut self) {
        self.ask_about_guests(Intent::Quit);
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    fn follow_session(&mut self) {
        let Some(visit) = &self.visit else { return };
        let model = visit.model();
        let (status, me) = (model.status.clone(), model.snapshot.as_ref());
        let name = me.map(|me| me.name.clone()).filter(|name| !name.looks_numbered());
        let has_place =
            me.map(|me| visit.is_elsewhere() && (me.room.is_some() || me.ticket.is_some()));
        let server = Address { room: None, ..visit.address.clone() };
        drop(model);
        if let Some(has_place) = has_place {
            self.remember(|preferences| {
                preferences.unfinished = has_place.then(|| server.to_string())
            });
        }
        if let Status::Ended(result) = status {
            self.carry_out(Intent::EndVisit);
            self.screens.start.problem =
                result.err().map(|failure| Problem::Failed(failure, Some(server)));
        } else if let Some(name) = name.filter(|name| **name != self.screens.start.name) {
            self.screens.start.name = name.to_string();
            self.remember(|preferences| preferences.name = Some(name.to_string()));
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Dial(typed) => match typed.parse() {
                Ok(address) => self.carry_out(Intent::Go(Destination::Server(address))),
                Err(fault) => self.screens.start.problem = Some(Problem::Address(fault)),
            },
            Intent::Go(destination) => self.go(destination),
            Intent::Type(line) if commands::quits(&line) => {
                self.ask_about_guests(Intent::EndVisit);
            }
            Intent::Type(line) => {
                self.with_session(move |session, now| session.type_line(now, &line))
            }
            Intent::Send(request) => self.with_session(|session, _| session.request(request)),
            Intent::Browse(page) => self.with_session(move |session, _| session.browse(page)),
            Intent::ShowGames => self.visit.iter().for_each(|visit| visit.model().tab = Tab::Games),
            Intent::CloseReplay => self.visit.iter().for_each(|visit| visit.model().replay = None),
            Intent::Disconnect => self.ask_about_guests(Intent::EndVisit),
            Intent::EndVisit => {
                self.visit = None;
                self.screens.forget_visit();
                self.remember(|preferences| preferences.unfinished = None);
            }
            Intent::Quit => self.quit = true,
            Intent::ToggleKorean => self.typing.toggle(),
            Intent::Speak(language) => {
                self.words = Words::new(language);
                self.remember(|preferences| preferences.language = Some(language));
            }
        }
    }

    fn with_session(&self, call: impl FnOnce(&mut Session, Duration) + Send + 'static) {
        if let Some(visit) = &self.visit {
            visit.client.with(call);
        }
    }

    fn go(&mut self, destination: Destination) {
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let (name, address) =
            (filled(&self.screens.start.name), filled(&self.screens.start.address));
        // A room's code is soon stale.
        let address = address.and_then(|typed| typed.parse().ok());
        let address = address.map(|typed| Address { room: None, ..typed });
        self.remember(|preferences| {
            (preferences.name, preferences.address) =
                (name.clone(), address.map(|a| a.to_string()));
        });
        self.visit = None;
        let begun = Visit::begin(destination, &self.profile, name, self.waker.clone());
        self.screens.start.problem =
            begun.as_ref().err().map(|failure| Problem::Failed(failure.clone(), None));
        self.visit = begun.ok();
    }

    fn ask_about_guests(&mut self, then: Intent) {
        match self.visit.as_ref().map_or(0, Visit::guests) {
            0 => self.carry_out(then),
            guests => self.screens.question = Some(Question::CloseServer { guests, then }),
        }
    }

    fn remember(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.preferences.clone();
        change(&mut self.preferences);
        if self.preferences != before
            && let Err(fault) = self.profile.save_preferences(&self.preferences)
        {
            // No reason to stop a game.
            eprintln!("{}", self.words.failure(&fault.into(), None));
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.carry_out(Intent::EndVisit);
        }
    }
}
