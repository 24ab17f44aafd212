//! Carries macroquad's input to egui, and text to and from the clipboard.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use arboard::Clipboard;
use egui::{Event, Key, OutputCommand};
use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::platform::{NOWHERE, Platform};
use super::typing::{Field, Typing, press};

/// miniquad reports a wheel's notch as 1 on X11, and as 120 or so elsewhere.
const LINES_PER_WHEEL_UNIT: f32 = if cfg!(target_os = "linux") { 1.0 } else { 1.0 / 120.0 };
const MAX_STROKES: usize = 16_384;

enum Stroke {
    Move(f32, f32),
    Wheel(f32, f32),
    Press(MouseButton, f32, f32),
    Release(MouseButton, f32, f32),
    Character(char, KeyMods),
    KeyDown(KeyCode, KeyMods),
    KeyUp(KeyCode, KeyMods),
}

pub(super) struct Bridge {
    subscriber: usize,
    strokes: VecDeque<Stroke>,
    /// miniquad's own paste can block for ever on X11.
    clipboard: Arc<Mutex<Option<Clipboard>>>,
}

impl Bridge {
    pub fn new(ctx: &egui::Context) -> Self {
        let clipboard = Arc::new(Mutex::new(Clipboard::new().ok()));
        let shared = clipboard.clone();
        // Selected labels are copied only as the pass ends. Were that left to miniquad, a paste
        // would wait for this very thread to answer.
        ctx.on_end_pass("clipboard", Arc::new(move |ctx| copy(ctx, &shared)));
        Self { subscriber: register_input_subscriber(), strokes: VecDeque::new(), clipboard }
    }

    /// Gives egui the next batch of input, and returns the batch's edits of text. egui looks at a
    /// frame's keys and clicks in no order, so each of those ends a batch.
    pub fn feed(
        &mut self,
        egui: &mut EguiMq,
        typing: &mut Typing,
        platform: &mut Platform,
    ) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        let mut edits = Vec::new();
        while let Some(stroke) = self.strokes.pop_front() {
            match stroke {
                Stroke::Move(x, y) => egui.mouse_motion_event(x, y),
                Stroke::Wheel(x, y) => egui.mouse_wheel_event(x, y),
                Stroke::Press(button, x, y) => {
                    typing.finish();
                    egui.mouse_button_down_event(button, x, y);
                    break;
                }
                Stroke::Release(button, x, y) => {
                    egui.mouse_button_up_event(button, x, y);
                    break;
                }
                Stroke::Character(key, mods) if is_text(key, mods) => {
                    typing.press(key, mods.shift, &mut edits);
                    // The box has to say whether a command is being typed before the next key.
                    if typing.is_korean(Field::Words) == Some(true)
                        && (key == '/' || typing.field == Field::Command)
                    {
                        break;
                    }
                }
                Stroke::Character(..) | Stroke::KeyUp(KeyCode::Unknown, _) => {}
                Stroke::KeyDown(KeyCode::Unknown, _) => {
                    if platform.take_hangul_key() {
                        typing.toggle();
                    }
                }
                Stroke::KeyDown(KeyCode::Backspace, mods) if !is_shortcut(mods) => {
                    typing.backspace(&mut edits);
                    break;
                }
                Stroke::KeyDown(KeyCode::V, mods) if is_shortcut(mods) => {
                    typing.finish();
                    let mut clipboard = self.clipboard.lock().expect("it has one thread");
                    let text = clipboard.as_mut().and_then(|board| board.get_text().ok());
                    edits
                        .extend(text.map(|text| Event::Paste(text.replace(char::is_control, " "))));
                    break;
                }
                // egui-miniquad passes on no function keys.
                Stroke::KeyDown(KeyCode::F1, _) => edits.push(press(Key::F1)),
                Stroke::KeyDown(KeyCode::F2, _) => edits.push(press(Key::F2)),
                Stroke::KeyDown(key, mods) => {
                    let key = if key == KeyCode::KpEnter { KeyCode::Enter } else { key };
                    egui.key_down_event(key, mods);
                    if is_shortcut(mods) || moves_or_sends(key) {
                        typing.finish();
                        break;
                    }
                }
                Stroke::KeyUp(key, mods) => egui.key_up_event(key, mods),
            }
        }
        edits
    }

    pub fn has_more(&self) -> bool {
        !self.strokes.is_empty()
    }

    fn push(&mut self, stroke: Stroke) {
        if self.strokes.len() < MAX_STROKES {
            self.strokes.push_back(stroke);
        }
    }
}

fn copy(ctx: &egui::Context, clipboard: &Mutex<Option<Clipboard>>) {
    for command in ctx.output_mut(|output| std::mem::take(&mut output.commands)) {
        let mut clipboard = clipboard.lock().expect("it has one thread");
        if let (OutputCommand::CopyText(text), Some(clipboard)) = (command, &mut *clipboard) {
            let _ = clipboard.set_text(text);
        }
    }
}

/// Ctrl with Alt is how Windows reports AltGr, which types text.
fn is_shortcut(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

/// macOS reports arrows and function keys as private-use characters.
fn is_text(key: char, mods: KeyMods) -> bool {
    !is_shortcut(mods) && !key.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&key)
}

fn moves_or_sends(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(
        key,
        Enter | Tab | Escape | Delete | Left | Right | Up | Down | Home | End | PageUp | PageDown
    )
}

impl EventHandler for Bridge {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.push(Stroke::Move(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.push(Stroke::Wheel(x * LINES_PER_WHEEL_UNIT, y * LINES_PER_WHEEL_UNIT));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.push(Stroke::Press(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        // macroquad reports the pointer's entering the window as the release of an unknown button.
        match button {
            MouseButton::Unknown if x == f32::from(NOWHERE) => {}
            MouseButton::Unknown => self.push(Stroke::Move(x, y)),
            _ => self.push(Stroke::Release(button, x, y)),
        }
    }

    fn char_event(&mut self, key: char, mods: KeyMods, _repeat: bool) {
        self.push(Stroke::Character(key, mods));
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, _repeat: bool) {
        self.push(Stroke::KeyDown(key, mods));
    }

    fn key_up_event(&mut self, key: KeyCode, mods: KeyMods) {
        self.push(Stroke::KeyUp(key, mods));
    }
}
