//! The screens, driven with no display.

mod baseball;
mod chat;
mod cues;
mod duel;
mod fit;
mod flow;
mod keyboard;
mod past;

use std::sync::Arc;

use bullpen_shared::games::{Content, GameKind, Round, Seat, Settings};
use bullpen_shared::protocol::{
    Ending, Event as Happening, MatchId, MatchResult, Phase, Presence, Role, RoomCode, RoomInfo,
    RoomSnapshot, SeatInfo, Snapshot, Stage, Ticket, Turn,
};
use bullpen_shared::text::{Name, Text};
use egui::{Event, Key};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::session::{Failure, Note, Output};

struct Window {
    screens: Screens,
    words: Words,
    typing: Typing,
    preferences: Preferences,
    nearby: Vec<Nearby>,
    hosting: bool,
    model: Model,
    intents: Vec<Intent>,
    themed: bool,
}

fn window(language: Language, snapshot: Option<Snapshot>) -> Harness<'static, Window> {
    let mut model = Model::new(true);
    model.apply(Output::Change { snapshot, notes: Vec::new() });
    let (screens, words, typing) = (Screens::default(), Words::new(language), Typing::default());
    let (preferences, nearby, intents) = Default::default();
    let window = Window {
        screens,
        words,
        typing,
        preferences,
        nearby,
        hosting: false,
        model,
        intents,
        themed: false,
    };
    let address: Address = "example.org".parse().unwrap();
    let frame = move |ctx: &Context, window: &mut Window| {
        // Fonts take effect in the next frame.
        if !std::mem::replace(&mut window.themed, true) {
            install(ctx);
            return ctx.request_repaint();
        }
        let visit = window.model.snapshot.is_some().then_some((&window.model, &address));
        let Window { words, typing, preferences, nearby, hosting, .. } = window;
        let scene = Scene { words, typing, preferences, nearby, visit, hosting: *hosting };
        window.intents.extend(window.screens.show(ctx, &scene));
        window.typing.field = window.screens.focused_field(ctx);
    };
    let mut harness =
        Harness::builder().with_size([800.0, 600.0]).with_max_steps(8).build_state(frame, window);
    harness.run();
    harness
}

fn name(name: &str) -> Name {
    Name::new(name).unwrap()
}

fn lobby() -> Snapshot {
    let room_defaults = GameKind::ALL.iter().map(|&game| Settings::defaults(game)).collect();
    Snapshot {
        name: name("Tony"),
        ticket: None,
        rooms: None,
        room: None,
        content: None,
        room_defaults,
    }
}

/// Tony's turn against 민수.
fn playing(game: GameKind, result: Option<MatchResult>) -> Snapshot {
    let settings = Settings::defaults(game);
    let view =
        Round::new(&settings, &Content::built_in(game), 2, Seat(0), [0; 32], &mut Vec::new())
            .view(Some(Seat(0)));
    let seat = |who| SeatInfo {
        name: name(who),
        wins: 0,
        presence: Presence::Here,
        wants_rematch: false,
        bot: None,
        rating: None,
    };
    let info = RoomInfo {
        code: RoomCode::parse("K7QF2M").unwrap(),
        host: None,
        seats: vec![seat("Tony"), seat("민수")],
        newcomers: Vec::new(),
        spectators: 0,
        round: 1,
        rounds: Some(game.rounds()),
        settings,
        result,
    };
    let phase = if result.is_some() { Phase::Over } else { Phase::Playing };
    let room = RoomSnapshot {
        info: Arc::new(info),
        role: Role::Seated(Seat(0)),
        turn: Turn { phase, stage: Stage(5), waiting_for: Seat(0).into() },
        seconds_left: result.is_none().then_some(12),
        view: Some(Arc::new(view)),
    };
    Snapshot { room: Some(room), ..lobby() }
}

/// Tony alone in a room of his.
fn waiting(game: GameKind) -> Snapshot {
    let mut me = playing(game, None);
    let room = room_of(&mut me);
    (room.turn.phase, room.view, room.seconds_left) = (Phase::Waiting, None, None);
    Arc::make_mut(&mut room.info).seats.pop();
    me
}

/// `⌫` is Backspace, `⏎` is Enter and `⇧` is Shift+Space.
fn press(harness: &mut Harness<Window>, keys: &str) {
    for key in keys.chars() {
        let mut edits = Vec::new();
        match key {
            '⏎' => {
                harness.state_mut().typing.finish();
                harness.press_key(Key::Enter);
            }
            '⌫' => harness.state_mut().typing.backspace(&mut edits),
            '⇧' => harness.state_mut().typing.press(' ', true, &mut edits),
            key => harness.state_mut().typing.press(key, key.is_uppercase(), &mut edits),
        }
        harness.input_mut().events.extend(edits);
        harness.run();
    }
}

fn keys(harness: &mut Harness<Window>, keys: &[Key]) -> Vec<Intent> {
    for &key in keys {
        harness.press_key(key);
        harness.run();
    }
    std::mem::take(&mut harness.state_mut().intents)
}

fn show(harness: &mut Harness<Window>, snapshot: Option<Snapshot>, notes: Vec<Note>) {
    harness.state_mut().model.apply(Output::Change { snapshot, notes });
    harness.run();
}

fn said(text: &str) -> Note {
    Note::Event(Happening::Chat { from: name("민수"), text: Text::new(text).unwrap() })
}

fn room_of(me: &mut Snapshot) -> &mut RoomSnapshot {
    me.room.as_mut().unwrap()
}

fn click(harness: &mut Harness<Window>, label: &str) -> Vec<Intent> {
    harness.get_all_by_label(label).last().unwrap().click();
    harness.run();
    std::mem::take(&mut harness.state_mut().intents)
}

fn sent(keys: &str) -> Vec<Intent> {
    let mut harness = window(Language::Ko, Some(lobby()));
    press(&mut harness, keys);
    std::mem::take(&mut harness.state_mut().intents)
}

fn typed(line: &str) -> Intent {
    Intent::Type(line.into())
}
