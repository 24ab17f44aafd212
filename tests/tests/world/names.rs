use bullpen_tests::{Network, World};

use crate::*;

#[test]
fn players_are_numbered_in_order_of_first_arrival() {
    let mut world = World::new(1);
    let [first, _] = [(); 2].map(|()| world.connect());
    world.type_line(first, "/quit");
    let [third, back] = [world.connect(), world.connect_again(first)];
    assert_eq!([&*world.snapshot(third).name, &*world.snapshot(back).name], ["Player3", "Player1"]);
}

#[test]
fn a_new_name_is_announced_and_shown_at_the_table() {
    let (mut world, [first, second]) = table("");
    world.type_line(first, "/name 김 철수");
    assert_eq!(world.lines(second), ["Player1 is now 김 철수."]);
    assert_eq!(world.timer(second)[1], "김 철수's turn / 3 chances left");
}

/// Scenario 11.
#[test]
fn a_name_is_unique_however_it_is_spelled() {
    let mut world = World::new(1);
    for name in ["Tony", "민수"] {
        world.connect_with(Some(name), Network::PERFECT);
    }
    let player = world.connect();
    for (name, reason) in [
        ("To\u{200b}ny", "name_bad_character"),
        ("Tony\u{3164}", "name_bad_character"),
        ("T\u{43e}ny", "name_taken"),
        ("TONY", "name_taken"),
        ("\u{1106}\u{1175}\u{11ab}\u{1109}\u{116e}", "name_taken"),
        ("", "name_blank"),
        ("\u{3000}", "name_blank"),
        ("Player9", "name_reserved"),
        ("Abcdefghijklmnopq", "name_too_long"),
    ] {
        assert_refused(&mut world, player, &format!("/name {name}"), reason);
    }
    for name in ["민서", "홍길동", "Toni", "Player3"] {
        world.type_line(player, &format!("/name {name}"));
        assert_eq!(&*world.snapshot(player).name, name);
    }
}

#[test]
fn a_name_that_is_refused_on_arrival_costs_only_the_name() {
    let mut world = World::new(1);
    world.connect_with(Some("Tony"), Network::PERFECT);
    for (name, reason) in [("tony", "name_taken"), ("a:b", "name_bad_character")] {
        let player = world.connect_with(Some(name), Network::PERFECT);
        assert_eq!(world.refusals(player), [reason]);
        assert!(world.snapshot(player).name.starts_with("Player"));
    }
}
