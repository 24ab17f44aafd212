use bullpen_tests::programs::{Process, program};
use tempfile::tempdir;

fn load(config: &str, args: &[&str]) -> (bool, Process) {
    let data = tempdir().unwrap();
    std::fs::write(data.path().join("config.toml"), config).unwrap();
    let (_server, address) = Process::server(data.path(), &[]);
    let briefly = ["--clients", "6", "--seconds", "1", "--warmup", "0"];
    let mut load =
        Process::spawn(program("bullpen").args(["load", &address]).args(briefly).args(args));
    (load.wait().success(), load)
}

#[test]
fn it_plays_every_game_and_sums_up() {
    for game in ["baseball", "virus", "duel"] {
        let unlimited = "[limits]\nrequests_per_second = 100000";
        let (succeeded, load) = load(unlimited, &["--game", game, "--scenario", "saturate"]);
        let [joins, moves, _, faults] = &load.stdout.seen[..] else {
            panic!("{:?}", load.stderr.seen)
        };
        assert!(
            succeeded && joins.starts_with("joins    6: p50") && moves.contains("p99"),
            "{moves}"
        );
        assert_eq!(faults, "faults   0 refused, 0 skipped, 0 disconnects");
    }
}

#[test]
fn it_says_which_limit_stopped_it() {
    let (succeeded, load) = load("[limits]\nconnections_per_address = 4", &[]);
    let cause = load.stderr.seen.last().unwrap();
    assert!(!succeeded && cause.contains("your network"), "{cause}");
}
