//! Scenario 10: a viewer's messages do not depend on what is hidden from them.

use bullpen_tests::{Network, Transcript, World, secs};

/// Neither guess tells 425 from 625.
fn observed(secret: &str, settings: &str, last_guess: &str) -> Vec<Transcript> {
    let mut world = World::new(1);
    world.fix_secret(secret);
    let [first, second] = world.room_of(&format!("baseball chances=2 {settings}"));
    let spectator = world.spectator_of(first);
    world.type_line(first, "123");
    world.type_line(second, "123");
    world.set_network(second, Network::DOWN);
    world.advance(secs(8));
    world.set_network(second, Network::PERFECT);
    world.kill(first);
    let restarted = world.connect_again(first);
    world.advance(secs(8));
    world.type_line(restarted, "789");
    world.type_line(second, last_guess);
    world.advance(secs(5));
    assert_eq!(world.room(spectator).info.round, 2);
    [first, second, spectator, restarted].map(|player| world.transcript(player).clone()).into()
}

#[test]
fn two_rounds_that_differ_only_in_their_secret_look_the_same_reconnects_included() {
    assert!(observed("425", "", "152") == observed("625", "", "152"));
}

#[test]
fn they_differ_once_the_rules_reveal_it() {
    assert!(observed("425", "", "452") != observed("625", "", "452"));
    assert!(observed("425", "reveal=on", "152") != observed("625", "reveal=on", "152"));
}

/// A timeout in Virus War draws from the match's seed, which nobody may learn before.
#[test]
fn a_virus_wars_seed_shows_in_nothing_until_the_server_moves() {
    let observed = |seed, wait| {
        let mut world = World::new(1);
        world.fix_round_seed([seed; 32]);
        let [first, second] = world.matched("virus");
        world.type_line(first, "/move b7");
        world.kill(second);
        let restarted = world.connect_again(second);
        world.advance(secs(wait));
        [first, restarted].map(|player| world.transcript(player).clone())
    };
    assert!(observed(1, 29) == observed(2, 29));
    assert!(observed(1, 30) != observed(2, 30));
}
