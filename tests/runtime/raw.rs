use rc_core::RefCounted;
use rc_core::ffi::FromRawError;
use rc_core::prelude::*;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};
use support::{Base, Probe, log, no_leaks, note};

#[test]
fn a_raw_pointer_carries_one_count_and_is_checked_on_its_way_back() {
    #[derive(RefObject)]
    struct Sprite(#[rc(base)] Base);
    no_leaks(|| {
        let raw = Probe::new("a").into_raw();
        // SAFETY: `raw` owns a count, which only the last call takes.
        unsafe {
            let wrong = Retained::<Sprite>::from_raw(raw).unwrap_err();
            assert_eq!(wrong, FromRawError::WrongClass { expected: "Sprite", found: "Probe" });
            assert_eq!(Retained::<Base>::from_raw(ptr::null_mut()), Err(FromRawError::Null));
            let lent = Retained::<Base>::retain_raw(raw).unwrap();
            assert_eq!((lent.retain_count(), lent.as_raw()), (2, raw));
            drop(lent);
            assert_eq!(Retained::<Probe>::from_raw(raw).unwrap().retain_count(), 1);
        }
        assert_eq!(log(), "~a");
    });
}

struct Foreign(Cell<u32>, PhantomData<*mut ()>);

// SAFETY: the one value is made on the heap, below, and freed when its count reaches zero.
unsafe impl RefCounted for Foreign {
    unsafe fn retain_ptr(this: NonNull<Self>) {
        // SAFETY: it is alive.
        unsafe { this.as_ref() }.0.update(|count| count + 1);
    }

    unsafe fn release_ptr(this: NonNull<Self>) {
        // SAFETY: it is alive until the last count goes.
        unsafe {
            this.as_ref().0.update(|count| count - 1);
            if this.as_ref().0.get() == 0 {
                drop(Box::from_raw(this.as_ptr()));
                note("~foreign");
            }
        }
    }
}

#[test]
fn a_foreign_type_works_with_every_guard() {
    no_leaks(|| {
        let new = Box::into_raw(Box::new(Foreign(Cell::new(1), PhantomData)));
        // SAFETY: the count of one is ours.
        let foreign = unsafe { Retained::from_foreign(new) }.unwrap();
        autoreleasepool(|pool| {
            Probe::create(pool, "before");
            let lent = foreign.autorelease(pool);
            Probe::create(pool, "after");
            let (slot, list) = (Slot::from(lent), RefVec::new());
            list.push(lent);
            assert_eq!(
                lent.paired(|held| {
                    let count = held.0.get();
                    held.release().with(count)
                }),
                4
            );
            slot.clear();
        });
        assert_eq!(log(), "~before ~foreign ~after");
    });
}
