//! A listener for the operator's own tools: one short request, and one answer.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Shared;

/// For the whole request, so that nobody holds a thread by sending it a byte at a time.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);
const VISITORS_AT_ONCE: usize = 4;
const MAX_REQUEST_BYTES: usize = 16 << 10;

/// For as long as the program runs. `answer` gives `None` until the request is whole.
pub(super) fn keep(
    name: &str,
    listener: TcpListener,
    shared: &Arc<Shared>,
    answer: impl Fn(&[u8], &Shared) -> io::Result<Option<Vec<u8>>> + Send + Sync + 'static,
) -> io::Result<()> {
    // Weak, so that the database is closed when the server is dropped.
    let door = Arc::new((listener, Arc::downgrade(shared), answer));
    for _ in 0..VISITORS_AT_ONCE {
        let door = door.clone();
        std::thread::Builder::new().name(name.into()).spawn(move || {
            let (listener, shared, answer) = &*door;
            let answer =
                |bytes: &[u8]| answer(bytes, &*shared.upgrade().ok_or(ErrorKind::NotConnected)?);
            for stream in listener.incoming() {
                // Whoever breaks off has no use for an answer.
                let _ = stream
                    .inspect_err(|_| std::thread::sleep(PATIENCE / 10))
                    .and_then(|it| visit(it, answer));
            }
        })?;
    }
    Ok(())
}

fn visit(
    mut stream: TcpStream,
    answer: impl Fn(&[u8]) -> io::Result<Option<Vec<u8>>>,
) -> io::Result<()> {
    let (began, mut request, mut length) = (Instant::now(), vec![0; MAX_REQUEST_BYTES], 0);
    stream.set_write_timeout(Some(PATIENCE))?;
    loop {
        // No time left is an error too.
        stream.set_read_timeout(Some(PATIENCE.saturating_sub(began.elapsed())))?;
        match stream.read(&mut request[length..])? {
            0 => return Ok(()),
            more => length += more,
        }
        if let Some(bytes) = answer(&request[..length])? {
            return stream.write_all(&bytes);
        }
    }
}
