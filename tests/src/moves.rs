//! Playing any game, for tests in which the moves don't matter.

use bullpen_server::bots::any_action;
use bullpen_shared::games::Generator;
use bullpen_shared::protocol::{Phase, Request};
use rand::SeedableRng;

use crate::{Player, World, secs};

impl World {
    /// Whichever of `players` has the turn makes a legal move. Returns whether any had.
    pub fn play_a_move(&mut self, players: &[Player]) -> bool {
        let Some(&player) = players.iter().find(|&&player| self.room(player).is_my_turn()) else {
            return false;
        };
        let (room, heard) = (self.room(player), self.transcript(player).outputs.len());
        let view = room.view.as_deref().expect("a turn has a view");
        let action =
            any_action(&room.info.settings, view, &mut Generator::seed_from_u64(heard as u64));
        self.request(player, Request::Act { action, stage: room.turn.stage });
        true
    }

    /// Plays to the match's result, or at a table to the end of the round.
    pub fn play_out(&mut self, players: &[Player]) {
        loop {
            let room = self.room(players[0]);
            if room.info.result.is_some()
                || (room.info.rounds.is_none() && room.turn.phase == Phase::Over)
            {
                return;
            }
            if !self.play_a_move(players) {
                self.advance(secs(1));
            }
        }
    }
}
