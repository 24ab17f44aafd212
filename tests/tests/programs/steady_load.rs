//! The store while it is written without a pause.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use bullpen_server::journal::{FinishedMatch, Participant, PlayerId, Record, Setup, Skill, Tape};
use bullpen_server::store::{self, LOG_LIMIT_BYTES, Store};
use bullpen_shared::games::{Content, GameKind, Seat, Settings};
use bullpen_shared::gate::Fingerprint;
use bullpen_shared::protocol::{Date, Ending, MatchId};
use bullpen_shared::text::Name;
use tempfile::tempdir;

const GAME: GameKind = GameKind::Virus;
const PLAYER: PlayerId = PlayerId(1);
/// Each writes six pages or more, so together they would fill the log many times.
const MATCHES: u32 = 20_000;

/// The player's `number`th match, with a rating that counts it.
fn finished(number: u32) -> Record {
    let skills = Some([Skill { matches: number, ..Skill::default() }; 2]);
    Record::Match(Box::new(FinishedMatch {
        id: MatchId(number.into()),
        setup: Setup { settings: Settings::defaults(GAME), content: Content::built_in(GAME) },
        ended_at: Date(0),
        winner: Some(Seat(0)),
        ending: Ending::Played,
        players: vec![Participant { id: PLAYER, name: Name::numbered(1), skills }],
        witnesses: None,
        tape: Tape(vec![0; 700]),
    }))
}

#[test]
fn the_log_stays_bounded_and_each_backup_is_of_one_moment() {
    let (data, backups, done) = (tempdir().unwrap(), tempdir().unwrap(), AtomicBool::new(false));
    let mut store = Store::open(data.path()).unwrap();
    let player = Record::Player { id: PLAYER, key: Fingerprint::of(b""), name: Name::numbered(1) };
    store.commit(Duration::ZERO, &[player, finished(1)]).unwrap();
    let back_up = |number: usize| {
        let folder = backups.path().join(number.to_string());
        store::back_up(data.path(), None, &folder).unwrap();
        let mut copy = Store::open(&folder).unwrap();
        let rated = copy.leaders(PLAYER, GAME, 0, Date(0)).unwrap().own.unwrap().matches;
        assert_eq!(
            copy.history(PLAYER, None, Date(0)).unwrap().matches[0].id,
            MatchId(rated.into())
        );
        let all_there = format!(
            "CREATE TABLE t (n CHECK (n = {rated})); INSERT INTO t SELECT count(*) FROM matches"
        );
        copy.execute(&all_there).unwrap();
    };
    let largest_log = thread::scope(|scope| {
        scope.spawn(|| (0..).take_while(|_| !done.load(Relaxed)).for_each(back_up));
        let sizes = (2..=MATCHES).map_while(|number| {
            store.commit(Duration::ZERO, &[finished(number)]).ok()?;
            Some(data.path().join("bullpen.db-wal").metadata().ok()?.len())
        });
        let largest = sizes.max();
        done.store(true, Relaxed);
        largest
    });
    assert_eq!(store.commits(), u64::from(MATCHES));
    assert!(largest_log < Some(4 * LOG_LIMIT_BYTES), "{largest_log:?}");
}
