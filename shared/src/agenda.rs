//! One alarm per key, so that a step costs only what is due in it.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::cache::prefetch;

/// Alarms ring in order of time, and runs are repeatable. It is quickest when many share a time.
#[derive(Debug)]
pub struct Agenda<Key, Time> {
    slots: BTreeMap<Time, Vec<Key>>,
    /// Each key's time, and its place in that slot.
    places: FxHashMap<Key, (Time, usize)>,
}

impl<Key, Time> Default for Agenda<Key, Time> {
    fn default() -> Self {
        Self { slots: BTreeMap::new(), places: FxHashMap::default() }
    }
}

impl<Key: Copy + Eq + Hash, Time: Copy + Ord> Agenda<Key, Time> {
    /// Replaces the key's alarm; `None` clears it.
    pub fn set(&mut self, key: Key, at: Option<Time>) {
        match self.places.get(&key) {
            Some(&(old, _)) if Some(old) == at => return,
            Some(&(old, place)) => self.remove(old, place),
            None => {}
        }
        if let Some(at) = at {
            let slot = self.slots.entry(at).or_default();
            self.places.insert(key, (at, slot.len()));
            slot.push(key);
        }
    }

    /// Keeps an earlier alarm. Cheaper than `set` for an owner that tolerates ringing early.
    pub fn no_later_than(&mut self, key: Key, at: Time) {
        if self.places.get(&key).is_none_or(|&(old, _)| at < old) {
            self.set(key, Some(at));
        }
    }

    pub fn next_time(&self) -> Option<Time> {
        self.slots.keys().next().copied()
    }

    /// The keys that ring first, in the order that they will, if they are due.
    pub fn next_due(&self, now: Time) -> impl Iterator<Item = Key> + Clone {
        let slot = self.slots.first_key_value().filter(|(at, _)| **at <= now);
        slot.into_iter().flat_map(|(_, keys)| keys.iter().rev().copied())
    }

    /// Says that this key is about to be set or to ring.
    pub fn prefetch(&self, key: Key) {
        self.places.get(&key).into_iter().for_each(prefetch);
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Key> {
        let (&at, slot) = self.slots.first_key_value().filter(|(at, _)| **at <= now)?;
        let (key, place) = (*slot.last()?, slot.len() - 1);
        self.remove(at, place);
        Some(key)
    }

    fn remove(&mut self, at: Time, place: usize) {
        let slot = self.slots.get_mut(&at).expect("a key is in its slot");
        self.places.remove(&slot.swap_remove(place));
        if let Some(&moved) = slot.get(place) {
            self.places.insert(moved, (at, place));
        } else if slot.is_empty() {
            self.slots.remove(&at);
        }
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

    #[test]
    fn keys_that_share_a_time_are_moved_and_cleared_one_by_one() {
        let mut agenda = Agenda::default();
        "abcd".chars().for_each(|key| agenda.set(key, Some(1)));
        agenda.set('a', Some(2));
        agenda.set('d', None);
        let foretold: Vec<_> = agenda.next_due(1).collect();
        let mut due: Vec<_> = std::iter::from_fn(|| agenda.pop_due(1)).collect();
        assert_eq!((&foretold, agenda.next_due(1).next()), (&due, None));
        due.sort();
        assert_eq!((due, agenda.next_time()), (vec!['b', 'c'], Some(2)));
    }
}
