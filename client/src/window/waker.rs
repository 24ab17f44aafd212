//! Asking for a frame from any thread, now or later. miniquad's `schedule_update` wakes no loop.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

const FIRST_NUDGE: Duration = Duration::from_millis(2);
const LAST_NUDGE: Duration = Duration::from_millis(512);

/// A platform's way into the window's event loop.
pub(super) trait Pump: Send + 'static {
    fn request_frame(&self);

    /// An event that means nothing, for a loop that may have blocked with others unhandled.
    fn nudge(&self) {}
}

#[derive(Default)]
struct State {
    frame_at: Option<Instant>,
    /// The next nudge, and the wait before it. Waits double, so an idle window soon gets none.
    nudge: Option<(Instant, Duration)>,
}

#[derive(Clone, Default)]
pub(super) struct Waker(Arc<(Mutex<State>, Condvar)>);

impl Waker {
    pub fn wake(&self) {
        self.wake_after(Duration::ZERO);
    }

    pub fn wake_after(&self, delay: Duration) {
        if let Some(at) = Instant::now().checked_add(delay) {
            self.change(|state| {
                state.frame_at = Some(state.frame_at.map_or(at, |old| old.min(at)))
            });
        }
    }

    /// This frame answers every request so far; egui renews the ones that it still needs.
    pub fn begin_frame(&self) {
        *self.state() = State::default();
    }

    pub fn end_frame(&self) {
        self.stir();
    }

    /// An event may be waiting that the loop has not acted on.
    pub fn stir(&self) {
        self.change(|state| state.nudge = Some((Instant::now() + FIRST_NUDGE, FIRST_NUDGE)));
    }

    /// Serves requests on a thread that lasts as long as the program.
    pub fn start(&self, pump: impl Pump) {
        let waker = self.clone();
        std::thread::spawn(move || {
            let mut state = waker.state();
            loop {
                let now = Instant::now();
                if state.frame_at.take_if(|at| *at <= now).is_some() {
                    pump.request_frame();
                    state.nudge = Some((now + FIRST_NUDGE, FIRST_NUDGE));
                } else if let Some((_, wait)) = state.nudge.take_if(|(at, _)| *at <= now) {
                    pump.nudge();
                    state.nudge = (wait < LAST_NUDGE).then(|| (now + wait * 2, wait * 2));
                }
                let next = state.frame_at.into_iter().chain(state.nudge.map(|(at, _)| at)).min();
                let wait = next.map_or(Duration::MAX, |at| at.saturating_duration_since(now));
                state = waker.0.1.wait_timeout(state, wait).expect("no holder panics").0;
            }
        });
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.0.1.notify_one();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().expect("no holder panics")
    }
}
