//! The client's I/O: its profile on disk, the visit to the gate, and the thread with the socket.

mod client;
mod dial;
mod preferences;
mod profile;

use bullpen_server::files::FileFault;

pub(crate) use self::client::local_ip;
pub use self::client::{Client, Remote};
pub(crate) use self::dial::dial;
pub use self::preferences::{Preferences, TextSize};
pub use self::profile::Profile;
use crate::session::Failure;

impl From<FileFault> for Failure {
    fn from(FileFault { path, cause }: FileFault) -> Self {
        Self::File { path: path.display().to_string(), cause }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::System { cause: error.to_string() }
    }
}
