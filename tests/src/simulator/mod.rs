//! The whole system on the fake clock, under faults that a seed chooses.
//!
//! Ten players do what they like for a while, as things go wrong. Then everything heals, every
//! match is played out, and everybody leaves. `watch` checks as it goes, and `audit` at the end.

mod actors;
mod audit;
mod faults;
mod watch;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use bullpen::session::Status;
use bullpen_shared::games::Generator;
use rand::{RngExt, SeedableRng};

use self::actors::Actor;
use self::faults::Faults;
use self::watch::Watch;
use crate::{World, millis, secs};

const ACTORS: usize = 10;
const SLICE: Duration = millis(100);
const TROUBLE: Duration = secs(90);
/// For a client to notice, and for its slowest retry.
const RECONNECTING: Duration = secs(15);
const PLAYING_OUT: Duration = secs(1800);
/// A recovered seat is kept for two minutes.
const FORGETTING: Duration = secs(130);
const TRACE_LINES: usize = 60;
/// Short clocks, so that they run out.
const CONFIG: &str = "[games]
baseball = { seconds = 4, pause = 1 }
virus = { seconds = 4, board = '7x7' }
duel = { seconds = 6, setup_seconds = 4 }";

/// Which invariant was broken, and how.
type Checked = Result<(), String>;

pub struct Run {
    /// Of all that every player was shown, and when.
    pub hash: u64,
    /// While the players were there.
    pub simulated: Duration,
    pub matches: usize,
    /// With the latest things that were done.
    pub failure: Option<String>,
}

struct Simulation {
    world: World,
    rng: Generator,
    actors: Vec<Actor>,
    faults: Faults,
    watch: Watch,
    trace: Vec<(Duration, String)>,
    hasher: DefaultHasher,
    simulated: Duration,
}

pub fn run(seed: u64) -> Run {
    let (mut world, mut rng) = (World::with_config(seed, CONFIG), Generator::seed_from_u64(!seed));
    world.server.store().set_rush(rng.random_range(1..20));
    let mut simulation = Simulation {
        actors: (0..ACTORS).map(|_| Actor::new(&mut world, &mut rng)).collect(),
        faults: Faults::new(&mut rng),
        watch: Watch::default(),
        trace: Vec::new(),
        hasher: DefaultHasher::new(),
        simulated: Duration::ZERO,
        world,
        rng,
    };
    let played =
        catch_unwind(AssertUnwindSafe(|| simulation.play())).unwrap_or(Err("a panic".into()));
    let Simulation { trace, mut hasher, world, simulated, .. } = simulation;
    (&trace, world.log()).hash(&mut hasher);
    let failure = played.as_ref().err().map(|broken| {
        let latest = &trace[trace.len().saturating_sub(TRACE_LINES)..];
        let lines = latest.iter().map(|(at, what)| format!("{:9.3} s  {what}\n", at.as_secs_f64()));
        format!(
            "{}{:9.3} s  BROKEN: {broken}",
            lines.collect::<String>(),
            world.now().as_secs_f64()
        )
    });
    Run { hash: hasher.finish(), simulated, matches: played.unwrap_or(0), failure }
}

impl Simulation {
    /// Returns how many matches were finished.
    fn play(&mut self) -> Result<usize, String> {
        while self.world.now() < TROUBLE {
            self.make_trouble()?;
            (0..ACTORS).for_each(|actor| self.act_freely(actor));
            self.pass(SLICE)?;
        }
        self.heal();
        self.play_out()?;
        self.pass(secs(2))?;
        self.compare_replicas()?;
        self.simulated = self.world.now();
        self.leave()?;
        self.audit()
    }

    fn note(&mut self, what: String) {
        self.trace.push((self.world.now(), what));
    }

    fn pass(&mut self, time: Duration) -> Checked {
        self.world.advance(time);
        (0..ACTORS).try_for_each(|actor| self.watch_client(actor))?;
        self.watch_server()
    }

    fn play_out(&mut self) -> Checked {
        let healed = self.world.now();
        loop {
            let unsettled = (0..ACTORS).find(|&actor| !self.has_settled(actor));
            let waited = self.world.now() - healed;
            let Some(actor) = unsettled.or((waited < RECONNECTING).then_some(0)) else {
                return Ok(());
            };
            if waited > PLAYING_OUT {
                let player = self.actors[actor].player;
                let (status, seen) =
                    (self.world.status(player), self.world.servers_snapshot(player));
                return Err(format!(
                    "player {actor} never settles: {status:?}, {:?}",
                    seen.map(|it| it.room)
                ));
            }
            (0..ACTORS).for_each(|actor| self.finish_match(actor));
            self.pass(SLICE)?;
        }
    }

    fn has_settled(&self, actor: usize) -> bool {
        let player = self.actors[actor].player;
        let room = self.world.servers_snapshot(player).and_then(|me| me.room);
        let is_online = matches!(self.world.status(player), Status::Online { .. });
        is_online && !room.as_ref().is_some_and(actors::is_in_a_match)
    }

    fn compare_replicas(&self) -> Checked {
        self.actors.iter().enumerate().try_for_each(|(actor, Actor { player, .. })| {
            let (replica, truth) =
                (self.world.snapshot(*player), self.world.servers_snapshot(*player));
            let differ = || format!("player {actor} has {replica:#?}\nbut should have {truth:#?}");
            (Some(replica) == truth.as_ref()).then_some(()).ok_or_else(differ)
        })
    }

    fn leave(&mut self) -> Checked {
        self.note("everybody quits or is killed".into());
        for &Actor { player, .. } in &self.actors {
            if self.rng.random() {
                self.world.kill(player)
            } else {
                self.world.type_line(player, "/quit")
            }
        }
        let is_empty = |world: &World| {
            world.census() == Default::default() && world.server.engine().connections() == 0
        };
        for _ in 0..FORGETTING.as_secs() {
            self.pass(secs(1))?;
            if is_empty(&self.world) {
                return Ok(());
            }
        }
        Err(format!(
            "left behind: {:?}, {} connections",
            self.world.census(),
            self.world.server.engine().connections()
        ))
    }
}
