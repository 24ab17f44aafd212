//! The player's own settings. Each takes effect as it is chosen.

use egui::Ui;

use super::{Cx, Intent};
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::net::TextSize;
use crate::words::Language;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx) {
    let (words, now) = (cx.words, cx.preferences);
    ui.label(strong(words.get("button-settings"), HEADING));
    ui.add_space(GAP / 2.0);
    let languages = [None, Some(Language::En), Some(Language::Ko)].map(|it| {
        (it.map_or(words.get("settings-system"), |it| it.own_name().into()), Intent::Speak(it))
    });
    setting(ui, cx, "settings-language", &languages, Intent::Speak(now.language));
    let sizes = [TextSize::Small, TextSize::Normal, TextSize::Large, TextSize::Largest]
        .map(|it| (words.variant("size", &it, &[]), Intent::Resize(it)));
    setting(ui, cx, "settings-size", &sizes, Intent::Resize(now.text_size));
    let sounds = [("settings-off", true), ("settings-on", false)]
        .map(|(id, muted)| (words.get(id), Intent::Mute(muted)));
    setting(ui, cx, "settings-sound", &sounds, Intent::Mute(now.muted));
}

fn setting(ui: &mut Ui, cx: &mut Cx, id: &str, choices: &[(String, Intent)], chosen: Intent) {
    let name = |ui: &mut Ui, cx: &mut Cx| drop(ui.label(cx.words.get(id)));
    row(ui, CONTROL_HEIGHT, cx, name, |ui, cx| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, intent) in choices.iter().rev() {
            if ui.add(choice(label.clone(), *intent == chosen)).clicked() {
                cx.intents.push(intent.clone());
            }
        }
    });
}
