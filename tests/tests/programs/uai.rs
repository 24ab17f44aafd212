//! `bullpen-server uai`.

use bullpen_shared::games::virus::Board;
use bullpen_tests::programs::{Process, program};

/// All that it prints for this input, less its progress.
fn answers(input: &str) -> Vec<String> {
    let mut engine = Process::spawn(program("bullpen-server").arg("uai"));
    engine.write(input.as_bytes());
    assert!(engine.finish().success());
    engine.stdout.seen.iter().filter(|line| !line.starts_with("info depth")).cloned().collect()
}

#[test]
fn it_greets_and_counts_moves_on_either_board() {
    let said = answers(
        "uai\r\nisready\r\nuainewgame\nposition startpos moves g2 a1a3\nperft 1\nposition startpos\nperft 3\n\
        position fen x6x/8/8/8/8/8/8/o6o x 0 1\nperft 1\nquit\nisready\n",
    );
    assert_eq!(said[2..], ["uaiok", "readyok", "nodes 23", "nodes 6460", "nodes 16"]);
}

#[test]
fn every_kind_of_limit_ends_in_a_legal_move() {
    let board: Board = "x6x/8/2-2-2/8/8/2-2-2/8/o6o o 0 1".parse().unwrap();
    for go in [
        "depth 3",
        "nodes 500",
        "movetime 20",
        "btime 9999999 wtime 300 binc 0 winc 0",
        "infinite\nstop",
        "infinite",
    ] {
        let said = answers(&format!("position fen {board}\ngo {go}\n"));
        assert!(
            said[0].strip_prefix("bestmove ").and_then(|it| board.read_move(it)).is_some(),
            "{go}: {said:?}"
        );
    }
}

#[test]
fn a_fault_is_named_and_no_move_is_made_for_an_earlier_position() {
    let said = answers(
        "position startpos moves d4\ngo depth 1\nposition fen x/9\nposition startpos\ngo depth\nhello\n",
    );
    let causes = [
        "illegal move d4",
        "illegal move d4",
        "bestmove 0000",
        "bad FEN: row 1",
        "depth must be followed",
        "bestmove 0000",
        "command hello",
    ];
    assert!(
        said.len() == causes.len()
            && said.iter().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{said:#?}"
    );
}
