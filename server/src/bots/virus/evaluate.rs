//! How good a position is: a weighted sum of counts. None of them names a cell, so the same weights
//! serve every board.

use bullpen_shared::games::virus::{Board, Cells};

/// A score of this much makes a win *e* times likelier than a loss.
pub const ODDS_UNIT: i32 = 256;
/// A hole is counted by whether it has at least 1, 2, … this many of a side's viruses around it.
const CROWDS: usize = 6;
const PER_SIDE: usize = 6 + 3 * CROWDS;
/// The mover's, the other side's, and a constant.
pub const FEATURES: usize = 2 * PER_SIDE + 1;
const MAX_EMPTY: i32 = 64;

/// For each feature, its weight on an empty board and on a full one.
pub type Weights = [[i32; 2]; FEATURES];

/// From the mover's side.
pub fn evaluate(board: &Board, weights: &Weights) -> i32 {
    let (mut early, mut late) = (0, 0);
    for (count, [when_empty, when_full]) in features(board).into_iter().zip(weights) {
        early += count * when_empty;
        late += count * when_full;
    }
    let empty = board.empty().len() as i32;
    (early * empty + late * (MAX_EMPTY - empty)) / MAX_EMPTY
}

/// The share that each of a feature's two weights has in this position.
pub fn phases(board: &Board) -> [f32; 2] {
    let early = board.empty().len() as f32 / MAX_EMPTY as f32;
    [early, 1.0 - early]
}

pub fn features(board: &Board) -> [i32; FEATURES] {
    let (mover, other) = (board.viruses(board.to_move()), board.viruses(board.to_move().other()));
    let mut all = [1; FEATURES];
    all[..PER_SIDE].copy_from_slice(&of_side(mover, other, board.empty()));
    all[PER_SIDE..2 * PER_SIDE].copy_from_slice(&of_side(other, mover, board.empty()));
    all
}

fn of_side(own: Cells, enemy: Cells, empty: Cells) -> [i32; PER_SIDE] {
    let count = |cells: Cells| cells.len() as i32;
    let (cloned_into, reached) = (enemy.grown() & empty, enemy.grown().grown() & empty);
    let crowds = crowds(own);
    let mut features = [0; PER_SIDE];
    features[..6].copy_from_slice(&[
        count(own),
        count(own & !reached.grown()),
        count(own & !empty.grown()),
        count(own & crowds[3]),
        count(own.grown() & empty),
        count(own.grown().grown() & empty & !reached),
    ]);
    for (crowd, slots) in crowds.into_iter().zip(features[6..].chunks_exact_mut(3)) {
        let threatened = crowd & reached;
        // The last says what the enemy's best move would take.
        slots.copy_from_slice(&[
            count(crowd & cloned_into),
            count(threatened),
            (!threatened.is_empty()).into(),
        ]);
    }
    features
}

/// The cells with at least 1, 2, … of `viruses` around them.
fn crowds(viruses: Cells) -> [Cells; CROWDS] {
    let mut at_least = [Cells::NONE; CROWDS];
    for neighbours in viruses.shifted_around() {
        for n in (1..CROWDS).rev() {
            at_least[n] = at_least[n] | (at_least[n - 1] & neighbours);
        }
        at_least[0] = at_least[0] | neighbours;
    }
    at_least
}
