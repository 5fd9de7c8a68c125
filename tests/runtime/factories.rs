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

#[test]
fn a_default_handle_runs_the_initialiser() {
    #[derive(RefObject, Default)]
    struct Game {
        base: Object,
        hero: Retained<Live>,
        #[rc(owns)]
        token: Retained<Object>,
    }
    no_leaks(|| {
        let game = Retained::<Game>::default();
        assert_eq!((game.hero.count_in_init.get(), game.hero.retain_count()), (2, 1));
        assert_eq!(game.token.retain_count(), 1);
    });
}

#[test]
fn a_default_handle_panics_if_the_initialiser_fails() {
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self) -> Result<(), String>)]
    struct Broken(#[rc(base)] Object);
    impl Broken {
        fn init(&self) -> Result<(), String> {
            Err("no file".into())
        }
    }
    assert_eq!(panic_of(Retained::<Broken>::default), "could not make a default `Broken`: no file");
}

#[test]
fn a_subclass_inherits_an_initialiser_from_any_base() {
    #[derive(RefObject, Default)]
    struct Gap(#[rc(base)] Live);
    #[derive(RefObject, Default)]
    #[rc(inherit = fn init(&self), inherit = fn init_with_flag(&self, flag: bool) -> bool)]
    #[rc(inherit = fn init_with_children(&self, pool: &Pool, outcome: Result<(), u8>) -> Result<(), u8>)]
    struct Heir(#[rc(base)] Gap);
    no_leaks(|| {
        autoreleasepool(|pool| {
            let heir: &Heir = Heir::create(pool);
            assert_eq!((heir.class_name(), heir.count_in_init.get()), ("Heir", 2));
            assert!(Heir::create_with_flag(pool, false).is_none());
            assert_eq!(Heir::create_with_children(pool, Ok(())).unwrap().children().len(), 2);
        })
    });
}

#[test]
fn an_inherited_initialiser_that_is_virtual_reaches_the_override() {
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self) -> bool)]
    struct Layer(#[rc(base)] Node);
    #[methods]
    impl Layer {
        #[rc(virtual)]
        fn init(&self) -> bool {
            self.set_tag(1);
            true
        }
    }
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self) -> bool)]
    struct Menu(#[rc(base)] Layer);
    #[methods]
    impl Menu {
        #[rc(override)]
        fn init(&self) -> bool {
            self.set_name("menu");
            super.init()
        }
    }
    #[derive(RefObject, Default)]
    #[rc(inherit = fn init(&self) -> bool)]
    struct PauseMenu(#[rc(base)] Menu);
    let menu = Retained::<PauseMenu>::default();
    assert_eq!((menu.tag(), menu.name().as_str()), (1, "menu"));
}

#[test]
fn a_class_may_write_its_own_create() {
    #[derive(RefObject, Default)]
    #[rc(create = make, factory = fn init(&self), factory = fn init_with_tag(&self, tag: i32))]
    struct Coin(#[rc(base)] Node);
    impl Coin {
        fn init(&self) {
            self.set_tag(1);
        }
        fn init_with_tag(&self, tag: i32) {
            self.set_tag(tag);
        }
        fn create(pool: &Pool, is_gold: bool) -> &Self {
            if is_gold { Self::make_with_tag(pool, 10) } else { Self::make(pool) }
        }
    }
    autoreleasepool(|pool| {
        assert_eq!([true, false].map(|it| Coin::create(pool, it).tag()), [10, 1])
    });
}

#[test]
fn a_class_with_an_undeclared_init_has_no_create_but_can_be_made_by_hand() {
    #[derive(RefObject, Default)]
    struct Actor {
        base: Node,
    }
    impl Actor {
        fn init(&self, tag: i32) {
            self.set_tag(tag);
        }
    }

    #[derive(RefObject, Default)]
    struct Extra {
        base: Actor,
    }

    #[derive(RefObject, Default)]
    #[rc(inherit = fn init(&self, tag: i32))]
    struct Hero {
        base: Actor,
    }

    static_assertions::assert_not_impl_any!(Actor: rc_core::Create);
    static_assertions::assert_not_impl_any!(Extra: rc_core::Create);
    let extra = Retained::new(Extra::default());
    extra.init(3);
    assert_eq!((extra.tag(), autoreleasepool(|pool| Hero::create(pool, 4).tag())), (3, 4));
}

#[test]
fn generic_code_creates_an_object_as_itself_or_as_a_base() {
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Padded {
        before: [u64; 3],
        base: Live,
    }
    #[derive(RefObject, Default)]
    #[rc(inherit = fn init(&self))]
    #[repr(C)]
    struct Outer {
        before: u64,
        base: Padded,
    }
    fn wrap<T: Create + Inherits<Node>>(pool: &Pool) -> (&Node, &T) {
        let root = Node::create(pool);
        root.add_child(T::create(pool));
        (root, T::create(pool))
    }
    fn keep<T: Create>(pool: &Pool) -> Retained<T> {
        T::create(pool).retain()
    }

    no_leaks(|| {
        with_pool(|pool| {
            let (root, own) = wrap::<Outer>(pool);
            let child = root.children().first().unwrap();
            assert_eq!(child.downcast::<Outer>().unwrap().count_in_init.get(), 2);
            assert_eq!((own.count_in_init.get(), own.retain_count()), (2, 1));
            assert_eq!(keep::<Outer>(pool).retain_count(), 2);
            assert_eq!(wrap::<Node>(pool).0.children().len(), 1);
        });
    });
}

#[test]
fn generic_code_is_told_when_an_initialiser_fails() {
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self) -> Result<(), &'static str>)]
    struct Atlas {
        base: Object,
    }
    impl Atlas {
        fn init(&self) -> Result<(), &'static str> {
            Err("no file")
        }
    }
    fn make<T: Create>() {
        with_pool(|pool| _ = T::create(pool));
    }
    no_leaks(|| assert_eq!(panic_of(make::<Atlas>), "could not create a `Atlas`: no file"));
}
