//! Keys and small text files, for the server's data folder and the client's profile alike.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use bullpen_shared::gate::Identity;
use encoding_rs_io::DecodeReaderBytes;
use tempfile::NamedTempFile;

const MAX_TEXT_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("Cannot use {}: {cause}.", path.display())]
pub struct FileFault {
    pub path: PathBuf,
    pub cause: String,
}

impl FileFault {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

/// The platform's usual folder for what Bullpen keeps under `name`.
pub fn usual_folder(name: &str) -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "bullpen").map(|dirs| dirs.data_local_dir().join(name))
}

/// Reads the key at `path`, making it first if there is none. A damaged one is never replaced.
pub fn identity(path: &Path) -> Result<Identity, FileFault> {
    if !path.exists() {
        create(path, &Identity::generate_pkcs8())?;
    }
    let key = fs::read(path).map_err(|error| FileFault::new(path, error))?;
    keep_private(path)?;
    let advice = |fault| format!("{fault}; restore it, or delete it to get a new identity");
    Identity::from_pkcs8(&key).map_err(|fault| FileFault::new(path, advice(fault)))
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, as Windows saves it.
pub fn read_text(path: &Path) -> Result<String, FileFault> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| {
        DecodeReaderBytes::new(file).take(MAX_TEXT_BYTES).read_to_string(&mut text)
    });
    match read {
        Ok(length) if length as u64 == MAX_TEXT_BYTES => {
            Err(FileFault::new(path, "it is over 1 MiB"))
        }
        Ok(_) => Ok(text),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(FileFault::new(path, "it is not saved as UTF-8"))
        }
        Err(error) => Err(FileFault::new(path, error)),
    }
}

/// Writes a file unless it exists.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), FileFault> {
    let created = stage(path, contents).and_then(|file| Ok(file.persist_noclobber(path)?));
    match created {
        Err(error) if !path.exists() => Err(FileFault::new(path, error)),
        _ => Ok(()),
    }
}

pub fn replace(path: &Path, contents: &[u8]) -> Result<(), FileFault> {
    let replaced = stage(path, contents).and_then(|file| Ok(file.persist(path)?));
    replaced.map(drop).map_err(|error| FileFault::new(path, error))
}

/// Takes away others' access, which a copy or an unpacked archive may have given them.
#[cfg(unix)]
pub fn keep_private(path: &Path) -> Result<(), FileFault> {
    use std::os::unix::fs::PermissionsExt;
    let tightened = path.metadata().and_then(|file| match file.permissions().mode() {
        mode if mode & 0o077 == 0 => Ok(()),
        mode => fs::set_permissions(path, PermissionsExt::from_mode(mode & 0o700)),
    });
    tightened.map_err(|error| {
        FileFault::new(path, format!("others can read it, and that cannot be changed ({error})"))
    })
}

/// Elsewhere a file is as private as its folder, and the usual one is the user's own.
#[cfg(not(unix))]
pub fn keep_private(_: &Path) -> Result<(), FileFault> {
    Ok(())
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        return Err(io::Error::other(format!("{} is a file, not a folder", folder.display())));
    }
    fs::create_dir_all(folder)
}

/// A file that only its owner can read, beside `path`, so that `path` is never half written.
fn stage(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    make_folder(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    Ok(file)
}
