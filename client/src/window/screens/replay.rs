//! Watching a finished match: step, scrub or play.

use std::sync::Arc;
use std::time::Duration;

use egui::{Frame, Key, Slider, TopBottomPanel, Ui};

use super::{Cx, Intent, chat, room};
use crate::games;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::session::Recording;
use crate::window::model::Model;

/// A step plays for as long as it took, within these.
const STEP_SECONDS: std::ops::RangeInclusive<f64> = 0.7..=1.8;
const LOGGED_STEPS: usize = 100;

pub(super) struct Viewer {
    recording: Arc<Recording>,
    step: usize,
    /// While it plays: when this step was first shown.
    playing_since: Option<f64>,
}

/// Opens or closes the viewer as the model has it.
pub(super) fn follow(viewer: &mut Option<Viewer>, model: &Model) {
    *viewer = model.replay.as_ref().map(|(recording, step)| {
        let open = viewer.take().filter(|open| Arc::ptr_eq(&open.recording, recording));
        open.unwrap_or(Viewer { recording: recording.clone(), step: *step, playing_since: None })
    });
}

impl Viewer {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, keys: &[Key]) {
        let (summary, shown) = (&self.recording.replay.summary, self.step);
        let title = format!("{} · #{}", cx.words.game(summary.game), summary.id.0);
        let detail = format!("{} · {}", cx.words.outcome(summary), cx.words.company(summary));
        room::banner(ui, cx, [strong(title, TITLE), muted(detail).size(BODY)], CARD, |ui, cx| {
            cx.offer(ui, button, "button-close", Intent::CloseReplay);
        });
        cx.intents.extend(keys.contains(&Key::Escape).then_some(Intent::CloseReplay));
        let panel = TopBottomPanel::bottom("replay").frame(Frame::NONE).show_separator_line(false);
        panel.show_inside(ui, |ui| {
            ui.add_space(GAP);
            self.controls(ui, cx, keys);
        });
        self.play(ui);
        games::screen(ui, cx.words, &self.recording.snapshot(self.step), &[]);
        if self.step != shown {
            // The log beside it was drawn first.
            ui.ctx().request_repaint();
        }
    }

    pub fn log(&self, ui: &mut Ui, cx: &Cx) {
        let steps = self.step.saturating_sub(LOGGED_STEPS)..=self.step;
        let notes: Vec<_> = steps.flat_map(|step| self.recording.notes(step)).collect();
        chat::game_log(ui, cx, notes.iter(), &self.recording.snapshot(self.step));
    }

    fn last(&self) -> usize {
        self.recording.steps.len().saturating_sub(1)
    }

    fn controls(&mut self, ui: &mut Ui, cx: &Cx, keys: &[Key]) {
        let (last, before) = (self.last(), self.step);
        let pressed = |ui: &mut Ui, enabled: bool, button: egui::Button, key| {
            ui.add_enabled(enabled, button).clicked() || (enabled && keys.contains(&key))
        };
        let mut toggled = false;
        ui.horizontal(|ui| {
            let label = cx.words.get(if self.playing_since.is_some() {
                "button-pause"
            } else {
                "button-play"
            });
            toggled = pressed(
                ui,
                true,
                primary(label).min_size(egui::vec2(92.0, CONTROL_HEIGHT)),
                Key::Enter,
            );
            self.step -= usize::from(pressed(ui, before > 0, button("←"), Key::ArrowLeft));
            self.step += usize::from(pressed(ui, before < last, button("→"), Key::ArrowRight));
            ui.spacing_mut().slider_width = ui.available_width() - 84.0;
            ui.add(
                Slider::new(&mut self.step, 0..=last)
                    .show_value(false)
                    .smart_aim(false)
                    .trailing_fill(true),
            );
            ui.label(muted(format!("{} / {}", self.step + 1, last + 1)));
        });
        if self.step != before || (toggled && self.playing_since.is_some()) {
            self.playing_since = None;
        } else if toggled {
            self.step = if self.step == last { 0 } else { self.step };
            self.playing_since = Some(ui.input(|input| input.time));
        }
        if toggled {
            ui.ctx().request_repaint();
        }
    }

    fn play(&mut self, ui: &Ui) {
        let Some(since) = self.playing_since else { return };
        let now = ui.input(|input| input.time);
        let Some(next) = self.recording.steps.get(self.step + 1) else {
            self.playing_since = None;
            return ui.ctx().request_repaint();
        };
        let lasts =
            (f64::from(next.after_ms) / 1000.0).clamp(*STEP_SECONDS.start(), *STEP_SECONDS.end());
        if now >= since + lasts {
            (self.step, self.playing_since) = (self.step + 1, Some(now));
        } else {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(since + lasts - now));
        }
    }
}
