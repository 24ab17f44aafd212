//! Ready-made beginnings. Each types what its players would, and leaves no line unread.

use bullpen_shared::games::baseball::Shape;
use bullpen_shared::games::{Generator, Seed};
use rand::SeedableRng;

use crate::{Player, World};

impl World {
    /// New players at a default baseball table, in seat order. The first has the turn.
    pub fn baseball_table<const N: usize>(&mut self) -> [Player; N] {
        self.room_of("baseball")
    }

    /// New players in a new room, in seat order. `what` is as for `/create`: `virus board=7x7`.
    #[track_caller]
    pub fn room_of<const N: usize>(&mut self, what: &str) -> [Player; N] {
        let players = [(); N].map(|()| self.connect());
        assert_eq!(self.refusal_of(players[0], &format!("/create {what}")), None);
        players[1..].iter().for_each(|&player| self.join(player, players[0]));
        self.skip_lines();
        players
    }

    /// Two new players whom the queue of `game` has matched, in seat order.
    pub fn matched(&mut self, game: &str) -> [Player; 2] {
        let players = [(); 2].map(|()| self.connect());
        players.iter().for_each(|&player| self.type_line(player, &format!("/queue {game}")));
        self.skip_lines();
        players
    }

    /// `player` asks for a seat in the room that `friend` is in.
    pub fn join(&mut self, player: Player, friend: Player) {
        self.type_line(player, &format!("/join {}", self.room(friend).info.code));
    }

    /// A new player who watches the room that `friend` is in.
    pub fn spectator_of(&mut self, friend: Player) -> Player {
        let spectator = self.connect();
        self.type_line(spectator, &format!("/watch {}", self.room(friend).info.code));
        self.skip_lines();
        spectator
    }

    /// Every baseball round from now on has this secret, if its settings allow it.
    ///
    /// The server has no back door for this: it is given a seed that draws the secret.
    #[track_caller]
    pub fn fix_secret(&mut self, secret: &str) {
        let shape = Shape { length: secret.len().clamp(3, 5) as u8, zero: true };
        let secret = shape.check(secret).expect("three to five distinct digits");
        let mut seeds = (0u32..).map(|number| {
            let mut seed = Seed::default();
            seed[..4].copy_from_slice(&number.to_le_bytes());
            seed
        });
        let seed = seeds.find(|&seed| shape.draw(&mut Generator::from_seed(seed)) == secret);
        self.fix_round_seed(seed.expect("some seed draws it"));
    }
}
