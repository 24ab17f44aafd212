//! What a script waits for: the real server and the real terminal client, on loopback.

use bullpen_tests::programs::Process;
use bullpen_tests::report;
use tempfile::tempdir;

const CONFIG: &str = "[limits]\nrequests_per_second = 100000\nchat_lines_per_second = 100000";

fn main() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    std::fs::write(data.path().join("config.toml"), CONFIG).unwrap();
    let (_server, address) = Process::server(data.path(), &[]);
    let connect = || Process::terminal(&address, profile.path(), &["--json"]);
    report("start, connect and quit", 200, |_| assert!(connect().finish().success()));

    let mut client = connect();
    client.type_line("/create baseball digits=5 chances=3 pause=0");
    report("a guess, to its verdict", 3000, |sample| {
        client.type_line(["12345", "23456", "34567"][sample % 3]);
        client.stdout.until(" -> ");
    });
    let longest = "한".repeat(500);
    // As many as a room's chat budget takes at once.
    report("500 syllables of chat, to their echo", 100, |_| {
        client.type_line(&longest);
        client.stdout.until(&longest);
    });

    let mut pair = [connect(), connect()];
    begin_match(&mut pair, "virus");
    // Jumping to and fro draws after 100 moves.
    report("a Virus War move, to both boards", 99, |sample| {
        let jumps = ["a8a6", "a1a3", "a6a8", "a3a1"];
        pair[sample % 2].type_line(&format!("/move {}", jumps[sample % 4]));
        both_see(&mut pair, &format!(" {} {}\"", sample + 1, sample.div_ceil(2) + 1));
    });

    let mut pair = [connect(), connect()];
    begin_match(&mut pair, "duel");
    pair.iter_mut().for_each(|player| player.type_line("/loadout 1 1"));
    for player in &mut pair {
        player.json(|line| line["room"]["view"]["step"] == "mulligan");
        player.type_line("/mulligan");
    }
    let [first_turn, _] =
        pair.each_mut().map(|player| player.json(|line| line["room"]["view"]["step"] == "turn"));
    let opener = usize::from(first_turn["room"]["view"]["opener"] == 1);
    report("ending a duel's turn, to both tables", 50, |sample| {
        pair[(opener + sample) % 2].type_line("/end");
        both_see(&mut pair, &format!("\"turn\":{},", sample + 2));
    });
}

fn both_see(pair: &mut [Process; 2], text: &str) {
    pair.iter_mut().for_each(|player| drop(player.stdout.until(text)));
}

/// The first of the pair has seat 0.
fn begin_match(pair: &mut [Process; 2], game: &str) {
    for player in pair.iter_mut() {
        player.type_line(&format!("/queue {game}"));
        player.stdout.until("Looking for a match");
    }
    both_see(pair, r#""phase":"playing""#);
}
