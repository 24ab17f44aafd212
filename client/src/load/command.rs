//! `bullpen load`

use std::io::{self, Write};
use std::net::IpAddr;
use std::time::Duration;

use bullpen_shared::address::Address;
use bullpen_shared::games::GameKind;
use bullpen_shared::gate::Password;
use clap::value_parser;

use super::{Load, Plan, Scenario, Stop, Tally, Times};
use crate::words::Words;

const SECOND: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// A server of your own. Its players and their matches stay in its database.
    pub address: String,
    #[arg(long, default_value = "paced")]
    scenario: Scenario,
    /// baseball, virus or duel
    #[arg(long, default_value = "baseball")]
    game: GameKind,
    /// Over 256, raise the server's limits for one address
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    clients: u16,
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// Seconds of play before the measuring begins
    #[arg(long, default_value_t = 2)]
    warmup: u16,
    /// The local address to send from
    #[arg(long, value_name = "IP")]
    source: Option<IpAddr>,
}

impl Stop {
    pub fn sentence(&self, words: &Words, server: &Address) -> String {
        match self {
            Self::Failed(failure) => words.failure(failure, Some(server)),
            Self::Refused(note) => words.lines(note, None).swap_remove(0).text,
        }
    }
}

/// Progress goes to standard error, and the summary to standard output.
pub fn run(server: Address, password: Option<Password>, args: &Args) -> Result<(), Stop> {
    let Args { scenario, game, source, seconds, .. } = *args;
    let mut load =
        Load::new(Plan { server, password, scenario, game, clients: args.clients.into(), source })?;
    let mut joined = Tally::default();
    let measured = join(&mut load, &mut joined, args).and_then(|()| measure(&mut load, args));
    let left = load.leave();
    let tally = measured?;
    let per_second = |count: u64| count as f64 / f64::from(seconds);
    let each = |bytes: u64| per_second(bytes) / f64::from(args.clients);
    let Tally { rejected, skipped, disconnects, actions, down, up, .. } = &tally;
    let mut out = io::stdout().lock();
    writeln!(out, "joins    {}: {}", joined.joins.count(), spread(&joined.joins))?;
    let (count, rate) = (actions.count(), per_second(actions.count()));
    writeln!(out, "moves    {count}, {rate:.0} a second: {}", spread(actions))?;
    writeln!(
        out,
        "traffic  {:.0} bytes down and {:.0} up, for each client a second",
        each(down.bytes),
        each(up.bytes)
    )?;
    writeln!(out, "faults   {rejected} refused, {skipped} skipped, {disconnects} disconnects")?;
    left
}

fn join(load: &mut Load, joined: &mut Tally, args: &Args) -> Result<(), Stop> {
    while !load.has_joined() {
        load.run_for(SECOND / 2)?;
        joined.add(&load.take_tally());
        eprintln!("{} of {} have joined", joined.joins.count(), args.clients);
    }
    load.begin_play()?;
    load.run_for(SECOND * args.warmup.into())
}

fn measure(load: &mut Load, args: &Args) -> Result<Tally, Stop> {
    let mut all = Tally::default();
    load.begin_measuring();
    for second in 1..=args.seconds {
        load.run_for(SECOND)?;
        let tally = load.take_tally();
        let (moves, times) = (tally.actions.count(), spread(&tally.actions));
        eprintln!("{second:>4} of {} s: {moves} moves, {times}", args.seconds);
        all.add(&tally);
    }
    Ok(all)
}

fn spread(times: &Times) -> String {
    match [50.0, 99.0, 100.0].map(|percentile| times.percentile_ms(percentile)) {
        [Some(median), Some(high), Some(worst)] => {
            format!("p50 {median:.2} ms, p99 {high:.2} ms, worst {worst:.2} ms")
        }
        _ => "none to time".into(),
    }
}
