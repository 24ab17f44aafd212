//! A player's folder: their key, the servers' keys that they have pinned, and their preferences.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bullpen_server::files::{self, FileFault};
use bullpen_shared::gate::{Fingerprint, Identity};
use bullpen_shared::text::from_toml;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Preferences;

const PREFERENCES: &str = "preferences.toml";
const PINS: &str = "known_servers.toml";
const DYING_TIME: Duration = Duration::from_millis(300);
const MAX_GUESTS: u32 = 1000;

pub struct Profile {
    folder: PathBuf,
    identity: Identity,
    _lock: File,
}

impl Profile {
    /// Opens `folder`, or if another client has it, the first free guest profile inside it.
    pub fn open(folder: &Path) -> Result<Self, FileFault> {
        let guests = (1..=MAX_GUESTS).map(|number| folder.join(format!("guest-{number}")));
        for folder in [folder.to_owned()].into_iter().chain(guests) {
            let lock = files::make_folder(&folder).and_then(|()| File::create(folder.join("lock")));
            let lock = lock.map_err(|error| FileFault::new(&folder, error))?;
            match try_lock(&lock, &folder) {
                Ok(()) => {
                    let identity = files::identity(&folder.join("player.key"))?;
                    return Ok(Self { folder, identity, _lock: lock });
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(FileFault::new(&folder, error)),
            }
        }
        Err(FileFault::new(folder, "it and all its guest profiles are in use"))
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The data folder of the server inside the window.
    pub fn server_folder(&self) -> PathBuf {
        self.folder.join("server")
    }

    pub fn preferences(&self) -> Result<Preferences, FileFault> {
        read(&self.folder, PREFERENCES)
    }

    pub fn save_preferences(&self, preferences: &Preferences) -> Result<(), FileFault> {
        self.write(PREFERENCES, preferences)
    }

    pub fn pinned(&self, endpoint: &str) -> Result<Option<Fingerprint>, FileFault> {
        let damaged =
            || FileFault::new(&self.folder.join(PINS), format!("the key of {endpoint} is damaged"));
        let pins: BTreeMap<String, String> = read(&self.folder, PINS)?;
        pins.get(endpoint).map(|key| Fingerprint::parse(key.trim()).ok_or_else(damaged)).transpose()
    }

    pub fn pin(&self, endpoint: &str, key: Fingerprint) -> Result<(), FileFault> {
        let mut pins: BTreeMap<String, String> = read(&self.folder, PINS)?;
        let before = pins.insert(endpoint.into(), key.to_string());
        if before == Some(key.to_string()) { Ok(()) } else { self.write(PINS, &pins) }
    }

    fn write(&self, name: &str, value: &impl Serialize) -> Result<(), FileFault> {
        let text = toml::to_string(value).expect("a table of strings is valid TOML");
        files::replace(&self.folder.join(name), text.as_bytes())
    }
}

fn read<T: Default + DeserializeOwned>(folder: &Path, name: &str) -> Result<T, FileFault> {
    let path = folder.join(name);
    if !path.exists() {
        return Ok(T::default());
    }
    from_toml(&files::read_text(&path)?).map_err(|fault| FileFault::new(&path, fault))
}

/// A window that was killed in its seat and started again at once must not come back as a guest,
/// so the dying one is given a moment to let go.
fn try_lock(lock: &File, folder: &Path) -> Result<(), TryLockError> {
    let seated = read(folder, PREFERENCES).is_ok_and(|it: Preferences| it.unfinished.is_some());
    let deadline = Instant::now() + if seated { DYING_TIME } else { Duration::ZERO };
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                std::thread::sleep(DYING_TIME / 30)
            }
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_second_client_takes_the_first_free_guest_profile_and_it_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Profile::open(folder.path()).unwrap();
        let key = |profile: &Profile| profile.identity().fingerprint();
        let (owner, guest, second_guest) = (open(), open(), open());
        let keys = [&owner, &guest, &second_guest].map(key);
        assert!(keys[0] != keys[1] && keys[1] != keys[2] && keys[0] != keys[2]);
        drop(guest);
        assert_eq!(key(&open()), keys[1]);
        drop(owner);
        assert_eq!(key(&open()), keys[0]);
    }

    #[test]
    fn a_damaged_key_is_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("player.key");
        fs::write(&path, "half a key").unwrap();
        assert_eq!(Profile::open(folder.path()).err().unwrap().path, path);
        assert_eq!(fs::read(&path).unwrap(), b"half a key");
    }

    #[cfg(unix)]
    #[test]
    fn only_its_owner_can_read_a_key() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        Profile::open(folder.path()).unwrap();
        let mode = fs::metadata(folder.path().join("player.key")).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}
