//! Paints a board.

use bullpen_shared::games::virus::{Board, Cell, Cells, LastMove};
use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::hand::Hand;
use super::paint::{colour, target, virus};
use crate::look::theme::*;

/// For the letters and numbers along the edges.
pub(super) const RIM: f32 = 16.0;

/// Where the cells are on the screen.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub area: Rect,
    pub size: u8,
}

impl Grid {
    pub fn pitch(self) -> f32 {
        self.area.width() / f32::from(self.size)
    }

    fn rect(self, cell: Cell) -> Rect {
        let offset =
            vec2(f32::from(cell.column()) + 0.5, -f32::from(cell.row()) - 0.5) * self.pitch();
        Rect::from_center_size(self.area.left_bottom() + offset, Vec2::splat(self.pitch() - 3.0))
    }

    pub fn cell_at(self, point: Pos2) -> Option<Cell> {
        Cells::square(self.size).iter().find(|&cell| self.rect(cell).expand(1.5).contains(point))
    }
}

pub(super) fn cells(painter: &Painter, grid: Grid, board: &Board, last_move: Option<&LastMove>) {
    for cell in Cells::square(grid.size).iter() {
        let rect = grid.rect(cell);
        let last = last_move.is_some_and(|last| last.to == cell || last.from == Some(cell));
        if board.blocked().contains(cell) {
            let cross = Rect::from_center_size(rect.center(), rect.size() * 0.24);
            painter.line_segment([cross.min, cross.max], Stroke::new(2.0, RAISED));
            painter
                .line_segment([cross.left_bottom(), cross.right_top()], Stroke::new(2.0, RAISED));
        } else {
            painter.rect_filled(rect, 6, if last { LINE } else { CARD });
        }
        let name = cell.to_string();
        let label =
            |at, text: &str| painter.text(at, Align2::CENTER_CENTER, text, regular(SMALL), MUTED);
        if cell.row() == 0 {
            label(rect.center_bottom() + vec2(0.0, RIM * 0.6), &name[..1]);
        }
        if cell.column() == 0 {
            label(rect.left_center() - vec2(RIM * 0.6, 0.0), &name[1..]);
        }
    }
}

/// `progress` runs from 0 to 1 after a move: the new virus grows, and those it infects turn over.
pub(super) fn viruses(
    painter: &Painter,
    grid: Grid,
    board: &Board,
    last_move: Option<&LastMove>,
    progress: f32,
    lifted: Option<Cell>,
) {
    for cell in Cells::square(grid.size).iter() {
        let Some(side) = board.side_at(cell) else { continue };
        let (side, scale) = match last_move {
            Some(last) if last.to == cell => (side, (progress * 2.0).min(1.0)),
            Some(last) if last.infected.contains(&cell) => {
                (if progress < 0.5 { side.other() } else { side }, (progress * 2.0 - 1.0).abs())
            }
            _ => (side, 1.0),
        };
        let opacity = if lifted == Some(cell) { 0.3 } else { 1.0 };
        virus(painter, side, grid.rect(cell).center(), grid.pitch() * 0.38 * scale, opacity);
    }
}

/// Where the held virus may go, and what landing on the cell that is pointed at would infect.
pub(super) fn choices(
    painter: &Painter,
    grid: Grid,
    board: &Board,
    hand: Hand,
    pointed: Option<Cell>,
) {
    let outline = |cell, colour| {
        painter.rect_stroke(grid.rect(cell), 6, Stroke::new(2.5, colour), StrokeKind::Inside)
    };
    let landing = pointed.filter(|&cell| hand.attempt(cell).check(board).is_ok());
    if let Some(held) = hand.held {
        outline(held, AMBER);
        for (targets, jump) in
            [(board.clone_targets(held.into()), false), (board.jump_targets(held), true)]
        {
            for cell in targets.iter().filter(|&cell| Some(cell) != landing) {
                target(painter, grid.rect(cell).center(), grid.pitch() * 0.12, jump);
            }
        }
    }
    if let Some(landing) = landing {
        let side = board.to_move();
        virus(painter, side, grid.rect(landing).center(), grid.pitch() * 0.38, 0.5);
        for infected in board.infected_by(landing).iter() {
            outline(infected, colour(side));
            let corner = grid.rect(infected).lerp_inside(vec2(0.8, 0.2));
            painter.circle_filled(corner, grid.pitch() * 0.17, NIGHT);
            virus(painter, side, corner, grid.pitch() * 0.14, 1.0);
        }
    }
    if let Some(cursor) = hand.cursor {
        outline(cursor, CHALK);
    }
}
