//! What goes wrong.

use std::time::Duration;

use bullpen_shared::games::Generator;
use bullpen_shared::protocol::{Presence, RoomInfo};
use rand::RngExt;

use super::{ACTORS, Checked, Simulation};
use crate::{Network, Way, millis};

pub(super) struct Faults {
    /// The chance of one in a slice of time. Some seeds are calm, so that matches get far.
    rate: f64,
    restart_at: Option<Duration>,
    disk_full_until: Option<Duration>,
    /// Until then, the server's clocks may be behind the world's.
    pub disturbed_until: Duration,
    pub has_restarted: bool,
}

impl Faults {
    pub fn new(rng: &mut Generator) -> Self {
        let (rate, disturbed_until) = (rng.random_range(0.005..0.12), Duration::ZERO);
        Self {
            rate,
            restart_at: None,
            disk_full_until: None,
            disturbed_until,
            has_restarted: false,
        }
    }
}

impl Simulation {
    pub(super) fn make_trouble(&mut self) -> Checked {
        self.follow_up();
        if !self.rng.random_bool(self.faults.rate) {
            return Ok(());
        }
        let (actor, now) = (self.rng.random_range(0..ACTORS), self.world.now());
        let (player, lasts) = (self.actors[actor].player, millis(self.rng.random_range(0..7000)));
        let is_up = self.world.server.running().is_some() && self.faults.disk_full_until.is_none();
        match self.rng.random_range(0..30) {
            0..=19 => {
                let network = self.any_network();
                self.note(format!("player {actor} is on {network:?}"));
                self.world.set_network(player, network);
            }
            20 | 21 => {
                self.note(format!("player {actor}'s address changes"));
                self.world.change_address(player);
            }
            22 | 23 => self.start_again(actor),
            _ if !is_up => {}
            24 | 25 => {
                self.note(format!("the server stalls for {:?}", lasts / 3));
                self.world.stall(lasts / 3);
                self.disturb(now + lasts / 3);
            }
            26 => {
                self.note("the server crashes".into());
                self.world.crash();
            }
            27 => {
                self.note("the server will crash between its next commit and its sending".into());
                self.world.crash_after_next_commit();
            }
            28 => {
                self.note(format!("the disk is full for {lasts:?}"));
                self.world.set_disk_full(true);
                self.faults.disk_full_until = Some(now + lasts);
                self.disturb(now + lasts + millis(600));
            }
            _ if now > self.faults.disturbed_until => self.restart_and_compare()?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn heal(&mut self) {
        self.note("everything heals".into());
        self.world.server.crashes_after_commit = false;
        self.world.set_disk_full(false);
        if self.world.server.running().is_none() {
            self.restart();
        }
        self.actors.iter().for_each(|actor| self.world.set_network(actor.player, Network::PERFECT));
    }

    fn follow_up(&mut self) {
        let now = self.world.now();
        if self.faults.disk_full_until.take_if(|until| *until <= now).is_some() {
            // What could not be written is lost with the server, so nobody may have seen it.
            if self.rng.random_ratio(1, 2) {
                self.note("the server crashes with its disk still full".into());
                self.world.crash();
            }
            self.world.set_disk_full(false);
        }
        if self.world.server.running().is_none() {
            let at = *self
                .faults
                .restart_at
                .get_or_insert_with(|| now + millis(self.rng.random_range(0..6000)));
            if at <= now && self.faults.disk_full_until.is_none() {
                self.restart();
            }
        }
    }

    fn restart(&mut self) {
        self.note("the server starts".into());
        self.world.restart();
        (self.faults.restart_at, self.faults.has_restarted) = (None, true);
        self.disturb(self.world.now());
    }

    fn disturb(&mut self, until: Duration) {
        self.faults.disturbed_until = self.faults.disturbed_until.max(until);
    }

    /// Whatever has happened to a room, it is stored as it is.
    fn restart_and_compare(&mut self) -> Checked {
        let rooms = |simulation: &Self| -> Vec<_> {
            let room = |player| {
                let room = simulation.world.servers_snapshot(player)?.room?;
                let mut info = RoomInfo::clone(&room.info);
                for seat in info.seats.iter_mut().filter(|seat| seat.presence != Presence::Gone) {
                    seat.presence = Presence::Here;
                }
                Some((info, room.role, room.turn, room.seconds_left.is_some(), room.view))
            };
            simulation.actors.iter().map(|actor| room(actor.player)).collect()
        };
        let before = rooms(self);
        self.restart();
        let differing = before.into_iter().zip(rooms(self)).find(|(before, after)| before != after);
        differing.map_or(Ok(()), |(before, after)| {
            Err(format!("{before:#?}\nwas recovered as {after:#?}"))
        })
    }

    fn any_network(&mut self) -> Network {
        let rng = &mut self.rng;
        match rng.random_range(0..10) {
            0 => Network::DOWN,
            1 => Network {
                cut: Some(if rng.random() { Way::Up } else { Way::Down }),
                ..Network::PERFECT
            },
            2..=4 => Network::PERFECT,
            _ => Network {
                delay: millis(rng.random_range(0..150)),
                jitter: millis(rng.random_range(0..120)),
                loss: f64::from(rng.random_range(0..=30u8)) / 100.0,
                duplication: f64::from(rng.random_range(0..=20u8)) / 100.0,
                ..Network::PERFECT
            },
        }
    }
}
