//! Room settings. One description of each serves `/create`, the config file and the window's form.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Format, GameKind};
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: &'static str,
    pub values: Values,
    pub default: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Number {
        min: u16,
        max: u16,
    },
    /// 0 is off and 1 is on.
    Switch,
    /// A value is an index into these.
    Choice(&'static [&'static str]),
}

/// The settings that belong to the room and not to its game.
pub mod room {
    use super::Setting;

    pub const PUBLIC: Setting = Setting::switch("public", false);
    pub const PAUSE: Setting = Setting::number("pause", 0, 60, 3);
    /// Reads as on when the host starts the table.
    pub const HOST_STARTS: Setting = Setting::choice("start", &["auto", "host"]);
}

impl Setting {
    pub const fn number(key: &'static str, min: u16, max: u16, default: u16) -> Self {
        Self { key, values: Values::Number { min, max }, default }
    }

    pub const fn switch(key: &'static str, default: bool) -> Self {
        Self { key, values: Values::Switch, default: default as u16 }
    }

    /// The first choice is the default.
    pub const fn choice(key: &'static str, choices: &'static [&'static str]) -> Self {
        Self { key, values: Values::Choice(choices), default: 0 }
    }
}

impl Values {
    pub fn range(self) -> std::ops::RangeInclusive<u16> {
        match self {
            Self::Number { min, max } => min..=max,
            Self::Switch => 0..=1,
            Self::Choice(choices) => 0..=choices.len() as u16 - 1,
        }
    }

    /// A value as it is typed.
    pub fn spell(self, value: u16) -> String {
        match self {
            Self::Number { .. } => value.to_string(),
            Self::Switch => if value == 0 { "off" } else { "on" }.into(),
            Self::Choice(choices) => choices[usize::from(value)].into(),
        }
    }

    fn parse(self, text: &str) -> Option<u16> {
        match (self, text.to_lowercase().as_str()) {
            (Self::Number { .. }, text) => text.parse().ok().filter(|n| self.range().contains(n)),
            (Self::Switch, "on" | "true" | "yes" | "1") => Some(1),
            (Self::Switch, "off" | "false" | "no" | "0") => Some(0),
            (_, text) => self.range().find(|&value| self.spell(value) == text),
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number { min, max } => write!(f, "{min}..{max}"),
            Self::Switch => f.write_str("on|off"),
            Self::Choice(choices) => f.write_str(&choices.join("|")),
        }
    }
}

impl GameKind {
    /// Every setting that a room of this game has.
    pub fn settings(self) -> impl Iterator<Item = &'static Setting> {
        let of_room: &[Setting] = match self.format() {
            Format::Table { .. } => &[room::PAUSE, room::HOST_STARTS, room::PUBLIC],
            Format::Match => &[room::PUBLIC],
        };
        self.own_settings().iter().chain(of_room)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingFault {
    #[error("unknown setting `{key}`, expected one of {known}")]
    Unknown { key: Text, known: Text },
    #[error("`{key}` cannot be `{value}`, expected {expected}")]
    Value { key: Text, value: Text, expected: Text },
}

/// A game, and a valid value for each of its settings.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(GameKind, Vec<u16>)")]
pub struct Settings(GameKind, SmallVec<[u16; 12]>);

impl Settings {
    pub fn defaults(game: GameKind) -> Self {
        Self(game, game.settings().map(|setting| setting.default).collect())
    }

    /// `KEY=VALUE` for each, with spaces between.
    pub fn spelled(&self) -> String {
        let pairs = self.iter().map(|(it, value)| format!("{}={}", it.key, it.values.spell(value)));
        pairs.collect::<Vec<_>>().join(" ")
    }

    pub fn from_spelled(game: GameKind, spelled: &str) -> Result<Self, SettingFault> {
        let mut settings = Self::defaults(game);
        let mut pairs = spelled.split(' ').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        pairs.try_for_each(|(key, value)| settings.set(key, value)).map(|()| settings)
    }

    pub fn game(&self) -> GameKind {
        self.0
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingFault> {
        let mut settings = self.0.settings().zip(&mut self.1);
        let Some((setting, slot)) = settings.find(|(s, _)| s.key.eq_ignore_ascii_case(key)) else {
            let known = self.0.settings().map(|s| s.key).collect::<Vec<_>>().join(", ");
            let [key, known] = [key, &known].map(Text::excerpt);
            return Err(SettingFault::Unknown { key, known });
        };
        *slot = setting.values.parse(value).ok_or_else(|| {
            let expected = setting.values.to_string();
            let [key, value, expected] = [setting.key, value, &expected].map(Text::excerpt);
            SettingFault::Value { key, value, expected }
        })?;
        Ok(())
    }

    pub fn switch_on(&mut self, switch: &Setting) {
        self.set(switch.key, "on").expect("a switch that this game's rooms have");
    }

    /// A setting that this game's rooms don't offer has its default.
    pub fn get(&self, setting: &Setting) -> u16 {
        let found = self.iter().find(|(offered, _)| offered.key == setting.key);
        found.map_or(setting.default, |(_, value)| value)
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        self.get(setting) != 0
    }

    pub fn seconds(&self, setting: &Setting) -> Duration {
        Duration::from_secs(self.get(setting).into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting, u16)> {
        self.0.settings().zip(self.1.iter().copied())
    }
}

impl TryFrom<(GameKind, Vec<u16>)> for Settings {
    type Error = &'static str;

    fn try_from((game, values): (GameKind, Vec<u16>)) -> Result<Self, Self::Error> {
        let settings = Self(game, values.into());
        let valid = settings.1.len() == game.settings().count()
            && settings.iter().all(|(setting, value)| setting.values.range().contains(&value));
        valid.then_some(settings).ok_or("settings out of range")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec;

    #[test]
    fn every_value_reads_back_as_it_is_spelled() {
        for &game in GameKind::ALL {
            let mut settings = Settings::defaults(game);
            for setting in game.settings() {
                assert!(setting.values.range().contains(&setting.default));
                for value in setting.values.range() {
                    let typed = setting.values.spell(value).to_uppercase();
                    settings.set(&setting.key.to_uppercase(), &typed).unwrap();
                    assert_eq!(settings.get(setting), value);
                }
            }
        }
    }

    #[test]
    fn settings_from_a_peer_are_checked() {
        let good = Settings::defaults(GameKind::Baseball);
        assert_eq!(codec::decode(&codec::encode(&good)), Ok(good.clone()));
        for values in [vec![], vec![999; good.1.len()]] {
            assert!(codec::decode::<Settings>(&codec::encode(&(good.0, values))).is_err());
        }
    }
}
