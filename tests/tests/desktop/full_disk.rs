use std::fs;
use std::process::Command;

use bullpen_tests::programs::Process;
use tempfile::tempdir;

#[test]
#[ignore = "needs .ci/isolated"]
fn a_disk_that_fills_up_pauses_the_game_until_there_is_room() {
    crate::assert_isolated();
    let (disk, profile) = (tempdir().unwrap(), tempdir().unwrap());
    let run = |program: &str, args: &[&str]| {
        assert!(Command::new(program).args(args).arg(disk.path()).status().unwrap().success());
    };
    run("mount", &["-t", "tmpfs", "-o", "size=1m", "tmpfs"]);
    let (mut server, address) = Process::server(disk.path(), &[]);
    let mut client = Process::terminal(&address, profile.path(), &[]);
    client.type_line("/create baseball digits=5 chances=30");
    client.stdout.until("Your turn");

    let filler = disk.path().join("filler");
    assert!(fs::write(&filler, vec![0; 1 << 20]).is_err());
    // The log's last block has room for a few more.
    let unconfirmed =
        ["12345", "23456", "34567", "45678", "56789", "98765"].into_iter().find(|guess| {
            client.type_line(guess);
            client
                .stdout
                .find(|line| line.contains(" -> ") || line.contains("paused"))
                .unwrap()
                .contains("paused")
        });
    server.stderr.until("cannot write to the database (database or disk is full)");

    fs::remove_file(filler).unwrap();
    client.stdout.until("the games go on");
    let verdict = format!("{} -> ", unconfirmed.unwrap());
    client.stdout.until(&verdict);
    drop((server, client));
    let (server, address) = Process::server(disk.path(), &[]);
    Process::terminal(&address, profile.path(), &[]).stdout.until(&verdict);
    drop(server);
    run("umount", &[]);
}
