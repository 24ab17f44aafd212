use super::*;

/// Each text replaces the first `from` in the built-in file, and the fault is on that line.
#[test]
fn a_faulty_card_file_names_its_line_and_cause() {
    let dart = r#"{ damage = 2, to = "any_target" }"#;
    let on_death = r#"{ damage = 1, to = "enemy_hero" }"#;
    for (from, to, cause) in [
        ("cost = 1", "cost = -1", "`cost` is 0 to 10"),
        ("cost = 1", "cost = 11", "`cost` is 0 to 10"),
        ("cost = 1", "cost = \"one\"", "expected a whole number"),
        ("cost = 1", "kost = 1", "unknown key `kost`"),
        ("health = 1", "health = 0", "`health` is 1 to 30"),
        ("\"charge\"", "\"flying\"", "unknown value `flying`"),
        ("\"fox\"", "\"cat\"", "unknown value `cat`"),
        (", ko = \"불화살\"", "", "missing key `ko`"),
        ("불화살", " ", "a name has 1 to 24 characters"),
        ("id = \"fire_dart\"", "id = \"ember_fox\"", "`ember_fox` is used twice"),
        ("\"lucky_coin\"", "\"penny\"", "there is no card `penny`"),
        ("ember_fox = 2", "ember_box = 2", "there is no card `ember_box`"),
        ("[deck.cards]", "[deck.cards]\nwisp = 1", "this deck has 31 cards, expected 30"),
        (
            "[[card]]",
            "[[card]]\nid = 'x'\nname = { en = 'A', ko = '가' }\nemblem = ['sun', 'sky']\ncost = 0\nattack = 1\n[[card]]",
            "needs both",
        ),
        (dart, "{ damage = 2 }", "needs `to`"),
        (dart, "{ damage = 0, to = 'own_hero' }", "number is 1 to 30"),
        (dart, "{ damage = 2, draw = 1, to = 'own_hero' }", "exactly one of"),
        (dart, "{ draw = 1, to = 'enemy_hero' }", "takes no `to`"),
        (dart, "{ draw = 1, count = 2 }", "only `summon`"),
        (dart, "{ destroy = 'any_target' }", "only on creatures"),
        (dart, "{ summon = 'fire_dart' }", "is a spell"),
        (dart, "{ heal = 1, to = 'it' }", "only for a relic"),
        (
            dart,
            "{ heal = 1, to = 'any_target' }, { destroy = 'own_creature' }",
            "one chosen target",
        ),
        (dart, "{ draw = 1 }, { draw = 1 }, { draw = 1 }, { draw = 1 }", "at most three"),
        (on_death, "{ damage = 1, to = 'any_target' }", "nobody chooses"),
    ] {
        let line =
            1 + CardSet::BUILT_IN[..CardSet::BUILT_IN.find(from).unwrap()].matches('\n').count();
        let fault = CardSet::parse(&CardSet::BUILT_IN.replacen(from, to, 1)).unwrap_err();
        assert!(
            fault.line == line && fault.cause.contains(cause),
            "{to}: {fault}, expected line {line}"
        );
    }
}

#[test]
fn a_set_too_large_to_send_is_refused() {
    let more = (0..200)
        .map(|n| card_entry(&format!("a_creature_with_a_long_id_{n}"), "attack = 1\nhealth = 1"));
    let fault = CardSet::parse(&format!("{}\n{}", CardSet::BUILT_IN, more.collect::<String>()))
        .unwrap_err();
    assert!(fault.cause.contains("remove some cards"), "{fault}");
}
