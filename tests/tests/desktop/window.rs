use std::thread::sleep;

use bullpen_shared::games::virus::{Board, Cell, Cells, Move, Side};
use bullpen_tests::programs::Process;
use bullpen_tests::{millis, secs};
use serde_json::json;
use tempfile::tempdir;

use crate::LAN;
use crate::screen::{Point, Screen};

pub const PLAY_ALONE: Point = (330, 395);
pub const HOST: Point = (330, 470);
/// The first one that is listed.
pub const A_SERVER: Point = (700, 360);
const JOIN_A_TABLE: Point = (165, 184);
const FIND_A_VIRUS_MATCH: Point = (165, 302);
const FIND_A_DUEL: Point = (165, 420);
const CONFIRM: Point = (570, 662);
const THIRD_DECK: Point = (540, 560);
const END_TURN: Point = (600, 484);
const KOREAN_BUTTON: Point = (1006, 667);
const MAIN_MENU: Point = (580, 107);
const CLOSE_THE_SERVER: Point = (690, 368);

fn cell(cell: Cell) -> Point {
    (137 + u32::from(cell.column()) * 56, 612 - u32::from(cell.row()) * 56)
}

#[test]
#[ignore = "needs .ci/isolated"]
fn an_idle_screen_draws_nothing_and_one_click_starts_a_round() {
    let (screen, profile) = (Screen::new(), tempdir().unwrap());
    let mut window = screen.open(0, profile.path(), &[]);
    sleep(secs(3));
    assert_eq!(window.frames(), 0);

    let mut cover = screen.open(0, profile.path(), &[]);
    window.settle();
    cover.move_to(1);
    assert!(window.frames() > 0, "an uncovered window repaints");

    window.click(PLAY_ALONE);
    sleep(millis(1500));
    window.settle();
    sleep(secs(5));
    assert!(matches!(window.frames(), 4..=6), "a countdown is running");
}

#[test]
#[ignore = "needs .ci/isolated"]
fn two_windows_play_a_round_and_chat_through_a_dedicated_server() {
    let (screen, data, profile) = (Screen::new(), tempdir().unwrap(), tempdir().unwrap());
    std::fs::write(data.path().join("config.toml"), "[games.baseball]\nseconds = 120").unwrap();
    let (mut server, address) = Process::server(data.path(), &["--log-secrets"]);
    let mut first = screen.open(0, profile.path(), &[&address, "--name", "Tony"]);
    let mut second = screen.open(1, profile.path(), &[&address, "--name", "민수"]);
    sleep(secs(1));
    first.settle();
    sleep(secs(5));
    assert_eq!(first.frames(), 0, "heartbeats draw nothing on the main menu");

    first.click(JOIN_A_TABLE);
    server.stderr.until("the secret");
    second.type_line("/join");
    let logged = server.stderr.until("the secret");
    let [.., code, _, secret] = logged.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{logged}")
    };
    let mut spectator = Process::terminal(&address, profile.path(), &["--json"]);
    spectator.type_line(&format!("/watch {code}"));

    // Half a second after a step of the countdown, its frame has been drawn and the next is far off.
    let mut frames_until = |seconds_left: u64| {
        spectator.json(|line| line["room"]["seconds_left"] == seconds_left);
        sleep(millis(500));
        first.frames()
    };
    frames_until(116);
    assert_eq!([115, 114, 113, 112, 111].map(frames_until), [1; 5]);

    second.press("Hangul");
    second.type_line("dkssudgktpdy");
    second.type_line("zzz");
    second.press("shift+space");
    second.type_line("gg");
    second.click(KOREAN_BUTTON);
    second.settle();
    second.type_line("Rmx");
    for said in ["안녕하세요", "ㅋㅋㅋ", "gg", "끝"] {
        assert_eq!(spectator.json(|line| line["kind"] == "chat")["text"], format!("민수: {said}"));
    }
    let rotated = format!("{}{}", &secret[1..], &secret[..1]);
    first.type_line(&rotated);
    spectator.json(|line| line["text"] == format!("Tony: {rotated} -> 0S3B"));
    second.settle();
    second.type_line(secret);
    spectator.json(|line| line["text"] == "민수 wins the round!");
}

/// Both sides work to wipe out `o`, so that a whole game is short.
fn hastening_move(board: &Board) -> Move {
    let distance = |from: Cell, to: Cells| {
        std::iter::successors(Some(Cells::from(from)), |near| Some(near.grown()))
            .take(8)
            .position(|near| !(near & to).is_empty())
    };
    let remoteness = |played: &Move| {
        let [x, o] = [Side::X, Side::O].map(|side| board.after(*played).viruses(side));
        (o.len(), o.iter().filter_map(|virus| distance(virus, x)).sum::<usize>())
    };
    board.moves().min_by_key(remoteness).unwrap()
}

#[test]
#[ignore = "needs .ci/isolated"]
fn a_whole_match_from_the_queue_to_the_menu_with_a_spectator_and_a_killed_window() {
    let (screen, data) = (Screen::new(), tempdir().unwrap());
    let profiles = [(); 3].map(|()| tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let open = |seat: usize| screen.open(seat as u32, profiles[seat].path(), &[&address]);
    let mut windows = vec![open(0), open(1)];
    let mut spectator = Process::terminal(&address, profiles[2].path(), &["--json"]);
    windows.iter_mut().for_each(|window| window.click(FIND_A_VIRUS_MATCH));
    windows[0].settle();
    spectator.type_line("/rooms");
    let listed =
        spectator.json(|line| line["text"].as_str().is_some_and(|text| text.contains("Virus War")));
    spectator.type_line(&format!("/watch {}", &listed["text"].as_str().unwrap()[..6]));

    let mut board: Board = "x6x/8/8/8/8/8/8/o6o x".parse().unwrap();
    let mut room =
        spectator.json(|line| line["room"]["view"]["fen"] == board.to_string())["room"].clone();
    for half_move in 0..40 {
        let Some(seat) = room["waiting_for"][0].as_u64() else { break };
        let (seat, played) = (seat as usize, hastening_move(&board));
        if half_move == 3 {
            drop(windows.remove(seat));
            // With no address: it goes back by itself.
            windows.insert(seat, screen.open(seat as u32, profiles[seat].path(), &[]));
        }
        match played {
            Move::Clone { to } => windows[seat].click(cell(to)),
            Move::Jump { from, to } if seat == 0 => windows[seat].drag(cell(from), cell(to)),
            Move::Jump { from, to } => {
                [from, to].into_iter().for_each(|at| windows[seat].click(cell(at)))
            }
            Move::Pass => unreachable!("the server passes"),
        }
        board = board.after(played);
        room =
            spectator.json(|line| line["room"]["view"]["fen"] == board.to_string())["room"].clone();
    }
    assert_eq!(
        (&room["result"]["winner"], &room["result"]["ending"]),
        (&json!(0), &json!("played"))
    );

    windows[0].settle();
    sleep(secs(2));
    assert_eq!(windows[0].frames(), 0, "drawing stops after the last infection");
    for (window, name) in windows.iter_mut().zip(["Player1", "Player2"]) {
        window.click(MAIN_MENU);
        spectator.json(|line| line["text"] == format!("{name} left."));
    }
    spectator.type_line("/leave");
    spectator.json(|line| line["type"] == "snapshot" && line["room"].is_null());
    windows[1].type_line("again?");
    spectator.json(|line| line["text"] == "Player2: again?");
}

#[test]
#[ignore = "needs .ci/isolated"]
fn a_window_goes_through_a_duels_setup_and_ends_its_turn() {
    let (screen, data, profile) = (Screen::new(), tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let mut window = screen.open(0, profile.path(), &[&address]);
    window.click(FIND_A_DUEL);
    window.settle();
    let mut opponent = Process::terminal(&address, profile.path(), &["--json"]);
    opponent.type_line("/queue duel");
    for (clicks, line) in [(&[THIRD_DECK, CONFIRM][..], "/loadout 1 1"), (&[CONFIRM], "/mulligan")]
    {
        opponent.json(|line| {
            line["room"]["waiting_for"] == json!([0, 1]) && line["room"]["phase"] == "playing"
        });
        clicks.iter().for_each(|&at| window.click(at));
        opponent.json(|line| line["room"]["waiting_for"] == json!([1]));
        opponent.type_line(line);
    }
    let view = opponent.json(|line| line["room"]["view"]["step"] == "turn")["room"]["view"].clone();
    assert_eq!(view["sides"][0]["deck"]["id"], "night_parade");
    if view["opener"] == 1 {
        opponent.type_line("/end");
    }
    window.click(END_TURN);
    let next = 2 + view["opener"].as_u64().unwrap();
    opponent.json(|line| line["room"]["view"]["turn"] == next);
}

#[test]
#[ignore = "needs .ci/isolated"]
fn a_host_is_found_and_joined_with_one_click_and_is_asked_before_closing_on_its_guests() {
    let (screen, profile) = (Screen::new(), tempdir().unwrap());
    let mut host = screen.open(0, profile.path(), &[]);
    host.click(HOST);
    host.settle();
    let mut guest = Process::terminal(LAN, profile.path(), &[]);
    guest.stdout.until("in the lobby");
    let mut neighbour = screen.open(1, profile.path(), &["--name", "Neighbour"]);
    sleep(secs(2));
    neighbour.click(A_SERVER);
    guest.stdout.until("Neighbour joined.");
    neighbour.ask_to_close();
    assert!(neighbour.process.wait().success());
    guest.stdout.until("Neighbour left.");
    let remembered = std::fs::read_to_string(profile.path().join("guest-2/preferences.toml"));
    assert!(remembered.unwrap().contains(&format!("recent = [\"{LAN}:7717\"]")));

    sleep(secs(1));
    host.settle();
    host.ask_to_close();
    host.process.stderr.until("frame");
    guest.type_line("still here");
    guest.stdout.until("Player2: still here");
    host.click(CLOSE_THE_SERVER);
    assert!(host.process.wait().success());
    guest.stdout.until("The server has shut down");
}
