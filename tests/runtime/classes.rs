use rc_core::prelude::*;
use support::{Probe, log, no_leaks};

/// Each class puts its base last, so that no header is at offset 0.
#[derive(RefObject, Default)]
#[repr(C)]
struct Animal {
    weight: Cell<u64>,
    base: Object,
}

#[derive(RefObject, Default)]
#[repr(C)]
struct Dog {
    _tricks: Cell<u128>,
    #[rc(base)]
    animal: Animal,
}

#[derive(RefObject, Default)]
#[repr(C)]
struct Puppy(u8, #[rc(base)] Dog);

#[derive(RefObject, Default)]
struct Fish {
    base: Animal,
}

#[test]
fn casts_follow_the_chain_of_bases() {
    no_leaks(|| {
        let puppy = Retained::new(Puppy(7, Dog::default()));
        puppy.weight.set(3);
        let object: &Object = &puppy;
        assert_eq!(object.class_name(), "Puppy");
        assert_eq!(object.downcast::<Puppy>().unwrap().0, 7);
        assert_eq!(object.downcast::<Animal>().unwrap().weight.get(), 3);
        assert!(object.is::<Dog>() && !object.is::<Fish>() && !object.is::<Node>());

        let animal = puppy.upcast::<Animal>().try_cast::<Fish>().unwrap_err();
        assert_eq!(animal.try_cast::<Puppy>().unwrap().retain_count(), 1);
        assert!(!Retained::new(Dog::default()).is::<Puppy>());
    });
}

#[test]
fn a_handle_to_a_base_destroys_the_whole_object() {
    drop(Probe::new("a").upcast::<Object>());
    assert_eq!(log(), "~a");
}

#[test]
fn each_instance_of_a_generic_class_is_a_class() {
    #[interface]
    trait Weigh {
        fn weight(&self) -> u64;
    }
    #[derive(RefObject, Default)]
    #[rc(implements(Weigh))]
    struct Crate<B: RefObject, T, const N: usize>
    where
        T: Default,
    {
        base: B,
        #[rc(get, set)]
        content: RefCell<T>,
    }
    impl<B: RefObject, T: Default, const N: usize> Weigh for Crate<B, T, N> {
        fn weight(&self) -> u64 {
            N as u64
        }
    }
    no_leaks(|| {
        with_pool(|pool| {
            let made = Crate::<Node, String, 2>::create(pool);
            made.set_content("tea".into());
            assert_eq!((made.content().as_str(), made.tag()), ("tea", Node::NO_TAG));
            assert!(made.is::<Crate<Node, String, 2>>());
            assert!(!made.is::<Crate<Node, String, 3>>() && !made.is::<Crate<Node, u8, 2>>());
            assert_eq!(made.as_dyn::<dyn Weigh>().unwrap().weight(), 2);
        })
    });
}

#[test]
fn accessors_cover_each_kind_of_field() {
    #[derive(RefObject, Default)]
    struct Sprite {
        base: Object,
        #[rc(get, set, clear)]
        texture: Slot<Probe>,
        #[rc(get, set, clear)]
        delegate: WeakSlot<Probe>,
        #[rc(get = velocity, set)]
        speed: Cell<f32>,
        #[rc(get, set)]
        r#type: RefCell<String>,
    }
    let (sprite, a) = (Retained::new(Sprite::default()), Probe::new("a"));
    sprite.set_texture(&a);
    sprite.set_delegate(&a);
    sprite.set_speed(2.5);
    sprite.set_type("hero".into());
    assert_eq!(a.retain_count(), 2);
    assert_eq!((sprite.texture(), sprite.delegate()), (Some(a.clone()), Some(a.clone())));
    assert_eq!((sprite.velocity(), sprite.r#type().as_str()), (2.5, "hero"));
    sprite.clear_texture();
    sprite.clear_delegate();
    assert_eq!((a.retain_count(), sprite.delegate()), (1, None));
}

#[test]
fn a_users_names_do_not_shadow_the_generated_ones() {
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Liar {
        padding: u64,
        base: Object,
    }
    #[allow(dead_code)]
    impl Liar {
        const HEADER_OFFSET: usize = 4096;
        const BASE_OFFSET: usize = 4096;
        const DEPTH: usize = 9;
        fn default() -> u8 {
            0
        }
    }
    #[derive(RefObject, Default)]
    struct Heir {
        base: Liar,
    }
    autoreleasepool(|pool| {
        assert_eq!(Liar::create(pool).retain_count(), 1);
        assert!(Heir::create(pool).is::<Liar>());
    });
}

#[test]
fn a_reserved_name_is_allowed_where_no_call_would_miss_it() {
    #[derive(RefObject, Default)]
    struct State(#[rc(base)] Object);
    impl State {
        fn on_enter(&self) -> u8 {
            1
        }
        fn schedule(&self, job: impl Fn() -> u8) -> u8 {
            job()
        }
    }
    #[derive(RefObject, Default)]
    struct Idle(#[rc(base)] State);

    #[derive(RefObject, Default, Clone)]
    struct Leaf(#[rc(base)] Node);
    impl Leaf {
        fn is<T: Into<u8>>(&self, value: T) -> u8 {
            value.into()
        }
        fn schedule(&self) -> u8 {
            4
        }
    }
    let (idle, leaf) = (Retained::<Idle>::default(), Retained::<Leaf>::default());
    assert_eq!([idle.on_enter(), idle.schedule(|| 2), leaf.is(3), leaf.schedule()], [1, 2, 3, 4]);
}
