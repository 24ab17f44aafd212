//! What a test can look at. Words are English.

use std::sync::LazyLock;
use std::time::Duration;

use bullpen::session::{Note, Output, Status};
use bullpen::wording::{Line, Voice};
use bullpen::words::{Language, Words};
use bullpen_server::clock::Tick;
use bullpen_server::engine::Census;
use bullpen_shared::protocol::{RoomSnapshot, Snapshot};

use crate::{Player, Transcript, World};

static ENGLISH: LazyLock<Words> = LazyLock::new(|| Words::new(Language::En));

impl World {
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The last tick that the server has run.
    pub fn tick(&self) -> Tick {
        self.server.engine().now().tick
    }

    pub fn census(&self) -> Census {
        self.server.engine().census()
    }

    /// The server's log so far.
    pub fn log(&self) -> Vec<String> {
        self.log.iter().map(ToString::to_string).collect()
    }

    pub fn status(&self, player: Player) -> &Status {
        self.programs[player.0].session.status()
    }

    /// The player's replica.
    #[track_caller]
    pub fn snapshot(&self, player: Player) -> &Snapshot {
        self.programs[player.0].session.replica().expect("the player has connected")
    }

    /// What the replica should be, by the server's account.
    pub fn servers_snapshot(&self, player: Player) -> Option<Snapshot> {
        self.server.engine().snapshot(self.programs[player.0].key)
    }

    #[track_caller]
    pub fn room(&self, player: Player) -> &RoomSnapshot {
        self.snapshot(player).room.as_ref().expect("the player is in a room")
    }

    /// The timer widget's two lines.
    #[track_caller]
    pub fn timer(&self, player: Player) -> [String; 2] {
        ENGLISH.timer(self.room(player))
    }

    /// The lines that the player has been shown since they were last read.
    pub fn lines(&mut self, player: Player) -> Vec<String> {
        self.read(player).into_iter().map(|line| line.text).collect()
    }

    /// Like [`lines`](Self::lines), but gives only the reasons of the refusals among them.
    pub fn refusals(&mut self, player: Player) -> Vec<String> {
        let reason = |line: Line| match line.voice {
            Voice::Refused { reason } => Some(reason),
            _ => None,
        };
        self.read(player).into_iter().filter_map(reason).collect()
    }

    /// Types a line, and gives the reason if it is refused. Earlier lines count as read.
    pub fn refusal_of(&mut self, player: Player, line: &str) -> Option<String> {
        self.read(player);
        self.type_line(player, line);
        self.refusals(player).pop()
    }

    /// Types a command such as `/history`, and gives what it found, or the reason that it did not.
    pub fn look_up(&mut self, player: Player, line: &str) -> Result<Note, String> {
        let before = self.transcript(player).outputs.len();
        let refusal = self.refusal_of(player, line);
        let found =
            self.transcript(player).outputs[before..].iter().find_map(|(_, output)| match output {
                Output::Change { notes, .. } => notes.last().cloned(),
                _ => None,
            });
        refusal.map_or_else(|| found.ok_or("no answer".into()), Err)
    }

    /// Every player's lines so far count as read.
    pub fn skip_lines(&mut self) {
        self.programs
            .iter_mut()
            .for_each(|program| program.read = program.transcript.outputs.len());
    }

    pub fn transcript(&self, player: Player) -> &Transcript {
        &self.programs[player.0].transcript
    }

    /// Each state that the player's replica has been in, and since when.
    pub fn snapshots(&self, player: Player) -> impl Iterator<Item = (Duration, &Snapshot)> {
        self.transcript(player).outputs.iter().filter_map(|(at, output)| match output {
            Output::Change { snapshot, .. } => Some((*at, snapshot.as_ref()?)),
            _ => None,
        })
    }

    fn read(&mut self, player: Player) -> Vec<Line> {
        let program = &mut self.programs[player.0];
        let outputs = &program.transcript.outputs;
        let unread = &outputs[std::mem::replace(&mut program.read, outputs.len())..];
        let notes = unread.iter().flat_map(|(_, output)| match output {
            Output::Change { notes, .. } => &notes[..],
            _ => &[],
        });
        let content = program.session.replica().and_then(|me| me.content.as_ref());
        notes.flat_map(|note| ENGLISH.lines(note, content)).collect()
    }
}
