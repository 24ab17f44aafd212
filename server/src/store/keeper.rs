//! The thread that waits for the disk, so that the tick thread seldom has to.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use diesel::connection::SimpleConnection;

use super::{StoreFault, TRAY, open};

/// Half of the second that a power cut may cost. The rest is for the sync itself.
const SYNC_EVERY: Duration = Duration::from_millis(500);
/// The pages of open rooms are written again and again, and a checkpoint copies each only once.
const SYNCS_PER_CHECKPOINT: u32 = 4;

#[derive(Default)]
struct Shared {
    unsynced: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    failure: Option<StoreFault>,
    /// Of the tray's last mark that was committed, and of the last that was then synced.
    lap: Option<i64>,
    synced_lap: Option<i64>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while holding it")
    }

    fn sync(&self, files: &[File]) {
        let lap = self.state().lap;
        let synced = files.iter().try_for_each(File::sync_data);
        let mut state = self.state();
        state.failure = synced.map(|()| state.synced_lap = lap).err().map(StoreFault::because);
    }
}

pub(super) struct Keeper {
    shared: Arc<Shared>,
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Keeper {
    pub fn start(path: &Path) -> Result<Self, StoreFault> {
        let mut db = open::connect(path, "mode=rw")?;
        let open = |path| File::options().write(true).open(path).map_err(StoreFault::because);
        let files = [open(open::log_of(path))?, open(path.with_file_name(TRAY))?];
        let (shared, (stop, stopped)) = (Arc::<Shared>::default(), mpsc::channel());
        let theirs = shared.clone();
        let keep = move || {
            let mut syncs = 0;
            while stopped.recv_timeout(SYNC_EVERY) == Err(RecvTimeoutError::Timeout) {
                if theirs.unsynced.swap(false, Ordering::AcqRel) || theirs.state().failure.is_some()
                {
                    // A checkpoint syncs nothing while a reader holds it back.
                    theirs.sync(&files);
                    syncs = (syncs + 1) % SYNCS_PER_CHECKPOINT;
                    if syncs == 0 {
                        // What it cannot move stays safe in the log, until a commit fails and says so.
                        let _ = db.batch_execute("PRAGMA wal_checkpoint(PASSIVE)");
                    }
                }
            }
            theirs.sync(&files);
        };
        let thread =
            thread::Builder::new().name("disk".into()).spawn(keep).map_err(StoreFault::because)?;
        Ok(Self { shared, thread: Some((stop, thread)) })
    }

    pub fn note_write(&self) {
        self.shared.unsynced.store(true, Ordering::Release);
    }

    pub fn note_lap(&self, lap: i64) {
        self.shared.state().lap = Some(lap);
    }

    pub fn synced_lap(&self) -> Option<i64> {
        self.shared.state().synced_lap
    }

    pub fn last_sync(&self) -> Result<(), StoreFault> {
        self.shared.state().failure.clone().map_or(Ok(()), Err)
    }

    pub fn sync_and_stop(mut self) -> Result<(), StoreFault> {
        self.join();
        self.last_sync()
    }

    fn join(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            let _ = (stop.send(()), thread.join());
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.join();
    }
}
