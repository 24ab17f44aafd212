//! The board in the window.

use bullpen_shared::games::Seat;
use bullpen_shared::games::virus::{Attempt, Board, Cell, Side, View, Virus};
use egui::{Align2, Id, Key, Painter, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};

use super::grid::{Grid, RIM, cells, choices, viruses};
use super::hand::Hand;
use super::paint::{colour, target, virus};
use crate::games::Sight;
use crate::games::drawn::Drawn;
use crate::look::theme::*;
use crate::look::widgets::*;
use crate::words::Words;

const INFECTION_SECONDS: f64 = 0.35;
const SCORE_HEIGHT: f32 = 28.0;
const LEGEND_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy)]
struct Memory {
    hand: Hand,
    board: Board,
    changed_at: f64,
}

impl Drawn for Virus {
    const TAKES_ARROWS: bool = true;

    fn screen(ui: &mut Ui, sight: &Sight<Self>, keys: &[Key]) -> Option<Attempt> {
        let view = sight.view;
        let (board, now) = (&view.board, ui.input(|input| input.time));
        let id = Id::new(("virus", sight.room.info.code));
        let unseen = Memory { hand: Hand::default(), board: *board, changed_at: f64::NEG_INFINITY };
        let mut memory = ui.data(|data| data.get_temp(id)).unwrap_or(unseen);
        if memory.board != *board {
            memory =
                Memory { hand: Hand { held: None, ..memory.hand }, board: *board, changed_at: now };
        }

        score(ui, sight);
        let space = vec2(ui.available_width(), ui.available_height() - LEGEND_HEIGHT - GAP);
        let (space, _) = ui.allocate_exact_size(space.max(Vec2::splat(RIM * 4.0)), Sense::hover());
        let side = (space.width() - RIM * 2.0).min(space.height() - RIM);
        let area = Rect::from_center_size(space.center() - vec2(0.0, RIM / 2.0), Vec2::splat(side));
        let grid = Grid { area, size: board.size() };
        let response = ui.interact(area, id, Sense::CLICK | Sense::DRAG);
        legend(ui, sight);

        let my_turn = sight.room.is_my_turn();
        let attempt =
            my_turn.then(|| steer(&mut memory.hand, board, grid, &response, keys)).flatten();
        let progress = ((now - memory.changed_at) / INFECTION_SECONDS).min(1.0) as f32;
        let dragged =
            memory.hand.held.zip(response.interact_pointer_pos()).filter(|_| response.dragged());
        let last_move = view.last_move.as_ref();
        cells(ui.painter(), grid, board, last_move);
        viruses(ui.painter(), grid, board, last_move, progress, dragged.map(|(cell, _)| cell));
        if my_turn {
            let pointed = response
                .interact_pointer_pos()
                .or(response.hover_pos())
                .and_then(|at| grid.cell_at(at));
            choices(ui.painter(), grid, board, memory.hand, memory.hand.cursor.or(pointed));
        }
        if let Some((_, pointer)) = dragged {
            virus(ui.painter(), board.to_move(), pointer, grid.pitch() * 0.42, 1.0);
        }
        if progress < 1.0 && view.last_move.is_some() {
            ui.ctx().request_repaint();
        }
        ui.data_mut(|data| data.insert_temp(id, memory));
        attempt
    }

    fn badge(ui: &mut Ui, view: &View, seat: Seat) {
        let centre = spot(ui, 20.0);
        virus(ui.painter(), view.side_of(seat), centre, 9.0, 1.0);
    }

    fn emblem(painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, RADIUS, NIGHT);
        virus(painter, Side::X, rect.lerp_inside(vec2(0.34, 0.35)), rect.width() * 0.25, 1.0);
        virus(painter, Side::O, rect.lerp_inside(vec2(0.7, 0.7)), rect.width() * 0.22, 1.0);
    }

    fn example(ui: &mut Ui, _: &Words) {
        let board: Board = "7/5o1/5o1/2x2o1/7/7/x6 x".parse().expect("a position");
        ui.painter().rect_filled(ui.max_rect(), RADIUS, NIGHT);
        let area = ui.max_rect().shrink(RIM * 0.8).translate(vec2(0.4, -0.4) * RIM);
        let (grid, painter) = (Grid { area, size: board.size() }, ui.painter());
        cells(painter, grid, &board, None);
        viruses(painter, grid, &board, None, 1.0, None);
        choices(
            painter,
            grid,
            &board,
            Hand { held: Cell::new(2, 3), cursor: None },
            Cell::new(4, 4),
        );
    }
}

fn steer(
    hand: &mut Hand,
    board: &Board,
    grid: Grid,
    pointer: &Response,
    keys: &[Key],
) -> Option<Attempt> {
    let (origin, moved) =
        pointer.ctx.input(|input| (input.pointer.press_origin(), input.pointer.delta()));
    if pointer.hovered() && moved != Vec2::ZERO {
        hand.cursor = None;
    }
    if pointer.drag_started() {
        let mine = board.viruses(board.to_move());
        hand.held = origin
            .and_then(|at| grid.cell_at(at))
            .filter(|&cell| mine.contains(cell))
            .or(hand.held);
    }
    match pointer.interact_pointer_pos().and_then(|at| grid.cell_at(at)) {
        Some(cell) if pointer.clicked() => hand.choose(board, cell),
        // A virus that is put back where it was stays held.
        Some(cell) if pointer.drag_stopped() && hand.held.is_some_and(|held| held != cell) => {
            hand.choose(board, cell)
        }
        _ => keys.iter().find_map(|&key| hand.press(board, key)),
    }
}

fn score(ui: &mut Ui, sight: &Sight<Virus>) {
    let view = sight.view;
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), SCORE_HEIGHT), Sense::hover());
    let [x, o] = [Side::X, Side::O].map(|side| view.board.viruses(side).len());
    let bar = Rect::from_center_size(rect.center(), vec2(rect.width() - 170.0, 8.0));
    let (left, right) = bar.split_left_right_at_fraction(x as f32 / (x + o).max(1) as f32);
    for (side, count, share, edge, inward) in [
        (Side::X, x, left, rect.left_center(), 1.0),
        (Side::O, o, right, rect.right_center(), -1.0),
    ] {
        let painter = ui.painter();
        let mine = sight.room.role.seat() == Some(view.seat_of(side));
        painter.rect_filled(share.shrink2(vec2(1.0, 0.0)), 4, colour(side));
        virus(painter, side, edge + vec2(16.0 * inward, 0.0), 13.0, 1.0);
        let number = painter.text(
            edge + vec2(54.0 * inward, 0.0),
            Align2::CENTER_CENTER,
            count,
            bold(24.0),
            CHALK,
        );
        if mine {
            painter.hline(number.x_range(), number.bottom(), Stroke::new(2.0, colour(side)));
        }
    }
}

fn legend(ui: &mut Ui, sight: &Sight<Virus>) {
    let left = |ui: &mut Ui, _: &mut ()| drop(one_line(ui, muted(sight.words.get("virus-keys"))));
    if sight.room.role.seat().is_some() && sight.room.info.result.is_none() {
        row(ui, LEGEND_HEIGHT, &mut (), left, |ui, _| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (id, jump) in [("virus-jump", true), ("virus-clone", false)] {
                ui.label(muted(sight.words.get(id))).on_hover_text(sight.words.get("virus-how"));
                let centre = spot(ui, 14.0);
                target(ui.painter(), centre, 4.5, jump);
            }
        });
    }
}
