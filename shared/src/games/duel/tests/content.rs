//! Each effect, relic and skill of the built-in set.

use std::collections::BTreeSet;

use super::*;

#[test]
fn the_built_in_set_is_whole_and_no_two_entries_share_an_emblem() {
    let set = Cards::default();
    let in_decks: BTreeSet<_> = set.decks.iter().flat_map(|deck| &deck.cards).collect();
    assert_eq!(
        [in_decks.len(), set.relics.len(), set.skills.len(), set.decks.len()],
        [39, 6, 6, 3]
    );
    let labels = set.cards.iter().map(|it| &it.label).chain(set.relics.iter().map(|it| &it.label));
    let labels = labels
        .chain(set.skills.iter().map(|it| &it.label))
        .chain(set.decks.iter().map(|it| &it.label));
    let motifs: Vec<_> = labels.map(|label| label.emblem.0).collect();
    assert_eq!(motifs.iter().collect::<BTreeSet<_>>().len(), motifs.len());
}

/// I have a 3/2, and the enemy a 5/5.
fn facing() -> Table {
    Table::with(&["pathfinder"], &["forge_bull"])
}

#[test]
fn each_effect_and_aim_does_what_it_says() {
    for (card, target, state) in [
        ("falling_star", "e", "20 3/2 | 15 5/5"),
        ("fire_dart", "m1", "20 | 20 5/5"),
        ("torchbearer", "e1", "20 3/2 2/2 | 20 5/4"),
        ("furnace_dragon", "", "20 3/2 5/5 | 20 5/3"),
        ("landslide", "", "20 | 20 5/2"),
        ("siphon", "e1", "23 3/2 | 20 5/1"),
        ("bell_keeper", "", "22 3/2 2/3 | 20 5/5"),
        ("spring_water", "e1", "20 3/2 | 20 5/5"),
        ("battle_fever", "m1", "20 5/3 | 20 5/5"),
        ("raid_drummer", "", "20 4/2 2/3 | 20 5/5"),
        ("last_hour", "e1", "20 3/2 | 20"),
        ("dokkaebi", "", "20 3/2 3/3 1/1 1/1 | 20 5/5"),
    ] {
        let mut table = facing();
        table.play(card, target).unwrap();
        assert_eq!(table.state(), state, "{card}");
    }
}

#[test]
fn healing_stops_at_full_health_which_a_boost_raises() {
    let mut table = facing();
    table.play("jade_skin", "m1").unwrap();
    assert!(table.side(ME).open.board[0].keywords.has(Keyword::Guard));
    table.play("fire_dart", "m1").unwrap();
    ["m1", "m", "m"].into_iter().for_each(|target| table.play("spring_water", target).unwrap());
    assert_eq!(table.state(), "25 4/5 | 20 5/5");
}

#[test]
fn draw_takes_from_the_deck_and_mana_lasts_one_turn() {
    let mut table = facing();
    table.play("forbidden_sight", "").unwrap();
    table.play("lucky_coin", "").unwrap();
    let side = table.side(ME);
    assert_eq!(
        (side.hand.len(), side.deck.len(), side.open.health, side.open.mana),
        (2, 24, 18, 8)
    );
    table.end_turns(2);
    assert_eq!(table.side(ME).open.mana, 2);
}

#[test]
fn a_creature_with_nobody_to_aim_at_just_arrives() {
    let mut table = Table::with(&[], &[]);
    table.play("stonemason", "").unwrap();
    assert_eq!(table.state(), "20 3/3 | 20");
}

#[test]
fn deaths_set_off_further_deaths() {
    let mut table = Table::with(&["powder_runner"], &["restless_bones"]);
    table.play("fire_dart", "m1").unwrap();
    assert_eq!(table.state(), "20 | 20 1/1");
}

#[test]
fn a_random_aim_strikes_exactly_one_and_may_strike_any() {
    let outcomes = (0..20).map(|seed| {
        let mut table = Table::with(&["powder_runner"], &["forge_bull"; 2]);
        table.rng = Generator::seed_from_u64(seed);
        table.play("fire_dart", "m1").unwrap();
        table.state()
    });
    assert_eq!(
        Vec::from_iter(outcomes.collect::<BTreeSet<_>>()),
        ["20 | 20 5/3 5/5", "20 | 20 5/5 5/3"]
    );
}

#[test]
fn each_relic_answers_its_own_trigger_and_only_its_owners() {
    // The same turn each time: a creature, a spell that kills my 3/2, the skill, and the end.
    for (relic, state) in [
        ("dew_chalice", "22 1/1 | 19 5/5"),
        ("sun_mirror", "20 1/1 | 17 5/4"),
        ("ancestral_urn", "21 1/1 | 18 5/5"),
        ("moon_lantern", "20 1/1 1/1 | 19 5/5"),
        ("tortoise_seal", "21 1/1 | 19 5/5"),
        ("thunder_shard", "19 1/1 | 19 5/4"),
    ] {
        let mut table = facing();
        SEATS.into_iter().for_each(|seat| table.equip(seat, relic, "snipe"));
        table.play("wisp", "").and(table.play("fire_dart", "m1")).and(table.skill("e")).unwrap();
        table.end_turns(1);
        assert_eq!(table.state(), state, "{relic}");
    }
}

#[test]
fn each_skill_costs_mana_and_works_once_a_turn() {
    for (skill, target, state, cost, hand, warded) in [
        ("snipe", "e1", "20 3/2 | 20 5/4", 2, 0, false),
        ("first_aid", "", "23 3/2 | 20 5/5", 2, 0, false),
        ("muster", "", "21 3/2 1/1 | 20 5/5", 2, 0, false),
        ("scout_ahead", "", "21 3/2 | 20 5/5", 3, 1, false),
        ("hone", "m1", "20 5/2 | 20 5/5", 2, 0, false),
        ("cover", "m1", "20 3/2 | 20 5/5", 3, 0, true),
    ] {
        let mut table = facing();
        table.equip(ME, "moon_lantern", skill);
        table.skill(target).unwrap();
        assert_eq!(table.state(), state, "{skill}");
        let side = table.side(ME);
        assert_eq!(
            (10 - side.open.mana, side.hand.len(), side.open.board[0].keywords.has(Keyword::Ward)),
            (cost, hand, warded)
        );
        assert_eq!(table.skill(target), Err(Refusal::SkillUsed));
        table.end_turns(4);
        assert_eq!(table.skill(target), Ok(()));
    }
}

#[test]
fn it_is_the_creature_that_set_the_relic_off() {
    let cards = with_relic("creature_played", "{ boost = [0, 1], to = 'it' }");
    let mut table = Table::of(&cards, &["pathfinder"], &[]);
    table.equip(ME, "trial", "snipe");
    table.play("wisp", "").unwrap();
    assert_eq!(table.state(), "20 3/2 1/2 | 20");
}
