//! Bots against each other, with no server between them.

use std::fmt;
use std::sync::Arc;

use bullpen_server::bots::Puzzle;
use bullpen_server::journal::Setup;
use bullpen_shared::games::{Generator, Outcome, Round, Seat, Status};
use bullpen_shared::text::Level;
use rand::{RngExt, SeedableRng};

/// Plays a round to its end. `level` is asked at each action.
///
/// # Panics
/// If a bot makes an illegal move.
pub fn play_round(
    setup: &Setup,
    opener: Seat,
    seed: u64,
    level: impl Fn(Seat, &Round) -> Level,
) -> (Outcome, Round) {
    let (mut rng, mut events) = (Generator::seed_from_u64(seed), Vec::new());
    let mut round =
        Round::new(&setup.settings, &setup.content, 2, opener, rng.random(), &mut events);
    loop {
        let seat = match round.status() {
            Status::Waiting { seats, .. } => seats.iter().next().expect("it waits for someone"),
            Status::Over(outcome) => return (outcome, round),
        };
        let view = Arc::new(round.view(Some(seat)));
        let puzzle = Puzzle {
            level: level(seat, &round),
            setup: setup.clone(),
            seat,
            view,
            seed: rng.random(),
        };
        round
            .act(seat, puzzle.solve(), &mut events)
            .unwrap_or_else(|refusal| panic!("{refusal:?}: {puzzle:?}"));
    }
}

/// The first level's points in one match: 1, ½ or 0. Odd and even seeds swap the opener.
pub fn play_match(setup: &Setup, levels: [Level; 2], seed: u64) -> f64 {
    let rounds = u64::from(setup.settings.game().rounds());
    let round = |number| {
        let opener = Seat(((seed + number) % 2) as u8);
        points(
            play_round(setup, opener, seed * rounds + number, |seat, _| levels[seat.index()]).0,
            Seat(0),
        ) - 0.5
    };
    let lead: f64 = (0..rounds).map(round).sum();
    if lead == 0.0 { 0.5 } else { f64::from(lead > 0.0) }
}

pub fn points(outcome: Outcome, seat: Seat) -> f64 {
    outcome.winner().map_or(0.5, |winner| f64::from(winner == seat))
}

/// Points from some games, each 1, ½ or 0.
#[derive(Clone, Debug, Default)]
pub struct Score(pub Vec<f64>);

impl Score {
    pub fn share(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// Wilson's 95% interval. Draws only make it wider than it need be.
    pub fn interval(&self) -> [f64; 2] {
        let (share, weight) = (self.share(), 1.96f64.powi(2) / self.0.len() as f64);
        let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        [-spread, spread].map(|side| (share + weight / 2.0 + side) / (1.0 + weight))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [won, drawn, lost] =
            [1.0, 0.5, 0.0].map(|points| self.0.iter().filter(|&&it| it == points).count());
        let [low, high] = self.interval().map(|bound| bound * 100.0);
        write!(f, "{:.1}% ({low:.1}-{high:.1})  +{won} ={drawn} -{lost}", self.share() * 100.0)
    }
}
