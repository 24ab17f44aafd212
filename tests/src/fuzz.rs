//! What the fuzzer in `tests/fuzz` runs: one target for each thing that is parsed. A target fails
//! by panicking.

use std::sync::LazyLock;
use std::time::Duration;

use bullpen::session::{Note, Output};
use bullpen::text::json::Json;
use bullpen::text::plain::Plain;
use bullpen::words::{Language, Words};
use bullpen_server::bots::any_action;
use bullpen_server::config::{Config, Layers};
use bullpen_shared::address::Address;
use bullpen_shared::codec;
use bullpen_shared::games::duel::CardSet;
use bullpen_shared::games::virus::Board;
use bullpen_shared::games::{Content, GameKind, Generator, Round, Seat, Settings, Status};
use bullpen_shared::link::{Connection, MAX_DATAGRAM_BYTES, Urgency};
use bullpen_shared::protocol::{Part, Request, Snapshot, Stage, Update};
use bullpen_shared::text::Text;
use rand::SeedableRng;

use crate::{Way, World, millis, secs};

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Honest inputs to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: &[Target] = &[
    Target {
        name: "datagrams",
        run: datagrams,
        samples: || vec![vec![0; 1078], vec![0x13; 326], vec![0x15; 40]],
    },
    Target { name: "payloads", run: payloads, samples: honest_payloads },
    Target { name: "requests", run: requests, samples: honest_requests },
    Target { name: "snapshots", run: snapshots, samples: honest_updates },
    Target {
        name: "lines",
        run: lines,
        samples: || {
            texts(&[
                "/queue duel\n/queue duel\n/loadout 1 2 3\n/loadout 1 1\n/mulligan 1\n/mulligan\n/play 1 e\n/attack 1 e1\n/skill m\n/end",
                "/create baseball digits=4\n/join\n1234\n/name 민수\n/kick Player2\n/replay 1 2",
                "/bot easy virus\n/rooms 1\n/move a8b7\n/leaderboard virus 1",
            ])
        },
    },
    Target {
        name: "addresses",
        run: addresses,
        samples: || texts(&["[::1]:7717/K7QF2M#h6qvo6aa92o5ditokr1gl2jogs", "example.org"]),
    },
    Target { name: "fens", run: fens, samples: || texts(&["x5o/7/2-1-2/7/7/7/o5x x 0 1"]) },
    Target { name: "cards", run: cards, samples: || texts(&[CardSet::BUILT_IN]) },
    Target {
        name: "configs",
        run: |input| drop(Config::parse(&String::from_utf8_lossy(input))),
        samples: || {
            texts(&[&Layers::from_file("password = 'x'").expect("a valid file").in_force()])
        },
    },
];

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().into()).collect()
}

/// To both ends, during a handshake and after it. The connection must come through.
fn datagrams(input: &[u8]) {
    let (mut world, datagram) = (World::new(0), &input[..input.len().min(MAX_DATAGRAM_BYTES)]);
    let player = world.connect_with(None, crate::Network::with_round_trip(millis(20)));
    for _ in 0..14 {
        [Way::Up, Way::Down].into_iter().for_each(|way| world.inject(player, way, datagram));
        world.advance(millis(10));
    }
    world.advance(secs(1));
    assert_eq!(Some(world.snapshot(player)), world.servers_snapshot(player).as_ref());
}

/// What a peer who has the keys can send.
fn payloads(mut input: &[u8]) {
    let (mut connection, mut now) = (Connection::new(Duration::ZERO), Duration::ZERO);
    while let Ok(payload) = codec::decode_next::<Vec<u8>>(&mut input) {
        now += millis(100);
        let handled =
            connection.handle_payload(now, &payload, |message| assert!(!message.is_empty()));
        let sent =
            handled.and_then(|()| connection.send(vec![0; payload.len() * 30 + 1], Urgency::News));
        let fits = |payload: &[u8]| assert!(payload.len() < MAX_DATAGRAM_BYTES);
        if sent.and_then(|()| connection.flush(now, fits)).is_err() {
            return;
        }
    }
}

fn honest_payloads() -> Vec<Vec<u8>> {
    let (mut ends, mut sample) = ([(); 2].map(|()| Connection::new(Duration::ZERO)), Vec::new());
    for (step, (length, urgency)) in
        [(9, Urgency::News), (3, Urgency::Passing), (1500, Urgency::News)]
            .repeat(2)
            .into_iter()
            .enumerate()
    {
        let ([from, to], now) = (&mut ends, millis(step as u64));
        from.send(vec![7; length], urgency).expect("a short message");
        let flushed = from.flush(now, |payload| {
            to.handle_payload(now, payload, drop).expect("an honest payload");
            sample.extend(codec::encode(&payload.to_vec()));
        });
        flushed.expect("an honest peer");
        ends.swap(0, 1);
    }
    vec![sample]
}

fn assert_sound(world: &World) {
    assert_eq!(world.log().iter().find(|line| line.contains("panicked")), None);
}

/// Each is a byte for who sends it and how much time passes, and the request.
fn requests(mut input: &[u8]) {
    let mut world = World::new(0);
    let players = [(); 3].map(|()| world.connect());
    while let Ok((how, mut request)) = codec::decode_next::<(u8, Request)>(&mut input) {
        let player = players[usize::from(how) % 3];
        let stage = world.snapshot(player).room.as_ref().map(|room| room.turn.stage);
        let other = world.snapshot(players[0]).room.as_ref().map(|room| room.info.code);
        // Nothing could guess these.
        match &mut request {
            Request::Act { stage: named, .. } | Request::Say { stage: named, .. } => {
                *named = stage.unwrap_or(*named)
            }
            Request::Join(Some(code)) | Request::Watch(code) => *code = other.unwrap_or(*code),
            _ => {}
        }
        world.request(player, request);
        world.advance(secs(u64::from(how.saturating_sub(240))));
    }
    assert_sound(&world);
}

fn honest_requests() -> Vec<Vec<u8>> {
    let sample = |&game| {
        let (settings, content) = (Settings::defaults(game), Content::built_in(game));
        let round = Round::new(&settings, &content, 2, Seat(0), [0; 32], &mut Vec::new());
        let action =
            any_action(&settings, &round.view(Some(Seat(0))), &mut Generator::seed_from_u64(0));
        let (act, line) = (Request::Act { action, stage: Stage(0) }, Text::excerpt("123"));
        let requests = [
            Request::Queue(game),
            act,
            Request::Say { line, stage: Stage(0) },
            Request::Resign,
            Request::Rematch,
        ];
        requests
            .iter()
            .flat_map(|it| [0u8, 1].map(|how| codec::encode(&(how, it))))
            .flatten()
            .collect()
    };
    GameKind::ALL.iter().map(sample).collect()
}

/// Whatever a server sends is worded and printed.
fn snapshots(mut input: &[u8]) {
    static WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(Language::Ko));
    let (mut replica, mut plain, mut json) = (None, Plain::default(), Json::default());
    let server: Address = "example.org".parse().expect("a host name");
    while let Ok(Update { parts, events, .. }) = codec::decode_next(&mut input) {
        parts.into_iter().for_each(|part| Snapshot::apply(&mut replica, part));
        if let Some(me) = replica.as_mut().filter(|me| me.content.is_none()) {
            me.content = Some(Content::built_in(GameKind::Duel));
        }
        let notes = events.into_iter().map(Note::Event).collect();
        let output = Output::Change { snapshot: replica.clone(), notes };
        for line in
            plain.lines(&WORDS, &output).into_iter().chain(json.lines(&WORDS, &server, &output))
        {
            assert!(!line.contains(char::is_control), "{line:?}");
        }
    }
}

fn honest_updates() -> Vec<Vec<u8>> {
    let samples = |game: &GameKind| {
        let mut world = World::new(0);
        let players = world.matched(&game.to_string());
        [0, 3, 30].map(|moves| {
            (0..moves).for_each(|_| _ = world.play_a_move(&players));
            let notes =
                world.transcript(players[0]).outputs.iter().rev().take(3).flat_map(|(_, it)| {
                    match it {
                        Output::Change { notes, .. } => &notes[..],
                        _ => &[],
                    }
                });
            let events = notes
                .filter_map(|it| if let Note::Event(it) = it { Some(it.clone()) } else { None });
            let mut me = world.snapshot(players[0]).clone();
            me.content.take_if(|_| moves != 3);
            codec::encode(&Update {
                parts: vec![Part::Whole(me.into())],
                events: events.collect(),
                ..Update::default()
            })
        })
    };
    GameKind::ALL.iter().flat_map(samples).collect()
}

/// Two players type them in turn.
fn lines(input: &[u8]) {
    let mut world = World::new(0);
    let players = [(); 2].map(|()| world.connect());
    for (line, &player) in String::from_utf8_lossy(input).lines().zip(players.iter().cycle()) {
        world.type_line(player, line);
        assert!(!world.lines(player).concat().contains(char::is_control));
    }
    assert_sound(&world);
}

fn addresses(input: &[u8]) {
    if let Ok(address) = String::from_utf8_lossy(input).parse::<Address>() {
        assert_eq!(
            address.to_string().parse::<Address>().map(|it| it.to_string()),
            Ok(address.to_string())
        );
    }
}

fn fens(input: &[u8]) {
    if let Ok(board) = String::from_utf8_lossy(input).parse::<Board>() {
        assert_eq!(board.to_string().parse().ok(), Some(board));
        board.moves().for_each(|played| drop(board.after(played).to_string()));
    }
}

/// A file that is accepted can be played with.
fn cards(input: &[u8]) {
    let Ok(cards) = CardSet::parse(&String::from_utf8_lossy(input)) else { return };
    let (settings, mut rng) = (Settings::defaults(GameKind::Duel), Generator::seed_from_u64(0));
    let mut round =
        Round::new(&settings, &Content::Duel(cards.into()), 2, Seat(0), [0; 32], &mut Vec::new());
    while let Status::Waiting { seats, .. } = round.status() {
        let seat = seats.iter().next().expect("somebody is waited for");
        let action = any_action(&settings, &round.view(Some(seat)), &mut rng);
        round.act(seat, action, &mut Vec::new()).expect("what is offered is accepted");
    }
}
