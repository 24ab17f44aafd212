//! `/metrics` and `/health`, over HTTP.

use std::io;
use std::net::{SocketAddr, TcpListener};

use super::{Server, Shared, side_door};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const PLAIN: &str = "text/plain; charset=utf-8";

impl Server {
    /// Returns where it listens.
    pub fn serve_metrics(&self, address: SocketAddr) -> io::Result<SocketAddr> {
        let listener = TcpListener::bind(address)?;
        let bound = listener.local_addr()?;
        side_door::keep("metrics", listener, &self.shared, serve).map(|()| bound)
    }
}

fn serve(bytes: &[u8], shared: &Shared) -> io::Result<Option<Vec<u8>>> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(bytes).map_err(io::Error::other)?.is_partial() {
        return Ok(None);
    }
    let path = request.path.unwrap_or_default();
    let engine = shared.engine();
    let (status, kind, body) = match (path.split('?').next(), engine.condition()) {
        (Some("/metrics"), _) => ("200 OK", OPEN_METRICS, engine.metrics().render(engine.census())),
        (Some("/health"), ok) if ok == "ok" => ("200 OK", PLAIN, ok + "\n"),
        (Some("/health"), fault) => ("503 Service Unavailable", PLAIN, fault + "\n"),
        _ => ("404 Not Found", PLAIN, "There are /metrics and /health.\n".into()),
    };
    drop(engine);
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close",
        body.len()
    );
    Ok(Some(format!("{head}\r\n\r\n{body}").into()))
}
