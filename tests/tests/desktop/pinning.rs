use bullpen_tests::programs::{Process, program};
use tempfile::tempdir;

use crate::{LAN, assert_isolated};

#[test]
#[ignore = "needs .ci/isolated"]
fn a_servers_key_is_pinned_on_first_use_and_a_new_one_is_accepted_only_by_its_invite() {
    assert_isolated();
    let profile = tempdir().unwrap();
    let serve = || {
        let (data, mut command) = (tempdir().unwrap(), program("bullpen-server"));
        let mut server =
            Process::spawn(command.args(["--listen", "[::]:7800", "--data"]).arg(data.path()));
        let invite = server.stdout.until("invite: ").replace("invite: ", "");
        (server, invite)
    };
    let connect = |address: &str| {
        let mut client = Process::terminal(address, profile.path(), &[]);
        if client.finish().success() { Ok(()) } else { Err(client.stderr.seen.join("\n")) }
    };
    let addresses = [format!("{LAN}:7800"), "[::1]:7800".into(), "localhost:7800".into()];
    let first = serve();
    assert!(addresses.iter().all(|address| connect(address).is_ok()));
    drop(first);

    let (_second, invite) = serve();
    let refusal = connect(&addresses[0]).unwrap_err();
    assert!(
        refusal.starts_with("The server's key has changed") && refusal.ends_with(&invite),
        "{refusal}"
    );
    assert_eq!(connect(&addresses[1]), Ok(()), "a loopback server's key is not pinned");
    assert_eq!([connect(&invite), connect(&addresses[0])], [Ok(()), Ok(())]);
}
