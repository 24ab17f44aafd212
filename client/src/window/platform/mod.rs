//! What the window needs of each desktop and macroquad doesn't give: waking its loop, seeing the
//! 한/영 key and the close button, calling for attention, and saying what is missing instead of
//! panicking.

#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "other.rs")]
mod native;

pub(super) use native::Platform;

/// Only on Windows does the system's input method reach the window.
pub(super) const HAS_INPUT_METHOD: bool = cfg!(windows);

/// The pointer position of an event that only wakes the loop.
pub(super) const NOWHERE: i16 = i16::MIN;

const TITLE: &str = "Bullpen";

/// The title of a window that calls for attention with these words, or doesn't.
#[cfg(any(target_os = "linux", windows))]
fn title(call: Option<&str>) -> String {
    call.map_or(TITLE.into(), |call| format!("● {call} · {TITLE}"))
}

/// The title that the window opens with, by which it is found: miniquad doesn't tell its handle.
#[cfg(any(target_os = "linux", windows))]
fn unique_title() -> String {
    format!("{TITLE} {:08x}", rand::random::<u32>())
}

/// For a window that cannot be woken: an ordinary loop, at a modest rate.
fn poll() {
    std::thread::sleep(std::time::Duration::from_millis(25));
    macroquad::miniquad::window::schedule_update();
}
