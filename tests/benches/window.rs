//! Times the real window from outside, by its trace of frames. It needs a display.

use std::thread::sleep;
use std::time::Instant;

use bullpen_tests::programs::{Process, program};
use bullpen_tests::{millis, report_times};

fn main() {
    let (data, profile) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let open = || {
        let mut command = program("bullpen");
        command.env("BULLPEN_TRACE_FRAMES", "1").arg(&address).arg("--profile").arg(profile.path());
        let began = Instant::now();
        let mut window = Process::spawn(&mut command);
        // The second begins when the first is on the screen.
        window.stderr.until("frame 2");
        (began.elapsed(), window)
    };
    report_times("from launch to the first frame drawn", (0..20).map(|_| open().0).collect());

    let (_, mut window) = open();
    let mut other = Process::terminal(&address, profile.path(), &[]);
    other.stdout.until("in the lobby");
    let chat = |_| {
        sleep(millis(300));
        window.stderr.take_waiting();
        let began = Instant::now();
        other.type_line("hello");
        window.stderr.until("frame");
        began.elapsed()
    };
    report_times("from another player's line to a frame begun", (0..100).map(chat).collect());
}
