//! The window. macroquad runs it, egui draws in it, and a frame is drawn only when the replica has
//! changed or the user has acted.

mod app;
mod bridge;
mod cue;
mod hangul;
mod logo;
mod model;
mod platform;
mod scale;
mod screens;
mod sound;
mod typing;
mod visit;
mod waker;

use egui_miniquad::EguiMq;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad;

use self::app::App;
use self::bridge::Bridge;
use self::platform::Platform;
use self::scale::OPENING_SIZE;
use self::waker::Waker;
use crate::look::theme;
use crate::net::{Preferences, Profile, TextSize};
use crate::session::Failure;
use crate::words::Language;

/// With this set, each frame prints a line on standard error.
const TRACE_FRAMES: &str = "BULLPEN_TRACE_FRAMES";

/// Returns when the window is closed. With an `address` it connects at once.
pub fn run(
    profile: Profile,
    preferences: Preferences,
    language: Language,
    address: Option<String>,
    password: Option<String>,
) -> Result<(), Failure> {
    let (mut platform, waker) = (Platform::new()?, Waker::default());
    let app = App::new(profile, preferences, language, address, password, waker.clone());
    macroquad::Window::from_config(conf(platform.title()), async move {
        platform.attach(&waker);
        draw_frames(app, platform, waker).await;
    });
    Ok(())
}

fn conf(window_title: String) -> Conf {
    let platform = miniquad::conf::Platform {
        blocking_event_loop: true,
        linux_wm_class: "bullpen",
        ..Default::default()
    };
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title,
            window_width: OPENING_SIZE.x as i32,
            window_height: OPENING_SIZE.y as i32,
            high_dpi: true,
            icon: Some(logo::icon()),
            platform,
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            touch: true,
            specific_key: None,
        }),
        ..Default::default()
    }
}

/// Each turn of this loop is one frame, and there is no other way to draw one.
async fn draw_frames(mut app: App, mut platform: Platform, waker: Waker) {
    let mut egui = EguiMq::new(backend());
    theme::install(egui.egui_ctx());
    let on_request = waker.clone();
    egui.egui_ctx().set_request_repaint_callback(move |info| on_request.wake_after(info.delay));
    let (mut bridge, trace) =
        (Bridge::new(egui.egui_ctx()), std::env::var_os(TRACE_FRAMES).is_some());
    // Closing by itself, macroquad would on some platforms not drop the app, and so not say goodbye.
    if platform.wakes_on_close() {
        macroquad::input::prevent_quit();
    }
    // A little short, so that it fits a 1080-line screen at 150%.
    grow(OPENING_SIZE * miniquad::window::dpi_scale() * 0.9, app.text_size());
    for frame in 1u64.. {
        waker.begin_frame();
        if trace {
            eprintln!("frame {frame}");
        }

        if macroquad::input::is_quit_requested() {
            app.ask_to_quit();
        }
        let (text, desktop) = (app.text_size(), miniquad::window::dpi_scale());
        egui.egui_ctx().set_pixels_per_point(scale::pixels_per_point(size(), desktop, text));
        let mut typed = bridge.feed(&mut egui, &mut app.typing, &mut platform);
        egui.run(backend(), |_, ctx| {
            // Typing comes before the one key that may have ended the batch.
            ctx.input_mut(|input| drop(input.events.splice(..0, typed.drain(..))));
            app.frame(ctx);
        });
        egui.draw(backend());
        if app.text_size() != text {
            grow(size(), app.text_size());
        }
        if let Some(call) = app.take_call() {
            platform.call(call.as_deref());
        }
        if app.has_quit() {
            return;
        } else if bridge.has_more() {
            waker.wake();
        }
        platform.end_frame();
        waker.end_frame();
        macroquad::window::next_frame().await;
    }
}

fn size() -> egui::Vec2 {
    miniquad::window::screen_size().into()
}

/// To `at_least` pixels, and to what `text` needs.
fn grow(at_least: egui::Vec2, text: TextSize) {
    let wanted = scale::room_for(size().max(at_least), miniquad::window::dpi_scale(), text);
    // Only macOS takes a window's size in points.
    if wanted != size() && !cfg!(target_os = "macos") {
        miniquad::window::set_window_size(wanted.x as u32, wanted.y as u32);
    }
}

#[allow(unsafe_code, reason = "macroquad hands out its graphics context no other way")]
fn backend() -> &'static mut dyn miniquad::RenderingBackend {
    // SAFETY: called on the window's thread, and each caller is done with it before the next call.
    unsafe { macroquad::window::get_internal_gl().quad_context }
}
