//! A client and a server joined by a wire that a test can watch and disturb.

mod delivery;
mod guards;
mod packets;

use std::net::SocketAddr;
use std::time::Duration;

use super::*;

const STEP: Duration = Duration::from_millis(10);

fn address(port: u16) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], port))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Up,
    Down,
}

type Loss = Box<dyn FnMut(Way, &[u8]) -> bool>;

struct Pair {
    now: Duration,
    server: ServerLink,
    id: ClientId,
    token: Token,
    client: ClientLink,
    client_fault: Option<Fault>,
    delay: Duration,
    loses: Loss,
    in_flight: Vec<(Duration, Way, Vec<u8>)>,
    /// Every datagram sent, lost or not.
    sent: Vec<(Way, Vec<u8>)>,
    events: Vec<LinkEvent>,
    received: Vec<Vec<u8>>,
}

impl Pair {
    fn new() -> Self {
        Self::on(ServerLink::default())
    }

    fn on(mut server: ServerLink) -> Self {
        let now = Duration::ZERO;
        let (id, token) = server.invite(now);
        Self {
            client: ClientLink::new(now, &token).unwrap(),
            client_fault: None,
            delay: Duration::ZERO,
            loses: Box::new(|_, _| false),
            in_flight: Vec::new(),
            sent: Vec::new(),
            events: Vec::new(),
            received: Vec::new(),
            now,
            server,
            id,
            token,
        }
    }

    fn open() -> Self {
        let mut pair = Self::new();
        pair.run_ms(100);
        assert!(pair.events.contains(&LinkEvent::Opened));
        pair
    }

    fn run_ms(&mut self, ms: u64) {
        let end = self.now + Duration::from_millis(ms);
        while self.now < end {
            self.now += STEP;
            self.step();
        }
    }

    fn step(&mut self) {
        let (now, mut out) = (self.now, Vec::new());
        let mut result = Ok(());
        for (_, way, mut datagram) in self.in_flight.extract_if(.., |(at, ..)| *at <= now) {
            match way {
                Way::Up => self.server.handle_datagram(now, address(1), &mut datagram, |reply| {
                    out.push((Way::Down, reply.to_vec()));
                }),
                Way::Down => result = result.and(self.client.handle_datagram(now, &mut datagram)),
            }
        }
        self.server.flush(now, true, |_, datagram| out.push((Way::Down, datagram.to_vec())));
        let flushed = self.client.flush(now, |datagram| out.push((Way::Up, datagram.to_vec())));
        self.client_fault = self.client_fault.or(result.and(flushed).err());
        for (way, datagram) in out {
            if !(self.loses)(way, &datagram) {
                self.in_flight.push((now + self.delay, way, datagram.clone()));
            }
            self.sent.push((way, datagram));
        }
        let events = std::iter::from_fn(|| self.server.poll_event());
        self.events.extend(events.filter(|(id, _)| *id == self.id).map(|(_, event)| event));
        self.received.extend(std::iter::from_fn(|| self.client.poll_message()).map(Vec::from));
    }

    fn count(&self, way: Way) -> usize {
        self.sent.iter().filter(|(sent, _)| *sent == way).count()
    }

    fn server_fault(&self) -> Option<Fault> {
        match self.events.last()? {
            LinkEvent::Ended(fault) => Some(*fault),
            _ => None,
        }
    }
}
