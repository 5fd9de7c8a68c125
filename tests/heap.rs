//! The page heap, seen from the global allocator. A sanitizer cannot see inside its pages.

use rc_core::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::thread;
use support::{Base, scaled};

/// The bytes and the calls of one test, whichever of its threads makes them.
struct Account {
    bytes: AtomicIsize,
    calls: AtomicIsize,
}

thread_local!(static ACCOUNT: Cell<Option<&'static Account>> = const { Cell::new(None) });

struct Counting;

/// Each block is followed by its account, since `ACCOUNT` may be gone by the time that it is freed.
type Tag = Option<&'static Account>;

fn with_tag(layout: Layout) -> Layout {
    Layout::from_size_align(layout.size() + size_of::<Tag>(), layout.align()).unwrap()
}

fn charge(account: Tag, bytes: isize) {
    if let Some(account) = account {
        account.bytes.fetch_add(bytes, Relaxed);
        account.calls.fetch_add(1, Relaxed);
    }
}

// SAFETY: it passes every call on to `System`, with room for a tag.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(ACCOUNT.get(), layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe {
            let block = System.alloc(with_tag(layout));
            if !block.is_null() {
                block.add(layout.size()).cast::<Tag>().write_unaligned(ACCOUNT.get());
            }
            block
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise. Freed memory is spoilt, so that a stale read shows.
        unsafe {
            let account = block.add(layout.size()).cast::<Tag>().read_unaligned();
            charge(account, -(layout.size() as isize));
            block.write_bytes(0xdd, layout.size());
            System.dealloc(block, with_tag(layout));
        }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

macro_rules! account {
    () => {{
        static OWN: Account = Account { bytes: AtomicIsize::new(0), calls: AtomicIsize::new(0) };
        &OWN
    }};
}

impl Account {
    /// Runs `body` on a thread that is charged to this account until it has exited. Returns the
    /// bytes that this left allocated, less what a thread that does nothing leaves.
    fn left_by(&'static self, body: fn(&Self)) -> isize {
        let run = |body: fn(&Self)| {
            let before = self.bytes();
            thread::spawn(move || {
                ACCOUNT.set(Some(self));
                body(self);
            })
            .join()
            .unwrap();
            self.bytes() - before
        };
        run(body) - run(|_| ())
    }

    fn bytes(&self) -> isize {
        self.bytes.load(Relaxed)
    }
}

#[derive(RefObject)]
struct Block<const WORDS: usize, Align = ()> {
    base: Object,
    words: [u64; WORDS],
    _align: [Align; 0],
}

impl<const WORDS: usize, Align: 'static> Block<WORDS, Align> {
    fn make(mark: u64) -> Retained<Self> {
        Retained::new(Self { base: Object::new(), words: [mark; WORDS], _align: [] })
    }

    /// Fills several pages, frees a scattered part, fills that, and checks that nothing overlaps.
    fn exercise() {
        let mut all: Vec<_> = (0..200_000 / size_of::<Self>() as u64 + 2).map(Self::make).collect();
        for round in [3, 2, 1] {
            let marks: Vec<_> = (0..all.len()).step_by(round).collect();
            let placeholder = Self::make(0);
            marks.iter().for_each(|&at| all[at] = placeholder.clone());
            marks.iter().for_each(|&at| all[at] = Self::make(at as u64));
            for (mark, object) in (0..).zip(&all) {
                assert!(object.words == [mark; WORDS] && object.retain_count() == 1);
                assert!(std::ptr::from_ref::<Self>(object).is_aligned() && object.is::<Self>());
            }
        }
    }
}

#[test]
fn every_size_class_keeps_its_objects_apart_and_gives_its_pages_back() {
    macro_rules! sizes {
        ($($eights:literal)*) => { $(sizes!(@ $eights: 0 1 2 3 4 5 6 7);)* };
        (@ $eights:literal: $($ones:literal)*) => { $(Block::<{ $eights * 8 + $ones }>::exercise();)* };
    }
    let left = account!().left_by(|_| {
        sizes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    });
    assert_eq!(left, 0);
}

#[test]
fn a_pool_frees_exactly_the_objects_that_nothing_else_holds() {
    /// Has no destructor, and its header is at the far end of its cell.
    #[derive(RefObject)]
    #[repr(C)]
    struct Plain<const WORDS: usize>([u64; WORDS], #[rc(base)] Object);

    fn frames<const WORDS: usize>() {
        let mut kept = Vec::new();
        for frame in 0..3 {
            let watched = autoreleasepool(|pool| {
                let mut watched = Vec::new();
                for mark in frame * 3000..(frame + 1) * 3000 {
                    let object =
                        Retained::new(Plain([mark; WORDS], Object::new())).autorelease(pool);
                    kept.extend((mark % 7 == 0).then(|| (mark, object.retain())));
                    watched.extend((mark % 5 == 0).then(|| (mark, object.weak())));
                    if mark % 3 == 0 {
                        object.retain().autorelease(pool);
                    }
                }
                watched
            });
            assert!(watched.iter().all(|(mark, weak)| weak.is_alive() == (mark % 7 == 0)));
        }
        assert!(kept.iter().all(|(mark, it)| it.0 == [*mark; WORDS] && it.retain_count() == 1));
    }
    let left = account!().left_by(|_| {
        [frames::<0>, frames::<1>, frames::<5>, frames::<37>, frames::<126>, frames::<127>]
            .iter()
            .for_each(|run| run());
    });
    assert_eq!(left, 0);
}

#[test]
fn over_aligned_and_huge_objects_work() {
    macro_rules! aligned {
        ($($bytes:literal)*) => {$({
            #[repr(align($bytes))]
            struct Align;
            Block::<3, Align>::exercise();
        })*};
    }
    let left = account!().left_by(|_| {
        aligned!(16 32 64 128 4096 65536);
        Block::<10_000>::exercise();
    });
    assert_eq!(left, 0);
}

#[test]
fn ten_thousand_short_lived_threads_leave_nothing_behind() {
    #[derive(RefObject, Default)]
    #[rc(shared)]
    struct Director(#[rc(base)] Object, RefVec<Base>);
    thread_local!(static KEPT: Slot<Base> = const { Slot::new() });

    let account = account!();
    for _ in 0..scaled(10_000) {
        let left = account.left_by(|_| {
            KEPT.with(|kept| {
                autoreleasepool(|pool| {
                    kept.set(Base::create(pool));
                    Director::shared().1.push(&kept.must());
                })
            });
        });
        assert_eq!(left, 0);
    }
}

#[test]
#[cfg_attr(feature = "system-alloc", ignore = "it leaks an object on purpose")]
fn a_page_with_a_live_object_outlasts_its_thread() {
    let words: &'static [u64; 4] =
        thread::spawn(|| &Box::leak(Box::new(Block::<4>::make(7))).words).join().unwrap();
    thread::spawn(Block::<4>::exercise).join().unwrap();
    assert_eq!(*words, [7; 4]);
}

#[test]
fn a_million_dead_objects_give_back_nine_tenths_of_their_pages() {
    account!().left_by(|account| {
        let mut all = Vec::with_capacity(1_000_000);
        let empty = account.bytes();
        all.extend((0..1_000_000).map(Block::<6>::make));
        let full = account.bytes() - empty;
        // Under the sanitizer, each object also has the address of its thread's state.
        let each =
            size_of::<Block<6>>() as isize + if cfg!(feature = "system-alloc") { 8 } else { 0 };
        assert!((each * 1_000_000..each * 1_023_000).contains(&full), "{full} bytes");
        all.clear();
        assert!(account.bytes() - empty < full / 10);
    });
}

#[test]
#[cfg_attr(feature = "system-alloc", ignore = "each object is then an allocation")]
fn a_steady_frame_allocates_nothing() {
    account!().left_by(|account| {
        let frame = || {
            autoreleasepool(|pool| {
                autoreleasepool(|inner| (0..50).for_each(|_| _ = Base::create(inner).weak()));
                (0..20_000).for_each(|_| _ = Base::create(pool));
            })
        };
        (0..3).for_each(|_| frame());
        let calls = account.calls.load(Relaxed);
        (0..10).for_each(|_| frame());
        assert_eq!(account.calls.load(Relaxed), calls);
    });
}

#[test]
fn a_hundred_thousand_frames_of_churn_hold_memory_flat() {
    account!().left_by(|account| {
        let kept: Vec<Slot<Object>> = (0..4096).map(|_| Slot::new()).collect();
        let mut seed = 1_u64;
        let mut peak_of = |frames| {
            let frame = |_| {
                autoreleasepool(|pool| {
                    for _ in 0..10 {
                        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                        let object: &Object = match seed >> 62 {
                            0 => Block::<2>::make(0).autorelease(pool),
                            1 => Block::<30>::make(0).autorelease(pool),
                            2 => Block::<100>::make(0).autorelease(pool),
                            _ => Base::create(pool),
                        };
                        object.weak();
                        kept[(seed >> 40) as usize % kept.len()].set(object);
                    }
                    account.bytes()
                })
            };
            (0..frames).map(frame).max().unwrap()
        };
        let (early, late) = (peak_of(10_000), peak_of(scaled(90_000)));
        // The heap grows by whole chunks of 480 KiB, so one more is within the noise.
        assert!(late < early + 500_000, "{early} bytes grew to {late}");
    });
}

#[test]
fn the_weak_table_shrinks_after_a_spike_and_its_survivors_still_upgrade() {
    let left = account!().left_by(|account| {
        let mut all: Vec<_> = (0..400_000).map(Block::<1>::make).collect();
        let objects_only = account.bytes();
        let weak: Vec<_> = all.iter().map(|it| it.weak()).collect();
        let with_handles = objects_only + size_of_val(&*weak) as isize;
        assert!(account.bytes() - with_handles > 6_000_000);

        // Every page stays in use, and many survivors want the same place in a smaller table.
        all.retain(|it| it.words[0] % 256 == 0);
        assert!(account.bytes() - with_handles < 1_500_000);
        for (mark, weak) in (0..).zip(&weak) {
            assert_eq!(weak.upgrade().map(|it| it.words), (mark % 256 == 0).then_some([mark]));
        }
        assert!(all.iter().all(|it| it.weak() == weak[it.words[0] as usize]));
        drop(all);
        assert!(weak.iter().all(|weak| !weak.is_alive()));
    });
    assert_eq!(left, 0);
}

#[test]
fn what_destructors_use_during_thread_exit_is_given_back() {
    struct Busy(Slot<Base>);
    impl Drop for Busy {
        fn drop(&mut self) {
            self.0.clear();
            with_pool(|pool| WeakVec::<Base>::new().push(Base::create(pool)));
            Block::<200>::make(0).weak();
        }
    }
    thread_local! {
        static EARLY: Busy = const { Busy(Slot::new()) };
        static LATE: Busy = const { Busy(Slot::new()) };
    }
    let bodies: [fn(&Account); 3] = [
        |_| EARLY.with(|_| ()),
        |_| EARLY.with(|_| drop(Block::<1>::make(0))),
        |_| [&EARLY, &LATE].iter().for_each(|it| it.with(|it| it.0.set(&Retained::default()))),
    ];
    for body in bodies {
        assert_eq!(account!().left_by(body), 0);
    }
}
