//! The window's title and its urgency hint, which makes a taskbar blink.

use x11rb::properties::WmHints;
use x11rb::protocol::xproto::{ConnectionExt as _, PropMode, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Result, atom};

pub(super) fn call(x: &RustConnection, window: Window, words: Option<&str>) -> Result<()> {
    let has_focus = x.get_input_focus()?.reply()?.focus == window;
    let words = words.filter(|_| !has_focus);
    let (title, utf8) = (super::super::title(words), atom(x, "UTF8_STRING")?);
    for name in ["WM_NAME", "WM_ICON_NAME", "_NET_WM_NAME", "_NET_WM_ICON_NAME"] {
        x.change_property8(PropMode::REPLACE, window, atom(x, name)?, utf8, title.as_bytes())?;
    }
    let hints = WmHints::get(x, window)?.reply()?.unwrap_or_default();
    Ok(WmHints { urgent: words.is_some(), ..hints }.set(x, window)?.check()?)
}
