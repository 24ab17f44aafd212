//! A listener for the operator's own tools. It serves one visitor at a time.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use super::Shared;

pub(super) const PATIENCE: Duration = Duration::from_secs(2);

/// For as long as the program runs.
pub(super) fn keep(
    name: &str,
    listener: TcpListener,
    shared: &Arc<Shared>,
    serve: impl Fn(&TcpStream, &Shared) -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    // Weak, so that the database is closed when the server is dropped.
    let shared = Arc::downgrade(shared);
    let visit = move |stream: io::Result<TcpStream>| {
        let stream = stream.inspect_err(|_| std::thread::sleep(PATIENCE / 20))?;
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_write_timeout(Some(PATIENCE)))?;
        shared.upgrade().map_or(Ok(()), |shared| serve(&stream, &shared))
    };
    // Whoever breaks off has no use for an answer.
    let run = move || listener.incoming().for_each(|stream| drop(visit(stream)));
    std::thread::Builder::new().name(name.into()).spawn(run).map(drop)
}
