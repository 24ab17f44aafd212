//! The operator's way into a running server: a loopback port, and a secret that is kept with it in
//! a file in the data folder. So whoever can read the folder can use it, on any platform.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use super::side_door::{PATIENCE, keep};
use super::{Server, Shared, StartFault};
pub use crate::engine::{Order, Reply};
use crate::files::{self, FileFault};

const DOOR: &str = "admin.secret";
const MAX_REQUEST_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Door {
    port: u16,
    secret: [u8; 32],
}

impl Server {
    /// For as long as the program runs.
    pub fn take_orders(&self, data: &Path) -> Result<(), StartFault> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let door = Door { port: listener.local_addr()?.port(), secret: rand::random() };
        files::replace(&data.join(DOOR), &serde_json::to_vec(&door).map_err(io::Error::from)?)?;
        Ok(keep("admin", listener, &self.shared, move |stream, shared| {
            serve(stream, &door, shared)
        })?)
    }
}

fn serve(mut stream: &TcpStream, door: &Door, shared: &Shared) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new(stream.take(MAX_REQUEST_BYTES)).read_line(&mut line)?;
    let (secret, order): ([u8; 32], Order) = serde_json::from_str(&line)?;
    // Hashed, so that the time that comparing takes says nothing of the secret.
    if digest(&SHA256, &secret).as_ref() == digest(&SHA256, &door.secret).as_ref() {
        let reply = shared.engine().obey(order);
        stream.write_all(&serde_json::to_vec(&reply)?)?;
    }
    Ok(())
}

/// Gives an order to the server that runs on `data`, and returns what it says.
pub fn order(data: &Path, order: Order) -> Reply {
    let (path, absent) = (data.join(DOOR), format!("No server is running on {}.", data.display()));
    let door: Door = match std::fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(absent),
        read => read
            .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
            .map_err(|error| FileFault::new(&path, error).to_string())?,
    };
    let ask = || -> io::Result<Reply> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, door.port))?;
        stream.set_read_timeout(Some(5 * PATIENCE))?;
        stream.write_all(&[serde_json::to_vec(&(door.secret, order))?, b"\n".into()].concat())?;
        Ok(serde_json::from_reader(BufReader::new(stream))?)
    };
    ask().unwrap_or(Err(absent))
}
