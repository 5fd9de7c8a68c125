use rc_core::prelude::*;
use support::{Probe, log, no_leaks, panic_of};

#[derive(RefObject, Default)]
#[rc(factory = fn init(&self))]
#[rc(factory = fn init_with_flag(&self, flag: bool) -> bool)]
#[rc(factory = fn init_with_children(&self, pool: &Pool, outcome: Result<(), u8>) -> Result<(), u8>)]
#[rc(factory = fn init_with_panic(&self))]
#[rc(factory = fn init_with_name<S: AsRef<str>>(&self, name: S))]
struct Live {
    base: Probe,
    count_in_init: Cell<u32>,
}

impl Live {
    fn init(&self) {
        self.count_in_init.set(self.weak().upgrade().unwrap().retain_count());
    }

    fn init_with_flag(&self, flag: bool) -> bool {
        flag
    }

    fn init_with_children(&self, pool: &Pool, outcome: Result<(), u8>) -> Result<(), u8> {
        self.add_child(Probe::create(pool, "a"));
        self.add_child(Probe::create(pool, "b"));
        outcome
    }

    fn init_with_panic(&self) {
        panic!("in init");
    }

    fn init_with_name<S: AsRef<str>>(&self, name: S) {
        self.set_name(name);
    }
}

#[derive(RefObject)]
#[rc(factory = fn init(size: u8) -> Self)]
#[rc(factory = fn init_with_even(size: u8) -> Option<Self>)]
#[rc(factory = fn init_with_text(pool: &Pool, text: &str) -> Result<Self, std::num::ParseIntError>)]
struct Built {
    base: Object,
    size: u8,
}

impl Built {
    fn init(size: u8) -> Self {
        Self { base: Object::new(), size }
    }

    fn init_with_even(size: u8) -> Option<Self> {
        size.is_multiple_of(2).then(|| Self::init(size))
    }

    fn init_with_text(_: &Pool, text: &str) -> Result<Self, std::num::ParseIntError> {
        text.parse().map(Self::init)
    }
}

#[test]
fn a_default_class_is_created_in_the_pool() {
    no_leaks(|| {
        autoreleasepool(|pool| {
            assert_eq!((Node::create(pool).retain_count(), pool.len()), (1, 1));
        })
    });
}

#[test]
fn an_init_that_takes_self_runs_on_the_live_object() {
    no_leaks(|| {
        autoreleasepool(|pool| {
            let live: &Live = Live::create(pool);
            assert_eq!((live.count_in_init.get(), live.retain_count()), (2, 1));
            assert!(Live::create_with_flag(pool, true).is_some());
            assert_eq!(Live::create_with_name(pool, String::from("x")).name(), "x");
            assert_eq!(Live::create_with_children(pool, Ok(())).unwrap().children().len(), 2);
            assert_eq!(pool.len(), 6);
        })
    });
}

#[test]
fn an_init_that_returns_the_value_keeps_its_shape() {
    no_leaks(|| {
        autoreleasepool(|pool| {
            assert_eq!(Built::create(pool, 3).size, 3);
            assert_eq!(Built::create_with_even(pool, 4).unwrap().size, 4);
            assert_eq!(Built::create_with_text(pool, &String::from("5")).unwrap().size, 5);
            assert!(Built::create_with_even(pool, 3).is_none());
            assert!(Built::create_with_text(pool, "x").is_err());
            assert_eq!(pool.len(), 3);
        })
    });
}

#[test]
fn a_failed_init_releases_its_object_once_and_leaves_it_out_of_the_pool() {
    no_leaks(|| {
        autoreleasepool(|pool| {
            assert!(Live::create_with_flag(pool, false).is_none());
            assert_eq!(panic_of(|| Live::create_with_panic(pool)), "in init");
            assert_eq!((log().as_str(), pool.len()), ("~ ~", 0));

            assert_eq!(Live::create_with_children(pool, Err(9)).err(), Some(9));
            assert_eq!((log().as_str(), pool.len()), ("~", 2));
        })
    });
    assert_eq!(log(), "~a ~b");
}
