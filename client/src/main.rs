use std::path::PathBuf;
use std::process::ExitCode;

use bullpen::load;
use bullpen::net::Profile;
use bullpen::session::Failure;
use bullpen::text::{self, Style};
use bullpen::words::{Language, Words};
use bullpen_server::files::usual_folder;
use bullpen_shared::address::Address;
use bullpen_shared::gate::Password;
use clap::{Parser, Subcommand};

/// Online turn-based games with chat. With no command, it opens the window.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Connect at once to HOST[:PORT][/CODE][#FINGERPRINT]
    address: Option<String>,
    /// The name that others see
    #[arg(long, global = true)]
    name: Option<String>,
    /// The server's password, if it has one
    #[arg(long, global = true, env = "BULLPEN_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// The language [default: the last one chosen, or the system's]
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<Language>,
    /// The folder for your key and preferences [default: the platform's usual place]
    #[arg(long, global = true, value_name = "DIR")]
    profile: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal
    Text {
        /// HOST[:PORT][/CODE][#FINGERPRINT]
        address: String,
        /// Print one JSON object a line, for scripts and bots
        #[arg(long)]
        json: bool,
    },
    /// Put a server under the load of many players, and time its answers
    Load(load::command::Args),
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(sentence) => {
            eprintln!("{sentence}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<(), String> {
    let password = args.password.as_deref().map(Password::new);
    if let Some(Command::Load(load)) = &args.command {
        let words = Words::new(args.lang.unwrap_or(Language::En));
        let server: Address = load.address.parse().map_err(|fault| words.bad_address(fault))?;
        return load::command::run(server.clone(), password, load)
            .map_err(|it| it.sentence(&words, &server));
    }
    let folder = args.profile.or_else(|| usual_folder("profile")).unwrap_or(".bullpen".into());
    let opened = Profile::open(&folder).and_then(|profile| Ok((profile.preferences()?, profile)));
    let chosen = opened.as_ref().ok().and_then(|(preferences, _)| preferences.language);
    let language = args.lang.or(chosen).unwrap_or_else(Language::of_system);
    let say = |failure: Failure, server| Words::new(language).failure(&failure, server);
    let (mut preferences, profile) = opened.map_err(|fault| say(fault.into(), None))?;
    preferences.name = args.name.or(preferences.name);

    match args.command {
        Some(Command::Text { address, json }) => {
            let server: Address =
                address.parse().map_err(|fault| Words::new(language).bad_address(fault))?;
            let style = if json { Style::Json } else { Style::Plain };
            text::run(server.clone(), profile, preferences.name, password, language, style)
                .map_err(|failure| Words::new(language).failure(&failure, Some(&server)))
        }
        #[cfg(feature = "window")]
        _ => bullpen::window::run(profile, preferences, language, args.address, args.password)
            .map_err(|failure| say(failure, None)),
        #[cfg(not(feature = "window"))]
        _ => Err("This build has no window: play with \"bullpen text ADDRESS\".".into()),
    }
}
