//! Questions that cover the screen until they are answered.

use bullpen_shared::games::{GameKind, Setting, Settings, Values};
use bullpen_shared::protocol::Request;
use bullpen_shared::text::{Level, Text};
use egui::{Button, Context, DragValue, Id, Modal, Ui};

use super::{Cx, Intent};
use crate::window::theme::*;
use crate::window::widgets::*;

pub(in crate::window) enum Question {
    Create(Settings),
    /// A match of this game, or with none a bot for this room.
    Bot {
        game: Option<GameKind>,
        level: Level,
    },
    Resign,
    CloseServer {
        guests: usize,
        then: Intent,
    },
}

pub(super) fn show(ctx: &Context, cx: &mut Cx) {
    let Some(mut question) = cx.question.take() else { return };
    let (words, mut answered) = (cx.words, false);
    let modal =
        Modal::new(Id::new(std::mem::discriminant(&question))).frame(card().stroke((1.0, LINE)));
    let response = modal.backdrop_color(NIGHT.gamma_multiply(0.8)).show(ctx, |ui| {
        ui.set_width(480.0);
        let (yes, no, intent) = match &mut question {
            Question::Create(settings) => {
                ("create-confirm", "button-cancel", create(ui, cx, settings))
            }
            Question::Bot { game, level } => {
                choose_level(ui, cx, *game, level);
                (
                    "button-start",
                    "button-cancel",
                    Intent::Send(Request::Bot { level: *level, game: *game }),
                )
            }
            Question::Resign => {
                ui.label(words.get("ask-forfeit"));
                ("button-resign", "ask-stay", Intent::Send(Request::Resign))
            }
            Question::CloseServer { guests, then } => {
                ui.label(words.with("ask-close", &[("players", (*guests).into())]));
                ("ask-close-yes", "ask-stay", then.clone())
            }
        };
        ui.add_space(GAP);
        row(
            ui,
            CONTROL_HEIGHT,
            cx,
            |_, _| {},
            |ui, cx| {
                let confirmed = ui.add(primary(words.get(yes))).clicked();
                cx.intents.extend(confirmed.then_some(intent));
                answered = ui.add(button(words.get(no))).clicked() || confirmed;
            },
        );
    });
    *cx.question = (!answered && !response.should_close()).then_some(question);
}

fn choose_level(ui: &mut Ui, cx: &Cx, game: Option<GameKind>, level: &mut Level) {
    let title = game.map_or(cx.words.get("room-add-bot"), |game| {
        format!("{} · {}", cx.words.get("menu-bot"), cx.words.game(game))
    });
    ui.label(strong(title, HEADING));
    ui.add_space(GAP / 2.0);
    for offered in Level::ALL {
        ui.horizontal(|ui| {
            let button = choice(cx.words.get(&format!("level-{offered}")), offered == *level);
            if ui.add_sized([110.0, CONTROL_HEIGHT], button).clicked() {
                *level = offered;
            }
            ui.label(muted(cx.words.get(&format!("level-{offered}-blurb"))).size(BODY));
        });
    }
    ui.label(muted(cx.words.get("bot-unrated")));
}

/// Draws the form, and returns what it asks for as it stands.
fn create(ui: &mut Ui, cx: &mut Cx, settings: &mut Settings) -> Intent {
    let game = settings.game();
    ui.label(strong(format!("{} · {}", cx.words.get("menu-create"), cx.words.game(game)), HEADING));
    ui.add_space(GAP / 2.0);
    for (setting, mut value) in settings.clone().iter() {
        let name = |ui: &mut Ui, cx: &mut Cx| {
            drop(ui.label(cx.words.get(&format!("setting-{}", setting.key))))
        };
        row(ui, 30.0, cx, name, |ui, cx| control(ui, cx, setting, &mut value));
        settings
            .set(setting.key, &setting.values.spell(value))
            .expect("a control keeps to its range");
    }
    let spelled = settings.iter().map(|(setting, value)| {
        (Text::excerpt(setting.key), Text::excerpt(&setting.values.spell(value)))
    });
    Intent::Send(Request::Create { game, settings: spelled.collect() })
}

/// Laid out from the right.
fn control(ui: &mut Ui, cx: &Cx, setting: &Setting, value: &mut u16) {
    let range = setting.values.range();
    ui.spacing_mut().item_spacing.x = 4.0;
    if let Values::Number { min, max } = setting.values {
        let step = |ui: &mut Ui, sign| ui.add_sized([38.0, 30.0], Button::new(sign)).clicked();
        *value += u16::from(step(ui, "+") && *value < max);
        ui.add_sized([60.0, 30.0], DragValue::new(value).range(range).speed(0.1));
        *value -= u16::from(step(ui, "−") && *value > min);
        return;
    }
    for offered in range.rev() {
        let label = cx.words.get(&format!("choice-{}", setting.values.spell(offered)));
        if ui.add(choice(label, offered == *value)).clicked() {
            *value = offered;
        }
    }
}
