//! The operator's orders. Each is answered in English, as the log is written.

use std::net::IpAddr;

use bullpen_shared::gate::Fingerprint;
use bullpen_shared::protocol::{Goodbye, Notice};
use bullpen_shared::text::{Name, Text, clean};
use serde::{Deserialize, Serialize};

use super::Engine;
use crate::hall::Census;
use crate::journal::{Penalty, Sanction};
use crate::log::Entry;

/// A `PLAYER` is a name, or the key that `players` and the log show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Subcommand)]
pub enum Order {
    /// Say how the server is
    Status,
    /// List who is here: name, key, address and room, with tabs between
    Players,
    /// Disconnect a player, who loses any match that they are in
    Kick { player: String },
    /// Disconnect a player and keep them out, also after a restart
    Ban {
        player: String,
        /// Keep out everybody at their address too. A new key is easy to make.
        #[arg(long)]
        address: bool,
    },
    /// Lift a ban
    Unban { player: String },
    /// Keep a player from chatting, also after a restart
    Mute { player: String },
    /// Let a player chat again
    Unmute { player: String },
    /// List the bans and mutes
    Bans,
    /// Tell everybody something
    Say {
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Start no new games, and exit when the last one ends
    Drain,
    /// Print the figures that Prometheus would get
    Metrics,
}

pub type Reply = Result<String, String>;

impl Engine {
    /// What it changes is sent in the next step.
    pub fn obey(&mut self, order: Order) -> Reply {
        let (now, is_a_question) = (
            self.clock.now(),
            matches!(order, Order::Status | Order::Players | Order::Bans | Order::Metrics),
        );
        if self.clock.frozen && !is_a_question {
            return Err("The server is shutting down, or cannot write to its disk.".into());
        }
        let said = match order {
            Order::Status => self.status(),
            Order::Players => self.list_players(),
            Order::Bans => self.list_sanctions(),
            Order::Metrics => self.metrics.render(self.census()),
            Order::Kick { player } => {
                let (key, name) = self.find(&player)?;
                self.hall
                    .is_present(key)
                    .then_some(())
                    .ok_or(format!("{} is not here.", &*name))?;
                self.hall.expel(now, key, Goodbye::Kicked);
                format!("kicked {}", &*name)
            }
            Order::Ban { player, address } => self.impose(&player, Penalty::Ban, address)?,
            Order::Mute { player } => self.impose(&player, Penalty::Mute, false)?,
            Order::Unban { player } => self.lift(&player, Penalty::Ban)?,
            Order::Unmute { player } => self.lift(&player, Penalty::Mute)?,
            Order::Say { words } => {
                let text = Text::new(&words.join(" ")).ok().filter(|text| !text.is_empty());
                let text = text.ok_or(format!("Say from 1 to {} characters.", Text::MAX_CHARS))?;
                self.hall.proclaim(now, &Notice::Operator { text });
                format!("told {} players", self.census().players)
            }
            Order::Drain => {
                self.hall.drain(now);
                self.condition()
            }
        };
        if !is_a_question {
            self.note(Entry::Ordered(Text::excerpt(&said)));
        }
        Ok(said)
    }

    pub fn is_drained(&self) -> bool {
        self.hall.left_to_drain() == Some(0)
    }

    /// `ok`, or why not.
    pub fn condition(&self) -> String {
        match self.hall.left_to_drain() {
            _ if self.closing => "shutting down".into(),
            _ if self.clock.frozen => "cannot write to the disk".into(),
            Some(games) => format!("draining (games left: {games})"),
            None => "ok".into(),
        }
    }

    pub(super) fn is_banned(&self, key: Fingerprint, network: Option<IpAddr>) -> bool {
        let covers =
            |ban: &Sanction| ban.key == key || (ban.network.is_some() && ban.network == network);
        self.sanctions.values().any(|it| it.penalty == Penalty::Ban && covers(it))
    }

    pub(super) fn enforce(&mut self, sanction: Sanction) {
        self.hall.silenced.extend((sanction.penalty == Penalty::Mute).then_some(sanction.key));
        self.sanctions.insert((sanction.key, sanction.penalty), sanction);
    }

    fn status(&self) -> String {
        let Census { players, bots, rooms, tickets } = self.census();
        let (version, seconds) = (env!("CARGO_PKG_VERSION"), self.clock.uptime().as_secs());
        format!(
            "condition: {}\nversion: {version}\nuptime: {seconds} s\nplayers: {players}\nbots: {bots}\nrooms: {rooms}\nqueued: {tickets}",
            self.condition()
        )
    }

    fn list_players(&self) -> String {
        let lines = self.hall.present().into_iter().map(|player| {
            let network = player.client.and_then(|client| self.admissions.network(client));
            let address = network.map_or("away".into(), |network| network.to_string());
            let room = player.room.map_or("lobby".into(), |code| code.to_string());
            format!("{}\t{}\t{address}\t{room}\n", player.name, player.key)
        });
        lines.collect()
    }

    fn list_sanctions(&self) -> String {
        let line = |Sanction { key, penalty, name, network }: &Sanction| {
            let network = network.map(|network| format!("\t{network}")).unwrap_or_default();
            format!("{}\t{}\t{key}{network}\n", <&str>::from(penalty), &**name)
        };
        self.sanctions.values().map(line).collect()
    }

    fn find(&mut self, player: &str) -> Result<(Fingerprint, Text), String> {
        let player = clean(player);
        let account = match (Fingerprint::parse(&player), Name::new(&player)) {
            (Some(key), _) => self.store.account(key),
            (None, Ok(name)) => self.store.account_named(&name),
            (None, Err(_)) => Ok(None),
        };
        let account = account.map_err(|fault| format!("The database cannot be read ({fault})."))?;
        let unknown = || format!("No player has the name or key {:?}.", &*Text::excerpt(&player));
        account.map(|it| (it.key, Text::excerpt(&it.name))).ok_or_else(unknown)
    }

    fn impose(&mut self, player: &str, penalty: Penalty, with_address: bool) -> Reply {
        let (key, name) = self.find(player)?;
        let client =
            self.hall.present().into_iter().find(|it| it.key == key).and_then(|it| it.client);
        let network =
            client.and_then(|client| self.admissions.network(client)).filter(|_| with_address);
        if with_address && network.is_none() {
            return Err(format!("{} is not connected, so their address is not known.", &*name));
        }
        let network =
            network.or(self.sanctions.get(&(key, penalty)).and_then(|earlier| earlier.network));
        let sanction = Sanction { key, penalty, name: name.clone(), network };
        self.store.impose(&sanction).map_err(|fault| format!("It cannot be stored ({fault})."))?;
        self.enforce(sanction);
        if penalty == Penalty::Mute {
            return Ok(format!("muted {}", &*name));
        }
        for player in self.hall.present() {
            if self.is_banned(player.key, player.client.and_then(|it| self.admissions.network(it)))
            {
                self.hall.expel(self.clock.now(), player.key, Goodbye::Banned);
            }
        }
        Ok(format!(
            "banned {}{}",
            &*name,
            network.map(|it| format!(" and {it}")).unwrap_or_default()
        ))
    }

    fn lift(&mut self, player: &str, penalty: Penalty) -> Reply {
        let ((key, name), kind) = (self.find(player)?, <&str>::from(penalty));
        if !self.sanctions.contains_key(&(key, penalty)) {
            return Err(format!("There is no {kind} on {}.", &*name));
        }
        self.store.lift(key, penalty).map_err(|fault| format!("It cannot be stored ({fault})."))?;
        self.sanctions.remove(&(key, penalty));
        if penalty == Penalty::Mute {
            self.hall.silenced.remove(&key);
        }
        Ok(format!("lifted the {kind} on {}", &*name))
    }
}
