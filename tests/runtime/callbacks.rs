use rc_core::prelude::*;
use support::{Base, Probe, log, no_leaks, note, panic_of};

#[derive(RefObject, Default)]
struct Button {
    base: Base,
    on_press: Callback<Button, u32>,
}

impl Drop for Button {
    fn drop(&mut self) {
        note("~button");
    }
}

#[cfg(feature = "scene")]
#[test]
fn a_handler_that_removes_its_button_finishes_first() {
    no_leaks(|| {
        let scene = Probe::new("scene");
        autoreleasepool(|pool| {
            let button = Button::create(pool);
            button.on_press.set(scene.callback(|_, button: &Button| {
                button.remove_from_parent();
                note("handled");
                1
            }));
            scene.add_child(button);
        });
        scene.children().for_each(|child| {
            let button = child.downcast::<Button>().unwrap();
            assert_eq!(button.on_press.call(button), Ok(1));
            note("after");
        });
        assert_eq!(log(), "handled after ~button");
    });
}

#[cfg(feature = "scene")]
#[test]
fn a_selector_that_targets_an_ancestor_makes_no_cycle() {
    let (scene, button) = (Probe::new("scene"), Retained::new(Button::default()));
    scene.add_child(&button);
    button.on_press.set(scene.callback(|_, _| 0));
    assert_eq!(scene.retain_count(), 1);
    drop((button, scene));
    assert_eq!(log(), "~scene ~button");
}

#[test]
fn a_dead_target_is_reported_and_its_handler_does_not_run() {
    let callback = Probe::new("a").callback(|_, (): &()| note("ran"));
    assert_eq!((callback.call(&()), callback.is_alive()), (Err(TargetGone), false));
    assert_eq!(Callback::<()>::new().call(&()), Err(TargetGone));
    assert_eq!(log(), "~a");
}

#[test]
fn a_handler_may_replace_or_clear_itself() {
    no_leaks(|| {
        let (button, captured) = (Retained::new(Button::default()), Probe::new("captured"));
        button.on_press.set(button.callback(move |this, _| {
            this.on_press.set(this.callback(|this, _| {
                this.on_press.clear();
                2
            }));
            note(captured.label());
            1
        }));
        let results = [(); 3].map(|()| button.on_press.call(&button));
        assert_eq!(results, [Ok(1), Ok(2), Err(TargetGone)]);
        assert_eq!(log(), "captured ~captured");
    });
}

#[test]
fn a_handler_may_free_its_own_target() {
    let slot = Slot::from(Probe::new("a"));
    let callback = slot.get().unwrap().callback(|this, slot: &Slot<Probe>| {
        slot.clear();
        note(this.label());
    });
    assert_eq!((callback.call(&slot), log().as_str()), (Ok(()), "a ~a"));
}

#[test]
fn a_result_is_dropped_if_releasing_the_target_panics() {
    no_leaks(|| {
        let slot = Slot::from(Probe::new("target"));
        slot.get().unwrap().on_drop(|| panic!("in drop"));
        let callback = slot.get().unwrap().callback(|_, slot: &Slot<Probe>| {
            slot.clear();
            Probe::new("result")
        });
        assert_eq!(panic_of(|| callback.call(&slot)), "in drop");
        assert_eq!(log(), "~target ~result");
    });
}

#[test]
fn a_closure_that_takes_no_memory_is_still_dropped_once() {
    struct Token;
    impl Drop for Token {
        fn drop(&mut self) {
            note("~token");
        }
    }
    let (target, token) = (Retained::new(Object::new()), Token);
    let callback = target.callback(move |_, (): &()| note(size_of_val(&token).to_string()));
    let copy = callback.clone();
    drop(callback);
    copy.call(&()).unwrap();
    drop(copy);
    assert_eq!(log(), "0 ~token");
}

#[cfg(feature = "scene")]
#[test]
fn a_method_of_any_shape_makes_a_callback() {
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Form(u64, #[rc(base)] Node);
    impl Form {
        fn none(&self) -> u64 {
            self.0
        }
        fn by_value(&self, text: String) -> usize {
            text.len()
        }
        fn borrowed(&self, text: &str) -> usize {
            text.len()
        }
        fn both(&self, sender: &Node, text: &str) {
            sender.set_name(text);
        }
        fn mixed(&self, sender: &Node, tag: i32) {
            sender.set_tag(tag);
        }
    }
    let (form, field) = (Retained::new(Form(9, Node::default())), Retained::new(Node::default()));
    let ignoring: Callback<Node, u64> = form.method_callback(Form::none);
    let borrowed: Callback<str, usize> = form.method_callback(Form::borrowed);
    let both: Callback2<Node, str> = form.method_callback(Form::both);
    let mixed: Callback2<Node, i32> = form.method_callback(Form::mixed);
    assert_eq!(form.method_callback(Form::none).call(&()), Ok(9));
    assert_eq!(form.method_callback(Form::by_value).call(&"abc".into()), Ok(3));
    assert_eq!((ignoring.call(&field), borrowed.call("ab")), (Ok(9), Ok(2)));
    assert_eq!(
        (both.call(&field, &String::from("name")), mixed.call(&field, &4)),
        (Ok(()), Ok(()))
    );
    assert_eq!((field.name().as_str(), field.tag()), ("name", 4));

    form.method_callback(Node::set_tag).call(&6).unwrap();
    assert_eq!((form.tag(), form.retain_count()), (6, 1));
    drop(form);
    assert_eq!(both.call(&field, ""), Err(TargetGone));
}

/// The porting page's recipe for `clone()`.
#[test]
fn a_copied_checkbox_keeps_its_class_and_changes_only_itself() {
    #[derive(RefObject, Default)]
    struct Widget {
        base: Base,
        on_tap: Callback,
    }
    #[methods]
    impl Widget {
        #[rc(virtual)]
        fn copy(&self) -> Retained<Widget>;
    }
    #[derive(RefObject, Default)]
    #[rc(factory = fn init(&self))]
    struct Checkbox {
        base: Widget,
        is_on: Cell<bool>,
    }
    #[methods]
    impl Checkbox {
        fn init(&self) {
            self.on_tap.set(self.method_callback(Self::toggle));
        }
        fn toggle(&self) {
            self.is_on.set(!self.is_on.get());
        }
        #[rc(override)]
        fn copy(&self) -> Retained<Widget> {
            let copy = Retained::<Self>::default();
            copy.is_on.set(self.is_on.get());
            copy.upcast()
        }
    }
    no_leaks(|| {
        let original = Retained::<Checkbox>::default();
        original.toggle();
        let copy = Widget::copy(&original);
        copy.on_tap.call(&()).unwrap();
        assert!(original.is_on.get() && !copy.downcast::<Checkbox>().unwrap().is_on.get());
    });
}

#[test]
fn a_method_takes_an_object_as_its_class_or_as_any_base() {
    #[derive(RefObject, Default)]
    struct Menu(#[rc(base)] Object);
    impl Menu {
        fn own(&self, sender: &Probe) {
            note(sender.label());
        }
        fn base(&self, sender: &Base) {
            note(sender.class_name());
        }
        fn any(&self, sender: &Object) {
            note(sender.class_name());
        }
        fn two(&self, first: &Object, second: &Base) {
            note(first.is_same(second).to_string());
        }
        fn with_event(&self, sender: &Object, event: u8) {
            note(format!("{}{event}", sender.class_name()));
        }
    }
    let (menu, sender) = (Retained::new(Menu::default()), Probe::new("p"));
    let callbacks: [Callback<Probe>; 3] = [
        menu.method_callback(Menu::own),
        menu.method_callback(Menu::base),
        menu.method_callback(Menu::any),
    ];
    callbacks.iter().for_each(|callback| callback.call(&sender).unwrap());
    let exact: Callback<Object> = menu.method_callback(Menu::any);
    exact.call(&menu).unwrap();
    let two: Callback2<Probe, Probe> = menu.method_callback(Menu::two);
    two.call(&sender, &sender).unwrap();
    let with_event: Callback2<Probe, u8> = menu.method_callback(Menu::with_event);
    with_event.call(&sender, &3).unwrap();
    assert_eq!(log(), "p Probe Probe Menu true Probe3");
}

#[test]
fn a_sender_on_the_stack_is_lent_as_a_base_that_is_not_its_first_field() {
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Event(u64, #[rc(base)] Object, u64);
    #[derive(RefObject, Default)]
    #[repr(C)]
    struct Tap([u64; 3], #[rc(base)] Event);
    fn read(_: &Object, event: &Event) -> [u64; 2] {
        [event.0, event.2]
    }
    let target = Retained::new(Object::new());
    let callback: Callback<Tap, _> = target.method_callback(read);
    assert_eq!(callback.call(&Tap([0; 3], Event(1, Object::new(), 2))), Ok([1, 2]));
}
