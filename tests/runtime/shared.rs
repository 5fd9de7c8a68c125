use rc_core::prelude::*;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::SeqCst};
use support::{assert_mentions, log, no_leaks, note, on_small_stack, panic_of};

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
fn a_singleton_whose_init_fails_says_so_and_can_be_tried_again() {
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
                1 => panic!("no driver"),
                _ => {}
            }
            Ok(())
        }
    }
    assert_mentions(panic_of(Audio::shared), &["Audio", "no device"]);
    assert_eq!((panic_of(Audio::shared).as_str(), Audio::try_shared()), ("no driver", None));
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

#[test]
fn try_shared_makes_nothing() {
    assert_eq!(Director::try_shared(), None);
    assert_eq!(Some(Director::shared()), Director::try_shared());
    Director::purge_shared();
    assert_eq!(Director::try_shared(), None);
}

#[test]
fn what_a_singletons_init_makes_gets_the_instance_that_is_being_made() {
    #[derive(RefObject, Default)]
    #[rc(shared, factory = fn init(&self, pool: &Pool))]
    struct Stage(#[rc(base)] Node);
    impl Stage {
        fn init(&self, pool: &Pool) {
            self.set_tag(7);
            self.add_child(Label::create(pool));
        }
    }
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self))]
    struct Label(#[rc(base)] Node);
    impl Label {
        fn init(&self) {
            self.set_tag(Stage::shared().tag());
        }
    }
    let stage = Stage::shared();
    assert_eq!((stage.children().first().unwrap().tag(), stage.retain_count()), (7, 2));
    assert!(!with_pool(|pool| Stage::create(pool).is_same(&Stage::shared())));
}

#[test]
fn asking_for_a_singleton_before_it_exists_names_the_fix() {
    #[derive(RefObject)]
    #[rc(shared, factory = fn init() -> Self)]
    struct Eager(#[rc(base)] Object);
    impl Eager {
        fn init() -> Self {
            drop(Self::shared());
            Self(Object::new())
        }
    }
    assert_mentions(panic_of(Eager::shared), &["Eager", "takes `&self`"]);
}

#[test]
fn a_game_installs_a_subclass_as_a_singleton() {
    #[derive(RefObject, Default)]
    struct Replay(#[rc(base)] Director);

    let first = Director::shared().weak();
    Director::set_shared(&Retained::new(Replay::default()));
    assert_eq!((Director::shared().class_name(), first.is_alive()), ("Replay", false));
    Director::purge_shared();
    assert_eq!(Director::shared().class_name(), "Director");
}

#[test]
fn a_singleton_that_its_own_destructors_ask_for_is_made_once_more_and_the_exit_ends() {
    static MADE: AtomicU32 = AtomicU32::new(0);
    /// The second is kept for good. This lets a leak checker see that it is on purpose.
    static KEPT: AtomicUsize = AtomicUsize::new(0);
    #[derive(RefObject, Default)]
    #[rc(shared, factory = fn init(&self, pool: &Pool))]
    struct Stage(#[rc(base)] Node);
    impl Stage {
        fn init(&self, pool: &Pool) {
            MADE.fetch_add(1, SeqCst);
            KEPT.store(std::ptr::from_ref(self).addr(), SeqCst);
            (0..3).for_each(|_| self.add_child(Sprite::create(pool)));
        }
    }
    #[derive(RefObject, Default)]
    struct Sprite(#[rc(base)] Node);
    impl Drop for Sprite {
        fn drop(&mut self) {
            Stage::shared().set_tag(1);
            Stage::purge_shared();
        }
    }
    struct Asker;
    impl Drop for Asker {
        fn drop(&mut self) {
            Stage::shared().set_tag(2);
        }
    }
    thread_local!(static EARLY: Asker = const { Asker }; static LATE: Asker = const { Asker });
    on_small_stack(|| {
        EARLY.with(|_| drop(Stage::shared()));
        LATE.with(|_| ());
    });
    assert_eq!(MADE.load(SeqCst), 2);
}

#[test]
fn a_singleton_whose_destructor_panics_at_exit_does_not_stop_the_others() {
    static DROPS: AtomicU32 = AtomicU32::new(0);
    #[derive(RefObject, Default)]
    #[rc(shared)]
    struct Loud<const KIND: u8>(#[rc(base)] Object);
    impl<const KIND: u8> Drop for Loud<KIND> {
        fn drop(&mut self) {
            DROPS.fetch_add(1, SeqCst);
            std::panic::resume_unwind(Box::new(()));
        }
    }
    on_small_stack(|| drop((Loud::<1>::shared(), Loud::<2>::shared())));
    assert_eq!(DROPS.load(SeqCst), 2);
}

#[derive(RefObject, Default)]
#[rc(shared = weak, factory = fn init(&self))]
struct Level {
    base: Node,
}

impl Level {
    fn init(&self) {
        assert!(Self::shared().is_same(self));
    }
}

impl NodeEvents for Level {
    fn will_enter(&self) {
        with_pool(|pool| self.add_child(Node::create(pool)));
    }

    fn on_exit(&self) {
        note(format!("exit:{}", Self::shared().is_same(self)));
    }

    fn on_cleanup(&self) {
        note(format!("cleanup:{}", Self::shared().is_same(self)));
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        note(format!("drop:{}", Self::try_shared().is_some()));
    }
}

#[test]
fn a_weak_singleton_lasts_through_its_hooks_and_is_then_made_anew() {
    let stage = Retained::new(Node::new());
    stage.enter();
    for _ in 0..3 {
        stage.add_child(&Level::shared());
        assert_eq!(Level::shared().children().len(), 1);
        stage.remove_all_children();
        assert_eq!(log(), "exit:true cleanup:true drop:false");
    }
}

#[test]
fn a_weak_singleton_that_is_dropped_while_running_is_itself_in_its_hooks() {
    let level = Level::shared();
    level.enter();
    drop(level);
    assert_eq!(log(), "exit:true cleanup:true drop:false");
}

#[test]
fn a_new_weak_singleton_lives_until_the_open_pool_drains() {
    autoreleasepool(|_| {
        Level::shared().set_tag(7);
        assert_eq!((Level::shared().tag(), log().as_str()), (7, ""));
    });
    assert_eq!((Level::try_shared(), log().as_str()), (None, "drop:false"));
}

#[test]
fn a_weak_singleton_can_be_replaced_and_forgotten_without_changing_a_count() {
    let (first, second) = (Level::shared(), Retained::new(Level::default()));
    Level::set_shared(&second);
    assert_eq!(Level::shared(), second);
    Level::purge_shared();
    assert_eq!((Level::try_shared(), first.retain_count(), second.retain_count()), (None, 1, 1));
}

#[test]
#[cfg(feature = "leak-check")]
fn a_weak_singleton_that_survives_is_a_leak() {
    let report = rc_core::leaks::check(|| Level::shared().retain()).unwrap_err();
    assert_eq!(report.survivors(), 1);
}
