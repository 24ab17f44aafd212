//! Messages in one language, by their ids.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Ko,
}

impl Language {
    pub fn of_system() -> Self {
        let korean = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ko"));
        if korean { Self::Ko } else { Self::En }
    }

    pub fn own_name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Ko => "한국어",
        }
    }
}

/// The values for a message's `{ $placeholders }`.
pub type Args<'a> = &'a [(&'a str, FluentValue<'a>)];

pub struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Words {
    pub(crate) fn from_sources(
        language: Language,
        sources: impl Iterator<Item = &'static str>,
    ) -> Self {
        let locale = if language == Language::Ko { "ko" } else { "en" };
        let mut bundle =
            FluentBundle::new_concurrent(vec![locale.parse().expect("a language tag")]);
        // The marks would reach terminals and scripts as stray characters.
        bundle.set_use_isolating(false);
        for source in sources {
            let resource = FluentResource::try_new(source.into()).expect("our messages parse");
            bundle.add_resource(resource).expect("no message is defined twice");
        }
        Self { language, bundle }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    pub fn with(&self, id: &str, args: Args) -> String {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message {id}");
        let Some(pattern) = pattern else { return id.into() };
        let (args, mut errors) = (FluentArgs::from_iter(args.iter().cloned()), Vec::new());
        let text = self.bundle.format_pattern(pattern, Some(&args), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        text.into_owned()
    }

    /// Words an enum's variant with the message `prefix-variant`. Its fields are the arguments.
    pub fn variant(&self, prefix: &str, variant: &impl Serialize, more: Args) -> String {
        let (name, fields) = split_variant(variant);
        let fields = fields.as_object().into_iter().flatten().map(|(key, value)| {
            let text = || value.as_str().unwrap_or_default().into();
            (key.as_str(), value.as_u64().map_or_else(text, FluentValue::from))
        });
        self.with(
            &format!("{prefix}-{name}"),
            &fields.chain(more.iter().cloned()).collect::<Vec<_>>(),
        )
    }
}

/// A variant's name in snake case, and what it holds.
pub(crate) fn split_variant(variant: &impl Serialize) -> (String, Value) {
    match serde_json::to_value(variant).expect("our enums are plain data") {
        Value::String(name) => (name, Value::Null),
        Value::Object(object) => object.into_iter().next().unwrap_or_default(),
        other => panic!("{other} is no enum"),
    }
}
