//! X11, through connections of our own beside miniquad's.

mod attention;

use std::error::Error;
use std::sync::Arc;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::record::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, CLIENT_MESSAGE_EVENT, ChangeWindowAttributesAux, ClientMessageEvent,
    ConnectionExt as _, ENTER_NOTIFY_EVENT, EnterNotifyEvent, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::x11_utils::TryParse;

use crate::session::Failure;
use crate::window::waker::{Pump, Waker};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What miniquad loads at start and panics without, and Debian's package for each.
const LIBRARIES: [(&str, &str); 4] = [
    ("libX11.so.6", "libx11-6"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
    ("libGL.so.1", "libgl1"),
];
const HANGUL_KEYSYM: u32 = 0xff31;

pub struct Platform {
    title: String,
    /// Sees the same key presses as miniquad does, with their keycodes.
    keys: RustConnection,
    hangul_presses: u32,
    window: Option<Window>,
    attached: bool,
    sees_close: bool,
}

impl Platform {
    pub fn new() -> std::result::Result<Self, Failure> {
        let (keys, _) = x11rb::connect(None).map_err(|_| Failure::NoDisplay)?;
        for (library, package) in LIBRARIES {
            #[allow(unsafe_code, reason = "loads a system library")]
            // SAFETY: miniquad is about to load the same library. It stays loaded for that.
            let loaded = unsafe { libloading::Library::new(library) };
            std::mem::forget(loaded.map_err(|_| Failure::MissingLibrary { library, package })?);
        }
        let title = super::unique_title();
        Ok(Self {
            title,
            keys,
            hangul_presses: 0,
            window: None,
            attached: false,
            sees_close: false,
        })
    }

    pub fn title(&self) -> String {
        self.title.clone()
    }

    pub(in crate::window) fn attach(&mut self, waker: &Waker) {
        if let Ok(window) = self.adopt_window() {
            self.window = Some(window);
            self.attached = watch(window, waker.clone()).is_ok();
            self.sees_close = watch_close_button(&self.keys, window, waker.clone()).is_ok();
        }
    }

    /// Lasts until the window has the focus, or until it is called with `None`.
    pub fn call(&self, words: Option<&str>) {
        let _ = self.window.map(|window| attention::call(&self.keys, window, words));
    }

    pub fn end_frame(&mut self) {
        let _ = self.count_hangul_presses();
        if !self.attached {
            super::poll();
        }
    }

    /// If not, the close button must be left to close the window unasked.
    pub fn wakes_on_close(&self) -> bool {
        self.sees_close || !self.attached
    }

    /// Whether a key that miniquad calls unknown was 한/영, and not some dead or media key.
    pub fn take_hangul_key(&mut self) -> bool {
        // After a round trip, this connection has every press that miniquad has.
        let _ = self.keys.sync().map(|()| self.count_hangul_presses());
        let pressed = self.hangul_presses > 0;
        self.hangul_presses -= u32::from(pressed);
        pressed
    }

    fn count_hangul_presses(&mut self) -> Result<()> {
        while let Some(event) = self.keys.poll_for_event()? {
            if let Event::KeyPress(press) = event {
                let keysyms = self.keys.get_keyboard_mapping(press.detail, 1)?.reply()?.keysyms;
                self.hangul_presses += u32::from(keysyms.first() == Some(&HANGUL_KEYSYM));
            }
        }
        Ok(())
    }

    fn adopt_window(&self) -> Result<Window> {
        let x = &self.keys;
        // A window manager may move the window into a frame while we look.
        let roots = x.setup().roots.iter().cycle().take(5 * x.setup().roots.len());
        let mut found = roots.filter_map(|screen| find(x, screen.root, self.title.as_bytes()));
        let window = found.next().ok_or("the window was not found")?;
        attention::call(x, window, None)?;
        let process = [std::process::id()];
        x.change_property32(
            PropMode::REPLACE,
            window,
            atom(x, "_NET_WM_PID")?,
            AtomEnum::CARDINAL,
            &process,
        )?;
        select(x, window, EventMask::KEY_PRESS)?;
        Ok(window)
    }
}

fn find(x: &RustConnection, window: Window, title: &[u8]) -> Option<Window> {
    let name = x.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 16).ok()?;
    // Topmost first, which is where a new window is.
    let children = x.query_tree(window).ok()?.reply().ok()?.children;
    let inside = || children.into_iter().rev().find_map(|child| find(x, child, title));
    if name.reply().ok()?.value == title { Some(window) } else { inside() }
}

fn atom(x: &RustConnection, name: &str) -> Result<u32> {
    Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
}

fn select(x: &RustConnection, window: Window, events: EventMask) -> Result<()> {
    let attributes = ChangeWindowAttributesAux::new().event_mask(events);
    Ok(x.change_window_attributes(window, &attributes)?.check()?)
}

/// miniquad ignores being uncovered. And when it finds events waiting, it blocks for one more
/// before it acts on them, so input needs nudges to follow it.
fn watch(window: Window, waker: Waker) -> Result<()> {
    let x = Arc::new(x11rb::connect(None)?.0);
    let input = EventMask::KEY_PRESS | EventMask::POINTER_MOTION | EventMask::BUTTON_RELEASE;
    let desktop = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY | EventMask::FOCUS_CHANGE;
    select(&x, window, input | desktop)?;
    waker.start(Events { x: x.clone(), window });
    // It may have been uncovered before we watched.
    waker.wake();
    std::thread::spawn(move || {
        while let Ok(event) = x.wait_for_event() {
            match event {
                Event::Expose(_) => waker.wake(),
                Event::FocusIn(_) => drop(attention::call(&x, window, None)),
                Event::Error(_) | Event::DestroyNotify(_) => return,
                _ => waker.stir(),
            }
        }
    });
    Ok(())
}

/// macroquad notes the close button but draws no frame for it. The message goes to miniquad's
/// connection alone, so only the RECORD extension lets us see it.
fn watch_close_button(x: &RustConnection, window: Window, waker: Waker) -> Result<()> {
    let (context, protocols) = (x.generate_id()?, atom(x, "WM_PROTOCOLS")?);
    let delivered_events =
        record::Range8 { first: CLIENT_MESSAGE_EVENT, last: CLIENT_MESSAGE_EVENT };
    let range = record::Range { delivered_events, ..Default::default() };
    x.record_create_context(context, 0, &[window], &[range])?.check()?;
    let (recorder, _) = x11rb::connect(None)?;
    std::thread::spawn(move || {
        let replies = recorder.record_enable_context(context).into_iter().flatten();
        for reply in replies.map_while(|reply| reply.ok()) {
            let mut messages = reply.data.chunks(32).flat_map(ClientMessageEvent::try_parse);
            if messages.any(|(message, _)| message.type_ == protocols) {
                waker.wake();
            }
        }
    });
    Ok(())
}

struct Events {
    x: Arc<RustConnection>,
    window: Window,
}

impl Events {
    /// With no mask, an event goes only to the connection that made the window.
    fn send(&self, event: impl Into<[u8; 32]>) {
        let _ = (self.x.send_event(false, self.window, EventMask::NO_EVENT, event), self.x.flush());
    }
}

impl Pump for Events {
    /// Calling `schedule_update` from another thread can panic, but macroquad calls it when the
    /// pointer enters. A key press would do too, were it not that on-screen keyboards borrow the
    /// unmapped keycodes, and ours would then type their last character again.
    fn request_frame(&self) {
        let (response_type, event, event_x) = (ENTER_NOTIFY_EVENT, self.window, super::NOWHERE);
        self.send(EnterNotifyEvent { response_type, event, event_x, ..Default::default() });
    }

    fn nudge(&self) {
        self.send(ClientMessageEvent::new(32, self.window, AtomEnum::NONE, [0u32; 5]));
    }
}
