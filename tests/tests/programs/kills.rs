//! `kill -9` at random moments, while scripts play all three games as fast as they can.
//!
//! `BULLPEN_KILLS` says how often. Each takes five seconds, until the clients notice.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::Instant;

use bullpen_shared::games::baseball::Shape;
use bullpen_shared::games::virus::Board;
use bullpen_shared::games::{GameKind, Generator};
use bullpen_tests::millis;
use bullpen_tests::programs::{PATIENCE, Process};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tempfile::tempdir;

const CONFIG: &str = "[limits]\nrequests_per_second = 100000\nlookups_per_second = 100000\n\
    [games.baseball]\npause = 0\nseconds = 600\n[games.virus]\nseconds = 600";

/// One match, as one player saw it.
#[derive(Default)]
struct Seen {
    id: u64,
    views: Vec<Value>,
    actions: usize,
    rating_change: i64,
}

#[derive(Default)]
struct Signals {
    /// Connections made, by all the scripts together.
    arrivals: AtomicUsize,
    stop: AtomicBool,
}

fn legal_line(room: &Value, rng: &mut Generator) -> String {
    let view = &room["view"];
    match (room["game"].as_str().unwrap(), view["step"].as_str()) {
        ("baseball", _) => loop {
            let guess = Shape { length: 3, zero: false }.draw(rng).as_str().to_owned();
            if view["guesses"].as_array().unwrap().iter().all(|old| old["digits"] != guess) {
                return guess;
            }
        },
        ("virus", _) => {
            let board: Board = view["fen"].as_str().unwrap().parse().unwrap();
            format!("/move {}", board.moves().take(9).choose(rng).unwrap())
        }
        (_, Some("loadout")) => "/loadout 2 3 1".into(),
        (_, Some("mulligan")) => "/mulligan 1".into(),
        _ => {
            view["options"].as_array().unwrap().iter().choose(rng).unwrap().as_str().unwrap().into()
        }
    }
}

/// Plays match after match, typing each action once, until a match ends after the word to stop.
fn play(client: &mut Process, game: GameKind, signals: &Signals) -> Vec<Seen> {
    let mut rng = Generator::seed_from_u64(game as u64);
    let (mut finished, mut seen, mut answered) = (Vec::<Seen>::new(), Seen::default(), Value::Null);
    client.type_line(&format!("/queue {game}"));
    loop {
        let line = client.json(|_| true);
        client.stdout.seen.clear();
        assert!(line["type"] != "refused" || line["reason"] == "opponent_left", "{line}");
        let text = line["text"].as_str().unwrap_or_default();
        if text == "Connected again." || text.starts_with("You are matched") {
            signals.arrivals.fetch_add(1, Relaxed);
        }
        let (room, result) = (&line["room"], &line["room"]["result"]);
        if finished.last().is_some_and(|last| result["id"] == last.id) || line["type"] == "refused"
        {
            if line["type"] == "refused" || room["players"].to_string().contains("gone") {
                return finished;
            }
            continue;
        }
        let Some(seat) = room["seat"].as_u64().filter(|_| room["view"] != json!({})) else {
            continue;
        };
        seen.views.push(room["view"].clone());
        // In the setup the opponent changes the view too.
        let choosing = matches!(room["view"]["step"].as_str(), Some("loadout" | "mulligan"));
        let asked = json!([room["stage"], (!choosing).then_some(&room["view"])]);
        if let Some(id) = result["id"].as_u64() {
            let rating_change = result["rating_changes"][seat as usize].as_i64().unwrap();
            finished.push(Seen { id, rating_change, ..std::mem::take(&mut seen) });
            if signals.stop.load(Relaxed) {
                client.type_line("/leave");
                return finished;
            }
            client.type_line("/rematch");
        } else if room["waiting_for"].as_array().unwrap().contains(&seat.into())
            && asked != answered
        {
            client.type_line(&legal_line(room, &mut rng));
            (answered, seen.actions) = (asked, seen.actions + 1);
        }
    }
}

/// Returns each match's number of steps.
fn check_against_the_store(client: &mut Process, game: GameKind, finished: &[Seen]) -> Vec<usize> {
    client.type_line(&format!("/leaderboard {game}"));
    let own = client.json(|line| line["type"] == "leaderboard")["own"].take();
    let rating = 1500 + finished.iter().map(|seen| seen.rating_change).sum::<i64>();
    assert_eq!(
        (&own["matches"], &own["rating"]["points"]),
        (&finished.len().into(), &rating.into())
    );
    let check = |seen: &Seen| {
        client.type_line(&format!("/replay {}", seen.id));
        let mut replay = client.json(|line| line["type"] == "replay");
        client.stdout.seen.clear();
        let steps = replay["steps"].as_array_mut().unwrap();
        // A view is missed if the server dies between storing and sending it, but none is undone.
        let mut at = 0;
        for view in &seen.views {
            let same = |step: &Value| {
                view.as_object()
                    .unwrap()
                    .iter()
                    .all(|(key, value)| key == "options" || step["view"][key] == *value)
            };
            at += steps[at..]
                .iter()
                .position(same)
                .unwrap_or_else(|| panic!("match {} lost {view}", seen.id));
        }
        steps.len()
    };
    finished.iter().map(check).collect()
}

#[test]
fn no_action_is_lost_or_applied_twice_and_no_result_is_rated_twice() {
    let kills: usize = std::env::var("BULLPEN_KILLS").map_or(3, |kills| kills.parse().unwrap());
    let (data, profile, signals) = (tempdir().unwrap(), tempdir().unwrap(), Signals::default());
    std::fs::write(data.path().join("config.toml"), CONFIG).unwrap();
    let (mut server, address) = Process::server(data.path(), &[]);
    let mut rng = Generator::seed_from_u64(1);
    thread::scope(|scope| {
        let script = |game| {
            let (mut client, signals) =
                (Process::terminal(&address, profile.path(), &["--json"]), &signals);
            scope.spawn(move || {
                let finished = play(&mut client, game, signals);
                (check_against_the_store(&mut client, game, &finished), finished)
            })
        };
        let pairs: Vec<_> =
            GameKind::ALL.iter().map(|&game| (game, [script(game), script(game)])).collect();
        let wait_for_everyone = |times: usize| {
            let began = Instant::now();
            while signals.arrivals.load(Relaxed) < times * 2 * pairs.len()
                && began.elapsed() < PATIENCE
            {
                sleep(millis(1));
            }
        };
        for kill in 1..=kills {
            wait_for_everyone(kill);
            sleep(millis(rng.random_range(0..300)));
            drop(server);
            // And once more, while it starts and recovers.
            let starting = Process::server_at(&address, data.path(), &[]);
            sleep(millis(rng.random_range(0..20)));
            drop(starting);
            server = Process::server_at(&address, data.path(), &[]);
        }
        wait_for_everyone(kills + 1);
        signals.stop.store(true, Relaxed);
        for (game, pair) in pairs {
            let [(steps, first), (_, second)] = pair.map(|script| script.join().unwrap());
            let typed =
                first.iter().zip(&second).map(|(first, second)| first.actions + second.actions);
            let expected: Vec<_> =
                typed.map(|actions| actions + usize::from(game.rounds())).collect();
            assert_eq!(
                steps, expected,
                "{game}: a step for each round's beginning and each action"
            );
            println!("{game}: {} matches, {} steps", steps.len(), steps.iter().sum::<usize>());
        }
    });
}
