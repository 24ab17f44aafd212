use std::io::Write;
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::process::Command;
use std::thread::{scope, sleep};
use std::time::Instant;

use bullpen::load::{Load, Plan, Scenario};
use bullpen_shared::games::{GameKind, Generator};
use bullpen_tests::programs::{Process, program, resident_kib};
use bullpen_tests::{millis, secs};
use rand::{Rng, RngExt, SeedableRng};
use socket2::{Domain, Socket, Type};
use tempfile::tempdir;

const SECONDS: u64 = 30;
const PLAYERS: u64 = 200;
const MEMORY_CAP: u64 = 256 << 20;

fn garbage(server: SocketAddr, until: Instant) -> usize {
    let (socket, mut rng) = (UdpSocket::bind("127.0.0.2:0").unwrap(), Generator::seed_from_u64(0));
    let (mut datagram, mut sent) = ([0; 9000], 0);
    rng.fill_bytes(&mut datagram);
    while Instant::now() < until {
        for length in [1, 20, 326, 1078, 9000].repeat(8) {
            datagram[0] = if rng.random() { rng.random() } else { 0 };
            sent += usize::from(socket.send_to(&datagram[..length], server).is_ok());
        }
        sleep(millis(1));
    }
    socket.set_nonblocking(true).unwrap();
    assert!(socket.recv(&mut datagram).is_err(), "garbage was answered");
    sent
}

fn stall(server: SocketAddr, until: Instant) {
    let mut held = std::collections::VecDeque::new();
    while Instant::now() < until {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 3], 0)).into()).unwrap();
        socket.connect(&server.into()).unwrap();
        // The start of a long TLS record.
        let mut stream = TcpStream::from(socket);
        let _ = stream.write_all(&[22, 3, 1, 16, 0, 1]);
        held.push_back(stream);
        held.drain(..held.len().saturating_sub(700));
        sleep(millis(3));
    }
}

#[test]
#[ignore = "needs .ci/isolated"]
fn honest_players_lose_nothing_to_garbage_stalled_handshakes_and_a_flood_of_chat() {
    crate::assert_isolated();
    let (data, profile) = (tempdir().unwrap(), tempdir().unwrap());
    std::fs::write(data.path().join("config.toml"), "[games.baseball]\npause = 0").unwrap();
    let mut capped = Command::new("prlimit");
    capped.arg(format!("--data={MEMORY_CAP}")).arg(program("bullpen-server").get_program());
    let mut server =
        Process::spawn(capped.args(["--listen", "127.0.0.1:7717", "--data"]).arg(data.path()));
    server.stdout.until("listening");
    let address = SocketAddr::from(([127, 0, 0, 1], 7717));
    let (scenario, game, clients) = (Scenario::Paced, GameKind::Baseball, PLAYERS as usize);
    let mut load = Load::new(Plan {
        server: address.into(),
        password: None,
        scenario,
        game,
        clients,
        source: None,
    })
    .unwrap();
    while !load.has_joined() {
        load.run_for(millis(50)).unwrap();
    }
    load.begin_play().and_then(|()| load.run_for(secs(4))).unwrap();
    load.begin_measuring();
    server.stderr.take_waiting();
    let (before_kib, until) = (resident_kib(server.id()), Instant::now() + secs(SECONDS));

    let (datagrams, lines) = scope(|threads| {
        let garbage = threads.spawn(|| garbage(address, until));
        threads.spawn(|| stall(address, until));
        let chatter = threads.spawn(|| {
            // It has to get in past the stalled ones.
            sleep(secs(3));
            let mut client = Process::terminal("127.0.0.1", profile.path(), &["--json"]);
            client.type_line("/join");
            while Instant::now() < until {
                (0..20).for_each(|_| client.type_line(&"도배".repeat(250)));
                sleep(millis(20));
            }
            client.json(|line| line["reason"] == "too_fast");
            client.stdout.take_waiting()
        });
        load.run_for(secs(SECONDS)).unwrap();
        (garbage.join().unwrap(), chatter.join().unwrap())
    });
    let tally = load.take_tally();
    load.run_for(secs(7)).unwrap();
    let (after_kib, logged) = (resident_kib(server.id()), server.stderr.take_waiting());
    println!(
        "{datagrams} datagrams, {lines} answers, {logged} log entries, {before_kib} to {after_kib} KiB, p99 {:?} ms",
        tally.actions.percentile_ms(99.0)
    );
    assert_eq!([tally.disconnects, tally.skipped, tally.rejected], [0; 3]);
    assert!(tally.actions.count() + 5 >= PLAYERS / 2 * SECONDS / 2, "{}", tally.actions.count());
    assert!(after_kib < before_kib + 6000.0 && logged < 2000);
}
