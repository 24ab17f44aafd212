//! The terminal client.

mod input;
pub mod json;
pub mod plain;

use std::io::{self, Write};
use std::sync::{Arc, mpsc};

use bullpen_shared::address::Address;
use bullpen_shared::gate::Password;

use self::input::Keyboard;
use self::plain::Plain;
use crate::net::{Client, Profile};
use crate::session::{Failure, Options, Output, Status};
use crate::words::{Language, Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Json,
}

/// Plays until the input ends, the player quits or the connection fails for good.
pub fn run(
    server: Address,
    profile: Profile,
    name: Option<String>,
    password: Option<Password>,
    language: Language,
    style: Style,
) -> Result<(), Failure> {
    let mut keyboard = (style == Style::Plain).then(Keyboard::open).flatten();
    let mut above_prompt = keyboard.as_mut().and_then(Keyboard::printer);
    let _restore = keyboard.as_ref().map(|_| input::RestoreTerminal::new());
    let (words, mut plain, mut json) =
        (Words::new(language), Plain::default(), json::Json::default());
    let (ended, end) = mpsc::sync_channel(1);
    let address = server.clone();
    let show = move |output: Output| {
        let lines = match style {
            Style::Plain => plain.lines(&words, &output),
            Style::Json => json.lines(&words, &address, &output),
        };
        let text: String = lines.into_iter().map(|line| line + "\n").collect();
        let printed = match &mut above_prompt {
            _ if text.is_empty() => true,
            Some(print) => print(text),
            None => io::stdout().write_all(text.as_bytes()).is_ok(),
        };
        let _ = match output {
            Output::Status(Status::Ended(result)) => ended.try_send(result),
            // Nobody is reading any more.
            _ if !printed => ended.try_send(Ok(())),
            _ => Ok(()),
        };
    };
    let options = Options {
        name,
        password,
        address: server.clone(),
        run: rand::random(),
        loads_itself: true,
    };
    let client = Client::start(server, Arc::new(profile), options, show)?;
    let remote = client.clone();
    // Never joined: it may be waiting for a line that will not come.
    std::thread::Builder::new().name("input".into()).spawn(move || {
        remote.wait_until_settled();
        match keyboard {
            Some(keyboard) => keyboard.feed(&remote),
            None => input::feed_script(io::stdin().lock(), &remote),
        }
    })?;
    end.recv().unwrap_or(Err(Failure::Garbled))
}
