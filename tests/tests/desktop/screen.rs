//! An X server, and windows on it that a test can use as a person would.

use std::path::Path;
use std::process::Command;
use std::thread::sleep;

use bullpen_tests::millis;
use bullpen_tests::programs::{Process, program};
use tempfile::TempDir;
use x11rb::properties::WmHints;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

/// Places in a window of the default size.
pub type Point = (u32, u32);

pub struct Screen {
    display: String,
    /// For a sound device that is a file.
    folder: TempDir,
    _server: Process,
}

pub struct Window<'a> {
    screen: &'a Screen,
    pub process: Process,
    id: String,
}

impl Screen {
    pub fn new() -> Self {
        crate::assert_isolated();
        let args = "-displayfd 1 -noreset -nolisten tcp -screen 0 2200x1500x24".split(' ');
        let mut server = Process::spawn(Command::new("Xvfb").args(args));
        let folder = tempfile::tempdir().unwrap();
        let heard = folder.path().join("heard");
        let device =
            format!("pcm.default {{ type file; slave.pcm {{ type null }}; file {heard:?} }}");
        std::fs::write(folder.path().join("alsa.conf"), device).unwrap();
        Self { display: format!(":{}", server.stdout.until("")), folder, _server: server }
    }

    pub fn has_sounded(&self) -> bool {
        std::fs::read(self.folder.path().join("heard"))
            .is_ok_and(|it| it.iter().any(|&byte| byte != 0))
    }

    /// `place` is one of four that don't overlap.
    pub fn open(&self, place: u32, profile: &Path, args: &[&str]) -> Window<'_> {
        let mut command = program("bullpen");
        command.env("DISPLAY", &self.display).env("BULLPEN_TRACE_FRAMES", "1");
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf"));
        let mut process =
            Process::spawn(command.args(["--lang", "en", "--profile"]).arg(profile).args(args));
        process.stderr.until("frame 1");
        let id = self.xdotool(&["search", "--sync", "--pid", &process.id().to_string()]);
        let mut window = Window { screen: self, process, id };
        window.move_to(place);
        window
    }

    fn xdotool(&self, args: &[&str]) -> String {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.display).args(args).output().unwrap();
        assert!(output.status.success(), "{args:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

impl Window<'_> {
    pub fn move_to(&mut self, place: u32) {
        let [x, y] = [place % 2 * 1100, place / 2 * 750].map(|n| n.to_string());
        self.screen.xdotool(&["windowmove", &self.id, &x, &y]);
        self.settle();
    }

    /// Waits until it has drawn nothing for a moment.
    pub fn settle(&mut self) {
        let quiet = (0..100).any(|_| {
            sleep(millis(400));
            self.frames() == 0
        });
        assert!(quiet, "the window never stops drawing");
    }

    /// How many it has drawn since this was last asked.
    pub fn frames(&mut self) -> usize {
        self.process.stderr.take_waiting()
    }

    pub fn click(&mut self, at: Point) {
        self.settle();
        self.point(at, &["click", "1"]);
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.settle();
        self.point(from, &["mousedown", "1"]);
        self.settle();
        self.point(to, &[]);
        self.settle();
        self.point(to, &["mouseup", "1"]);
    }

    pub fn press(&self, key: &str) {
        self.screen.xdotool(&["windowfocus", "--sync", &self.id, "key", key]);
    }

    /// Presses these keys of a US keyboard, then Enter.
    pub fn type_line(&self, keys: &str) {
        self.type_keys(keys);
        self.press("Return");
    }

    pub fn type_keys(&self, keys: &str) {
        self.screen.xdotool(&["windowfocus", "--sync", &self.id, "type", "--", keys]);
    }

    pub fn resize(&self, (width, height): Point) {
        self.screen.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
    }

    /// Its title, and whether it is marked urgent.
    pub fn call(&self) -> (String, bool) {
        let (x, _) = x11rb::connect(Some(&self.screen.display)).unwrap();
        let hints = WmHints::get(&x, self.id.parse().unwrap()).unwrap().reply().unwrap();
        (self.screen.xdotool(&["getwindowname", &self.id]), hints.unwrap().urgent)
    }

    /// As a window manager does for the close button.
    pub fn ask_to_close(&self) {
        let (x, _) = x11rb::connect(Some(&self.screen.display)).unwrap();
        let atom =
            |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (window, data) = (self.id.parse().unwrap(), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), data);
        x.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    fn point(&self, (x, y): Point, then: &[&str]) {
        let [x, y] = [x, y].map(|n| n.to_string());
        self.screen.xdotool(&[&["mousemove", "--window", &self.id, &x, &y], then].concat());
    }
}
