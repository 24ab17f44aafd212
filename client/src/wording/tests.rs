use std::collections::{BTreeMap, BTreeSet};

use bullpen_shared::address::AddressFault;
use bullpen_shared::games::GameKind;
use bullpen_shared::protocol::{Notice, Refusal};
use strum::VariantNames;

use super::*;
use crate::session::commands::{command_name, usages};
use crate::session::{Failure, Mistake};

/// Each message's id, and the placeholders in it.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in sources(language).flat_map(str::lines).filter(|line| !line.starts_with('#')) {
        if line.starts_with(char::is_alphabetic) {
            id = line.split(' ').next().unwrap();
        }
        let names = line.split('$').skip(1).filter_map(|rest| rest.split(' ').next());
        messages.entry(id).or_default().extend(names);
    }
    messages
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_placeholders() {
    let [english, korean] = [Language::En, Language::Ko].map(messages);
    let differing: Vec<_> = english
        .keys()
        .chain(korean.keys())
        .filter(|&id| english.get(id) != korean.get(id))
        .collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn every_variant_command_and_setting_has_its_message() {
    let ids = |prefix: &str, names: &[&str]| -> Vec<_> {
        names.iter().map(|name| format!("{prefix}-{name}")).collect()
    };
    let mut wanted = [
        ids("notice", Notice::VARIANTS),
        ids("refused", Refusal::VARIANTS),
        ids("refused", Mistake::VARIANTS),
        ids("failure", Failure::VARIANTS),
        ids("address", AddressFault::VARIANTS),
        ids("help", &usages().map(command_name).collect::<Vec<_>>()),
    ]
    .concat();
    for (game, events, refusals) in games::variant_names() {
        wanted
            .extend(ids(&game.to_string(), &[events, &["name", "blurb", "how", "guide"]].concat()));
        wanted.extend(ids(&format!("{game}-refused"), refusals));
    }
    let settings = GameKind::ALL.iter().flat_map(|game| game.settings());
    wanted.extend(settings.map(|setting| format!("setting-{}", setting.key)));

    let korean = messages(Language::Ko);
    wanted.retain(|id| id != "refused-game" && !korean.contains_key(&**id));
    assert!(wanted.is_empty(), "{wanted:?}");
}
