//! Where the terminal client's lines come from.

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use crate::net::Remote;
use crate::session::{Mistake, Note};

/// Far beyond the longest line allowed, so that a refusal can still give a line's true length.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Takes each line once the one before is answered, so a script can be piped in whole.
pub(super) fn feed_script(mut script: impl BufRead, remote: &Remote) {
    loop {
        let mut line = Vec::new();
        match script.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return remote.with(|session, _| session.finish()),
            Ok(length) if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") => {
                let _ = script.skip_until(b'\n');
                remote.type_line(String::from_utf8_lossy(&line).into());
            }
            Ok(_) => match String::from_utf8(line) {
                Ok(line) => remote.type_line(line),
                Err(_) => refuse_encoding(remote),
            },
        }
        remote.wait_until_settled();
    }
}

fn refuse_encoding(remote: &Remote) {
    remote.with(|session, _| session.note(Note::Mistake(Mistake::NotUtf8)));
}

/// A line editor, which keeps the line being typed whole while messages arrive.
pub(super) struct Keyboard(DefaultEditor);

impl Keyboard {
    /// `None` unless a person is at both ends.
    pub fn open() -> Option<Self> {
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        at_terminal.then(|| DefaultEditor::with_config(config).ok().map(Self))?
    }

    /// Prints above the prompt, and says whether it could.
    pub fn printer(&mut self) -> Option<impl FnMut(String) -> bool + Send + use<>> {
        let mut printer = self.0.create_external_printer().ok()?;
        Some(move |text| printer.print(text).is_ok())
    }

    pub fn feed(mut self, remote: &Remote) {
        loop {
            match self.0.readline("> ") {
                Ok(line) => remote.type_line(line),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    refuse_encoding(remote);
                }
                Err(_) => return remote.quit(),
            }
        }
    }
}

/// The editor holds the terminal in raw mode while it waits, and the session may end meanwhile,
/// or the program be told to stop.
#[derive(Clone)]
pub(super) struct RestoreTerminal(#[cfg(unix)] Option<rustix::termios::Termios>);

impl RestoreTerminal {
    pub fn new() -> Self {
        let saved = Self(
            #[cfg(unix)]
            rustix::termios::tcgetattr(io::stdin()).ok(),
        );
        let on_signal = saved.clone();
        // Without quitting, so that the seat is kept, as after any other sudden end.
        let _ = ctrlc::set_handler(move || {
            drop(on_signal.clone());
            std::process::exit(1);
        });
        saved
    }
}

impl Drop for RestoreTerminal {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(saved) = &self.0 {
            let _ = rustix::termios::tcsetattr(
                io::stdin(),
                rustix::termios::OptionalActions::Now,
                saved,
            );
        }
        // Over the prompt, if one is showing.
        eprint!("\r");
    }
}
