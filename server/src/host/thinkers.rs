//! The threads on which bots think: few, and behind everything else for the processor.
//!
//! The job whose patience ends first is taken first, and one that has outlasted it is hurried, so
//! too many bots play worse and not late.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use crate::engine::{Engine, Job, Thought};

const MAX_THREADS: usize = 4;

#[derive(Default)]
struct Desk {
    /// By the end of their patience, and then in order of arrival.
    jobs: BTreeMap<(Instant, u64), Job>,
    jobs_so_far: u64,
    thoughts: Vec<Thought>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    desk: Mutex<Desk>,
    has_work: Condvar,
}

impl Shared {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().expect("nothing panics while holding it")
    }

    fn next_job(&self) -> Option<(Instant, Job)> {
        let desk =
            self.has_work.wait_while(self.desk(), |desk| desk.jobs.is_empty() && !desk.closed);
        let ((hurry_at, _), job) = desk.ok().filter(|desk| !desk.closed)?.jobs.pop_first()?;
        Some((hurry_at, job))
    }
}

pub(super) struct Thinkers {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    /// Here, so that a step with nothing to hand over never waits for the lock.
    incoming: Vec<Job>,
    outstanding: usize,
}

impl Thinkers {
    pub fn start() -> io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let spare_cores = thread::available_parallelism().map_or(1, NonZeroUsize::get) - 1;
        let spawn = |_| {
            let shared = shared.clone();
            thread::Builder::new().name("bots".into()).spawn(move || think(&shared))
        };
        let threads =
            (0..spare_cores.clamp(1, MAX_THREADS)).map(spawn).collect::<Result<_, _>>()?;
        Ok(Self { shared, threads, incoming: Vec::new(), outstanding: 0 })
    }

    /// Takes the engine's jobs, and gives it what has been thought.
    pub fn exchange(&mut self, engine: &mut Engine) {
        self.incoming.extend(std::iter::from_fn(|| engine.poll_job()));
        if self.outstanding + self.incoming.len() == 0 {
            return;
        }
        // A thinker that holds it may have lost the processor. The next step tries again.
        let Ok(mut desk) = self.shared.desk.try_lock() else { return };
        self.outstanding = self.outstanding + self.incoming.len() - desk.thoughts.len();
        desk.thoughts.drain(..).for_each(|thought| engine.handle_thought(thought));
        for job in self.incoming.drain(..) {
            desk.jobs_so_far += 1;
            let place = (Instant::now() + job.patience, desk.jobs_so_far);
            desk.jobs.insert(place, job);
            self.shared.has_work.notify_one();
        }
    }
}

impl Drop for Thinkers {
    fn drop(&mut self) {
        self.shared.desk().closed = true;
        self.shared.has_work.notify_all();
        // A thread that panicked has already said why.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn think(shared: &Shared) {
    // Only on Linux is this the thread's own and not the process's. Failing costs only latency.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
    while let Some((hurry_at, job)) = shared.next_job() {
        let thought = job.think(Instant::now() >= hurry_at);
        shared.desk().thoughts.push(thought);
    }
}
