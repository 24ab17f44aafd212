//! What one network may do, and the password.

use bullpen::session::{Failure, Status};
use bullpen_shared::gate::Password;

use crate::*;

fn behind_one_router(config: &str) -> World {
    let mut world = World::with_config(9, config);
    world.router = Some([203, 0, 113, 1].into());
    world
}

fn failure(world: &World, player: Player) -> Option<Failure> {
    match world.status(player) {
        Status::Ended(result) => result.clone().err(),
        _ => None,
    }
}

fn try_password(world: &mut World, typed: Option<&str>) -> Option<Failure> {
    world.password = typed.map(Password::new);
    let player = world.connect();
    failure(world, player)
}

#[test]
fn a_class_of_60_fits_behind_one_router_though_each_mistypes_the_password_and_the_code() {
    let mut world = behind_one_router("password = '열려라 참깨'");
    assert_eq!(try_password(&mut world, None), Some(Failure::NeedsPassword));
    for _ in 0..30 {
        for _ in 0..4 {
            assert_eq!(try_password(&mut world, Some("열려라")), Some(Failure::WrongPassword));
        }
        // As macOS composes it.
        world.password = Some(Password::new("\u{110b}\u{1167}\u{11af}려라 참깨 "));
        let [host, guest] = [(); 2].map(|()| world.connect());
        world.type_line(host, "/create virus");
        (0..6).for_each(|_| world.type_line(guest, "/join AAAAAA"));
        world.join(guest, host);
        assert!(world.room(host).is_my_turn());
    }
}

#[test]
fn a_password_cannot_be_guessed_at_speed_and_a_guesser_keeps_nobody_from_their_seat() {
    let mut world = behind_one_router("password = 'right'");
    world.password = Some(Password::new("right"));
    let [seated] = world.baseball_table();
    (0..200).for_each(|_| {
        assert_eq!(try_password(&mut world, Some("no")), Some(Failure::WrongPassword))
    });
    assert_eq!(try_password(&mut world, Some("right")), Some(Failure::TooManyTries));
    let back = world.connect_again(seated);
    assert!(world.room(back).is_my_turn());
    world.advance(secs(18));
    assert_eq!(try_password(&mut world, Some("right")), None);
}

#[test]
fn a_room_code_cannot_be_guessed_at_speed_by_any_number_of_players_on_one_network() {
    let mut world = behind_one_router("");
    let [public, private] = [(); 2].map(|()| world.connect());
    world.type_line(public, "/join");
    world.type_line(private, "/create virus");
    let guessers = [(); 3].map(|()| world.connect());
    for guesser in guessers.repeat(100) {
        assert_eq!(world.refusal_of(guesser, "/watch AAAAAA").as_deref(), Some("unknown_room"));
    }
    let [public, private] =
        [public, private].map(|it| format!("/watch {}", world.room(it).info.code));
    assert_eq!(world.refusal_of(guessers[0], &private).as_deref(), Some("too_many_wrong_codes"));
    assert_eq!(world.refusal_of(guessers[0], &public), None);
    world.advance(secs(12));
    assert_eq!(world.refusal_of(guessers[0], &private), None);
}

#[test]
fn one_network_brings_only_so_many_new_players_but_old_ones_come_back() {
    let mut world = behind_one_router("[limits]\nnew_players_per_address = 2");
    let players = [(); 3].map(|()| world.connect());
    assert_eq!(
        players.map(|it| failure(&world, it)),
        [None, None, Some(Failure::TooManyNewPlayers)]
    );
    world.type_line(players[0], "/quit");
    let back = world.connect_again(players[0]);
    assert_eq!(failure(&world, back), None);
}
