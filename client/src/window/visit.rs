//! One stay on a server, which may be the one inside this program.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard};

use bullpen_server::config::{Config, Listen};
use bullpen_server::host::{ListenFault, Server, StartFault};
use bullpen_shared::address::Address;
use bullpen_shared::gate::Password;
use bullpen_shared::text::Text;

use super::model::Model;
use super::waker::Waker;
use crate::net::{Client, Profile};
use crate::session::{Failure, Options};

const ALONE: &str = "/create baseball chances=9 reveal=on";
/// A bot doesn't mind waiting while the cards are read, or a round is looked back on.
const UNHURRIED: &str = "[games]
baseball = { seconds = 60, pause = 8, reveal = 'on' }
virus = { seconds = 120 }
duel = { seconds = 180, setup_seconds = 180 }";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Destination {
    Alone,
    /// The main menu of a server that only this computer can reach.
    Offline,
    Host,
    Server(Address),
}

/// The client is dropped first, so that it leaves before its own server closes.
pub(super) struct Visit {
    pub client: Client,
    pub address: Address,
    model: Arc<Mutex<Model>>,
    /// `None` when playing alone too: there is nobody to ask about.
    hosted: Option<Server>,
    alone: Option<Server>,
}

impl Visit {
    pub fn begin(
        destination: Destination,
        profile: &Arc<Profile>,
        name: Option<String>,
        password: Option<Password>,
        waker: Waker,
    ) -> Result<Self, Failure> {
        let settings = if destination == Destination::Offline { UNHURRIED } else { "" };
        let serve = |listen| {
            let mut config = Config::parse(settings).expect("our own settings");
            (config.listen, config.name) = (listen, name.as_deref().map(Text::excerpt));
            Server::start(config, &profile.server_folder())
        };
        let sits_down = destination == Destination::Alone;
        let (address, hosted, alone) = match destination {
            Destination::Server(address) => (address, None, None),
            Destination::Alone | Destination::Offline => {
                let server = serve(Listen::At((Ipv4Addr::LOCALHOST, 0).into()))?;
                (server.local_invite(), None, Some(server))
            }
            Destination::Host => {
                let server = match serve(Listen::default()) {
                    Err(StartFault::Listen(ListenFault::InUse(_))) => {
                        serve(Listen::Everywhere { port: 0 })
                    }
                    started => started,
                }?;
                (server.local_invite(), Some(server), None)
            }
        };
        let invite = hosted.as_ref().and_then(|server| server.invites().into_iter().next());
        let (run, invite) = (rand::random(), invite.unwrap_or_else(|| address.clone()));
        let options = Options { name, password, address: invite, run, loads_itself: true };
        let model = Arc::new(Mutex::new(Model::new(alone.is_none())));
        let shown = model.clone();
        let client = Client::start(address.clone(), profile.clone(), options, move |output| {
            shown.lock().expect("the window has not panicked").apply(output);
            waker.wake();
        })?;
        client.with(|session, _| session.browse(0));
        if sits_down {
            // A window that was killed goes on with the round that it had.
            let remote = client.clone();
            std::thread::Builder::new().name("alone".into()).spawn(move || {
                remote.wait_until_settled();
                remote.with(|session, now| {
                    if session.replica().is_some_and(|me| me.room.is_none()) {
                        session.type_line(now, ALONE);
                    }
                });
            })?;
        }
        Ok(Self { client, address, model, hosted, alone })
    }

    pub fn model(&self) -> MutexGuard<'_, Model> {
        self.model.lock().expect("the client has not panicked")
    }

    /// Whether the server would outlive this program.
    pub fn is_elsewhere(&self) -> bool {
        self.hosted.is_none() && self.alone.is_none()
    }

    pub fn is_hosting(&self) -> bool {
        self.hosted.is_some()
    }

    /// How many others would lose their games if this visit ended.
    pub fn guests(&self) -> usize {
        self.hosted.as_ref().map_or(0, |server| server.census().players.saturating_sub(1))
    }
}

impl From<StartFault> for Failure {
    fn from(fault: StartFault) -> Self {
        match fault {
            StartFault::File(fault) => fault.into(),
            StartFault::System(error) | StartFault::Listen(ListenFault::Other(_, error)) => {
                error.into()
            }
            StartFault::Listen(ListenFault::InUse(_)) => {
                std::io::Error::from(std::io::ErrorKind::AddrInUse).into()
            }
        }
    }
}
