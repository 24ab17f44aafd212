//! The intake's newest rows, in a plain file: one write costs a fraction of SQLite's least commit.
//!
//! A batch that needs a transaction takes the tray's rows into the database and leaves a [`Mark`]
//! there. Only the rows written under the database's own mark are ever read. So whatever a power cut
//! leaves of the two files, together they hold every batch up to some moment, and none after it.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Integer};

use super::Db;
use super::prepared::statement;
use super::schema::tray;

/// The file's halves take turns, so that a row outlasts the wait for its transaction to be synced.
/// One holds over a second of an overloaded server's.
const HALF_BYTES: i64 = 12 << 20;

/// A row's length and checksum, which come before it.
type Head = [[u8; 4]; 2];

#[derive(Clone, Copy, Debug, PartialEq, Queryable)]
pub(super) struct Mark {
    /// How often the halves have taken turns.
    pub lap: i64,
    /// Within that half.
    start: i64,
    /// Part of each row's checksum, so that rows written under any other mark end the reading.
    salt: i32,
}

statement!(
    Mark,
    "UPDATE tray SET lap = " lap: BigInt,
    ", start = " start: BigInt,
    ", salt = " salt: Integer,
    => ""
);

impl Mark {
    pub fn of(db: &mut Db) -> QueryResult<Self> {
        tray::table.first(db)
    }

    fn place(self) -> SeekFrom {
        SeekFrom::Start((self.lap % 2 * HALF_BYTES).saturating_add(self.start) as u64)
    }

    fn head(self, row: &[u8]) -> Head {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.salt.cast_unsigned());
        checksum.update(row);
        [row.len() as u32, checksum.finalize()].map(u32::to_le_bytes)
    }
}

pub(super) struct Tray {
    /// A database in memory has none.
    file: Option<File>,
    mark: Mark,
    /// Whether it takes rows: only while its mark is known to be the database's, and is this run's.
    is_open: bool,
    rows: Vec<Vec<u8>>,
    /// Of the last row, within the half.
    end: i64,
    scratch: Vec<u8>,
}

impl Tray {
    pub fn in_memory(mark: Mark) -> Self {
        let (rows, scratch) = Default::default();
        Self { file: None, mark, is_open: false, rows, end: mark.start, scratch }
    }

    /// It holds the rows that follow `mark`, up to the first that is not whole.
    pub fn read(path: &Path, mark: Mark) -> io::Result<Self> {
        let mut file = File::options().read(true).write(true).open(path)?;
        file.seek(mark.place())?;
        let (mut tray, mut reader) = (Self::in_memory(mark), BufReader::new(&file));
        loop {
            match tray.read_row(&mut reader) {
                Ok(Some(row)) => tray.hold(row),
                Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(error),
                _ => return Ok(Self { file: Some(file), ..tray }),
            }
        }
    }

    /// Oldest first.
    pub fn rows(&self) -> &[Vec<u8>] {
        &self.rows
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Returns whether it was stored. If not, it is for the database to store, or to say why not.
    pub fn append(&mut self, row: Vec<u8>) -> bool {
        self.is_open = self.is_open && self.fits(row.len()) && self.write(&row).is_ok();
        if self.is_open {
            self.hold(row);
        }
        self.is_open
    }

    /// It keeps its rows, and takes no more until it is [emptied](Self::empty).
    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// `synced_lap` is that of the newest mark that is safely on the disk.
    pub fn next_mark(&self, synced_lap: Option<i64>) -> Mark {
        let (lap, salt) = (self.mark.lap, rand::random());
        match synced_lap == Some(lap) && self.end > 0 {
            true => Mark { lap: lap + 1, start: 0, salt },
            false => Mark { lap, start: self.end, salt },
        }
    }

    /// Once the database has committed its rows, together with this mark.
    pub fn empty(&mut self, mark: Mark) {
        (self.mark, self.end, self.is_open) = (mark, mark.start, true);
        self.rows.clear();
    }

    /// Once the database has all of its rows safely on the disk.
    pub fn truncate(&mut self) -> io::Result<()> {
        self.file.iter().try_for_each(|file| file.set_len(0))
    }

    fn fits(&self, length: usize) -> bool {
        length > 0 && (size_of::<Head>() + length) as i64 <= HALF_BYTES.saturating_sub(self.end)
    }

    fn hold(&mut self, row: Vec<u8>) {
        self.end += (size_of::<Head>() + row.len()) as i64;
        self.rows.push(row);
    }

    fn write(&mut self, row: &[u8]) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        if self.rows.is_empty() {
            file.seek(self.mark.place())?;
        }
        self.scratch.clear();
        self.scratch.extend_from_slice(self.mark.head(row).as_flattened());
        self.scratch.extend_from_slice(row);
        file.write_all(&self.scratch)
    }

    fn read_row(&self, reader: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
        let mut head = Head::default();
        reader.read_exact(head.as_flattened_mut())?;
        let length = u32::from_le_bytes(head[0]) as usize;
        if !self.fits(length) {
            return Ok(None);
        }
        let mut row = vec![0; length];
        reader.read_exact(&mut row)?;
        Ok(Some(row).filter(|row| self.mark.head(row) == head))
    }
}

#[cfg(test)]
mod tests {
    use tempfile::NamedTempFile;

    use super::*;

    const FIRST: Mark = Mark { lap: 0, start: 0, salt: 1 };

    fn open() -> (NamedTempFile, Tray) {
        let file = NamedTempFile::new().unwrap();
        let mut tray = Tray::read(file.path(), FIRST).unwrap();
        tray.empty(FIRST);
        (file, tray)
    }

    fn append(tray: &mut Tray, rows: &[&str]) {
        rows.iter().for_each(|&row| assert!(tray.append(row.into())));
    }

    fn turn(tray: &mut Tray, synced_lap: Option<i64>) -> Mark {
        let mark = tray.next_mark(synced_lap);
        tray.empty(mark);
        mark
    }

    fn found(file: &NamedTempFile, mark: Mark) -> Vec<String> {
        let tray = Tray::read(file.path(), mark).unwrap();
        tray.rows.into_iter().map(|row| row.try_into().unwrap()).collect()
    }

    #[test]
    fn a_file_that_is_cut_or_spoilt_anywhere_gives_the_rows_before_that() {
        let ((file, mut tray), rows) = (open(), ["one", "two", "six"]);
        append(&mut tray, &rows);
        let whole = std::fs::read(&file).unwrap();
        assert_eq!(found(&file, FIRST), rows);
        for at in 0..whole.len() {
            let mut spoilt = whole.clone();
            spoilt[at] ^= 0xff;
            for bytes in [&whole[..at], &spoilt] {
                std::fs::write(&file, bytes).unwrap();
                assert_eq!(found(&file, FIRST), rows[..at * rows.len() / whole.len()]);
            }
        }
    }

    #[test]
    fn rows_stay_until_a_later_mark_is_synced_and_stale_ones_are_never_read() {
        let (file, mut tray) = open();
        append(&mut tray, &["a", "b", "c"]);
        let later = [(None, "d"), (Some(0), "e"), (Some(0), "f")].map(|(synced_lap, row)| {
            let mark = turn(&mut tray, synced_lap);
            append(&mut tray, &[row]);
            mark
        });
        assert_eq!(found(&file, FIRST), ["a", "b", "c"]);
        assert_eq!(later.map(|mark| found(&file, mark)), [["d"], ["e"], ["f"]]);

        let over_the_first = turn(&mut tray, Some(1));
        append(&mut tray, &["g"]);
        assert_eq!(found(&file, over_the_first), ["g"]);
        assert!(found(&file, FIRST).is_empty());
        assert_eq!(found(&file, later[1]), ["e"]);
    }

    #[test]
    fn a_half_that_is_full_takes_nothing_until_the_other_is_free() {
        let (file, mut tray) = open();
        assert!(tray.append(vec![0; HALF_BYTES as usize - size_of::<Head>()]));
        assert!(!tray.append(vec![1]));
        turn(&mut tray, None);
        assert!(!tray.append(vec![1]));
        let mark = turn(&mut tray, Some(0));
        append(&mut tray, &["a"]);
        assert_eq!(found(&file, mark), ["a"]);
    }

    /// Rows that lie beyond a torn one would come back once another of its length replaced it.
    #[test]
    fn no_row_is_written_under_an_earlier_runs_mark() {
        let (file, _) = open();
        assert!(!Tray::read(file.path(), FIRST).unwrap().append(vec![1]));
    }

    #[test]
    fn a_row_that_cannot_be_written_is_not_held() {
        let (file, mut tray) = open();
        tray.file = Some(File::open(&file).unwrap());
        assert!(!tray.append(vec![1]));
        assert!(tray.rows().is_empty() && !tray.is_open());
    }
}
