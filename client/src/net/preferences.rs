//! What the window remembers from one start to the next.

use bullpen_shared::address::Address;
use serde::{Deserialize, Serialize};

use crate::words::Language;

const RECENT_SERVERS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub name: Option<String>,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub text_size: TextSize,
    pub muted: bool,
    /// Servers that have let the player in, the latest first.
    pub recent: Vec<String>,
    /// The server on which the window has a seat. If it dies, its next start goes back there.
    pub unfinished: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextSize {
    Small,
    #[default]
    Normal,
    Large,
    Largest,
}

impl Preferences {
    /// Without the room, which is soon stale, or the key, which is pinned by now.
    pub fn note_visit(&mut self, server: &Address) {
        let endpoint = server.endpoint();
        self.recent.retain(|other| *other != endpoint);
        self.recent.insert(0, endpoint);
        self.recent.truncate(RECENT_SERVERS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_five_latest_servers_are_kept_once_each() {
        let mut preferences = Preferences::default();
        for server in ["a", "b", "c", "d", "e", "f", "c/K7QF2M"] {
            preferences.note_visit(&server.parse().unwrap());
        }
        assert_eq!(preferences.recent, ["c:7717", "f:7717", "e:7717", "d:7717", "b:7717"]);
    }
}
