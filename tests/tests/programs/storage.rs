//! The data folder on a real disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use bullpen_server::store::{DATABASE, Store, TRAY};
use bullpen_tests::programs::{Process, program};
use tempfile::{TempDir, tempdir};

use crate::failures::assert_fails_with;

/// A folder whose server was killed in the second round of a table, and the player's profile.
fn killed_in_play() -> (TempDir, TempDir) {
    let (data, profile) =
        (tempfile::Builder::new().prefix("내 data?#%").tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    play_a_round_and_a_guess(&address, profile.path());
    (data, profile)
}

fn play_a_round_and_a_guess(address: &str, profile: &Path) {
    let mut client = Process::terminal(address, profile, &["--name", "민수"]);
    client.write(b"/create baseball digits=5 chances=2 pause=0\n12345\n23456\n98765\n");
    client.stdout.until("98765 ->");
}

fn assert_goes_on(data: &Path, profile: &Path) {
    let (_server, address) = Process::server(data, &[]);
    let mut client = Process::terminal(&address, profile, &[]);
    client.stdout.until("민수: 98765 ->");
    client.type_line("/replay 1");
    client.stdout.until("[2/3] 민수: 12345 ->");
}

/// The index of the log is SQLite's scratch space.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files =
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()));
    files.filter(|(name, _)| !name.ends_with("-shm")).collect()
}

#[track_caller]
fn assert_refused_untouched(data: &Path, cause: &str) {
    let before = contents(data);
    assert_fails_with(Process::server_at("127.0.0.1:0", data, &[]), cause);
    assert!(contents(data) == before, "{cause}: the folder was changed");
}

#[test]
fn a_second_server_on_the_folder_is_refused() {
    let data = tempdir().unwrap();
    let _first = Process::server(data.path(), &[]);
    assert_fails_with(
        Process::server_at("127.0.0.1:0", data.path(), &[]),
        "another server is running on it",
    );
}

#[test]
fn a_newer_releases_database_is_refused_also_if_only_its_log_says_so() {
    let ((data, _), killed) = (killed_in_play(), tempdir().unwrap());
    let mut store = Store::open(data.path()).unwrap();
    store.execute("INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')").unwrap();
    for (name, bytes) in contents(data.path()) {
        fs::write(killed.path().join(name), bytes).unwrap();
    }
    drop(store);
    for folder in [data, killed] {
        assert_refused_untouched(folder.path(), "a newer release of Bullpen has written it");
    }
}

#[test]
fn a_damaged_or_foreign_database_is_refused() {
    let (data, _) = killed_in_play();
    drop(Store::open(data.path()).unwrap());
    let path = data.path().join(DATABASE);
    let whole = fs::read(&path).unwrap();
    let overwritten = |from: usize, length| {
        [&whole[..from], &vec![0x5a; length], &whole[from + length..]].concat()
    };
    for (bytes, cause) in [
        (b"not a database".repeat(100), "it is damaged (file is not a database)"),
        (whole[..whole.len() / 2].to_vec(), "it is damaged"),
        (overwritten(whole.len() - 8192, 4096), "it is damaged"),
        (overwritten(68, 4), "it is another program's database"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused_untouched(data.path(), cause);
    }

    let (data, _) = killed_in_play();
    fs::remove_file(data.path().join(DATABASE)).unwrap();
    assert_refused_untouched(data.path(), "only its write-ahead log is left");
}

#[cfg(unix)]
#[test]
fn keys_and_the_database_are_their_owners_alone_also_after_a_careless_copy() {
    use std::os::unix::fs::PermissionsExt;
    let (data, profile) = killed_in_play();
    let names = ["server.key", DATABASE, TRAY, "bullpen.db-wal", "bullpen.db-shm"];
    let secrets: Vec<_> = names
        .map(|name| data.path().join(name))
        .into_iter()
        .chain([profile.path().join("player.key")])
        .collect();
    let assert_private = || {
        for path in &secrets {
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{path:?}");
        }
    };
    assert_private();
    secrets
        .iter()
        .for_each(|path| fs::set_permissions(path, PermissionsExt::from_mode(0o644)).unwrap());
    assert_goes_on(data.path(), profile.path());
    assert_private();
}

#[test]
fn a_backup_of_a_running_server_is_a_data_folder_with_the_same_key() {
    let (data, profile, elsewhere) = (tempdir().unwrap(), tempdir().unwrap(), tempdir().unwrap());
    let (_server, address) = Process::server(data.path(), &[]);
    play_a_round_and_a_guess(&address, profile.path());
    let backup = elsewhere.path().join("monday");
    let back_up = |data: &Path| {
        Process::spawn(
            program("bullpen-server")
                .args(["admin", "--data"])
                .arg(data)
                .arg("backup")
                .arg(&backup),
        )
    };
    assert_fails_with(back_up(profile.path()), "no server has run on it");
    assert!(back_up(data.path()).finish().success());
    assert_fails_with(back_up(data.path()), "it exists");
    assert_eq!(contents(&backup)["server.key"], contents(data.path())["server.key"]);
    assert_goes_on(&backup, profile.path());
}
