use rc_core::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use support::{Base, on_small_stack};

#[derive(RefObject)]
struct Counted {
    base: Base,
    #[rc(owns)]
    parts: RefVec<Base>,
    observed: WeakVec<Base>,
    drops: &'static AtomicU32,
}

impl Drop for Counted {
    fn drop(&mut self) {
        // Uses every part of the library, at whatever point of thread exit this is.
        with_pool(|pool| self.observed.push(Base::create(pool)));
        #[cfg(feature = "scene")]
        with_pool(|pool| Node::create(pool).add_child(Node::create(pool)));
        self.drops.fetch_add(1, SeqCst);
    }
}

fn counted(drops: &'static AtomicU32) -> Retained<Counted> {
    let parts = RefVec::from([Retained::new(Base::default())]);
    let observed = parts.iter().collect();
    Retained::new(Counted { base: Base::default(), parts, observed, drops })
}

#[test]
fn a_handle_in_a_thread_local_drops_once_before_or_after_the_librarys_own() {
    static DROPS: AtomicU32 = AtomicU32::new(0);
    thread_local! {
        static EARLY: Slot<Counted> = const { Slot::new() };
        static LATE: Slot<Counted> = const { Slot::new() };
    }
    on_small_stack(|| {
        EARLY.with(|slot| slot.set(&counted(&DROPS)));
        LATE.with(|slot| slot.set(&counted(&DROPS)));
    });
    assert_eq!(DROPS.load(SeqCst), 2);
}

#[test]
fn a_weak_table_that_is_rebuilt_during_thread_exit_revives_nothing() {
    static CHECKED: AtomicU32 = AtomicU32::new(0);
    struct Stale(Cell<Weak<Base>>);
    impl Drop for Stale {
        fn drop(&mut self) {
            let other = Retained::new(Object::new());
            assert!(other.weak().is_alive() && self.0.get().upgrade().is_none());
            CHECKED.fetch_add(1, SeqCst);
        }
    }
    thread_local!(static STALE: Stale = const { Stale(Cell::new(Weak::new())) });
    on_small_stack(|| STALE.with(|stale| stale.0.set(Retained::new(Base::default()).weak())));
    assert_eq!(CHECKED.load(SeqCst), 1);
}

#[test]
fn each_thread_has_its_own_objects_and_pools() {
    static DROPS: AtomicU32 = AtomicU32::new(0);
    autoreleasepool(|mine| {
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    (0..500).for_each(|_| with_pool(|pool| _ = counted(&DROPS).autorelease(pool)))
                });
            }
        });
        assert_eq!((mine.len(), DROPS.load(SeqCst)), (0, 2000));
    });
}

/// Runs its job when its thread-local is destroyed.
struct AtExit(Cell<Option<Box<dyn FnOnce()>>>);

impl Drop for AtExit {
    fn drop(&mut self) {
        if let Some(job) = self.0.take() {
            job();
        }
    }
}

thread_local! {
    static BEFORE: AtExit = const { AtExit(Cell::new(None)) };
    static AFTER: AtExit = const { AtExit(Cell::new(None)) };
    static DURING: AtExit = const { AtExit(Cell::new(None)) };
}

#[test]
fn lists_and_weak_handles_work_at_every_point_of_thread_exit() {
    static DROPS: AtomicU32 = AtomicU32::new(0);
    static CHECKS: AtomicU32 = AtomicU32::new(0);
    fn check() -> Box<dyn FnOnce()> {
        let (alive, dead) = (counted(&DROPS), counted(&DROPS).weak());
        let weak = alive.weak();
        Box::new(move || {
            let fresh = Retained::new(Object::new());
            let works = fresh.weak().is_alive()
                && dead.upgrade().is_none()
                && weak.upgrade().is_some_and(|it| it == alive)
                && alive.observed.len() == 1
                && alive.parts.pop().map(drop).is_some()
                && alive.observed.is_empty();
            drop(alive);
            CHECKS.fetch_add(u32::from(works && !weak.is_alive()), SeqCst);
        })
    }
    on_small_stack(|| {
        BEFORE.with(|it| it.0.set(Some(check())));
        let (now, later) = (check(), check());
        let job = move || {
            now();
            DURING.with(|it| it.0.set(Some(later)));
        };
        AFTER.with(|it| it.0.set(Some(Box::new(job))));
    });
    assert_eq!((CHECKS.load(SeqCst), DROPS.load(SeqCst)), (3, 6));
}
