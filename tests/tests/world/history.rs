//! The history, replays, and retention.

use std::num::NonZeroU32;
use std::sync::Arc;

use bullpen::session::{Note, Recording};
use bullpen::text::plain::Plain;
use bullpen::words::{Language, Words};
use bullpen_shared::games::duel::{Action, Loadout};
use bullpen_shared::protocol::{History, Lookup, MatchId, Request};

use crate::*;

pub fn page(world: &mut World, player: Player, line: &str) -> Arc<History> {
    match world.look_up(player, line) {
        Ok(Note::History(page)) => page,
        other => panic!("{other:?}"),
    }
}

pub fn replay(world: &mut World, player: Player, id: u64) -> Arc<Recording> {
    match world.look_up(player, &format!("/replay {id}")) {
        Ok(Note::Replay { recording, .. }) => recording,
        other => panic!("{other:?}"),
    }
}

fn ids(world: &mut World, player: Player, line: &str) -> Vec<u64> {
    page(world, player, line).matches.iter().map(|summary| summary.id.0).collect()
}

#[test]
fn a_replay_is_exactly_what_that_viewer_saw() {
    for game in ["baseball", "virus", "duel"] {
        let mut world = World::new(3);
        let [first, second] = world.matched(game);
        let watcher = world.spectator_of(first);
        if game == "duel" {
            let choice = Loadout { relic: 1, ..Loadout::default() };
            duel::act(&mut world, first, Action::Loadout { choice, confirm: false });
        }
        world.advance(secs(31));
        world.play_out(&[first, second]);
        world.restart();
        world.advance(secs(6));
        for viewer in [first, second, watcher] {
            let rooms = world.snapshots(viewer).filter_map(|(_, me)| me.room.as_ref());
            let mut seen: Vec<_> = rooms.filter_map(|room| room.view.clone()).collect();
            seen.dedup();
            let replayed: Vec<_> =
                replay(&mut world, viewer, 1).steps.iter().map(|it| it.view.clone()).collect();
            assert!(seen.len() > 10 && replayed == seen, "{game}");
        }
    }
}

#[test]
fn a_private_rooms_replay_is_for_those_who_were_in_it() {
    let mut world = World::new(1);
    let [host, guest] = world.room_of("virus");
    let (stayed, left, stranger) =
        (world.spectator_of(host), world.spectator_of(host), world.connect());
    world.type_line(left, "/leave");
    restart_and_reconnect(&mut world);
    world.type_line(host, "/resign");
    let late = world.spectator_of(host);
    for viewer in [host, guest, stayed, left] {
        assert_eq!(replay(&mut world, viewer, 1).steps.len(), 1);
    }
    for (viewer, line) in [(stranger, "/replay 1"), (late, "/replay 1"), (host, "/replay 2")] {
        assert_refused(&mut world, viewer, line, "unknown_match");
    }
    world.request(stranger, Request::LookUp(Lookup::Steps { id: MatchId(1), from: 0 }));
    assert_eq!(world.refusals(stranger), ["unknown_match"]);
}

#[test]
fn each_round_that_was_played_at_a_table_is_listed_newest_first() {
    let (mut world, [alone]) = table("pause=0 chances=1");
    world.advance(secs(15));
    (0..12).for_each(|_| world.type_line(alone, "425"));
    assert_eq!(ids(&mut world, alone, "/history"), [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    world.skip_days(2);
    world.skip_lines();
    world.type_line(alone, "/history 2");
    assert_eq!(world.lines(alone)[1..], ["#1  Number Baseball  Won  alone  2 days ago"]);
}

#[test]
fn the_terminal_prints_every_step_or_the_board_at_one() {
    let mut world = World::new(1);
    let [first, second] = world.matched("virus");
    [(first, "/move b7"), (second, "/move a1a3"), (first, "/resign")]
        .into_iter()
        .for_each(|(who, line)| world.type_line(who, line));
    let mut printed = |line| {
        world.type_line(second, line);
        Plain::default()
            .lines(&Words::new(Language::En), &world.transcript(second).outputs.last().unwrap().1)
            .join("\n")
    };
    let (whole, one) = (printed("/replay 1"), printed("/replay 1 2"));
    assert!(
        whole.starts_with("* #1  Virus War  Won  against Player1  1662 (+162)\n* [2/3] Player1"),
        "{whole}"
    );
    assert!(whole.contains("[3/3] Player2") && whole.contains("3 [O]"), "{whole}");
    assert!(!one.contains("[3/3]") && one.contains("7  . [X]"), "{one}");
    assert_eq!(printed("/replay 1 4"), "! That replay has only 3 steps.");
}

#[test]
fn a_damaged_match_is_refused_and_hides_no_other() {
    let (mut world, [alone]) = table("pause=0");
    (0..3).for_each(|_| world.type_line(alone, "425"));
    world.sql("UPDATE matches SET tape = x'0102030405' WHERE id = 1; UPDATE matches SET ending = '?' WHERE id = 2");
    assert_refused(&mut world, alone, "/replay 1", "cannot_read");
    assert!(world.log().iter().any(|line| line.contains("checksum is wrong")));
    assert_eq!(ids(&mut world, alone, "/history"), [3, 1]);
    assert_eq!(replay(&mut world, alone, 3).steps.len(), 2);
}

#[test]
fn nothing_is_deleted_unless_keep_days_is_set_and_no_number_is_used_again() {
    let (mut world, [alone]) = table("pause=0");
    (0..150).for_each(|_| world.type_line(alone, "425"));
    world.skip_days(4000);
    world.type_line(alone, "425");
    restart_and_reconnect(&mut world);
    assert_eq!(ids(&mut world, alone, "/history 2"), [1]);

    world.config().keep_days = NonZeroU32::new(30);
    world.skip_days(29);
    restart_and_reconnect(&mut world);
    assert_eq!(ids(&mut world, alone, "/history"), [151]);
    world.skip_days(2);
    restart_and_reconnect(&mut world);
    restart_and_reconnect(&mut world);
    world.type_line(alone, "425");
    assert_eq!(ids(&mut world, alone, "/history"), [152]);
}
