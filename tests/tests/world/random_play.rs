//! Players who do anything at all, on networks and a server that come and go.

use bullpen::session::Status;
use bullpen_shared::games::Generator;
use bullpen_shared::protocol::{Presence, RoomInfo};
use bullpen_tests::{Network, Player, World, millis, secs};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LINES: &str = "/join|/join CODE|/join CODE|/watch CODE|/leave|/create baseball pause=0 seconds=2 public=on|\
    /create baseball start=host turns=off chances=1|/create virus seconds=1|/create virus public=on|\
    /queue duel|/create duel setup_seconds=2 seconds=2|/loadout 1 2 3|/mulligan 1|/play 1|/skill e|/end|\
    /queue virus|/queue baseball|/cancel|/start|/resign|/rematch|/rematch|/kick NAME|/mute NAME|/name Tony|\
    /name 민수|/rooms|GUESS|GUESS|GUESS|maybe GUESS|hello|/move b7|/move b2|/quit|\
    /bot easy|/bot|/bot easy duel|/kick Easy[bot]|/history|/replay 1|/leaderboard virus";

fn play(world_seed: u64, script_seed: u64) -> (World, Vec<Player>) {
    let (mut world, mut rng) = (World::new(world_seed), Generator::seed_from_u64(script_seed));
    let mut players = vec![world.connect_never_loading()];
    players.extend([(); 5].map(|()| world.connect()));
    world.with_session(players[1], |session, _| session.browse(0));
    let lines: Vec<_> = LINES.split('|').collect();
    for _ in 0..400 {
        let (index, other) =
            (rng.random_range(0..players.len()), *players.choose(&mut rng).unwrap());
        let (player, other) = (players[index], world.snapshot(other).clone());
        let code = other.room.map_or("AAAAAA".into(), |room| room.info.code.to_string());
        let line =
            lines.choose(&mut rng).unwrap().replace("CODE", &code).replace("NAME", &other.name);
        let line = line.replace("GUESS", &rng.random_range(120..200).to_string());
        match rng.random_range(0..40) {
            _ if matches!(world.status(player), Status::Ended(_)) => {
                players[index] = world.connect_again(player);
            }
            0 => world.set_network(player, Network::DOWN),
            1 => world.set_network(player, Network::ROUGH),
            2..=4 => world.set_network(player, Network::PERFECT),
            5 => world.change_address(player),
            6 => world.advance(secs(rng.random_range(0..40))),
            7..=12 => world.advance(millis(rng.random_range(0..2000))),
            13 if rng.random_ratio(1, 4) => restart_and_compare(&mut world, &players),
            _ => world.type_line(player, &line),
        }
    }
    (world, players)
}

/// Whatever has happened to a room, it is stored as it is.
fn restart_and_compare(world: &mut World, players: &[Player]) {
    let rooms = |world: &World| -> Vec<_> {
        let room = |&player| {
            let room = world.servers_snapshot(player)?.room?;
            let mut info = RoomInfo::clone(&room.info);
            for seat in info.seats.iter_mut().filter(|seat| seat.presence != Presence::Gone) {
                seat.presence = Presence::Here;
            }
            Some((info, room.role, room.turn, room.seconds_left.is_some(), room.view))
        };
        players.iter().map(room).collect()
    };
    let before = rooms(world);
    world.restart();
    assert_eq!(rooms(world), before);
}

#[test]
fn every_replica_settles_on_the_servers_view_and_nothing_is_left_behind() {
    for seed in 0..40 {
        let (mut world, players) = play(seed, seed);
        players.iter().for_each(|&player| world.set_network(player, Network::PERFECT));
        world.advance(secs(15));
        for &player in &players {
            if !matches!(world.status(player), Status::Ended(_)) {
                assert_eq!(
                    Some(world.snapshot(player)),
                    world.servers_snapshot(player).as_ref(),
                    "seed {seed}"
                );
            }
        }
        players.iter().for_each(|&player| world.kill(player));
        world.advance(secs(126));
        assert_eq!(world.census(), Default::default(), "seed {seed}");
    }
}

#[test]
fn the_same_seed_gives_the_same_messages_and_another_does_not() {
    let observed = |seed| {
        let (world, players) = play(seed, 1);
        (
            players.iter().map(|&player| world.transcript(player).clone()).collect::<Vec<_>>(),
            world.log(),
        )
    };
    assert!(observed(1) == observed(1));
    assert!(observed(1) != observed(2));
}
