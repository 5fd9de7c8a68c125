//! The timers of one clock, by the time at which they are due.

use super::task::Entry;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// An entry with a time. The greatest is the one that runs first.
pub(super) struct Appointment {
    pub(super) due: f64,
    pub(super) entry: Entry,
}

impl Appointment {
    /// Times are never negative or NaN, so their bits are in the same order as they are.
    #[inline(always)]
    pub(super) fn key(&self) -> u128 {
        u128::from(self.due.to_bits()) << 64 | u128::from(self.entry.order)
    }
}

impl Ord for Appointment {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key().cmp(&self.key())
    }
}

impl PartialOrd for Appointment {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Appointment {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Appointment {}

const PAGES: u64 = 512;
const PAGES_A_SECOND: f64 = 64.0;
/// With fewer appointments than this, the heap alone is faster and smaller.
const FEW: usize = 32;

/// Appointments by time. Those of the next eight seconds are sorted only when they fall due.
#[derive(Default)]
pub(super) struct Agenda {
    /// A ring. Each page has the appointments of one 64th of a second, in no order.
    pages: Vec<Vec<Appointment>>,
    /// The number of the page that the present is on.
    open_page: u64,
    later: BinaryHeap<Appointment>,
    len: usize,
    /// The length at which those that no longer count are next thrown out.
    crowded: usize,
}

#[inline]
fn page_of(time: f64) -> u64 {
    (time * PAGES_A_SECOND) as i64 as u64
}

impl Agenda {
    #[inline(always)]
    pub(super) fn add(&mut self, appointment: Appointment) {
        if self.len >= self.crowded {
            self.make_room();
        }
        self.len += 1;
        let page = page_of(appointment.due).max(self.open_page);
        match self.pages.get_mut((page % PAGES) as usize) {
            Some(near) if page - self.open_page < PAGES => near.push(appointment),
            _ => self.later.push(appointment),
        }
    }

    #[cold]
    fn make_room(&mut self) {
        self.later.retain(|it| it.entry.counts());
        self.pages.iter_mut().for_each(|page| page.retain(|it| it.entry.counts()));
        self.len = self.later.len() + self.pages.iter().map(Vec::len).sum::<usize>();
        if self.len >= FEW {
            self.pages.resize_with(PAGES as usize, Vec::new);
        }
        self.crowded = 2 * self.len + FEW + self.pages.len();
    }

    /// Moves all that is due by `now` to `due`, which is empty, with the first to run at its end.
    pub(super) fn take_due(&mut self, now: f64, due: &mut Vec<Appointment>) {
        let last = page_of(now);
        if !self.pages.is_empty() {
            for number in self.open_page..last.min(self.open_page + PAGES) {
                let page = &mut self.pages[(number % PAGES) as usize];
                due.append(page);
                // One crowded moment must not leave every page of the ring that large.
                if page.capacity() > FEW + self.len / 32 {
                    *page = Vec::new();
                }
            }
            due.extend(self.pages[(last % PAGES) as usize].extract_if(.., |it| it.due <= now));
        }
        self.open_page = last;
        while self.later.peek().is_some_and(|first| first.due <= now) {
            due.extend(self.later.pop());
        }
        self.len -= due.len();
        // This also brings the tasks into the cache, many at a time.
        due.retain(|it| it.entry.takes_its_turn());
        due.sort_unstable();
    }
}
