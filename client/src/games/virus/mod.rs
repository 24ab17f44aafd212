#[cfg(feature = "window")]
mod grid;
#[cfg(feature = "window")]
mod hand;
#[cfg(feature = "window")]
mod paint;
#[cfg(feature = "window")]
mod screen;

use bullpen_shared::games::Seat;
use bullpen_shared::games::virus::{Attempt, Cell, Side, View, Virus};

use super::{Moment, Sight, Worded};
use crate::words::Words;

impl Worded for Virus {
    const WORDS: [&str; 2] = [include_str!("en.ftl"), include_str!("ko.ftl")];
    const USAGES: &[&str] = &["/move [FROM]TO"];

    fn command(name: &str, argument: &str, _: Option<&View>) -> Option<Attempt> {
        Attempt::parse(argument).filter(|_| name == "move")
    }

    fn standing(words: &Words, view: &View, seat: Seat) -> Option<String> {
        let count = view.board.viruses(view.side_of(seat)).len();
        Some(words.with("virus-count", &[("count", count.into())]))
    }

    fn board(sight: &Sight<Self>, moment: Moment) -> Vec<String> {
        let Sight { words, view, .. } = *sight;
        let size = view.board.size();
        let mut lines = Vec::new();
        if moment == Moment::First {
            lines.extend(["virus-how", "virus-typed"].map(|id| words.get(id)));
        }
        let files: String = ('a'..).take(size.into()).map(|file| format!(" {file} ")).collect();
        lines.push(format!("  {files}"));
        let mut sides = [Side::X, Side::O].into_iter().map(|side| score(sight, side));
        for row in (0..size).rev() {
            let cells = (0..size).filter_map(|column| Cell::new(column, row));
            let cells: String = cells.map(|cell| drawn(view, cell)).collect();
            let line = format!("{} {cells}   {}", row + 1, sides.next().unwrap_or_default());
            lines.push(line.trim_end().into());
        }
        lines
    }
}

/// The last move's target is in brackets.
fn drawn(view: &View, cell: Cell) -> String {
    let symbol = match view.board.symbol(cell) {
        None => '.',
        Some('-') => '#',
        Some(side) => side.to_ascii_uppercase(),
    };
    let landed = view.last_move.as_ref().is_some_and(|last| last.to == cell);
    if landed { format!("[{symbol}]") } else { format!(" {symbol} ") }
}

fn score(sight: &Sight<Virus>, side: Side) -> String {
    let Sight { words, room, view, .. } = *sight;
    let seat = view.seat_of(side);
    let name = sight.name(seat);
    let you = (room.role.seat() == Some(seat)).then(|| format!(" ({})", words.get("room-you")));
    let (symbol, count) = (side.symbol().to_ascii_uppercase(), view.board.viruses(side).len());
    format!("{symbol} {count:2}  {name}{}", you.unwrap_or_default())
}
