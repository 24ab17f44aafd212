//! Letting requests gather while the server is overloaded.
//!
//! A commit costs much the same for one request as for fifty, so a server that steps for each can
//! spend its whole core on few. Any server with time to spare still answers at once.

use std::time::Duration;

const SPELL: Duration = Duration::from_millis(100);
const OVERLOADED_WORK: Duration = Duration::from_millis(80);
const STEP_EVERY: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Gathering {
    spell_ends_at: Duration,
    work_in_spell: Duration,
    overloaded: bool,
}

impl Gathering {
    /// Notes a step, and returns how long to let datagrams lie before the next.
    pub fn after_step(&mut self, began: Duration, ended: Duration, wake_at: Duration) -> Duration {
        if self.spell_ends_at <= began {
            self.overloaded = std::mem::take(&mut self.work_in_spell) >= OVERLOADED_WORK;
            self.spell_ends_at = began + SPELL;
        }
        self.work_in_spell += ended - began;
        let until = if self.overloaded { wake_at.min(began + STEP_EVERY) } else { ended };
        until.saturating_sub(ended)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// A step that takes `work` in each of these milliseconds. Returns the last one's wait.
    fn run(gathering: &mut Gathering, millis: std::ops::Range<u32>, work: Duration) -> Duration {
        let step = |_, at| gathering.after_step(MS * at, MS * at + work, Duration::MAX);
        millis.fold(Duration::ZERO, step)
    }

    #[test]
    fn requests_gather_only_while_the_overload_lasts() {
        let mut gathering = Gathering::default();
        assert_eq!(run(&mut gathering, 0..300, MS * 7 / 10), Duration::ZERO);
        assert_eq!(run(&mut gathering, 300..401, MS * 9 / 10), MS * 11 / 10);
        assert_eq!(run(&mut gathering, 401..501, MS / 10), Duration::ZERO);
    }

    #[test]
    fn neither_a_tick_nor_a_backlog_waits() {
        let mut gathering = Gathering::default();
        run(&mut gathering, 0..101, MS);
        assert_eq!(gathering.after_step(MS * 101, MS * 101, MS * 102), MS);
        assert_eq!(gathering.after_step(MS * 102, MS * 103, MS * 102), Duration::ZERO);
    }
}
