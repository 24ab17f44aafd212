//! `bullpen-server uai` against Fairy-Stockfish, each as its own program, with our rules as referee.

use std::process::Command;

use bullpen_shared::games::virus::{self, Board, Finish, Move, Side};
use bullpen_shared::games::{GameKind, Generator, Settings};
use bullpen_tests::arena::Score;
use bullpen_tests::programs::{Process, program};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

const OPENING_PLIES: usize = 4;
const TARGET: f64 = 0.75;

#[derive(clap::Args)]
pub struct Args {
    /// Each is played twice, with the sides swapped
    #[arg(long, default_value_t = 50)]
    openings: u64,
    #[arg(long, default_value_t = 100)]
    movetime: u32,
    #[arg(long, default_value = "8x8", value_parser = ["8x8", "7x7"])]
    board: String,
    /// What starts it. It must have the variants `bullpen8x8` and `bullpen7x7`.
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

pub fn play(args: &Args) -> bool {
    let mut ours = Process::spawn(program("bullpen-server").arg("uai"));
    let mut theirs = Process::spawn(Command::new(&args.command[0]).args(&args.command[1..]));
    theirs.type_line(&format!("uci\nsetoption name UCI_Variant value bullpen{}", args.board));
    let mut settings = Settings::defaults(GameKind::Virus);
    settings.set("board", &args.board).expect("a board of ours");
    let mut score = Score::default();
    for (opening, our_side) in
        (0..args.openings).flat_map(|opening| [(opening, Side::X), (opening, Side::O)])
    {
        for (engine, new_game) in [(&mut ours, "uainewgame"), (&mut theirs, "ucinewgame")] {
            engine.type_line(&format!("{new_game}\nisready"));
            engine.stdout.until("readyok");
        }
        let mut rng = Generator::seed_from_u64(opening);
        let mut board = (0..OPENING_PLIES).fold(virus::start_position(&settings), |board, _| {
            board.after(board.moves().choose(&mut rng).expect("no game is that short"))
        });
        while board.finish().is_none() {
            board = board.after(match board.to_move() {
                side if !board.can_move(side) => Move::Pass,
                side if side == our_side => {
                    ask(&mut ours, &board, board.to_string(), args.movetime)
                }
                _ => ask(&mut theirs, &board, their_fen(&board), args.movetime),
            });
        }
        score.0.push(match board.finish() {
            Some(Finish::Won(side)) => f64::from(side == our_side),
            _ => 0.5,
        });
        eprintln!("{score}");
    }
    println!("{} at {} ms a move: {score}", args.board, args.movetime);
    score.share() >= TARGET
}

fn ask(engine: &mut Process, board: &Board, fen: String, movetime: u32) -> Move {
    engine.type_line(&format!("position fen {fen}\ngo movetime {movetime}"));
    let answer = engine.stdout.until("bestmove");
    engine.stdout.seen.clear();
    // It writes a clone as the drop of a pawn.
    let text = answer.split(' ').nth(1).unwrap_or_default().trim_start_matches("P@");
    board.read_move(text).unwrap_or_else(|| panic!("{answer} is illegal in {fen}"))
}

fn their_fen(board: &Board) -> String {
    let fen = board.to_string();
    let rows = fen.split(' ').next().unwrap_or_default().replace('x', "P").replace('o', "p");
    format!("{rows} {} - - 0 1", if board.to_move() == Side::X { "w" } else { "b" })
}
