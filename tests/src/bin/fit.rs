//! Fits the Virus War evaluation by self-play, and prints it as `weights.rs`.
//!
//! It starts from a count of viruses. Each generation plays itself at a shallow depth, and the next
//! is the logistic regression of those games' results on their positions' features.

use bullpen_server::bots::virus::{Engine, FEATURES, ODDS_UNIT, Weights, features, phases};
use bullpen_shared::games::virus::{self, BOARD, Board, Finish};
use bullpen_shared::games::{GameKind, Generator, Settings};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

/// Each one's depth and number of games.
const GENERATIONS: [(u8, u64); 3] = [(2, 3000), (3, 5000), (4, 8000)];
/// Neighbouring positions say much the same.
const SHARE_KEPT: f64 = 0.25;
const BLUNDERS: f64 = 0.01;
const NEWTON_STEPS: usize = 8;
const RIDGE: f64 = 20.0;
const TERMS: usize = 2 * FEATURES;

/// A position's terms, and how it went for its mover from 0 to 1.
type Sample = ([f32; TERMS], f64);

fn main() {
    let mut weights: Weights = [[0; 2]; FEATURES];
    (weights[0], weights[FEATURES / 2]) = ([ODDS_UNIT / 4; 2], [-ODDS_UNIT / 4; 2]);
    for (generation, (depth, games)) in (0..).zip(GENERATIONS) {
        let play = |game| play(&weights, depth, generation << 32 | game);
        let samples: Vec<_> = (0..games).into_par_iter().flat_map(play).collect();
        let fitted = regress(&samples).map(|term| (term * f64::from(ODDS_UNIT)).round() as i32);
        weights = std::array::from_fn(|feature| [fitted[2 * feature], fitted[2 * feature + 1]]);
        eprintln!("generation {generation}: {} positions of {games} games", samples.len());
    }
    println!(
        "//! Printed by `cargo run --release -p bullpen-tests --bin fit`.\n\n#[rustfmt::skip]"
    );
    println!("pub const FITTED: super::Weights = [");
    weights.chunks(6).for_each(|row| {
        println!("    {},", row.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(", "))
    });
    println!("];");
}

fn play(weights: &Weights, depth: u8, seed: u64) -> Vec<Sample> {
    let (mut rng, mut engine) = (Generator::seed_from_u64(seed), Engine::new(weights, 1 << 12));
    let mut settings = Settings::defaults(GameKind::Virus);
    if rng.random_bool(0.4) {
        settings
            .set(BOARD.key, &BOARD.values.spell(rng.random_range(BOARD.values.range())))
            .expect("in range");
    }
    let (mut board, mut kept) = (virus::start_position(&settings), Vec::<Board>::new());
    for ply in 0.. {
        let played = if ply < 6 || rng.random_bool(BLUNDERS) {
            board.moves().choose(&mut rng)
        } else {
            kept.extend(
                rng.random_bool(SHARE_KEPT).then_some(board).filter(|it| it.finish().is_none()),
            );
            engine.think(&board, depth, |_| false, |_| {}).map(|found| found.best)
        };
        let Some(played) = played else { break };
        board = board.after(played);
    }
    let sample = |position: &Board| {
        let (counts, shares) = (features(position), phases(position));
        let result = match board.finish() {
            Some(Finish::Won(side)) => f64::from(side == position.to_move()),
            _ => 0.5,
        };
        (std::array::from_fn(|term| counts[term / 2] as f32 * shares[term % 2]), result)
    };
    kept.iter().map(sample).collect()
}

/// Newton's method, since the features are few and strongly correlated.
fn regress(samples: &[Sample]) -> [f64; TERMS] {
    let mut fitted = [0.0; TERMS];
    for _ in 0..NEWTON_STEPS {
        // Each row is the curvature, and then the slope.
        let mut rows = vec![[0.0; TERMS + 1]; TERMS];
        for (terms, result) in samples {
            let terms = terms.map(f64::from);
            let odds: f64 = terms.iter().zip(fitted).map(|(term, weight)| term * weight).sum();
            let chance = 1.0 / (1.0 + (-odds).exp());
            for (row, term) in rows.iter_mut().zip(terms).filter(|(_, term)| *term != 0.0) {
                row.iter_mut()
                    .zip(terms)
                    .for_each(|(cell, other)| *cell += chance * (1.0 - chance) * term * other);
                row[TERMS] += (result - chance) * term;
            }
        }
        for (term, row) in rows.iter_mut().enumerate() {
            row[term] += RIDGE;
            row[TERMS] -= RIDGE * fitted[term];
        }
        for pivot in 0..TERMS {
            let unit = rows[pivot].map(|cell| cell / rows[pivot][pivot]);
            for row in &mut rows {
                let factor = row[pivot];
                row.iter_mut().zip(unit).for_each(|(cell, unit)| *cell -= factor * unit);
            }
            rows[pivot] = unit;
        }
        fitted.iter_mut().zip(&rows).for_each(|(weight, row)| *weight += row[TERMS]);
    }
    fitted
}
