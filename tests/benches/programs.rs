//! What a script waits for: the real server and the real terminal client, on loopback.

use std::time::{Duration, Instant};

use bullpen_tests::programs::Process;
use tempfile::tempdir;

const CONFIG: &str = "[limits]\nrequests_per_second = 100000\nchat_lines_per_second = 100000";

fn report(what: &str, samples: usize, mut work: impl FnMut(usize)) {
    let time = |sample| {
        let start = Instant::now();
        work(sample);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..samples).map(time).collect();
    times.sort();
    println!("{what}: median {:.2?}, p99 {:.2?}", times[samples / 2], times[samples * 99 / 100]);
}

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
    report("500 syllables of chat, to their echo", 3000, |_| {
        client.type_line(&longest);
        client.stdout.until(&longest);
    });
}
