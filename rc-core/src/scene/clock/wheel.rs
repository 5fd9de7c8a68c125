//! A timer wheel: the timers of one clock, by the time at which they are due.

use super::task::Entry;
use super::timer::TimerTask;
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem;

/// A timer's entry, with its time. The greatest is the one that fires first.
pub(super) struct Alarm {
    pub(super) due: f64,
    /// The timer's serial number, which orders equal times.
    pub(super) serial: u64,
    pub(super) entry: Entry<TimerTask>,
}

impl Alarm {
    /// Times are never negative or NaN, so their bits are in the same order as they are.
    #[inline]
    fn key(&self) -> u128 {
        u128::from(self.due.to_bits()) << 64 | u128::from(self.serial)
    }
}

impl Ord for Alarm {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key().cmp(&self.key())
    }
}

impl PartialOrd for Alarm {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Alarm {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Alarm {}

const BUCKETS: u64 = 512;
const BUCKETS_A_SECOND: f64 = 64.0;
/// With fewer alarms than this, the heap alone is faster and smaller.
const FEW: usize = 32;

/// Alarms of the next eight seconds go in buckets, and are sorted only when they fall due. Later ones
/// go in a heap.
#[derive(Default)]
pub(super) struct TimerWheel {
    /// A ring. Each bucket has the alarms of one 64th of a second, in no order.
    buckets: Vec<Vec<Alarm>>,
    /// The memory of buckets that have been emptied. Using it again at once keeps it in the cache.
    spare: Vec<Vec<Alarm>>,
    /// The number of the bucket that the present is in.
    current: u64,
    later: BinaryHeap<Alarm>,
    len: usize,
    /// When `len` reaches this, the alarms of cancelled timers are thrown out.
    purge_at: usize,
}

#[inline]
fn bucket_of(time: f64) -> u64 {
    (time * BUCKETS_A_SECOND) as i64 as u64
}

impl TimerWheel {
    #[inline(always)]
    pub(super) fn add(&mut self, alarm: Alarm) {
        if self.len >= self.purge_at {
            self.purge();
        }
        self.len += 1;
        let number = bucket_of(alarm.due).max(self.current);
        match self.buckets.get_mut((number % BUCKETS) as usize) {
            Some(bucket) if number - self.current < BUCKETS => {
                if bucket.capacity() == 0 {
                    *bucket = self.spare.pop().unwrap_or_default();
                }
                bucket.push(alarm);
            }
            _ => self.later.push(alarm),
        }
    }

    #[cold]
    fn purge(&mut self) {
        self.later.retain(|alarm| alarm.entry.is_valid());
        self.buckets.iter_mut().for_each(|bucket| bucket.retain(|alarm| alarm.entry.is_valid()));
        self.len = self.later.len() + self.buckets.iter().map(Vec::len).sum::<usize>();
        if self.len >= FEW {
            self.buckets.resize_with(BUCKETS as usize, Vec::new);
        }
        self.purge_at = 2 * self.len + FEW + self.buckets.len();
    }

    /// Moves all that is due by `now` to `due`, which is empty, with the first to fire at its end.
    pub(super) fn take_due(&mut self, now: f64, due: &mut Vec<Alarm>) {
        let last = bucket_of(now);
        if !self.buckets.is_empty() {
            for number in self.current..last.min(self.current + BUCKETS) {
                let bucket = &mut self.buckets[(number % BUCKETS) as usize];
                due.append(bucket);
                let emptied = mem::take(bucket);
                // One crowded moment must not leave every bucket of the ring that large.
                if (1..=FEW + self.len / 4).contains(&emptied.capacity()) && self.spare.len() < 4 {
                    self.spare.push(emptied);
                }
            }
            due.extend(self.buckets[(last % BUCKETS) as usize].extract_if(.., |it| it.due <= now));
        }
        self.current = last;
        while self.later.peek().is_some_and(|first| first.due <= now) {
            due.extend(self.later.pop());
        }
        self.len -= due.len();
        due.retain(|alarm| alarm.entry.claim());
        // They were added in nearly this order, which is the quickest to sort.
        due.sort_unstable_by_key(Alarm::key);
        due.reverse();
    }
}
