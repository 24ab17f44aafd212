//! The config file, with environment variables over it and flags over those.

use bullpen_shared::text::{Text, TomlFault, from_toml};
use toml::{Table, Value};

use super::{Config, template};

const PREFIX: &str = "BULLPEN_";

pub struct Layers(Table);

impl Layers {
    pub fn from_file(text: &str) -> Result<Self, TomlFault> {
        Config::parse(text).and_then(|_| from_toml(text)).map(Self)
    }

    /// `BULLPEN_LIMITS_PLAYERS` sets `limits.players`. An empty one sets nothing.
    pub fn take_environment(
        &mut self,
        variables: impl Iterator<Item = (String, String)>,
    ) -> Result<(), String> {
        let keys = keys();
        for (name, value) in variables.filter(|(_, value)| !value.is_empty()) {
            let Some(rest) = name.strip_prefix(PREFIX) else { continue };
            let set = match keys.iter().find(|key| key.replace('.', "_").eq_ignore_ascii_case(rest))
            {
                Some(key) => self.set(key, &value),
                None if rest.starts_with("LIMITS_") || rest.starts_with("GAMES_") => Err(unknown()),
                None if keys.iter().any(|key| {
                    strsim::osa_distance(&key.to_uppercase(), rest) <= 2 && rest.len() > 4
                }) =>
                {
                    Err(unknown())
                }
                // Another program's: Kubernetes makes some, for one.
                None => Ok(()),
            };
            set.map_err(|cause| format!("Cannot use {}: {cause}.", &*Text::excerpt(&name)))?;
        }
        Ok(())
    }

    /// `value` needs no quotes.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        keys().iter().any(|known| known == key).then_some(()).ok_or_else(unknown)?;
        let read = |value: &Value| Self::from_file(&format!("{key} = {value}"));
        let bare = match value.trim() {
            "on" => "true",
            "off" => "false",
            other => other,
        };
        let layer = read(&value.into()).or_else(|as_text| match bare.parse() {
            Ok(bare) => read(&bare),
            Err(_) => Err(as_text),
        });
        merge(&mut self.0, layer.map_err(|fault| fault.cause)?.0);
        Ok(())
    }

    pub fn config(&self) -> Config {
        Config::parse(&self.0.to_string()).expect("each layer has been checked")
    }

    /// Every setting that has a value, as a config file. The password is left out.
    pub fn in_force(&self) -> String {
        let mut all: Table = from_toml(&defaults()).expect("our own file");
        merge(&mut all, self.0.clone());
        let password = all.remove("password").map_or("", |_| "# A password is set.\n");
        format!("{password}{all}")
    }
}

fn unknown() -> String {
    "there is no such setting; config.toml lists them all".into()
}

/// The template, with its settings in force.
pub(super) fn defaults() -> String {
    template().replace("\n# ", "\n## ").replace("\n#", "\n")
}

/// Taken from the template, so that none can be set that it doesn't explain.
fn keys() -> Vec<String> {
    fn dotted(prefix: &str, table: &Table) -> Vec<String> {
        let within = |(key, value): (&String, &Value)| match value {
            Value::Table(inner) => dotted(&format!("{prefix}{key}."), inner),
            _ => vec![format!("{prefix}{key}")],
        };
        table.iter().flat_map(within).collect()
    }
    dotted("", &from_toml(&defaults().replace("# Example: ", "")).expect("our own file"))
}

fn merge(under: &mut Table, over: Table) {
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => merge(under, over),
            (_, value) => drop(under.insert(key, value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_environment(file: &str, variables: &[(&str, &str)]) -> Result<Layers, String> {
        let mut layers = Layers::from_file(file).unwrap();
        let variables = variables.iter().map(|&(name, value)| (name.into(), value.into()));
        layers.take_environment(variables).map(|()| layers)
    }

    #[test]
    fn a_flag_wins_over_a_variable_and_that_over_the_file() {
        let file = "[limits]\nplayers = 1\nrooms = 1\nbots = 1";
        let variables = [
            ("BULLPEN_LIMITS_ROOMS", "2"),
            ("BULLPEN_LIMITS_BOTS", "2"),
            ("BULLPEN_NAME", "204"),
            ("BULLPEN_PASSWORD", "a\"b"),
            ("BULLPEN_METRICS", "9717"),
            ("BULLPEN_GREETING", ""),
        ];
        let mut layers = with_environment(file, &variables).unwrap();
        layers.set("limits.bots", "3").unwrap();
        let Config { limits, name, password, metrics, greeting, .. } = layers.config();
        assert_eq!((limits.players.get(), limits.rooms.get(), limits.bots), (1, 2, 3));
        assert_eq!((name.as_deref(), greeting), (Some("204"), None));
        assert_eq!(password, Some(bullpen_shared::gate::Password::new("a\"b")));
        assert_eq!(metrics.unwrap().0.to_string(), "127.0.0.1:9717");
        let shown = layers.in_force();
        assert!(!shown.contains("a\"b") && Config::parse(&shown).unwrap().limits == limits);
    }

    #[test]
    fn a_fault_names_its_variable_and_cause() {
        for (name, value, cause) in [
            ("BULLPEN_TICK_RATE", "5", "expected 10 to 1000"),
            ("BULLPEN_LIMITS_PLAYERS", "many", "expected a whole number above zero"),
            ("BULLPEN_LIMITS_PLAYER", "5", "no such setting"),
            ("BULLPEN_GAMES_BASEBALL_DIGITS", "9", "expected 3..5"),
            ("BULLPEN_PASWORD", "x", "no such setting"),
            ("BULLPEN_PASSWORD", " ", "cannot be blank"),
        ] {
            let fault = with_environment("", &[(name, value)]).err().unwrap();
            assert!(fault.contains(name) && fault.contains(cause), "{fault}");
        }
    }
}
