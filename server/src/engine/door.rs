//! Who is given a token, and how fast a network may guess.

use std::net::IpAddr;

use bullpen_shared::gate::{Answer, Denial, Fingerprint, Hello, Password};
use bullpen_shared::link::ClientId;
use bullpen_shared::protocol::Request;

use super::allowance::Allowance;
use super::{Engine, network_of};
use crate::config::{Config, Limits};
use crate::log::Entry;

/// Enough for a class that has been told the wrong one.
const WRONG_PASSWORDS_PER_HOUR: u32 = 200;
const WRONG_CODES_PER_HOUR: u32 = 300;

pub(super) struct Door {
    limits: Limits,
    password: Option<Password>,
    wrong_passwords: Allowance,
    wrong_codes: Allowance,
    new_players: Allowance,
}

impl Door {
    pub fn new(config: &Config) -> Self {
        Self {
            limits: config.limits,
            password: config.password,
            wrong_passwords: Allowance::per_hour(WRONG_PASSWORDS_PER_HOUR),
            wrong_codes: Allowance::per_hour(WRONG_CODES_PER_HOUR),
            new_players: Allowance::per_hour(config.limits.new_players_per_address.get()),
        }
    }
}

impl Engine {
    /// Answers a player who has proven `key` at the gate.
    pub fn admit(&mut self, key: Fingerprint, address: IpAddr, hello: Hello) -> Answer {
        let now = self.clock.uptime();
        if let Some(unused) = self.admissions.withdraw(key) {
            self.link.close(now, unused);
        }
        let network = network_of(address);
        let checked = self
            .check_password(key, network, hello.password)
            .and_then(|()| self.check_place(key, network));
        checked.inspect_err(|&denial| self.note(Entry::Denied { key, denial }))?;
        let (client, token) = self.link.invite(now);
        self.admissions.expect(client, key, address, hello);
        Ok(token)
    }

    fn check_password(
        &mut self,
        key: Fingerprint,
        network: IpAddr,
        given: Option<Password>,
    ) -> Result<(), Denial> {
        let (now, Some(password)) = (self.clock.uptime(), self.door.password) else {
            return Ok(());
        };
        let given = given.ok_or(Denial::NeedsPassword)?;
        // A neighbour's guessing must not keep a player from their seat.
        if self.door.wrong_passwords.is_spent(now, network) && !self.hall.is_present(key) {
            return Err(Denial::TooManyTries);
        } else if !password.matches(&given) {
            self.door.wrong_passwords.spend(now, network);
            return Err(Denial::WrongPassword);
        }
        Ok(())
    }

    fn check_place(&mut self, key: Fingerprint, network: IpAddr) -> Result<(), Denial> {
        let (now, limits) = (self.clock.uptime(), self.door.limits);
        let players = self.hall.census().players + self.admissions.expected();
        if self.is_banned(key, Some(network)) {
            return Err(Denial::Banned);
        } else if self.closing {
            return Err(Denial::Closing);
        } else if self.clock.frozen {
            return Err(Denial::DiskFailing);
        } else if self.admissions.connections_from(network) >= limits.connections_per_address.get()
        {
            return Err(Denial::TooManyFromAddress);
        } else if self.hall.is_present(key) {
            return Ok(());
        } else if players >= limits.players.get() {
            return Err(Denial::Full);
        }
        let account = self.store.account(key);
        match self.read(account).or(Err(Denial::DiskFailing))? {
            Some(_) => Ok(()),
            None if self.door.new_players.is_spent(now, network) => Err(Denial::TooManyNewPlayers),
            None => {
                self.door.new_players.spend(now, network);
                Ok(())
            }
        }
    }

    /// Whether to refuse a request for a room, since its network has tried too many wrong codes.
    pub(super) fn guesses_codes(&mut self, client: ClientId, request: &Request) -> bool {
        let (Request::Join(Some(code)) | Request::Watch(code)) = *request else { return false };
        let (now, is_listed) = (self.clock.uptime(), self.hall.is_listed(code));
        let Some(network) = self.admissions.network(client).filter(|_| is_listed != Some(true))
        else {
            return false;
        };
        let is_spent = self.door.wrong_codes.is_spent(now, network);
        if is_listed.is_none() && !is_spent {
            self.door.wrong_codes.spend(now, network);
        }
        is_spent
    }
}
