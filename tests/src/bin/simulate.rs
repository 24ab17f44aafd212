//! Runs the simulator, and prints a line for each seed. It fails at the first broken invariant.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use bullpen_server::journal::Recipe;
use bullpen_shared::games::Content;
use bullpen_tests::simulator;
use clap::Parser;
use rayon::prelude::*;

/// Few enough that a failure is soon reported.
const SEEDS_AT_ONCE: u64 = 32;

#[derive(Parser)]
struct Args {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value_t = 100)]
    runs: u64,
    /// Instead, play again a match that the server's log says has panicked
    #[arg(long, value_name = "'GAME SETTINGS TAPE'")]
    reproduce: Option<Recipe>,
}

fn main() -> ExitCode {
    let Args { seed: first, runs, reproduce } = Args::parse();
    if let Some(recipe) = reproduce {
        let content = Content::built_in(recipe.settings.game());
        let played = recipe.play(content).inspect_err(|fault| eprintln!("{fault}"));
        return played.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let (mut simulated, mut spent, mut matches) = (Duration::ZERO, Duration::ZERO, 0);
    for done in (0..runs).step_by(SEEDS_AT_ONCE as usize) {
        let timed = |number| {
            let (seed, began) = (first.wrapping_add(number), Instant::now());
            (seed, simulator::run(seed), began.elapsed())
        };
        let batch: Vec<_> =
            (done..runs.min(done + SEEDS_AT_ONCE)).into_par_iter().map(timed).collect();
        for (seed, run, took) in batch {
            if let Some(failure) = run.failure {
                println!("{failure}\nseed {seed} {:016x} FAILED", run.hash);
                return ExitCode::FAILURE;
            }
            println!("seed {seed} {:016x} ok", run.hash);
            (simulated, spent, matches) =
                (simulated + run.simulated, spent + took, matches + run.matches);
        }
    }
    let speed = simulated.as_secs_f64() / spent.as_secs_f64();
    eprintln!("{runs} seeds and {matches} matches, at {speed:.0} times real time on each core");
    ExitCode::SUCCESS
}
