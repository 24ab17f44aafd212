//! What things cost in the `World`, server and clients together. Each figure is a median.

use std::time::{Duration, Instant};

use bullpen_tests::{Player, World, secs};

const SAMPLES: usize = 200;
const CONFIG: &str = "[limits]\nplayers = 20000\nrooms = 20000";

fn median(mut measure: impl FnMut(usize) -> Duration) -> Duration {
    let mut samples: Vec<_> = (0..SAMPLES).map(&mut measure).collect();
    samples.sort();
    samples[SAMPLES / 2]
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// A whole test: a new world, a table for two, and fifteen seconds tick by tick.
fn timeout_test(seed: usize) -> Duration {
    timed(|| {
        let mut world = World::new(seed as u64);
        let [_, second] = world.baseball_table();
        world.advance(secs(15));
        assert!(world.room(second).is_my_turn());
    })
}

/// Half of the players sit in pairs at public tables; the rest read the room list in the lobby.
fn crowd(players: usize) -> (World, Vec<Player>) {
    let (mut world, mut openers) = (World::with_config(1, CONFIG), Vec::new());
    for _ in 0..players / 4 {
        let [opener, guest, reader, other_reader] = [(); 4].map(|()| world.connect());
        world.type_line(opener, "/create baseball public=on");
        world.join(guest, opener);
        for reader in [reader, other_reader] {
            world.with_session(reader, |session, _| session.browse(0));
        }
        openers.push(opener);
    }
    world.advance(secs(2));
    (world, openers)
}

fn main() {
    println!("a 15 s timeout, as a whole test: {:.2?}", median(timeout_test));
    println!("players   connect   /join     /queue    guess     an idle second, per player");
    for players in [1000, 10_000] {
        let (mut world, openers) = crowd(players);
        let mut newcomers = Vec::new();
        let guess = median(|n| timed(|| world.type_line(openers[n], "123")));
        let connect = median(|_| timed(|| newcomers.push(world.connect())));
        // Every other entry makes a match, so each sample is the mean of two.
        let queue = median(|n| {
            let pair = [newcomers[n], world.connect()];
            timed(|| pair.into_iter().for_each(|player| world.type_line(player, "/queue virus")))
                / 2
        });
        let join = median(|_| {
            let player = world.connect();
            timed(|| world.type_line(player, "/join"))
        });
        let idle = timed(|| world.advance(secs(4))) / (4 * world.census().players as u32);
        println!(
            "{players:<9} {connect:<9.1?} {join:<9.1?} {queue:<9.1?} {guess:<9.1?} {idle:.1?}"
        );
    }
}
