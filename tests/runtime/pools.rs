use rc_core::prelude::*;
use support::{Probe, log, no_leaks, note, panic_of};

#[test]
fn a_pool_releases_the_oldest_first() {
    autoreleasepool(|pool| {
        for label in ["a", "b", "c"] {
            Probe::create(pool, label);
        }
        assert_eq!(log(), "");
    });
    assert_eq!(log(), "~a ~b ~c");
}

#[test]
fn three_autoreleases_make_three_releases_and_one_drop() {
    autoreleasepool(|pool| {
        let a = Probe::create(pool, "a");
        a.retain().autorelease(pool);
        a.retain().autorelease(pool);
        assert_eq!((a.retain_count(), pool.len()), (3, 3));
    });
    assert_eq!(log(), "~a");
}

#[test]
fn what_a_destructor_autoreleases_is_freed() {
    let dying = |pool: &Pool| {
        Probe::create(pool, "a").on_drop(|| with_pool(|pool| _ = Probe::create(pool, "b")));
    };
    autoreleasepool(dying);
    assert_eq!(log(), "~a ~b");
    autoreleasepool(|outer| {
        autoreleasepool(dying);
        assert_eq!((log().as_str(), outer.len()), ("~a", 1));
    });
    assert_eq!(log(), "~b");
}

#[test]
fn creating_in_the_outer_pool_outlives_the_inner() {
    autoreleasepool(|outer| {
        let kept = autoreleasepool(|inner| {
            Probe::create(inner, "inner");
            Probe::create(outer, "outer")
        });
        assert_eq!((log().as_str(), kept.label()), ("~inner", "outer"));
    });
    assert_eq!(log(), "~outer");
}

#[test]
fn an_inner_pool_for_each_temporary_keeps_one_alive() {
    no_leaks(|| {
        let mut previous = Weak::new();
        for _ in 0..50_000 {
            autoreleasepool(|pool| {
                let temporary = Object::create(pool);
                assert!(!previous.is_alive());
                previous = temporary.weak();
            });
        }
    });
}

#[test]
fn with_pool_joins_the_innermost_pool_or_opens_one() {
    with_pool(|pool| _ = Probe::create(pool, "own"));
    assert_eq!(log(), "~own");
    autoreleasepool(|outer| {
        autoreleasepool(|inner| {
            with_pool(|pool| _ = Probe::create(pool, "joined"));
            assert_eq!((outer.len(), inner.len()), (0, 1));
        })
    });
}

#[test]
fn a_panic_in_the_body_drains_the_pool() {
    let message = panic_of(|| {
        autoreleasepool(|pool| {
            Probe::create(pool, "a").on_drop(|| panic!("second"));
            Probe::create(pool, "b");
            panic!("first");
        })
    });
    assert_eq!((message.as_str(), log().as_str()), ("first", "~a ~b"));
}

#[test]
fn panicking_destructors_all_run_and_the_first_panic_goes_on() {
    no_leaks(|| {
        let message = panic_of(|| {
            autoreleasepool(|pool| {
                Probe::create(pool, "a");
                Probe::create(pool, "b").on_drop(|| panic!("from b"));
                Probe::create(pool, "c").on_drop(|| panic!("from c"));
                Probe::create(pool, "d");
            })
        });
        assert_eq!((message.as_str(), log().as_str()), ("from b", "~a ~b ~c ~d"));
        autoreleasepool(|pool| note(Probe::create(pool, "e").label()));
        assert_eq!(log(), "e ~e");
    });
}

#[test]
fn what_the_body_returns_is_released_when_the_drain_panics() {
    let kept = Probe::new("kept");
    let body = |pool: &Pool| {
        Probe::create(pool, "a").on_drop(|| panic!("in the drain"));
        kept.clone()
    };
    panic_of(|| autoreleasepool(body));
    panic_of(|| with_pool(body));
    assert_eq!(kept.retain_count(), 1);
}
