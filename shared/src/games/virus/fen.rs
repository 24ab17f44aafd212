//! A position as text: rows from the top (`x`, `o`, `-` for a blocked cell, a digit for empty
//! ones), the side to move, the half-moves since a clone, and the move number.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, Cell, Cells, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenFault {
    #[error("a board has 2 to 8 rows")]
    Rows,
    #[error(
        "row {0} from the top must have as many cells as there are rows, of x, o, - and digits"
    )]
    Row(u8),
    #[error("the side to move must be x or o")]
    Side,
    #[error("the side to move may be followed only by two numbers")]
    Counters,
}

impl FromStr for Board {
    type Err = FenFault;

    fn from_str(fen: &str) -> Result<Self, FenFault> {
        let mut fields = fen.split_whitespace();
        let rows: Vec<_> = fields.next().unwrap_or("").split('/').collect();
        let size = u8::try_from(rows.len()).ok().filter(|size| (2..=8).contains(size));
        let size = size.ok_or(FenFault::Rows)?;
        let [mut x, mut o, mut blocked] = [Cells::NONE; 3];
        for (number, text) in (1..).zip(rows) {
            let mut column = 0;
            for symbol in text.bytes() {
                let cell = Cell::new(column, size - number).ok_or(FenFault::Row(number))?;
                match symbol {
                    b'x' => x = x | cell.into(),
                    b'o' => o = o | cell.into(),
                    b'-' => blocked = blocked | cell.into(),
                    b'1'..=b'8' => column += symbol - b'1',
                    _ => return Err(FenFault::Row(number)),
                }
                column += 1;
            }
            if column != size {
                return Err(FenFault::Row(number));
            }
        }
        let to_move = match fields.next() {
            Some("x") => Side::X,
            Some("o") => Side::O,
            _ => return Err(FenFault::Side),
        };
        let mut counter = |default| fields.next().map_or(Ok(default), str::parse);
        let (Ok(quiet_moves), Ok(move_number), None) = (counter(0), counter(1), fields.next())
        else {
            return Err(FenFault::Counters);
        };
        let open = Cells::square(size) & !blocked;
        Ok(Self { size, open, viruses: [x, o], to_move, quiet_moves, move_number })
    }
}

impl Board {
    /// `x`, `o`, `-`, or `None` for an empty cell.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.side_at(cell).map(Side::symbol).or(self.blocked().contains(cell).then_some('-'))
    }
}

impl Side {
    pub fn symbol(self) -> char {
        if self == Self::X { 'x' } else { 'o' }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in (0..self.size).rev() {
            let cells = (0..self.size).filter_map(|column| Cell::new(column, row));
            let mut symbols = cells.map(|cell| self.symbol(cell)).peekable();
            while let Some(symbol) = symbols.next() {
                match symbol {
                    Some(symbol) => f.write_char(symbol)?,
                    None => {
                        let more = std::iter::from_fn(|| symbols.next_if_eq(&None)).count();
                        write!(f, "{}", 1 + more)?;
                    }
                }
            }
            f.write_char(if row == 0 { ' ' } else { '/' })?;
        }
        write!(f, "{} {} {}", self.to_move.symbol(), self.quiet_moves, self.move_number)
    }
}

impl TryFrom<String> for Board {
    type Error = FenFault;

    fn try_from(fen: String) -> Result<Self, FenFault> {
        fen.parse()
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_written_as_it_was_read() {
        for fen in ["x6x/8/8/8/8/8/8/o6o x 0 1", "x5o/7/2-1-2/7/2-1-2/7/o5x o 12 40"] {
            assert_eq!(fen.parse::<Board>().unwrap().to_string(), fen);
        }
    }

    #[test]
    fn a_faulty_position_names_its_fault() {
        for (fen, fault) in [
            ("", FenFault::Rows),
            ("9/9/9/9/9/9/9/9/9 x", FenFault::Rows),
            ("x1/o2 x", FenFault::Row(2)),
            ("88888888888888888888888888888888888/2 x", FenFault::Row(1)),
            ("x한/2 x", FenFault::Row(1)),
            ("x1/1o", FenFault::Side),
            ("x1/1o x -1 1", FenFault::Counters),
        ] {
            assert_eq!(fen.parse::<Board>(), Err(fault), "{fen}");
        }
    }
}
