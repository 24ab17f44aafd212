use rand::SeedableRng;

use super::*;
use crate::games::{GameKind, Generator};

/// Plays `typed` for seat 0, which has `x`, and returns the game and what it announced.
fn play(fen: &str, typed: &str) -> Result<(Virus, Vec<Event>), Refusal> {
    let view = View { board: fen.parse().unwrap(), x_seat: Seat(0), last_move: None };
    let mut game = Virus { view, limit: Duration::from_secs(30), stage: 0 };
    let (mut rng, mut events) = (Generator::seed_from_u64(0), Vec::new());
    let mut announce = |_, event| events.push(event);
    game.act(Seat(0), Attempt::parse(typed).unwrap(), &mut Context::new(&mut rng, &mut announce))?;
    Ok((game, events))
}

#[test]
fn a_move_is_checked_in_order() {
    for (typed, reason) in [
        ("a1a8", Refusal::OffBoard),
        ("h1a6", Refusal::OffBoard),
        ("a0", Refusal::OffBoard),
        ("z999", Refusal::OffBoard),
        ("a1g7", Refusal::NotYourPiece),
        ("d4d5", Refusal::NotYourPiece),
        ("a7g7", Refusal::Occupied),
        ("a7a7", Refusal::Occupied),
        ("a7b6", Refusal::Occupied),
        ("a7d7", Refusal::TooFar),
        ("c7", Refusal::TooFar),
    ] {
        assert_eq!(play("x5o/1-5/7/7/7/7/o5x x", typed).err(), Some(reason), "{typed}");
    }
}

#[test]
fn a_move_is_read_as_people_type_it() {
    for typed in ["A8B7", "a8-b7", "a8 b7", "a8 -> b7"] {
        assert_eq!(Attempt::parse(typed), Attempt::parse("a8b7"));
    }
    for nonsense in ["", "a", "8a", "a8b", "a8b7c6", "가1"] {
        assert_eq!(Attempt::parse(nonsense), None, "{nonsense}");
    }
}

#[test]
fn a_player_with_no_move_passes_and_the_other_has_a_new_turn() {
    let (game, events) = play("x6/7/7/7/---4/---4/o--4 x", "b7").unwrap();
    assert_eq!(events.last(), Some(&Event::Passed));
    assert!(
        matches!(game.status(), Status::Waiting { stage: 2, seats, .. } if seats == Seat(0).into())
    );
}

#[test]
fn the_hundredth_half_move_without_a_clone_draws_and_a_clone_starts_the_count_again() {
    let fen = "xx6/8/8/8/8/8/8/7o x 99 60";
    let (game, events) = play(fen, "a8a6").unwrap();
    assert_eq!(
        (game.status(), events.last()),
        (Status::Over(Outcome::Drawn), Some(&Event::Stalled))
    );
    assert!(matches!(play(fen, "a8a7").unwrap().0.status(), Status::Waiting { .. }));
}

#[test]
fn every_layout_is_fair_to_both_sides() {
    let mut settings = Settings::defaults(GameKind::Virus);
    assert_eq!(BOARD.values.range().count(), STARTS.len());
    for choice in BOARD.values.range() {
        settings.set(BOARD.key, &BOARD.values.spell(choice)).unwrap();
        let board = start_position(&settings);
        for cell in Cells::square(board.size()).iter() {
            let mirrored = Cell::new(cell.column(), board.size() - 1 - cell.row()).unwrap();
            assert_eq!(board.side_at(mirrored), board.side_at(cell).map(Side::other));
            assert_eq!(board.blocked().contains(mirrored), board.blocked().contains(cell));
        }
    }
}
