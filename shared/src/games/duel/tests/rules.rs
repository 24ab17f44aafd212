use super::*;

#[test]
fn the_opener_holds_three_and_the_other_four_and_then_the_coin() {
    let mut table = Table::at_loadout(&Cards::default(), 1);
    table.call(Duel::time_out);
    let sizes =
        |table: &Table| table.duel.view(None).sides.map(|side| (side.hand_size, side.deck_size));
    assert_eq!(sizes(&table), [(3, 27), (4, 26)]);
    table.call(Duel::time_out);
    assert_eq!(sizes(&table), [(4, 26), (5, 26)], "the opener has drawn for the first turn");
    assert_eq!(table.side(FOE).hand[4].card, Cards::default().bonus);
}

#[test]
fn a_mulligan_draws_before_the_returned_cards_are_shuffled_back() {
    let mut table = Table::at_loadout(&Cards::default(), 1);
    table.call(Duel::time_out);
    let before = table.side(FOE).clone();
    let replace = vec![before.hand[0].id, before.hand[2].id, before.hand[2].id];
    assert_eq!(
        table.act(FOE, Action::Mulligan { replace: vec![HandId(99)], confirm: true }),
        Err(Refusal::NotInHand)
    );
    table.act(FOE, Action::Mulligan { replace, confirm: true }).unwrap();
    table.call(Duel::time_out);
    let after = table.side(FOE);
    let hand: Vec<_> = after.hand[..4].iter().map(|held| held.card).collect();
    assert_eq!(hand, [before.hand[1].card, before.hand[3].card, before.deck[25], before.deck[24]]);
    let mut expected = [&before.deck[..24], &[before.hand[0].card, before.hand[2].card]].concat();
    assert_ne!(after.deck, expected, "they are shuffled in");
    expected.sort();
    after.deck.sort();
    assert_eq!(after.deck, expected);
}

#[test]
fn a_turn_starts_with_one_more_crystal_up_to_ten_refilled_and_a_draw() {
    let mut table = Table::with(&[], &[]);
    for turn in 2..=12 {
        table.side(ME).open.mana = 0;
        table.side(ME).hand.clear();
        table.end_turns(2);
        let side = table.side(ME);
        assert_eq!(
            (side.open.crystals, side.open.mana, side.hand.len()),
            (turn.min(10), turn.min(10), 1)
        );
    }
}

#[test]
fn a_creature_attacks_once_a_turn_from_the_turn_after_it_arrives() {
    let mut table = Table::with(&[], &[]);
    table.play("pathfinder", "").unwrap();
    assert_eq!(table.attack("m1", "e"), Err(Refusal::NotReady));
    table.end_turns(2);
    table.attack("m1", "e").unwrap();
    assert_eq!(table.attack("m1", "e"), Err(Refusal::AlreadyAttacked));
    assert_eq!(table.state(), "20 3/2 | 17");
}

#[test]
fn creatures_damage_each_other_at_the_same_moment_and_damage_stays() {
    let mut table = Table::with(&["pathfinder", "forge_bull"], &["pathfinder", "bell_keeper"]);
    table.attack("m1", "e1").unwrap();
    table.attack("m1", "e1").unwrap();
    table.end_turns(2);
    assert_eq!(table.state(), "20 5/3 | 20");
}

#[test]
fn a_hand_holds_ten_and_a_further_draw_is_lost() {
    let mut table = Table::with(&[], &[]);
    table.end_turns(22);
    assert_eq!((table.side(ME).hand.len(), table.side(ME).deck.len()), (10, 15));
    assert_eq!(table.events.last(), Some(&(Some(ME), Event::HandFull)));
}

#[test]
fn a_side_holds_six_creatures() {
    let mut table = Table::with(&["wisp"; 4], &[]);
    table.play("wisp_dance", "").unwrap();
    assert_eq!(table.side(ME).open.board.len(), 6);
    assert_eq!(
        [table.play("pathfinder", ""), table.play("wisp_dance", "")],
        [Err(Refusal::BoardFull), Err(Refusal::BoardFull)]
    );
}

#[test]
fn an_empty_deck_costs_one_then_two_then_three_until_the_player_loses() {
    let mut table = Table::with(&[], &[]);
    table.side(ME).deck.clear();
    for health in [19, 17, 14, 10, 5, 0] {
        table.end_turns(2);
        assert_eq!(table.side(ME).open.health, health);
    }
    assert_eq!(table.duel.status(), Status::Over(Outcome::Won(FOE)));
}

#[test]
fn both_falling_at_once_is_a_draw() {
    let keys = "attack = 1\nhealth = 1\non_death = [{ damage = 1, to = 'enemy_hero' }]";
    let mut table = Table::of(&extended(&card_entry("imp", keys)), &["imp"], &["imp"]);
    SEATS.into_iter().for_each(|seat| table.side(seat).open.health = 1);
    table.attack("m1", "e1").unwrap();
    assert_eq!(table.duel.status(), Status::Over(Outcome::Drawn));
}

#[test]
fn relics_answer_deaths_that_came_together_also_when_a_hero_falls_by_it() {
    let cards = with_relic("creature_dies", "{ damage = 1, to = 'enemy_hero' }");
    let mut table = Table::of(&cards, &["pathfinder"], &["pathfinder"]);
    for seat in SEATS {
        table.equip(seat, "trial", "snipe");
        table.side(seat).open.health = 1;
    }
    table.attack("m1", "e1").unwrap();
    assert_eq!(table.duel.status(), Status::Over(Outcome::Drawn));
}

#[test]
fn a_creature_that_was_just_destroyed_leaves_room_for_a_summons() {
    let keys = "effects = [{ destroy = 'own_creature' }, { summon = 'forge_bull', count = 2 }]";
    let mut table = Table::of(&extended(&card_entry("rite", keys)), &["wisp"; 6], &[]);
    table.play("rite", "m1").unwrap();
    assert_eq!(table.state(), "20 1/1 1/1 1/1 1/1 1/1 5/5 | 20");
}

#[test]
fn a_fallen_hero_is_not_healed_and_sets_nothing_off() {
    let keys = "effects = [{ damage = 2, to = 'own_hero' }, { heal = 5, to = 'own_hero' }]";
    let mut table = Table::of(&extended(&card_entry("gamble", keys)), &[], &[]);
    table.equip(ME, "sun_mirror", "snipe");
    SEATS.into_iter().for_each(|seat| table.side(seat).open.health = 2);
    table.play("gamble", "").unwrap();
    assert_eq!(table.duel.status(), Status::Over(Outcome::Won(FOE)));
}

#[test]
fn each_mistake_has_its_own_reason() {
    let mut table = Table::with(&["pathfinder"], &["pathfinder"]);
    let unheld = Action::Use { source: Source::Card(HandId(99)), target: None };
    assert_eq!(table.act(ME, unheld), Err(Refusal::NotInHand));
    assert_eq!(table.play("fire_dart", ""), Err(Refusal::NeedsTarget));
    assert_eq!(table.play("last_hour", "m1"), Err(Refusal::IllegalTarget));
    assert_eq!(table.play("siphon", "e"), Err(Refusal::IllegalTarget));
    assert_eq!(table.play("pathfinder", "e"), Err(Refusal::IllegalTarget));
    assert_eq!(table.attack("m1", "m"), Err(Refusal::IllegalTarget));
    assert_eq!(table.attack("e1", "e"), Err(Refusal::NotYourCreature));
    table.play("last_hour", "e1").unwrap();
    assert_eq!(table.play("last_hour", ""), Err(Refusal::NoTargets));
    assert_eq!(table.play("old_mountain", ""), Err(Refusal::NotEnoughMana { cost: 8, mana: 6 }));
    table.skill("e").unwrap();
    assert_eq!(table.skill("e"), Err(Refusal::SkillUsed));
    table.side(ME).open.board[0].attack = 0;
    assert_eq!(table.attack("m1", "e"), Err(Refusal::NoAttack));
    let nobody = Action::Use {
        source: Source::Card(table.side(ME).hand[0].id),
        target: Some(Target::Hero(Seat(9))),
    };
    assert_eq!(table.act(ME, nobody), Err(Refusal::IllegalTarget));
}

#[test]
fn guard_must_be_attacked_first_but_stops_no_spell() {
    let mut table = Table::with(&["forge_bull", "pathfinder"], &["wisp", "village_totem"]);
    assert_eq!(
        [table.attack("m1", "e"), table.attack("m1", "e1")],
        [Err(Refusal::Guarded), Err(Refusal::Guarded)]
    );
    table.play("fire_dart", "e").unwrap();
    table.attack("m1", "e2").unwrap();
    table.attack("m2", "e").unwrap();
    assert_eq!(table.state(), "20 5/4 3/2 | 15 1/1");
}

#[test]
fn charge_attacks_at_once() {
    let mut table = Table::with(&[], &[]);
    table.play("ash_wolf", "").unwrap();
    table.attack("m1", "e").unwrap();
    assert_eq!(table.state(), "20 3/2 | 17");
}

#[test]
fn ward_ignores_the_next_damage_with_its_lethal_and_drain_but_not_destruction() {
    let mut table = Table::with(&["attic_widow", "gumiho"], &["shield_novice"; 3]);
    table.attack("m1", "e1").unwrap();
    table.attack("m2", "e2").unwrap();
    assert_eq!(table.state(), "20 2/3 4/3 | 20 2/1 2/1 2/1");
    table.play("fire_dart", "e1").unwrap();
    table.play("last_hour", "e2").unwrap();
    assert_eq!(table.state(), "20 2/3 4/3 | 20 2/1");
}

#[test]
fn drain_heals_its_owner_in_attack_and_in_defence() {
    let mut table = Table::with(&["gumiho"], &["cave_bat"]);
    table.attack("m1", "e1").unwrap();
    assert_eq!(table.state(), "24 4/4 | 21");
}

#[test]
fn lethal_kills_any_creature_that_it_damages_but_no_hero() {
    let mut table = Table::with(&["marsh_viper", "marsh_viper"], &["old_mountain"]);
    table.attack("m1", "e1").unwrap();
    table.attack("m1", "e").unwrap();
    assert_eq!(table.state(), "20 1/2 | 19");
}

#[test]
fn an_endless_chain_in_a_card_file_ends() {
    let keys = "attack = 1\nhealth = 1\non_death = [{ summon = 'hydra' }, { damage = 1, to = 'all_creatures' }]";
    let mut table = Table::of(&extended(&card_entry("hydra", keys)), &["hydra"], &["hydra"]);
    table.attack("m1", "e1").unwrap();
    assert_eq!(table.state(), "20 | 20");
}
