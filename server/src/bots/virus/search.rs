//! Iterative alpha-beta with a principal variation, a transposition table, late-move reductions
//! and pruning. It has no clock: its caller says when to stop.

use bullpen_shared::games::virus::{Board, Cells, Finish, Move, Side};

use super::evaluate::{ODDS_UNIT, Weights, evaluate};

pub const MAX_DEPTH: u8 = 64;
/// A win on the board. One that is some plies away scores that much less.
pub const WON: i32 = 1_000_000;
const DECIDED: i32 = WON - 1000;
const NODES_BETWEEN_CHECKS: u64 = 512;
/// A position that is this far above beta for each ply left is not searched.
const FUTILITY_PER_PLY: i32 = ODDS_UNIT * 3 / 4;
const FUTILITY_PLIES: i32 = 5;
const WHIM: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub best: Move,
    pub score: i32,
    pub depth: u8,
    pub nodes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    score: i32,
    best: Move,
    depth: u8,
    bound: Bound,
}

/// What is kept from one move to the next.
pub struct Engine<'a> {
    weights: &'a Weights,
    table: Vec<Option<Entry>>,
    salt: u64,
}

struct Search<'a, 'b, Stop> {
    engine: &'a mut Engine<'b>,
    is_enough: Stop,
    /// Never before the first depth is done, so that there is always a move.
    may_stop: bool,
    nodes: u64,
    /// The moves of every position on the current line, each with its promise.
    moves: Vec<(i32, Move)>,
    best_at_root: Option<(Move, i32)>,
}

impl<'a> Engine<'a> {
    pub fn new(weights: &'a Weights, table_entries: usize) -> Self {
        Self { weights, table: vec![None; table_entries.next_power_of_two()], salt: 0 }
    }

    /// Blurs every score a little, so that it chooses otherwise among nearly equal moves.
    pub fn vary(&mut self, salt: u64) {
        self.salt = salt;
    }

    /// Searches one ply deeper at a time until `is_enough` of the nodes so far, and reports each
    /// depth. `None` if the game is over.
    pub fn think(
        &mut self,
        board: &Board,
        max_depth: u8,
        is_enough: impl FnMut(u64) -> bool,
        mut report: impl FnMut(&Finding),
    ) -> Option<Finding> {
        let mut search = Search {
            engine: self,
            is_enough,
            may_stop: false,
            nodes: 0,
            moves: Vec::new(),
            best_at_root: None,
        };
        let mut found = None;
        for depth in 1..=max_depth.clamp(1, MAX_DEPTH) {
            let finished = search.value(board, depth.into(), -WON, WON, 0).is_some();
            // An unfinished depth began with the last one's best, so its own best is no worse.
            let (best, score) = search.best_at_root?;
            let depth = depth - u8::from(!finished);
            report(found.insert(Finding { best, score, depth, nodes: search.nodes }));
            if !finished {
                break;
            }
            search.may_stop = true;
        }
        found
    }

    fn slot(&mut self, key: u64) -> &mut Option<Entry> {
        let mask = self.table.len() - 1;
        &mut self.table[key as usize & mask]
    }
}

impl<Stop: FnMut(u64) -> bool> Search<'_, '_, Stop> {
    /// From the mover's side. `None` once it has been told to stop.
    fn value(&mut self, board: &Board, depth: i32, alpha: i32, beta: i32, ply: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && self.may_stop
            && (self.is_enough)(self.nodes)
        {
            return None;
        }
        match board.finish() {
            Some(Finish::Won(side)) if side == board.to_move() => return Some(WON - ply),
            Some(Finish::Won(_)) => return Some(ply - WON),
            Some(Finish::Drawn) => return Some(0),
            None if depth <= 0 => return Some(self.estimate(board)),
            None => {}
        }
        let (key, on_main_line) = (key(board), beta - alpha > 1);
        let known = self.engine.slot(key).filter(|entry| entry.key == key);
        if !on_main_line {
            if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth) {
                let score = moved_by(entry.score, ply);
                if entry.bound != if score >= beta { Bound::Upper } else { Bound::Lower } {
                    return Some(score);
                }
            }
            if depth <= FUTILITY_PLIES && beta.abs() < DECIDED {
                let estimate = self.estimate(board);
                if estimate - FUTILITY_PER_PLY * depth >= beta {
                    return Some(estimate);
                }
            }
        }
        let first = self.moves.len();
        let remembered = known.map(|entry| entry.best);
        board.moves().for_each(|it| {
            self.moves
                .push((if Some(it) == remembered { i32::MAX } else { promise(board, it) }, it))
        });
        let (best, score) = self.best_of(first, board, depth, alpha, beta, ply)?;
        self.moves.truncate(first);

        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let best = remembered.filter(|_| bound == Bound::Upper).unwrap_or(best);
        *self.engine.slot(key) =
            Some(Entry { key, score: moved_by(score, -ply), best, depth: depth as u8, bound });
        Some(score)
    }

    /// Tries the moves from `first` on, the most promising first.
    fn best_of(
        &mut self,
        first: usize,
        board: &Board,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        ply: i32,
    ) -> Option<(Move, i32)> {
        let (count, on_main_line) = (self.moves.len() - first, beta - alpha > 1);
        let mut best = (Move::Pass, -WON);
        for tried in 0..count {
            if !on_main_line && tried as i32 > 3 + 2 * depth * depth && best.1 > -DECIDED {
                break;
            }
            let untried = &mut self.moves[first + tried..first + count];
            untried.swap(0, (0..untried.len()).max_by_key(|&index| untried[index].0)?);
            let (played, after) = (untried[0].1, board.after(untried[0].1));
            let reduction =
                (((tried + 1).ilog2() * (depth + 1).ilog2() / 3) as i32).min(depth - 2).max(0);
            let mut search =
                |depth, beta: i32| self.value(&after, depth, -beta, -alpha, ply + 1).map(|it| -it);
            let mut score =
                search(depth - 1 - reduction, if tried == 0 { beta } else { alpha + 1 })?;
            if score > alpha && reduction > 0 {
                score = search(depth - 1, alpha + 1)?;
            }
            if tried > 0 && depth > 1 && alpha < score && score < beta {
                score = search(depth - 1, beta)?;
            }
            if score > best.1 {
                best = (played, score);
                alpha = alpha.max(score);
                if ply == 0 {
                    self.best_at_root = Some(best);
                }
            }
            if score >= beta {
                break;
            }
        }
        Some(best)
    }

    fn estimate(&self, board: &Board) -> i32 {
        let whim =
            if self.engine.salt == 0 { 0 } else { mix(key(board) ^ self.engine.salt) % WHIM };
        // A lead shrinks as the draw by quiet moves nears, so that it is pressed.
        evaluate(board, self.engine.weights) * (200 - i32::from(board.quiet_moves())) / 200
            + whim as i32
    }
}

/// A guess at a move's worth: what it takes, less the hole that a jump leaves.
fn promise(board: &Board, played: Move) -> i32 {
    let around = |cell| (Cells::from(cell).grown() & board.viruses(board.to_move())).len() as i32;
    match played {
        Move::Clone { to } => 8 * board.infected_by(to).len() as i32 + around(to) + 8,
        Move::Jump { from, to } => {
            8 * board.infected_by(to).len() as i32 + around(to) - 2 * around(from)
        }
        Move::Pass => 0,
    }
}

/// The table holds a win's distance from its own position, and a search from its root.
fn moved_by(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score - plies * score.signum() } else { score }
}

fn key(board: &Board) -> u64 {
    let [x, o] = [Side::X, Side::O].map(|side| board.viruses(side).bits());
    mix(mix(x ^ mix(board.empty().bits())) ^ o).wrapping_add(board.to_move() as u64)
}

/// The two halves of a wide product, folded together.
fn mix(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::super::FITTED;
    use super::*;

    fn think(fen: &str, depth: u8, nodes: u64) -> Option<Finding> {
        Engine::new(&FITTED, 1 << 12).think(
            &fen.parse().unwrap(),
            depth,
            |so_far| so_far >= nodes,
            |_| {},
        )
    }

    #[test]
    fn it_takes_the_last_virus_at_once() {
        let found = think("7/7/7/3o3/7/7/xx5 x 0 1", 5, u64::MAX).unwrap();
        assert_eq!(found.score, WON - 1);
        assert!(["b1c3", "b1d3", "a1c3"].contains(&&*found.best.to_string()), "{}", found.best);
    }

    #[test]
    fn it_fills_the_last_cell_only_if_that_wins() {
        let fills = |fen| matches!(think(fen, 4, u64::MAX).unwrap().best, Move::Clone { .. });
        assert!(fills("1xxx/xxxx/xxoo/oooo x 0 1"));
        assert!(!fills("1xxo/xxoo/oooo/oooo x 0 1"));
    }

    #[test]
    fn it_passes_when_it_must_and_has_a_move_on_any_budget() {
        assert_eq!(think("xoo4/ooo4/ooo4/7/7/7/7 x 0 1", 3, 0).unwrap().best, Move::Pass);
        assert!(
            think("x5o/7/7/7/7/7/o5x x 0 1", MAX_DEPTH, 0).unwrap().nodes <= NODES_BETWEEN_CHECKS
        );
        assert_eq!(think("x6/7/7/7/7/7/7 o 0 1", 3, 0), None);
    }
}
