use rc_core::prelude::*;
use std::rc::Rc;
use support::{Probe, log, no_leaks, note, on_small_stack, panic_of};

thread_local!(static DROPS: Cell<u32> = const { Cell::new(0) });

#[derive(RefObject)]
struct Link {
    base: Object,
    #[rc(owns)]
    next: Slot<Link>,
    panics: bool,
}

impl Drop for Link {
    fn drop(&mut self) {
        DROPS.set(DROPS.get() + 1);
        let next = self.next.take().map(|next| next.weak());
        assert!(next.is_none_or(|next| next.upgrade().is_none()), "a queued object was upgraded");
        if self.panics {
            std::panic::resume_unwind(Box::new("a link"));
        }
    }
}

fn chain(len: u32, panics: impl Fn(u32) -> bool) -> Slot<Link> {
    (0..len).fold(Slot::new(), |next, at| {
        Retained::new(Link { base: Object::new(), next, panics: panics(at) }).into()
    })
}

#[test]
fn a_chain_of_a_million_drops_on_a_small_stack() {
    on_small_stack(|| {
        let len = support::scaled(1_000_000) as u32;
        drop(chain(len, |_| false));
        assert_eq!(DROPS.get(), len);
    });
}

#[test]
fn panics_along_a_chain_lose_no_release() {
    no_leaks(|| {
        let head = chain(500, |at| at % 7 == 0);
        assert_eq!(panic_of(|| head.clear()), "a link");
        assert_eq!(DROPS.get(), 500);
    });
}

#[test]
fn a_destructor_cannot_upgrade_a_handle_to_itself() {
    let a = Probe::new("a");
    let weak = a.weak();
    a.on_drop(move || note(format!("{:?}", weak.upgrade())));
    drop(a);
    assert_eq!(log(), "~a None");
}

#[test]
fn a_panic_whose_payload_panics_when_dropped_is_survived() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("in the payload");
        }
    }
    let finished = Rc::new(Cell::new(false));
    let message = panic_of(|| {
        autoreleasepool(|pool| {
            let finished = finished.clone();
            Probe::create(pool, "a").on_drop(|| panic!("first"));
            Probe::create(pool, "b").on_drop(|| std::panic::resume_unwind(Box::new(Bomb)));
            Probe::create(pool, "c").on_drop(move || finished.set(true));
        })
    });
    assert_eq!((message.as_str(), finished.get()), ("first", true));
}
