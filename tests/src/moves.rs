//! Playing any game, for tests in which the moves don't matter.

use bullpen_shared::games::baseball::{self, Shape};
use bullpen_shared::games::duel::{self, Loadout, Step};
use bullpen_shared::games::virus::{self, Move};
use bullpen_shared::games::{Action, Generator, View};
use bullpen_shared::protocol::{Phase, Request, RoomSnapshot};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::{Player, World, secs};

impl World {
    /// Whichever of `players` has the turn makes a legal move. Returns whether any had.
    pub fn play_a_move(&mut self, players: &[Player]) -> bool {
        let Some(&player) = players.iter().find(|&&player| self.room(player).is_my_turn()) else {
            return false;
        };
        let (room, heard) = (self.room(player), self.transcript(player).outputs.len());
        let action = any_action(room, &mut Generator::seed_from_u64(heard as u64));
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

fn any_action(room: &RoomSnapshot, rng: &mut Generator) -> Action {
    match room.view.as_deref().expect("a turn has a view") {
        View::Baseball(view) => {
            let mut guesses = std::iter::repeat_with(|| Shape::of(&room.info.settings).draw(rng));
            let new = guesses.find(|&digits| view.guesses.iter().all(|old| old.digits != digits));
            Action::Baseball(baseball::Attempt(new.expect("endless").as_str().into()))
        }
        View::Virus(view) => {
            let clone =
                view.board.moves().filter(|it| matches!(it, Move::Clone { .. })).choose(rng);
            let chosen = clone.or_else(|| view.board.moves().choose(rng));
            Action::Virus(chosen.and_then(virus::Attempt::of).expect("a turn has a move"))
        }
        View::Duel(view) => {
            let own = view.own.as_ref().expect("a player's view");
            let [relic, skill, deck] = [(); 3].map(|()| rng.random_range(0..3));
            Action::Duel(match view.step {
                Step::Loadout => {
                    duel::Action::Loadout { choice: Loadout { relic, skill, deck }, confirm: true }
                }
                Step::Mulligan => {
                    duel::Action::Mulligan { replace: vec![own.hand[0].id], confirm: true }
                }
                Step::Turn => own
                    .options
                    .iter()
                    .flat_map(|it| it.actions())
                    .choose(rng)
                    .unwrap_or(duel::Action::End),
            })
        }
    }
}
