//! Measures the real server on one core under real sessions from another, and prints one JSON line.
//! Linux only. It fails if the run does not count.

mod gauges;
mod worker;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::thread::sleep;
use std::time::Instant;

use bullpen::load::{Scenario, Tally};
use bullpen_server::store::{DATABASE, Store};
use bullpen_shared::address::Address;
use bullpen_shared::games::GameKind;
use bullpen_tests::programs::{Process, program, resident_kib};
use bullpen_tests::secs;
use clap::{Parser, ValueEnum};
use serde_json::{Value, json};

use self::gauges::{Lateness, cpu_seconds, is_on_a_disk};

/// Whole groups of every scenario, and well within 20,000 open files.
const CLIENTS_PER_WORKER: usize = 15_030;
const DEFAULT_PLAYERS: usize = 10_000;
const SAMPLE_SECONDS: u64 = 60;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Args {
    scenario: Scenario,
    #[arg(long, default_value_t = 1000, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(2..))]
    clients: usize,
    #[arg(long, default_value_t = 18, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    #[arg(long, default_value_t = 10)]
    warmup: u64,
    #[arg(long, default_value = "baseball")]
    game: GameKind,
    #[arg(long, env = "SERVER_CPU", default_value = "0")]
    server_cpu: String,
    #[arg(long, env = "LOAD_CPU", default_value = "1")]
    load_cpu: String,
    /// Another build of the server [default: this checkout's]
    #[arg(long, env = "SERVER_PROGRAM", value_name = "FILE")]
    program: Option<PathBuf>,
    #[arg(long, hide = true, requires = "worker")]
    server: Option<Address>,
    #[arg(long, hide = true)]
    worker: Option<u8>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let result = match args.server.clone().zip(args.worker) {
        Some((server, number)) => worker::run(&args, server, number),
        None => measure(&args).and_then(|report| {
            println!("{report}");
            (report["counts"] == true).then_some(()).ok_or("This run does not count.".into())
        }),
    };
    result
        .inspect_err(|fault| eprintln!("{fault}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn pinned(cpu: &str, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", cpu]).arg(program);
    command
}

fn start_server(args: &Args, data: &Path) -> (Process, String) {
    let mut config = "[games.baseball]\npause = 0\n[limits]\nrequests_per_second = 1000000\nconnections_per_address = 1000000\nnew_players_per_address = 1000000\n".to_owned();
    if args.clients > DEFAULT_PLAYERS {
        config += &format!("players = {0}\nrooms = {0}\n", args.clients);
    }
    std::fs::write(data.join("config.toml"), config).expect("our own folder");
    let built = || program("bullpen-server").get_program().into();
    let mut command = pinned(&args.server_cpu, args.program.clone().unwrap_or_else(built));
    let mut server = Process::spawn(command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data));
    let address = server.stdout.until("listening on ").replace("listening on ", "");
    (server, address)
}

/// One after another, so that sixteen joins are in flight in all.
fn start_workers(
    args: &Args,
    own_path: &Path,
    address: &str,
    joined: &mut Tally,
) -> Result<Vec<Process>, String> {
    let scenario = args.scenario.to_possible_value().expect("none is hidden");
    let start = |(number, first): (usize, usize)| {
        let mut command = pinned(&args.load_cpu, own_path);
        let clients = (args.clients - first).min(CLIENTS_PER_WORKER).to_string();
        command.args([scenario.get_name(), "--server", address, "--clients", &clients]);
        command.args(["--game", &args.game.to_string(), "--worker", &number.to_string()]);
        let mut worker = [Process::spawn(&mut command)];
        joined.add(&tell(&mut worker, worker::JOIN)?);
        let [worker] = worker;
        Ok(worker)
    };
    (0..args.clients).step_by(CLIENTS_PER_WORKER).enumerate().map(start).collect()
}

fn tell(workers: &mut [Process], order: &str) -> Result<Tally, String> {
    let mut all = Tally::default();
    workers.iter_mut().for_each(|worker| drop(worker.try_line(order)));
    for worker in workers {
        let line = worker.stdout.find(|_| true).ok_or_else(|| worker.stderr.until(""))?;
        all.add(&serde_json::from_str(&line).expect("a tally"));
    }
    Ok(all)
}

fn measure(args: &Args) -> Result<Value, String> {
    // Asked first, since building the server may replace this program.
    let own_path = std::env::current_exe().expect("we have a path");
    let folder =
        tempfile::tempdir_in(own_path.with_file_name("")).map_err(|error| error.to_string())?;
    let (data, mut joined) = (folder.path(), Tally::default());
    let (server, address) = start_server(args, data);
    let id = server.id();
    sleep(secs(1));
    let (empty_kib, join_began, cpu_at_first) = (resident_kib(id), Instant::now(), cpu_seconds(id));
    let mut workers = start_workers(args, &own_path, &address, &mut joined)?;
    let (join_seconds, join_cpu) =
        (join_began.elapsed().as_secs_f64(), cpu_seconds(id) - cpu_at_first);

    let mut whole = tell(&mut workers, worker::PLAY)?;
    sleep(secs(args.warmup));
    let cpu = |workers: &[Process]| {
        [cpu_seconds(id), workers.iter().map(|it| cpu_seconds(it.id())).sum()]
    };
    let lateness_before = Lateness::of(data)?;
    whole.add(&tell(&mut workers, worker::MEASURE)?);
    let (began, cpu_before) = (Instant::now(), cpu(&workers));
    let mut by_minute = Vec::new();
    for done in (0..args.seconds).step_by(SAMPLE_SECONDS as usize) {
        sleep(secs(SAMPLE_SECONDS.min(args.seconds - done)));
        let log = data.join(format!("{DATABASE}-wal")).metadata().map_or(0, |it| it.len());
        by_minute.push([resident_kib(id), log as f64 / 1024.0].map(|kib| round(kib / 1024.0, 1)));
    }
    let (seconds, cpu_after, kib) =
        (began.elapsed().as_secs_f64(), cpu(&workers), resident_kib(id));
    let tally = tell(&mut workers, worker::REPORT)?;
    let lateness = Lateness::of(data)?;
    // Killed with no warning, so that only what it had committed is found.
    drop((server, workers));
    let mut store = Store::open(data).map_err(|fault| fault.to_string())?;
    let journaled = store.count_actions().map_err(|fault| fault.to_string())? as u64;
    [&joined, &tally].into_iter().for_each(|part| whole.add(part));

    let [server_cpu, load_cpu] = [0, 1].map(|which| cpu_after[which] - cpu_before[which]);
    let (clients, actions) = (args.clients as f64, tally.actions.count());
    let each = |count: u64| round(count as f64 / seconds / clients, 2);
    let faults = whole.rejected + whole.skipped + whole.disconnects + whole.bot_timeouts;
    Ok(json!({
        "peer": "bullpen",
        "version": env!("CARGO_PKG_VERSION"),
        "node": null,
        "scenario": args.scenario,
        "game": args.game,
        "clients": args.clients,
        "seconds": round(seconds, 2),
        "actions": actions,
        "rejected": whole.rejected,
        "skipped": whole.skipped,
        "server_cpu_seconds": round(server_cpu, 2),
        "server_cpu_percent": round(100.0 * server_cpu / seconds, 2),
        "actions_per_server_cpu_second": (actions > 0).then(|| round(actions as f64 / server_cpu, 0)),
        "load_cpu_percent": round(100.0 * load_cpu / seconds, 1),
        "latency_ms_p50": tally.actions.percentile_ms(50.0),
        "latency_ms_p99": tally.actions.percentile_ms(99.0),
        "server_rss_mib": round(kib / 1024.0, 1),
        "server_rss_empty_mib": round(empty_kib / 1024.0, 1),
        "server_rss_kib_per_client": round((kib - empty_kib) / clients, 1),
        "patches_per_client_second": each(tally.updates),
        "down_bytes_per_client_second": each(tally.down.bytes),
        "up_bytes_per_client_second": each(tally.up.bytes),
        "bytes_include": "encryption, acks and heartbeats; no UDP/IP headers",
        "down_segments_per_client_second": each(tally.down.datagrams),
        "up_segments_per_client_second": each(tally.up.datagrams),
        "join_ms_p50": joined.joins.percentile_ms(50.0),
        "joins_per_second": round(clients / join_seconds, 0),
        "joins_per_server_cpu_second": round(clients / join_cpu, 0),
        "joins_while_measured": tally.joins.count(),
        "tick_lateness_ms_p99_at_most": lateness.bound_ms(&lateness_before, 0.99),
        "tick_lateness_ms_at_most": lateness.bound_ms(&lateness_before, 1.0),
        "rss_and_log_mib_by_minute": by_minute,
        "disconnects": whole.disconnects,
        "bot_timeouts": whole.bot_timeouts,
        "verdicts_seen": whole.actions.count(),
        "actions_journaled": journaled,
        "on_a_disk": is_on_a_disk(data),
        "counts": faults == 0 && journaled >= whole.actions.count() && is_on_a_disk(data),
    }))
}

fn round(value: f64, digits: i32) -> f64 {
    (value * 10f64.powi(digits)).round() / 10f64.powi(digits)
}
