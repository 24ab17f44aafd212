//! Reading everything back, for the benchmark and the simulator to check that nothing is missing.

use bullpen_shared::games::Seat;
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::protocol::{Ending, MatchId, Phase};
use diesel::prelude::*;

use super::schema::{matches, seats};
use super::{Store, StoreFault, accounts, sealed};
use crate::journal::{Input, PlayerId, SavedRoom, Setup, Tape, Unreadable};

pub struct Audited {
    pub id: MatchId,
    /// By seat. A bot has none.
    pub keys: Vec<Option<Fingerprint>>,
    pub winner: Option<Seat>,
    pub ending: Ending,
    pub setup: Setup,
    pub tape: Tape,
}

impl Store {
    pub fn finished_matches(&mut self) -> Result<Vec<Audited>, StoreFault> {
        let columns =
            (matches::id, matches::setup, matches::winner, matches::ending, matches::tape);
        let rows = matches::table.select(columns).load(self.filed()?)?;
        let audit =
            |(id, setup, winner, ending, tape): (i64, i64, Option<i16>, String, Vec<u8>)| {
                let seated = seats::table.filter(seats::match_id.eq(id)).order(seats::seat);
                let players: Vec<i64> = seated.select(seats::player).load(&mut self.db)?;
                let people = players
                    .into_iter()
                    .map(|it| Some(PlayerId(it as u32)).filter(|it| !it.is_bot()));
                let keys = people
                    .map(|it| it.map(|id| Ok(accounts::load(&mut self.db, id)?.key)).transpose());
                Ok(Audited {
                    id: MatchId(id as u64),
                    keys: keys.collect::<Result<_, Unreadable>>()?,
                    winner: winner.map(|seat| Seat(seat as u8)),
                    ending: ending.parse().map_err(Unreadable::because)?,
                    setup: self.setups.load(&mut self.db, setup)?,
                    tape: Tape(sealed::unseal(tape)?),
                })
            };
        rows.into_iter().map(audit).collect()
    }

    /// In finished matches and running ones.
    pub fn count_actions(&mut self) -> Result<usize, StoreFault> {
        let finished = matches::table.select(matches::tape).load(self.filed()?)?;
        let mut tapes: Vec<_> =
            finished.into_iter().map(|it| sealed::unseal(it).map(Tape)).collect();
        for (_, room) in self.recover()?.rooms {
            let SavedRoom { state, tape, .. } = room?.saved;
            // Otherwise it is among the finished ones, unless it is between two rounds of a match.
            let is_running = state.turn.phase == Phase::Playing;
            tapes.extend(is_running.then_some(Ok(tape)));
        }
        let is_action = |(_, input): &&(u32, Input)| matches!(input, Input::Act { .. });
        tapes.into_iter().map(|tape| Ok(tape?.inputs()?.iter().filter(is_action).count())).sum()
    }
}
