//! A [`Session`] on a real socket and a real clock, on a thread of its own.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bullpen_shared::address::Address;
use bullpen_shared::link::MAX_DATAGRAM_BYTES;
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token, Waker};

use super::Profile;
use super::dial::dial;
use crate::session::{Attempt, Failure, Options, Output, Pass, Session};

const MAX_ERRANDS: usize = 256;
const BATCH_DATAGRAMS: usize = 256;

type Call = Box<dyn FnOnce(&mut Session, Duration) + Send>;

enum Errand {
    Use(Call),
    Gate(Attempt, Result<(Pass, SocketAddr), Failure>),
    /// Dropped once the session is settled.
    Watch(SyncSender<()>),
}

/// Reaches the session from any thread. Once it has ended, calls do nothing.
#[derive(Clone)]
pub struct Remote {
    errands: SyncSender<Errand>,
    waker: Arc<Waker>,
}

impl Remote {
    pub fn with(&self, call: impl FnOnce(&mut Session, Duration) + Send + 'static) {
        self.post(Errand::Use(Box::new(call)));
    }

    pub fn type_line(&self, line: String) {
        self.with(move |session, now| session.type_line(now, &line));
    }

    pub fn quit(&self) {
        self.with(Session::quit);
    }

    /// See [`Session::is_settled`].
    pub fn wait_until_settled(&self) {
        let (watch, dropped) = mpsc::sync_channel(0);
        self.post(Errand::Watch(watch));
        let _ = dropped.recv();
    }

    fn post(&self, errand: Errand) {
        let _ = (self.errands.send(errand), self.waker.wake());
    }
}

/// Dropping it quits, and waits up to a second for the server to hear.
pub struct Client {
    remote: Remote,
    thread: Option<JoinHandle<()>>,
}

impl Client {
    /// Connects to `server`. `show` is called on the client's thread, last with the end.
    pub fn start(
        server: Address,
        profile: Arc<Profile>,
        options: Options,
        show: impl FnMut(Output) + Send + 'static,
    ) -> io::Result<Self> {
        let poll = Poll::new()?;
        let (errands, inbox) = mpsc::sync_channel(MAX_ERRANDS);
        let remote = Remote { errands, waker: Arc::new(Waker::new(poll.registry(), Token(0))?) };
        let session = Session::new(Duration::ZERO, options);
        let driver =
            Driver { session, poll, socket: None, inbox, remote: remote.clone(), server, profile };
        let thread = thread::Builder::new().name("link".into()).spawn(|| driver.run(show))?;
        Ok(Self { remote, thread: Some(thread) })
    }
}

impl Deref for Client {
    type Target = Remote;

    fn deref(&self) -> &Remote {
        &self.remote
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.quit();
        // A thread that panicked has already said why.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Driver {
    session: Session,
    poll: Poll,
    socket: Option<(UdpSocket, SocketAddr)>,
    inbox: Receiver<Errand>,
    remote: Remote,
    server: Address,
    profile: Arc<Profile>,
}

impl Driver {
    fn run(mut self, mut show: impl FnMut(Output)) {
        let (start, mut events, mut watchers) =
            (Instant::now(), Events::with_capacity(2), Vec::new());
        loop {
            // Errands first: a line means the turn that was on the screen when it was typed.
            while let Ok(errand) = self.inbox.try_recv() {
                match errand {
                    Errand::Use(call) => call(&mut self.session, start.elapsed()),
                    Errand::Gate(attempt, result) => {
                        self.pass_gate(start.elapsed(), attempt, result)
                    }
                    Errand::Watch(watcher) => watchers.push(watcher),
                }
            }
            let more_waiting = self.exchange(start.elapsed());
            self.begin_dialling(start.elapsed());
            std::iter::from_fn(|| self.session.poll_output()).for_each(&mut show);
            if self.session.is_settled() {
                watchers.clear();
            }
            let Some(wake_at) = self.session.next_wake() else { return };
            let wait =
                if more_waiting { Duration::ZERO } else { wake_at.saturating_sub(start.elapsed()) };
            // An interrupted wait only brings the next pass forward.
            let _ = self.poll.poll(&mut events, Some(wait));
        }
    }

    /// Receives, then sends. Returns whether more datagrams may be waiting.
    fn exchange(&mut self, now: Duration) -> bool {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        // Datagrams prove themselves, and a server with several addresses may answer from any.
        let more_waiting = self.socket.as_ref().is_some_and(|(socket, _)| {
            (0..BATCH_DATAGRAMS).all(|_| match socket.recv_from(&mut buffer) {
                Ok((length, _)) => {
                    self.session.handle_datagram(now, &mut buffer[..length]);
                    true
                }
                // Windows reports a vanished peer or an oversize datagram here.
                Err(error) => error.kind() != ErrorKind::WouldBlock,
            })
        });
        self.session.flush(now, |datagram| {
            // A datagram that cannot be sent is lost like any other.
            let _ = self.socket.as_ref().map(|(socket, server)| socket.send_to(datagram, *server));
        });
        more_waiting
    }

    fn begin_dialling(&mut self, now: Duration) {
        let Some((attempt, hello)) = self.session.poll_dial(now) else { return };
        let (remote, server, profile) =
            (self.remote.clone(), self.server.clone(), self.profile.clone());
        let visit = move || {
            let result = dial(&server, profile.identity(), Some(&profile), &hello);
            remote.post(Errand::Gate(attempt, result));
        };
        if let Err(error) = thread::Builder::new().name("dial".into()).spawn(visit) {
            self.session.handle_gate(now, attempt, Err(error.into()));
        }
    }

    fn pass_gate(
        &mut self,
        now: Duration,
        attempt: Attempt,
        result: Result<(Pass, SocketAddr), Failure>,
    ) {
        let mut fresh = None;
        let result = result.and_then(|(pass, server)| {
            let mut socket = UdpSocket::bind((local_ip(server.ip()), 0).into())?;
            self.poll.registry().register(&mut socket, Token(1), Interest::READABLE)?;
            fresh = Some((socket, server));
            Ok(pass)
        });
        if self.session.handle_gate(now, attempt, result) {
            self.socket = fresh;
        }
    }
}

/// Playing on this computer opens nothing to the network.
pub(crate) fn local_ip(server: IpAddr) -> IpAddr {
    match server {
        IpAddr::V4(v4) if v4.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(v6) if v6.is_loopback() => server,
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
