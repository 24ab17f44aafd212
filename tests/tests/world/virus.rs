//! Virus War through the hall. The board's own rules are tested beside it, in `shared`.

use bullpen_shared::games::virus::{Board, Cell, Cells, Move, Side};
use bullpen_shared::games::{Generator, Seat};
use bullpen_tests::{World, secs};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::*;

fn typed(played: Move) -> Option<String> {
    match played {
        Move::Clone { to } => Some(format!("/move {to}")),
        Move::Jump { from, to } => Some(format!("/move {from}{to}")),
        Move::Pass => None,
    }
}

#[test]
fn an_illegal_move_gets_its_own_reason_privately() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("virus");
    assert_refused(&mut world, second, "/move z9", "not_your_turn");
    let heard = world.transcript(second).clone();
    for (cells, reason) in [
        ("a8a9", "off_board"),
        ("a1a2", "not_your_piece"),
        ("a8h8", "occupied"),
        ("a8d8", "too_far"),
    ] {
        assert_refused(&mut world, first, &format!("/move {cells}"), reason);
    }
    assert_eq!(*world.transcript(second), heard);
}

#[test]
fn a_move_is_shown_to_both_and_passes_the_turn() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("virus board=7x7");
    world.type_line(first, "/move a7a5");
    world.type_line(second, "/move b2");
    world.type_line(first, "/move a5a3");
    let told = [
        "Player1 jumped from a7 to a5.",
        "Player2 cloned to b2.",
        "Player1 jumped from a5 to a3, infecting 1.",
    ];
    assert_eq!(world.lines(second), told);
    let view = virus_view(&world, second);
    assert_eq!(view.board.to_string(), "6o/7/7/7/x6/1x5/o5x o 1 2");
    assert_eq!(view.last_move.as_ref().unwrap().infected, [Cell::new(1, 1).unwrap()]);
}

#[test]
fn on_a_timeout_the_server_plays_a_legal_move() {
    let mut world = World::new(1);
    let [first, second] = world.room_of("virus");
    let before = virus_view(&world, first).board;
    world.advance(secs(30));
    assert_eq!(world.lines(second)[0], "Player1 ran out of time, so the server moves for them.");
    assert!(before.moves().any(|played| before.after(played) == virus_view(&world, first).board));
    assert_eq!(world.timer(second)[0], "Time left 00:30");
}

/// The first seeded game of clones alone that fills the board at this score.
fn game_ending(score: [u32; 2]) -> Vec<Move> {
    let game = |seed| {
        let (mut rng, mut moves) = (Generator::seed_from_u64(seed), Vec::new());
        let mut board: Board = "x6x/8/8/8/8/8/8/o6o x".parse().unwrap();
        let no_jump = |played: &Move| !matches!(played, Move::Jump { .. });
        while let Some(played) = board.moves().filter(no_jump).choose(&mut rng) {
            moves.push(played);
            board = board.after(played);
        }
        ([Side::X, Side::O].map(|side| board.viruses(side).len()) == score).then_some(moves)
    };
    (0..).find_map(game).unwrap()
}

/// Scenario 14.
#[test]
fn filling_the_last_cell_ends_the_game_on_that_move() {
    for (score, winner, verdict) in [
        ([33, 31], Some(Seat(0)), "Player1 wins the match."),
        ([31, 33], Some(Seat(1)), "Player2 wins the match."),
        ([32, 32], None, "The match is a draw."),
    ] {
        let mut world = World::new(1);
        let players = world.room_of::<2>("virus");
        for (half_move, played) in game_ending(score).into_iter().enumerate() {
            let Some(line) = typed(played) else { continue };
            assert_eq!(world.room(players[0]).info.result, None);
            world.skip_lines();
            world.type_line(players[half_move % 2], &line);
        }
        assert_eq!(virus_view(&world, players[0]).board.empty(), Cells::NONE);
        assert_eq!(world.room(players[0]).info.result.unwrap().winner, winner);
        let count = format!("The final count is {} to {}.", score[0], score[1]);
        assert_eq!(world.lines(players[1])[1..], [&count, verdict]);
    }
}

#[test]
fn random_games_on_every_layout_end_and_no_legal_move_is_refused() {
    for (seed, layout) in (0..).zip(["8x8", "7x7", "pillars", "cross", "lake"]) {
        let (mut world, mut rng) = (World::new(seed), Generator::seed_from_u64(seed));
        let players = world.room_of::<2>(&format!("virus board={layout}"));
        while let Some(seat) = world.room(players[0]).turn.waiting_for.iter().next() {
            let played = virus_view(&world, players[0]).board.moves().choose(&mut rng).unwrap();
            let line = typed(played).expect("the server passes for a player");
            assert_eq!(world.refusal_of(players[seat.index()], &line), None, "{layout}");
        }
        assert!(world.room(players[0]).info.result.is_some());
    }
}
