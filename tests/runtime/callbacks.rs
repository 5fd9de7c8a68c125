use rc_core::prelude::*;
use support::{Probe, log, no_leaks, note};

#[derive(RefObject, Default)]
struct Button {
    base: Node,
    on_press: Callback<Button, u32>,
}

impl Drop for Button {
    fn drop(&mut self) {
        note("~button");
    }
}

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
