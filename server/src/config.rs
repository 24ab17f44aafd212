//! The server's settings and limits.

mod addresses;
mod layers;

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use bullpen_shared::games::{Content, GameKind, Settings};
use bullpen_shared::gate::Password;
use bullpen_shared::text::{Text, TomlFault, from_toml};
use serde::Deserialize;
use toml::{Spanned, Value};

pub use self::addresses::{Listen, MetricsAddress, PublicAddress};
pub use self::layers::Layers;
use crate::clock::TickRate;

/// The config file that a first start writes: every setting, explained and commented out.
pub fn template() -> String {
    let mut text = include_str!("../config.toml").to_owned();
    for &game in GameKind::ALL {
        text += &format!("[games.{game}]\n");
        for (setting, value) in Settings::defaults(game).iter() {
            let spelled = setting.values.spell(value);
            let value = spelled.parse().map_or(Value::String(spelled), Value::Integer);
            text += &format!("#{} = {value}  # {}\n", setting.key, setting.values);
        }
        text += "\n";
    }
    text
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub name: Option<Text>,
    /// Said to each player who arrives.
    pub greeting: Option<Text>,
    #[serde(deserialize_with = "password")]
    pub password: Option<Password>,
    /// Whether to be seen on the local network.
    pub announce: OnByDefault,
    pub listen: Listen,
    pub public_address: Option<PublicAddress>,
    /// A card file for the host to read, and hand to [`set_content`](Self::set_content).
    pub cards: Option<PathBuf>,
    pub tick_rate: TickRate,
    pub metrics: Option<MetricsAddress>,
    pub log_format: LogFormat,
    pub log_secrets: bool,
    /// Finished matches are deleted when they are this old.
    pub keep_days: Option<NonZeroU32>,
    pub limits: Limits,
    /// Checked by [`parse`](Self::parse), which moves it into `room_defaults`.
    games: BTreeMap<GameKind, BTreeMap<String, Spanned<Value>>>,
    #[serde(skip)]
    room_defaults: BTreeMap<GameKind, Settings>,
    #[serde(skip)]
    content: BTreeMap<GameKind, Content>,
}

fn password<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Password>, D::Error> {
    let typed = Text::deserialize(from)?;
    let blank = || serde::de::Error::custom("a password cannot be blank: leave it out for none");
    (!typed.is_empty()).then(|| Some(Password::new(&typed))).ok_or_else(blank)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct OnByDefault(pub bool);

impl Default for OnByDefault {
    fn default() -> Self {
        Self(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub players: NonZeroUsize,
    pub connections_per_address: NonZeroUsize,
    pub new_players_per_address: NonZeroU32,
    pub handshakes: NonZeroUsize,
    pub rooms: NonZeroUsize,
    pub bots: usize,
    pub spectators_per_room: usize,
    pub requests_per_second: NonZeroU32,
    pub chat_lines_per_second: NonZeroU32,
    pub lookups_per_second: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Self {
        let count = |n| NonZeroUsize::new(n).expect("a default above zero");
        let rate = |n| NonZeroU32::new(n).expect("a default above zero");
        Self {
            players: count(10_000),
            connections_per_address: count(256),
            new_players_per_address: rate(1000),
            handshakes: count(512),
            rooms: count(10_000),
            bots: 2000,
            spectators_per_room: 1000,
            requests_per_second: rate(200),
            chat_lines_per_second: rate(10),
            lookups_per_second: rate(20),
        }
    }
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, TomlFault> {
        let mut config: Self = from_toml(text)?;
        for (game, values) in std::mem::take(&mut config.games) {
            let mut settings = Settings::defaults(game);
            for (key, value) in values {
                let typed = value.get_ref();
                let typed = typed.as_str().map_or_else(|| typed.to_string(), str::to_owned);
                let set = settings.set(&key, &typed);
                set.map_err(|error| TomlFault::at(text, value.span().start, &error.to_string()))?;
            }
            config.room_defaults.insert(game, settings);
        }
        Ok(config)
    }

    /// Replaces what one game is played with.
    pub fn set_content(&mut self, content: Content) {
        self.content.insert(content.game(), content);
    }

    pub fn content(&self, game: GameKind) -> Content {
        self.content.get(&game).cloned().unwrap_or_else(|| Content::built_in(game))
    }

    /// What a room of `game` starts from.
    pub fn room_defaults(&self, game: GameKind) -> Settings {
        self.room_defaults.get(&game).cloned().unwrap_or_else(|| Settings::defaults(game))
    }
}

#[cfg(test)]
mod tests {
    use bullpen_shared::games::baseball::{SECONDS, ZERO};

    use super::*;

    #[test]
    fn the_template_shows_the_true_default_of_every_room_setting_and_limit() {
        let uncommented = layers::defaults();
        let mut config = Config::parse(&uncommented).unwrap();
        for &game in GameKind::ALL {
            assert_eq!(config.room_defaults.remove(&game), Some(Settings::defaults(game)));
            let section = uncommented.split(&format!("[games.{game}]")).nth(1).unwrap();
            assert!(game.settings().all(|s| section.contains(&format!("\n{} = ", s.key))));
        }
        assert_eq!(config, Config::default());
    }

    #[test]
    fn room_settings_take_toml_values() {
        let config = Config::parse("[games.baseball]\r\nseconds = 20\r\nzero = true").unwrap();
        let settings = config.room_defaults(GameKind::Baseball);
        assert_eq!((settings.get(&SECONDS), settings.is_on(&ZERO)), (20, true));
    }

    #[test]
    fn a_fault_names_its_line_and_cause() {
        for (text, line, cause) in [
            ("tick_rate =\u{a0}60", 1, "non-breaking"),
            ("\ntick_rate = 0", 2, "expected 10 to 1000"),
            ("[limits]\n\nplayer = 5", 3, "unknown key `player`"),
            ("[limits]\nplayers = 0", 2, "expected a whole number above zero"),
            ("public_address = 'a/b'", 1, "expected a host name"),
            ("listen = \"everywhere\"", 1, "expected an IP address"),
            ("\n[games.chess]", 2, "unknown value `chess`"),
            ("[games.baseball]\ndigits = 9", 2, "expected 3..5"),
            ("[games.baseball]\n\ncolour = 1", 3, "unknown setting `colour`"),
        ] {
            let fault = Config::parse(text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault}");
        }
    }
}
