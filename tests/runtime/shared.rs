use rc_core::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use support::{assert_mentions, no_leaks, on_small_stack, panic_of};

#[derive(RefObject, Default)]
#[rc(shared, factory = fn init(&self, pool: &Pool))]
struct Director {
    base: Object,
    scene: Slot<Node>,
}

impl Director {
    fn init(&self, pool: &Pool) {
        self.scene.set(Node::create(pool));
    }
}

#[test]
fn a_singleton_is_made_once_until_it_is_purged() {
    no_leaks(|| {
        let first = Director::shared();
        assert_eq!((first.retain_count(), first.scene.get().unwrap().retain_count()), (2, 2));
        assert_eq!(first, Director::shared());
        Director::purge_shared();
        Director::purge_shared();
        assert_eq!(first.retain_count(), 1);
        assert_ne!(first, Director::shared());
    });
}

#[test]
fn each_thread_has_its_own_singleton_and_releases_it_at_exit() {
    static DROPS: AtomicU32 = AtomicU32::new(0);
    #[derive(RefObject, Default)]
    #[rc(shared)]
    struct Cache {
        base: Object,
        hits: Cell<u32>,
    }
    impl Drop for Cache {
        fn drop(&mut self) {
            assert!(Director::shared().scene.get().is_some());
            DROPS.fetch_add(1, SeqCst);
        }
    }
    for _ in 0..2 {
        on_small_stack(|| assert_eq!(Cache::shared().hits.replace(1), 0));
    }
    assert_eq!(DROPS.load(SeqCst), 2);
}

#[test]
fn a_singleton_whose_init_fails_or_recurses_says_so_and_can_be_tried_again() {
    thread_local!(static TRIES: Cell<u8> = const { Cell::new(0) });
    #[derive(RefObject, Default)]
    #[rc(shared, factory = fn init(&self) -> Result<(), &'static str>)]
    struct Audio {
        base: Object,
    }
    impl Audio {
        fn init(&self) -> Result<(), &'static str> {
            match TRIES.replace(TRIES.get() + 1) {
                0 => return Err("no device"),
                1 => drop(Self::shared()),
                _ => {}
            }
            Ok(())
        }
    }
    assert_mentions(panic_of(Audio::shared), &["Audio", "no device"]);
    assert_mentions(panic_of(Audio::shared), &["Audio", "its own initialiser"]);
    assert_eq!(Audio::shared().retain_count(), 2);
}

#[test]
fn purging_one_singleton_leaves_the_others_as_they_were() {
    #[derive(RefObject, Default)]
    #[rc(shared)]
    struct Cache<const KIND: u8>(#[rc(base)] Node);

    let (first, second, third) = (Cache::<1>::shared(), Cache::<2>::shared(), Cache::<3>::shared());
    assert_eq!(Cache::<2>::shared(), second);
    Cache::<1>::purge_shared();
    assert_eq!((Cache::<2>::shared(), Cache::<3>::shared()), (second, third));
    assert_ne!(Cache::<1>::shared(), first);
}
