use std::error::Error;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use bullpen_server::config::{Config, Layers, LogFormat, template};
use bullpen_server::files::{self, FileFault};
use bullpen_server::host::{Server, admin};
use bullpen_server::store;
use bullpen_shared::address::Address;
use bullpen_shared::games::Content;
use bullpen_shared::games::duel::CardSet;
use bullpen_shared::text::{TomlFault, clean};
use clap::{Parser, Subcommand};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::fmt::format::debug_fn;

/// It asks for huge pages, and with thousands of players most of the time goes on reaching memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The dedicated server for Bullpen's turn-based games.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Where to listen, on TCP and UDP; port 0 picks a free one [default: all interfaces, 7717]
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<String>,
    /// The address to print in the invite, if players reach this machine by another
    #[arg(long, value_name = "HOST[:PORT]")]
    public_address: Option<String>,
    /// The folder for the server's key, config and database [default: the platform's usual place]
    #[arg(long, global = true, env = "BULLPEN_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The settings file [default: config.toml in the data folder]
    #[arg(long, env = "BULLPEN_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// Any setting of that file, such as limits.players=50. So does BULLPEN_LIMITS_PLAYERS=50.
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print the settings that are in force, and exit
    #[arg(long)]
    print_config: bool,
    /// Serve /metrics and /health over HTTP; a port alone is on loopback
    #[arg(long, value_name = "[ADDR:]PORT")]
    metrics: Option<String>,
    /// Another card set for Relic Duel
    #[arg(long, value_name = "FILE")]
    cards: Option<String>,
    /// Print the built-in card set, to start another from, and exit
    #[arg(long)]
    print_cards: bool,
    /// Write each round's secret to the log
    #[arg(long)]
    log_secrets: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Look after the server that uses the data folder
    #[command(subcommand)]
    Admin(Admin),
    /// Run the Virus War engine, with the Universal Ataxx Interface on standard input and output
    Uai,
}

#[derive(Subcommand)]
enum Admin {
    /// Copy the database, the key and the settings to a new data folder, also while it is running
    Backup { folder: PathBuf },
    #[command(flatten)]
    Order(admin::Order),
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    run(&Args::parse())
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(args: &Args) -> Outcome {
    let data = args.data.clone().or_else(|| files::usual_folder("server"));
    let data = data.ok_or("This user has no home folder: name a data folder with --data.");
    let said = match &args.command {
        _ if args.print_cards => CardSet::BUILT_IN.into(),
        Some(Command::Uai) => return Ok(bullpen_server::uai::run()?),
        Some(Command::Admin(Admin::Order(order))) => admin::order(&data?, order.clone())?,
        Some(Command::Admin(Admin::Backup { folder })) => {
            let data = data?;
            store::back_up(&data, admin::config_file(&data)?.as_deref(), folder)?;
            format!("backed up to {}", folder.display())
        }
        None if args.print_config => settings(args, &data?)?.0.in_force(),
        None => return serve(args, &data?),
    };
    Ok(said.lines().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}

/// With the file that they start from.
fn settings(args: &Args, data: &Path) -> Outcome<(Layers, PathBuf)> {
    let path = args.config.clone().unwrap_or(data.join("config.toml"));
    let is_first_start = args.config.is_none() && !path.exists();
    if is_first_start && !args.print_config {
        files::create(&path, template().as_bytes())?;
    }
    let mut layers =
        if is_first_start { Layers::from_file("")? } else { read(&path, Layers::from_file)? };
    if let Some(cards) = layers.config().cards {
        layers.set("cards", &path.with_file_name("").join(cards).to_string_lossy())?;
    }
    let text = |it: std::ffi::OsString| it.to_string_lossy().into_owned();
    layers.take_environment(std::env::vars_os().map(|(name, value)| (text(name), text(value))))?;
    let named = [
        ("listen", args.listen.as_deref()),
        ("public_address", args.public_address.as_deref()),
        ("metrics", args.metrics.as_deref()),
        ("cards", args.cards.as_deref()),
        ("log_secrets", args.log_secrets.then_some("true")),
    ];
    for (key, value) in named.into_iter().filter_map(|(key, value)| Some((key, value?))) {
        layers
            .set(key, value)
            .map_err(|cause| format!("Cannot use --{}: {cause}.", key.replace('_', "-")))?;
    }
    for pair in &args.set {
        let (key, value) = pair.split_once('=').ok_or("Cannot use --set: expected KEY=VALUE.")?;
        layers
            .set(key.trim(), value)
            .map_err(|cause| format!("Cannot use --set {}: {cause}.", clean(key)))?;
    }
    Ok((layers, path))
}

fn serve(args: &Args, data: &Path) -> Outcome {
    let (layers, config_path) = settings(args, data)?;
    let mut config = layers.config();
    if let Some(path) = config.cards.clone() {
        config.set_content(Content::Duel(read(&path, CardSet::parse)?.into()));
    }
    let (_flush, metrics) = (start_log(&config), config.metrics);
    let (stop, stopped) = mpsc::channel();
    ctrlc::set_handler(move || stop.send(()).unwrap_or_default())?;
    let server = Server::start(config, data)?;
    server.take_orders(data, &config_path)?;
    if let Some(address) = metrics.map(|it| it.0) {
        let bound = server
            .serve_metrics(address)
            .map_err(|error| format!("Cannot serve metrics on {address} ({error})."))?;
        tracing::info!("metrics are at http://{bound}/metrics");
    }
    // A script may read the first line and close the pipe, which is no reason to stop serving.
    let _ = print_invites(server.address(), &server.invites());
    tracing::info!("settings are in {}", config_path.display());

    while stopped.recv_timeout(Duration::from_secs(1)).is_err() {
        if !server.is_running() {
            return Err("The server has stopped on an internal error.".into());
        } else if server.is_drained() {
            break;
        }
    }
    tracing::info!("telling the players and shutting down");
    Ok(())
}

/// On its own thread: a reader of the log who falls behind must not hold up a tick.
fn start_log(config: &Config) -> WorkerGuard {
    let (writer, flush) =
        NonBlockingBuilder::default().buffered_lines_limit(4096).finish(io::stderr());
    let log = tracing_subscriber::fmt().with_writer(writer).with_target(false);
    // The sentence already says what the other fields do.
    let sentence =
        debug_fn(
            |out, field, value| {
                if field.name() == "message" { write!(out, "{value:?}") } else { Ok(()) }
            },
        );
    match config.log_format {
        LogFormat::Text => log.fmt_fields(sentence).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    flush
}

fn read<T>(path: &Path, parse: fn(&str) -> Result<T, TomlFault>) -> Result<T, FileFault> {
    parse(&files::read_text(path)?).map_err(|fault| FileFault::new(path, fault))
}

fn print_invites(address: SocketAddr, invites: &[Address]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "listening on {address}")?;
    invites.iter().try_for_each(|invite| writeln!(out, "invite: {invite}"))?;
    writeln!(out, "Both TCP and UDP must reach port {}.", address.port())
}
