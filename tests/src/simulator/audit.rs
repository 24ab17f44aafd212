//! The invariants that are checked against the journal, once every room has closed.

use std::time::Duration;

use bullpen_server::journal::{Input, Playback};
use bullpen_server::store::Audited;
use bullpen_shared::games::{Action, Round, Status};
use bullpen_shared::protocol::Ending;

use super::{Checked, Simulation};
use crate::millis;

impl Simulation {
    /// Returns how many matches there were.
    pub(super) fn audit(&mut self) -> Result<usize, String> {
        let matches =
            self.world.server.store().finished_matches().map_err(|fault| fault.to_string())?;
        let mut journaled = vec![Vec::new(); self.actors.len()];
        for played in &matches {
            let inputs = played.tape.inputs().map_err(|fault| fault.0)?;
            self.replay(played, &inputs)
                .map_err(|fault| format!("match {}: {fault}", played.id.0))?;
            for (_, input) in inputs {
                let Input::Act { seat, action } = input else { continue };
                let keys = self.actors.iter().map(|actor| self.world.programs[actor.player.0].key);
                let actor = keys.into_iter().position(|key| played.keys[seat.index()] == Some(key));
                actor.into_iter().for_each(|actor| journaled[actor].push(action.clone()));
            }
        }
        if let Some((id, ..)) =
            self.watch.endings.iter().find(|it| matches.iter().all(|kept| kept.id != it.0))
        {
            return Err(format!("the result of match {} was shown, but is not kept", id.0));
        }
        for (number, (actor, journaled)) in self.actors.iter().zip(&journaled).enumerate() {
            if let Some(action) = surplus(journaled, &actor.sent) {
                return Err(format!(
                    "player {number}'s {action:?} applied more often than it was sent"
                ));
            } else if let Some(action) = surplus(&actor.confirmed, journaled) {
                return Err(format!("player {number}'s {action:?} was confirmed, and is lost"));
            }
        }
        Ok(matches.len())
    }

    fn replay(&self, played: &Audited, inputs: &[(u32, Input)]) -> Checked {
        let (mut playback, mut lasted) =
            (Playback::new(&played.setup, &played.tape), Duration::ZERO);
        let waiting = |playback: &Playback| match playback.round.as_ref().map(Round::status) {
            Some(Status::Waiting { stage, limit, .. }) => Some((stage, limit)),
            _ => None,
        };
        for (after_ms, input) in inputs {
            let before = waiting(&playback);
            // The tape rounds each down.
            lasted += millis(u64::from(*after_ms) + 1);
            if let Some((_, limit)) =
                before.filter(|(_, limit)| *input == Input::TimeOut && lasted < *limit)
            {
                return Err(format!("a turn of {limit:?} timed out after {lasted:?}"));
            }
            playback.advance(&mut Vec::new()).map_err(|fault| fault.0)?;
            if waiting(&playback) != before || matches!(input, Input::TimeOut | Input::Begin { .. })
            {
                lasted = Duration::ZERO;
            }
        }
        let round = playback.round.ok_or("it has no round")?;
        let is_one_round =
            inputs.iter().filter(|it| matches!(it.1, Input::Begin { .. })).count() == 1;
        let is_won_alike =
            matches!(round.status(), Status::Over(outcome) if outcome.winner() == played.winner);
        if played.ending == Ending::Played && is_one_round && !is_won_alike {
            return Err(format!(
                "{:?} won, but its replay ends as {:?}",
                played.winner,
                round.status()
            ));
        }
        let mut shown = self.watch.endings.iter().filter(|ending| ending.0 == played.id);
        match shown.find(|(_, seat, view)| **view != round.view(*seat)) {
            Some((_, seat, view)) => {
                Err(format!("{seat:?} saw {view:?} at the end, and its replay does not"))
            }
            None => Ok(()),
        }
    }
}

/// One that is in `some` more often than in `others`.
fn surplus<'a>(some: &'a [Action], others: &[Action]) -> Option<&'a Action> {
    let mut others: Vec<_> = others.iter().collect();
    some.iter().find(|&action| {
        others.iter().position(|&it| it == action).map(|at| others.remove(at)).is_none()
    })
}
