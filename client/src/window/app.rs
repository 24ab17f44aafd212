//! Carries out what the user asks for on the screens.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bullpen_server::host::{Lan, Nearby};
use bullpen_shared::address::Address;
use bullpen_shared::gate::Password;
use bullpen_shared::protocol::RoomSnapshot;

use super::cue::Cue;
use super::model::Tab;
use super::screens::{Intent, Problem, Question, Scene, Screens};
use super::sound::Speaker;
use super::typing::Typing;
use super::visit::{Destination, Visit};
use super::waker::Waker;
use crate::net::{Preferences, Profile, TextSize};
use crate::session::{Session, Status, commands};
use crate::words::{Language, Words};

struct Search {
    /// `None` if the system allows none, and then nothing is found.
    _lan: Option<Lan>,
    found: Arc<Mutex<Vec<Nearby>>>,
}

pub(super) struct App {
    pub typing: Typing,
    profile: Arc<Profile>,
    preferences: Preferences,
    words: Words,
    screens: Screens,
    visit: Option<Visit>,
    /// Only while the start screen shows.
    search: Option<Search>,
    speaker: Speaker,
    /// The message that calls the player to the window, and whether the desktop has yet to be told.
    call: (Option<&'static str>, bool),
    quit: bool,
    waker: Waker,
}

impl App {
    pub fn new(
        profile: Profile,
        preferences: Preferences,
        language: Language,
        address: Option<String>,
        password: Option<String>,
        waker: Waker,
    ) -> Self {
        let mut screens = Screens::default();
        let dial = address.clone().or(preferences.unfinished.clone());
        screens.start.name = preferences.name.clone().unwrap_or_default();
        screens.start.address = address.unwrap_or_default();
        screens.start.password = password.unwrap_or_default();
        let mut app = Self {
            typing: Typing::default(),
            profile: Arc::new(profile),
            words: Words::new(language),
            visit: None,
            search: None,
            speaker: Speaker::new(),
            call: (None, false),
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
        self.follow_cues();
        let nearby = self.nearby();
        let intents = {
            let model = self.visit.as_ref().map(Visit::model);
            let scene = Scene {
                words: &self.words,
                typing: &self.typing,
                preferences: &self.preferences,
                nearby: &nearby,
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

    pub fn text_size(&self) -> TextSize {
        self.preferences.text_size
    }

    /// If it has changed: the words that call the player to the window, or that there are none.
    pub fn take_call(&mut self) -> Option<Option<String>> {
        std::mem::take(&mut self.call.1).then(|| self.call.0.map(|id| self.words.get(id)))
    }

    fn follow_cues(&mut self) {
        let mut model = self.visit.as_ref().map(Visit::model);
        let cue = model.as_mut().and_then(|model| model.cue.take());
        let room = model.as_ref().and_then(|model| model.room());
        let is_playing = |room: &RoomSnapshot| room.info.result.is_none();
        let still_holds = |id| match id {
            id if Cue::Match.call() == Some(id) => room.is_some_and(is_playing),
            _ => room.is_some_and(RoomSnapshot::is_my_turn),
        };
        if let Some(id) = cue.and_then(Cue::call) {
            self.call = (Some(id), true);
        } else if self.call.0.is_some_and(|id| !still_holds(id)) {
            self.call = (None, true);
        }
        cue.into_iter().filter(|_| !self.preferences.muted).for_each(|it| self.speaker.play(it));
    }

    fn nearby(&mut self) -> Vec<Nearby> {
        if self.visit.is_some() {
            self.search = None;
            return Vec::new();
        }
        let search = self.search.get_or_insert_with(|| {
            let (found, waker) = (Arc::<Mutex<_>>::default(), self.waker.clone());
            let shown = found.clone();
            let lan = Lan::search(move |list| {
                *shown.lock().expect("no holder panics") = list;
                waker.wake();
            });
            Search { _lan: lan.ok(), found }
        });
        search.found.lock().expect("no holder panics").clone()
    }

    fn follow_session(&mut self) {
        let Some(visit) = &self.visit else { return };
        let model = visit.model();
        let (status, me) = (model.status.clone(), model.snapshot.as_ref());
        let name = me.map(|me| me.name.clone()).filter(|name| !name.looks_numbered());
        let has_place =
            me.map(|me| visit.is_elsewhere() && (me.room.is_some() || me.ticket.is_some()));
        let (dialled, server) =
            (visit.address.clone(), Address { room: None, ..visit.address.clone() });
        let is_elsewhere = visit.is_elsewhere();
        drop(model);
        if let Some(has_place) = has_place {
            self.remember(|preferences| {
                if is_elsewhere {
                    preferences.note_visit(&server);
                }
                preferences.unfinished = has_place.then(|| server.to_string())
            });
        }
        if let Status::Ended(result) = status {
            self.carry_out(Intent::EndVisit);
            self.screens.start.problem =
                result.err().map(|failure| Problem::Failed(failure, Some(dialled)));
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
                self.words = Words::new(language.unwrap_or_else(Language::of_system));
                self.remember(|preferences| preferences.language = language);
            }
            Intent::Resize(size) => self.remember(|preferences| preferences.text_size = size),
            Intent::Mute(muted) => {
                self.remember(|preferences| preferences.muted = muted);
                if !muted {
                    self.speaker.play(Cue::Turn);
                }
            }
        }
    }

    fn with_session(&self, call: impl FnOnce(&mut Session, Duration) + Send + 'static) {
        if let Some(visit) = &self.visit {
            visit.client.with(call);
        }
    }

    fn go(&mut self, destination: Destination) {
        let name = Some(self.screens.start.name.trim().to_owned()).filter(|it| !it.is_empty());
        self.remember(|preferences| preferences.name = name.clone());
        self.visit = None;
        // Used once, so that the next server is not given this one's.
        let typed = std::mem::take(&mut self.screens.start.password);
        let password = (!typed.is_empty()).then(|| Password::new(&typed));
        let begun = Visit::begin(destination, &self.profile, name, password, self.waker.clone());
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
