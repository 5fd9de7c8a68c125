use rc_core::prelude::*;
use support::{assert_mentions, log, no_leaks, note, panic_of};

/// Each class puts its base last, so that no header is at offset 0.
#[derive(RefObject, Default)]
#[repr(C)]
struct Unit {
    strength: Cell<u32>,
    base: Node,
}

#[methods]
impl Unit {
    #[rc(virtual)]
    fn damage(&self) -> u32 {
        1 + self.strength.get()
    }

    #[rc(virtual)]
    fn armour(&self) -> u32 {
        5
    }

    #[rc(virtual)]
    fn cry(&self) -> &str;

    fn attack(&self) -> u32 {
        self.damage() * 2
    }
}

#[derive(RefObject, Default)]
#[repr(C)]
struct Boss {
    roar: String,
    base: Unit,
}

#[methods]
impl Boss {
    #[rc(override)]
    fn damage(&self) -> u32 {
        super.damage() + 10
    }

    #[rc(override)]
    fn cry(&self) -> &str {
        &self.roar
    }
}

/// A gap in the chain.
#[derive(RefObject, Default)]
#[repr(C)]
struct Elder(u128, #[rc(base)] Boss);

#[derive(RefObject, Default)]
#[repr(C)]
struct Dragon {
    heads: u32,
    base: Elder,
}

#[methods]
impl Dragon {
    #[rc(override)]
    fn damage(&self) -> u32 {
        (0..self.heads).map(|_| super.damage()).sum()
    }

    #[rc(override)]
    fn armour(&self) -> u32 {
        assert_eq!(super.armour(), 5, "{}", super.cry());
        super.armour() + super.damage()
    }
}

fn dragon() -> Retained<Dragon> {
    Retained::new(Dragon {
        heads: 3,
        base: Elder(0, Boss { roar: "roar".into(), ..Boss::default() }),
    })
}

#[test]
fn a_bases_method_reaches_the_override() {
    let boss: Retained<Unit> = Retained::new(Boss::default()).upcast();
    boss.strength.set(14);
    assert_eq!((boss.attack(), boss.armour()), (50, 5));
}

#[test]
fn every_form_of_call_is_virtual() {
    no_leaks(|| {
        let dragon = dragon();
        let (boss, unit): (&Boss, &Unit) = (&dragon, &dragon);
        let by_path = [Unit::damage(unit), Boss::damage(boss), Dragon::damage(&dragon)];
        let as_value = [unit].map(Unit::damage);
        assert_eq!([dragon.damage(), boss.damage(), unit.damage(), dragon.base.damage()], [33; 4]);
        assert_eq!((by_path, as_value), ([33; 3], [33]));
        assert_eq!((unit.cry(), unit.armour()), ("roar", 16));
    });
}

#[test]
fn a_call_in_a_destructor_reaches_the_class_that_it_is_made_on() {
    #[derive(RefObject, Default)]
    struct Ghost(#[rc(base)] Boss);
    #[methods]
    impl Ghost {
        #[rc(override)]
        fn damage(&self) -> u32 {
            super.damage() + 100
        }
    }
    impl Drop for Ghost {
        fn drop(&mut self) {
            let (boss, unit): (&Boss, &Unit) = (self, self);
            note(format!(
                "{} {} {} {}",
                self.damage(),
                boss.damage(),
                unit.damage(),
                self.armour()
            ));
            assert_mentions(panic_of(|| unit.cry()), &["`cry`", "`Unit`", "abstract"]);
        }
    }
    drop(Retained::new(Ghost::default()));
    assert_eq!(log(), "111 11 1 5");
}

#[test]
fn a_call_on_a_value_that_was_never_placed_panics() {
    let boss = Boss::default();
    assert_mentions(
        panic_of(|| boss.attack()),
        &["`Unit` is not a managed object", "create(pool)"],
    );
    assert_mentions(panic_of(|| boss.damage()), &["`Boss` is not a managed object"]);
}

#[test]
fn a_block_for_unplaced_values_serves_them_with_its_own_versions() {
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Shape(Cell<u32>, #[rc(base)] Object);
    #[methods(__callable_unplaced)]
    impl Shape {
        #[rc(virtual)]
        fn grow(&self, by: u32) -> u32 {
            self.0.update(|size| size + by);
            self.0.get()
        }
    }
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Ring(u64, #[rc(base)] Shape);
    #[methods]
    impl Ring {
        #[rc(override)]
        fn grow(&self, by: u32) -> u32 {
            super.grow(100 * by)
        }
        #[rc(virtual)]
        fn spin(&self) {}
    }
    let ring = Ring::default();
    assert_eq!((ring.grow(1), ring.1.grow(2)), (1, 3));
    assert_mentions(panic_of(|| ring.spin()), &["`Ring` is not a managed object"]);
    assert_eq!(Retained::new(ring).1.grow(1), 103);
}

#[test]
fn an_unplaced_call_never_returns_less_than_an_override_promises() {
    #[derive(RefObject, Default)]
    struct Label(#[rc(base)] Object, String);
    #[methods(__callable_unplaced)]
    impl Label {
        #[rc(virtual)]
        fn text(&self) -> &str {
            &self.1
        }
    }
    #[derive(RefObject, Default)]
    struct Title(#[rc(base)] Label);
    #[methods]
    impl Title {
        #[rc(override)]
        fn text(&self) -> &'static str {
            "title"
        }
    }
    let title = Title(Label(Object::new(), "borrowed".into()));
    assert_eq!((title.text(), title.0.text()), ("title", "borrowed"));
}

#[test]
fn a_class_may_have_several_blocks() {
    #[derive(RefObject, Default)]
    struct Knight(#[rc(base)] Boss);
    #[methods]
    impl Knight {
        #[rc(virtual)]
        fn health(&self) -> u32 {
            7
        }
    }
    #[methods]
    impl Knight {
        #[rc(override)]
        fn damage(&self) -> u32 {
            super.damage() + self.health()
        }
    }
    #[methods]
    impl Knight {
        #[rc(virtual)]
        fn speed(&self) -> u32;
        #[rc(override)]
        fn armour(&self) -> u32 {
            self.speed()
        }
    }
    #[methods]
    impl Knight {
        fn plain_damage(&self) -> u32 {
            super.damage()
        }
    }
    #[derive(RefObject, Default)]
    struct Paladin(#[rc(base)] Knight);
    #[methods]
    impl Paladin {
        #[rc(override)]
        fn speed(&self) -> u32 {
            3
        }
    }
    #[methods]
    impl Paladin {
        #[rc(override)]
        fn health(&self) -> u32 {
            super.health() * 100
        }
    }
    let paladin = Retained::new(Paladin::default());
    let unit: &Unit = &paladin;
    assert_eq!((unit.damage(), unit.armour(), paladin.plain_damage()), (711, 3, 11));
}

#[test]
fn classes_that_share_a_name_keep_their_own_blocks() {
    macro_rules! twin {
        ($damage:literal) => {{
            #[derive(RefObject, Default)]
            struct Twin(#[rc(base)] Boss);
            #[methods]
            impl Twin {
                #[rc(override)]
                fn damage(&self) -> u32 {
                    $damage
                }
            }
            #[methods]
            impl Twin {
                #[rc(override)]
                fn armour(&self) -> u32 {
                    $damage + 1
                }
            }
            Retained::new(Twin::default()).upcast::<Unit>()
        }};
    }
    let twins = [twin!(10), twin!(20), twin!(30), twin!(40), twin!(50)];
    assert_eq!(twins.map(|twin| twin.damage() + twin.armour()), [21, 41, 61, 81, 101]);
}

#[test]
fn track_caller_sees_the_call_and_arguments_are_dropped_once() {
    use std::panic::Location;
    use std::rc::Rc;
    #[derive(RefObject, Default)]
    struct Log<T: Default>(T, #[rc(base)] Object);
    #[methods]
    impl<T: Default> Log<T> {
        #[rc(virtual)]
        #[track_caller]
        fn line(&self, _kept: Rc<()>, #[cfg(any())] gone: u8, add: u32) -> Box<u32> {
            Box::new(Location::caller().line() + add)
        }
    }
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Strict(u64, #[rc(base)] Log<u8>);
    #[methods]
    impl Strict {
        #[rc(override)]
        #[track_caller]
        fn line(&self, kept: Rc<()>, add: u32) -> Box<u32> {
            assert!(add < 2, "too much");
            super.line(kept, add + self.0 as u32)
        }
    }
    let (strict, kept) = (Retained::new(Strict(1000, Log::default())), Rc::new(()));
    let log: &Log<u8> = &strict;
    assert_eq!(*log.line(kept.clone(), 1), line!() + 1001);
    assert_eq!(*strict.line(kept.clone(), 0), line!() + 1000);
    assert_mentions(panic_of(|| log.line(kept.clone(), 2)), &["too much"]);
    assert_eq!(Rc::strong_count(&kept), 1);
}

#[test]
#[allow(mismatched_lifetime_syntaxes)]
fn a_result_may_hide_its_lifetime_even_in_a_generic_class() {
    use std::borrow::Cow;
    #[derive(RefObject, Default)]
    struct Table<T: Clone>(#[rc(base)] Object, Vec<T>);
    #[methods]
    impl<T: Clone> Table<T> {
        #[rc(virtual)]
        fn row(&self, _key: &str) -> Cow<[T]> {
            Cow::Borrowed(&self.1)
        }
    }
    #[derive(RefObject, Default)]
    struct Tail<T: Clone>(#[rc(base)] Table<T>);
    #[methods]
    impl<T: Clone> Tail<T> {
        #[rc(override)]
        fn row(&self, key: &str) -> Cow<[T]> {
            Cow::Borrowed(&self.0.1[key.len()..])
        }
    }
    let table: Retained<Table<u8>> = Retained::new(Tail(Table(Object::new(), vec![1, 2]))).upcast();
    let row = table.row(&String::from("k"));
    assert_eq!(*row, [2]);
}

#[test]
fn a_macro_may_pass_in_whole_methods_and_an_empty_visibility() {
    macro_rules! block {
        ($visibility:vis $name:ident, $($item:item)*) => {
            #[methods]
            impl Golem {
                $($item)*
                #[rc(override)]
                $visibility fn $name(&self) -> u32 {
                    40
                }
            }
        };
    }
    #[derive(RefObject, Default)]
    struct Golem(#[rc(base)] Boss);
    block! {
        armour,
        #[rc(virtual)]
        #[track_caller]
        fn crumble(&self) -> ! {
            panic!("dust")
        }
    }
    let golem = Retained::new(Golem::default());
    assert_eq!(Unit::armour(&golem), 40);
    assert_mentions(panic_of(|| golem.crumble()), &["dust"]);
}

#[test]
fn a_block_may_hold_macro_calls_and_nested_items() {
    macro_rules! constant {
        ($name:ident = $value:expr) => {
            fn $name(&self) -> u32 {
                $value
            }
        };
    }
    #[derive(RefObject, Default)]
    struct Imp(#[rc(base)] Boss);
    #[methods]
    impl Imp {
        constant!(level = 4);

        #[cfg_attr(test, rc(override))]
        fn damage(&self) -> u32 {
            struct Mirror(Retained<Unit>);
            impl Mirror {
                fn reflect(&self) -> u32 {
                    self.0.damage()
                }
            }
            Mirror(Retained::new(Boss::default()).upcast()).reflect() + self.level()
        }
    }
    assert_eq!(Retained::new(Imp::default()).attack(), 30);
}

#[test]
fn methods_may_have_lifetimes_patterns_and_conditions() {
    #[derive(RefObject, Default)]
    struct Text(#[rc(base)] Object, RefCell<String>);
    #[derive(RefObject, Default)]
    struct Loud(#[rc(base)] Text);
    #[methods]
    impl Text {
        const LIMIT: usize = 2;

        /// Documented.
        #[rc(virtual)]
        #[must_use]
        fn pick<'a>(&self, first: &'a str, _: &str) -> &'a str {
            first
        }
        #[rc(virtual)]
        #[cfg(any())]
        fn r#type(&self, gone: Missing) {}
        #[rc(virtual)]
        #[cfg(test)]
        fn r#type(&self, (a, b): (u8, u8), mut more: u8) -> u8 {
            more += a;
            more + b
        }
        #[rc(virtual)]
        #[expect(clippy::type_complexity)]
        fn read(&self, _key: &str) -> (std::cell::Ref<'_, String>, Box<dyn Fn(&str) -> &str + '_>) {
            (self.1.borrow(), Box::new(|text| text))
        }
        #[rc(virtual)]
        fn fill<'a>(&'a self, list: &mut Vec<&'a Text>, _: String);
    }
    #[methods]
    impl Loud {
        #[rc(override)]
        fn pick<'b>(&self, first: &'b str, second: &str) -> &'b str {
            &super.pick(first, second)[..Text::LIMIT]
        }
        #[rc(override)]
        fn r#type(&self, pair: (u8, u8), _: u8) -> u8 {
            super.r#type(pair, 100)
        }
        #[rc(override)]
        #[cfg(any())]
        fn gone(&self) {
            super.gone();
        }
        #[rc(override)]
        fn fill<'a>(&'a self, list: &mut Vec<&'a Text>, text: String) {
            self.0.1.replace(text);
            list.push(self);
        }
    }
    let text: Retained<Text> = Retained::new(Loud::default()).upcast();
    let mut list = Vec::new();
    text.fill(&mut list, "hello".into());
    assert_eq!((text.pick("abc", ""), text.r#type((1, 2), 3)), ("ab", 103));
    let (read, echo) = list[0].read("");
    assert_eq!(echo(&read), "hello");
}

#[test]
fn classes_may_be_generic_even_over_their_base() {
    #[derive(RefObject, Default)]
    struct Holder<B: RefObject, T: Clone> {
        value: T,
        base: B,
    }
    #[methods]
    impl<B: RefObject, T: Clone> Holder<B, T> {
        #[rc(virtual)]
        fn values(&self) -> Vec<T> {
            vec![self.value.clone()]
        }
    }
    #[derive(RefObject, Default)]
    struct Repeater<B: RefObject, const N: usize>(#[rc(base)] Holder<B, u8>);
    #[methods]
    impl<B: RefObject, const N: usize> Repeater<B, N> {
        #[rc(override)]
        fn values(&self) -> Vec<u8> {
            super.values().repeat(N)
        }
    }
    let repeater = Retained::new(Repeater::<Boss, 3>(Holder { value: 7, base: Boss::default() }));
    let holder: &Holder<Boss, u8> = &repeater;
    assert_eq!((holder.values(), holder.attack()), (vec![7; 3], 22));
}

#[test]
fn a_private_method_can_be_overridden_from_another_module() {
    mod engine {
        use rc_core::prelude::*;
        #[derive(RefObject, Default)]
        pub struct Task(#[rc(base)] Object);
        #[methods]
        impl Task {
            #[rc(virtual)]
            fn step(&self) -> u8 {
                1
            }
            pub fn run(&self) -> u8 {
                self.step()
            }
        }
    }
    #[derive(RefObject, Default)]
    struct Jump(#[rc(base)] engine::Task);
    #[methods]
    impl Jump {
        #[rc(override)]
        fn step(&self) -> u8 {
            2
        }
    }
    assert_eq!(Retained::new(Jump::default()).run(), 2);
}

#[test]
fn an_interface_varies_in_a_subclass_through_a_virtual_method() {
    #[interface]
    trait Priced {
        fn price(&self) -> u32;
    }
    #[derive(RefObject, Default)]
    #[rc(implements(Priced))]
    struct Item(#[rc(base)] Object);
    #[methods]
    impl Item {
        #[rc(virtual)]
        fn price(&self) -> u32 {
            0
        }
    }
    impl Priced for Item {
        fn price(&self) -> u32 {
            Self::price(self)
        }
    }
    #[derive(RefObject, Default)]
    struct Sword(#[rc(base)] Item);
    #[methods]
    impl Sword {
        #[rc(override)]
        fn price(&self) -> u32 {
            50
        }
    }
    let sword = RetainedDyn::<dyn Priced>::from(Retained::new(Sword::default()));
    assert_eq!(sword.price(), 50);
}

#[test]
fn a_macro_may_write_the_block() {
    macro_rules! subclass {
        ($name:ident, $this:ident, $result:ty, $body:block) => {
            #[derive(RefObject, Default)]
            struct $name(#[rc(base)] Boss);
            #[methods]
            impl $name {
                #[rc(override)]
                fn damage(&$this) -> $result $body
            }
        };
    }
    subclass!(Twin, self, u32, { super.damage() + self.armour() });
    assert_eq!(Retained::new(Twin::default()).attack(), 32);
}
