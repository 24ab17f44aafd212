use std::path::Path;
use std::process::Command;

use bullpen_tests::programs::{Process, program};
use tempfile::tempdir;

#[test]
#[ignore = "needs Python"]
fn it_plays_a_match_to_its_end() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(
        data.path(),
        &["--set", "games.baseball.pause=0", "--set", "games.baseball.seconds=3"],
    );
    let client = program("bullpen");
    let folders = [Path::new(client.get_program()).parent().unwrap().into()]
        .into_iter()
        .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>());
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/example/bot.py"));
    command.env("PATH", std::env::join_paths(folders).unwrap());
    let mut bot =
        Process::spawn(command.args([&address, "--lang", "en", "--profile"]).arg(profile.path()));
    assert!(bot.wait().success(), "{:?}", bot.stderr.seen);
    let said = bot.stdout.seen.join("\n");
    assert!(
        said.contains("Round 4 begins")
            && said.contains("Player1: ")
            && !said.contains("out of time"),
        "{said}"
    );
}
