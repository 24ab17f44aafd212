//! The Virus War engine, speaking the Universal Ataxx Interface.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use bullpen_shared::games::virus::{Board, Move, Side};

use crate::bots::virus::{Engine, FITTED, Finding, MAX_DEPTH, ODDS_UNIT, WON};

/// Standard Ataxx. Any other board is given as a FEN.
const START: &str = "x5o/7/7/7/7/7/o5x x 0 1";
const TABLE_ENTRIES: usize = 1 << 20;
const MAX_LINE_BYTES: u64 = 1 << 20;
const MAX_WAITING_LINES: usize = 1000;
const MAX_PERFT_DEPTH: u8 = 32;
/// For the pipe and the other program.
const MARGIN: Duration = Duration::from_millis(2);

/// Answers standard input until `quit` or its end.
pub fn run() -> io::Result<()> {
    let (sender, lines) = mpsc::sync_channel(MAX_WAITING_LINES);
    // The numbers of the last line that ends any search, and of the last that ends an endless one.
    let stops = Arc::new([AtomicUsize::new(0), AtomicUsize::new(0)]);
    let heard = stops.clone();
    // Never joined: it may be waiting for a line that will not come.
    std::thread::Builder::new().name("input".into()).spawn(move || {
        for (number, line) in (1..).zip(std::iter::from_fn(read_line)) {
            match line.trim() {
                "stop" => heard.iter().for_each(|last| last.store(number, Relaxed)),
                "quit" => heard[1].store(number, Relaxed),
                _ => {}
            }
            let _ = sender.send((number, line));
        }
        heard[1].store(usize::MAX, Relaxed);
    })?;
    let mut session = Session {
        engine: Engine::new(&FITTED, TABLE_ENTRIES),
        board: Ok(START.parse().expect("a valid FEN")),
    };
    for (number, line) in lines.iter().take_while(|(_, line)| line.trim() != "quit") {
        let is_stopped = |endless: bool| stops[usize::from(endless)].load(Relaxed) > number;
        session.answer(&line, is_stopped, &mut io::stdout().lock())?;
    }
    Ok(())
}

fn read_line() -> Option<String> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|&read| read > 0)?;
    Some(bullpen_shared::text::clean(&String::from_utf8_lossy(&line)))
}

struct Session {
    engine: Engine<'static>,
    /// After a faulty `position` there is none, so that no move is made for the one before.
    board: Result<Board, String>,
}

#[derive(Default)]
struct Limits {
    depth: Option<u64>,
    nodes: Option<u64>,
    time: Option<Duration>,
}

impl Session {
    fn answer(
        &mut self,
        line: &str,
        is_stopped: impl Fn(bool) -> bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["stop" | "setoption", ..] => Ok(()),
            ["uai"] => writeln!(
                out,
                "id name Bullpen {}\nid author Bullpen\nuaiok",
                env!("CARGO_PKG_VERSION")
            ),
            ["isready"] => writeln!(out, "readyok"),
            ["uainewgame"] => {
                self.engine = Engine::new(&FITTED, TABLE_ENTRIES);
                Ok(())
            }
            ["position", ref words @ ..] => {
                self.board = position(words);
                self.board.as_ref().map_or_else(|fault| complain(out, fault), |_| Ok(()))
            }
            ["perft", depth] | ["go", "perft", depth] => match (&self.board, depth.parse()) {
                (Ok(board), Ok(depth @ ..=MAX_PERFT_DEPTH)) => {
                    writeln!(out, "nodes {}", board.perft(depth))
                }
                (Err(fault), _) => complain(out, fault),
                _ => complain(out, &format!("the depth must be from 0 to {MAX_PERFT_DEPTH}")),
            },
            ["go", ref words @ ..] => {
                let asked = self
                    .board
                    .clone()
                    .and_then(|board| Ok((board, limits(words, board.to_move())?)));
                let best = match asked {
                    Ok((board, limits)) => self.go(&board, &limits, is_stopped, out),
                    Err(fault) => complain(out, &fault).map(|()| None)?,
                };
                writeln!(out, "bestmove {}", best.unwrap_or(Move::Pass))
            }
            [command, ..] => complain(out, &format!("unknown or incomplete command {command}")),
        }
    }

    fn go(
        &mut self,
        board: &Board,
        limits: &Limits,
        is_stopped: impl Fn(bool) -> bool,
        out: &mut impl Write,
    ) -> Option<Move> {
        let (began, endless) =
            (Instant::now(), limits.depth.or(limits.nodes).is_none() && limits.time.is_none());
        let is_enough = |nodes| {
            is_stopped(endless)
                || limits.nodes.is_some_and(|most| nodes >= most)
                || limits.time.is_some_and(|time| began.elapsed() + MARGIN >= time)
        };
        let report = |&Finding { best, score, depth, nodes }: &Finding| {
            let score = match WON - score.abs() {
                plies @ ..1000 => format!("mate {}", (plies + 1) / 2 * score.signum()),
                _ => format!("cp {}", score * 100 / ODDS_UNIT),
            };
            // A closed pipe is reported with the best move.
            let _ = writeln!(
                out,
                "info depth {depth} score {score} nodes {nodes} time {} pv {best}",
                began.elapsed().as_millis()
            );
        };
        let depth = limits.depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH.into()) as u8);
        self.engine.think(board, depth, is_enough, report).map(|found| found.best)
    }
}

fn complain(out: &mut impl Write, fault: &str) -> io::Result<()> {
    writeln!(out, "info string error: {fault}")
}

fn position(words: &[&str]) -> Result<Board, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let fen = match parts.next() {
        Some(["startpos"]) => START.into(),
        Some(["fen", fields @ ..]) => fields.join(" "),
        _ => return Err("a position is startpos or fen FEN, and then perhaps moves".into()),
    };
    let start: Board = fen.parse().map_err(|fault| format!("bad FEN: {fault}"))?;
    parts.flatten().try_fold(start, |board, text| {
        board
            .read_move(text)
            .map(|played| board.after(played))
            .ok_or(format!("illegal move {text}"))
    })
}

fn limits(words: &[&str], mover: Side) -> Result<Limits, String> {
    let (mut limits, mut clock, mut increment, mut moves_to_go) = (Limits::default(), None, 0, 30);
    // `x` is black.
    let own = if mover == Side::X { "b" } else { "w" };
    let mut words = words.iter().filter(|&&word| word != "infinite");
    while let Some(&key) = words.next() {
        let value = words.next().and_then(|value| value.parse::<i64>().ok());
        let value = value.ok_or(format!("{key} must be followed by a number"))?.max(0) as u64;
        match key {
            "depth" => limits.depth = Some(value),
            "nodes" => limits.nodes = Some(value),
            "movetime" => limits.time = Some(Duration::from_millis(value)),
            "movestogo" => moves_to_go = value.max(1),
            "btime" | "wtime" if key.starts_with(own) => clock = Some(value),
            "binc" | "winc" if key.starts_with(own) => increment = value,
            "btime" | "wtime" | "binc" | "winc" => {}
            _ => return Err(format!("unknown limit {key}")),
        }
    }
    let share = clock.map(|left| (left / moves_to_go + increment / 4 * 3).min(left / 2));
    Ok(Limits { time: limits.time.or(share.map(Duration::from_millis)), ..limits })
}
