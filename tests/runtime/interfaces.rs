use rc_core::prelude::*;
use std::collections::HashSet;
use support::{assert_mentions, no_leaks, panic_of};

#[interface]
trait Speak {
    fn word(&self) -> String;
}

#[interface]
trait Weigh {
    fn weight(&self) -> u64;
}

/// Each class puts its base last, so that no header is at offset 0.
#[derive(RefObject, Default)]
#[rc(implements(Weigh))]
#[repr(C)]
struct Animal {
    weight: Cell<u64>,
    base: Object,
}

#[derive(RefObject, Default)]
#[rc(implements(Speak))]
#[repr(C)]
struct Dog {
    tricks: Cell<u128>,
    base: Animal,
}

#[derive(RefObject, Default)]
#[repr(C)]
struct Puppy(u8, #[rc(base)] Dog);

impl Weigh for Animal {
    fn weight(&self) -> u64 {
        self.weight.get()
    }
}

impl Speak for Dog {
    fn word(&self) -> String {
        format!("woof {}", self.tricks.get())
    }
}

#[test]
fn an_object_has_the_interfaces_of_its_whole_chain() {
    let puppy = Retained::new(Puppy::default());
    puppy.tricks.set(2);
    puppy.weight.set(5);
    let object: &Object = &puppy;
    assert_eq!(object.as_dyn::<dyn Speak>().unwrap().word(), "woof 2");
    assert_eq!(object.as_dyn::<dyn Weigh>().unwrap().weight(), 5);
    assert!(object.as_dyn::<dyn NodeEvents>().is_none());
    assert!(Retained::new(Animal::default()).as_dyn::<dyn Speak>().is_none());
}

#[test]
fn dynamic_handles_own_or_observe_one_count() {
    no_leaks(|| {
        let dog = Retained::new(Dog::default());
        let (strong, weak) =
            (dog.retain_dyn::<dyn Speak>().unwrap(), dog.weak_dyn::<dyn Speak>().unwrap());
        assert_eq!(dog.retain_count(), 2);
        drop(dog);
        assert_eq!(weak.upgrade().unwrap().word(), "woof 0");
        assert_eq!(RetainedDyn::object(&strong).retain_count(), 1);
        drop(strong);
        assert!(weak.upgrade().is_none() && WeakDyn::<dyn Speak>::empty().upgrade().is_none());
    });
}

#[test]
fn a_class_that_is_known_to_implement_an_interface_converts_with_no_option() {
    no_leaks(|| {
        let (puppy, dog) = (Retained::new(Puppy::default()), Retained::new(Dog::default()));
        puppy.weight.set(4);
        let strong: RetainedDyn<dyn Weigh> = RetainedDyn::from(puppy.clone());
        let weak: [WeakDyn<dyn Weigh>; 3] =
            [WeakDyn::from(&puppy), WeakDyn::from(&*puppy), RetainedDyn::downgrade(&strong)];
        assert_eq!((strong.weight(), puppy.retain_count()), (4, 2));
        assert_eq!(HashSet::from(weak).len(), 1);
        assert_eq!(weak[0].upgrade(), Some(strong.clone()));
        assert_eq!(Retained::<Object>::from(strong), puppy.into_object());

        let speaker: WeakDyn<dyn Speak> = (&*dog).into();
        assert_eq!(Weak::<Object>::from(speaker), dog.weak().upcast());
        let unplaced = Dog::default();
        assert_mentions(panic_of(|| WeakDyn::<dyn Speak>::from(&unplaced)), &["not a managed"]);
    });
}

#[test]
fn interfaces_may_be_generic_and_have_associated_types_and_supertraits() {
    #[interface]
    trait Source<K: Copy, const N: usize> {
        type Item: Clone;
        fn items(&self, key: K) -> [Self::Item; N];
    }
    #[interface(inherits(Item))]
    trait Named: Source<u8, 1> {
        fn title(&self) -> &str;
    }

    #[derive(RefObject, Default)]
    #[rc(implements(Source<u8, 1, Item = T>, Source<char, 2, Item = char>, Named<Item = T>))]
    struct Shelf<T: Clone>(#[rc(base)] Object, T);

    impl<T: Clone + 'static> Source<u8, 1> for Shelf<T> {
        type Item = T;
        fn items(&self, _: u8) -> [T; 1] {
            [self.1.clone()]
        }
    }
    impl<T: Clone + 'static> Source<char, 2> for Shelf<T> {
        type Item = char;
        fn items(&self, key: char) -> [char; 2] {
            [key; 2]
        }
    }
    impl<T: Clone + 'static> Named for Shelf<T> {
        fn title(&self) -> &str {
            "shelf"
        }
    }

    let shelf = Retained::new(Shelf(Object::new(), 7_i64));
    assert_eq!(shelf.as_dyn::<dyn Source<char, 2, Item = char>>().unwrap().items('a'), ['a'; 2]);
    assert!(shelf.as_dyn::<dyn Source<u8, 1, Item = u8>>().is_none());
    let named = RetainedDyn::<dyn Named<Item = i64>>::from(&shelf);
    assert_eq!((named.title(), named.items(0)), ("shelf", [7]));
}

#[test]
fn every_interface_is_found_among_more_than_fit_in_the_class() {
    #[interface]
    trait Numbered<const N: u8> {
        fn number(&self) -> u8 {
            N
        }
    }
    macro_rules! check {
        ($($n:literal)*) => {
            #[derive(RefObject, Default)]
            #[rc(implements($(Numbered<$n>),*))]
            struct Many(#[rc(base)] Node);
            $(impl Numbered<$n> for Many {})*
            impl NodeEvents for Many {}

            let many = Retained::new(Many::default());
            $(assert_eq!(many.as_dyn::<dyn Numbered<$n>>().map(Numbered::number), Some($n));)*
            assert!(many.as_dyn::<dyn NodeEvents>().is_some());
            assert!(many.as_dyn::<dyn Numbered<99>>().is_none());
        };
    }
    check!(0 1 2 3 4 5 6 7 8 9 10);
}
