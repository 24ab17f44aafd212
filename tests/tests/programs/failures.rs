//! Each way of not getting to play ends in one sentence that says what to do.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::thread;

use bullpen_shared::gate::{self, Fingerprint, Identity};
use bullpen_shared::protocol::VERSION;
use bullpen_tests::programs::{Process, program};
use tempfile::tempdir;

#[track_caller]
pub fn assert_fails_with(mut process: Process, sentence: &str) {
    assert_eq!(process.finish().code(), Some(1));
    let said: Vec<_> = process.stderr.seen.iter().filter(|line| !line.contains(" INFO ")).collect();
    assert!(said.len() == 1 && said[0].contains(sentence), "{said:#?}");
}

#[track_caller]
fn assert_dialling_fails_with(address: &str, sentence: &str) {
    let profile = tempdir().unwrap();
    assert_fails_with(Process::terminal(address, profile.path(), &[]), sentence);
}

/// Something on a TCP port that handles one visitor.
fn listener(handle: impl FnOnce(TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || handle(listener.accept().unwrap().0));
    address
}

#[test]
fn a_wrong_address() {
    assert_dialling_fails_with("my server", "That is not an address: type a host name");
    assert_dialling_fails_with("127.0.0.1:99999", "The port in that address is wrong");
}

#[test]
fn a_server_that_is_down() {
    let data = tempdir().unwrap();
    let (server, address) = Process::server(data.path(), &[]);
    drop(server);
    assert_dialling_fails_with(&address, &format!("No server is running at {address}: check"));
}

#[test]
fn something_else_on_the_port() {
    let web = listener(|mut stream| drop(stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")));
    assert_dialling_fails_with(&web, "is not a Bullpen server");
    let mute = listener(|mut stream| drop(stream.read_to_end(&mut Vec::new())));
    assert_dialling_fails_with(&mute, "does not answer");
}

#[test]
fn a_server_that_is_full() {
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    for (limit, sentence) in
        [("players", "is full"), ("connections_per_address", "from your network")]
    {
        // As Notepad saves "Unicode".
        let config = format!("\u{feff}[limits]\r\n{limit} = 1\r\n");
        let config: Vec<_> = config.encode_utf16().flat_map(u16::to_le_bytes).collect();
        std::fs::write(data.path().join("config.toml"), config).unwrap();
        let (_server, address) = Process::server(data.path(), &[]);
        let mut first = Process::terminal(&address, profile.path(), &[]);
        first.stdout.until("in the lobby");
        assert_dialling_fails_with(&address, sentence);
    }
}

fn identity() -> Identity {
    Identity::from_pkcs8(&Identity::generate_pkcs8()).unwrap()
}

#[test]
fn a_server_of_another_version() {
    for (version, sentence) in
        [(VERSION + 1, "update this program"), (VERSION - 1, "ask the host to update")]
    {
        let address = listener(move |stream| {
            let tls = rustls::ServerConnection::new(gate::server_tls(&identity())).unwrap();
            let mut stream = rustls::StreamOwned::new(tls, stream);
            stream.read_exact(&mut [0; 4]).unwrap();
            stream.write_all(&[version.to_be_bytes(), [0, 0]].concat()).unwrap();
            stream.conn.send_close_notify();
            stream.flush().unwrap();
        });
        assert_dialling_fails_with(&address, sentence);
    }
}

#[test]
fn a_client_of_another_version_is_told_the_servers_even_while_others_dawdle_at_the_gate() {
    let data = tempdir().unwrap();
    std::fs::write(data.path().join("config.toml"), "[limits]\nhandshakes = 4").unwrap();
    let (_server, address) = Process::server(data.path(), &[]);
    let _dawdlers = [(); 4].map(|()| TcpStream::connect(&address).unwrap());
    let config = gate::client_tls(&identity(), gate::KeyCheck::new(None));
    let tls = rustls::ClientConnection::new(config, "bullpen".try_into().unwrap()).unwrap();
    let mut stream = rustls::StreamOwned::new(tls, TcpStream::connect(&address).unwrap());
    stream.write_all(&[(VERSION + 1).to_be_bytes(), [0, 0]].concat()).unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    assert_eq!(answer[..2], VERSION.to_be_bytes());
}

#[test]
fn a_gate_that_answers_while_udp_is_blocked() {
    let data = tempdir().unwrap();
    let (_server, server) = Process::server(data.path(), &[]);
    let tcp_only = listener(move |mut near| {
        let _swallows = UdpSocket::bind(near.local_addr().unwrap());
        let mut far = TcpStream::connect(server).unwrap();
        let (mut near_out, mut far_in) = (near.try_clone().unwrap(), far.try_clone().unwrap());
        thread::spawn(move || std::io::copy(&mut far_in, &mut near_out));
        let _ = std::io::copy(&mut near, &mut far);
    });
    assert_dialling_fails_with(&tcp_only, "The server answers but UDP is blocked");
}

#[test]
fn a_key_that_is_not_the_invites() {
    let data = tempdir().unwrap();
    let (mut server, address) = Process::server(data.path(), &[]);
    let invite = server.stdout.until("invite: ").replace("invite: ", "");
    let stale = format!("{address}#{}", Fingerprint::of(b"another key"));
    assert_dialling_fails_with(&stale, &format!("ask the host whether the invite is now {invite}"));
}

#[test]
fn a_port_in_use_on_either_protocol() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for taken in [tcp.local_addr().unwrap(), udp.local_addr().unwrap()] {
        let (data, mut server) = (tempdir().unwrap(), program("bullpen-server"));
        server.args(["--listen", &taken.to_string(), "--data"]).arg(data.path());
        assert_fails_with(Process::spawn(&mut server), "is already in use: stop the other program");
    }
}

#[test]
fn a_faulty_config_file() {
    let (data, mut server) = (tempdir().unwrap(), program("bullpen-server"));
    std::fs::write(data.path().join("config.toml"), "\n\ntick_rat = 50").unwrap();
    server.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path());
    assert_fails_with(Process::spawn(&mut server), "config.toml: line 3: unknown key `tick_rat`");
}

#[test]
fn a_faulty_card_file() {
    let (data, mut server) = (tempdir().unwrap(), program("bullpen-server"));
    let file = data.path().join("cards.toml");
    std::fs::write(&file, "bonus_card = 'coin'\n\n[[card]]\nid = 7").unwrap();
    server.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path()).arg("--cards").arg(file);
    assert_fails_with(
        Process::spawn(&mut server),
        "cards.toml: line 4: invalid type: integer `7`, expected a string",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display() {
    let (profile, mut window) = (tempdir().unwrap(), program("bullpen"));
    window.env_remove("DISPLAY").args(["--lang", "en", "--profile"]).arg(profile.path());
    assert_fails_with(Process::spawn(&mut window), "There is no display to open a window on");
}
