use std::sync::mpsc;

use bullpen_server::host::Lan;
use bullpen_tests::programs::{PATIENCE, Process};
use bullpen_tests::secs;
use tempfile::tempdir;

use crate::LAN;

#[test]
#[ignore = "needs .ci/isolated"]
fn a_server_is_found_by_its_name_until_it_stops_unless_it_is_on_loopback_or_public_or_told_not_to()
{
    crate::assert_isolated();
    let (sender, lists) = mpsc::channel();
    let _search = Lan::search(move |list| drop(sender.send(list))).unwrap();
    let start = |listen: &str, config: &str| {
        let data = tempdir().unwrap();
        std::fs::write(data.path().join("config.toml"), config).unwrap();
        let mut server = Process::server_at(listen, data.path(), &[]);
        server.stdout.until("listening");
        (server, data)
    };
    let _unseen = [
        start("127.0.0.1:7001", ""),
        start("192.0.2.1:7001", ""),
        start("0.0.0.0:7002", "announce = false"),
    ];
    assert_eq!(lists.recv_timeout(secs(3)).ok(), None);

    let (mut seen, _data) = start("0.0.0.0:7003", "name = \"2층 \\u001b실습실\"");
    let [found] = &lists.recv_timeout(PATIENCE).unwrap()[..] else { panic!("not one") };
    assert_eq!((&*found.name, found.address.to_string()), ("2층 실습실", format!("{LAN}:7003")));
    let stopped = std::process::Command::new("kill").arg(seen.id().to_string()).status();
    assert!(stopped.unwrap().success() && seen.wait().success());
    assert_eq!(lists.recv_timeout(PATIENCE).unwrap(), []);
}
