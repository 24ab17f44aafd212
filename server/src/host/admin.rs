//! The operator's way into a running server: a loopback port, and a secret that is kept with it in
//! a file in the data folder. So whoever can read the folder can use it, on any platform.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use super::side_door::{PATIENCE, keep};
use super::{Server, Shared, StartFault};
pub use crate::engine::{Order, Reply};
use crate::files::{self, FileFault};

const DOOR: &str = "admin.secret";

#[derive(Serialize, Deserialize)]
struct Door {
    port: u16,
    secret: [u8; 32],
    /// For a backup, since it may be outside the folder.
    config: PathBuf,
}

impl Server {
    /// For as long as the program runs.
    pub fn take_orders(&self, data: &Path, config: &Path) -> Result<(), StartFault> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (port, config) = (
            listener.local_addr()?.port(),
            std::path::absolute(config)?.to_string_lossy().into_owned().into(),
        );
        let door = Door { port, secret: rand::random(), config };
        files::replace(&data.join(DOOR), &serde_json::to_vec(&door).map_err(io::Error::from)?)?;
        Ok(keep("admin", listener, &self.shared, move |bytes, shared| serve(bytes, &door, shared))?)
    }
}

fn serve(bytes: &[u8], door: &Door, shared: &Shared) -> io::Result<Option<Vec<u8>>> {
    if !bytes.ends_with(b"\n") {
        return Ok(None);
    }
    let (secret, order): ([u8; 32], Order) = serde_json::from_slice(bytes)?;
    // Hashed, so that the time that comparing takes says nothing of the secret.
    if digest(&SHA256, &secret).as_ref() != digest(&SHA256, &door.secret).as_ref() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let reply = shared.engine().obey(order);
    Ok(Some(serde_json::to_vec(&reply)?))
}

/// `None` if no server has run on `data`.
fn find_door(data: &Path) -> Result<Option<Door>, FileFault> {
    let path = data.join(DOOR);
    match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read
            .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
            .map_err(|it| FileFault::new(&path, it)),
    }
}

/// The file that the server on `data` was last started with.
pub fn config_file(data: &Path) -> Result<Option<PathBuf>, FileFault> {
    Ok(find_door(data)?.map(|door| door.config))
}

/// Gives an order to the server that runs on `data`, and returns what it says.
pub fn order(data: &Path, order: Order) -> Reply {
    let absent = format!("No server is running on {}.", data.display());
    let door = find_door(data).map_err(|fault| fault.to_string())?.ok_or(&absent)?;
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, door.port)).or(Err(absent))?;
    let ask = || -> io::Result<Reply> {
        stream.set_read_timeout(Some(10 * PATIENCE))?;
        stream.write_all(&[serde_json::to_vec(&(door.secret, order))?, b"\n".into()].concat())?;
        Ok(serde_json::from_reader(BufReader::new(stream))?)
    };
    ask().map_err(|error| {
        format!("The server did not answer ({error}); it may still carry that out.")
    })?
}
