//! Questions that cover the screen until they are answered.

use bullpen_shared::games::{GameKind, Setting, Settings, Values};
use bullpen_shared::protocol::Request;
use bullpen_shared::text::{Level, Text};
use egui::{Button, Context, DragValue, Id, Modal, Ui};

use super::{Cx, Intent, guide, settings};
use crate::look::theme::*;
use crate::look::widgets::*;

pub(in crate::window) enum Question {
    Create(Settings),
    /// A match of this game, or with none a bot for this room.
    Bot {
        game: Option<GameKind>,
        level: Level,
    },
    Guide(GameKind),
    Settings,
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
        ui.set_width(if matches!(question, Question::Guide(_)) { 700.0 } else { 480.0 });
        let (yes, no) = body(ui, cx, &mut question);
        ui.add_space(GAP);
        let buttons = |ui: &mut Ui, cx: &mut Cx| {
            let yes = yes.map(|(id, intent)| (ui.add(primary(words.get(id))), intent));
            let no = ui.add(button(words.get(no)));
            // Enter must not give up a match that the player was only asked about.
            let harms = matches!(question, Question::Resign | Question::CloseServer { .. });
            let likeliest = yes.as_ref().filter(|_| !harms).map_or(&no, |(yes, _)| yes);
            let focused = ui.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id));
            let is_tabbing = ui.input(|input| input.key_pressed(egui::Key::Tab));
            if focused.is_none_or(|it| it.layer_id != ui.layer_id()) && !is_tabbing {
                likeliest.request_focus();
            }
            let confirmed = yes.filter(|(yes, _)| yes.clicked()).map(|(_, intent)| intent);
            answered = no.clicked() || confirmed.is_some();
            cx.intents.extend(confirmed);
        };
        row(ui, CONTROL_HEIGHT, cx, |_, _| {}, buttons);
    });
    *cx.question = (!answered && !response.should_close()).then_some(question);
    if cx.question.is_none() {
        ctx.memory_mut(|memory| memory.stop_text_input());
        // For one more frame egui gives the focus to nothing under it, and a key typed then is lost.
        ctx.request_repaint();
    }
}

/// Returns the message and intent of the button that says yes, and the message of the other.
fn body(
    ui: &mut Ui,
    cx: &mut Cx,
    question: &mut Question,
) -> (Option<(&'static str, Intent)>, &'static str) {
    match question {
        Question::Create(settings) => {
            (Some(("create-confirm", create(ui, cx, settings))), "button-cancel")
        }
        Question::Bot { game, level } => {
            choose_level(ui, cx, *game, level);
            let request = Request::Bot { level: *level, game: *game };
            (Some(("button-start", Intent::Send(request))), "button-cancel")
        }
        Question::Guide(game) => {
            guide::show(ui, cx, game);
            (None, "button-close")
        }
        Question::Settings => {
            settings::show(ui, cx);
            (None, "button-close")
        }
        Question::Resign => {
            ui.label(cx.words.get("ask-forfeit"));
            (Some(("button-resign", Intent::Send(Request::Resign))), "ask-stay")
        }
        Question::CloseServer { guests, then } => {
            ui.label(cx.words.with("ask-close", &[("players", (*guests).into())]));
            (Some(("ask-close-yes", then.clone())), "ask-stay")
        }
    }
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
