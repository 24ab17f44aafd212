//! The list of public rooms. It goes only to those looking at it, at most once a second.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use bullpen_shared::protocol::{Listing, RoomCode, RoomList};
use rustc_hash::FxHashMap;

use super::{Alarm, Hall};
use crate::clock::{Now, Tick};
use crate::journal::PlayerId;

const PAGE_ROOMS: usize = 6;
const REFRESH: Duration = Duration::from_secs(1);

pub(super) struct Listed {
    pub listing: Listing,
    /// Whether a `/join` with no code may lead here.
    pub drop_in: bool,
}

#[derive(Default)]
pub(super) struct Directory {
    /// Oldest first, so that a new room doesn't move the others under the pointer.
    rooms: BTreeMap<u64, Listing>,
    places: FxHashMap<RoomCode, u64>,
    listed_so_far: u64,
    open_tables: BTreeSet<u64>,
    readers: FxHashMap<PlayerId, u16>,
    pages: BTreeMap<u16, Page>,
    next_refresh: Tick,
}

struct Page {
    list: Arc<RoomList>,
    readers: BTreeSet<PlayerId>,
}

impl Directory {
    /// Returns whether the list has changed.
    pub fn update(&mut self, code: RoomCode, listed: Option<Listed>) -> bool {
        let Some(Listed { listing, drop_in }) = listed else {
            let Some(place) = self.places.remove(&code) else { return false };
            self.open_tables.remove(&place);
            return self.rooms.remove(&place).is_some();
        };
        let place = *self.places.entry(code).or_insert_with(|| {
            self.listed_so_far += 1;
            self.listed_so_far
        });
        if drop_in && listing.free_seats > 0 {
            self.open_tables.insert(place);
        } else {
            self.open_tables.remove(&place);
        }
        self.rooms.insert(place, listing).as_ref() != self.rooms.get(&place)
    }

    pub fn open_tables(&self) -> impl Iterator<Item = &Listing> {
        self.open_tables.iter().map(|place| &self.rooms[place])
    }

    /// A page past the end is the last one.
    pub fn list(&self, page: u16, players_online: usize) -> RoomList {
        let pages = self.rooms.len().div_ceil(PAGE_ROOMS).clamp(1, u16::MAX.into()) as u16;
        let page = page.min(pages - 1);
        let rooms = self.rooms.values().skip(usize::from(page) * PAGE_ROOMS).take(PAGE_ROOMS);
        let rooms = rooms.cloned().collect();
        RoomList { page, pages, players_online: players_online as u32, rooms }
    }

    pub fn page_seen_by(&self, reader: PlayerId) -> Option<Arc<RoomList>> {
        self.readers.get(&reader).map(|page| self.pages[page].list.clone())
    }

    pub fn browse(&mut self, reader: PlayerId, page: Option<u16>, players_online: usize) {
        if let Some(old) = self.readers.remove(&reader)
            && let Some(Page { readers, .. }) = self.pages.get_mut(&old)
            && readers.remove(&reader)
            && readers.is_empty()
        {
            self.pages.remove(&old);
        }
        let Some(page) = page else { return };
        self.readers.insert(reader, page);
        if let Some(Page { readers, .. }) = self.pages.get_mut(&page) {
            readers.insert(reader);
        } else {
            let list = Arc::new(self.list(page, players_online));
            self.pages.insert(page, Page { list, readers: [reader].into() });
        }
    }
}

impl Hall {
    pub(super) fn schedule_directory(&mut self, now: Now) {
        if !self.directory.pages.is_empty() {
            let next_tick = Tick(now.tick.0 + 1);
            self.agenda.no_later_than(Alarm::Directory, self.directory.next_refresh.max(next_tick));
        }
    }

    pub(super) fn refresh_directory(&mut self, now: Now) {
        self.directory.next_refresh = now.after(now.tick, REFRESH);
        let mut pages = std::mem::take(&mut self.directory.pages);
        for (&number, page) in &mut pages {
            let list = self.directory.list(number, self.players.present());
            if list != *page.list {
                page.list = Arc::new(list);
                for &reader in &page.readers {
                    self.players.touch(reader);
                }
            }
        }
        self.directory.pages = pages;
    }
}
