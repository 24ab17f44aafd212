//! The real programs, built on demand and run on loopback.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use escargot::CargoBuild;
use escargot::format::Message;
use serde_json::Value;

/// How long anything may take before a test gives up. It guards against hangs and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Cargo doesn't build a sibling package's programs for a test.
static PROGRAMS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut build = CargoBuild::new().arg("--workspace").bins();
    // The same targets as `cargo test --workspace`, so that no dependency is built twice.
    build = if cfg!(debug_assertions) { build.tests() } else { build.release() };
    // ring's build script reruns when it sees these change.
    for (name, _) in std::env::vars_os() {
        let name = name.to_string_lossy();
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            build = build.env_remove(&*name);
        }
    }
    let messages =
        build.exec().expect("cargo runs").map(|message| message.expect("the build succeeds"));
    let programs = messages.filter_map(|message| match message.decode().ok()? {
        Message::CompilerArtifact(built) if !built.profile.test => {
            Some((built.target.name.into(), built.executable?.into()))
        }
        _ => None,
    });
    programs.collect()
});

/// `bullpen` or `bullpen-server`.
pub fn program(name: &str) -> Command {
    Command::new(&PROGRAMS[name])
}

/// Linux only.
pub fn resident_kib(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("it is running");
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("it has memory");
    line.trim_end_matches("kB").trim().parse().expect("a number")
}

/// A running program. It is killed when this is dropped.
pub struct Process {
    child: Child,
    pub stdout: Lines,
    pub stderr: Lines,
}

/// What a program prints on one stream.
pub struct Lines {
    incoming: Receiver<String>,
    /// Those taken so far.
    pub seen: Vec<String>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let stdout = Lines::of(child.stdout.take().expect("piped"));
        let stderr = Lines::of(child.stderr.take().expect("piped"));
        Self { child, stdout, stderr }
    }

    /// The dedicated server on a free loopback port, and its address.
    pub fn server(data: &Path, more: &[&str]) -> (Self, String) {
        let mut server = Self::server_at("127.0.0.1:0", data, more);
        let first = server.stdout.until("");
        let address = first.strip_prefix("listening on ").expect("the first line").to_owned();
        (server, address)
    }

    /// The dedicated server, which may not be listening yet.
    pub fn server_at(address: &str, data: &Path, more: &[&str]) -> Self {
        Self::spawn(
            program("bullpen-server").args(["--listen", address, "--data"]).arg(data).args(more),
        )
    }

    /// The terminal client, in English.
    pub fn terminal(address: &str, profile: &Path, more: &[&str]) -> Self {
        let mut command = program("bullpen");
        Self::spawn(
            command.args(["text", address, "--lang", "en", "--profile"]).arg(profile).args(more),
        )
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().expect("open").write_all(bytes).expect("the program reads");
    }

    pub fn type_line(&mut self, line: &str) {
        self.write(format!("{line}\n").as_bytes());
    }

    /// For a program that may have ended.
    pub fn try_line(&mut self, line: &str) -> std::io::Result<()> {
        writeln!(self.child.stdin.as_mut().expect("open"), "{line}")
    }

    /// Waits for the next line of `--json` that passes `test`.
    #[track_caller]
    pub fn json(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        let parse = |line: &str| serde_json::from_str(line).expect("every line is JSON");
        let found = self.stdout.find(|line| test(&parse(line)));
        parse(&found.unwrap_or_else(|| panic!("the client ended: {:#?}", self.stdout.latest())))
    }

    /// Ends its input, and waits for it to exit.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        drop(self.child.stdin.take());
        self.wait()
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        assert_eq!(self.stdout.find(|_| false).or(self.stderr.find(|_| false)), None);
        self.child.wait().expect("our own child")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Lines {
    fn of(stream: impl Read + Send + 'static) -> Self {
        let (sender, incoming) = mpsc::channel();
        let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Self { incoming, seen: Vec::new() }
    }

    /// Waits for the next line that contains `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        let found = self.find(|line| line.contains(text));
        found.unwrap_or_else(|| panic!("the program ended without {text:?}: {:#?}", self.latest()))
    }

    /// Waits for the next line that passes `test`. `None` if the stream ends first.
    #[track_caller]
    pub fn find(&mut self, mut test: impl FnMut(&str) -> bool) -> Option<String> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.incoming.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => {
                    self.seen.push(line.clone());
                    if test(&line) {
                        return Some(line);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    panic!("waited in vain after {:#?}", self.latest())
                }
            }
        }
    }

    fn latest(&self) -> &[String] {
        &self.seen[self.seen.len().saturating_sub(20)..]
    }

    /// Takes the lines that have come, and counts them.
    pub fn take_waiting(&mut self) -> usize {
        let before = self.seen.len();
        self.seen.extend(self.incoming.try_iter());
        self.seen.len() - before
    }
}
