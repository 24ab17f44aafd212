//! The store on a real disk: what a match takes, and how a large history or many rooms weigh.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use bullpen_server::config::Config;
use bullpen_server::store::{DATABASE, Store};
use bullpen_tests::programs::{Process, program};
use bullpen_tests::{World, millis, report, secs};
use tempfile::TempDir;

const GAMES: [&str; 3] = ["baseball", "virus", "duel"];
const CONFIG: &str =
    "[limits]\nrequests_per_second = 1000000\nlookups_per_second = 1000000\nplayers = 20000";

/// Player 1 has a tenth of the matches, and all others share the rest.
const A_MILLION: &str = "
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000) SELECT i FROM n;
    INSERT INTO players SELECT i, randomblob(16), 'Name' || i, 'narne' || i, 'narne' || i FROM n WHERE i BETWEEN 7 AND 100000;
    INSERT OR REPLACE INTO ratings SELECT i, game, 1000 + abs(random() % 100000) / 100.0, 80, 0.06, 20, 10, 0
        FROM n, (SELECT DISTINCT game FROM setups) WHERE i <= 100000;
    INSERT INTO matches SELECT i, setup, ended_at, winner, ending, witnesses, tape FROM n JOIN matches ON id = 1 + i % 3 WHERE i > 3;
    INSERT INTO seats SELECT i, seat, iif(seat = 0 AND i % 10 = 0, 1, 2 + abs(random() % 99999)), name, rating, rating_change
        FROM n JOIN seats ON match_id = 1 + i % 3 WHERE i > 3;";

/// Under `target`, since the usual temporary folder may be in memory.
fn folder() -> TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::fs::write(folder.path().join("config.toml"), CONFIG).unwrap();
    folder
}

fn world_in(folder: &Path) -> World {
    World::with_store(1, Config::parse(CONFIG).unwrap(), Store::open(folder).unwrap())
}

fn size(folder: &Path, suffix: &str) -> u64 {
    folder.join(format!("{DATABASE}{suffix}")).metadata().map_or(0, |file| file.len())
}

fn main() {
    // Builds the programs.
    program("bullpen-server");
    GAMES.into_iter().for_each(bytes_per_match);
    running_matches();
    long_history();
}

fn bytes_per_match(game: &str) {
    const MATCHES: u64 = 300;
    let data = folder();
    drop(world_in(data.path()));
    let (empty, mut world) = (size(data.path(), ""), world_in(data.path()));
    let pair = world.matched(game);
    for _ in 0..MATCHES {
        while world.room(pair[0]).info.result.is_none() {
            world.advance(secs(2));
            world.play_a_move(&pair);
        }
        pair.iter().for_each(|&player| world.type_line(player, "/rematch"));
    }
    drop(world);
    println!("a match of {game}: {} bytes", (size(data.path(), "") - empty) / MATCHES);
}

fn running_matches() {
    let data = folder();
    let mut world = world_in(data.path());
    for (game, moves) in
        [("baseball", 5), ("virus", 30), ("duel", 30)].into_iter().cycle().take(5000)
    {
        let pair = [(); 2].map(|()| world.connect());
        pair.iter().for_each(|&player| world.type_line(player, &format!("/queue {game}")));
        for _ in 0..moves {
            world.play_a_move(&pair);
        }
    }
    drop(world);
    report("start with 5,000 running matches", 9, |_| {
        Process::server(data.path(), &[]).0.stderr.until("recovered 5000 open rooms");
    });
}

fn long_history() {
    let (data, profile) = (folder(), folder());
    let mut world = world_in(data.path());
    for game in GAMES {
        let pair = world.matched(game);
        world.play_out(&pair);
        pair.iter().for_each(|&player| world.type_line(player, "/quit"));
    }
    drop(world);
    // Opening it files those matches in the tables that they are copied from.
    let mut world = world_in(data.path());
    world.sql(A_MILLION);
    let key = bullpen::net::Profile::open(profile.path()).unwrap().identity().fingerprint();
    let key: String = key.0.iter().map(|byte| format!("{byte:02x}")).collect();
    world.sql(&format!("UPDATE players SET key = x'{key}' WHERE id = 1"));
    drop(world);
    println!("a million matches and 100,000 players: {} MiB", size(data.path(), "") >> 20);
    report("  start", 9, |_| drop(Process::server(data.path(), &[])));

    let (_server, address) = Process::server(data.path(), &[]);
    let mut client = Process::terminal(&address, profile.path(), &["--json"]);
    let mut time = |what, kind: &str, line: &dyn Fn(usize) -> String| {
        report(what, 500, |sample| {
            client.type_line(&line(sample));
            client.stdout.until(&format!(r#"{{"type":"{kind}""#));
        });
    };
    time("  a page of history", "history", &|n| format!("/history {}", 1_000_000 - n * 1999));
    time("  a page of a leaderboard", "leaderboard", &|n| {
        format!("/leaderboard {} {}", GAMES[n % 3], 1 + n % 100)
    });
    time("  a whole replay", "replay", &|n| format!("/replay {}", 1_000_000 - n * 1990));
    log_under_load(data.path(), &address, profile.path());
}

fn log_under_load(data: &Path, address: &str, profile: &Path) {
    let (done, backups) = (AtomicBool::new(false), folder());
    thread::scope(|scope| {
        let load = scope.spawn(|| {
            let mut client = Process::terminal(address, profile, &[]);
            client.type_line("/create baseball digits=5 chances=3 pause=0");
            let (began, guesses) =
                (Instant::now(), ["12345", "23456", "34567"].into_iter().cycle());
            let made = guesses.take_while(|_| !done.load(Relaxed)).map(|guess| {
                client.type_line(guess);
                client.stdout.until(" -> ");
                client.stdout.seen.clear();
            });
            made.count() as f64 / began.elapsed().as_secs_f64()
        });
        let watch = |what: &str, is_over: &dyn Fn(Instant) -> bool| {
            let (began, mut largest) = (Instant::now(), 0);
            while !is_over(began) {
                largest = largest.max(size(data, "-wal"));
                thread::sleep(millis(2));
            }
            println!("  the log, {what} ({:.1?}): at most {} MiB", began.elapsed(), largest >> 20);
        };
        watch("under load", &|began| began.elapsed() > secs(20));
        let mut command = program("bullpen-server");
        command.args(["admin", "backup"]).arg(backups.path().join("copy")).arg("--data").arg(data);
        let backup = scope.spawn(move || assert!(command.output().unwrap().status.success()));
        watch("under load and a backup", &|_| backup.is_finished());
        done.store(true, Relaxed);
        println!("  the load: {:.0} guesses a second, a commit each", load.join().unwrap());
    });
}
