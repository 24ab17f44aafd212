use std::io;
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::thread;

use bullpen_tests::programs::{PATIENCE, Process, program};
use serde_json::{Value, json};
use tempfile::tempdir;

#[test]
fn two_terminal_clients_play_a_round_and_chat() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let (mut server, _) = Process::server(data.path(), &["--log-secrets"]);
    let invite = server.stdout.until("invite: ").replace("invite: ", "");
    let mut bot = Process::terminal(&invite, profile.path(), &["--json"]);
    assert_eq!(bot.json(|_| true), json!({"type": "snapshot", "name": "Player1", "room": null}));
    bot.type_line("/create baseball seconds=600");
    let room = bot.json(|line| line["room"].is_object())["room"].clone();
    server.stderr.until("the secret in room");

    let invite = invite.replace('#', &format!("/{}#", room["code"].as_str().unwrap()));
    let mut person = Process::terminal(&invite, profile.path(), &["--name", "민수"]);
    person.stdout.until("Time left 10:00 | Player1's turn / 3 chances left");
    let warning = server.stderr.until("the secret in room");
    assert!(warning.contains("WARN"));
    let secret = warning.rsplit(' ').next().unwrap();
    person.type_line("123");
    person.stdout.until("! It is not your turn.");
    person.type_line("안녕하세요");
    bot.json(|line| line["text"] == "민수: 안녕하세요" && line["from"] == "민수");

    let rotated = format!("{}{}", &secret[1..], &secret[..1]);
    bot.type_line(&rotated);
    let room = bot.json(|line| line["room"]["waiting_for"] == json!([1]))["room"].clone();
    assert_eq!(
        [&room["game"], &room["phase"], &room["seat"]],
        [&json!("baseball"), &json!("playing"), &json!(0)]
    );
    assert_eq!(
        room["view"]["guesses"],
        json!([{"seat": 0, "digits": rotated, "strikes": 0, "balls": 3}])
    );
    assert_eq!(room["view"]["chances_left"], json!([2, 3]));
    bot.type_line("789");
    let refusal =
        json!({"type": "refused", "reason": "not_your_turn", "text": "It is not your turn."});
    assert_eq!(bot.json(|line| line["type"] == "refused"), refusal);

    person.stdout.until(&format!("* Player1: {rotated} -> 0S3B"));
    person.type_line(secret);
    person.stdout.until("* 민수 wins the round!");
    bot.json(|line| line["room"]["phase"] == "over");
    assert!(person.finish().success());
    bot.json(|line| line["text"] == "민수 left.");
    assert!(bot.finish().success());
}

#[test]
fn a_script_saved_on_windows_can_be_piped_in_whole() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let mut client = Process::terminal(&address, profile.path(), &[]);
    client.write("\u{feff}/create baseball digits=5 pause=0\r\n\r\n12345\r\n".as_bytes());
    client.write(b"\xbe\xc8\xb3\xe7\r\n67891");
    assert!(client.finish().success());
    let printed = client.stdout.seen.join("\n");
    for wanted in ["* Player1: 12345 -> ", "! That line is not UTF-8", "* Player1: 67891 -> "] {
        assert!(printed.contains(wanted), "{wanted} is not in {printed}");
    }
}

#[test]
fn a_terminal_draws_the_virus_board_and_a_killed_one_resumes_its_match() {
    let (data, one, two) = (tempdir().unwrap(), tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let mut first = Process::terminal(&address, one.path(), &[]);
    first.type_line("/queue virus");
    first.stdout.until("Looking for a match");
    let mut second = Process::terminal(&address, two.path(), &["--json"]);
    second.type_line("/queue virus");
    first.stdout.until("Your turn");
    first.type_line("/move a8b7");
    first.stdout.until("7  . [X] .  .  .  .  .  .    O  2  Player2");

    drop(second);
    let mut second = Process::terminal(&address, two.path(), &["--json"]);
    let room = second.json(|_| true)["room"].clone();
    assert_eq!(
        (&room["seat"], &room["view"]["fen"]),
        (&json!(1), &json!("x6x/1x6/8/8/8/8/8/o6o o 0 1"))
    );
    second.type_line("/resign");
    first.stdout.until("* Player1 wins the match by resignation.");
}

#[test]
fn two_scripts_play_a_whole_duel_with_the_operators_cards_by_the_options_that_they_are_given() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let printed = program("bullpen-server").arg("--print-cards").output().unwrap().stdout;
    let cards = String::from_utf8(printed).unwrap().replace("Night Parade", "Late Show");
    std::fs::write(data.path().join("mine.toml"), cards).unwrap();
    std::fs::write(data.path().join("config.toml"), "cards = 'mine.toml'").unwrap();
    let (_server, address) = Process::server(data.path(), &[]);
    let play = || {
        let mut bot = Process::terminal(&address, profile.path(), &["--json"]);
        bot.type_line("/queue duel");
        let offer =
            bot.json(|line| line["room"]["view"]["step"] == "loadout")["room"]["view"]["offer"]
                .clone();
        assert_eq!(offer["decks"][2]["name"], "Late Show");
        bot.type_line("/loadout 2 2 3");
        let hand =
            bot.json(|line| line["room"]["view"]["step"] == "mulligan")["room"]["view"]["hand"]
                .clone();
        assert!(hand[2]["cost"].is_number() && hand[2]["name"].is_string());
        bot.type_line("/mulligan 1");
        let mut acted_on = Value::Null;
        loop {
            let room = bot.json(|line| {
                assert_ne!(line["type"], "refused", "{line}");
                let view = &line["room"]["view"];
                line["room"]["phase"] == "over"
                    || (view["options"][0].is_string() && *view != acted_on)
            })["room"]
                .clone();
            let Some(line) = room["view"]["options"][0].as_str() else {
                return (room["result"].clone(), bot);
            };
            bot.type_line(line);
            acted_on = room["view"].clone();
        }
    };
    let results = thread::scope(|scope| {
        [scope.spawn(play), scope.spawn(play)].map(|bot| bot.join().unwrap())
    });
    assert_eq!((&results[0].0["ending"], &results[0].0), (&json!("played"), &results[1].0));
}

/// Forwards one client. Its threads end with the test's process.
fn forwarder(server: String) -> String {
    let bind = |_| {
        let tcp = TcpListener::bind(if cfg!(target_os = "linux") {
            "127.0.0.2:0"
        } else {
            "127.0.0.1:0"
        })
        .ok()?;
        Some((UdpSocket::bind(tcp.local_addr().ok()?).ok()?, tcp))
    };
    let (udp, tcp) = (0..20).find_map(bind).unwrap();
    let (address, gate) = (tcp.local_addr().unwrap().to_string(), server.clone());
    thread::spawn(move || -> io::Result<u64> {
        let (mut near, mut far) = (tcp.accept()?.0, TcpStream::connect(gate)?);
        let (mut near_in, mut far_out) = (near.try_clone()?, far.try_clone()?);
        thread::spawn(move || io::copy(&mut near_in, &mut far_out));
        io::copy(&mut far, &mut near)
    });
    thread::spawn(move || -> io::Result<()> {
        let (server, mut client, mut buffer) = (server.parse().unwrap(), None, [0; 2000]);
        udp.set_read_timeout(Some(PATIENCE))?;
        loop {
            let (length, from) = udp.recv_from(&mut buffer)?;
            let client = *client.get_or_insert(from);
            udp.send_to(&buffer[..length], if from == server { client } else { server })?;
        }
    });
    address
}

/// Scenario 8.
#[test]
fn a_server_is_reached_through_a_forwarder_on_another_address_and_port() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    let mut client = Process::terminal(&forwarder(address), profile.path(), &[]);
    client.type_line("/join");
    client.stdout.until("Your turn");
}

#[cfg(unix)]
#[test]
fn ctrl_c_tells_the_players_and_exits_cleanly() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let (mut server, address) = Process::server(data.path(), &[]);
    let mut client = Process::terminal(&address, profile.path(), &[]);
    client.stdout.until("in the lobby");
    let interrupt = format!("kill -INT {}", server.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert!(server.wait().success());
    client.stdout.until("The server has shut down");
}
