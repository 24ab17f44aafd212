//! Each admin command, the metrics and the settings, against the real server.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use bullpen_tests::programs::{Process, program};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

fn admin(data: &Path, command: &str) -> Result<String, String> {
    let output = program("bullpen-server")
        .args(["admin", "--data"])
        .arg(data)
        .args(command.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn arrive(address: &str, profile: &TempDir, name: &str) -> Process {
    let mut player = Process::terminal(address, profile.path(), &["--json", "--name", name]);
    player.json(|line| line["type"] == "snapshot");
    player
}

fn turned_away(address: &str, profile: &TempDir, more: &[&str]) -> Value {
    let mut player = Process::terminal(address, profile.path(), &[&["--json"], more].concat());
    player.json(|line| line["kind"] == "ended")["reason"].clone()
}

#[test]
fn status_players_say_mute_and_kick() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let order = |command: &str| admin(data.path(), command);
    assert!(order("status").unwrap_err().starts_with("No server is running"));
    let (_server, address) =
        Process::server(data.path(), &["--set", "name=204호", "--set", "greeting=Be kind."]);
    let mut player = arrive(&address, &profile, "민수");
    player.stdout.until("Welcome to 204호.");
    player.stdout.until("Be kind.");
    let status = order("status").unwrap();
    assert!(status.starts_with("condition: ok\n") && status.contains("\nplayers: 1\n"), "{status}");
    let listed = order("players").unwrap();
    let ["민수", key, "127.0.0.1", "lobby"] = listed.split('\t').collect::<Vec<_>>()[..] else {
        panic!("{listed}")
    };
    order("say back in \x1b5").unwrap();
    player.stdout.until("From the operator: back in 5");

    order(&format!("mute {key}")).unwrap();
    for line in ["hello", "/name hello"] {
        player.type_line(line);
        player.json(|line| line["reason"] == "silenced");
    }
    assert!(player.finish().success());
    let mut player = arrive(&address, &profile, "hello");
    order("unmute 민수").unwrap();
    player.type_line("hello");
    player.stdout.until("민수: hello");
    assert_eq!(order("kick 철수").unwrap_err(), "No player has the name or key \"철수\".");
    order("kick 민수").unwrap();
    player.json(|line| line["reason"] == "kicked");
    player.wait();
    assert_eq!(order("kick 민수").unwrap_err(), "민수 is not here.");
    arrive(&address, &profile, "민수");
}

#[test]
fn a_ban_lasts_through_a_restart_and_a_backup_until_it_is_lifted() {
    let [data, profile, neighbour, elsewhere] = [(); 4].map(|()| tempdir().unwrap());
    let config = elsewhere.path().join("ours.toml");
    std::fs::write(&config, "tick_rate = 40").unwrap();
    let (server, address) = Process::server(data.path(), &["--config", config.to_str().unwrap()]);
    let (mut player, mut beside) =
        (arrive(&address, &profile, "Tony"), arrive(&address, &neighbour, "민수"));
    assert_eq!(admin(data.path(), "ban tony --address").unwrap(), "banned Tony and 127.0.0.1");
    for banned in [&mut player, &mut beside] {
        banned.json(|line| line["reason"] == "banned");
    }
    assert_eq!(admin(data.path(), "ban Tony").unwrap(), "banned Tony and 127.0.0.1");
    let copy = elsewhere.path().join("copy");
    admin(data.path(), &format!("backup {}", copy.display())).unwrap();
    assert!(admin(&copy, "status").is_err(), "a backup is no way into the server");
    assert_eq!(std::fs::read_to_string(copy.join("config.toml")).unwrap(), "tick_rate = 40");
    drop((server, player, beside));

    for folder in [data.path(), &copy] {
        let (_server, address) = Process::server(folder, &[]);
        assert!(admin(folder, "bans").unwrap().starts_with("ban\tTony\t"));
        assert_eq!([&profile, &neighbour].map(|it| turned_away(&address, it, &[])), ["banned"; 2]);
        admin(folder, "unban Tony").unwrap();
        assert_eq!(admin(folder, "unban Tony").unwrap_err(), "There is no ban on Tony.");
        arrive(&address, &profile, "Tony");
    }
}

#[test]
fn an_order_needs_the_secret_that_only_the_folders_owner_can_read() {
    let data = tempdir().unwrap();
    let (_server, _) = Process::server(data.path(), &[]);
    let path = data.path().join("admin.secret");
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions()) & 0o077,
        0
    );
    let mut door: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    door["secret"][0] = (door["secret"][0].as_u64().unwrap() ^ 1).into();
    std::fs::write(&path, door.to_string()).unwrap();
    assert!(admin(data.path(), "status").is_err());
}

fn get(address: &str, path: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: x\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn the_metrics_and_the_log_follow_a_match_and_a_drained_server_exits_when_it_ends() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let (mut server, address) =
        Process::server(data.path(), &["--metrics", "0", "--set", "log_format=json"]);
    let monitor = server.stderr.until("metrics are at").split('/').nth(2).unwrap().to_owned();
    assert!(
        monitor.starts_with("127.0.0.1:") && get(&monitor, "/health").starts_with("HTTP/1.1 200")
    );
    let [mut player, mut late] = ["Tony", "민수"].map(|name| arrive(&address, &profile, name));
    let logged: Value = serde_json::from_str(&server.stderr.until("민수")).unwrap();
    assert_eq!(
        [&logged["event"], &logged["player"], &logged["level"]],
        ["connected", "민수", "INFO"]
    );
    player.type_line("/bot easy virus");
    player.json(|line| line["room"]["phase"] == "playing");

    assert_eq!(admin(data.path(), "drain").unwrap(), "draining (games left: 1)");
    late.type_line("/join");
    late.json(|line| line["reason"] == "draining");
    // All that may have taken less than a tick.
    let scrapes = (0..1000).map(|_| get(&monitor, "/metrics"));
    let metrics = scrapes
        .inspect(|_| std::thread::sleep(bullpen_tests::millis(10)))
        .find(|metrics| !metrics.contains("bullpen_tick_seconds_count 0\n"))
        .expect("a tick");
    for line in ["players 2", "rooms 1", "bots 1", "refusals_total{reason=\"draining\"} 1"] {
        assert!(metrics.contains(&format!("\nbullpen_{line}\n")), "{line}");
    }
    for timing in ["tick", "tick_lateness", "round_trip", "commit"] {
        let count = format!("bullpen_{timing}_seconds_count ");
        assert_ne!(
            metrics.lines().find_map(|line| line.strip_prefix(&count)).unwrap(),
            "0",
            "{timing}"
        );
    }
    assert!(get(&monitor, "/health").starts_with("HTTP/1.1 503"));
    player.type_line("/resign");
    player.json(|line| line["room"]["result"]["ending"] == "resigned");
    assert!(server.wait().success());
}

#[test]
fn a_password_from_the_environment_is_in_force_and_never_printed() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let start = |more: &[&str]| {
        let mut command = program("bullpen-server");
        command.env("BULLPEN_PASSWORD", "열려라");
        Process::spawn(
            command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path()).args(more),
        )
    };
    let mut printed = start(&["--print-config", "--set", "limits.rooms=7"]);
    assert!(printed.wait().success() && printed.stdout.seen.contains(&"rooms = 7".into()));
    assert!(!printed.stdout.seen.concat().contains("열려라"));
    let mut server = start(&[]);
    let address = server.stdout.until("listening").replace("listening on ", "");
    assert_eq!(turned_away(&address, &profile, &[]), "needs_password");
    assert_eq!(turned_away(&address, &profile, &["--password", "no"]), "wrong_password");
    assert!(
        Process::terminal(&address, profile.path(), &["--password", "열려라"]).finish().success()
    );
}

#[cfg(unix)]
#[test]
fn a_match_goes_on_when_the_program_is_stopped_replaced_and_started() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let start = |version: &str, address: &str| {
        let installed = data.path().join(version);
        std::os::unix::fs::symlink(program("bullpen-server").get_program(), &installed).unwrap();
        let mut command = std::process::Command::new(installed);
        Process::spawn(command.args(["--listen", address, "--data"]).arg(data.path()))
    };
    let mut old = start("old", "127.0.0.1:0");
    let address = old.stdout.until("listening").replace("listening on ", "");
    let mut player = arrive(&address, &profile, "Tony");
    player.type_line("/bot easy virus");
    player.json(|line| line["room"]["phase"] == "playing");
    player.type_line("/move b7");
    player.stdout.until("Tony cloned to b7");
    assert!(
        std::process::Command::new("kill").arg(old.id().to_string()).status().unwrap().success()
    );
    player.stdout.until("The server has shut down");
    assert!(old.wait().success());

    let _new = start("new", &address);
    player.stdout.until("Connected again");
    player.json(|line| line["room"]["waiting_for"] == serde_json::json!([0]));
    player.type_line("/move b7c6");
    player.stdout.until("Tony cloned to c6");
}
