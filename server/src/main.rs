use std::error::Error;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use bullpen_server::config::{Config, Listen, PublicAddress, TEMPLATE};
use bullpen_server::files::{self, FileFault};
use bullpen_server::host::{Server, admin};
use bullpen_server::store;
use bullpen_shared::address::Address;
use bullpen_shared::games::Content;
use bullpen_shared::games::duel::CardSet;
use bullpen_shared::text::TomlFault;
use clap::{Parser, Subcommand};
use tracing_appender::non_blocking::NonBlockingBuilder;

/// It asks for huge pages, and with thousands of players most of the time goes on reaching memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The dedicated server for Bullpen's turn-based games.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Where to listen, on TCP and UDP; port 0 picks a free one [default: all interfaces, 7717]
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<Listen>,
    /// The address to print in the invite, if players reach this machine by another
    #[arg(long, value_name = "HOST[:PORT]")]
    public_address: Option<PublicAddress>,
    /// The folder for the server's key, config and database [default: the platform's usual place]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The settings file [default: config.toml in the data folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Another card set for Relic Duel
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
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

fn main() -> ExitCode {
    let args = Args::parse();
    // On its own thread: a reader of the log who falls behind must not hold up a tick.
    let (log, _flush) =
        NonBlockingBuilder::default().buffered_lines_limit(4096).finish(io::stderr());
    tracing_subscriber::fmt().with_writer(log).with_target(false).init();
    match run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<(), Box<dyn Error>> {
    if args.print_cards {
        return Ok(io::stdout().write_all(CardSet::BUILT_IN.as_bytes())?);
    } else if let Some(Command::Uai) = args.command {
        return Ok(bullpen_server::uai::run()?);
    }
    let data = args.data.or_else(|| files::usual_folder("server"));
    let data = data.ok_or("This user has no home folder: name a data folder with --data.")?;
    if let Some(Command::Admin(command)) = args.command {
        let said = match command {
            Admin::Order(order) => admin::order(&data, order)?,
            Admin::Backup { folder } => {
                store::back_up(&data, &folder)?;
                format!("backed up to {}", folder.display())
            }
        };
        return Ok(writeln!(io::stdout(), "{}", said.trim_end())?);
    }
    let config_path = match args.config {
        Some(path) => path,
        None => {
            let path = data.join("config.toml");
            files::create(&path, TEMPLATE.as_bytes())?;
            path
        }
    };
    let mut config = read(&config_path, Config::parse)?;
    let beside_config =
        config.cards.as_ref().map(|cards| config_path.with_file_name("").join(cards));
    if let Some(path) = args.cards.or(beside_config) {
        config.set_content(Content::Duel(read(&path, CardSet::parse)?.into()));
    }
    config.log_secrets |= args.log_secrets;
    config.public_address = args.public_address.or(config.public_address);
    config.listen = args.listen.unwrap_or(config.listen);

    let (stop, stopped) = mpsc::channel();
    ctrlc::set_handler(move || stop.send(()).unwrap_or_default())?;
    let server = Server::start(config, &data)?;
    server.take_orders(&data)?;
    // A script may read the first line and close the pipe, which is no reason to stop serving.
    let _ = print_invites(server.address(), &server.invites());
    tracing::info!("settings are in {}", config_path.display());

    while stopped.recv_timeout(Duration::from_secs(1)).is_err() {
        if !server.is_running() {
            return Err("The server has stopped on an internal error.".into());
        }
    }
    tracing::info!("telling the players and shutting down");
    Ok(())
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
