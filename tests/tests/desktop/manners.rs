//! How the window gets on with the rest of a desktop.

use std::fs;
use std::thread::sleep;

use bullpen_tests::programs::Process;
use bullpen_tests::secs;
use tempfile::tempdir;

use crate::screen::Screen;

#[test]
#[ignore = "needs .ci/isolated"]
fn a_window_in_the_background_calls_and_chimes_for_a_match_unless_it_is_muted() {
    for muted in [false, true] {
        let (screen, data, profile) = (Screen::new(), tempdir().unwrap(), tempdir().unwrap());
        fs::write(profile.path().join("preferences.toml"), format!("muted = {muted}")).unwrap();
        let (_server, address) = Process::server(data.path(), &[]);
        let mut window = screen.open(0, profile.path(), &[&address]);
        window.type_line("/queue virus");
        screen.open(1, profile.path(), &[]).press("a");
        assert_eq!(window.call(), ("Bullpen".into(), false));
        let mut opponent = Process::terminal(&address, profile.path(), &["--json"]);
        opponent.type_line("/queue virus");
        opponent.json(|line| line["room"]["phase"] == "playing");
        window.settle();
        let (title, urgent) = window.call();
        assert!(title.starts_with("● Your ") && urgent, "{title}");
        window.press("a");
        window.settle();
        assert_eq!(window.call(), ("Bullpen".into(), false));
        assert_eq!(screen.has_sounded(), !muted);
    }
}

#[test]
#[ignore = "needs .ci/isolated"]
fn korean_is_cut_from_one_window_and_pasted_whole_into_another_and_recalled() {
    let (screen, data, profile) = (Screen::new(), tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let [mut first, mut second] =
        [0, 1].map(|place| screen.open(place, profile.path(), &[&address]));
    let mut listener = Process::terminal(&address, profile.path(), &["--json"]);
    listener.json(|line| line["type"] == "snapshot");
    first.press("Hangul");
    first.type_keys("rkqt qnpfr dkssud");
    ["shift+Left", "shift+Left", "ctrl+x"].into_iter().for_each(|key| first.press(key));
    first.settle();
    ["ctrl+v", "ctrl+v", "Return", "Up", "ctrl+v", "Return"]
        .into_iter()
        .for_each(|key| second.press(key));
    second.settle();
    first.press("Return");
    for said in ["안녕안녕", "안녕안녕안녕", "값 뷁"] {
        let line = listener.json(|line| line["kind"] == "chat");
        assert_eq!(line["text"].as_str().unwrap().split_once(": ").unwrap().1, said);
    }
}

#[test]
#[ignore = "needs .ci/isolated"]
fn a_line_of_the_log_is_copied_and_pasted_in_the_same_window() {
    let (screen, data, profile) = (Screen::new(), tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let mut window = screen.open(0, profile.path(), &[&address, "--name", "민수"]);
    let mut listener = Process::terminal(&address, profile.path(), &["--json"]);
    listener.json(|line| line["type"] == "snapshot");
    window.drag((692, 100), (900, 100));
    window.press("ctrl+c");
    window.click((800, 667));
    window.settle();
    ["ctrl+v", "Return"].into_iter().for_each(|key| window.press(key));
    assert_eq!(listener.json(|line| line["kind"] == "chat")["text"], "민수: 민수 joined.");
}

#[test]
#[ignore = "needs .ci/isolated"]
fn a_resized_window_repaints_and_an_open_dialog_draws_nothing() {
    let (screen, profile) = (Screen::new(), tempdir().unwrap());
    let mut window = screen.open(0, profile.path(), &[]);
    for size in [(800, 600), (2000, 1400)] {
        window.resize(size);
        window.process.stderr.until("frame");
        window.settle();
    }
    for key in ["F1", "F2"] {
        window.press(key);
        window.settle();
        sleep(secs(2));
        assert_eq!(window.frames(), 0, "{key}");
    }
}
