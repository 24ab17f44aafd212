//! One alarm per key, so that a step costs only what is due in it.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Alarms ring in order of time, then of key, so runs are repeatable.
#[derive(Debug)]
pub struct Agenda<Key, Time> {
    order: BTreeSet<(Time, Key)>,
    times: FxHashMap<Key, Time>,
}

impl<Key, Time> Default for Agenda<Key, Time> {
    fn default() -> Self {
        Self { order: BTreeSet::new(), times: FxHashMap::default() }
    }
}

impl<Key: Copy + Ord + Hash, Time: Copy + Ord> Agenda<Key, Time> {
    /// Replaces the key's alarm; `None` clears it.
    pub fn set(&mut self, key: Key, at: Option<Time>) {
        let old = match at {
            Some(at) => self.times.insert(key, at),
            None => self.times.remove(&key),
        };
        if old != at {
            if let Some(old) = old {
                self.order.remove(&(old, key));
            }
            self.order.extend(at.map(|at| (at, key)));
        }
    }

    /// Keeps an earlier alarm. Cheaper than `set` for an owner that tolerates ringing early.
    pub fn no_later_than(&mut self, key: Key, at: Time) {
        if self.times.get(&key).is_none_or(|&old| at < old) {
            self.set(key, Some(at));
        }
    }

    pub fn next_time(&self) -> Option<Time> {
        self.order.first().map(|&(at, _)| at)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Key> {
        let &(_, key) = self.order.first().filter(|(at, _)| *at <= now)?;
        self.set(key, None);
        Some(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_rings_once_at_its_latest_setting() {
        let mut agenda = Agenda::default();
        agenda.set('a', Some(1));
        agenda.set('a', Some(5));
        agenda.set('b', Some(3));
        agenda.no_later_than('b', 9);
        agenda.set('c', Some(2));
        agenda.set('c', None);
        assert_eq!(agenda.pop_due(2), None);
        assert_eq!([(); 3].map(|()| agenda.pop_due(5)), [Some('b'), Some('a'), None]);
    }
}
